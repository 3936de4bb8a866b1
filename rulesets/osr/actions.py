"""Everything that can be done to an OSR+ character, and what each thing asks for."""

from dataclasses import replace
from typing import Any

from rulesets.common import COMMON_ACTIONS, oldest_owed, run_effects
from rulesets.dice import plain_die
from rulesets.fields import AMOUNT, MODIFIER, OWED, SPARE, Field, Kind, choices, switch
from rulesets.interface import Action, Values
from rulesets.osr import door, harm, healing, odds
from rulesets.osr.die import Throw
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet
from rulesets.osr.wounds import wound_check
from rulesets.play import Outcome, Refusal, Table, happened


def start_turn(sheet: OsrSheet, table: Table) -> Outcome[OsrSheet]:
    return run_effects(
        sheet,
        harm=lambda sheet, amount: harm.ongoing_damage(sheet, table, amount),
        heal=lambda sheet, amount: healing.heal(sheet, table, amount),
    )


def answer(sheet: OsrSheet, table: Table, owed: int | None, **said: Any) -> Outcome[OsrSheet]:
    roll, sheet = oldest_owed(sheet, owed)
    throw = Throw(**said)
    if roll.kind == "wound_check":
        return wound_check(sheet, table, roll, throw)
    throw.require_a_one_to_fumble()
    die = plain_die(len(table.scars), throw.roll, table.dice)
    # A scar dates from the fall. Rolls that an earlier release stored do not know that day.
    day = int(roll.facts.get("day", table.day))
    place = table.scars[die - 1]
    return scar(sheet, table, place, die=die, sides=len(table.scars), typed=throw.roll is not None, day=day)


def scar(sheet: OsrSheet, table: Table, place: str, **roll: object) -> Outcome[OsrSheet]:
    return replace(happened(sheet, "scar", place=place, **roll), scar=place)


def _illusions_have_names(values: Values) -> None:
    if values.get("type") == "illusory" and not values.get("illusion"):
        raise Refusal("Name the illusion, so that it can be disbelieved.", "illusions", field="illusion")


ROLL = Field("roll", "Roll", Kind.DIE, placeholder="d6")
TAG = Field("tag", "Weakness, −2", Kind.TEXT, "", more=True, gm_only=True)
THROW = (
    ROLL,
    MODIFIER,
    switch("fumble", "A 1, then double ones", more=True),
    Field("edge", "The app rolls with", Kind.CHOICE, "", choices=choices("advantage", "disadvantage"), more=True),
    TAG,
)
ATTRIBUTE = Field("attribute", "Attribute", Kind.CHOICE, required=True, choices=choices(*ATTRIBUTES))
HELPER = Field("by", "Helper", Kind.HELPER, required=True)
SKILL = switch("skill", "Skill")
_READINGS = (("usual", "As usual"), ("wake", "A critical success wakes them"), ("none", "Count as plain results"))
CRITICAL = Field("critical", "Critical results", Kind.CHOICE, "usual", choices=_READINGS, more=True, gm_only=True)

_TYPES = choices("lethal", "subdual", "illusory")
_ILLUSION = Field("illusion", "Illusion", Kind.TEXT, "", placeholder="Its name", gm_only=True)
_HIT = (
    AMOUNT,
    Field("type", "Type", Kind.CHOICE, "lethal", choices=_TYPES, gm_choices=("illusory",)),
    _ILLUSION.but(only_with=("type", "illusory")),
    switch("bypass", "Bypass armor", more=True),
    SPARE,
)
_PLACE = Field("place", "Place", Kind.TEXT, required=True, placeholder="Left Hand")

ACTIONS = (
    Action("damage", "Damage", harm.hit, _HIT, several=True, check=_illusions_have_names),
    Action("heal", "Heal", healing.heal, (AMOUNT,), several=True),
    Action("roll", "Answer the roll", answer, (*THROW, OWED), odds=odds.owed_odds),
    Action(
        "stabilize", "Stabilize", door.stabilize, (HELPER, ATTRIBUTE, SKILL, *THROW, CRITICAL), odds=odds.stabilize_odds
    ),
    Action("fate", "Spend a fate point", door.defy_death),
    Action("revive", "Revive", door.revive, gm_only=True),
    Action("mend", "Mend wounds", healing.mend, (AMOUNT,)),
    Action("repair", "Repair armor", healing.repair, (AMOUNT,)),
    Action("drain", "Drain an attribute", harm.drain, (ATTRIBUTE, AMOUNT), gm_only=True),
    Action("restore", "Restore an attribute", healing.restore, (ATTRIBUTE, AMOUNT), gm_only=True),
    Action("disbelieve", "Disbelieve", harm.disbelieve, (_ILLUSION.but(required=True),), gm_only=True),
    Action("spend_fate", "Spend a fate point", door.spend_fate),
    Action("give_fate", "Give a fate point", healing.give_fate, gm_only=True),
    Action("refresh_fate", "Refresh fate", healing.refresh_fate, gm_only=True, several=True),
    Action("scar", "Give a scar", scar, (_PLACE,), gm_only=True),
    *COMMON_ACTIONS,
)
