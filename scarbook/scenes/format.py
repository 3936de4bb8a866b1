"""Reads scene files. docs/scenes.md describes the format."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from types import GenericAlias
from typing import Any

from rulesets import RULESETS
from rulesets.fields import LONGEST_NAME, MOST_CHARACTERS, NAME, Field, Kind
from rulesets.interface import Action, Ruleset
from rulesets.sheet import Status
from rulesets.tables import GENRES
from rulesets.words import folded
from scarbook.scenes.checking import Keys, Malformed, Place, check, keys_of, one_of, refusals_at, require_known

LARGEST_FILE = 5_000_000


@dataclass(frozen=True)
class Step:
    do: str
    keys: dict[str, Any]
    refused: bool
    expect: dict[str, dict[str, Any]]
    expect_round: int | None
    expect_turn: str | None


@dataclass(frozen=True)
class Scene:
    title: str
    ruleset: Ruleset[Any]
    genre: str | None
    settings: dict[str, Any]
    characters: dict[str, dict[str, Any]]
    steps: list[Step]


_HEAD: Keys = {
    "title": (str, ...),
    "ruleset": (one_of(RULESETS), ...),
    "genre": (one_of(GENRES), None),
    "settings": (dict[str, Any], None),
    "characters": (dict[str, dict[str, Any]], ...),
    "steps": (list[dict[str, Any]], ...),
}
_ANY_STEP: Keys = {
    "do": (str, ...),
    "refused": (bool, None),
    "expect": (dict[str, dict[str, Any]], None),
    "expect_round": (int, None),
    "expect_turn": (str, None),
}
_FOCUS = GenericAlias(dict, (str, one_of({key: None for each in RULESETS.values() for key, _ in each.rest_focus})))
# The steps that are not a ruleset's actions.
_TABLE_STEPS: dict[str, Keys] = {
    "rest": {"days": (int, ...), "focus": (_FOCUS, None), "rolls": (dict[str, list[int]], None)},
    "wait": {"hours": (int, ...)},
    "start": {"initiative": (dict[str, float], ...)},
    "join": {"who": (str, ...), "initiative": (float, ...)},
    "initiative": {"who": (str, ...), "initiative": (float, ...)},
    "leave": {"who": (str, ...)},
    **{name: {} for name in ("next", "end", "round", "undo", "redo")},
}
_SETTINGS = {field.name: field for ruleset in RULESETS.values() for field in ruleset.settings}
# Another game's step or key is well formed: it is refused when it is played.
_ACTIONS: dict[str, list[Action]] = {}
for _ruleset in RULESETS.values():
    for _action in _ruleset.actions:
        _ACTIONS.setdefault(_action.name, []).append(_action)


def read_scene(path: Path) -> Scene:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Malformed((), f"a scene file can have at most {LARGEST_FILE // 10**6} MB")
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Malformed((), error.strerror or str(error)) from None
    except UnicodeDecodeError:
        raise Malformed((), "this is not UTF-8 text, as TOML must be: save it again as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Malformed((), f"broken TOML: {error}") from None
    return parse_scene(data)


def parse_scene(data: dict[str, Any]) -> Scene:
    check(data, _HEAD, ())
    ruleset, settings, characters = RULESETS[data["ruleset"]], data.get("settings", {}), data["characters"]
    with refusals_at():
        NAME.but(name="title", label="A title").clean(data["title"][:LONGEST_NAME])
    check(settings, keys_of(_SETTINGS.values()), ("settings",))
    with refusals_at("settings"):
        for name, value in settings.items():
            _SETTINGS[name].clean(value)
    _check_characters(characters, ruleset)
    steps = [_step(step, ("steps", number), ruleset, characters) for number, step in enumerate(data["steps"])]
    return Scene(data["title"], ruleset, data.get("genre"), settings, characters, steps)


def _check_characters(characters: dict[str, dict[str, Any]], ruleset: Ruleset[Any]) -> None:
    keys = keys_of(field for field in ruleset.character_fields if field.name != "name") | {"hidden": (bool, None)}
    if len(characters) > MOST_CHARACTERS:
        raise Malformed(("characters",), f"a campaign holds at most {MOST_CHARACTERS:,}")
    names = set()
    for name, values in characters.items():
        check(values, keys, ("characters", name))
        with refusals_at("characters", name):
            sheet = ruleset.new_sheet({key: value for key, value in values.items() if key != "hidden"} | {"name": name})
        if folded(sheet.name) in names:
            raise Malformed(("characters", name), "another character has this name")
        names.add(folded(sheet.name))


def _step(step: dict[str, Any], place: Place, ruleset: Ruleset[Any], names: Collection[str]) -> Step:
    if "do" not in step:
        check(step, dict.fromkeys(step, (Any, None)) | _ANY_STEP, place)
    require_known(do := step["do"], [*_ACTIONS, *_TABLE_STEPS], (*place, "do"), "step")
    fields = {field.name: field for action in _ACTIONS.get(do, ()) for field in action.fields}
    keys = _TABLE_STEPS[do] if do in _TABLE_STEPS else keys_of(fields.values()) | _who(do, step.get("who"))
    check(step, _ANY_STEP | keys, place)
    _check_names(step, place, fields.values(), names)
    reported = {"status": one_of(status.value for status in Status), "hp": int, "owed": list[str], **ruleset.reported}
    for name, expected in step.get("expect", {}).items():
        check(expected, {key: (kind, None) for key, kind in reported.items()}, (*place, "expect", name))

    given = {key: value for key, value in step.items() if key in keys}
    for action in (action for action in ruleset.actions if action.name == do):
        with refusals_at(*place):
            action.check(given)
        # Another game's key asks for nothing while it has its default.
        foreign = fields.keys() - {field.name for field in action.fields}
        given = {key: value for key, value in given.items() if key not in foreign or value != fields[key].default}
    expectations = step.get("expect", {}), step.get("expect_round"), step.get("expect_turn")
    return Step(do, given, step.get("refused", False), *expectations)


def _who(do: str, who: object) -> Keys:
    return {"who": (list[str] if _ACTIONS[do][0].several and isinstance(who, list) else str, ...)}


def _check_names(step: dict[str, Any], place: Place, fields: Collection[Field], names: Collection[str]) -> None:
    helpers = [field.name for field in fields if field.kind is Kind.HELPER]
    for key in ("who", *helpers, "initiative", "focus", "rolls", "expect", "expect_turn"):
        value = step.get(key)
        for name in [value] if isinstance(value, str) else value if isinstance(value, list | dict) else ():
            require_known(name, names, (*place, key), "name")
