"""Cairn, second edition."""

from pathlib import Path
from typing import Any

from engine.action import Action
from engine.attacks.written.editing import attack_actions
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import (
    ALLY,
    AMOUNT,
    CURRENT_HP,
    D20,
    DAMAGE,
    LEFT_OUT,
    MAX_HP,
    MODIFIER,
    NAME,
    OWED,
    ROLE,
    SOURCE,
    SPARE,
    status_field,
)
from engine.context import Context
from engine.counters.lines import COUNTERS
from engine.dice.amounts import Amount
from engine.display import Display
from engine.fields import Field, list_of, switch
from engine.fight.rules import Initiative, TurnRules
from engine.outcome import Outcome
from engine.rest.rules import Rest, TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.advancement import Advancement
from engine.sheet.effects import run_effects
from engine.sheet.helping import HELPER
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.sheet import Status
from rulesets.cairn import amend, describing, display, first_round
from rulesets.cairn.attacks import ATTACK_RULES, ATTACKS
from rulesets.cairn.bestiary import BESTIARY
from rulesets.cairn.checks import CHECKS
from rulesets.cairn.display import ATTRIBUTE
from rulesets.cairn.health import harm, recovery, scars
from rulesets.cairn.sheet import ATTRIBUTES, HIGHEST_ATTRIBUTE, CairnSheet, create
from rulesets.cairn.tactics import TACTICS

_LONG_NAMES = {"str": "Strength", "dex": "Dexterity", "wil": "Willpower"}
_ATTRIBUTES = tuple(
    Field(name, name.upper(), default=10, high=HIGHEST_ATTRIBUTE, headings=(name.upper(), _LONG_NAMES[name]))
    for name in ATTRIBUTES
)
_CURRENT = tuple(Field(f"{name}_now", f"Current {name.upper()}", high=HIGHEST_ATTRIBUTE) for name in ATTRIBUTES)
_MAX_HP = MAX_HP.but(required=True, headings=(*MAX_HP.headings, "Hit protection"))
_DETACHMENT = switch("detachment", "A detachment", headings=("Detachment",), more=True, gm_only=True)
_ARMOR = Field("armor", "Armor", default=0, high=3, headings=("Armor", "Armour"))
_DEPRIVED = switch("deprived", "Deprived")
_DOOMED = switch("doomed", "Doomed")
_SCAR = Field("scar", "A scar", low=1, high=scars.DOOMED)
_TO_OUTGROW = list_of("to_outgrow", "Scars to outgrow", _SCAR, help="By their HP lost")
_CORRECTIONS = (
    Field("hp", "HP", required=True),
    *(field.but(label=field.label.removeprefix("Current ")) for field in _CURRENT),
    status_field(*Status),
    *(field.but(more=True) for field in (NAME, ROLE, _MAX_HP, _ARMOR, _DETACHMENT, ALLY)),
    *(field.but(label=f"Maximum {field.label}", more=True) for field in _ATTRIBUTES),
    Field("nights", "Nights toward attributes", default=0, high=recovery.NIGHTS_FOR_ATTRIBUTES - 1, more=True),
    *(field.but(more=True) for field in (_TO_OUTGROW, _DEPRIVED, _DOOMED)),
)
_OUTGROW = (display.SCAR_DICE, display.WHICH_ATTRIBUTE, display.WIL_SAVE, _SCAR)


def _start_turn(sheet: CairnSheet, context: Context) -> Outcome[CairnSheet]:
    return run_effects(
        sheet,
        harm=lambda sheet, amount: harm.hit(sheet, context, Amount.of(amount), bypass=True, spare=False),
        heal=lambda sheet, amount: recovery.heal(sheet, context, amount),
    )


def _report(sheet: CairnSheet) -> dict[str, Any]:
    stored = {name: getattr(sheet, name) for name in ("max_hp", "deprived", "doomed")}
    return stored | {name: sheet.now(name) for name in ATTRIBUTES} | {"scar_rows": list(sheet.scar_rows)}


