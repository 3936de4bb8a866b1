import logging
import re
from typing import Any

from django.conf import settings
from django.db import OperationalError

from scarbook.database.folder import lack_of_room

_SECRET_LINK = re.compile(r"/(welcome|password|invitation|join|screen|live)/\S+")


class WithoutSecretLinks(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        if not isinstance(exc_info[1], OperationalError):
            return super().formatException(exc_info)
        # A full disk or a database that is down is no fault in the code, and needs no traceback.
        return f"{lack_of_room(settings.DATA)} {exc_info[1]}".strip()

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"/\1/…", super().format(record))
