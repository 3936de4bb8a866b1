"""The order of a fight: initiative, its dice, and the GM's moves. Nothing here changes who acts or who is done."""

from collections.abc import Mapping, Sequence

from engine.common_fields import INITIATIVE
from engine.dice import plain_die, with_edge
from engine.fields import Field
from engine.fight import Fight, Result
from engine.outcome import happened
from engine.refusal import Refusal
from engine.ruleset import Roller
from engine.sheet import Role

# Initiative dice as the table typed them, by the key of their `Roller`. The app rolls any that are missing.
TypedInitiative = Mapping[str, int | None]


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


def roll(fight: Fight, keys: Sequence[int], typed: TypedInitiative) -> Result:
    """Gives these a new initiative, and the place that goes with it."""
    return _roll(fight, keys, typed, None, "initiative")


def roll_for_newcomers(fight: Fight, keys: Sequence[int], event_kind: str = "initiative") -> Result:
    """The app rolls, except for those who share the die that the fight has kept."""
    return _roll(fight, keys, {}, fight.kept_die, event_kind)


def _roll(fight: Fight, keys: Sequence[int], typed: TypedInitiative, kept_die: int | None, event_kind: str) -> Result:
    rules = fight.ruleset.initiative
    sides = rules.sides(fight.table)
    dice: dict[str, int] = {}
    initiatives, outcomes = dict(fight.initiatives), []
    for sheet in sorted((fight.sheets[key] for key in keys), key=lambda sheet: sheet.role is not Role.HERO):
        roller, die = _roller(fight, sheet.key), 0
        if roller.kept and kept_die:
            die = kept_die
        elif sides:
            app_dice = with_edge(fight.table.dice, rules.edge(sheet))
            die = dice.get(roller.key) or plain_die(sides, typed.get(roller.key), app_dice, roller.key)
            dice[roller.key] = die
            if roller.kept:
                kept_die = die
        initiatives[sheet.key] = die + rules.bonus(sheet)
        facts = {"initiative": initiatives[sheet.key], "die": die, "typed": bool(typed.get(roller.key))}
        if rules.has_numbers or event_kind != "initiative":
            outcomes.append(happened(sheet, event_kind, **facts))
    fight = fight.but(initiatives=initiatives, kept_die=kept_die or fight.kept_die)
    return sort_in(fight, keys).apply(outcomes)


def _roller(fight: Fight, key: int) -> Roller:
    """A group shares a die, unless its members already share one with others."""
    roller = fight.ruleset.initiative.roller(fight.sheets[key])
    if roller.kept or key not in fight.groups:
        return roller
    group = fight.groups[key]
    first = next(sheet for other, sheet in fight.sheets.items() if fight.groups.get(other) == group)
    return Roller(f"group{group}", f"The die of {first.name}'s group")


def awaited_dice(fight: Fight) -> list[Field]:
    """Returns a field for each die that the round asks for, with a kept one last."""
    sides = fight.ruleset.initiative.sides(fight.table)
    rollers = dict.fromkeys(_roller(fight, key) for key in awaited(fight))
    in_order = sorted(rollers, key=lambda roller: roller.kept)
    return [Field(roller.key, roller.label, low=1, high=sides, placeholder=f"d{sides}") for roller in in_order]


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
