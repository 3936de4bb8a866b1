"""Characters for tests to play with, and plain values for any game's fields. Nothing here needs Django."""

from itertools import combinations

from engine.fields import Kind
from engine.refusal import Refusal

KORG = {"mighty": 5, "deft": 3, "smart": 2, "max_ap": 4}
NAYAIR = {"mighty": 2, "deft": 5, "smart": 3}
OUMEN = {"role": "villain", "mighty": 6, "deft": 4, "smart": 6, "max_hp": 20}
GUARD = {"role": "npc", "mighty": 3, "deft": 2, "smart": 1}
JAX = {"body": 5, "mind": 3, "spirit": 4, "level": 3}
DRONE = {"role": "npc", "body": 4, "mind": 1, "spirit": 1, "level": 1}
_BY_GAME = {"OSR+": {"Korg": KORG, "Nayair": NAYAIR, "Oumen": OUMEN}, "Atomic": {"Jax": JAX, "Drone": DRONE}}


def usual_cast(ruleset):
    """Returns the cast of a test that names none."""
    return _BY_GAME.get(ruleset.game) or plain_cast(ruleset)


def plain_cast(ruleset):
    hero = plain_character(ruleset)
    return {"Korg": hero, "Nayair": hero, "Oumen": plain_character(ruleset, "villain", max_hp=20)}


def plain_character(ruleset, role="hero", max_hp=6):
    """Returns all that the game requires of a character, but for a name."""
    needed = [field for field in ruleset.sheets.character_fields if field.required and field.name != "name"]
    return {field.name: plain_value(field, number=3) for field in needed} | {"role": role, "max_hp": max_hp}


def plain_value(field, number=1, text="Gloom"):
    """Returns an ordinary value that the field takes, as a scene file would give it."""
    if field.examples:
        return field.examples[0]
    if field.is_number:
        return field.default or within(field, number)
    match field.kind:
        case Kind.SWITCH:
            return True
        case Kind.CHOICE:
            return field.default or field.choices[0][0]
        case Kind.TEXT:
            return text
        case Kind.LIST:
            return [plain_value(field.item, number, text)]
        case Kind.RECORD:
            return {part.name: plain_value(part, number, text) for part in field.parts}
    raise ValueError(f"{field.name} has no plain value")


def within(field, number):
    return min(max(number, field.low), field.high)


def plain_values(action, actor, offer=None, text="Gloom"):
    """Returns the least that the action asks for: its required fields, and as few others as satisfy its check."""
    fields = {field.name: field for field in action.fields}
    values = {}
    if offer:
        fields |= {field.name: field for field in offer.fields}
        values |= offer.fixed

    def filled(chosen):
        return {
            field.name: actor if field.kind in (Kind.ACTOR, Kind.CHARACTER) else plain_value(field, text=text)
            for field in chosen
        }

    unset = [field for field in fields.values() if field.name not in values]
    values |= filled(field for field in unset if field.required)
    optional = [field for field in unset if not field.required]
    for count in range(len(optional) + 1):
        for chosen in combinations(optional, count):
            if not check_refusal(action, values | filled(chosen)):
                return values | filled(chosen)
    raise AssertionError(f"No plain values pass the check of {action.name}")


def check_refusal(action, values):
    """Returns the refusal of the action's own check, if it has one for these values."""
    try:
        action.check({field.name: field.default for field in action.fields} | values)
    except Refusal as refusal:
        return refusal
    return None
