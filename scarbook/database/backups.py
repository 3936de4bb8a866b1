"""Backing up and restoring the SQLite database. See docs/keeping.md."""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from scarbook.database.folder import lack_of_room
from scarbook.database.partial_files import partial_file, remove_abandoned
from scarbook.database.secret_key import add_key_from_file
from scarbook.database.sqlite.reading import connect

# Every Scarbook database has had this migration.
FOUNDED = ("campaign", "0001_initial")

# The kinds of backup, as patterns for the ends of their names. Version 0.1.0 wrote "auto-daily".
AUTO = "auto|auto-daily"
BEFORE_UPGRADE = r"auto-before-upgrade-\d+"
RESTORABLE = f"{AUTO}|{BEFORE_UPGRADE}|by-hand"
_TIME_FORMAT = "%Y-%m-%d-%H%M%S-%f"
_TIME_PATTERN = r"\d{4}-\d\d-\d\d-\d{6}-\d{6}"


class Unfit(Exception):
    """This database cannot be used, and the message says why."""


def database() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


def _folder() -> Path:
    return Path(settings.DATA, "backups")


def kept(kind: str, suffix: str = r"\.sqlite3") -> list[Path]:
    """Returns those in the data folder, oldest first. A file with any other name is the user's own."""
    name = re.compile(f"{_TIME_PATTERN}-({kind}){suffix}")
    return sorted(file for file in _folder().glob("*") if name.fullmatch(file.name))


def time_of(file: Path) -> datetime:
    return datetime.strptime("-".join(file.name.split("-")[:5]), _TIME_FORMAT)


def _new_name(kind: str) -> str:
    time = datetime.now()
    # The latest must sort last, even if the clock has been set back.
    if earlier := kept(RESTORABLE):
        time = max(time, time_of(earlier[-1]) + timedelta(microseconds=1))
    return f"{time:{_TIME_FORMAT}}-{kind}.sqlite3"


def new_path(kind: str) -> Path:
    _folder().mkdir(exist_ok=True)
    return _folder() / _new_name(kind)


def latest() -> Path | None:
    """Returns the newest backup in the data folder that can be restored."""
    for file in reversed(kept(RESTORABLE)):
        with suppress(Unfit):
            check(file)
            return file
    return None


def remove_partial_files() -> None:
    remove_abandoned(settings.DATA)
    remove_abandoned(_folder())
    # As version 0.1.0 left them.
    for file in kept(RESTORABLE, suffix=r"\.sqlite3\.partial(-journal|-wal|-shm)?"):
        with suppress(OSError):
            file.unlink()


def _copy(source: Path, target: Path, *, journal_mode: str) -> None:
    """Copies one consistent moment, however much is being written, and checks the copy."""
    with connect(source) as old, closing(sqlite3.connect(target)) as new:
        new.execute("PRAGMA fullfsync=ON")
        old.backup(new)
        new.execute(f"PRAGMA journal_mode={journal_mode}")
    _migrations(target, called=source)


def copy_database(target: Path) -> None:
    """The target appears whole and sound, or not at all."""
    with partial_file(target.parent) as partial:
        # With no write-ahead log the copy is one file, which opens anywhere.
        _copy(database(), partial, journal_mode="DELETE")
        with connect(partial) as backup:
            add_key_from_file(backup)
        partial.replace(target)


def _migrations(file: Path, called: Path) -> set[tuple[str, str]]:
    """Refuses anything but a sound Scarbook database."""
    try:
        with connect(file) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Unfit(f"{called} is damaged.")
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise Unfit(f"{called} is damaged, or is not a Scarbook database: {error}.") from None
    if FOUNDED not in applied:
        raise Unfit(f"{called} is not a Scarbook database.")
    return applied


def check(file: Path) -> None:
    if not file.is_file():
        raise Unfit(f"There is no file {file}.")
    require_known(_migrations(file, called=file))


def require_known(applied: set[tuple[str, str]]) -> None:
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Unfit("This database is from a newer Scarbook. Upgrade to open it.")


def back_up(target: Path | None) -> Path:
    if not database().exists():
        raise Unfit(f"There is no database in {settings.DATA} to back up.")
    if not target:
        target = new_path("by-hand")
    elif target.is_dir():
        target = target / _new_name("by-hand")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise Unfit(f"{target} is not an earlier backup, so Scarbook will not write over it.")
    try:
        copy_database(target)
    except (OSError, sqlite3.Error, Unfit) as error:
        cause = lack_of_room(target.parent) or error
        raise Unfit(f"Backing up {database()} to {target} failed, and changed nothing: {cause}") from None
    return target


def _is_backup(file: Path) -> bool:
    """A live database, of this data folder or another, keeps a write-ahead log, and a backup never does."""
    with suppress(Unfit):
        check(file)
        with connect(file) as database:
            return bool(database.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    return False


def restore(file: Path) -> Path | None:
    """Returns where the database that it replaces is kept. Call it holding the data folder's lock."""
    check(file)
    live = database()
    with partial_file(live.parent) as incoming:
        # From now on `_is_backup` must know it for a live one.
        _copy(file, incoming, journal_mode="WAL")
        replaced = new_path("replaced") if live.exists() else None
        # This folds a crashed server's journal in. A damaged database keeps its journal beside it.
        with suppress(sqlite3.Error), connect(live) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{ending}")).exists():
                part.rename(f"{replaced or new_path('replaced')}{ending}")
        incoming.replace(live)
    return replaced
