"""The exact chances of OSR+ checks, and the time that rest needs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

from rulesets.interface import Values
from rulesets.odds import percent
from rulesets.osr import door
from rulesets.osr.die import TAG_PENALTY
from rulesets.osr.sheet import OsrSheet
from rulesets.osr.wounds import wound_check_terms
from rulesets.play import Table
from rulesets.recovery import nights_to_heal
from rulesets.words import counted

MOST_NAMED = 8


def _first_die(face: int, edge: str) -> Fraction:
    return Fraction({"advantage": 2 * face - 1, "disadvantage": 13 - 2 * face}.get(edge, 6), 36)


def fumble_chance(edge: str) -> Fraction:
    return _first_die(1, edge) / 36


@lru_cache(maxsize=256)
def die_chance(needed: int, edge: str = "") -> Fraction:
    """That the exploding die shows at least this, and is no critical failure."""
    if needed <= 1:
        return 1 - fumble_chance(edge)
    if needed <= 6:
        return sum((_first_die(face, edge) for face in range(needed, 7)), Fraction())
    sixes, rest = divmod(needed - 7, 6)
    return _first_die(6, edge) * Fraction(6 - rest, 6 ** (sixes + 1))


def needed(roller: OsrSheet, terms: list[tuple[str, int]], target: int, said: Values) -> int:
    """What the die must show."""
    weakness = TAG_PENALTY * (said.get("tag") in roller.tags)
    return int(target - sum(value for _, value in terms) - (said.get("modifier") or 0) + weakness)


def check_chance(roller: OsrSheet, terms: list[tuple[str, int]], target: int, said: Values) -> Fraction:
    return die_chance(needed(roller, terms, target, said), said.get("edge") or "")


def lowest_result(needed: int) -> int:
    """Returns the lowest result that is enough. A 6 explodes, so the die never stops on a multiple of 6."""
    result = max(needed, 1)
    return result + 1 if result % 6 == 0 else result


def helpers_chances(sheet: OsrSheet, others: Sequence[OsrSheet], said: Values) -> list[tuple[str, Fraction, int]]:
    """Returns the victim's own side and the chosen helper, best first, with what their die must show."""
    chances = []
    for helper in others:
        willing = door.friends(helper, sheet) or helper == said.get("by")
        if willing and not door.cannot_help(helper, sheet):
            terms = door.stabilize_terms(helper, said["attribute"], bool(said.get("skill")))
            check = (helper, terms, door.target_number(sheet), said)
            chances.append((helper.name, check_chance(*check), lowest_result(needed(*check))))
    return sorted(chances, key=lambda each: -each[1])


def anyones_chance(chances: Sequence[Fraction], said: Values) -> Fraction:
    """That one succeeds if they try in this order. A critical failure leaves nothing for the next to try."""
    fatal = fumble_chance(said.get("edge") or "") * (said.get("critical") in (None, "", "usual"))
    chance = Fraction()
    for each in reversed(chances):
        chance = each + (1 - each - fatal) * chance
    return chance


def stabilize_odds(sheet: OsrSheet, table: Table, said: Values, others: Sequence[OsrSheet]) -> str:
    chances = helpers_chances(sheet, others, said)
    if not chances:
        return "Nobody on their side can try."
    name, chance, die = chances[0]
    if len(chances) == 1:
        return f"{name} needs {die} or more on the die: {percent(chance)}"
    chosen = said["by"].name if said.get("by") else ""
    named = [
        f"{name}: {percent(chance)}"
        for place, (name, chance, _) in enumerate(chances)
        if place < MOST_NAMED or name == chosen
    ]
    if len(named) < len(chances):
        named.append("…")
    anyone = anyones_chance([chance for _, chance, _ in chances], said)
    return f"{', '.join(named)} · any of {len(chances)}: {percent(anyone)}"


def owed_odds(sheet: OsrSheet, table: Table, said: Values, others: Sequence[OsrSheet]) -> str:
    """For each wound check owed, oldest first. What the table said is for the oldest roll alone."""
    chances = [
        check_chance(sheet, *wound_check_terms(owed, table), said if owed is sheet.owed[0] else {})
        for owed in sheet.owed
        if owed.kind == "wound_check"
    ]
    return f"Chance to pass: {', then '.join(map(percent, chances))}" if chances else ""


def time_to_recover(sheet: OsrSheet, table: Table) -> str:
    real_hp = sheet.max_hp - sheet.hp - sheet.subdual_hp
    nights = nights_to_heal(
        (sheet.wounds, table.wound_rate, sheet.wound_nights), (real_hp, table.hp_rate, sheet.hp_nights)
    )
    if not nights:
        return "Healed: never at this rate"
    subdual_days = ceil((sheet.subdual_hp + sheet.subdual_wounds) / 24)
    most = max(nights.at_most, subdual_days)
    if subdual_days > 1:
        # Nights may heal some of it before the hours do.
        return f"Healed in at most {most} nights"
    if nights.usually == nights.at_most:
        return f"Healed in {counted(most, 'night')}" if most else ""
    return f"Nights to heal: usually {nights.usually}, at most {most}"
