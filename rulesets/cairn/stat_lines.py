"""Reads Cairn's creatures: a name, then a line such as “4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL, dagger (d6)”."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.bestiary import StatBlock, unread
from engine.book_text import DICE, Line, entries, lines_of, name_above, unwrapped

# A label can follow its number or come before it.
_STATS = re.compile(
    r"(?:(?P<name>[^\d.]{1,80}?)[:.,]? [-—]? ?)??(?:\d{1,9} ?HP|HP:? ?\d{1,9}\b)[,;]? ?"
    r"(?=\d{1,9} ?(?:Armou?r|STR)|(?:Armou?r|STR):? ?\d)",
    re.IGNORECASE,
)
# A line whose HP are missing or mistyped is still a creature's, and must not vanish into the one before.
_OTHER_STATS = re.compile(r"(?P<name>)(?=.{0,30}(?:\d STR,? \d{1,9} DEX|STR:? \d{1,9},? DEX:? \d))")
_LABEL = "(hp|armou?r|str|dex|wil)"
_NUMBER = re.compile(rf"\b(?:(\d{{1,9}}) ?{_LABEL}|{_LABEL}:? ?(\d{{1,9}}))\b", re.IGNORECASE)
_WEAPON = re.compile(r"([^,;()]{1,80})\(([^()]{1,100})\)")
_FIELDS = {"hp": "max_hp", "armour": "armor"}


def read_lines(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    # By the index of each line of numbers, the name that starts it, if one does.
    anchors = {index: found["name"] or "" for index, line in enumerate(lines) if (found := _stats_in(line))}
    starts = [
        anchor if anchors[anchor] else name_above(lines, anchor, before + 1)
        for before, anchor in zip([-1, *anchors], anchors, strict=False)
    ]
    for start, anchor, (entry, written) in zip(starts, anchors, entries(lines, starts), strict=True):
        name = entry[0].text if start < anchor else anchors[anchor]
        yield _creature(name, _whole_line(lines[anchor : anchor + 6])[len(anchors[anchor]) :], written)


def _stats_in(line: Line) -> re.Match[str] | None:
    if "hp" in line.text[:100].lower() and (found := _STATS.match(line.text)):
        return found
    return _OTHER_STATS.match(line.text) if line.starts_paragraph and not line.is_bullet else None


def _whole_line(lines: Sequence[Line]) -> str:
    texts = [lines[0].text]
    for line in lines[1:]:
        so_far = " ".join(texts)
        is_cut = so_far.endswith((",", " or")) or so_far.count("(") > so_far.count(")") or "WIL" not in so_far.upper()
        if line.is_bullet or line.starts_paragraph or not (is_cut or line.text[0].islower() or line.text[0] == "("):
            break
        texts.append(line.text)
    return unwrapped(texts)[:1_000]


def _creature(name: str, line: str, written: str) -> StatBlock:
    values: dict[str, Any] = {"name": name, "role": "npc"}
    end = 0
    for found in _NUMBER.finditer(line):
        label = (found[2] or found[3]).lower()
        field = _FIELDS.get(label, label)
        if field not in values and line.count("(", 0, found.start()) == line.count(")", 0, found.start()):
            values[field], end = int(found[1] or found[4]), found.end()
    doubts = [f"Its {each.upper()} was not found, so it is 10." for each in ("str", "dex", "wil") if each not in values]
    attacks: list[dict[str, Any]] = []
    for before, within in _WEAPON.findall(line, end):
        weapon = re.sub(r"^(?:or|and) ", "", before.strip(" ."))
        terms = [term.strip() for term in within.lower().split(",")]
        if dice := next(filter(None, (re.fullmatch(rf"({DICE})(?: blast| damage)?", term) for term in terms)), None):
            qualities = {
                "area": "blast" in within.lower(),
                "bypass": bool(re.search("ignor.{1,4}armo", within.lower())),
            }
            attacks.append({"name": weapon, "damage": dice[1], "times": 0 if attacks else 1, **qualities})
        elif re.search(r"d\d", within):
            doubts.append(unread(weapon))
    return StatBlock(values | {"attacks": attacks}, written, tuple(doubts))
