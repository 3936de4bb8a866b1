"""How a fight goes: its start, its turns and rounds, and who comes and goes. Everyone has one turn a round."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.attacks.paying import lose_shots, recharge
from engine.context import Context
from engine.counters.counter import TURN
from engine.counters.spending import refill
from engine.fight import initiative
from engine.fight.fight import Fight, Result
from engine.limits import MOST_COMBATANTS
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet import conditions, durations, effects
from engine.sheet.sheet import Sheet


def start_turn(ruleset: Ruleset[Any], context: Context, sheet: Sheet) -> Outcome[Any]:
    if sheet.conditions or sheet.effects:
        sheet = effects.roll_amounts(conditions.start_counting(sheet), context.dice)
    outcome = ruleset.turns.start_turn(sheet, context)
    if sheet.counters and not outcome.sheet.dead:
        outcome = outcome.then(refill(outcome.sheet, [TURN]))
    return outcome.then(recharge(outcome.sheet, context)) if sheet.recharging else outcome


def end_turn(ruleset: Ruleset[Any], context: Context, sheet: Sheet) -> Outcome[Any]:
    outcome = ruleset.turns.end_turn(sheet, context)
    return outcome.then(conditions.count_down(outcome.sheet)) if outcome.sheet.conditions else outcome


def require_anyone(fight: Fight) -> None:
    if not fight.order:
        raise Refusal("An encounter cannot start empty: choose who is in it.", "turns")


def start(fight: Fight) -> Result:
    """Begins the first round, which awaits its initiative if anyone still has a die to roll."""
    require_anyone(fight)
    unrolled = initiative.unrolled(fight)
    unasked = [key for key in unrolled if not _has_a_die_to_roll(fight, fight.sheets[key])]
    result = initiative.roll_for_newcomers(fight, unasked).then(_enter, fight.order)
    return result.then(_begin_round, asking=len(unasked) < len(unrolled))


def _has_a_die_to_roll(fight: Fight, sheet: Sheet) -> bool:
    rules = fight.ruleset.turns.initiative
    if sheet.dead or not rules.sides(fight.context):
        return False
    return not (rules.roller(sheet).kept and fight.kept_die)


def next_turn(fight: Fight) -> Result:
    if fight.awaits_initiative:
        raise Refusal("This round's initiative comes first.", "turns")
    ended = end_current_turn(fight)
    return ended.followed_by(pass_turn(ended.fight))


def roll_initiative(fight: Fight, typed: initiative.TypedInitiative) -> Result:
    """Takes the dice that a round awaits, and starts its first turn."""
    if not fight.awaits_initiative:
        raise Refusal("This round has its initiative already.", "turns")
    return initiative.roll(fight, initiative.awaited(fight), typed).then(_roll_the_rest).then(_start_next_turn)


def reroll(fight: Fight) -> Result:
    """The app rolls for everyone alive. In mid-round the turn stays where it is."""
    if not (living := initiative.living(fight)):
        raise Refusal("There is nobody to roll for.", "turns")
    result = initiative.roll(fight, living, {})
    if fight.awaits_initiative:
        return result.then(_roll_the_rest).then(_start_next_turn)
    return result


def _roll_the_rest(fight: Fight) -> Result:
    """Once turns are taken everyone has an initiative, even the dead, who may yet be raised."""
    return initiative.roll_for_newcomers(fight, initiative.unrolled(fight))


def require_room(fight: Fight, more: int) -> None:
    if len(fight.order) + more > MOST_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.", field="count")


def join(fight: Fight, entrants: Sequence[tuple[Sheet, float | None]], *, together: bool = False) -> Result:
    """Each comes with an initiative, or None to have it rolled. Nobody loses the turn to them.

    Those who come `together` are a group, and have the initiative of the first.
    """
    require_room(fight, len(entrants))
    sheets, initiatives = dict(fight.sheets), dict(fight.initiatives)
    for sheet, typed in entrants:
        if sheet.key in initiatives:
            raise Refusal(f"{sheet.name} is in this encounter already.", "turns")
        if sheet.name_only:
            raise Refusal(f"{sheet.name} is only a name: give them numbers first.")
        sheets[sheet.key] = sheet
        initiatives[sheet.key] = None if typed is None else initiative.checked(typed)
    keys = [sheet.key for sheet, _ in entrants]
    if together:
        initiatives |= dict.fromkeys(keys, initiatives[keys[0]])
        fight = fight.but(groups={**fight.groups, **dict.fromkeys(keys, max(fight.groups.values(), default=0) + 1)})
    # Until a round is under way, their dice are asked for with everyone else's.
    under_way = fight.round > 0 and not fight.awaits_initiative
    rolling = [key for key in keys if under_way and initiatives[key] is None]
    fight = fight.but(sheets=sheets, initiatives=initiatives)
    fight = initiative.sort_in(fight, [key for key in keys if key not in rolling])
    result = fight.apply(happened(sheets[key], "joined") for key in keys if key not in rolling)
    if under_way:
        result = result.then(initiative.roll_for_newcomers, rolling, "joined").then(_mark_latecomers, keys)
    if fight.round:
        result = result.then(_enter, keys)
    return result


def _mark_latecomers(fight: Fight, keys: Sequence[int]) -> Result:
    """Those whose place the turn has passed already wait for the next round."""
    passed = fight.order if fight.turn is None else fight.order[: fight.order.index(fight.turn)]
    return Result(fight.but(done=fight.done | {key for key in keys if key in passed}))


def _enter(fight: Fight, keys: Sequence[int]) -> Result:
    sheets = [fight.ruleset.turns.enter_fight(fight.sheets[key]) for key in keys]
    return fight.apply(
        Outcome(each) if fight.round > 1 else fight.ruleset.turns.enter_first_round(each) for each in sheets
    )


def end(fight: Fight) -> Result:
    return fight.apply(fight.ruleset.turns.leave_fight(fight.sheets[key]) for key in fight.order)


def leave(fight: Fight, key: int) -> Result:
    left = happened(fight.combatant(key), "left")
    if fight.round:
        left = left.then(fight.ruleset.turns.leave_fight(left.sheet))
    without = fight.but(
        sheets={other: sheet for other, sheet in fight.sheets.items() if other != key},
        order=tuple(other for other in fight.order if other != key),
        initiatives={other: value for other, value in fight.initiatives.items() if other != key},
        groups={other: group for other, group in fight.groups.items() if other != key},
        done=fight.done - {key},
        delaying=fight.delaying - {key},
        made={other: names for other, names in fight.made.items() if other != key},
    )
    others = [other for other in fight.acting if other != key]
    if fight.turn == key and others:
        without = without.but(turn=others[0])
    result = Result(without, (left,))
    if fight.round:
        result = result.then(part_from, left.sheet)
    return result.then(pass_turn) if fight.turn == key and not others else result


def part_from(fight: Fight, gone: Sheet) -> Result:
    """Plays on everyone else what follows when someone leaves a fight or retires."""
    if not (rule := fight.ruleset.turns.left_behind(gone)):
        return Result(fight)
    return Result(fight, side_effects=(rule,)).applying(map(rule, fight.sheets.values()))


def split(fight: Fight, key: int, *, whole: bool = False) -> Result:
    """Takes one member out of their group, or with `whole` breaks it up.

    In the group's own turn, those who no longer share it are left delaying, so that they can still finish theirs.
    """
    sheet, members = fight.combatant(key), fight.members(key)
    if len(members) == 1:
        raise Refusal(f"{sheet.name} is not in a group.", "turns")
    leaving = members if whole else (key,)
    staying = [other for other in members if other not in leaving]
    after = fight.but(groups={other: group for other, group in fight.groups.items() if other not in leaving})
    if staying:
        after = initiative.place_after(after, leaving, staying[-1])
    if fight.turn in members:
        after = after.but(turn=next((other for other in fight.acting if other in staying), fight.acting[0]))
        after = after.but(delaying=after.delaying.union(set(fight.acting) - set(after.acting)))
    return after.apply(happened(fight.sheets[other], "split") for other in leaving)


def give_turn(fight: Fight, key: int) -> Result:
    """The GM's word: it starts no effects, ends no round, and makes only this combatant or group done."""
    sheet = fight.combatant(key)
    return _roll_the_rest(fight).then(_hand_turn_to, sheet)


