"""One turn each, on the rules alone."""

import pickle
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from engine.fight import initiative, turns
from engine.fight.fight import Fight
from engine.limits import MOST_COMBATANTS
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet import conditions
from engine.sheet.sheet import Status
from rulesets import RULESETS
from tests.casts import plain_character
from tests.play import context_for
from tests.server import ROOT
from tests.strategies import ROLES, for_all, runs_of

ADA, BORS, CYN, DAG = 1, 2, 3, 4


def new_sheet(key, role="hero", ruleset="osr-mighty", **changes):
    values = plain_character(RULESETS[ruleset], role) | {"name": f"Number {key}"}
    return RULESETS[ruleset].new_sheet(values).but(key=key, **changes)


def prepared(*entrants, ruleset="osr-mighty", **settings):
    return turns.join(
        Fight(ruleset=RULESETS[ruleset], context=context_for(RULESETS[ruleset], settings)), entrants
    ).fight


def started(**settings):
    """Ada acts, and Bors, Cyn and Dag follow."""
    return turns.start(prepared(*((new_sheet(key), 10 - key) for key in (ADA, BORS, CYN, DAG)), **settings)).fight


def with_status(fight, key, status):
    return fight.apply([Outcome(fight.sheets[key].but(status=status))]).fight


def rest_of_the_round(fight):
    acting, number = [], fight.round
    while (fight := turns.next_turn(fight).fight).round == number:
        acting.append(fight.turn)
    return acting


def events(result):
    told = []
    for each in result.happened:
        if isinstance(each, Outcome):
            told += [(event["kind"], each.sheet.key) for event in each.events]
        else:
            told.append((each["kind"], None))
    return told


def change_the_order(fight, how, place, number):
    key = fight.order[place % len(fight.order)]
    match how:
        case "initiative":
            return initiative.set_initiative(fight, key, number / 2)
        case "move":
            return initiative.move(fight, key, earlier=number % 2 == 0)
    return turns.reroll(fight)


ENTRANTS = st.lists(st.tuples(st.sampled_from(ROLES), st.integers(0, 7)), min_size=2, max_size=7)
CHANGES = st.tuples(st.sampled_from(["initiative", "move", "reroll"]), st.integers(0, 7), st.integers(0, 14))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.slow
def test_no_change_of_order_gives_a_second_turn_takes_one_away_or_ends_the_round(ruleset):
    reordered = []

    @for_all(st.tuples(ENTRANTS, st.integers(0, 7), runs_of([(12, CHANGES), (7, st.just("next"))], 40)), examples=50)
    def check(drawn):
        living, initiative_of_the_dead, steps = drawn
        entrants = [(new_sheet(key, role, ruleset), number) for key, (role, number) in enumerate(living, 1)]
        entrants.append((new_sheet(9, "npc", ruleset, status=Status.DEAD, hp=0), initiative_of_the_dead))
        fight = turns.start(prepared(*entrants, ruleset=ruleset)).fight
        turns_taken, steps = [(1, fight.turn)], iter(steps)
        while fight.round <= 3:
            before, untouched = fight, copied(fight)
            if (step := next(steps, "next")) == "next":
                fight = turns.next_turn(fight).fight
                if fight.awaits_initiative:
                    fight = turns.roll_initiative(fight, {}).fight
                turns_taken.append((fight.round, fight.turn))
            else:
                with suppress(Refusal):
                    result = change_the_order(fight, *step)
                    fight = result.fight
                    assert {kind for kind, _ in events(result)} <= {"initiative", "moved"}
                assert (fight.round, fight.turn, fight.sheets) == (before.round, before.turn, before.sheets)
                reordered.append(fight.order != before.order)
            assert (before.sheets, before.initiatives) == untouched
        able = [sheet.key for sheet, _ in entrants if sheet.takes_turns]
        assert sorted(turns_taken[:-1]) == [(number, key) for number in (1, 2, 3) for key in able]

    assert sum(reordered) > 300


def copied(fight):
    """A deep copy of all that a rule could change in place, made quicker than by `deepcopy`."""
    return pickle.loads(pickle.dumps((fight.sheets, fight.initiatives)))


