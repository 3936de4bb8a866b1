"""Hits, rest and names, in words that need no decoding."""

import pytest

from engine.bestiary.naming import name_of_one
from engine.rest.mending import next_gain_in_words
from engine.rest.rates import read_rate
from tests.play import Play


@pytest.mark.parametrize("game", ["osr-mighty", "5e-2024", "cairn", "plain"])
def test_a_hit_that_only_costs_its_amount_in_hp_gives_the_number_once(game):
    assert "Nayair takes 1." in Play(game).hit("Nayair", 1).log()


@pytest.mark.parametrize(
    ("amount", "nights", "banked", "words"),
    [("1", 7, 4, "after 3 more nights"), ("1", 1, 6, "after 1 more night"), ("never", 1, 6, "never")],
)
def test_the_next_gain_is_told_truly_when_the_rate_has_changed(amount, nights, banked, words):
    assert next_gain_in_words(read_rate(amount, nights), banked) == words


@pytest.mark.parametrize(
    ("game", "banked", "label"),
    [
        ("osr-mighty", "hp_nights", "HP next come back"),
        ("plain", "hp_nights", "HP next come back"),
        ("5e-2024", "nights", "Long rest ends"),
    ],
)
def test_a_sheet_with_more_nights_than_it_needs_waits_for_one(game, banked, label):
    play = Play(game)
    sheet = play.sheet("Nayair").but(**{banked: 60})
    assert (label, "after 1 more night") in play.ruleset.display.summary(sheet, play.context).facts


@pytest.mark.parametrize(
    ("typed", "one"),
    [
        ("goblins", "Goblin"),
        ("dire wolves", "Dire wolf"),
        ("Harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("witches", "Witch"),
        ("horses", "Horse"),
        ("spearmen", "Spearman"),
        ("swarms of rats", "Swarm of rats"),
        ("Pegasus", "Pegasus"),
        ("Cyclops", "Cyclops"),
        ("Cave Bear", "Cave Bear"),
    ],
)
def test_one_of_several_has_a_name_in_the_singular(typed, one):
    assert name_of_one(typed) == one
