"""Finds a creature's kind without reading its stat block, so that a whole bestiary can be searched by it."""

import re

from rulesets.fifth.sheet import KINDS

# A name such as "Tiny Dragon Statue" can look like that line, so a heading does not count.
_SIZE_LINE = re.compile(
    rf"(?im)^[>*_ -]*(?:tiny|small|medium|large|huge|gargantuan)\b[a-z ,]{{0,40}}? ({'|'.join(KINDS)})s?(?![a-z])"
)
_WITHIN = 2_000


def kind_in(text: str) -> str:
    found = _SIZE_LINE.search(text, 0, _WITHIN)
    return found[1].lower() if found else ""
