"""An adventure's figures, against what can be worked out by hand."""

import pickle
from dataclasses import replace
from itertools import product

import pytest

from combat.forecasts.worker import pickled
from engine.adventure import caveats
from engine.adventure.adventure import FightStage, RestStage, WaitStage
from engine.adventure.series import AdventureSeries, forecast
from engine.adventure.story import MOST_LINES_IN_ALL, AdventureTelling
from engine.fight import turns
from engine.forecast.batches import play_once
from engine.forecast.playing import Aim
from engine.limits import MOST_COMBATANTS, MOST_STAGES
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from tests.forecasts import STANDARD, scene_of
from tests.forecasts.adventures import (
    NIGHT,
    Walk,
    adventure_of,
    against,
    already,
    ambusher,
    blow,
    in_genre,
    scene_adventure,
)
from tests.forecasts.choosing import foe, hero

RAT = against("Rat")


def rats(stages, damage, **party):
    """Each rat bites once, and is killed. Whoever reaches 0 HP is dead."""
    cast = {"Rat": ambusher(blow(damage))} | (party or {"A": hero(blow(1), hp=6)})
    return adventure_of("plain", stages, cast, at_zero="dead")


@pytest.mark.slow
def test_three_bites_of_1d4_and_a_night_give_what_every_roll_of_the_dice_gives():
    hp = [(6 - a, 6 - a - b, 6 - a - b + 1 - c) for a, b, c in product(range(1, 5), repeat=3)]
    reach_the_last = [each for each in hp if each[1] > 0]
    finish = [each for each in reach_the_last if each[2] > 0]

    tally = forecast(rats([RAT, RAT, NIGHT, RAT], "1d4"), 1500)

    def near(chance):
        return pytest.approx(chance, abs=0.04)

    assert tally.mean(tally.wins) == near(len(finish) / 64)
    assert tally.defeated == tally.death_or_defeat == tally.all_die == tally.fights - tally.wins
    assert [tally.reached(index) for index in (0, 1, 3)] == [1, 1, near(len(reach_the_last) / 64)]
    assert [tally.at(index).risk for index in (0, 1, 3)] == [0, near(6 / 16), near(1 - len(finish) / 40)]
    before_the_last = sum(each[1] + 1 for each in reach_the_last) / 40 / 6
    assert [tally.at(index).share_of_hp for index in (0, 1, 3)] == [1, near(3.5 / 6), near(before_the_last)]
    assert tally.rounds == sum(each.fights for each in tally.stages.values())


def test_it_ends_with_the_first_fight_that_is_not_won():
    series = AdventureSeries(rats([RAT] * 4, 2))
    tally = forecast(series.adventure, 3)
    assert (tally.wins, tally.defeated, tally.worst_stage) == (0, 3, 2)
    assert (tally.reached(3), tally.at(3).risk, tally.at(3).share_of_hp) == (0, 0, 0)
    assert play_once(series.if_fresh(2), 0, 0).wins == 1


def test_a_fight_that_nobody_wins_ends_it_too():
    adventure = adventure_of("plain", [RAT, RAT], {"A": hero(), "Rat": foe()})
    tally = forecast(adventure, 1)
    assert (tally.wins, tally.undecided, tally.defeated, tally.reached(1), tally.worst_stage) == (0, 1, 0, 0, None)
    assert "nobody has won" in told(adventure).chapters[0].text


def test_the_dead_are_carried_along_and_die_only_once():
    party = {"A": hero(blow(1), hp=9), "B": hero(hp=1)}
    tally = forecast(rats([RAT, NIGHT, {"wait": 2}, RAT], 2, **party), 2, Aim.FOCUS)
    assert (tally.wins, tally.anyone_dies, tally.all_die, tally.death_or_defeat) == (2, 2, 0, 2)
    last = tally.at(3)
    assert (tally.at(0).anyone_dies, last.anyone_dies, last.share_of_hp, last.down_before) == (2, 0, 0.9, 2)


def test_it_goes_wrong_where_the_first_death_is():
    tally = forecast(rats([RAT, RAT], 2, A=hero(blow(1), hp=2), B=hero(hp=1)), 1, Aim.FOCUS)
    assert [(each.death_or_defeat, each.goes_wrong) for each in tally.stages.values()] == [(1, 1), (1, 0)]


def test_a_fight_has_the_same_dice_whatever_the_rests_before_it_rolled():
    cast = {"A": hero(blow("1d4"), hp=999), "Rat": foe(blow("1d20"), hp=9)}
    adventure = adventure_of("plain", [RAT, {"rest": 3}, RAT], cast)
    walks = [Walk(in_genre(adventure, genre)) for genre in ("high-fantasy", "horror")]
    assert walks[0].arrives[2]["A"].hp > walks[1].arrives[2]["A"].hp
    assert len({each.arrives[2]["A"].hp - each.leaves[2]["A"].hp for each in walks}) == 1


@pytest.mark.slow
def test_the_ashen_road_is_grittier_as_horror():
    road = scene_adventure("ashen-road")
    easy, hard = (forecast(in_genre(road, genre), 40) for genre in ("superhero", "horror"))
    assert easy.at(0) == hard.at(0)
    assert easy.risk + 0.2 < hard.risk and hard.worst_stage == 4


