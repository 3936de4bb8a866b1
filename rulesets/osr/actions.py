"""Everything that can be done to an OSR+ character, and what each thing asks for."""

from typing import Any

from engine.action import Action
from engine.attacks.written.editing import attack_actions
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import AMOUNT, DAMAGE, OWED, SOURCE, SPARE
from engine.context import Context
from engine.fields import Field, Kind, Values, choices, switch
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet.effects import run_effects
from engine.sheet.helping import HELPER
from engine.sheet.owed import oldest_owed
from engine.sheet.scars import GIVE_SCAR, roll_scar
from rulesets.osr.health import door, harm, healing
from rulesets.osr.health.wounds import wound_check
from rulesets.osr.rolls import odds
from rulesets.osr.rolls.attacks import ATTACKS
from rulesets.osr.rolls.die import RollInput
from rulesets.osr.rolls.roll_fields import ROLL_FIELDS
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet


def start_turn(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    return run_effects(
        sheet,
        harm=lambda sheet, amount: harm.ongoing_damage(sheet, context, amount),
        heal=lambda sheet, amount: healing.heal(sheet, context, amount),
    )


def answer(sheet: OsrSheet, context: Context, owed: int | None, **values: Any) -> Outcome[OsrSheet]:
    roll, sheet = oldest_owed(sheet, owed)
    roll_input = RollInput(**values)
    if roll.kind == "wound_check":
        return wound_check(sheet, context, roll, roll_input)
    roll_input.require_a_one_to_fumble(roll_input.roll)
    return roll_scar(sheet, context, roll, roll_input.roll)


def _illusions_have_names(values: Values) -> None:
    if values.get("type") == "illusory" and not values.get("illusion"):
        raise Refusal("Name the illusion, so that it can be disbelieved.", "illusions", field="illusion")


ATTRIBUTE = Field("attribute", "Attribute", Kind.CHOICE, required=True, choices=choices(*ATTRIBUTES))
SKILL = switch("skill", "Skill")
_READINGS = (("usual", "As usual"), ("wake", "A critical success wakes them"), ("none", "Count as plain results"))
CRITICAL = Field("critical", "Critical results", Kind.CHOICE, "usual", choices=_READINGS, more=True, gm_only=True)

_TYPES = choices("lethal", "subdual", "illusory")
_ILLUSION = Field("illusion", "Illusion", Kind.TEXT, "", placeholder="Its name", gm_only=True)
_HIT = (
    DAMAGE,
    Field("type", "Type", Kind.CHOICE, "lethal", choices=_TYPES, gm_choices=("illusory",)),
    _ILLUSION.but(only_with=("type", "illusory")),
    switch("bypass", "Bypass armor", more=True),
    SPARE,
    SOURCE,
)

ACTIONS = (
    Action("damage", "Damage", harm.hit, _HIT, several=True, check=_illusions_have_names),
    Action("heal", "Heal", healing.heal, (AMOUNT,), several=True),
    Action("roll", "Answer the roll", answer, (*ROLL_FIELDS, OWED), odds=odds.owed_odds),
    Action(
        "stabilize",
        "Stabilize",
        door.stabilize,
        (HELPER, ATTRIBUTE, SKILL, *ROLL_FIELDS, CRITICAL),
        odds=odds.stabilize_odds,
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
    GIVE_SCAR,
    *attack_actions(ATTACKS),
    *COMMON_ACTIONS,
)
