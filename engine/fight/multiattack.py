"""All the attacks of an ordinary turn in one step, by one creature or a whole group, with the app's dice."""

from collections.abc import Sequence

from engine.attacks.attack import Attack
from engine.attacks.preparing import can_be_joined, riders_to_add
from engine.fields import Values
from engine.fight.fight import Fight, Result
from engine.fight.group_attacks import attacks_due
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet


def multiattack(
    fight: Fight,
    attackers: Sequence[int],
    target: int,
    values: Values,
    adding: Sequence[str] = (),
    level: int | None = None,
    resist: bool | None = None,
) -> Result:
    """Stops when the target drops. Each attacker adds the riders in `adding` to their first hit that can bear them."""
    rules, at_first = fight.ruleset.attack_rules, fight.sheets[target]
    able = [fight.sheets[key] for key in attackers if key != target and rules.can_attack(fight.sheets[key])]
    if not (due := attacks_due(able, {key: fight.made_by(key) for key in attackers})):
        raise Refusal("Nobody has an attack to make at them.", "attacks")
    if rules.can_join:
        return _together(fight, due, target, values, adding)

    def make_one(fight: Fight, /, key: int, attack: Attack) -> Result:
        riders = _riders_left(fight, key, attack, adding, level)
        return fight.attack(key, attack.name, [target], values, adding=riders, level=level, resist=resist)

    result = Result(fight)
    for key, attack in due:
        for _ in range(attack.shots):
            if not _can_go_on(result.fight, key, attack, at_first):
                break
            result = result.then(make_one, key, attack)
    return result


def _together(
    fight: Fight, due: list[tuple[int, Attack]], target: int, values: Values, adding: Sequence[str]
) -> Result:
    """Where several who attack one target keep only the highest roll, each makes one attack."""
    result = Result(fight)
    for (key, attack), *others in _parties(due):
        if _can_go_on(result.fight, key, attack, fight.sheets[target]):
            riders = _riders_left(result.fight, key, attack, adding, None)
            joining = [(other, theirs.name) for other, theirs in others]
            made = result.fight.attack(key, attack.name, [target], values, others=joining, adding=riders)
            result = result.followed_by(made)
    return result


def _parties(due: list[tuple[int, Attack]]) -> list[list[tuple[int, Attack]]]:
    """Each joins with their first attack that can be joined. Whoever has none makes their first alone, afterwards."""
    first: dict[int, Attack] = {}
    joining: dict[int, Attack] = {}
    for key, attack in due:
        first.setdefault(key, attack)
        if can_be_joined(attack):
            joining.setdefault(key, attack)
    if len(first) == 1 or not joining:
        return [[each] for each in first.items()]
    return [list(joining.items()), *([(key, attack)] for key, attack in first.items() if key not in joining)]


def _can_go_on(fight: Fight, key: int, attack: Attack, at_first: Sheet) -> bool:
    attacker, target = fight.sheets[key], fight.sheets[at_first.key]
    has_dropped = (at_first.conscious and not target.conscious) or (target.dead and not at_first.dead)
    return not has_dropped and fight.ruleset.attack_rules.can_attack(attacker) and attacker.has_ready(attack)


def _riders_left(fight: Fight, key: int, attack: Attack, adding: Sequence[str], level: int | None) -> list[str]:
    sheet, made = fight.sheets[key], fight.made_by(key)
    riders = riders_to_add(fight.ruleset.attack_rules, sheet, attack)
    wanted = (each for each in riders if each.name in adding and each.name not in made)
    return [each.name for each in wanted if not sheet.obstacle_to(each, level)]
