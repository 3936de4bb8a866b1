"""Tries out a sheet that came from outside, so that no page meets one that the rules cannot play."""

from collections.abc import Mapping
from typing import Any

from engine.attacks.attack import HIGHEST_SLOT
from engine.attacks.rules import Landing
from engine.checks.held_attack import HeldAttack
from engine.common_fields import NAME, OWED
from engine.context import Context
from engine.counters.counter import MOST_COUNTERS
from engine.counters.lines import COUNTER
from engine.dice.damage_sums import checked_damage
from engine.fields import Kind
from engine.limits import LARGEST_IN_PLAY, LONGEST_DAMAGE, LONGEST_NOTES, LONGEST_SUM
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.effects import is_playable
from engine.sheet.sheet import Role, S
from engine.text.describing_attacks import describe_held

_FACTS_OF_A_ROLL = {"die", "terms", "against", "typed", "as_total", "edge"}
# Of a text, by its key. One of a roll's terms can name every condition that adds dice to it.
_LONGEST = {"damage": LONGEST_DAMAGE, "terms": LONGEST_NOTES}


def validate_sheet(ruleset: Ruleset[S], stored: Mapping[str, Any], context: Context) -> S:
    """Refuses, or lets through the error of whatever chokes on it."""
    sheet = ruleset.json.validate_python(stored)
    whole = ruleset.stored(sheet)
    if unknown := stored.keys() - whole.keys():
        raise Refusal(f"a sheet has no “{min(unknown):.40}”.")
    if not _within_bounds(whole):
        raise Refusal("a value on the sheet is out of all bounds.")
    for field in ruleset.sheets.correction_fields:
        if field.kind is Kind.NUMBER and field.low >= 0:
            field.but(high=LARGEST_IN_PLAY).clean(getattr(sheet, field.name))
    ruleset.new_sheet(ruleset.creation_values(sheet))
    consistent = (
        NAME.clean(sheet.name) == sheet.name and ruleset.sheets.amend(sheet, context, {"status": sheet.status}) == sheet
    )
    if not consistent or sheet.status not in ruleset.display.status_words or not all(map(is_playable, sheet.effects)):
        raise Refusal("the sheet does not agree with itself.")
    if len(sheet.counters) > MOST_COUNTERS or any(COUNTER.clean(each) != each for each in sheet.counters):
        raise Refusal("its counters are not what they must be.")
    if sheet.name_only and sheet.role is not Role.NPC:
        raise Refusal("only an NPC can be only a name.")
    for check in filter(None, (sheet.check, sheet.save.check if sheet.save else None)):
        if check.score not in dict(ruleset.checks.scores):
            raise Refusal(f"this game has no check of “{check.score:.40}”.")
        checked_damage(check.name, check.damage or "0", ruleset.damage_types)
    if sheet.save and sheet.save.check.answered != bool(sheet.save.thrown):
        raise Refusal("its save is only half answered.")
    if sheet.held:
        _validate_held(sheet.held)
    changes = next(field for field in ruleset.action("condition").fields if field.name == "changes")
    if any(changes.clean(each.changes) != each.changes for each in sheet.conditions):
        raise Refusal("a condition changes what it cannot.")
    if any(each.left < 1 or not 1 <= (each.level or 1) <= HIGHEST_SLOT for each in sheet.shots):
        raise Refusal("its shots are not what they must be.")
    ruleset.display.summary(sheet, context)
    for owed in ruleset.turns.end_turn(sheet, context).sheet.without_lapsed_rolls().owed:
        ruleset.action("roll").apply_to(sheet.but(owed=(owed,)), context, {})
    for offer in ruleset.display.offers(sheet, context, []):
        ruleset.action(offer.action).odds(sheet, context, {}, [])
    return sheet


def _validate_held(held: HeldAttack) -> None:
    """The rules see to the rest when it lands, and call off one that they refuse."""
    if to_hit := held.to_hit:
        is_a_hit = to_hit.landing in (Landing.HIT, Landing.CRITICAL)
        if not is_a_hit or len(held.targets) > 1 or not to_hit.facts.keys() <= _FACTS_OF_A_ROLL:
            raise Refusal("the attack that it holds has not hit.")
        describe_held({"name": "", "attack": held.name, "to_hit": to_hit.facts})


def _within_bounds(value: object, key: str = "") -> bool:
    if isinstance(value, dict):
        return all(_within_bounds(each, name) for name, each in value.items())
    if isinstance(value, list):
        return all(_within_bounds(each, key) for each in value)
    if isinstance(value, str):
        return len(value) <= _LONGEST.get(key, LONGEST_SUM)
    # A check's id is a checksum, and can be any number that a form can send back.
    largest = OWED.high if key == "id" else LARGEST_IN_PLAY
    return value is None or (isinstance(value, int) and abs(value) <= largest)
