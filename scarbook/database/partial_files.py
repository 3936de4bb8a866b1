"""Where a copy is written until it is whole, and clearing up after one that was killed."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_NAME = re.compile(r"scarbook-[0-9a-f]{16}\.partial")


@contextmanager
def partial_file(folder: Path) -> Iterator[Path]:
    """Gives an unused path on the same disk as the folder. Whatever is still there afterwards is deleted."""
    remove_abandoned(folder)
    # A folder of its own, so that SQLite's journals go with it.
    workspace = folder / f"scarbook-{secrets.token_hex(8)}.partial"
    workspace.mkdir()
    try:
        with FileLock(workspace / "lock"):
            yield workspace / "copy"
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def remove_abandoned(folder: Path) -> None:
    for workspace in folder.glob("scarbook-*.partial"):
        if _NAME.fullmatch(workspace.name):
            # A copy that is still running holds the lock. The Timeout is an OSError.
            with suppress(OSError):
                with FileLock(workspace / "lock", timeout=0):
                    pass
                shutil.rmtree(workspace)
