"""Gets the data folder and its database ready for a command."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from scarbook.database import backups
from scarbook.database.auto_backups import back_up_before_upgrade
from scarbook.database.folder import lack_of_room
from scarbook.database.secret_key import load_secret_key
from scarbook.database.sqlite.reading import error_code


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
        if connection.vendor != "sqlite":
            sys.exit(f"Scarbook cannot use its database on PostgreSQL: {error}")
        if error_code(error.__cause__) == sqlite3.SQLITE_BUSY:
            advice = "Close the other program that has it open."
        else:
            advice = lack_of_room(settings.DATA) or f"It may be damaged. {_how_to_restore()}"
        sys.exit(f"Scarbook cannot use its database in {settings.DATA}: {error}. {advice}")


def _how_to_restore() -> str:
    if latest := backups.latest():
        return f'To put back the newest backup:\nscarbook restore "{latest}" --data "{settings.DATA}"'
    return "Its backups folder has no sound backup, but `scarbook restore` can put back one kept elsewhere."


def set_up(folder: Path | None) -> None:
    if folder:
        os.environ["SCARBOOK_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "scarbook.settings"
    # What Scarbook writes is for its user alone.
    os.umask(0o077)
    django.setup()


@contextmanager
def sole_use() -> Iterator[None]:
    """The system lets go of the lock however the process ends."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(settings.DATA / "scarbook.lock", timeout=0))
        except OSError as error:
            # A folder that cannot take a lock file can still be read.
            if isinstance(error, Timeout) or not lack_of_room(settings.DATA):
                raise
        yield


def _check_postgresql() -> None:
    # Imported here because it is slow to load, and SQLite does not need it.
    import psycopg

    # Without the pool, which would say only that it timed out.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as database:
        encoding = database.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise backups.Unfit(
            f"The PostgreSQL database is encoded in {encoding}, and Scarbook needs UTF8. Make it with "
            "`createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0`. If it holds campaigns, "
            "carry them over with pg_dump and pg_restore, as docs/hosting.md shows under “The wrong encoding”."
        )


def migrate(*, checking: bool = False) -> None:
    is_sqlite = connection.vendor == "sqlite"
    if not is_sqlite:
        _check_postgresql()
    if is_sqlite and checking:
        with connection.cursor() as cursor:
            if (verdict := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise DatabaseError(" ".join(verdict.split()))
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    backups.require_known(applied)
    if is_sqlite and not applied and backups.kept(backups.RESTORABLE):
        raise backups.Unfit(
            f"The database in {settings.DATA} is empty or gone. To start afresh, move its backups folder away. "
            + _how_to_restore()
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if is_sqlite and backups.FOUNDED in applied:
            back_up_before_upgrade(len(applied))
        call_command("migrate", verbosity=0, skip_checks=True)
    load_secret_key()
