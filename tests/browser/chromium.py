"""Find a Chromium or Chrome. Run as a module, this installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]


def installed():
    """The browser in TIDELIFE_BROWSER, or on this system; None leaves it to Playwright."""
    candidates = [os.environ.get("TIDELIFE_BROWSER", ""), *NAMES, *PLACES]
    return next(filter(None, map(shutil.which, candidates)), None)


def install():
    with sync_playwright() as playwright:
        if installed() or Path(playwright.chromium.executable_path).exists():
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        root = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*root, "apt-get", "update"], check=True)
        subprocess.run([*root, "apt-get", "install", "--yes", "chromium"], check=True)


if __name__ == "__main__":
    install()
