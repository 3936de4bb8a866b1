"""Finds the stat blocks in a text: in either edition's layout, as Markdown or as copied from a page."""

import re
from collections.abc import Iterator, Sequence

from engine.bestiary.bestiary import StatBlock
from engine.bestiary.book_entries import name_above, name_of, read_entries
from engine.bestiary.book_text import BookLine, lines_of, with_line_breaks
from engine.limits import LONGEST_NOTES
from rulesets.fifth.bestiary.actions.reading import read_actions
from rulesets.fifth.bestiary.features import Feature, read_features, section_of
from rulesets.fifth.bestiary.header import Header, hit_points_of, read_header, values_of

_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan),? [a-z]", re.IGNORECASE)
_TYPE = re.compile(
    r" (?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant"
    r"|humanoid|monstrosity|ooze|plant|undead)",
    re.IGNORECASE,
)
_AC, _HP = "(?:armou?r class|ac)", "(?:hit points|hp)"
_NUMBER = r"[:.=]? ?(?:[-—=] )?\(?d?\d"
_FIRST_NUMBER = re.compile(rf"(?:{_AC}|{_HP})(?![a-z])", re.IGNORECASE)
_AC_THEN_HP = re.compile(rf"{_AC}{_NUMBER}[^;.]{{0,160}}?\b{_HP}{_NUMBER}", re.IGNORECASE)
_AC_AND_HP = re.compile(rf"(?=.{{0,160}}?\b{_AC}{_NUMBER})(?=.{{0,160}}?\b{_HP}{_NUMBER})", re.IGNORECASE)
_KIND_WITHIN = 6


def read_text(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    return read_entries(lines, dict(_starts(lines)), _creature, scores=r"str[ :=]{1,3}\d|str dex con")


def _creature(above: Sequence[BookLine], lines: Sequence[BookLine], written: str) -> StatBlock:
    is_named = bool(above) and not _is_kind(above[0])
    return read_block(name_of(above[0].text) if is_named else "", [*above[is_named:], *lines], written)


def _is_kind(line: BookLine) -> bool:
    """Whether it is the line of size and type, and not a name such as Tiny Servant."""
    if not _SIZE.match(line.text):
        return False
    return "," in line.text or line.is_italic or not (line.is_heading or line.is_bold or line.is_title)


def _starts(lines: Sequence[BookLine]) -> Iterator[tuple[int, int]]:
    """Yields the line at which each creature starts, and that of its first number."""
    floor = 0
    for index, line in enumerate(lines):
        if index < floor or not line.text[0].isupper() or not _FIRST_NUMBER.match(line.text):
            continue
        top = _kind_above(lines, index, floor)
        following = " ".join(each.text[:200] for each in lines[index : index + 7])
        # A wrapped sentence can start a line with the "AC 10; HP 5" of a web.
        is_set_apart = top < index or line.starts_paragraph or line.is_bullet or index < 2
        is_set_apart = is_set_apart or lines[index - 1].is_heading or lines[index - 1].starts_paragraph
        if _AC_THEN_HP.match(following) or top == index - 1 or (is_set_apart and _AC_AND_HP.match(following)):
            sections = (each for each in range(top - 1, max(top - 12, floor - 1), -1) if _is_of_a_block(lines[each]))
            name = name_above(lines, top, next(sections, floor - 1) + 1)
            # A page often has the name as its title too.
            yield name - 1 if name > floor and lines[name - 1].text == lines[name].text else name, index
            numbers = [each for each, text in enumerate(lines[index : index + 4]) if _FIRST_NUMBER.match(text.text)]
            floor = index + 1 + (0 if _AC_AND_HP.match(line.text) else numbers[:2][-1])


def _kind_above(lines: Sequence[BookLine], anchor: int, floor: int) -> int:
    """Returns `anchor` if the block has no line of size and type."""
    for index in range(anchor - 1, max(anchor - _KIND_WITHIN, floor) - 1, -1):
        line = lines[index]
        follows_a_name = index > floor and lines[index - 1].could_be_name
        if _is_kind(line) or (follows_a_name and _SIZE.match(line.text) and _TYPE.search(line.text)):
            return index
        if line.is_heading and not line.text.lower().startswith("stat"):
            break
    return anchor


def _is_of_a_block(line: BookLine) -> bool:
    return bool(section_of(line) or re.search(r"\d to hit|Attack Roll|^(?:Challenge|CR) .*XP", line.text))


def read_block(name: str, lines: Sequence[BookLine], written: str) -> StatBlock:
    """Reads the lines that follow a creature's name."""
    header, rest = read_header(lines)
    features = read_features(rest)
    values, doubts = values_of(header)
    actions, action_doubts = read_actions(features, values)
    if "**" not in written and lines and len(written) <= LONGEST_NOTES:
        text = _as_markdown(written, lines, header, features)
        written = text if len(text) <= LONGEST_NOTES else written
    values |= actions | {"name": name, "role": "npc"}
    return StatBlock(values, written, (*doubts, *action_doubts), hit_points_of(header))


def _as_markdown(written: str, lines: Sequence[BookLine], header: Header, features: Sequence[Feature]) -> str:
    """Wrapped lines with no Markdown would be shown as one long paragraph."""
    if re.search(r"\]\(|\[\[|[<{]", written):
        # The header and the features have lost their pictures and links.
        return with_line_breaks(written)
    before = written.partition(lines[0].raw.strip())[0].strip()
    after = written.rpartition(lines[-1].raw.strip())[2].strip()
    stats = "  \n".join(f"**{label}** {text}" if label else text for label, text in header)
    return "\n\n".join(filter(None, (before, stats, *(each.markdown for each in features), after)))
