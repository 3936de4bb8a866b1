"""Opens a SQLite file on a disk that may be full or read-only.

Even to read a database with a write-ahead log, SQLite normally makes two files beside it.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def error_code(error: BaseException | None) -> int:
    """Returns SQLite's primary result code, which is the low byte of the extended one, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _uri(file: Path) -> str:
    uri = file.as_uri()
    if uri.startswith("file:///"):
        return uri
    # A Windows share. SQLite refuses file://nas/share, and wants the whole of //nas/share as the path.
    return "file:////" + uri.removeprefix("file://")


def usable_uri(file: Path) -> str:
    """Returns the URI of the first way of opening the file that works. It never creates the file."""
    file = file.resolve()
    # "rw" comes first because "ro" leaves the log's files behind. The second keeps the log's index in memory.
    ways = ["mode=rw", "mode=ro&readonly_shm=1"]
    log = Path(f"{file}-wal")
    # This one ignores the log, so it would lose whatever a killed server left there.
    if not log.exists() or not log.stat().st_size:
        ways.append("mode=ro&immutable=1")
    failures = []
    for way in ways:
        uri = f"{_uri(file)}?{way}"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=30)) as database:
                database.execute("PRAGMA schema_version")
            return uri
        except sqlite3.OperationalError as error:
            if error_code(error) not in CANNOT_WRITE:
                raise
            failures.append(error)
    raise failures[0]


def connect(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(usable_uri(file), uri=True, timeout=30))
