"""Reads one step of a scene, against what the scene's own game declares.

A step, key or choice that only another game has is no mistake in the file: it is refused when it is played.
"""

from collections.abc import Collection
from dataclasses import dataclass
from types import GenericAlias
from typing import Any

from engine.action import Action
from engine.fields import Field, Kind, choices
from engine.rest.rules import Rest
from engine.ruleset import Ruleset
from engine.sheet.sheet import Status
from rulesets import RULESETS
from scarbook.scenes.checking import Keys, Malformed, Place, check, keys_of, one_of, refusals_at, require_known


@dataclass(frozen=True)
class Step:
    do: str
    keys: dict[str, Any]
    # The word in it that only another game has, if there is one.
    foreign_word: str
    refused: bool
    expect: dict[str, dict[str, Any]]
    expect_round: int | None
    expect_turn: str | None


_ANY_STEP: Keys = {
    "do": (str, ...),
    "refused": (bool, None),
    "expect": (dict[str, dict[str, Any]], None),
    "expect_round": (int, None),
    "expect_turn": (str, None),
}
# The steps that are the same in every game.
_COMMON_STEPS: dict[str, Keys] = {
    "wait": {"hours": (int, ...)},
    "start": {"initiative": (dict[str, float], ...)},
    "join": {"who": (str, ...), "initiative": (float, ...)},
    "initiative": {"who": (str, ...), "initiative": (float, ...)},
    "leave": {"who": (str, ...)},
    **{name: {} for name in ("next", "end", "round", "undo", "redo")},
}


def read_step(step: dict[str, Any], place: Place, ruleset: Ruleset[Any], names: Collection[str]) -> Step:
    if "do" not in step:
        raise Malformed((*place, "do"), "this key is missing")
    do = step["do"]
    known_steps = dict.fromkeys(name for each in RULESETS.values() for name in _step_names(each))
    require_known(do, known_steps, (*place, "do"), "step")
    own_keys = _keys(ruleset, step)
    foreign = _foreign_keys(ruleset, step)
    foreign_word = _foreign_word(ruleset, step, foreign)
    if foreign_word:
        # It will be refused, so it need not be whole.
        own_keys = {key: (kind, None) for key, (kind, _) in own_keys.items()}
    check(step, _ANY_STEP | own_keys | dict.fromkeys(foreign, (Any, None)), place)
    _check_names(step, place, ruleset, names)
    _check_expectations(step, place, ruleset)
    given = {key: value for key, value in step.items() if key in own_keys}
    if do in ruleset.actions_by_name and not foreign_word:
        with refusals_at(*place):
            ruleset.action(do).check(given)
    expectations = step.get("expect", {}), step.get("expect_round"), step.get("expect_turn")
    return Step(do, given, foreign_word, step.get("refused", False), *expectations)


def _step_names(ruleset: Ruleset[Any]) -> list[str]:
    return [*ruleset.actions_by_name, *ruleset.rests_by_name, *_COMMON_STEPS, "attack"]


def _keys(ruleset: Ruleset[Any], step: dict[str, Any]) -> Keys:
    """Returns the keys that this game has for the step."""
    if action := ruleset.actions_by_name.get(step["do"]):
        return _action_keys(action, step)
    if step["do"] == "attack":
        return _attack_keys(ruleset)
    if rest := ruleset.rests_by_name.get(step["do"]):
        return _rest_keys(rest)
    return _COMMON_STEPS.get(step["do"], {})


def _attack_keys(ruleset: Ruleset[Any]) -> Keys:
    one_or_more = (str | list[str], ...)
    keys: Keys = {"by": one_or_more, "who": (str | list[str], None), "with": one_or_more}
    keys |= {"against": (dict[str, int], None), "rolls": (list[int], None)}
    keys |= {"adding": (list[str], None), "level": (int, None), "resist": (bool, None)}
    # The page needs no box for a hidden field, but a scene may give it.
    return keys | keys_of(field.but(hidden=False) for field in ruleset.attack_rules.fields(None))


