import re

from django.template.base import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    """Drops a template's indentation as it is loaded. That is a quarter of a page, which is sent after every action."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
