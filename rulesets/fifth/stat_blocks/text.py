"""Finds the stat blocks in a text: in either edition's layout, as Markdown or as copied from a page."""

import re
from collections.abc import Iterator, Sequence

from engine.bestiary import StatBlock
from engine.book_text import Line, entries, lines_of
from rulesets.fifth.stat_blocks.attacks import read_attacks
from rulesets.fifth.stat_blocks.features import read_features
from rulesets.fifth.stat_blocks.header import read_header, values_of

_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan) [a-z]", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"(?:armou?r class|ac|hit points|hp)\b", re.IGNORECASE)
_AC_THEN_HP = re.compile(r"(?:armou?r class|ac):? \d+[^;.]{0,160}?\b(?:hit points|hp)\b:? \d", re.IGNORECASE)


def read_text(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    for entry, written in entries(lines, list(_starts(lines))):
        is_named = not (_FIRST_NUMBER.match(entry[0].text) or _is_kind(entry, 0))
        name = entry[0].text.strip("# ") if is_named else ""
        yield read_block(name.title() if name.isupper() else name, entry[1:] if is_named else entry, written)


def _is_kind(lines: Sequence[Line], index: int) -> bool:
    """Whether it is the line of size and type, and not a name such as Tiny Servant."""
    return bool(_SIZE.match(lines[index].text)) and "," in lines[index].text


def _starts(lines: Sequence[Line]) -> Iterator[int]:
    floor = 0
    for index, line in enumerate(lines):
        if index < floor or not line.text[0].isupper() or not _FIRST_NUMBER.match(line.text):
            continue
        above = range(index - 1, max(index - 4, floor - 1), -1)
        kind = next((each for each in above if _SIZE.match(lines[each].text)), None)
        following = " ".join(each.text[:200] for each in lines[index : index + 7])
        if _AC_THEN_HP.match(following) or (kind == index - 1 and _is_kind(lines, kind)):
            name = max((index if kind is None else kind) - 1, floor)
            # A page often has the name as its title too.
            yield name - 1 if name > floor and lines[name - 1].text == lines[name].text else name
            floor = index + 2


def read_block(name: str, lines: Sequence[Line], written: str) -> StatBlock:
    """Reads the lines that follow a creature's name."""
    header, rest = read_header(lines)
    features = read_features(rest)
    values, doubts = values_of(header)
    attacks, attack_doubts = read_attacks(features)
    if "**" not in written:
        # Wrapped lines with no Markdown would be shown as one long paragraph.
        before = written.partition(lines[0].raw.strip())[0].strip() if lines else written
        after = written.rpartition(lines[-1].raw.strip())[2].strip() if lines else ""
        stats = "  \n".join(f"**{label}** {text}" if label else text for label, text in header)
        written = "\n\n".join(filter(None, (before, stats, *(each.markdown for each in features), after)))
    return StatBlock({"name": name, "role": "npc", **values, "attacks": attacks}, written, (*doubts, *attack_doubts))
