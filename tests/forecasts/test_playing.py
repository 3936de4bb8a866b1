"""The forecast's figures, and the choices behind them."""

from dataclasses import replace
from math import sqrt
from random import Random

import pytest

from engine.forecast.board import Board
from engine.forecast.playing import Aim, Play
from engine.forecast.series import as_it_is_played, forecast
from engine.forecast.watching import MOST_LINES, Watch
from engine.outcome import Outcome
from tests.forecasts import STANDARD, fight_of, standard_fight


def sure(damage, **more):
    return {"name": f"Blow {damage}", "damage": str(damage), **more}


def foe(hp, *attacks, **more):
    return {"role": "npc", "max_hp": hp, "attacks": list(attacks), **more}


def hero(hp, *attacks, **more):
    return {"max_hp": hp, "attacks": list(attacks), **more}


def watched(fight, aim=Aim.SPREAD, seed=0):
    watch = Watch(fight, aim, seed)
    list(watch.steps())
    return watch


def told(fight, aim=Aim.SPREAD, seed=0):
    return [line.text for line in watched(fight, aim, seed).report()[1]]


EVEN = {"defense": 11, "max_hp": 1, "attacks": [sure(1, bonus=0)]}
TRAITS = {"body": 1, "mind": 1, "spirit": 1, "level": 1}
SCORES = {"mighty": 1, "deft": 1, "smart": 1}
# Two exploding d6 tie one time in seven, and a tie hits unless it is a 1 that is followed by double ones.
OSR_MISS = 1 - (4 / 7 - 1 / 1296)
# Each has its cast, in order, and the exact chances that the hero wins, falls and dies, and the mean of the rounds.
EXACT = {
    # Each hits half the time, so whoever strikes first wins two duels in three, and a round ends it three in four.
    "plain": ({"A": EVEN, "B": EVEN | {"role": "npc"}}, 2 / 3, 1 / 3, 1 / 3, 4 / 3),
    # With no help, 4,761 in 8,000 live through their death saves.
    "5e-2024": ({"A": EVEN, "B": EVEN | {"role": "npc"}}, 2 / 3, 1 / 3, (1 - 4761 / 8000) / 3, 4 / 3),
    # At the Death Limit, nine faces of a Revive Check kill and one revives.
    "atomic": (
        {
            "A": EVEN | TRAITS | {"death_limit": -1, "dying_rate": 1},
            "B": EVEN | TRAITS | {"role": "npc", "attacks": [sure(2, bonus=0)]},
        },
        *(2 / 3, 1 / 3, 0.9 / 3, 4 / 3),
    ),
    # The first blow takes their HP and the second fells them, so they have two tries.
    "osr-mighty": (
        {"A": hero(1, sure(1, bonus=0), fate=0, **SCORES), "B": foe(1, sure(5))},
        *(1 - OSR_MISS**2, OSR_MISS**2, OSR_MISS**2, 1 + OSR_MISS),
    ),
    # They must pass a DEX save and then roll 3 or more, or the reply takes all their STR.
    "cairn": ({"A": hero(1, sure("d4"), str=1), "B": foe(2, sure(5), str=1)}, 1 / 4, 3 / 4, 3 / 4, 1),
}


@pytest.mark.parametrize("ruleset", EXACT)
@pytest.mark.slow
def test_it_meets_the_exact_chances_of_a_small_fight(ruleset):
    cast, wins, falls, dies, rounds = EXACT[ruleset]
    tally = forecast(fight_of(ruleset, cast), 4_000, seed=2)
    found = [tally.mean(count) for count in (tally.wins, tally.falls[1], tally.dies[1], tally.all_die)]
    assert found == pytest.approx([wins, falls, dies, dies], abs=tally.margin)
    assert tally.mean(tally.rounds) == pytest.approx(rounds, abs=2 / sqrt(tally.fights))


def complicated(fight):
    """With what a fight gathers: bleeding, regeneration, conditions, and concentration that holds one of them."""
    first, second, *_, last = fight.sheets
    steps = [
        ("effect", second, {"name": "Bleeding", "damage": 3, "turns": 6}),
        ("effect", second, {"name": "Mending", "heal": 1, "turns": 4}),
        ("condition", first, {"name": "Prone", "turns": 2}),
        ("condition", first, {"name": "Blinded", "until": "end", "turn_of": last}),
        ("effect", first, {"name": "Cut", "damage": 1, "until": "healed"}),
    ]
    if "concentrate" in fight.ruleset.actions_by_name:
        steps += [("concentrate", second, {"name": "Hold"})]
        steps += [("condition", last, {"name": "Paralyzed", "tied_to": second})]
    for name, key, values in steps:
        fight = fight.perform(name, [key], values).fight
    return fight


@pytest.mark.parametrize("aim", Aim)
@pytest.mark.parametrize("ruleset", STANDARD)
@pytest.mark.slow
def test_a_watched_fight_is_one_of_those_that_are_counted(ruleset, aim):
    fight = standard_fight(ruleset, started=aim is not Aim.FOCUS, scars=True, reroll_initiative=aim is Aim.FOCUS)
    if aim is Aim.FINISH:
        fight = complicated(fight)
    if aim is not Aim.SPREAD:
        fight = fight.but(groups={key: 1 for key, sheet in fight.sheets.items() if sheet.is_npc})
    for seed in range(3):
        chance = Random(seed)
        play = Play(Board(as_it_is_played(fight, chance)), aim, chance)
        list(play.steps())
        counted, seen = play.board.fight, watched(fight, aim, seed).board.fight
        assert (counted.sheets, counted.round, counted.order) == (seen.sheets, seen.round, seen.order)


