import logging
import re

_SECRET_LINK = re.compile(r"/(welcome|password|invitation|join|screen|live)/\S+")


class WithoutSecretLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"/\1/…", super().format(record))
