"""Which member of a group attacks next, so that the GM need only say what the attack is."""

from collections.abc import Mapping, Sequence

from engine.attacks.attack import APART, Attack
from engine.attacks.spell_attack import SpellAttack
from engine.sheet.sheet import Sheet

# The names of the attacks that each has made in this turn, by key.
Made = Mapping[int, tuple[str, ...]]


def next_attacker(members: Sequence[Sheet], made: Made, name: str | None = None) -> Sheet | None:
    """Returns who makes the attack of this name, or with no name, who is next to make any. None if nobody can.

    A member who has begun their attacks finishes them before another begins. The GM may go on once all have finished:
    then it goes round again.
    """
    # Whoever's attack waits for saves has not made it yet, but must not be given it again.
    members = [each for each in members if not each.held] or members
    due = [each for each in members if any(_is_due(each, attack, made) for attack in _ready(each, name))]
    if due:
        return next((each for each in due if made.get(each.key)), due[0])
    able = [each for each in members if _ready(each, name)]
    return min(able, key=lambda each: len(made.get(each.key, ())), default=None)


def routine(sheet: Sheet) -> list[Attack]:
    """Returns the attacks of their ordinary turn that are ready, each as often as it is made.

    Of attacks that are each made by themselves, such as a ready-made character's weapons, that is the first.
    """
    blows = (each for each in sheet.all_attacks if each.when == "action" and each.side == "foes")
    usual = [each for each in blows if not _takes_whole_turn(each) and sheet.has_ready(each) and each.times]
    together = [each for each in usual if each.routine != APART] or usual[:1]
    return [attack for attack in together for _ in range(attack.times)]


def attacks_due(members: Sequence[Sheet], made: Made) -> list[tuple[int, Attack]]:
    """Returns what is left of their routines, with each one's key. Once all have finished, it goes round again."""
    due = []
    for sheet in members:
        names = made.get(sheet.key, ())
        for attack in routine(sheet):
            if _is_due(sheet, attack, {sheet.key: names}):
                due.append((sheet.key, attack))
                names = (*names, attack.name)
    return due or [(sheet.key, attack) for sheet in members for attack in routine(sheet)]


def _ready(sheet: Sheet, name: str | None) -> list[Attack]:
    wanted = (each for each in sheet.all_attacks if each.name == name or (name is None and each.when == "action"))
    return [attack for attack in wanted if sheet.has_ready(attack)]


def _is_due(sheet: Sheet, attack: Attack, made: Made) -> bool:
    """Returns whether what they have made leaves room for this attack in an ordinary turn."""
    if sheet.shots_of(attack):
        return True
    alike = {each.name: each for each in sheet.all_attacks if each.when == attack.when}
    if not (names := [name for name in made.get(sheet.key, ()) if name in alike]):
        return True
    usual = [each for each in alike.values() if not _takes_whole_turn(each)]
    if attack.routine == APART:
        routine = {each.name: each.times for each in usual if each == attack}
    else:
        routine = {each.name: each.times for each in usual if each.routine != APART}
    if not routine.keys() >= {*names, attack.name} or len(names) >= sum(routine.values()):
        return False
    # A spare weapon takes the place of any attack.
    return not attack.times or names.count(attack.name) < attack.times


def _takes_whole_turn(attack: Attack) -> bool:
    return attack.is_limited or attack.area or attack.helps or bool(attack.slot) or isinstance(attack, SpellAttack)