def test_the_same_seed_gives_the_same_figures():
    fight = standard_fight("5e-2024")
    assert forecast(fight, 20, seed=7) == forecast(fight, 20, seed=7) != forecast(fight, 20, seed=8)


def test_a_rule_that_rolls_as_every_turn_starts_is_played_every_turn():
    fight = fight_of("plain", {"A": hero(9), "B": foe(9)})

    def start_turn(sheet, context):
        return Outcome(sheet.killed() if context.dice(2) == 2 and sheet.is_npc else sheet)

    ruleset = replace(fight.ruleset, turns=replace(fight.ruleset.turns, start_turn=start_turn))
    tally = forecast(fight.but(ruleset=ruleset), 2000, seed=1)
    assert tally.mean(tally.rounds) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(("aim", "targets"), [(Aim.FOCUS, "BBA"), (Aim.FINISH, "CCC")])
def test_enemies_aim_as_they_are_told(aim, targets):
    cast = {"Foe": foe(9, sure(1, times=3)), "A": hero(3), "B": hero(2), "C": hero(1)}
    fight = fight_of("plain", cast, dying_rounds=9).perform("damage", [4], {"amount": 1}).fight
    assert [line[-2] for line in told(fight, aim) if "Foe's" in line][:3] == list(targets)


def test_the_choice_that_is_worth_most_comes_first_and_an_area_catches_half():
    blast, knife, spare = sure(3, area=True, uses=1), sure(2, times=2, uses=2), sure(1, times=0)
    cast = {"A": hero(9, knife, spare, blast), **{f"F{number}": foe(30) for number in range(5)}}
    lines = told(fight_of("plain", cast))
    assert [line.split()[2] for line in lines if "A's" in line][:6] == list("333221")


def test_a_dying_hero_is_healed_before_anything_else_and_then_stabilized():
    salve = {"name": "Salve", "heals": "1", "uses": 1}
    cast = {"Foe": foe(9, sure(1)), "A": hero(99, sure(5), salve), "B": hero(1)}
    lines = told(fight_of("plain", cast), Aim.FOCUS)
    assert [line for line in lines if line.startswith("A") and "takes" not in line][:3] == [
        "A uses Salve on B.",
        "A stabilizes B.",
        "A's Blow 5 hits Foe.",
    ]


def test_deaths_door_takes_a_fate_point_at_once_and_refuses_healing():
    healer = hero(99, {"name": "Salve", "heals": "1"}, **SCORES | {"smart": 30})
    for fate, saved_by in ((1, "fate point"), (0, "Smart 30")):
        cast = {"Foe": foe(9, sure(1, times=2)), "A": healer, "B": hero(1, fate=fate, **SCORES)}
        watch = watched(fight_of("osr-mighty", cast), Aim.FOCUS)
        words = " ".join(f"{line.text} {line.working}" for line in watch.report()[1][:12])
        assert saved_by in words.partition("Salve")[0]


def test_a_side_that_acts_together_spreads_out_and_then_counts_only_its_highest_roll():
    cast = {"A": hero(20, dex=0), "B": hero(20, dex=0), "F1": foe(9, sure(1)), "F2": foe(9, sure(2))}
    lines = told(fight_of("cairn", cast | {"F3": foe(9, sure(3))}), Aim.FOCUS)
    assert lines[:2] == [f"{name} is too slow to act in the first round." for name in "AB"]
    assert [line for line in lines if "Blow" in line][:2] == ["F3's Blow 3 hits A.", "F2's Blow 2 hits B."]


def test_an_area_that_ends_the_fight_leaves_the_rest_of_the_side_nothing_to_do():
    cast = {"A": hero(1, str=1), "F1": foe(9, sure(1)), "F2": foe(9, sure(9, area=True))}
    tally = forecast(fight_of("cairn", cast), 5, seed=1)
    assert (tally.all_die, tally.rounds) == (5, 5)


def test_an_endless_fight_stops_and_is_no_win():
    fight = fight_of("plain", {"A": hero(9), "B": foe(9)})
    tally = forecast(fight, 3)
    assert (tally.wins, tally.undecided, tally.mean(tally.rounds)) == (0, 3, 100)
    assert watched(fight).report()[0] == "After 100 rounds nobody has won."


def test_a_huge_fight_pauses_often_and_its_log_is_cut_short():
    cast = {"A": hero(9999, sure(1)), **{f"F{number}": foe(9999, sure(0)) for number in range(199)}}
    fight = fight_of("plain", cast)
    play = Play(Board(fight), Aim.SPREAD, Random(0))
    next(play.steps())
    assert play.board.fight.round == 1
    ending, lines = watched(fight).report()
    assert (ending, len(lines)) == ("The fight goes on for too long to tell.", MOST_LINES)
