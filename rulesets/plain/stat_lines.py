"""Reads old-school stat lines, such as “AC 6 [13], HD 2+1 (10hp), Att 1 × spear (1d6), THAC0 17 [+2]”.

The short form has no Hit Dice and only ascending numbers: “AC 12, HP 10, ATK 2 bite +2 (1d6)”.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.bestiary.bestiary import StatBlock, unread
from engine.bestiary.book_dice import DICE, HitPoints, read_hit_points
from engine.bestiary.book_entries import name_above, name_of, read_entries
from engine.bestiary.book_text import BookLine, is_title, lines_of, unwrapped

_START = re.compile(
    r"(?:(?P<name>.{1,80}?)(?P<gap>[:.,]? (?:[-—] |\()?))??"
    r"(?P<label>AC|Armou?r Class|HD|Hit Dice|HP|Hit Points):? ?-?\d",
    re.IGNORECASE,
)
_ARMOR = re.compile(r"\b(?:AC|Armou?r Class):? ?(-?\d{1,9})(?: ?\[(\d{1,9})\])?", re.IGNORECASE)
_HIT_DICE = re.compile(
    rf"\b(?:HD|Hit Dice):? ?(?:(?P<half>1/2)|(?P<dice>{DICE})|1-(?P<sides>\d) ?hp|(?P<points>\d{{1,9}}) ?hp\b(?!:? ?\d)"
    r"|(?P<count>\d{1,9})(?: ?(?P<extra>[+-] ?\d{1,9}))?)"
    r"(?:[^,;()]{0,12}\((?:hp:? ?(?=\d)|(?=[\d/, ]{1,40}(?:(?:hp|hit points)(?! per| a |/)|\))))(?P<hp>\d{1,9}))?",
    re.IGNORECASE,
)
# Only HP that are an item of the line count, and not those of "drains 2hp a round".
_HP = re.compile(
    r"(?:^|[,;.] ?|[\d\])*] )(?:(?:hp|hit points):? ?(?=d?\d)"
    r"|(?P<before>\d{1,9})(?:/\d{1,9}){0,9} ?hp(?: each)?(?=[,;.]|$| (?-i:[A-Z#])))",
    re.IGNORECASE,
)
_TO_HIT = re.compile(r"\bTHAC[0O]:? (\d{1,9})(?: ?\[([+-]?\d{1,9})\])?", re.IGNORECASE)
_BONUS = re.compile(r"\b(?:B?AB|Attack Bonus|To Hit):? ([+-]\d{1,9})", re.IGNORECASE)
_LABELS = r"THAC[0O]|MV|SV|ML|LV|Movement|(?-i:AC|HD|HP|B?AB)|Attack Bonus|Hit Dice|Hit Points|Armou?r Class"
_NEXT_LABEL = (
    rf"(?:\b(?:{_LABELS}|Move|Saves?|Morale|AL|CL|XP|(?-i:SA|SD))\b|[;,] Special\b|, S [+-])(?![^()]{{0,100}}\))"
)
_ATTACK_LABEL = r"(?:\b(?:Att|Atks?|Attacks?(?! Bonus))|# ?AT|\b(?-i:AT))\b:? "
_ATTACKS = re.compile(rf"{_ATTACK_LABEL}(.*?)(?:{_NEXT_LABEL}|$)", re.IGNORECASE)
_LISTED = re.compile(
    rf"(?:{_LABELS})\b|{_ATTACK_LABEL}(?:\d|.{{0,40}}(?:\(|d\d))|[a-z. ]{{1,20}}: |(?:Dmg|Damage|Move) \d", re.I
)
_DAMAGE_APART = re.compile(r"(\d{1,2})(?: [×x])?( [a-z ]{1,40}?)?[,;]? (?:Dmg|Dam|Damage|D):? ([^,;]{1,100})", re.I)
_ONE_ATTACK = re.compile(
    r"(?:(?P<times>\d{1,9})(?:(?: to |-)\d{1,2})?(?: ?[×x] ?| ))?(?P<name>[^()]{1,200}?)(?: [×x] ?(?P<after>\d{1,2}))?"
    r"(?: ?\((?![+-]?d?\d{1,3}(?:[d +),]|hp))[^()]{0,40}\))??(?: (?P<bonus>[+-]\d{1,9})(?: to hit)?)?"
    rf"(?: ?\((?:(?P<inside>[+-]\d{{1,9}})(?: to hit)?[,;] )?(?P<damage>d?\d[^()]{{0,200}})\).*|:? (?P<bare>{DICE}).*)"
)
_DAMAGE = re.compile(rf"({DICE}|\d{{1,9}}(?=$|hp| \+| damage))")
# Descending armor class and THAC0 are this much less the ascending numbers.
_ASCENDING_FROM = 19
_MOST_LINES = 16


def read_lines(text: str) -> Iterator[StatBlock]:
    lines = lines_of(text)
    starts, floor = {}, 0
    for index, line in enumerate(lines):
        if index < floor or not (found := _START.match(line.text)):
            continue
        texts = _stat_lines(lines[index : index + _MOST_LINES])
        stats = unwrapped(texts)[found.start("label") :]
        is_named = not found["name"] or found["gap"] != " " or is_title(found["name"]) or _HIT_DICE.search(stats)
        if is_named and sum(map(bool, (_ARMOR.search(stats), _has_hp(stats), _ATTACKS.search(stats)))) > 1:
            starts[index if found["name"] else name_above(lines, index, floor)] = index
            floor = index + len(texts)
    return read_entries(lines, starts, _creature)


def _has_hp(stats: str) -> bool:
    return bool(_HIT_DICE.search(stats) or _HP.search(stats))


def _stat_lines(lines: Sequence[BookLine]) -> list[str]:
    """Returns the first line, and those over which it was wrapped or listed. The prose after them has no stats."""
    texts = [lines[0].text[:2_000]]
    for line in lines[1:]:
        so_far, text = " ".join(texts), line.text[:2_000]
        if line.is_heading or any(each.search(text) and each.search(so_far) for each in (_ARMOR, _HIT_DICE)):
            break
        is_cut = so_far.endswith((",", ";", " or", " and", "×")) or so_far.count("(") > so_far.count(")")
        if is_cut or not (line.starts_paragraph or line.is_bullet or text[0].isupper() or so_far.endswith(".")):
            texts.append(text)
        elif _LISTED.match(text):
            texts.append(f"; {text}")
        else:
            break
    return texts


def _creature(above: Sequence[BookLine], lines: Sequence[BookLine], written: str) -> StatBlock:
    start = _START.match(lines[0].text)
    assert start
    stats = unwrapped(_stat_lines(lines[:_MOST_LINES]))[start.start("label") :].replace(" ; ", "; ")
    # The line often comes with no name, and the GM can give it one afterwards.
    name = above[0].text if above else start["name"] or "Unnamed creature"
    to_hit = _TO_HIT.search(stats)
    is_short_form = not to_hit and not _HIT_DICE.search(stats)
    values, doubts = _defense(stats, is_short_form)
    if hit_points := _hit_points(stats):
        values["max_hp"] = hit_points.number
    if hit_points and hit_points.are_rolled and re.search(r"(?i)(?:HD|Hit Dice):? \d+(?: to | or |/[3-9])", stats):
        doubts.append(f"It has a range of Hit Dice, and was read as {hit_points.dice}.")
    listed = _ATTACKS.search(stats)
    attacks, unread_names = _attacks(_with_damage_in_brackets(listed[1]) if listed else "")
    if not attacks and not unread_names:
        doubts.append("No attack was found.")
    bonus = _bonus(stats)
    if bonus is None and any("bonus" not in attack for attack in attacks):
        doubts.append("It has no THAC0, so an attack with no bonus of its own is at +0.")
    for attack in attacks:
        # Beside a THAC0, the +1 of "sword +1 (1d8+1)" is the weapon's.
        attack["bonus"] = attack.get("bonus", 0) + (bonus or 0) if to_hit else attack.get("bonus", bonus or 0)
        if is_short_form:
            attack["name"] = attack["name"][:1].upper() + attack["name"][1:]
    values |= {"name": name_of(name), "role": "npc", "attacks": attacks}
    return StatBlock(values, written, (*doubts, *map(unread, unread_names)), hit_points)


def _defense(stats: str, is_short_form: bool) -> tuple[dict[str, Any], list[str]]:
    if not (armor := _ARMOR.search(stats)):
        return {}, ["Its AC was not found."]
    has_bonuses = bool(re.search(r" [+-]\d{1,2} \(", stats))
    if armor[2] or (is_short_form and (has_bonuses or int(armor[1]) >= 10)):
        return {"defense": int(armor[2] or armor[1])}, []
    is_descending = _TO_HIT.search(stats) or int(armor[1]) < 10
    defense = _ASCENDING_FROM - int(armor[1]) if is_descending else int(armor[1])
    return {"defense": defense}, [f"AC {armor[1]} has no number in brackets, and was read as Defense {defense}."]


def _hit_points(stats: str) -> HitPoints | None:
    hit_dice = _HIT_DICE.search(stats)
    if hit_dice and (number := hit_dice["hp"] or hit_dice["points"]):
        return HitPoints(int(number), hit_dice["dice"] or "")
    for hp in _HP.finditer(stats):
        if stats.count("(", 0, hp.end()) <= stats.count(")", 0, hp.end()):
            return read_hit_points(hp["before"] or stats[hp.end() :])
    if not hit_dice:
        return None
    if hit_dice["count"]:
        return read_hit_points(f"{max(int(hit_dice['count']), 1)}d8{hit_dice['extra'] or ''}")
    return read_hit_points(hit_dice["dice"] or f"1d{hit_dice['sides'] or 4}")


def _bonus(stats: str) -> int | None:
    if to_hit := _TO_HIT.search(stats):
        return int(to_hit[2] or _ASCENDING_FROM - int(to_hit[1]))
    return int(found[1]) if (found := _BONUS.search(stats)) else None


def _with_damage_in_brackets(text: str) -> str:
    """Rewrites "2, Dmg 1d6" and "2, Dmg 1d4/1d8" in the usual form."""
    if not (found := _DAMAGE_APART.match(text)):
        return text
    name, damages = (found[2] or "Attack").strip(), [each.strip(" .") for each in found[3].split("/")]
    if len(damages) == 1:
        return f"{found[1]} × {name} ({damages[0].partition('(')[0].strip()})"
    return ", ".join(f"{name} {number} ({damage})" for number, damage in enumerate(damages, 1))


def _attacks(text: str) -> tuple[list[dict[str, Any]], list[str]]:
    """Those before the first "or" are made in a turn, and the others are spare."""
    attacks: list[dict[str, Any]] = []
    unread_names = []
    is_spare = False
    for part in re.split(r"(,|;| or | and )(?![^()]{0,100}\))", re.sub(r"[\[\]]", "", text)):
        is_spare = is_spare or (part == " or " and bool(attacks))
        if part.strip(" .").lower() in ("", ",", ";", "or", "and", "none"):
            continue
        found = _ONE_ATTACK.fullmatch(part.strip(" ."))
        if found and (damage := _DAMAGE.match(found["damage"] or found["bare"])):
            times = 0 if is_spare else int(found["times"] or found["after"] or 1)
            attacks.append({"name": found["name"].strip(), "damage": damage[1], "times": times})
            if bonus := found["bonus"] or found["inside"]:
                attacks[-1]["bonus"] = int(bonus)
        else:
            unread_names.append(re.sub(r"^\d+ ?[×x]? ", "", part.partition("(")[0].strip(" .")))
    return attacks, unread_names
