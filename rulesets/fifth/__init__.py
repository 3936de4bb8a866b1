"""Fifth edition, in its 2024 and 2014 rules. The two share a sheet."""

from pathlib import Path
from typing import Any

from engine.campaign_rules import CampaignRules
from engine.display import Display
from engine.fields import Field
from engine.fight.rules import TurnRules
from engine.limits import MOST_DAYS
from engine.rest.rules import Rest, TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.npcs import dead_if_at_zero
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.scars import SCARS
from rulesets.fifth import describing, display, fields
from rulesets.fifth.actions import ACTIONS
from rulesets.fifth.advancement import advancement
from rulesets.fifth.amend import amend
from rulesets.fifth.bestiary import BESTIARY
from rulesets.fifth.budget import budget, experience
from rulesets.fifth.classes.carrying import leave_old_class
from rulesets.fifth.classes.ready_made import ready_made
from rulesets.fifth.editions import EDITION_2014, EDITION_2024, Edition
from rulesets.fifth.health import concentration, dying, grappling, prone, rest, shaking_off
from rulesets.fifth.health.conditions import condition_help
from rulesets.fifth.pdf import read_pdf
from rulesets.fifth.rolls.attacks import ATTACK_RULES
from rulesets.fifth.rolls.checks import CHECKS
from rulesets.fifth.rolls.d20 import initiative_of
from rulesets.fifth.sheet import FifthSheet, create
from rulesets.fifth.spells.casters import SHEETS
from rulesets.fifth.spells.listing import listed_spells
from rulesets.fifth.tactics import TACTICS
from rulesets.standard import SCAR_TABLE

_SETTINGS = (
    SCARS,
    Field("short_rest_hours", "Hours in a short rest", default=1, low=1, help="A grittier table might take 8."),
    Field(
        "long_rest_nights",
        "Nights in a long rest",
        default=1,
        low=1,
        high=MOST_DAYS,
        help="A grittier table might take 7. Nights are remembered between rests.",
    ),
)
_SHORT_REST = Rest(
    "short_rest",
    "Short rest",
    rest.short_rest,
    hours=rest.short_rest_hours,
    takes_dice=lambda context: True,
    hint=lambda context: "Leave the dice empty, and each spends Hit Dice one at a time afterwards, on their own sheet.",
)
_COUNTED = ("temp_hp", "successes", "failures", "exhaustion", "hit_dice")


def _ruleset(edition: Edition, blurb: str) -> Ruleset[FifthSheet]:
    def report(sheet: FifthSheet) -> dict[str, Any]:
        stored = {name: getattr(sheet, name) for name in (*_COUNTED, "concentrating")}
        return {"max_hp": sheet.maximum(edition), **stored}

    def mendable(sheet: FifthSheet) -> dict[str, int]:
        return {
            "HP": sheet.hp,
            "Maximum": sheet.maximum(edition),
            "Temporary HP": sheet.temp_hp,
            "Hit Dice": sheet.hit_dice,
            "Exhaustion": sheet.exhaustion,
            "Nights toward a long rest": sheet.nights,
        }

    return Ruleset(
        id=edition.id,
        label=edition.label,
        game="Fifth edition",
        blurb=blurb,
        folder=Path(__file__).parent,
        sheet=SHEETS[edition],
        campaigns=CampaignRules(settings=_SETTINGS, first_settings=(SCARS,), scar_table=SCAR_TABLE),
        sheets=SheetRules(
            character_fields=fields.CHARACTER_FIELDS,
            spawn_fields=("defense", "dex", "challenge"),
            create=lambda values: create(values, SHEETS[edition]),
            correction_fields=fields.CORRECTION_FIELDS,
            amend=lambda sheet, context, changes: amend(sheet, edition, changes),
            advancement=advancement(edition),
            retire=concentration.end_concentration,
            maximum_hp=lambda sheet: sheet.maximum(edition),
        ),
        ready_made=ready_made(edition),
        roster=RosterRules(
            fields=fields.ROSTER_FIELDS,
            already_hurt=lambda sheet, values: amend(sheet, edition, dead_if_at_zero(sheet, values)),
            ambiguous=("kind", "traits", "regeneration", "spell_bonus", "spell_dc", "spell_mod"),
            read_pdf=lambda fields: read_pdf(fields, edition),
            read_newer_pdf=lambda fields, sheet: read_pdf(fields, edition, sheet),
            leave_old_class=lambda sheet, newer, classes: leave_old_class(sheet, newer, classes, edition),
        ),
        bestiary=BESTIARY,
        actions=ACTIONS,
        attack_rules=ATTACK_RULES,
        checks=CHECKS,
        side_effect=grappling.let_go,
        tactics=TACTICS,
        turns=TurnRules(
            initiative=initiative_of(edition),
            enter_fight=lambda sheet: sheet.but(spending_hit_dice=False) if sheet.spending_hit_dice else sheet,
            left_behind=grappling.loosen_grip,
            start_turn=dying.start_turn,
            end_turn=shaking_off.end_turn,
            wake_in_fight=prone.wake_in_fight,
        ),
        time=TimeRules(
            wait=rest.wait,
            rests=(_SHORT_REST, Rest("rest", "Long rest", rest.long_rests, gives_back_uses=rest.finishes_a_long_rest)),
            mendable=mendable,
            time_to_recover=rest.time_to_recover,
        ),
        display=Display(
            status_words={status: status.value for status in fields.STATUSES},
            offers=display.offers,
            summary=display.summary,
            describe=describing.describe,
            half_hp_word="Bloodied" if edition.has_bloodied else "Badly hurt",
            multiattack_word="Multiattack",
            condition_help=condition_help(edition),
            spells=lambda: list(listed_spells(edition)),
            budget=budget,
            experience=experience,
        ),
        scenes=SceneRules(
            reported={**dict.fromkeys(("max_hp", *_COUNTED), int), "concentrating": str, "scars": list[str]},
            report=report,
        ),
    )


FIFTH_2024 = _ruleset(
    EDITION_2024, "Death saves, temporary HP, resistances, concentration and Hit Dice, by the 2024 rules."
)
FIFTH_2014 = _ruleset(EDITION_2014, "The same, with the 2014 rules for exhaustion, Hit Dice and knocking out.")
