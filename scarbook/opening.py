"""Gets the data folder and its database ready for a command."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from scarbook import backups
from scarbook.folder import lack_of_room


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Timeout:
        sys.exit(f"A Scarbook server is running on {settings.DATA}. Stop it first.")
    except (backups.Unfit, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Scarbook cannot use its data folder: {error}. Nothing was changed.")
    except DatabaseError as error:
        restoring = "If it is damaged, `scarbook restore` can put back a file from its backups folder."
        advice = lack_of_room(settings.DATA) or restoring
        place = f"in {settings.DATA}: {error}. {advice}" if connection.vendor == "sqlite" else f"on PostgreSQL: {error}"
        sys.exit(f"Scarbook cannot use its database {place}")


def set_up(folder: Path | None) -> None:
    if folder:
        os.environ["SCARBOOK_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "scarbook.settings"
    # What Scarbook writes is for its user alone.
    os.umask(0o077)
    django.setup()


def sole_use() -> FileLock:
    """The system lets go of it however the process ends."""
    return FileLock(settings.DATA / "server.lock", timeout=0)


def migrate(*, checking: bool = False) -> None:
    is_sqlite = connection.vendor == "sqlite"
    if not is_sqlite:
        # The pool would say only that it timed out.
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    if is_sqlite and checking:
        with connection.cursor() as cursor:
            if (verdict := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise DatabaseError(" ".join(verdict.split()))
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    backups.require_known(applied)
    if is_sqlite and not applied and (saved := backups.kept("auto") + backups.kept("by-hand")):
        raise backups.Unfit(
            f"The database in {settings.DATA} is empty or gone. To start afresh, move its backups folder away. "
            f'To put back the newest backup:\nscarbook restore "{max(saved)}" --data "{settings.DATA}"'
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if is_sqlite and backups.FOUNDED in applied:
            backups.back_up_by_itself(f"before-upgrade-{len(applied)}")
        call_command("migrate", verbosity=0, skip_checks=True)
