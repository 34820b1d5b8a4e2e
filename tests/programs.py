"""The programs that tests drive. Run as a module, this installs those that are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

HEADLESS_CHROMIUM = "chromium-headless-shell"  # a page costs it half as much
CHROMIUMS = [
    *(HEADLESS_CHROMIUM, "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
FIREFOXES = [
    *("firefox-esr", "firefox"),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
]


def chromium():
    """The browser in TIDELIFE_BROWSER, or on this system; None leaves it to Playwright."""
    return _first_of(os.environ.get("TIDELIFE_BROWSER", ""), *CHROMIUMS)


def firefox():
    return _first_of(os.environ.get("TIDELIFE_FIREFOX", ""), *FIREFOXES)


def nginx():
    return _first_of("nginx", "/usr/sbin/nginx")


def _first_of(*names):
    return next(filter(None, map(shutil.which, names)), None)


def install():
    if sys.platform == "darwin":
        _install_with(["brew", "install"], {"firefox": firefox(), "nginx": nginx()})
    elif shutil.which("apt-get"):
        _install_from_apt()
    with sync_playwright() as playwright:
        if not (chromium() or Path(playwright.chromium.executable_path).exists()):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def _install_from_apt():
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    needed = {"firefox-esr": firefox(), "nginx": nginx(), "openssl": shutil.which("openssl")}
    if not all(needed.values()) or not chromium():
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--yes", HEADLESS_CHROMIUM])  # Ubuntu has none
        _install_with([*apt, "install", "--yes"], needed)


def _install_with(command, found):
    if missing := [package for package, path in found.items() if not path]:
        subprocess.run([*command, *missing], check=True)


if __name__ == "__main__":
    install()
