"""Which changes to a fight count as small. A ladder is those of one sort, from the smallest to the largest."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.fight.fight import Fight
from engine.fight.group_attacks import routine
from engine.forecast.aim_for.changes import Bring, Change, Resize, SetHp, SetTimes
from engine.forecast.aim_for.kinds import CreatureKind, kinds
from engine.limits import MOST_COMBATANTS
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet
from engine.text.words import plural

# Only so many kinds of enemy, those with the most HP, and so many allies are tried.
MOST_KINDS, MOST_ALLIES = 3, 2
# A kind can be doubled, or get this many more.
_MOST_ADDED_TO_A_FEW = 4


def easier(fight: Fight, absent: Sequence[Sheet] = ()) -> list[list[Change]]:
    """`absent` are those of the roster who are not in the fight."""
    return _playable(fight, [*_weaker_enemies(fight), *_allies(fight, absent)])


def harder(fight: Fight) -> list[list[Change]]:
    return _playable(fight, list(_stronger_enemies(fight)))


def changes_called(code: str, fight: Fight, absent: Sequence[Sheet]) -> list[Change]:
    """Reads what `code_of` wrote. Returns nothing unless each is among those that could be offered now."""
    on_offer = {change.code: change for ladder in easier(fight, absent) + harder(fight) for change in ladder}
    codes = dict.fromkeys(code.split())
    return [on_offer[each] for each in codes] if codes.keys() <= on_offer.keys() else []


def _playable(fight: Fight, ladders: list[list[Change]]) -> list[list[Change]]:
    """Leaves out those that the game would refuse, such as more HP than a sheet can hold."""

    def is_allowed(change: Change) -> bool:
        try:
            change.applied_to(fight)
        except Refusal:
            return False
        return True

    return [ladder for ladder in ladders if ladder and is_allowed(ladder[-1])]


def _enemies(fight: Fight) -> list[tuple[CreatureKind, float]]:
    """Returns each kind with its share of the enemies' HP."""
    enemies = [kind for kind in kinds(fight) if not kind.typical.ally]
    total = sum(kind.total_hp for kind in enemies)
    return [(kind, kind.total_hp / total) for kind in enemies[:MOST_KINDS]]


def _weaker_enemies(fight: Fight) -> Iterator[list[Change]]:
    for place, (kind, share) in enumerate(_enemies(fight)):
        # Without the main enemy it would be another fight.
        fewest = 0 if place else 1
        yield _resizes(kind, share, range(len(kind.keys) - 1, fewest - 1, -1))
        yield _hps(kind, share, down=True)
        yield _one_attack(kind, share, -1)


def _stronger_enemies(fight: Fight) -> Iterator[list[Change]]:
    for kind, share in _enemies(fight):
        # There is only one of a villain.
        if kind.typical.is_npc or len(kind.keys) > 1:
            yield _resizes(kind, share, _larger_numbers(fight, kind))
        yield _hps(kind, share, down=False)
        yield _one_attack(kind, share, +1)


def _allies(fight: Fight, absent: Sequence[Sheet]) -> Iterator[list[Change]]:
    party = max(sum(sheet.of_the_party for sheet in fight.sheets.values()), 1)
    able = [sheet for sheet in absent if sheet.of_the_party and sheet.conscious and sheet.all_attacks]
    for sheet in able[:MOST_ALLIES]:
        yield [Bring(key=sheet.key, words=f"Bring {sheet.name} along", size=1 / party, sheet=sheet)]
    troops = [kind for kind in kinds(fight) if kind.typical.ally and len(kind.keys) > 1]
    for kind in troops[:1]:
        yield _resizes(kind, len(kind.keys) / party, _larger_numbers(fight, kind))


def _larger_numbers(fight: Fight, kind: CreatureKind) -> range:
    now = len(kind.keys)
    most_added = min(max(now, _MOST_ADDED_TO_A_FEW), MOST_COMBATANTS - len(fight.order))
    return range(now + 1, now + most_added + 1)


def _resizes(kind: CreatureKind, share: float, numbers: range) -> list[Change]:
    now = len(kind.keys)

    def words(number: int) -> str:
        if not number:
            return f"Leave out {kind.members[0].name}" if now == 1 else f"Leave out the {plural(kind.name)}"
        return f"{number} {kind.name if number == 1 else plural(kind.name)}, not {now}"

    return [
        Resize(key=kind.keys[0], words=words(number), size=share * abs(number - now) / now, number=number)
        for number in numbers
    ]


def _hps(kind: CreatureKind, share: float, *, down: bool) -> list[Change]:
    """Down to half or up to double, in round numbers. Those who rolled their own HP keep them."""
    now = kind.typical.max_hp
    if any(each.max_hp != now for each in kind.members):
        return []
    step = 1 if now < 40 else 5 * ceil(now / 200)
    round_numbers = [hp for hp in range(step, 2 * now + 1, step) if 2 * hp >= now]
    hps = [hp for hp in reversed(round_numbers) if hp < now] if down else [hp for hp in round_numbers if hp > now]
    return [
        SetHp(
            key=kind.keys[0],
            words=f"Give {_each(kind)} {hp} HP, not {now}",
            size=share * abs(hp - now) / now,
            max_hp=hp,
        )
        for hp in hps
    ]


def _one_attack(kind: CreatureKind, share: float, more: int) -> list[Change]:
    """Takes or adds one of the attack that they make most often. Nobody loses their only one."""
    attacks = routine(kind.typical)
    if not attacks or not len(attacks) + more:
        return []
    attack = max(reversed(attacks), key=lambda each: each.times)
    times = attack.times + more
    words = f"One attack {'more' if more > 0 else 'fewer'} for {_each(kind)}: "
    words += f"{attack.name} × {times}" if times else f"no {attack.name}"
    return [SetTimes(key=kind.keys[0], words=words, size=share / len(attacks), attack=attack.name, times=times)]


def _each(kind: CreatureKind) -> str:
    return f"each {kind.name}" if len(kind.members) > 1 else kind.members[0].name
