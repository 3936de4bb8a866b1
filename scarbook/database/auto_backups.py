"""When the server backs a SQLite database up by itself, and which of those backups it keeps."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings

from scarbook.database import backups
from scarbook.database.folder import lack_of_room
from scarbook.database.sqlite.reading import connect

POLL_SECONDS = 5.0
QUIET_SECONDS = 60.0
# A server that is never quiet is backed up this often.
BUSY_SECONDS = 15 * 60
RETRY_SECONDS = 5 * 60

DAYS_KEPT = 10
LATEST_KEPT = 3
UPGRADES_KEPT = 3

# Reading pages and guessing passwords change none of these, so idle days push no backup out.
_SIGNS_OF_CHANGE = [
    "SELECT * FROM accounts_user ORDER BY id",
    "SELECT salt, version FROM campaign_campaign ORDER BY id",
    "SELECT name, seq FROM sqlite_sequence WHERE name GLOB 'campaign_*' OR name GLOB 'accounts_*' ORDER BY name",
    "SELECT count(*) FROM django_migrations",
]
_FAILURES = (OSError, sqlite3.Error, backups.Unfit)


def _fingerprint(file: Path) -> list[Any]:
    """Returns nothing for a database that has neither accounts nor campaigns."""
    with connect(file) as database:
        users, campaigns, *others = (database.execute(query).fetchall() for query in _SIGNS_OF_CHANGE)
    return [users, campaigns, *others] if users or campaigns else []


def back_up_if_changed() -> None:
    current, saved = _fingerprint(backups.database()), []
    if earlier := backups.kept(backups.AUTO):
        with suppress(sqlite3.Error):
            saved = _fingerprint(earlier[-1])
    if current and current != saved:
        backups.copy_database(backups.new_path("auto"))
        _remove_old_backups()


def _remove_old_backups() -> None:
    files = backups.kept(backups.AUTO)
    last_of_each_day = {backups.time_of(file).date(): file for file in files}
    wanted = {*list(last_of_each_day.values())[-DAYS_KEPT:], *files[-LATEST_KEPT:]}
    for file in set(files) - wanted:
        file.unlink()


def back_up_before_upgrade(migrations_applied: int) -> None:
    """Once a day for each state of the schema, so that an upgrade which keeps failing pushes no backup out."""
    kind = f"auto-before-upgrade-{migrations_applied}"
    if any(backups.time_of(file).date() >= date.today() for file in backups.kept(kind)):
        return
    backups.copy_database(backups.new_path(kind))
    for file in backups.kept(backups.BEFORE_UPGRADE)[:-UPGRADES_KEPT]:
        file.unlink()


def _try_backup() -> bool:
    try:
        back_up_if_changed()
    except _FAILURES as error:
        logging.getLogger("django").error("The automatic backup failed: %s", lack_of_room(settings.DATA) or error)
        return False
    return True


class Schedule:
    """Looks at the database itself, so it also sees what other commands write."""

    def __init__(self) -> None:
        self.seen: list[Any] | None = None
        # When the next backup is due, if the database stays quiet and if it does not.
        self.when_quiet: float | None = None
        self.at_the_latest: float | None = None

    def tick(self, now: float) -> None:
        # A database that cannot be read is reported by the pages, and by the next backup.
        with suppress(*_FAILURES):
            current = _fingerprint(backups.database())
            if current != self.seen:
                self.seen, self.when_quiet = current, now + QUIET_SECONDS
                self.at_the_latest = self.at_the_latest or now + BUSY_SECONDS
        if self.when_quiet and self.at_the_latest and now >= min(self.when_quiet, self.at_the_latest):
            self.when_quiet = self.at_the_latest = None if _try_backup() else now + RETRY_SECONDS


@contextmanager
def backing_up() -> Iterator[None]:
    """Backs up at the start, in case the last server was killed, then on the schedule, and at the end."""
    stopping = threading.Event()

    def watch() -> None:
        backups.remove_partial_files()
        _try_backup()
        schedule = Schedule()
        while not stopping.wait(POLL_SECONDS):
            schedule.tick(time.monotonic())

    thread = threading.Thread(target=watch, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        _try_backup()
