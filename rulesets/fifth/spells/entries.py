"""A character's list of spells, in which an entry is a line such as “Fireball, level 5, 1 use”."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from engine.attacks.attack import HIGHEST_SLOT
from engine.fields import Field, Kind, Values, list_of, switch
from engine.refusal import Refusal
from engine.text.words import counted
from rulesets.fifth.amend import HIGHEST_BONUS
from rulesets.fifth.spells.table import find_spell, known_names, spelled

MOST_SPELLS = 150
_LONGEST_NAME = 50
_TERMS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?:level|lvl) ?(?P<level>\d{1,4})",
        r"(?P<level>\d{1,4})(?:st|nd|rd|th)(?:[- ]level)?",
        r"(?P<cantrip>cantrip)",
        r"(?P<uses>\d{1,4})(?: ?uses?|(?: ?/ ?| per | a )(?:day|night|long rest)(?: each)?)",
        r"recharge (?P<recharge>\d)(?: ?[-–] ?6)?",
        r"(?P<at_will>at[- ]will)",
    )
)
_PHRASES: dict[str, Values] = {"cantrip": {"level": 0}, "at_will": {"at_will": True}}
# As in “Fireball (2/day)”.
_IN_BRACKETS = re.compile(r" ?\(([^()]*)\)")


@dataclass(frozen=True)
class SpellEntry:
    name: str
    # That at which it is cast, if that is not the spell's own, or the level of a spell that the table lacks.
    level: int | None = None
    uses: int | None = None
    recharge: int | None = None
    at_will: bool = False

    @property
    def takes_a_slot(self) -> bool:
        return not (self.uses or self.recharge or self.at_will)

    @property
    def terms(self) -> list[str]:
        terms = (
            (self.level is not None, f"level {self.level}"),
            (self.uses, counted(self.uses or 0, "use")),
            (self.recharge, f"recharge {self.recharge}"),
            (self.at_will, "at will"),
        )
        return [term for applies, term in terms if applies]

    def __str__(self) -> str:
        return ", ".join([self.name, *self.terms])


def read_entry(line: str) -> SpellEntry:
    return SpellEntry(**_ENTRY.but(record=dict).clean(line))


def _read_line(line: str) -> Values:
    name, *terms = (term.strip() for term in _IN_BRACKETS.sub(r", \1", line).split(","))
    values: dict[str, Any] = {"name": name}
    for term in filter(None, terms):
        if not (found := next(filter(None, (pattern.fullmatch(term.lower()) for pattern in _TERMS)), None)):
            advice = "It can have a level, uses or “at will”. Put a semicolon or a new line between two spells."
            raise Refusal(f"“{term:.40}” means nothing after {name:.40}. {advice}")
        said = _PHRASES.get(str(found.lastgroup)) or found.groupdict()
        if said.keys() & values.keys():
            raise Refusal(f"{name:.40} says “{term:.40}” beside another of the same kind.")
        values |= said
    return values


def _checked(name: str, **details: Any) -> str:
    """Returns the one spelling that is stored."""
    entry, spell = SpellEntry(spelled(name), **details), find_spell(name)
    if entry.at_will and (entry.uses or entry.recharge):
        raise Refusal(f"{entry.name} cannot be both limited and at will.")
    if not spell:
        if entry.level is None and entry.takes_a_slot:
            raise Refusal(_unknown(name))
    elif entry.level is not None and entry.level != spell.level:
        if not spell.level:
            raise Refusal(f"{entry.name} is a cantrip, which grows with its caster's level and has none of its own.")
        if entry.level < spell.level:
            raise Refusal(f"{entry.name} is of level {spell.level}, and cannot be cast at level {entry.level}.")
    return str(entry)


def _unknown(name: str) -> str:
    near = get_close_matches(name.title(), known_names().values(), n=1, cutoff=0.8)
    guess = f" Did you mean {near[0]}?" if near else ""
    return f"Scarbook does not know “{name}”.{guess} To keep it by name, give its level: “{name}, level 2”."


_ENTRY = Field(
    "spell",
    "A spell",
    Kind.RECORD,
    parts=(
        Field("name", "Its name", Kind.TEXT, required=True, longest=_LONGEST_NAME),
        Field("level", "Its level", high=HIGHEST_SLOT),
        Field("uses", "Its uses", low=1),
        Field("recharge", "Its recharge", low=1, high=6),
        switch("at_will", "At will"),
    ),
    record=_checked,
    read_line=_read_line,
    write_line=str,
    examples=("Fire Bolt", "Fireball, 2 uses", "Hold Person, at will", "Spiritual Weapon", "Misty Step, level 2"),
)
SPELLS = list_of(
    "spells",
    "Spells",
    _ENTRY,
    most_items=MOST_SPELLS,
    headings=("Spells by name",),
    only_by_headings=True,
    help="One on each line, such as “Fireball”, which spends a slot, or “Fireball, 2 uses” or “Fireball, at will”.",
    more=True,
)
_WORKED_OUT = {"placeholder": "Auto", "high": HIGHEST_BONUS, "more": True}
CASTING_NUMBERS = (
    Field("spell_bonus", "Spell attack bonus", low=-HIGHEST_BONUS).but(**_WORKED_OUT),
    Field("spell_dc", "Spell save DC", low=1, headings=("Spell save DC", "Spell DC")).but(**_WORKED_OUT),
    Field("spell_mod", "Spellcasting modifier", low=-HIGHEST_BONUS, help="What healing adds").but(**_WORKED_OUT),
)
