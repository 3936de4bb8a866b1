"""The data folder: where it is, whether it can be written, and the address last served."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

DEFAULT_PORT = 8000
# The folder may have other uses, so a file that is written over bears our name.
_ADDRESS_FILE = "scarbook.address"


def data_folder() -> Path:
    folder = Path(os.environ.get("SCARBOOK_DATA") or user_data_path("scarbook", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # One that was made for us beforehand is closed too, but not a folder that has other uses.
    if folder.stat().st_mode & 0o077 and not any(folder.iterdir()):
        with suppress(OSError):
            folder.chmod(0o700)
    return folder.resolve()


def is_read_only(folder: Path) -> bool:
    return folder.is_dir() and not os.access(folder, os.W_OK)


def is_full(folder: Path) -> bool:
    return folder.is_dir() and shutil.disk_usage(folder).free < 100_000


def lack_of_room(folder: Path) -> str:
    """SQLite often reports a full or read-only disk as a mere I/O error."""
    if is_read_only(folder):
        return f"{folder} is read-only."
    if is_full(folder):
        return f"The disk that holds {folder} is full."
    return ""


def remember_address(address: str) -> None:
    # A full disk must not keep people from reading their sheets.
    with suppress(OSError):
        (data_folder() / _ADDRESS_FILE).write_text(address)


def last_address() -> str:
    """Where the server last listened, for commands that print links to it."""
    file = data_folder() / _ADDRESS_FILE
    return (file.exists() and file.read_text()) or f"http://127.0.0.1:{DEFAULT_PORT}"
