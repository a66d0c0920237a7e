"""Installs lootlens into an environment of its own, beside this file, and runs it.

python3 start.py              start the app
python3 start.py scan FILE    or any other lootlens command
python3 start.py test         install what the tests need, and run them
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extra: str = "") -> None:
    """Do nothing if it is installed already, so that later starts need no internet."""
    recipe = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + bytes(PROJECT)).hexdigest()
    receipt = ENVIRONMENT / f"installed-{extra}-{recipe[:12]}"
    if receipt.exists():
        return
    print("Installing lootlens. This needs the internet, once.", file=sys.stderr, flush=True)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True)
    target = f"{PROJECT}[{extra}]" if extra else str(PROJECT)
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", target], stdout=sys.stderr):
        sys.exit("Could not install lootlens. Check the internet connection and try again.")
    receipt.touch()


def install_chromium() -> None:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.call(["apt-get", "update", "-qq"])
        if not subprocess.call(["apt-get", "install", "-qqy", "chromium", "fonts-dejavu-core"]):
            return
    if subprocess.call([PYTHON, "-m", "playwright", "install", "--with-deps", "chromium"]):
        sys.exit("Could not install Chromium. Install it yourself and try again.")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("lootlens needs Python 3.11 or later. Get it from python.org.")
    if arguments[:1] == ["test"]:
        install("test")
        install_chromium()
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=PROJECT)
    install()
    command = [str(PROGRAMS / "lootlens"), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)  # so that stopping this process stops the app
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
