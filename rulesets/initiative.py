"""The order of a fight: initiative, its dice, and the GM's moves. Nothing here changes who acts or who is done."""

from collections.abc import Mapping, Sequence

from rulesets.dice import plain_die
from rulesets.fields import INITIATIVE
from rulesets.fight import Fight, Result
from rulesets.play import Refusal, happened
from rulesets.sheet import Role, Sheet

ENEMIES = "enemies"

# Initiative dice as the table typed them, by `roller`. The app rolls any that are missing.
TypedDice = Mapping[str, int | None]


def roller(sheet: Sheet) -> str:
    """Returns whose die this is. Each hero has their own, and the GM rolls once for everyone else."""
    return f"hero{sheet.key}" if sheet.role is Role.HERO else ENEMIES


def without_needless_decimals(initiative: float) -> float:
    """Returns 7 for 7.0, so that it is stored and shown as 7."""
    return int(initiative) if initiative == int(initiative) else initiative


def checked(initiative: float | None) -> float:
    return without_needless_decimals(INITIATIVE.but(required=True).clean(initiative))


def unrolled(fight: Fight) -> list[int]:
    return [key for key in fight.order if fight.initiatives[key] is None]


def living(fight: Fight) -> list[int]:
    return [key for key in fight.order if not fight.sheets[key].dead]


def awaited(fight: Fight) -> list[int]:
    """Returns those whose dice the round asks for. The first round keeps every initiative that was typed."""
    if not fight.awaits_initiative:
        return []
    if fight.round == 1:
        return [key for key in living(fight) if fight.initiatives[key] is None]
    return living(fight)


def roll(fight: Fight, keys: Sequence[int], typed: TypedDice) -> Result:
    """Gives these a new initiative, and the place that goes with it."""
    return _roll(fight, keys, typed, None, "initiative")


def roll_for_newcomers(fight: Fight, keys: Sequence[int], event_kind: str = "initiative") -> Result:
    """The app rolls, but enemies use the die that their side has already."""
    return _roll(fight, keys, {}, fight.enemies_die, event_kind)


def _roll(fight: Fight, keys: Sequence[int], typed: TypedDice, enemies_die: int | None, event_kind: str) -> Result:
    sides = fight.ruleset.initiative_die
    dice = {ENEMIES: enemies_die} if enemies_die else {}
    initiatives, outcomes = dict(fight.initiatives), []
    for sheet in sorted((fight.sheets[key] for key in keys), key=lambda sheet: sheet.role is not Role.HERO):
        who = roller(sheet)
        if who not in dice:
            dice[who] = plain_die(sides, typed.get(who), fight.table.dice, who) if sides else 0
        total = initiatives[sheet.key] = dice[who] + sheet.initiative_bonus
        outcomes.append(happened(sheet, event_kind, initiative=total, die=dice[who], typed=bool(typed.get(who))))
    fight = fight.but(initiatives=initiatives, enemies_die=dice.get(ENEMIES) or fight.enemies_die)
    return sort_in(fight, keys).apply(outcomes)


def set_initiative(fight: Fight, key: int, initiative: float) -> Result:
    sheet, initiative = fight.sheet(key), checked(initiative)
    fight = fight.but(initiatives={**fight.initiatives, key: initiative})
    return sort_in(fight, [key]).apply([happened(sheet, "initiative", initiative=initiative, die=0)])


def move(fight: Fight, key: int, *, earlier: bool) -> Result:
    sheet = fight.sheet(key)
    order = list(fight.order)
    place = order.index(key) + (-1 if earlier else 1)
    if not 0 <= place < len(order):
        raise Refusal(f"{sheet.name} is {'first' if earlier else 'last'} already.")
    order.remove(key)
    order.insert(place, key)
    return fight.but(order=tuple(order)).apply([happened(sheet, "moved", earlier=earlier)])


def sort_in(fight: Fight, keys: Sequence[int]) -> Fight:
    """Puts these where their initiative belongs, and leaves the GM's moves among the others as they are."""
    # Highest first, then heroes, then whoever entered first.
    ranks = {
        key: (-(fight.initiatives[key] or 0), sheet.role is not Role.HERO, entered)
        for entered, (key, sheet) in enumerate(fight.sheets.items())
    }
    order = [key for key in fight.order if key not in keys]
    for key in keys:
        slower = (place for place, other in enumerate(order) if ranks[other] > ranks[key])
        order.insert(next(slower, len(order)), key)
    return fight.but(order=tuple(order))
