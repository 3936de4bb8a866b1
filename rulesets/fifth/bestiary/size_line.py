"""Finds a creature's kind, which follows its size."""

import re

from rulesets.fifth.sheet import KINDS

_SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)\b[a-z ,]{0,40}?"
_KIND = rf"\b({'|'.join(KINDS)}|monstrosities)s?(?![a-z])"
# A name such as "Tiny Dragon Statue" can look like that line, so a heading does not count.
_IN_A_TEXT = re.compile(rf"(?im)^[>*_ -]*{_SIZE}{_KIND}")
# There the size can also be one letter, or missing.
_IN_A_HEADER = re.compile(rf"(?i)(?:\b{_SIZE}|^(?:[a-z] )?){_KIND}")
_WITHIN = 2_000


def kind_in(text: str) -> str:
    """Needs no reading of the stat block, so that a whole bestiary can be searched by it."""
    return _kind(_IN_A_TEXT.search(text, 0, _WITHIN))


def kind_in_header(unlabelled: str) -> str:
    return _kind(_IN_A_HEADER.search(unlabelled))


def _kind(found: re.Match[str] | None) -> str:
    return found[1].lower().replace("ies", "y") if found else ""
