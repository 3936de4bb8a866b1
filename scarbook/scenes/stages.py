"""Reads the `adventure` of a scene file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.adventure.adventure import RestStage, WaitStage, require_few_enough
from engine.common_fields import DAYS, HOURS, NAME
from engine.limits import LONGEST_NAME, MOST_COMBATANTS
from engine.ruleset import Ruleset
from engine.text.words import listed
from scarbook.scenes.checking import Keys, Malformed, Place, check, refusals_at, require_known

_KEYS: dict[str, Keys] = {
    "fight": {"fight": (list[str], ...), "name": (str, None)},
    "rest": {"rest": (int, ...), "repair": (bool, None)},
    "short_rest": {"short_rest": (bool, ...)},
    "wait": {"wait": (int, ...)},
}


@dataclass(frozen=True)
class SceneFight:
    name: str
    # As they are written: each is one of the scene's characters, or a creature of a bestiary with perhaps a count.
    enemies: tuple[str, ...]


SceneStage = SceneFight | RestStage | WaitStage


def read_stages(
    tables: list[dict[str, Any]], ruleset: Ruleset[Any], characters: Mapping[str, Mapping[str, Any]]
) -> list[SceneStage]:
    with refusals_at("adventure"):
        require_few_enough(len(tables))
    party = {name for name, values in characters.items() if values.get("role", "hero") == "hero" or values.get("ally")}
    stages = [_read_stage(table, place_of(index), ruleset, party) for index, table in enumerate(tables)]
    if not any(isinstance(each, SceneFight) for each in stages):
        raise Malformed(("adventure",), "it needs at least one fight")
    return stages


def place_of(index: int) -> Place:
    return "adventure", f"stage {index + 1}"


def _read_stage(table: dict[str, Any], place: Place, ruleset: Ruleset[Any], party: set[str]) -> SceneStage:
    for key in table:
        require_known(key, (name for keys in _KEYS.values() for name in keys), place, "key")
    kinds = [each for each in _KEYS if each in table]
    if len(kinds) != 1:
        raise Malformed(place, "give exactly one of “fight”, “rest”, “short_rest” and “wait”")
    [kind] = kinds
    check(table, _KEYS[kind], place)
    with refusals_at(*place):
        match kind:
            case "fight":
                return _read_fight(table, (*place, kind), party)
            case "rest":
                nights = DAYS.but(name=kind, label="Nights").clean(table[kind])
                return RestStage(kind, nights, table.get("repair", False))
            case "wait":
                return WaitStage(HOURS.but(name=kind).clean(table[kind]))
        if not table[kind]:
            raise Malformed((*place, kind), "should be true. For no rest, leave the stage out")
        return RestStage(ruleset.rest(kind).name)


def _read_fight(table: dict[str, Any], place: Place, party: set[str]) -> SceneFight:
    enemies = table["fight"]
    if not 1 <= len(enemies) <= MOST_COMBATANTS:
        raise Malformed(place, f"name from 1 to {MOST_COMBATANTS} enemies")
    for name in enemies:
        if name in party:
            raise Malformed(place, f"{name} is of the party, which is in every fight. Name only the enemies")
    names = [NAME.but(name="fight", label="An enemy's name").clean(name) for name in enemies]
    return SceneFight(NAME.clean(table.get("name") or listed(names)[:LONGEST_NAME]), tuple(enemies))
