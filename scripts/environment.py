"""Makes a virtual environment in the checkout, with Scarbook and its pinned dependencies installed."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare(name: str, extras: str = "") -> Path:
    """The environment's Python. Nothing is installed again until the pins change, so later starts need no network."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Scarbook needs Python 3.11 or later, and this is {sys.version.split()[0]}. The README has a way in.")
    folder = ROOT / ".venvs" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = b"".join((ROOT / file).read_bytes() for file in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + f"{ROOT} {sys.version_info[:2]}".encode()).hexdigest()
    stamp = folder / "installed"
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print("Setting up. This needs the network, once.", flush=True)
        _run("Python could not make a virtual environment", sys.executable, "-m", "venv", "--clear", str(folder))
        pip = (str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        _run("The dependencies could not be installed", *pip, "-c", "constraints.txt", "-e", f".{extras}")
        stamp.write_text(wanted)
    return python


def chromium() -> str | None:
    """The one on PATH, if any. The headless shell draws the same pages for half the work."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    return next(filter(None, found), None)


def become(python: Path, *words: str) -> None:
    """Hand this process over, so that Ctrl-C and other signals reach the command itself."""
    if os.name == "nt":
        # Windows cannot, but its console signals both processes. This one must wait while the command stops itself.
        for name in ("SIGINT", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: None)
        sys.exit(subprocess.call([python, *words]))
    os.execv(python, [str(python), *words])


def _run(failure: str, *command: str) -> None:
    try:
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    except KeyboardInterrupt:
        sys.exit(130)
    if done.returncode:
        sys.exit(f"{done.stdout}\n{failure}: the cause is above.")
