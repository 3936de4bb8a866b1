"""How a simulated fight ends, and what is said of it."""

import pytest

from engine.forecast.batches import play_once
from engine.forecast.playing import Aim
from engine.forecast.series import forecast
from engine.forecast.study import Recovery
from engine.forecast.wording import mercy, verdict
from tests.forecasts import fight_of
from tests.forecasts.test_playing import SCORES, TRAITS, foe, hero, sure, watched

BLEEDING = {"name": "Bleeding", "damage": 1}


def rout():
    """The one hero is knocked out, and so never dies."""
    return fight_of("plain", {"Ogre": foe(9, sure(5)), "A": hero(1, sure(1))}, at_zero="unconscious")


def given(fight, action, key, **values):
    return fight.perform(action, [key], values).fight


def test_a_rout_that_kills_nobody_is_not_called_safe():
    tally = forecast(rout(), 5)
    assert verdict(tally) == "Almost every time, it ends in a death or a defeat."
    assert (tally.wins, tally.defeated, tally.death_or_defeat, tally.anyone_dies) == (0, 5, 5, 0)
    assert "at its enemies' mercy" in mercy(tally)
    assert watched(rout()).report()[0] == "The party is defeated in 1 round. Whoever lives is at the enemies' mercy."


def test_a_rout_is_given_no_days_of_rest():
    assert play_once(Recovery(rout(), Aim.SPREAD, (rout().context.rates,)), 0, 0).by_genre == ({},)


def test_a_death_in_a_fight_that_is_won_counts_and_is_no_defeat():
    fight = fight_of("plain", {"Foe": foe(1, sure(1)), "A": hero(1), "B": hero(9, sure(1))}, at_zero="dead")
    tally = forecast(fight, 5, Aim.FOCUS)
    assert (tally.wins, tally.defeated, tally.death_or_defeat, mercy(tally)) == (5, 0, 5, "")
    assert watched(fight, Aim.FOCUS).report()[0] == "The party wins in 1 round. A dies."


@pytest.mark.parametrize(
    ("ruleset", "values"),
    [("5e-2024", {}), ("osr-mighty", SCORES | {"fate": 9}), ("atomic", TRAITS), ("plain", {})],
)
def test_enemies_who_finish_the_fallen_finish_the_last_hero_too(ruleset, values):
    cast = {"Foe": foe(99, sure(1, times=2)), "A": hero(2, **values), "B": hero(2, **values)}
    fight = fight_of(ruleset, cast, dying_rounds=1)
    assert forecast(fight, 30, Aim.FINISH, seed=0).all_die == 30
    assert watched(fight, Aim.FINISH).report()[0].endswith(". A and B die.")


def test_a_hero_who_gets_up_after_the_defeat_is_defeated_still():
    fight = fight_of("5e-2024", {"Foe": foe(1, sure(1)), "A": hero(1, sure(9))})
    plays = [watched(fight, seed=seed).play for seed in range(30)]
    assert any(play.board.fight.sheets[2].conscious for play in plays)
    assert {(play.defeated, play.rounds, play.board.fight.sheets[1].hp) for play in plays} == {(True, 1, 1)}
    assert not any(play.board.dying_heroes() for play in plays)


def test_the_petrified_are_out_of_the_fight():
    fight = fight_of("5e-2024", {"A": hero(99, sure(1)), "Foe": foe(99, sure(1))})
    statue, stone_foe = (given(fight, "condition", key, name="Petrified") for key in (1, 2))
    lost, won = forecast(statue, 3), forecast(stone_foe, 3)
    assert (lost.wins, lost.rounds, lost.falls[1], lost.anyone_dies) == (0, 3, 3, 0)
    assert (won.wins, won.rounds, won.anyone_falls) == (3, 3, 0)
    assert (lost.defeated, forecast(statue, 3, Aim.FINISH).all_die) == (3, 3)


def test_nobody_aims_at_a_statue():
    fight = fight_of("5e-2024", {"A": hero(9, sure(2)), "Statue": foe(1), "Foe": foe(2, sure(9))})
    tally = forecast(given(fight, "condition", 2, name="Petrified"), 3)
    assert (tally.wins, tally.anyone_falls) == (3, 0)


def test_harmful_effects_end_once_it_is_decided_and_healing_ones_go_on():
    fight = fight_of("plain", {"A": hero(1), "B": hero(1), "C": hero(1), "Foe": foe(1)}, dying_rounds=1)
    for key in (2, 3):
        fight = given(given(fight, "damage", key, amount=1), "effect", key, **BLEEDING)
    fight = given(given(fight, "effect", 3, name="Mending", heal=1), "damage", 4, amount=1)
    tally = forecast(fight, 3)
    assert (tally.wins, tally.anyone_dies) == (3, 0)


def test_in_cairn_the_dying_die_only_if_nobody_can_help():
    fight = fight_of("cairn", {"A": hero(1), "B": hero(1), "Foe": foe(1, str=1)})
    a, b, enemy = fight.sheets.values()
    dying = [fight.ruleset.correct(each, fight.context, {"status": "dying"}).sheet for each in (a, b)]
    won = forecast(fight.but(sheets={1: dying[0], 2: b, 3: enemy.killed()}), 9)
    lost = forecast(fight.but(sheets={1: dying[0], 2: dying[1], 3: enemy}), 9)
    assert (won.wins, won.anyone_dies, lost.wins, lost.all_die) == (9, 0, 0, 9)


def test_the_dying_are_played_out_past_the_hundredth_round():
    fight = fight_of("plain", {"Foe": foe(9, sure(1)), "A": hero(100)})
    tally = forecast(fight, 1)
    assert (tally.undecided, tally.rounds, tally.all_die) == (0, 100, 1)


def test_nothing_of_the_round_after_the_hundredth_is_played():
    fight = given(fight_of("plain", {"A": hero(100), "Foe": foe(9)}), "effect", 1, **BLEEDING)
    tally = forecast(fight, 1)
    assert (tally.undecided, tally.anyone_falls, tally.defeated, tally.death_or_defeat) == (1, 0, 0, 0)


def test_a_dying_that_cannot_end_does_not_hold_up_the_forecast():
    fight = fight_of("atomic", {"Foe": foe(9, sure(2)), "A": hero(1, **TRAITS)})
    endless = fight.sheets[2].but(death_limit=-9, dying_rate=0, revive_bonus=-20)
    play = watched(fight.but(sheets={**fight.sheets, 2: endless})).play
    assert (play.defeated, play.rounds, play.board.fight.round) == (True, 1, 101)