def test_a_fight_under_way_is_played_on_by_those_who_are_in_it():
    adventure = rats([RAT, RAT], 1, A=hero(blow(1), hp=6), B=hero({"name": "Cure", "heals": "1"}, hp=6))
    running = turns.start(turns.leave(adventure.fights[0], adventure.party[1].key).fight).fight
    adventure = already(replace(adventure, stages=(FightStage("Now", running), adventure.stages[1])), "A", hp=2)
    walk = Walk(adventure)
    assert (walk.cures(0), walk.leaves[0]["A"].hp, walk.arrives[1]["A"].hp) == ([], 1, 3)
    assert forecast(adventure, 1).wins == 1 and not caveats.too_little(adventure)


def test_the_party_joins_a_fight_that_was_prepared_without_it():
    adventure = rats([RAT], 1)
    empty = turns.leave(adventure.fights[0], adventure.party[0].key).fight
    assert Walk(replace(adventure, stages=(FightStage("Rat", empty),))).leaves[0]["A"].hp == 5


@pytest.mark.parametrize("ruleset", STANDARD)
@pytest.mark.slow
def test_every_game_plays_and_tells_one_with_each_of_its_rests(ruleset):
    cast = scene_of(ruleset)["characters"]
    fight = against(*(name for name, values in cast.items() if values.get("role", "hero") != "hero"))
    adventure = adventure_of(ruleset, [fight], cast, scars=True)
    between = [*(RestStage(name, 2, True) for name in adventure.ruleset.rests_by_name), WaitStage(3)]
    adventure = replace(adventure, stages=tuple(stage for each in between for stage in (adventure.stages[0], each)))
    series = pickle.loads(pickled(AdventureSeries(adventure)))
    assert series == AdventureSeries(adventure) and not caveats.too_little(adventure)
    tally = forecast(series.adventure, 10)
    assert tally.wins + tally.defeated == 10 and tally.at(2).fights == tally.at(0).wins > 0
    assert all(each.title and each.text for each in told(adventure).chapters)


def told(adventure, aim=Aim.SPREAD):
    return play_once(AdventureTelling(adventure, aim, 0), 0, 0)


def test_one_is_told_as_a_story():
    party = {"A": hero(blow(1), {"name": "Cure", "heals": "1", "uses": 1}, hp=5), "B": hero(hp=1)}
    story = told(rats([RAT | {"name": "The cellar"}, {"wait": 1}, RAT, NIGHT, RAT, RAT], 3, **party), Aim.FOCUS)
    assert [(each.title, each.text) for each in story.chapters[:2]] == [
        (
            "The cellar",
            "The heroes arrive with 6 of 6 HP. B dies. The party wins in 1 round, and leaves with 5 of 5 HP.",
        ),
        ("A wait of 1 hour", "It gives back no HP. The heroes have 5 of 5 HP."),
    ]
    assert story.chapters[3].text == "Healing gives A 1 HP. It gives A 1 HP. The heroes have 4 of 5 HP."
    assert story.ending == "The adventure ends at “Rat”. A and B are dead."
    assert any("Rat" in line.text for line in story.chapters[0].log)


def test_a_story_names_scars_falls_and_who_is_carried():
    cast = {"A": hero(blow(1), hp=9), "B": hero(hp=1), "Rat": ambusher(blow(1))}
    story = told(adventure_of("plain", [RAT, RAT, NIGHT], cast, at_zero="dying", scars=True), Aim.FOCUS)
    first, second, night = (each.text for each in story.chapters)
    assert "B falls. It scars B (" in first and "carrying B." in second and "B wakes." in night
    assert story.ending == "The party finishes the adventure. No hero dies."


@pytest.mark.slow
def test_a_long_story_is_played_to_its_end_with_its_log_cut_short():
    cast = {"A": hero(blow(1, times=20), hp=9), "Rat": foe(hp=1400)}
    story = told(adventure_of("plain", [RAT] * 5, cast))
    assert story.ending.startswith("The party finishes")
    assert sum(len(each.log) for each in story.chapters) <= MOST_LINES_IN_ALL + 5
    assert story.chapters[-1].log[-1].text == "The rest is too long to tell."


def test_it_says_when_it_has_too_little_to_go_on():
    adventure = rats([NIGHT, RAT], 1)
    crowd = tuple(adventure.party[0].but(key=-key) for key in range(MOST_COMBATANTS))
    assert "no living hero" in caveats.too_little(already(adventure, "A", status=Status.DEAD))
    assert "no fight ahead" in caveats.too_little(replace(adventure, stages=adventure.stages[:1]))
    assert caveats.too_little(already(adventure, "A", attacks=())).startswith("Rat: Nobody in the party has an attack")
    assert "holds at most" in caveats.too_little(replace(adventure, party=crowd))


def test_it_says_once_what_it_left_out_and_never_that_nobody_saves():
    adventure = rats([RAT, RAT], 1, A=hero(blow(1)), B=hero())
    assert caveats.unused(adventure, {}) == ["B has no attacks."]
    assumptions = " ".join(caveats.assumptions(adventure, Aim.SPREAD))
    assert "this fight's share" in assumptions and "Nobody saves" not in assumptions


def test_too_many_stages_are_refused():
    adventure = rats([RAT] * MOST_STAGES, 1)
    with pytest.raises(Refusal, match=f"at most {MOST_STAGES} stages"):
        replace(adventure, stages=(*adventure.stages, WaitStage(1)))
