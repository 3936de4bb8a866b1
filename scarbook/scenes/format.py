"""Reads scene files. docs/scenes.md describes the format."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.common_fields import NAME
from engine.limits import LONGEST_NAME, MOST_CHARACTERS
from engine.ruleset import Ruleset
from engine.text.words import folded
from rulesets import RULESETS
from scarbook.scenes.checking import Keys, Malformed, check, keys_of, one_of, refusals_at
from scarbook.scenes.outline import check_outline
from scarbook.scenes.stages import SceneStage, read_stages
from scarbook.scenes.steps import Step, read_step

LARGEST_FILE = 5_000_000


@dataclass(frozen=True)
class Scene:
    title: str
    ruleset: Ruleset[Any]
    genre: str | None
    settings: dict[str, Any]
    # The names of any settings that belong to other games.
    ignored_settings: list[str]
    characters: dict[str, dict[str, Any]]
    steps: list[Step]
    # Empty if it has none.
    adventure: list[SceneStage]


def read_scene(path: Path) -> Scene:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Malformed((), f"a scene file can have at most {LARGEST_FILE // 10**6} MB")
        text = path.read_text(encoding="utf-8-sig")
        check_outline(text)
        data = tomllib.loads(text)
    except OSError as error:
        raise Malformed((), error.strerror or str(error)) from None
    except UnicodeDecodeError:
        raise Malformed((), "this is not UTF-8 text, as TOML must be: save it again as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Malformed((), f"broken TOML: {error}") from None
    return parse_scene(data)


def parse_scene(data: dict[str, Any]) -> Scene:
    check(data, _head_keys(), ())
    ruleset, settings, characters = RULESETS[data["ruleset"]], data.get("settings", {}), data["characters"]
    with refusals_at():
        NAME.but(name="title", label="A title").clean(data["title"][:LONGEST_NAME])
    own_settings = _own_settings(settings, ruleset)
    _check_characters(characters, ruleset)
    steps = [read_step(step, ("steps", number), ruleset, characters) for number, step in enumerate(data["steps"])]
    ignored = [name for name in settings if name not in own_settings]
    stages = read_stages(data["adventure"], ruleset, characters) if "adventure" in data else []
    return Scene(data["title"], ruleset, data.get("genre"), own_settings, ignored, characters, steps, stages)


def _head_keys() -> Keys:
    genres = dict.fromkeys(key for ruleset in RULESETS.values() for key in ruleset.campaigns.genres)
    return {
        "title": (str, ...),
        "ruleset": (one_of(RULESETS), ...),
        "genre": (one_of(genres), None),
        "settings": (dict[str, Any], None),
        "characters": (dict[str, dict[str, Any]], ...),
        "steps": (list[dict[str, Any]], ...),
        "adventure": (list[dict[str, Any]], None),
    }


def _own_settings(settings: dict[str, Any], ruleset: Ruleset[Any]) -> dict[str, Any]:
    """Checks the game's own settings, and returns them. Another game's name is no mistake, whatever its value."""
    own = keys_of(ruleset.campaigns.settings)
    others: Keys = {field.name: (Any, None) for each in RULESETS.values() for field in each.campaigns.settings}
    check(settings, others | own, ("settings",))
    with refusals_at("settings"):
        ruleset.settings_from(settings)
    return {name: value for name, value in settings.items() if name in own}


def _check_characters(characters: dict[str, dict[str, Any]], ruleset: Ruleset[Any]) -> None:
    keys = keys_of(field for field in ruleset.sheets.character_fields if field.name != "name") | {
        "hidden": (bool, None)
    }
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
