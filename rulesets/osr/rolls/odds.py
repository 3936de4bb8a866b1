"""The exact chances of OSR+ checks, and the time that rest needs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

from engine.context import Context
from engine.dice.percent import percent
from engine.dice.throws import added
from engine.fields import Values
from engine.rest.recovery import Nights, nights_in_words, nights_to_heal
from engine.sheet.helping import same_side
from rulesets.osr.health import door
from rulesets.osr.health.wounds import wound_check_terms
from rulesets.osr.rolls.die import TAG_PENALTY
from rulesets.osr.sheet import OsrSheet

MOST_NAMED = 8


def _first_die(face: int, edge: str) -> Fraction:
    """Returns the chance that the first die, or the one that is kept of two, shows this face."""
    if edge == "advantage":
        return Fraction(2 * face - 1, 36)
    if edge == "disadvantage":
        return Fraction(13 - 2 * face, 36)
    return Fraction(1, 6)


def fumble_chance(edge: str) -> Fraction:
    return _first_die(1, edge) / 36


@lru_cache(maxsize=256)
def die_chance(needed: int, edge: str = "") -> Fraction:
    """Returns the chance that the exploding die shows at least this, and is no critical failure."""
    if needed <= 1:
        return 1 - fumble_chance(edge)
    if needed <= 6:
        return sum((_first_die(face, edge) for face in range(needed, 7)), Fraction())
    sixes, rest = divmod(needed - 7, 6)
    return _first_die(6, edge) * Fraction(6 - rest, 6 ** (sixes + 1))


def needed(roller: OsrSheet, terms: list[tuple[str, int]], target: int, values: Values) -> int:
    """Returns what the die must show."""
    weakness = TAG_PENALTY if values.get("tag") in roller.tags else 0
    return int(target - added(terms) - (values.get("modifier") or 0) + weakness)


def check_chance(roller: OsrSheet, terms: list[tuple[str, int]], target: int, values: Values) -> Fraction:
    return die_chance(needed(roller, terms, target, values), values.get("edge") or "")


def lowest_result(needed: int) -> int:
    """Returns the lowest result that is enough. A 6 explodes, so the die never stops on a multiple of 6."""
    result = max(needed, 1)
    return result + 1 if result % 6 == 0 else result


def helpers_chances(sheet: OsrSheet, others: Sequence[OsrSheet], values: Values) -> list[tuple[str, Fraction, int]]:
    """Returns the victim's own side and the chosen helper, best first, with what their die must show."""
    chances = []
    for helper in others:
        willing = same_side(helper, sheet) or helper == values.get("by")
        if willing and not door.cannot_help(helper, sheet):
            terms = door.attribute_terms(helper, values["attribute"], bool(values.get("skill")))
            check = (helper, terms, door.target_number(sheet), values)
            chances.append((helper.name, check_chance(*check), lowest_result(needed(*check))))
    return sorted(chances, key=lambda each: -each[1])


def anyones_chance(chances: Sequence[Fraction], values: Values) -> Fraction:
    """Returns the chance that one succeeds if they try in this order. A critical failure ends all tries."""
    fatal = Fraction()
    if values.get("critical") in (None, "", "usual"):
        fatal = fumble_chance(values.get("edge") or "")
    chance = Fraction()
    for each in reversed(chances):
        chance = each + (1 - each - fatal) * chance
    return chance


def stabilize_odds(sheet: OsrSheet, context: Context, values: Values, others: Sequence[OsrSheet]) -> str:
    chances = helpers_chances(sheet, others, values)
    if not chances:
        return "Nobody on their side can try."
    name, chance, die = chances[0]
    if len(chances) == 1:
        return f"{name} needs {die} or more on the die: {percent(chance)}"
    chosen = values["by"].name if values.get("by") else ""
    named = [
        f"{name}: {percent(chance)}"
        for place, (name, chance, _) in enumerate(chances)
        if place < MOST_NAMED or name == chosen
    ]
    if len(named) < len(chances):
        named.append("…")
    anyone = anyones_chance([chance for _, chance, _ in chances], values)
    return f"{', '.join(named)} · any of {len(chances)}: {percent(anyone)}"


def owed_odds(sheet: OsrSheet, context: Context, values: Values, others: Sequence[OsrSheet]) -> str:
    """For each wound check owed, oldest first. What the table said is for the oldest roll alone."""
    chances = [
        check_chance(sheet, *wound_check_terms(owed, context), values if owed is sheet.owed[0] else {})
        for owed in sheet.owed
        if owed.kind == "wound_check"
    ]
    return f"Chance to pass: {', then '.join(map(percent, chances))}" if chances else ""


def time_to_recover(sheet: OsrSheet, context: Context) -> str:
    real_hp = sheet.max_hp - sheet.hp - sheet.subdual_hp
    nights = nights_to_heal(
        (sheet.wounds, context.rates["wounds"], sheet.wound_nights), (real_hp, context.rates["hp"], sheet.hp_nights)
    )
    subdual_days = ceil((sheet.subdual_hp + sheet.subdual_wounds) / 24)
    if nights and subdual_days > 1:
        # Nights may heal some of it before the hours do.
        return f"Healed in at most {max(nights.at_most, subdual_days)} nights"
    if nights and subdual_days > nights.at_most:
        return nights_in_words(Nights(1, 1))
    return nights_in_words(nights)