def _rest_keys(rest: Rest) -> Keys:
    rolls: Keys = {"rolls": (dict[str, list[int]], None)}
    focus: Keys = {"focus": (GenericAlias(dict, (str, one_of(dict(rest.focus.choices)) if rest.focus else str)), None)}
    if not rest.hours:
        return {"days": (int, ...)} | focus | rolls
    return (focus if rest.focus else {}) | (rolls if rest.takes_dice else {})


def _action_keys(action: Action, step: dict[str, Any]) -> Keys:
    several = action.several and isinstance(step.get("who"), list)
    keys = keys_of(action.fields) | {"who": (list[str] if several else str, ...)}
    if action.amount_field and action.amount_field.types and "parts" in step:
        del keys[action.amount_field.name]
        keys["parts"] = (dict[str, int], ...)
    return keys


def _fields_in_other_games(ruleset: Ruleset[Any], do: str, key: str) -> list[Field]:
    if do == "attack":
        return [field for each in RULESETS.values() for field in each.attack_rules.fields(None) if field.name == key]
    actions = (each.actions_by_name.get(do) for each in RULESETS.values() if each is not ruleset)
    return [field for action in actions if action for field in action.fields if field.name == key]


def _foreign_keys(ruleset: Ruleset[Any], step: dict[str, Any]) -> list[str]:
    """Returns the step's keys that only other games have, or whose choice only they have."""
    own_keys = _keys(ruleset, step)
    others_keys = {key for each in RULESETS.values() for key in _keys(each, step)}
    foreign = [key for key in step if key in others_keys and key not in own_keys]
    action = ruleset.actions_by_name.get(step["do"])
    if not action:
        return foreign
    for field in action.fields:
        value = step.get(field.name)
        if field.kind is Kind.CHOICE and isinstance(value, str) and value not in dict(field.choices):
            others = _fields_in_other_games(ruleset, step["do"], field.name)
            is_a_kind_of_damage = any(field.choices == choices(*each.types) for each in action.fields)
            if is_a_kind_of_damage or any(value in dict(other.choices) for other in others):
                foreign.append(field.name)
    return foreign


def _foreign_word(ruleset: Ruleset[Any], step: dict[str, Any], foreign_keys: list[str]) -> str:
    if step["do"] not in _step_names(ruleset):
        return str(step["do"])
    own_keys = _keys(ruleset, step)
    for key in foreign_keys:
        if key in own_keys:
            return str(step[key])
        # Another game's key asks for nothing while it has its default.
        if not any(step[key] == field.default for field in _fields_in_other_games(ruleset, step["do"], key)):
            return key
    return ""


def _check_names(step: dict[str, Any], place: Place, ruleset: Ruleset[Any], names: Collection[str]) -> None:
    keys = ["who", "initiative", "focus", "rolls", "expect", "expect_turn"]
    if step["do"] == "attack":
        keys = ["who", "by", "against", "expect", "expect_turn"]
    action = ruleset.actions_by_name.get(step["do"])
    if action and action.actor_field:
        keys.append(action.actor_field.name)
    if action:
        keys += [field.name for field in action.character_fields]
    for key in keys:
        value = step.get(key)
        if isinstance(value, str):
            value = [value]
        if isinstance(value, list | dict):
            for name in value:
                require_known(name, names, (*place, key), "name")


def _check_expectations(step: dict[str, Any], place: Place, ruleset: Ruleset[Any]) -> None:
    reported = {
        "status": one_of(status.value for status in Status),
        "hp": int,
        "owed": list[str],
        "conditions": list[str],
        "counters": dict[str, int],
        **ruleset.scenes.reported,
    }
    for name, expected in step.get("expect", {}).items():
        check(expected, {key: (kind, None) for key, kind in reported.items()}, (*place, "expect", name))
