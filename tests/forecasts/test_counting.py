"""Tallies, their margins, and adding them up in any order."""

from random import Random

import pytest

from engine.forecast.batches import BATCH, Count, play_once
from engine.forecast.board import Board
from engine.forecast.series import Series, forecast
from engine.forecast.tally import Tally, Within, interval
from tests.forecasts import fight_of, standard_fight


def duel(ruleset, hero, blow, **settings):
    """The foe strikes once, and then falls to the hero if they still stand."""
    foe = {"role": "npc", "max_hp": 1, "attacks": [{"name": "Club", "damage": str(blow)}]}
    hero = {"attacks": [{"name": "Axe", "damage": "99"}], **hero}
    return fight_of(ruleset, {"Foe": foe, "A": hero}, **settings)


def test_tallies_add_up_in_any_order():
    fight = standard_fight("osr-mighty", scars=True)
    a, b, c = (play_once(Series(fight), 5, number) for number in range(3))
    assert c + (b + a) == forecast(fight, 3, seed=5)
    assert (a + b).rounds == a.rounds + b.rounds and (a + b).costs["HP"] == a.costs["HP"] + b.costs["HP"] > 0


@pytest.mark.parametrize(("blow", "lost"), [(4, 4), (50, 9)])
def test_a_fight_costs_no_more_hp_than_they_had(blow, lost):
    assert forecast(duel("plain", {"max_hp": 9}, blow, at_zero="dead"), 2).mean_costs == {"HP": lost}


def test_a_hero_who_ends_with_more_hp_has_lost_none():
    fight = duel("plain", {"max_hp": 20}, 1).perform("damage", [2], {"amount": 10}).fight
    fight = fight.perform("effect", [2], {"name": "Mending", "heal": 5}).fight
    assert forecast(fight, 1).mean_costs == {}


@pytest.mark.parametrize(
    ("ruleset", "values", "after", "costs"),
    [
        (
            "osr-mighty",
            {"mighty": 3, "deft": 1, "smart": 1, "max_ap": 3},
            {"ap": 1, "fate": 2, "wounds": 3},
            {"armor": 2, "fate points": 1, "wounds": 3},
        ),
        ("cairn", {"str": 10, "dex": 10, "wil": 10}, {"str_lost": 4}, {"STR": 4}),
        ("5e-2024", {"counters": ["Level 1 slots 3/4", "Arrows 20"]}, {"counters": ()}, {"spell slots": 3}),
    ],
)
def test_each_game_names_its_own_costs(ruleset, values, after, costs):
    fight = fight_of(ruleset, {"A": {"max_hp": 9, **values}})
    assert fight.ruleset.tactics.costs(fight.sheets[1], fight.sheets[1].but(**after)) == costs


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_rare_risk_needs_fewer_fights_than_an_even_one():
    rare, even = (Tally({}, fights=300, death_or_defeat=count, anyone_falls=150) for count in (6, 150))
    assert Within(0.03)(rare) and not Within(0.03)(even) and not Within(0.03, others=0.03)(rare)
    assert rare.margin == even.risk_margin
    assert not Within(1)(Tally({}, fights=5))


def test_a_count_stops_at_the_same_play_however_the_batches_are_cut_and_come_back():
    for seed in range(30):
        chance, count, out = Random(seed), Count(1000, lambda plays: len(plays) > 2.5 * BATCH), []
        while not count.finished:
            while count.has_more and len(out) < 4:
                out.append(count.hand_out())
            numbers = out.pop(chance.randrange(len(out)))
            played = chance.randint(1, len(numbers))
            count.add(numbers[:played], list(numbers[:played]))
            count.give_back(numbers[played:])
        assert count.tally == list(range(3 * BATCH)) and not count.has_more


def test_a_count_hands_out_no_more_than_the_most():
    count = Count(BATCH + 3)
    for numbers in (count.hand_out(), count.hand_out()):
        assert not count.has_more and not count.finished
        count.add(numbers, len(numbers))
    assert (count.finished, count.tally) == (True, BATCH + 3)


@pytest.mark.parametrize("ruleset", ["plain", "5e-2024"])
@pytest.mark.parametrize(("damage", "falls"), [(5, True), (4, False)])
def test_a_hero_who_is_dropped_and_healed_as_one_turn_starts_has_fallen(ruleset, damage, falls):
    fight = duel(ruleset, {"max_hp": 5}, 0)
    for effect in ({"damage": damage}, {"heal": 2}):
        fight = fight.perform("effect", [2], {"name": "Spell", "turns": 1, **effect}).fight
    board = Board(fight)
    board.pass_turn()
    assert (board.down, board.fallen) == (set(), {2} if falls else set())
