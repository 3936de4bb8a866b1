"""A monster of Open5e, with the keys of its /v1/monsters/ answer."""

import json
from typing import Any

from engine.bestiary.bestiary import StatBlock
from rulesets.fifth.bestiary.writing import bonuses, read_parts
from rulesets.fifth.sheet import ABILITY_NAMES

# Those that 5e-bits, whose keys are much the same, does not have.
OWN_KEYS = {"slug", "armor_desc", "legendary_desc", "strength_save", "document__slug", "actions_json"}

_LISTS = ("Damage Vulnerabilities", "Damage Resistances", "Damage Immunities", "Condition Immunities")
_SECTIONS = {
    "Traits": "special_abilities",
    "Actions": "actions",
    "Bonus Actions": "bonus_actions",
    "Reactions": "reactions",
    "Legendary Actions": "legendary_actions",
}


def read(entry: dict[str, Any]) -> StatBlock:
    # Its own data files keep each list as JSON in a text.
    monster = {
        key.removesuffix("_json"): json.loads(value) if key.endswith("_json") and isinstance(value, str) else value
        for key, value in entry.items()
        if value not in (None, "")
    }
    saves = ((name[:3], monster.get(f"{name.lower()}_save")) for name in ABILITY_NAMES)
    stats = {
        "Armor Class": _with_remark(monster.get("armor_class", ""), monster.get("armor_desc")),
        "Hit Points": _with_remark(monster.get("hit_points", ""), monster.get("hit_dice")),
        "Speed": _speed(monster.get("speed") or {}),
        **{name[:3].upper(): monster.get(name.lower()) for name in ABILITY_NAMES},
        "Saving Throws": bonuses((name, bonus) for name, bonus in saves if bonus is not None),
        "Skills": bonuses((name.title(), bonus) for name, bonus in (monster.get("skills") or {}).items()),
        **{label: monster.get(label.lower().replace(" ", "_")) for label in (*_LISTS, "Senses", "Languages")},
        "Challenge": monster.get("challenge_rating", monster.get("cr")),
    }
    sections = {
        heading: [(each["name"], each.get("desc") or "") for each in monster.get(key) or ()]
        for heading, key in _SECTIONS.items()
    }
    if "legendary_desc" in monster:
        sections["Legendary Actions"].insert(0, ("", monster["legendary_desc"]))
    kind = _with_remark(f"{monster.get('size', '')} {monster.get('type', '').lower()}", monster.get("subtype"))
    about = "\n\n".join(filter(None, (monster.get("desc"), monster.get("document__title"))))
    return read_parts(
        monster.get("name"), f"{kind}, {monster.get('alignment', '')}".strip(", "), stats, sections, about
    )


def _with_remark(value: object, remark: object) -> str:
    return f"{value} ({remark})" if remark else str(value)


def _speed(speed: Any) -> str:
    if not isinstance(speed, dict):
        return str(speed)
    return ", ".join(
        way if feet is True else f"{way} {feet}{' ft.' if isinstance(feet, int) else ''}"
        for way, feet in speed.items()
        if feet is not False
    )
