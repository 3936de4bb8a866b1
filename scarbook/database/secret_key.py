"""The key that signs sessions and links. It is kept in the database, so that every backup and dump holds it.

Its table has no model or migration, because it is also added to backups of databases that are not yet migrated.
"""

import os
import secrets
import sqlite3

from django.conf import settings
from django.db import connection

from accounts.cookies import name_cookies

TABLE = "scarbook_secret_key"
_CREATE = f"CREATE TABLE IF NOT EXISTS {TABLE} (id integer PRIMARY KEY, value text NOT NULL)"


def _key_from_file() -> str:
    """Version 0.1.0 kept the key in a file."""
    file = settings.DATA / "secret-key"
    return file.read_text("latin-1").strip() if file.is_file() else ""


def _stored_key() -> str:
    if TABLE not in connection.introspection.table_names():
        return ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT value FROM {TABLE}")
        row = cursor.fetchone()
    return row[0] if row else ""


def load_secret_key() -> None:
    """Puts the database's key into the settings, with what follows from it. A database that has none is given one.

    Call it before the first request. The settings cannot do this themselves: they load before the database is open.
    """
    if not _stored_key():
        key = _key_from_file() or secrets.token_urlsafe(48)
        with connection.cursor() as cursor:
            cursor.execute(_CREATE)
            cursor.execute(f"INSERT INTO {TABLE} VALUES (1, %s) ON CONFLICT DO NOTHING", [key])
    settings.SECRET_KEY = _stored_key()
    # `scarbook serve` sets this, for itself and its workers.
    if port := os.environ.get("SCARBOOK_SERVING_PORT"):
        name_cookies(port)


def add_key_from_file(backup: sqlite3.Connection) -> None:
    """Completes a backup of a database that this version has not opened yet."""
    if key := _key_from_file():
        with backup:
            backup.execute(_CREATE)
            backup.execute(f"INSERT INTO {TABLE} VALUES (1, ?) ON CONFLICT DO NOTHING", [key])
