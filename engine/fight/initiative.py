"""The order of a fight: initiative, its dice, and the GM's moves. Nothing here changes who acts or who is done."""

from collections.abc import Mapping, Sequence

from engine.common_fields import INITIATIVE
from engine.dice.dice import Total, Typed, plain_die, with_edge
from engine.dice.throws import Throw, throw
from engine.fields import Field
from engine.fight.fight import Fight, Result
from engine.fight.rules import Roller
from engine.outcome import happened
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet

# Initiative dice or totals as the table typed them, by the key of their `Roller`. The app rolls any that are missing.
TypedInitiative = Mapping[str, Typed]

OWN_DIE = Field("die", "Initiative die", required=True, takes_total=True)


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
    if not keys:
        return Result(fight)
    rules = fight.ruleset.turns.initiative
    sides = rules.sides(fight.context)
    dice: dict[str, int | None] = {}
    typed = {**_typed_by_players(fight), **{roller: die for roller, die in typed.items() if die is not None}}
    initiatives, outcomes = dict(fight.initiatives), []
    for sheet in sorted((fight.sheets[key] for key in keys), key=lambda sheet: sheet.role is not Role.HERO):
        roller, leader = _roller(fight, sheet.key), _leader(fight, sheet.key)
        said, terms = typed.get(roller.key), [("bonus", rules.bonus(leader))]
        app_dice = with_edge(fight.context.dice, rules.edge(leader))
        if not sides:
            thrown = Throw(0, terms, None)
        elif roller.kept:
            # Each adds their own bonus to this die, so it has no one total.
            kept_die = kept_die or plain_die(sides, said, app_dice, roller.key)
            thrown = Throw(kept_die, terms, None if said is None else kept_die)
        elif roller.key in dice:
            thrown = Throw(dice[roller.key], terms, said)
        else:
            thrown = throw(sides, said, app_dice, terms, roller.key)
            dice[roller.key] = thrown.die
        sharing = _with_their_groups(fight, [sheet.key]) if sheet.key in fight.groups else [sheet.key]
        initiatives |= dict.fromkeys(sharing, total := thrown.total)
        facts = {"initiative": total, **thrown.facts}
        if rules.has_numbers or event_kind != "initiative":
            outcomes.append(happened(sheet, event_kind, **facts))
    fight = fight.but(initiatives=initiatives, kept_die=kept_die or fight.kept_die)
    return sort_in(fight, keys).apply(outcomes)


def _with_their_groups(fight: Fight, keys: Sequence[int]) -> list[int]:
    """Returns these and all who share a group with one, in the order of entry. Some may have no place yet."""
    groups = {fight.groups[key] for key in keys if key in fight.groups}
    return [key for key in fight.initiatives if key in keys or fight.groups.get(key) in groups]


def _leader(fight: Fight, key: int) -> Sheet:
    """Returns the sheet that decides their initiative: in a group, that of the first who is alive."""
    if key not in fight.groups:
        return fight.sheets[key]
    return min((fight.sheets[member] for member in _with_their_groups(fight, [key])), key=lambda sheet: sheet.dead)


def _roller(fight: Fight, key: int) -> Roller:
    """A group shares a die, unless its members already share one with others."""
    leader = _leader(fight, key)
    roller = fight.ruleset.turns.initiative.roller(leader)
    if roller.kept or key not in fight.groups:
        return roller
    return Roller(f"group{fight.groups[key]}", f"The die of {leader.name}'s group")


def _typed_by_players(fight: Fight) -> dict[str, int | Total]:
    if not fight.typed_dice:
        return {}
    return {_roller(fight, key).key: fight.typed_dice[key] for key in awaited(fight) if key in fight.typed_dice}


