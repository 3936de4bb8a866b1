"""The data folder: the database, the secret key, and the address last served."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

DEFAULT_PORT = 8000


def data_folder() -> Path:
    folder = Path(os.environ.get("SCARBOOK_DATA") or user_data_path("scarbook", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # One that was made for us beforehand is closed too, but not a folder that has other uses.
    if folder.stat().st_mode & 0o077 and not any(folder.iterdir()):
        with suppress(OSError):
            folder.chmod(0o700)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    # A full disk can leave the file empty.
    if not file.exists() or not file.stat().st_size:
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(48))
    return file.read_text("latin-1").strip()


def lack_of_room(*folders: Path) -> str:
    """SQLite often reports a full or read-only disk as a mere I/O error."""
    for folder in filter(Path.is_dir, folders):
        if not os.access(folder, os.W_OK):
            return f"{folder} is read-only."
        if shutil.disk_usage(folder).free < 100_000:
            return f"The disk that holds {folder} is full."
    return ""


def remember_address(address: str) -> None:
    # A full disk must not keep people from reading their sheets.
    with suppress(OSError):
        (data_folder() / "address").write_text(address)


def last_address() -> str:
    """Where the server last listened, for commands that print links to it."""
    file = data_folder() / "address"
    return (file.exists() and file.read_text()) or f"http://127.0.0.1:{DEFAULT_PORT}"