def delay(fight: Fight, key: int) -> Result:
    sheet = fight.combatant(key)
    if fight.turn not in fight.members(key):
        raise Refusal(f"It is not {sheet.name}'s turn.", "turns")
    if fight.next_to_act() is None:
        raise Refusal(f"{sheet.name} is the last to act this round, so there is nobody to wait for.", "turns")
    delayed = [happened(fight.sheets[member], "delayed") for member in fight.acting]
    return fight.but(delaying=fight.delaying.union(fight.members(key))).apply(delayed).then(_start_next_turn)


def act_now(fight: Fight, key: int) -> Result:
    """Someone who delayed goes on with their turn after whoever is acting, and keeps that place."""
    sheet, members = fight.combatant(key), fight.members(key)
    if key not in fight.delaying or fight.turn is None:
        raise Refusal(f"{sheet.name} is not delaying.", "turns")
    initiatives = {**fight.initiatives, **dict.fromkeys(members, fight.initiatives[fight.turn])}
    fight = initiative.place_after(fight.but(initiatives=initiatives), members, fight.members(fight.turn)[-1])
    return end_current_turn(fight).then(_hand_turn_to, sheet)


def _hand_turn_to(fight: Fight, sheet: Sheet) -> Result:
    """Without the effects of a turn's start."""
    members = frozenset(fight.members(sheet.key))
    fight = fight.but(
        turn=sheet.key,
        done=fight.done | members,
        delaying=fight.delaying - members,
        awaits_initiative=False,
        made=_made_by_those_delaying(fight),
    )
    return _announce_turn(Result(fight), fight.acting)


