"""Reads old-school stat lines, such as “AC 6 [13], HD 2+1 (10hp), Att 1 × spear (1d6), THAC0 17 [+2]”."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.bestiary import StatBlock, unread
from engine.book_text import DICE, Line, entries, lines_of, name_above, unwrapped

_START = re.compile(r"(?:(?P<name>.{1,80}?)[:.,]? [-—]? ?)??(?:AC|Armou?r Class):? -?\d", re.IGNORECASE)
_ARMOR = re.compile(r"\b(?:AC|Armou?r Class):? (-?\d{1,3})(?: ?\[(\d{1,3})\])?", re.IGNORECASE)
_HIT_DICE = re.compile(r"\b(?:HD|Hit Dice):? (?:(1/2)|(\d{1,2})(?: ?([+-]) ?(\d{1,3}))?)", re.IGNORECASE)
_HP = re.compile(r"\b(\d{1,9})(?:/\d{1,9}){0,9} ?hp\b|\bhp:? (\d{1,9})", re.IGNORECASE)
_TO_HIT = re.compile(r"\bTHAC[0O]:? (\d{1,2})(?: ?\[([+-]?\d{1,2})\])?", re.IGNORECASE)
_NEXT_LABEL = r"\b(?:THAC[0O]|MV|SV|ML|Movement)\b|(?:\b(?:Move|Save|Morale|AL|CL|XP)\b|; Special\b)(?![^()]{0,100}\))"
_ATTACKS = re.compile(rf"(?:\b(?:Att|Atks?|Attacks?)|# ?AT|\b(?-i:AT))\b:? (.*?)(?:{_NEXT_LABEL}|$)", re.IGNORECASE)
_DAMAGE_APART = re.compile(r"(\d{1,2})(?: [×x])?( [a-z ]{1,40}?)?[,;]? (?:Dmg|Dam|Damage|D):? ([^,;]{1,100})", re.I)
_ONE_ATTACK = re.compile(r"(?:(\d{1,2})(?: ?[×x] ?| ))?([^()]{1,80})(?:\(([^()]{0,100})\))?")
_DAMAGE = re.compile(rf"({DICE}|\d{{1,3}}(?=$|hp| \+| damage))")
# Descending armor class and THAC0 are this much less the ascending numbers.
_ASCENDING_FROM = 19


def read_lines(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    anchors = {
        index: found["name"] or ""
        for index, line in enumerate(lines)
        if (found := _START.match(line.text)) and _HIT_DICE.search(f"{line.text[:200]} {_next_text(lines, index)}")
    }
    starts = [
        anchor if anchors[anchor] else name_above(lines, anchor, before + 1)
        for before, anchor in zip([-1, *anchors], anchors, strict=False)
    ]
    for start, anchor, (entry, written) in zip(starts, anchors, entries(lines, starts), strict=True):
        stats = unwrapped([line.text[:1_000] for line in entry[anchor - start :][:8]])[len(anchors[anchor]) : 1_000]
        # The line often comes with no name, and the GM can give it one afterwards.
        yield _creature(entry[0].text if start < anchor else anchors[anchor] or "Unnamed creature", stats, written)


def _next_text(lines: Sequence[Line], index: int) -> str:
    return "".join(line.text[:100] for line in lines[index + 1 : index + 2])


def _creature(name: str, stats: str, written: str) -> StatBlock:
    values: dict[str, Any] = {"name": name, "role": "npc"}
    doubts = []
    to_hit, hit_dice, hp_dice = _TO_HIT.search(stats), _HIT_DICE.search(stats), ""
    if armor := _ARMOR.search(stats):
        is_descending = bool(to_hit) or int(armor[1]) < 10
        values["defense"] = int(armor[2] or (_ASCENDING_FROM - int(armor[1]) if is_descending else armor[1]))
    if armor and not armor[2]:
        doubts.append(f"AC {armor[1]} has no number in brackets, and was read as Defense {values['defense']}.")
    if hp := _HP.search(stats):
        values["max_hp"] = int(hp[1] or hp[2])
    elif hit_dice:
        count, sides = (1, 4) if hit_dice[1] else (max(int(hit_dice[2]), 1), 8)
        extra = int(hit_dice[3] + hit_dice[4]) if hit_dice[3] else 0
        hp_dice = f"{count}d{sides}{extra:+}".removesuffix("+0")
        values["max_hp"] = max(count * (sides + 1) // 2 + extra, 1)
    bonus = int(to_hit[2] or _ASCENDING_FROM - int(to_hit[1])) if to_hit else 0
    listed = _ATTACKS.search(stats)
    attacks, unread_names = _attacks(_with_damage_in_brackets(listed[1]) if listed else "", bonus)
    if not attacks and not unread_names:
        doubts.append("No attack was found.")
    if attacks and not to_hit:
        doubts.append("It has no THAC0, so its attacks are at +0.")
    return StatBlock(values | {"attacks": attacks}, written, (*doubts, *map(unread, unread_names)), hp_dice)


def _with_damage_in_brackets(text: str) -> str:
    """Rewrites "2, Dmg 1d6" and "2, Dmg 1d4/1d8" in the usual form."""
    if not (found := _DAMAGE_APART.match(text)):
        return text
    name, damages = (found[2] or "Attack").strip(), [each.strip(" .") for each in found[3].split("/")]
    if len(damages) == 1:
        return f"{found[1]} × {name} ({damages[0].partition('(')[0].strip()})"
    return ", ".join(f"{name} {number} ({damage})" for number, damage in enumerate(damages, 1))


def _attacks(text: str, bonus: int) -> tuple[list[dict[str, Any]], list[str]]:
    """Those before the first "or" are made in a turn, and the others are spare."""
    attacks: list[dict[str, Any]] = []
    unread_names = []
    is_spare = False
    for part in re.split(r"(,|;| or | and )(?![^()]{0,100}\))", re.sub(r"[\[\]]", "", text)):
        is_spare = is_spare or (part == " or " and bool(attacks))
        found = _ONE_ATTACK.match(part.strip(" ."))
        if not found or part in (",", ";", " or ", " and ") or found[2].lower() == "none":
            continue
        if damage := _DAMAGE.match(found[3] or ""):
            times = 0 if is_spare else int(found[1] or 1)
            attacks.append({"name": found[2].strip(), "bonus": bonus, "damage": damage[1], "times": times})
        else:
            unread_names.append(found[2].strip())
    return attacks, unread_names