def _mendable(sheet: CairnSheet) -> dict[str, int]:
    attributes = {name.upper(): sheet.now(name) for name in ATTRIBUTES}
    return {"HP": sheet.hp, **attributes, "Nights toward attributes": sheet.nights}


CAIRN = Ruleset(
    id="cairn",
    label="Cairn, second edition",
    game="Cairn",
    blurb="Hits take HP, then STR, then a save. Landing on exactly 0 HP leaves a scar to outgrow.",
    folder=Path(__file__).parent,
    sheet=CairnSheet,
    sheets=SheetRules(
        character_fields=(NAME, ROLE, _MAX_HP, _ARMOR, *_ATTRIBUTES, _DETACHMENT, ALLY, ATTACKS, COUNTERS, LEFT_OUT),
        spawn_fields=("armor", *ATTRIBUTES),
        create=create,
        correction_fields=_CORRECTIONS,
        amend=lambda sheet, context, changes: amend.amend(sheet, changes),
        advancement=Advancement(raised=("max_hp", *ATTRIBUTES)),
        without_scar=scars.without_scar,
    ),
    roster=RosterRules(
        fields=(CURRENT_HP, *_CURRENT, status_field(*Status).but(required=False), _DEPRIVED, _DOOMED),
        already_hurt=amend.already_hurt,
        current={name: f"{name}_now" for name in ATTRIBUTES},
        ambiguous=(_DETACHMENT.name,),
    ),
    bestiary=BESTIARY,
    actions=(
        Action(
            "damage",
            "Damage",
            harm.hit,
            (DAMAGE, switch("bypass", "Bypass armor", more=True), SPARE, SOURCE),
            several=True,
        ),
        Action("heal", "Heal", recovery.heal, (AMOUNT,), several=True),
        Action("roll", "Answer the save", harm.answer, (D20, MODIFIER, OWED), odds=display.save_odds),
        Action("stabilize", "Stabilize", recovery.stabilize, (HELPER,)),
        Action("abandon", "Abandon", harm.abandon, gm_only=True),
        Action("outgrow", "Outgrow a scar", scars.outgrow, _OUTGROW),
        Action("drain", "Attribute damage", harm.drain, (ATTRIBUTE, AMOUNT)),
        Action("restore", "Restore an attribute", recovery.restore, (ATTRIBUTE, AMOUNT)),
        Action("deprive", "Deprive", harm.deprive, (switch("off", "No longer deprived"),), gm_only=True),
        *attack_actions(ATTACKS),
        *COMMON_ACTIONS,
    ),
    attack_rules=ATTACK_RULES,
    checks=CHECKS,
    tactics=TACTICS,
    turns=TurnRules(
        initiative=Initiative(bonus=lambda sheet: 1 if sheet.of_the_party else 0, has_numbers=False),
        enter_first_round=first_round.ask,
        start_turn=_start_turn,
        end_round=lambda sheet, context: first_round.lapse(sheet),
        leave_fight=first_round.lapse,
    ),
    time=TimeRules(
        rests=(
            Rest(
                "short_rest",
                "Short rest",
                recovery.short_rest,
                hours=lambda context: 0,
                hint=lambda context: "Ten minutes give back all HP.",
            ),
            Rest(
                "rest",
                "Rest",
                recovery.rest,
                gives_back_uses=lambda sheet, context, days: not recovery.stays_deprived(sheet),
                hint=lambda context: "A day gives back all HP, and seven the attributes.",
            ),
        ),
        mendable=_mendable,
        time_to_recover=display.time_to_recover,
    ),
    display=Display(
        status_words={status: status.value for status in Status},
        offers=display.offers,
        summary=display.summary,
        describe=describing.describe,
    ),
    scenes=SceneRules(
        reported={
            **dict.fromkeys(("max_hp", *ATTRIBUTES), int),
            "deprived": bool,
            "doomed": bool,
            "scar_rows": list[int],
        },
        report=_report,
    ),
)
