import logging
import re
from typing import Any

from django.db import OperationalError

_SECRET_LINK = re.compile(r"/(welcome|password|invitation|join|screen|live)/\S+")


class WithoutSecretLinks(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        # A full disk or a database that is down is no fault in the code, and needs no traceback.
        return str(exc_info[1]) if isinstance(exc_info[1], OperationalError) else super().formatException(exc_info)

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"/\1/…", super().format(record))