def _made_by_those_delaying(fight: Fight) -> dict[int, tuple[str, ...]]:
    """The others' attacks are forgotten as the turn passes."""
    return {key: names for key, names in fight.made.items() if key in fight.delaying} if fight.delaying else {}


def _announce_turn(result: Result, acting: Sequence[int]) -> Result:
    """Any shots that are left are lost, those of bystanders too."""
    result.turn_effects += (lose_shots,)
    for sheet in result.fight.sheets.values():
        if sheet.shots:
            result = result.applying([lose_shots(sheet)])
    for key in acting:
        result.happened += (happened(result.fight.sheets[key], "turn"),)
    return result


def end_current_turn(fight: Fight) -> Result:
    """The first half of `next_turn`. `pass_turn` is the second."""
    return Result(fight) if fight.turn is None else _end_turns(fight, fight.members(fight.turn))


def _end_turns(fight: Fight, keys: Sequence[int]) -> Result:
    ended = _each_in_turn(Result(fight), keys, end_turn)
    return _for_those_waiting(ended, lambda sheet: durations.turns_end(sheet, keys))


def _each_in_turn(
    result: Result, keys: Sequence[int], rule: Callable[[Ruleset[Any], Context, Sheet], Outcome[Any]]
) -> Result:
    """One after another, since what happens to one can change the sheet of the next."""
    for key in keys:
        fight = result.fight
        outcome = rule(fight.ruleset, fight.context, fight.sheets[key])
        if not outcome.leaves_as_it_was(fight.sheets[key]):
            result = result.applying([outcome])
    return result


def _for_those_waiting(result: Result, rule: Callable[[Sheet], Outcome[Any]]) -> Result:
    """Applies a rule to everyone who bears something that ends with a turn, and keeps it for the bystanders."""
    result.turn_effects += (rule,)
    waiting = durations.waiting_for_a_turn(result.fight.sheets.values())
    return result.applying(map(rule, waiting)) if waiting else result


def pass_turn(fight: Fight) -> Result:
    if (key := fight.next_to_act()) is not None:
        return _start_turn_of(fight, key)
    ended = _end_round(fight)
    # With nobody to act, a new order would decide nothing.
    anyone_acts = any(ended.fight.sheets[key].takes_turns for key in fight.order)
    return ended.then(_begin_round, asking=anyone_acts and fight.ruleset.turns.initiative.each_round(fight.context))


def _start_next_turn(fight: Fight) -> Result:
    if (key := fight.next_to_act()) is not None:
        return _start_turn_of(fight, key)
    made = _made_by_those_delaying(fight)
    return Result(fight.but(turn=None, done=frozenset(fight.order), awaits_initiative=False, made=made))


def _start_turn_of(fight: Fight, key: int) -> Result:
    """Everyone whom the turn goes past is done, so getting up later in the round gives them no turn."""
    reached = {*fight.order[: fight.order.index(key)], *fight.members(key)} - fight.done
    fight = fight.but(turn=key, done=fight.done | reached, awaits_initiative=False, made=_made_by_those_delaying(fight))
    result, acting = Result(fight), fight.acting
    starting = [member for member in acting if member in reached]
    if missed := reached.difference(starting):
        result = _for_those_waiting(result, lambda sheet: durations.turns_missed(sheet, lambda other: other in missed))
    result = _for_those_waiting(_announce_turn(result, acting), lambda sheet: durations.turns_start(sheet, starting))
    return _each_in_turn(result, starting, start_turn)


def _end_round(fight: Fight) -> Result:
    def end_what_waited_in_vain(sheet: Sheet) -> Outcome[Any]:
        if sheet.key in fight.initiatives:
            return durations.turns_missed(sheet, lambda key: key not in fight.done)
        return durations.turns_missed(sheet, lambda key: key in fight.initiatives and key not in fight.done)

    # Those who never stepped in end their turn with the round.
    result = _end_turns(fight, [key for key in fight.order if key in fight.delaying])
    result = _for_those_waiting(result, end_what_waited_in_vain)
    sheets = result.fight.sheets
    return result.applying([fight.ruleset.turns.end_round(sheets[key], fight.context) for key in fight.order])


def _begin_round(fight: Fight, *, asking: bool) -> Result:
    fight = fight.but(round=fight.round + 1, turn=None, done=frozenset(), delaying=frozenset(), typed_dice={}, made={})
    event = {"kind": "round", "round": fight.round}
    if asking:
        return Result(fight.but(awaits_initiative=True), (event,))
    return Result(fight, (event,)).then(_start_next_turn)
