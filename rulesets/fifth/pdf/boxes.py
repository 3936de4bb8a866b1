"""The boxes of a character sheet, which hold whatever a player typed."""

import re

from engine.pdf_heroes import FormFields

_NUMBER = re.compile(r"(?:([+-]) ?)?([0-9]+)")
_PLAIN_SIGNS = str.maketrans("−–—＋’", "---+'")


def key_of(text: str) -> str:
    """For comparing names, whatever their letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


def numbers_in(text: str) -> list[int]:
    return [int(sign + digits) for sign, digits in _NUMBER.findall(text)]


def _tidied(text: str) -> str:
    words = ("".join(filter(str.isprintable, word)) for word in text.translate(_PLAIN_SIGNS).split())
    return " ".join(filter(None, words))


class Boxes:
    """It also gathers what there is to tell whoever looks at the preview."""

    def __init__(self, fields: FormFields) -> None:
        self.names = {key_of(name) for name, _ in fields}
        # In the order of the pages, by the keys of their names.
        self.filled = [(key_of(name), text) for name, value in fields if (text := _tidied(value))]
        # Of two with one name, the first counts.
        self._texts = dict(reversed(self.filled))
        self.doubts: list[str] = []

    def text(self, *names: str) -> str:
        """Returns the first of these that has anything in it."""
        return next((self._texts[key] for key in map(key_of, names) if key in self._texts), "")

    def number(self, *names: str, low: int = -30, high: int = 30) -> int | None:
        """Returns the first number in it: “+ 7” is 7, and “16 (18 with shield)” is 16."""
        text = self.text(*names)
        if not (numbers := numbers_in(text)):
            return None
        if not low <= numbers[0] <= high:
            self.doubts.append(f"“{text:.40}” cannot be right for {names[0]}, and is left out.")
            return None
        return numbers[0]

    def is_ticked(self, name: str) -> bool:
        return self.text(name) not in ("", "/", "/Off")
