"""Reads Cairn's creatures: a name, then a line such as “4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL, dagger (d6)”."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.bestiary.bestiary import StatBlock, left_out_names, unread
from engine.bestiary.book_dice import DICE, read_hit_points
from engine.bestiary.book_entries import name_above, name_of, read_entries
from engine.bestiary.book_text import BookLine, is_title, lines_of, unwrapped

# A label can follow its number or come before it.
_AMOUNT = rf"(?:{DICE}|\d{{1,9}}(?:,\d{{3}})?(?:/\d{{1,9}})?)"
_LABEL = "(?:hp|hit protection|armou?r|str|dex|wil)"
_STAT = rf"(?:{_AMOUNT} ?{_LABEL}|{_LABEL}:? ?{_AMOUNT})\b"
_HP = rf"(?:{_AMOUNT} ?(?:hp|hit protection)|(?:hp|hit protection):? ?{_AMOUNT})\b"
_NUMBER = re.compile(rf"\b(?:({_AMOUNT}) ?({_LABEL})|({_LABEL}):? ?({_AMOUNT}))\b", re.IGNORECASE)
# Any stat but the HP can be missing. What follows them tells a creature from "3 HP are healed".
_STATS = re.compile(
    rf"(?:(?P<name>[^\d.]{{1,80}}?)[:.,]? (?:[-—] |\()?)??(?P<stats>(?:{_STAT}[,;]? ?){{0,4}}{_HP}"
    rf"(?: \([^()]{{1,40}}\))?(?:[,;.]? ?(?:[-—/•·] )?(?P<more>{_STAT})"
    r"|(?P<weapon>[,;] [^,;.]{1,60}\b\d{0,3}d\d|\.? [^,;.]{1,30}\(\d{0,3}d\d)|$|[,;]))",
    re.IGNORECASE,
)
# A line whose HP are missing or mistyped is still a creature's, and must not vanish into the one before.
_OTHER_STATS = re.compile(r".{0,30}(?:\d STR,? \d{1,9} DEX|STR:? \d{1,9},? DEX:? \d)")
_WEAPON = re.compile(r"([^,;()]{1,200})\(([^()]{1,200})\)")
_BARE_DICE = re.compile(rf"(?<=[a-z]):? ({DICE})(?= or |[,;.]|$)(?![^()]{{0,200}}\))")
_DETACHMENT = re.compile(r"(?i)(?:[,;.()]|\b(?:str|dex|wil)) ?detachment\b")
_FIELDS = {"hp": "max_hp", "hit protection": "max_hp", "armour": "armor"}


def read_lines(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    starts, floor = {}, 0
    for index, line in enumerate(lines):
        if index >= floor and (name := _name_before_stats(line)) is not None:
            starts[index if name else name_above(lines, index, floor)] = index
            floor = index + len(_stat_lines(lines[index : index + 8]))
    return read_entries(lines, starts, _creature, scores=r"str[ :=]{1,3}\d|\d{1,2} str(?=,|$)")


def _name_before_stats(line: BookLine) -> str | None:
    """Returns None unless the line has a creature's numbers."""
    start = line.text[:100].lower()
    if ("hp" in start or "hit protection" in start) and (found := _STATS.match(line.text)):
        is_set_apart = not line.is_bullet and is_title(found["name"] or "")
        is_set_apart = is_set_apart or line.text[: found.start("stats")].endswith((": ", "- ", "— ", "("))
        if not found["name"] or found["more"] or (found["weapon"] and is_set_apart):
            return found["name"] or ""
    return "" if line.starts_paragraph and not line.is_bullet and _OTHER_STATS.match(line.text) else None


def _stat_lines(lines: Sequence[BookLine]) -> list[str]:
    """Returns the first line, and those over which it was wrapped or listed."""
    texts = [lines[0].text[:2_000]]
    for line in lines[1:]:
        if _name_before_stats(line) is not None and "hp" in line.text.lower():
            break
        so_far = " ".join(texts)
        is_cut = so_far.endswith((",", " or")) or so_far.count("(") > so_far.count(")")
        is_wrapped = is_cut or line.text[0].islower() or line.text[0] == "("
        stat = _NUMBER.match(line.text)
        if (stat and (stat[2] or stat[3]).lower() not in so_far.lower()) or re.match("Attacks?:", line.text):
            texts.append(f", {re.sub('^Attacks?:', '', line.text[:2_000])}")
        elif is_wrapped and not line.is_bullet and not line.starts_paragraph:
            texts.append(line.text[:2_000])
        else:
            break
    return texts


def _creature(above: Sequence[BookLine], lines: Sequence[BookLine], written: str) -> StatBlock:
    name = _name_before_stats(lines[0]) or ""
    line = _BARE_DICE.sub(r" (\1)", unwrapped(_stat_lines(lines[:8]))[len(name) :].lstrip(":.,( "))
    values: dict[str, Any] = {"name": name_of(above[0].text if above else name), "role": "npc"}
    end, hit_points = 0, None
    for found in _NUMBER.finditer(line):
        label, amount = (found[2] or found[3]).lower(), found[1] or found[4]
        field = _FIELDS.get(label, label)
        if field in values or line.count("(", 0, found.start()) > line.count(")", 0, found.start()):
            continue
        if field == "max_hp" and (hit_points := read_hit_points(amount)):
            values[field], end = hit_points.number, found.end()
        elif (score := amount.rpartition("/")[2]).isdecimal():
            values[field], end = int(score), found.end()
    doubts = [f"Its {each.upper()} was not found, so it is 10." for each in ("str", "dex", "wil") if each not in values]
    attacks: list[dict[str, Any]] = []
    left_out = []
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
            left_out.append(weapon)
    is_detachment = _DETACHMENT.search(line) or any(each.text.lower().strip("(.)") == "detachment" for each in lines)
    if any(each.text.lower().startswith("critical damage") for each in lines):
        left_out.append("Critical Damage")
    values |= {"attacks": attacks, "detachment": bool(is_detachment), "left_out": left_out_names(left_out)}
    return StatBlock(values, written, tuple(doubts), hit_points)
