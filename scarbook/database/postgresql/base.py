from typing import Any

from django.core.exceptions import ImproperlyConfigured

try:
    import psycopg
except ImportError as error:
    raise ImproperlyConfigured(
        "On this machine, DATABASE_URL needs PostgreSQL's client library, libpq: `apt install libpq5` on Debian, or "
        f"PostgreSQL's bin folder on PATH on Windows. Leave it unset for SQLite.\n{error}"
    ) from error

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Takes the place of CONN_HEALTH_CHECKS, which tries each dead connection in turn, with ever longer pauses."""
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            # Whatever ended this one has probably ended them all.
            self.pool.putconn(connection)
            self.pool.drain()
            return super().get_new_connection(conn_params)
        return connection