def test_a_whole_fight_of_every_game_is_played_with_no_django():
    done = subprocess.run([sys.executable, "-m", "tests.engine.whole_fight"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == list(RULESETS)


def test_someone_whom_the_turn_went_past_gets_none_for_getting_up():
    fight = turns.next_turn(with_status(started(), BORS, Status.DEAD)).fight
    fight = initiative.set_initiative(with_status(fight, BORS, Status.STANDING), BORS, 0).fight
    assert (fight.turn, rest_of_the_round(fight)) == (CYN, [DAG])


def test_someone_who_gets_up_before_the_turn_reaches_them_has_it():
    fight = turns.next_turn(with_status(started(), DAG, Status.DEAD)).fight
    assert rest_of_the_round(with_status(fight, DAG, Status.STANDING)) == [CYN, DAG]


def test_a_newcomer_acts_this_round_only_from_a_place_after_the_acting_combatant():
    fight = turns.next_turn(started()).fight
    fight = turns.join(fight, [(new_sheet(5), 8.5), (new_sheet(6), 7.5)]).fight
    assert (fight.order, fight.turn) == ((ADA, 5, BORS, 6, CYN, DAG), BORS)
    assert rest_of_the_round(fight) == [6, CYN, DAG]


def test_giving_the_turn_makes_only_its_receiver_done():
    assert rest_of_the_round(turns.give_turn(started(), CYN).fight) == [BORS, DAG]


def test_when_the_acting_combatant_leaves_the_turn_goes_to_the_first_who_is_not_done():
    fight = initiative.set_initiative(started(), ADA, 0).fight
    result = turns.leave(fight, ADA)
    assert (result.fight.round, events(result)) == (1, [("left", ADA), ("turn", BORS)])
    assert turns.leave(fight, BORS).fight.turn == ADA


def test_delay_and_act_now_are_one_turn_wherever_the_combatant_stands():
    fight = initiative.set_initiative(started(), ADA, 0).fight
    fight = turns.act_now(turns.delay(fight, ADA).fight, ADA).fight
    assert (fight.order, fight.turn, fight.initiatives[ADA]) == ((BORS, ADA, CYN, DAG), ADA, 8)
    assert rest_of_the_round(fight) == [CYN, DAG]


def test_a_turn_that_is_delayed_for_good_ends_with_the_round():
    stunned = conditions.add_condition(new_sheet(ADA), None, "Stunned", 1).sheet
    fight = turns.start(prepared((stunned, 2), (new_sheet(BORS), 1))).fight
    result = turns.next_turn(turns.delay(fight, ADA).fight)
    assert events(result) == [("condition_ended", ADA), ("round", None), ("turn", ADA)]
    assert not result.fight.delaying


def test_the_start_asks_only_for_the_dice_of_those_with_no_initiative():
    fight = turns.start(prepared((new_sheet(ADA), 4), (new_sheet(BORS), None), (new_sheet(CYN, "npc"), None))).fight
    assert (fight.round, fight.turn, initiative.awaited(fight)) == (1, None, [BORS, CYN])
    fight = turns.join(fight, [(new_sheet(DAG, "npc"), None)]).fight
    fight = turns.roll_initiative(fight, {"hero2": 1, "enemies": 6}).fight
    assert (fight.turn, rest_of_the_round(fight), initiative.awaited(fight)) == (CYN, [DAG, ADA, BORS], [])


def test_the_start_asks_for_no_die_that_is_known_or_would_decide_nothing():
    reinforced = prepared((new_sheet(ADA, "npc"), None), (new_sheet(BORS, status=Status.DEAD), None))
    fight = turns.start(reinforced.but(kept_die=5)).fight
    assert (fight.turn, fight.initiatives[ADA], initiative.unrolled(fight)) == (ADA, 5, [])
    assert turns.start(prepared((new_sheet(ADA, ruleset="atomic"), None), ruleset="atomic")).fight.turn == ADA


@pytest.mark.parametrize(
    "go_on", [turns.reroll, lambda fight: turns.roll_initiative(fight, {}), lambda fight: turns.give_turn(fight, ADA)]
)
def test_however_an_awaited_round_gets_going_everyone_has_an_initiative(go_on):
    fight = turns.start(prepared((new_sheet(ADA), None), (new_sheet(BORS), None))).fight
    fight = go_on(with_status(fight, BORS, Status.DEAD)).fight
    assert (fight.turn, fight.awaits_initiative, initiative.unrolled(fight)) == (ADA, False, [])


def test_nobody_is_done_while_a_later_round_awaits_its_initiative():
    fight = started(reroll_initiative=True)
    for _ in fight.order:
        fight = turns.next_turn(fight).fight
    fight = turns.join(fight, [(new_sheet(5), 99)]).fight
    assert (fight.round, fight.done, len(initiative.awaited(fight))) == (2, set(), 5)


def test_a_round_that_began_with_nobody_to_act_ends_when_it_is_passed():
    fight = turns.start(prepared((new_sheet(ADA, status=Status.DEAD), 1))).fight
    fight = turns.join(with_status(fight, ADA, Status.STANDING), [(new_sheet(BORS), 0)]).fight
    assert (fight.turn, rest_of_the_round(fight)) == (None, [])


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: turns.start(prepared()), "cannot start empty"),
        (lambda: turns.reroll(prepared()), "nobody to roll for"),
        (lambda: turns.roll_initiative(started(), {}), "has its initiative already"),
        (lambda: turns.next_turn(turns.start(prepared((new_sheet(ADA), None))).fight), "initiative comes first"),
        (lambda: turns.join(started(), [(new_sheet(ADA), 1)]), "in this encounter already"),
        (lambda: turns.require_room(started(), MOST_COMBATANTS), "at most 200"),
        (lambda: turns.leave(started(), 9), "not in this encounter"),
        (lambda: turns.delay(started(), BORS), "not Number 2's turn"),
        (lambda: turns.delay(turns.start(prepared((new_sheet(ADA), 1))).fight, ADA), "last to act"),
        (lambda: turns.act_now(started(), BORS), "not delaying"),
        (lambda: initiative.move(started(), ADA, earlier=True), "first already"),
        (lambda: initiative.set_initiative(started(), ADA, float("nan")), "must be a number"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(Refusal, match=cause):
        attempt()