def own_die(fight: Fight, key: int) -> Field | None:
    """Returns the field for a die that the round awaits of this combatant alone, and that nobody has typed."""
    sides = fight.ruleset.turns.initiative.sides(fight.context)
    if not sides or key not in awaited(fight) or key in fight.typed_dice or key in fight.groups:
        return None
    if _roller(fight, key).kept:
        return None
    return OWN_DIE.but(placeholder=f"d{sides}")


def type_die(fight: Fight, key: int, die: int | Total) -> Result:
    """Keeps a player's die or total until the GM begins the round."""
    sheet = fight.combatant(key)
    if not (field := own_die(fight, key)):
        raise Refusal(f"The round does not await a die of {sheet.name}'s.", "turns")
    rules, die = fight.ruleset.turns.initiative, field.clean(die)
    thrown = throw(rules.sides(fight.context), die, fight.context.dice, [("bonus", rules.bonus(sheet))], field.name)
    fight = fight.but(typed_dice={**fight.typed_dice, key: die})
    return fight.apply([happened(sheet, "initiative_die", **thrown.facts)])


def awaited_dice(fight: Fight) -> list[Field]:
    """Returns a field for each die that the round asks for, with a kept one last."""
    sides = fight.ruleset.turns.initiative.sides(fight.context)
    rollers = dict.fromkeys(_roller(fight, key) for key in awaited(fight))
    in_order = sorted(rollers, key=lambda roller: roller.kept)
    die, typed = Field("", "", takes_total=True, placeholder=f"d{sides}"), _typed_by_players(fight)
    return [die.but(name=roller.key, label=roller.label, default=typed.get(roller.key)) for roller in in_order]


def set_initiative(fight: Fight, key: int, initiative: float) -> Result:
    members, initiative = fight.members(fight.combatant(key).key), checked(initiative)
    fight = fight.but(initiatives={**fight.initiatives, **dict.fromkeys(members, initiative)})
    outcomes = [happened(fight.sheets[member], "initiative", initiative=initiative, die=0) for member in members]
    return sort_in(fight, members).apply(outcomes)


def move(fight: Fight, key: int, *, earlier: bool) -> Result:
    """A group moves as one, and is passed as one."""
    sheet, members = fight.combatant(key), fight.members(key)
    place = fight.order.index(members[0]) - 1 if earlier else fight.order.index(members[-1]) + 1
    if not 0 <= place < len(fight.order):
        raise Refusal(f"{sheet.name} is {'first' if earlier else 'last'} already.")
    passed = fight.members(fight.order[place])
    fight = place_after(fight, passed, members[-1]) if earlier else place_after(fight, members, passed[-1])
    moving = [member for member in members if member == key or not fight.sheets[member].dead]
    return fight.apply([happened(fight.sheets[member], "moved", earlier=earlier) for member in moving])


def place_after(fight: Fight, keys: Sequence[int], other: int) -> Fight:
    order = [key for key in fight.order if key not in keys]
    place = order.index(other) + 1
    return fight.but(order=(*order[:place], *keys, *order[place:]))


def sort_in(fight: Fight, keys: Sequence[int]) -> Fight:
    """Puts these where their initiative belongs, and leaves the GM's moves among the others as they are."""
    # Highest first, then heroes, then whoever entered first. A group has one rank, so nobody comes between them.
    ranks, group_ranks = {}, dict[int, tuple[float, bool, int]]()
    for entered, (key, initiative) in enumerate(fight.initiatives.items()):
        rank = (-(initiative or 0), fight.sheets[key].role is not Role.HERO, entered)
        ranks[key] = group_ranks.setdefault(fight.groups[key], rank) if key in fight.groups else rank
    if fight.groups:
        keys = _with_their_groups(fight, keys)
    order = [key for key in fight.order if key not in keys]
    if not order:
        return fight.but(order=tuple(sorted(keys, key=ranks.__getitem__)))
    for key in keys:
        slower = (place for place, other in enumerate(order) if ranks[other] > ranks[key])
        order.insert(next(slower, len(order)), key)
    return fight.but(order=tuple(order))
