"""Find nginx. Run as a module, this installs it if there is none."""

import os
import shutil
import subprocess
import sys


def installed():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def install():
    if installed():
        return
    if sys.platform == "darwin":
        subprocess.run(["brew", "install", "nginx"], check=True)
        return
    root = [] if os.geteuid() == 0 else ["sudo"]
    subprocess.run([*root, "apt-get", "update"], check=True)
    subprocess.run([*root, "apt-get", "install", "--yes", "nginx", "openssl"], check=True)


if __name__ == "__main__":
    install()
