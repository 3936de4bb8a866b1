"""A monster of the 5e-bits database."""

from typing import Any

from engine.bestiary.bestiary import StatBlock
from rulesets.fifth.bestiary.writing import bonuses, read_parts

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SECTIONS = {
    "Traits": "special_abilities",
    "Actions": "actions",
    "Bonus Actions": "bonus_actions",
    "Reactions": "reactions",
    "Legendary Actions": "legendary_actions",
}


def read(monster: dict[str, Any]) -> StatBlock:
    monster = {key: value for key, value in monster.items() if value is not None}
    dice = monster.get("hit_points_roll") or monster.get("hit_dice")
    stats = {
        "Armor Class": _armor(monster.get("armor_class", "")),
        "Hit Points": f"{monster.get('hit_points', '')} {f'({dice})' if dice else ''}",
        "Speed": _listed(monster.get("speed", "")),
        **{name[:3].upper(): monster.get(name) for name in _ABILITIES},
        "Saving Throws": _proficiencies(monster, "Saving Throw: "),
        "Skills": _proficiencies(monster, "Skill: "),
        "Damage Vulnerabilities": _listed(monster.get("damage_vulnerabilities", "")),
        "Damage Resistances": _listed(monster.get("damage_resistances", "")),
        "Damage Immunities": _listed(monster.get("damage_immunities", "")),
        "Condition Immunities": _listed(monster.get("condition_immunities", "")),
        "Senses": _listed(monster.get("senses", "")),
        "Languages": monster.get("languages"),
        "Challenge": monster.get("challenge_rating"),
        "XP": monster.get("xp"),
    }
    sections = {
        heading: [(f"{each['name']}{_usage(each.get('usage'))}", each.get("desc", "")) for each in monster.get(key, ())]
        for heading, key in _SECTIONS.items()
    }
    subtype = f" ({monster['subtype']})" if monster.get("subtype") else ""
    kind = f"{monster.get('size', '')} {monster.get('type', '')}{subtype}, {monster.get('alignment', '')}"
    return read_parts(monster.get("name"), kind.strip(", "), stats, sections, monster.get("desc"))


def _armor(armor: Any) -> str:
    if not isinstance(armor, list):
        return str(armor)
    texts = []
    for each in armor:
        sources = [*each.get("armor", ()), *(each[key] for key in ("spell", "condition") if key in each)]
        texts.append(f"{each['value']} ({_listed(sources) or each.get('desc') or each.get('type', 'armor')})")
    return ", or ".join(texts).replace("; ", ", ")


def _listed(items: Any) -> str:
    if isinstance(items, dict):
        return ", ".join(f"{key.replace('_', ' ')} {value}".removesuffix(" True") for key, value in items.items())
    if isinstance(items, list):
        return "; ".join(each["name"] if isinstance(each, dict) else each for each in items)
    return str(items)


def _proficiencies(monster: dict[str, Any], prefix: str) -> str:
    named = ((each["proficiency"]["name"], each["value"]) for each in monster.get("proficiencies", ()))
    return bonuses((name.removeprefix(prefix), bonus) for name, bonus in named if name.startswith(prefix))


def _usage(usage: Any) -> str:
    match usage:
        case {"type": "recharge on roll", "min_value": least}:
            return f" (Recharge {least}-6)".replace("6-6", "6")
        case {"type": "per day", "times": times}:
            return f" ({times}/Day)"
        case {"type": "recharge after rest"}:
            return " (Recharges after a Rest)"
    return ""
