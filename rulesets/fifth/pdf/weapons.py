"""Reads a sheet's rows of weapons: a name, “+ 7” and “1d8 + dex”."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.attacks.attack import APART, Attack
from engine.refusal import Refusal
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.classes.adventurer import plus
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.pdf.boxes import Boxes, key_of, numbers_in
from rulesets.fifth.sheet import ABILITIES, modifier_of

_MOST_ROWS = 6
_LONGEST_NAME = 50
_ABILITY = rf"(?<![a-z])({'|'.join(ABILITIES)})(?:ength|terity|stitution|elligence|dom|r?isma|r)?(?![a-z])"
_DICE = r"[0-9]*d[0-9]+"
# What is no part of the damage, and what stays of it.
_ASIDES = (
    # An average, as in “7 (1d8+3)”.
    (rf"^[0-9]* ?\((?={_DICE})", ""),
    # The dice for two hands: “1d8+3/1d10+3”, “1d8(1d10)+3” and “1d8/1d10+3”.
    (rf"({_DICE}[+-][0-9]+[a-z ]*)(?:/|or ){_DICE}(?:[+-][0-9]+)?", r"\1"),
    (rf" ?\({_DICE}[^)]*\)?| ?(?:/|or ){_DICE}", ""),
    # A range, and the rest of “1d8/10”.
    (r"[ (][0-9]+/[0-9]+|[0-9]+ ?(?:ft|feet|')|/[0-9]+", ""),
    # In “+3 (dex)” the ability only says where the number comes from.
    (rf"([+-][0-9]+) ?\(?{_ABILITY}\)?", r"\1"),
)
_TERM = re.compile(
    rf"(?P<dice>{_DICE})|(?P<number>(?:^|[+-])[0-9]+(?![0-9]|d[0-9]))|(?P<ability>{_ABILITY})|(?P<word>[a-z]+)"
)
# For a row that does not say. The first that fits counts.
_USUAL_TYPES = {
    "piercing": "bow|dagger|dart|javelin|lance|morningstar|pick|pike|rapier|short ?sword|spear|trident",
    "slashing": "axe|glaive|halberd|scimitar|sickle|sword|whip",
    "bludgeoning": "club|flail|hammer|mace|maul|sling|staff|unarmed",
}
_SHOOTS = re.compile(r"(?i)bow\b|sling|dart|blowgun|ammunition")
_FINESSE = re.compile(r"(?i)dagger|rapier|scimitar|short ?sword|whip")


@dataclass(frozen=True)
class WeaponRow:
    name: str
    bonus: str
    damage: str
    notes: str


def rows_of(boxes: Boxes) -> Iterator[WeaponRow]:
    """D&D Beyond has a row for each of three daggers."""
    rows: dict[str, WeaponRow] = {}
    for number in range(1, _MOST_ROWS + 1):
        name = boxes.text("Wpn Name" if number == 1 else f"Wpn Name {number}")
        others = (f"Wpn{number} AtkBonus", f"Wpn{number} Damage", f"Wpn Notes {number}")
        if key_of(name):
            rows.setdefault(key_of(name), WeaponRow(name, *(boxes.text(each).lower() for each in others)))
    yield from rows.values()


def read_attack(
    row: WeaponRow, boxes: Boxes, scores: Mapping[str, int], proficiency: int, **terms: Any
) -> Attack | None:
    """Returns None for a row that makes no attack, and says why if there is anything to miss."""
    usual_type = next((type for type, names in _USUAL_TYPES.items() if re.search(names, row.name.lower())), "")
    damage = read_damage(row.damage, scores, usual_type)
    # As an unarmed strike has, with a low Strength.
    if damage.split()[:1] == ["0"]:
        return None
    landing = _read_landing(row.bonus, scores, proficiency)
    if damage and usual_type:
        abilities = ["dex"] if _SHOOTS.search(row.name) else ["str", "dex"] if _FINESSE.search(row.name) else ["str"]
        modifier = max(modifier_of(scores[each]) for each in abilities)
        if not landing:
            landing = {"bonus": proficiency + modifier}
            boxes.doubts.append(f"{row.name:.40} has no bonus to hit. It is taken as {landing['bonus']:+}.")
        if modifier > 0 and re.fullmatch(_DICE, damage.split()[0]):
            boxes.doubts.append(f"{row.name:.40} adds no modifier to its damage, and is taken as it is written.")
    if not (damage and landing):
        boxes.doubts.append(f"{row.name:.40} is left out: its {'bonus to hit' if damage else 'damage'} cannot be read.")
        return None
    written = {
        "name": _name(row.name),
        "damage": damage,
        "ranged": bool(_SHOOTS.search(f"{row.name} {row.notes}")),
        "magical": bool(re.search(r"(?i)\+ ?[1-3]\b|magic", row.name)),
        "routine": APART,
    }
    try:
        attack: Attack = ATTACKS.clean([written | landing | terms])[0]
    except Refusal as refusal:
        boxes.doubts.append(f"{row.name:.40} is left out. {refusal}")
        return None
    return attack


def read_damage(text: str, scores: Mapping[str, int], usual_type: str = "") -> str:
    """Returns it as an attack has it, or nothing if it has no dice and no number."""
    text = re.sub(r" ?([+/-]) ?", r"\1", re.sub(r"(?<=[0-9]) ?d ?(?=[0-9])", "d", text.lower()))
    for aside, instead in _ASIDES:
        text = re.sub(aside, instead, text)
    parts = [_Part()]
    for term in _TERM.finditer(text):
        part = parts[-1]
        if term["dice"]:
            if part.dice or (part.type and part.bonus):
                parts.append(_Part())
            parts[-1].dice = term["dice"]
        elif term["word"]:
            part.type = part.type or _type(term["word"])
        else:
            number = int(term["number"]) if term["number"] else modifier_of(scores[term["ability"][:3]])
            part.bonus = (part.bonus or 0) + number
    parts[0].type = parts[0].type or usual_type
    return " + ".join(str(part) for part in parts if part.dice or part.bonus is not None)


@dataclass
class _Part:
    dice: str = ""
    bonus: int | None = None
    type: str = ""

    def __str__(self) -> str:
        return f"{plus(self.dice, self.bonus or 0) if self.dice else max(self.bonus or 0, 0)} {self.type}".strip()


def _type(word: str) -> str:
    """“Slash” will do, and so will the first letter of a weapon's three types."""
    types = _USUAL_TYPES if len(word) < 3 else DAMAGE_TYPES
    return next((type for type in types if type.startswith(word[:4])), "")


def _read_landing(text: str, scores: Mapping[str, int], proficiency: int) -> dict[str, Any]:
    """Returns a bonus to hit, a save with its DC, or nothing."""
    text = re.sub(r"1?d20", "", text)
    numbers, ability = numbers_in(text), re.search(_ABILITY, text)
    if numbers and "+" not in text and ("dc" in text or (ability and numbers[0] >= 8)):
        return {"save": ability[1], "dc": abs(numbers[0])} if ability else {}
    if numbers:
        return {"bonus": numbers[0]}
    return {"bonus": modifier_of(scores[ability[1]]) + proficiency} if ability else {}


def _name(text: str) -> str:
    """A name holds no comma, so “Crossbow, light” becomes “Crossbow (light)”."""
    first, *others = (part.strip() for part in re.split("[,;:]", text[:_LONGEST_NAME]) if part.strip())
    return f"{first} ({' '.join(others)})" if others else first
