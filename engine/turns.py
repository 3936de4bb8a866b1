"""How a fight goes: its start, its turns and rounds, and who comes and goes. Everyone has one turn a round."""

from collections.abc import Sequence
from typing import Any

from engine import conditions, initiative
from engine.fight import Fight, Result, takes_turns
from engine.limits import MOST_COMBATANTS
from engine.outcome import Outcome, happened
from engine.recharging import recharge
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet import Sheet
from engine.table import Table


def start_turn(ruleset: Ruleset[Any], table: Table, sheet: Sheet) -> Outcome[Any]:
    outcome = ruleset.start_turn(conditions.start_counting(sheet), table)
    return outcome.then(recharge(outcome.sheet, table)) if sheet.recharging else outcome


def end_turn(ruleset: Ruleset[Any], table: Table, sheet: Sheet) -> Outcome[Any]:
    outcome = ruleset.end_turn(sheet, table)
    return outcome.then(conditions.count_down(outcome.sheet))


def start(fight: Fight) -> Result:
    """Begins the first round, which awaits its initiative if anyone still has a die to roll."""
    if not fight.order:
        raise Refusal("An encounter cannot start empty: choose who is in it.", "turns")
    unrolled = initiative.unrolled(fight)
    unasked = [key for key in unrolled if not _has_a_die_to_roll(fight, fight.sheets[key])]
    result = initiative.roll_for_newcomers(fight, unasked).then(_enter, fight.order)
    return result.then(_begin_round, asking=len(unasked) < len(unrolled))


def _has_a_die_to_roll(fight: Fight, sheet: Sheet) -> bool:
    rules = fight.ruleset.initiative
    if sheet.dead or not rules.sides(fight.table):
        return False
    return not (rules.roller(sheet).kept and fight.kept_die)


def next_turn(fight: Fight) -> Result:
    if fight.awaits_initiative:
        raise Refusal("This round's initiative comes first.", "turns")
    return _end_current_turn(fight).then(_pass_turn)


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

    Those who come `together` are a group.
    """
    require_room(fight, len(entrants))
    sheets, initiatives = dict(fight.sheets), dict(fight.initiatives)
    for sheet, typed in entrants:
        if sheet.key in sheets:
            raise Refusal(f"{sheet.name} is in this encounter already.", "turns")
        sheets[sheet.key] = sheet
        initiatives[sheet.key] = None if typed is None else initiative.checked(typed)
    keys = [sheet.key for sheet, _ in entrants]
    if together:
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
    return fight.apply(Outcome(fight.ruleset.enter_fight(fight.sheets[key])) for key in keys)


def leave(fight: Fight, key: int) -> Result:
    left = happened(fight.sheet(key), "left")
    without = fight.but(
        sheets={other: sheet for other, sheet in fight.sheets.items() if other != key},
        order=tuple(other for other in fight.order if other != key),
        initiatives={other: value for other, value in fight.initiatives.items() if other != key},
        groups={other: group for other, group in fight.groups.items() if other != key},
        done=fight.done - {key},
        delaying=fight.delaying - {key},
    )
    result = Result(without, (left,))
    if fight.turn == key:
        return result.then(_pass_turn)
    return result


def give_turn(fight: Fight, key: int) -> Result:
    """The GM's word: it starts no effects, ends no round, and makes only this combatant done."""
    sheet = fight.sheet(key)
    return _roll_the_rest(fight).then(_hand_turn_to, sheet)


def delay(fight: Fight, key: int) -> Result:
    sheet = fight.sheet(key)
    if fight.turn != key:
        raise Refusal(f"It is not {sheet.name}'s turn.", "turns")
    if fight.next_to_act() is None:
        raise Refusal(f"{sheet.name} is the last to act this round, so there is nobody to wait for.", "turns")
    return fight.but(delaying=fight.delaying | {key}).apply([happened(sheet, "delayed")]).then(_start_next_turn)


def act_now(fight: Fight, key: int) -> Result:
    """Someone who delayed goes on with their turn after whoever is acting, and keeps that place."""
    sheet = fight.sheet(key)
    if key not in fight.delaying or fight.turn is None:
        raise Refusal(f"{sheet.name} is not delaying.", "turns")
    order = [other for other in fight.order if other != key]
    order.insert(order.index(fight.turn) + 1, key)
    fight = fight.but(order=tuple(order), initiatives={**fight.initiatives, key: fight.initiatives[fight.turn]})
    return _end_current_turn(fight).then(_hand_turn_to, sheet)


def _hand_turn_to(fight: Fight, sheet: Sheet) -> Result:
    """Without the effects of a turn's start."""
    key = sheet.key
    fight = fight.but(turn=key, done=fight.done | {key}, delaying=fight.delaying - {key}, awaits_initiative=False)
    return fight.apply([happened(fight.sheets[key], "turn")])


def _end_current_turn(fight: Fight) -> Result:
    if fight.turn is None:
        return Result(fight)
    return fight.apply([end_turn(fight.ruleset, fight.table, fight.sheets[fight.turn])])


def _pass_turn(fight: Fight) -> Result:
    if fight.next_to_act() is not None:
        return _start_next_turn(fight)
    ended = _end_round(fight)
    # With nobody to act, a new order would decide nothing.
    anyone_acts = any(map(takes_turns, ended.fight.sheets.values()))
    return ended.then(_begin_round, asking=anyone_acts and fight.ruleset.initiative.each_round(fight.table))


def _start_next_turn(fight: Fight) -> Result:
    """Everyone whom the turn goes past is done, so getting up later in the round gives them no turn."""
    key = fight.next_to_act()
    if key is None:
        return Result(fight.but(turn=None, done=frozenset(fight.order), awaits_initiative=False))
    done = fight.done.union(fight.order[: fight.order.index(key) + 1])
    sheet = fight.sheets[key]
    fight = fight.but(turn=key, done=done, awaits_initiative=False)
    return fight.apply([happened(sheet, "turn"), start_turn(fight.ruleset, fight.table, sheet)])


def _end_round(fight: Fight) -> Result:
    outcomes = []
    for key in fight.order:
        sheet = fight.sheets[key]
        if key in fight.delaying:
            # They never stepped in, so their turn ends with the round.
            outcomes.append(end_turn(fight.ruleset, fight.table, sheet))
            sheet = outcomes[-1].sheet
        outcomes.append(fight.ruleset.end_round(sheet, fight.table))
    return fight.apply(outcomes)


def _begin_round(fight: Fight, *, asking: bool) -> Result:
    fight = fight.but(round=fight.round + 1, turn=None, done=frozenset(), delaying=frozenset())
    event = {"kind": "round", "round": fight.round}
    if asking:
        return Result(fight.but(awaits_initiative=True), (event,))
    return Result(fight, (event,)).then(_start_next_turn)
