"""Backing up and restoring the SQLite database. See docs/keeping.md."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from scarbook.folder import lack_of_room

KEPT = 10
# Every Scarbook database has had this migration.
FOUNDED = ("campaign", "0001_initial")

_daily = threading.Lock()
_due = datetime.min


class Unfit(Exception):
    """This database cannot be used, and the message says why."""


def database() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


def kept(kind: str) -> list[Path]:
    """In the data folder, oldest first."""
    return sorted((settings.DATA / "backups").glob(f"*-{kind}*.sqlite3"))


def new_name(kind: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{kind}.sqlite3"


def copy(source: Path, target: Path) -> None:
    """One consistent moment, however much is being written. The target appears whole and sound, or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(_open(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            # So that the copy is one file, which opens anywhere.
            new.execute("PRAGMA journal_mode=DELETE")
        _migrations(partial, called=source)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _open(file: Path) -> sqlite3.Connection:
    # Not "ro", which would leave a journal's files behind. SQLite still reads a file that it cannot write.
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True, timeout=30)


def _migrations(file: Path, called: Path) -> set[tuple[str, str]]:
    """Refuses anything but a sound Scarbook database."""
    try:
        with closing(_open(file)) as database:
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
    target = target / new_name("by-hand").name if target and target.is_dir() else target or new_name("by-hand")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise Unfit(f"{target} is not an earlier backup, so Scarbook will not write over it.")
    try:
        copy(database(), target)
    except (OSError, sqlite3.Error, Unfit) as error:
        cause = lack_of_room(settings.DATA, target.parent) or error
        raise Unfit(f"Backing up {database()} to {target} failed, and changed nothing: {cause}") from None
    return target


def _is_backup(file: Path) -> bool:
    """A live database, of this data folder or another, keeps a write-ahead log, and a backup never does."""
    with suppress(Unfit):
        check(file)
        with closing(_open(file)) as database:
            return bool(database.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    return False


def _versions(file: Path) -> list[Any]:
    with closing(_open(file)) as database:
        return database.execute("SELECT salt, version FROM campaign_campaign ORDER BY id").fetchall()


def _played_since_the_last_backup() -> bool:
    """Idle days, with a monitor calling, must not push the real backups out."""
    saved = []
    if newest := max(kept("auto"), default=None):
        with suppress(sqlite3.Error):
            saved = _versions(newest)
    return _versions(database()) != saved


def back_up_by_itself(reason: str) -> None:
    """Once a day for each reason, so that a server which keeps restarting pushes no good backup out."""
    if any((settings.DATA / "backups").glob(f"{datetime.now():%Y-%m-%d}-*-auto-{reason}.sqlite3")):
        return
    copy(database(), new_name(f"auto-{reason}"))
    for old in kept("auto")[:-KEPT]:
        old.unlink()


def back_up_daily(**signal: object) -> None:
    """Called after each request, once its answer has gone."""
    global _due
    now = datetime.now()
    if now < _due or not _daily.acquire(blocking=False):
        return
    try:
        if _played_since_the_last_backup():
            back_up_by_itself("daily")
            _due = datetime.combine(now + timedelta(days=1), datetime.min.time())
    except (OSError, sqlite3.Error, Unfit) as error:
        logging.getLogger("django").error("Today's backup failed, and will be tried again in an hour: %s", error)
        _due = now + timedelta(hours=1)
    finally:
        _daily.release()


def restore(file: Path) -> Path | None:
    """Answers where the database that it replaces is kept. Call it holding the data folder's lock."""
    check(file)
    live, incoming = database(), database().with_name("restoring.sqlite3")
    copy(file, incoming)
    # From now on `_is_backup` must know it for a live one.
    with closing(_open(incoming)) as new:
        new.execute("PRAGMA journal_mode=WAL")
    replaced = new_name("replaced") if live.exists() else None
    # Opening and closing folds a crashed server's journal in. A damaged database keeps its journal beside it.
    with suppress(sqlite3.Error), closing(_open(live)) as old:
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{live}{ending}").rename(f"{replaced or new_name('replaced')}{ending}")
    incoming.replace(live)
    return replaced
