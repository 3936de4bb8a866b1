"""The fifteen conditions, and ongoing effects."""

from functools import partial
from typing import Any

from engine.attacks.attack import Attack
from engine.attacks.rules import Giver
from engine.context import Context
from engine.fields import Values
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet import conditions, effects
from rulesets.fifth.editions import Edition
from rulesets.fifth.health.concentration import broken_if_unable, key_of_holder
from rulesets.fifth.sheet import FifthSheet, RepeatSave, TiedCondition, TiedEffect

_HELPLESS = "Fails STR and DEX saves. Attacks on them have advantage"
_STONE = f"Turned to stone: cannot act or move. {_HELPLESS}. Resists all damage"
_IN_BOTH_EDITIONS = {
    "blinded": "Cannot see. Their attacks have disadvantage, and attacks on them advantage.",
    "charmed": "Cannot harm the charmer, who has advantage on social checks with them.",
    "deafened": "Cannot hear, and fails any check that needs hearing.",
    "exhaustion": "Comes in levels, and the sixth kills. Use “Add exhaustion” to have them counted.",
    "frightened": "Cannot go nearer to what they fear. While it is in sight, disadvantage on checks and attacks.",
    "grappled": "Cannot move until they break free.",
    "incapacitated": "Cannot act, react or concentrate.",
    "invisible": "Unseen. Their attacks have advantage, and attacks on them disadvantage.",
    "paralyzed": f"Cannot act or move. {_HELPLESS}, and a hit from within 5 feet is critical.",
    "petrified": f"{_STONE}, and is immune to poison and to being poisoned.",
    "poisoned": "Disadvantage on attacks and checks.",
    "prone": "Crawls, and attacks with disadvantage. Attacks on them have advantage up close, else disadvantage.",
    "restrained": "Cannot move. Disadvantage on attacks and DEX saves, and attacks on them have advantage.",
    "stunned": f"Cannot act or move. {_HELPLESS}.",
    "unconscious": f"Prone, unaware and unable to act. {_HELPLESS}, and a hit from within 5 feet is critical.",
}
_NEW_IN_2024 = {
    "grappled": "Cannot move until they break free, and attacks anyone but the grappler with disadvantage.",
    "incapacitated": "Cannot act, react, speak or concentrate. Disadvantage on initiative.",
    "invisible": "Unseen. Advantage on initiative and attacks, and attacks on them have disadvantage.",
    "petrified": f"{_STONE}, and cannot be poisoned.",
    "stunned": f"Cannot act. {_HELPLESS}.",
}
CONDITIONS = tuple(_IN_BOTH_EDITIONS)


def condition_help(edition: Edition) -> dict[str, str]:
    return _IN_BOTH_EDITIONS | _NEW_IN_2024 if edition.conditions_change_initiative else _IN_BOTH_EDITIONS


def _immunity(sheet: FifthSheet, condition: str) -> str:
    if condition.casefold() in CONDITIONS and condition.casefold() in sheet.immune:
        return f"{sheet.name} is immune to the condition {condition.capitalize()}."
    if condition.casefold() == "poisoned" and sheet.has("petrified"):
        return f"{sheet.name} is petrified, and cannot be poisoned."
    return ""


def is_immune(sheet: FifthSheet, condition: str) -> bool:
    return bool(_immunity(sheet, condition))


def require_not_immune(sheet: FifthSheet, condition: str) -> None:
    if immunity := _immunity(sheet, condition):
        raise Refusal(immunity, "conditions")


def add_condition(
    sheet: FifthSheet, context: Context, name: str, tied_to: FifthSheet | None, **terms: Any
) -> Outcome[FifthSheet]:
    require_not_immune(sheet, name)
    return _add_condition({"tied_to": key_of_holder(tied_to)}, sheet, context, name=name, **terms)


def add_effect(
    sheet: FifthSheet, context: Context, type: str, tied_to: FifthSheet | None, **terms: Any
) -> Outcome[FifthSheet]:
    return _add_effect({"tied_to": key_of_holder(tied_to), "type": type}, sheet, context, **terms)


def givers(user: FifthSheet, attack: Attack, type: str) -> tuple[Giver, Giver]:
    # It can end between two shots, or with a rider that takes concentration too.
    if attack.concentration and user.concentrating != attack.name:
        return _give_nothing, _give_nothing
    save = RepeatSave("str", attack.escape) if attack.escape else RepeatSave(attack.save, attack.dc or 0)
    endings = {
        "held_by": user.key if attack.escape else None,
        "tied_to": user.key if attack.concentration else None,
        "save_ends": save if attack.save_ends else None,
        "ends_when_hurt": attack.ends_when_hurt,
        "magical": attack.magical,
    }
    return partial(_add_condition, endings), partial(_add_effect, endings | {"type": type})


def _give_nothing(sheet: FifthSheet, context: Context, **terms: Any) -> Outcome[FifthSheet]:
    return Outcome(sheet)


def _add_condition(endings: Values, sheet: FifthSheet, context: Context, **terms: Any) -> Outcome[FifthSheet]:
    return broken_if_unable(conditions.add_condition(sheet, context, record=partial(TiedCondition, **endings), **terms))


def _add_effect(endings: Values, sheet: FifthSheet, context: Context, **terms: Any) -> Outcome[FifthSheet]:
    outcome = effects.add_effect(sheet, context, record=partial(TiedEffect, **endings), **terms)
    return Outcome(outcome.sheet, (outcome.events[0] | {"type": endings["type"]},))
