"""A creature or a hero of an Improved Initiative export."""

import re
from dataclasses import replace
from typing import Any

from engine.bestiary.bestiary import StatBlock
from rulesets.fifth.bestiary.writing import bonuses, read_parts
from rulesets.fifth.sheet import ABILITIES, modifier_of

_SECTIONS = ("Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Mythic Actions")
_LISTS = (
    *("Damage Vulnerabilities", "Damage Resistances", "Damage Immunities", "Condition Immunities"),
    *("Senses", "Languages"),
)


def read(entry: dict[str, Any], *, is_hero: bool) -> StatBlock:
    block = {key: value for key, value in entry.get("StatBlock", entry).items() if value is not None}
    # The GM's own characters are listed with the heroes, and only this tells them apart.
    if "Player" in entry.get("StatBlock", entry):
        is_hero = block.get("Player") == "player"
    scores = {name.upper(): block.get("Abilities", {}).get(name.title()) for name in ABILITIES}
    # The modifier is what they have beyond their Dexterity.
    initiative = modifier_of(int(scores["DEX"] or 10)) + int(block.get("InitiativeModifier") or 0)
    stats = {
        "Armor Class": _with_notes(block.get("AC", {})),
        "Hit Points": _with_notes(block.get("HP", {})),
        "Initiative": f"{initiative:+}",
        "Speed": ", ".join(block.get("Speed", ())),
        **scores,
        "Saving Throws": bonuses((each["Name"], each["Modifier"]) for each in block.get("Saves", ())),
        "Skills": bonuses((each["Name"], each["Modifier"]) for each in block.get("Skills", ())),
        **{label: ", ".join(block.get(label.replace(" ", ""), ())) for label in _LISTS},
        "Challenge": None if is_hero else block.get("Challenge"),
    }
    sections = {heading: map(_feature, block.get(heading.replace(" ", ""), ())) for heading in _SECTIONS}
    # For a hero, the challenge is their level.
    classes = str(block.get("Challenge", "")).strip() if is_hero else ""
    about = "\n\n".join(
        filter(
            None, (classes and f"Level: {classes}", block.get("Description"), entry.get("Notes"), block.get("Source"))
        )
    )
    found = read_parts(entry.get("Name") or block.get("Name"), block.get("Type", ""), stats, sections, about)
    if not is_hero:
        return found
    values = {**found.values, "role": "hero"}
    if level := _level(classes):
        values["level"] = level
    elif classes:
        doubt = f"The level “{classes:.60}” was not understood, so it is {values.get('level', 1)}."
        found = replace(found, doubts=(*found.doubts, doubt))
    if entry.get("CurrentHP") is not None and "max_hp" in values:
        values["hp"] = min(max(int(entry["CurrentHP"]), 0), values["max_hp"])
    return replace(found, values=values)


def _level(classes: str) -> int:
    """Adds up "Fighter 3, Rogue 2". In "5 (Fighter 3, Rogue 2)" that is done already. Returns 0 for no level."""
    total = re.match(r"(?i)(?:level |lvl )?(\d{1,9}) ?(?::\D*|[(—-][^\d),/]*)\d", classes)
    if total:
        return int(total[1])
    if re.fullmatch(r"1/[248]|0\.\d+", classes):
        return 0
    outside = re.sub(r"\([^()]*\)", "", classes)
    return sum(map(int, re.findall(r"\d{1,9}", outside) or re.findall(r"\d{1,9}", classes)))


def _with_notes(number: Any) -> str:
    return f"{number.get('Value', '')} {number.get('Notes') or ''}" if isinstance(number, dict) else str(number)


def _feature(feature: dict[str, Any]) -> tuple[str, str]:
    usage = f" ({feature['Usage'].strip('()')})" if feature.get("Usage") else ""
    return f"{feature['Name']}{usage}", feature.get("Content") or ""
