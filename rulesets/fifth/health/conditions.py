"""The fifteen conditions, and ongoing effects."""

from typing import Any

from engine.context import Context
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet import conditions, effects
from rulesets.fifth.editions import Edition
from rulesets.fifth.health.concentration import broken_if_unable, key_of_holder
from rulesets.fifth.sheet import FifthSheet, TiedCondition, TiedEffect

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


def require_not_immune(sheet: FifthSheet, condition: str) -> None:
    if condition.casefold() in CONDITIONS and condition.casefold() in sheet.immune:
        raise Refusal(f"{sheet.name} is immune to the condition {condition.capitalize()}.", "conditions")
    if condition.casefold() == "poisoned" and sheet.has("petrified"):
        raise Refusal(f"{sheet.name} is petrified, and cannot be poisoned.", "conditions")


def add_condition(
    sheet: FifthSheet, context: Context, name: str, tied_to: FifthSheet | None, **duration: Any
) -> Outcome[FifthSheet]:
    require_not_immune(sheet, name)
    outcome = conditions.add_condition(sheet, context, name, **duration)
    tied = TiedCondition(**vars(outcome.sheet.conditions[-1]), tied_to=key_of_holder(tied_to))
    # The same condition from another cause stays, so that it outlasts this one.
    others = [each for each in sheet.conditions if each in outcome.sheet.conditions or each.tied_to != tied.tied_to]
    return broken_if_unable(Outcome(outcome.sheet.but(conditions=(*others, tied)), outcome.events))


def add_effect(
    sheet: FifthSheet, context: Context, type: str, tied_to: FifthSheet | None, **values: Any
) -> Outcome[FifthSheet]:
    outcome = effects.add_effect(sheet, context, **values)
    *others, added = outcome.sheet.effects
    tied = TiedEffect(**vars(added), tied_to=key_of_holder(tied_to), type=type)
    return Outcome(outcome.sheet.but(effects=(*others, tied)), (outcome.events[0] | {"type": type},))
