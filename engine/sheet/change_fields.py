"""Writing what a condition changes, as in “to hit +1d4, defense +2, resists fire”."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.dice.damage_sums import checked_damage
from engine.dice.sums import read_sum
from engine.fields import Field, Kind, Values, choices, switch
from engine.limits import LONGEST_DAMAGE
from engine.refusal import Refusal
from engine.sheet.changes import Changes
from engine.text.words import counted

# The odds try every total that a roll's bonuses can come to.
HIGHEST_BONUS = 50

EDGES = choices("advantage", "disadvantage")
SAVES = Field("saves", "Added to saves", Kind.TEXT, "", examples=("1d4",), placeholder="2, or -1d4")

_PARTS = (
    Field("to_hit", "Added to hit", Kind.TEXT, "", examples=("1d4", "-2"), placeholder="2, or -1d4"),
    Field("defense", "Added to Defense", default=0, low=-HIGHEST_BONUS, high=HIGHEST_BONUS),
    Field("damage", "Added to damage", Kind.TEXT, "", examples=("1d6",), longest=LONGEST_DAMAGE),
    Field("attacks", "Their attacks have", Kind.CHOICE, "", choices=EDGES),
    Field("attacked", "Attacks at them have", Kind.CHOICE, "", choices=EDGES),
    switch("cannot_act", "Cannot act"),
    Field("extra_attacks", "Extra attacks", default=0, high=9),
)
_SUM = r"[+-]? ?[\d(d][\dd%+\-*x/() ]*"
_EDGE = "(?:dis)?advantage"
_TERMS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"to hit (?P<to_hit>{_SUM})",
        rf"(?P<both>{_SUM}) (?:to|on) (?:hit|attacks|attack rolls) and (?:saves|saving throws)",
        rf"(?P<to_hit>{_SUM}) to (?:hit|attacks?|attack rolls)",
        rf"(?:saves|saving throws) (?P<saves>{_SUM})",
        rf"(?P<saves>{_SUM}) (?:to|on) (?:saves|saving throws)",
        r"(?:defen[sc]e|ac) (?P<defense>[+-]\d+)",
        r"(?P<defense>[+-]\d+) (?:to )?(?:defen[sc]e|ac)",
        r"damage \+ ?(?P<damage>(?:(?! for | until ).)+)",
        r"\+ ?(?P<damage>.+?) (?:to )?damage",
        r"resist(?:s|ance to)? (?P<resist>.+)",
        rf"attacks (?:with|have) (?P<attacks>{_EDGE})",
        rf"(?P<attacks>{_EDGE}) on attacks",
        rf"(?:attacked with|attacks (?:at|on|against) (?:it|them) have) (?P<attacked>{_EDGE})",
        r"(?P<cannot_act>cannot|can['’]t) act",
        r"(?P<extra_attacks>\d+) (?:extra|more) attacks?",
    )
)


def changes_field(*extra_parts: Field, types: tuple[str, ...] = ()) -> Field:
    """`extra_parts` are those of `Changes` that not every game has."""
    return Field(
        "changes",
        "It changes",
        Kind.RECORD,
        parts=(*_PARTS, *extra_parts),
        record=partial(_checked, types),
        read_line=_read_line,
        write_line=changes_as_text,
        examples=("to hit +1d4, defense +2", "damage +1d6, attacks with advantage", "cannot act"),
        placeholder="to hit +1d4, defense +2",
        help="Also: damage +1d6, attacks with advantage, attacked with disadvantage, cannot act.",
        more=True,
    )


def _checked(types: tuple[str, ...], **values: Any) -> Changes | None:
    changes = Changes(**values)
    changes = replace(changes, to_hit=_checked_bonus(changes.to_hit), saves=_checked_bonus(changes.saves))
    if changes.damage:
        changes = replace(changes, damage=checked_damage("The condition", changes.damage, types, field="changes"))
    return None if changes == Changes() else changes


def _checked_bonus(text: str) -> str:
    if not text:
        return ""
    try:
        bonus = read_sum(text)
    except Refusal:
        raise Refusal(f"“{text:.40}” is not a bonus, such as +2 or -1d4.", field="changes") from None
    if max(map(abs, bonus.bounds)) > HIGHEST_BONUS:
        raise Refusal(f"A condition can change a roll by at most {HIGHEST_BONUS}.", field="changes")
    return bonus.text.removeprefix("+")


def read_change(term: str) -> dict[str, Any] | None:
    """Takes one term in lower case. Returns None if it is about something else."""
    found = next(filter(None, (pattern.fullmatch(term) for pattern in _TERMS)), None)
    if not found:
        return None
    values: dict[str, Any] = found.groupdict()
    if "both" in values:
        return dict.fromkeys(("to_hit", "saves"), values["both"])
    if "cannot_act" in values:
        values["cannot_act"] = True
    if "resist" in values:
        values["resist"] = re.split(" and | or ", values["resist"])
    return values


def add_change(changes: dict[str, Any], change: dict[str, Any]) -> None:
    if "resist" in change and "resist" in changes:
        changes["resist"] += change["resist"]
    elif changes.keys() & change.keys():
        raise Refusal(f"It changes {next(iter(change)).replace('_', ' ')} twice.", field="changes")
    else:
        changes |= change


def _read_line(line: str) -> Values:
    if len(line) > 2 * LONGEST_DAMAGE:
        raise Refusal(f"What a condition changes can have at most {2 * LONGEST_DAMAGE:,} characters.", field="changes")
    changes: dict[str, Any] = {}
    for term in filter(None, (term.strip() for term in line.lower().replace("−", "-").split(","))):
        if not (change := read_change(term)):
            raise Refusal(f"“{term:.40}” is nothing that a condition can change.", field="changes")
        add_change(changes, change)
    return changes


def changes_as_text(changes: Changes | None) -> str:
    return ", ".join(_terms(changes)) if changes else ""


def _terms(changes: Changes) -> Iterator[str]:
    for label, bonus in (("to hit", changes.to_hit), ("saves", changes.saves), ("damage", changes.damage)):
        if bonus:
            yield f"{label} {bonus}" if bonus.startswith("-") else f"{label} +{bonus}"
    if changes.defense:
        yield f"defense {changes.defense:+}"
    if changes.resist:
        yield f"resists {' and '.join(changes.resist)}"
    if changes.attacks:
        yield f"attacks with {changes.attacks}"
    if changes.attacked:
        yield f"attacked with {changes.attacked}"
    if changes.cannot_act:
        yield "cannot act"
    if changes.extra_attacks:
        yield counted(changes.extra_attacks, "extra attack")
