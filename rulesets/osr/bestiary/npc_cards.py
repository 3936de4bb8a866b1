"""Reads OSR+ NPC cards: a name, a line of description, lines of numbers, and the attacks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.bestiary.bestiary import StatBlock, left_out_names, unread
from engine.bestiary.book_dice import DICE, read_hit_points
from engine.bestiary.book_entries import name_above, name_of, read_entries
from engine.bestiary.book_text import BookLine, lines_of, with_line_breaks
from engine.counters.counter import NIGHT

_ATTRIBUTES = re.compile(r"(?:M|Mighty) ?: ?[+-]?\d", re.IGNORECASE)
_NUMBER = re.compile(r"\b([a-z]{1,7}) ?: ?([+-]?\d{1,9})", re.IGNORECASE)
# HP, and then perhaps AP.
_HP = re.compile(rf"\bHP:? ?((?:{DICE}|\d{{1,9}}(?:,\d{{3}})?)(?: \([^()]{{1,30}}\))?)(?: ?/ ?(\d{{1,9}}))?", re.I)
_HEADING = re.compile(r"attack(?:s|:|$)", re.IGNORECASE)
_ATTACK = re.compile(
    rf"(?P<name>[^:]{{1,80}}?) (?P<bonus>[+-]\d{{1,4}})(?: ?\((?P<edge>[AD])\))? ?: ?(?P<damage>{DICE}|\d{{1,4}})"
    r"(?: damage)?(?P<rest> ?[(,.].*)?",
    re.IGNORECASE,
)
_EDGES = {"a": "advantage", "d": "disadvantage"}
_MP = re.compile(r"\bMP ?: ?(?:\d{1,6} ?/ ?)?([1-9]\d{0,5})\b", re.IGNORECASE)
_EDGE_OF_AN_ATTRIBUTE = re.compile(r"\b(m|d|s|mighty|deft|smart) ?: ?[+-]?\d{1,9} ?\(([AD])\)", re.IGNORECASE)
_FIELDS = {
    **{label: name for name in ("mighty", "deft", "smart") for label in (name, name[0])},
    **{"ap": "max_ap", "def": "defense", "soak": "soak", "init": "initiative_bonus", "apr": "apr"},
}


def read_cards(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    anchors = [index for index, line in enumerate(lines) if _ATTRIBUTES.match(line.text)]
    starts = {}
    for before, anchor in zip([-1, *anchors], anchors, strict=False):
        # The numbers and attacks of the card before are no name.
        numbers = (each for each in range(anchor - 1, before, -1) if re.search(r": ?[+-]?d?\d", lines[each].text))
        starts[name_above(lines, anchor, next(numbers, before) + 1, described=True)] = anchor
    return read_entries(lines, starts, _card, scores=r"(?:m|mighty): ?[+-]?\d")


def _card(above: Sequence[BookLine], lines: Sequence[BookLine], written: str) -> StatBlock:
    heading = next((index for index, line in enumerate(lines) if _HEADING.match(line.text)), len(lines))
    values: dict[str, Any] = {"name": name_of(above[0].text) if above else "", "role": "npc"}
    stats = " ".join(line.text for line in lines[:heading] if _NUMBER.search(line.text) or _HP.match(line.text))
    hp = _HP.search(stats)
    hit_points = read_hit_points(hp[1]) if hp else None
    if hp and hit_points:
        values |= {"max_hp": hit_points.number} | ({"max_ap": int(hp[2])} if hp[2] else {})
    for label, number in _NUMBER.findall(stats):
        if field := _FIELDS.get(label.lower()):
            values.setdefault(field, int(number))
    attacks_a_round = values.pop("apr", 1)
    attacks: list[dict[str, Any]] = []
    doubts = [] if "max_hp" in values else ["Its HP were not found, so they are Mighty + 1."]
    left_out = [
        f"{_EDGES[edge]} with {_FIELDS[label].title()}" for label, edge in _EDGE_OF_AN_ATTRIBUTE.findall(stats.lower())
    ]
    if mp := _MP.search(stats):
        values["counters"] = [{"name": "MP", "maximum": int(mp[1]), "refills": NIGHT}]
    for text in _attack_lines(lines[heading:]):
        if found := _ATTACK.fullmatch(text):
            attack = {"name": found["name"], "bonus": int(found["bonus"]), "damage": found["damage"]}
            attack["edge"] = _EDGES.get((found["edge"] or "").lower(), "")
            bypass = bool(re.search("(?:ignor|bypass).{1,4}armo", (found["rest"] or "").lower()))
            attacks.append(attack | {"times": 0 if attacks else attacks_a_round, "bypass": bypass})
        else:
            doubts.append(unread(text))
            left_out.append(text.partition(":")[0])
    values |= {"attacks": attacks, "left_out": left_out_names(left_out)}
    return StatBlock(values, with_line_breaks(written), tuple(doubts), hit_points)


def _attack_lines(lines: Sequence[BookLine]) -> Iterator[str]:
    """Yields what is listed under the heading that comes first, and on its own line."""
    if lines and (beside := lines[0].text.partition(":")[2].strip()):
        yield beside
    for line in lines[1:]:
        if line.is_bullet or _ATTACK.fullmatch(line.text):
            yield line.text
        elif line.starts_paragraph or line.is_heading or ":" in line.text:
            return
