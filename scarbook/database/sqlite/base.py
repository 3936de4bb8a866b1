import sqlite3
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from scarbook.database.sqlite.reading import CANNOT_WRITE, error_code, usable_uri


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Each request connects afresh, so writing works again as soon as the disk does."""
        try:
            return super().get_new_connection(conn_params)
        except sqlite3.OperationalError as error:
            if error_code(error) not in CANNOT_WRITE:
                raise
        return super().get_new_connection(conn_params | {"database": usable_uri(Path(conn_params["database"]))})
