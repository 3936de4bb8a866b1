"""Tuning, rest, and what a forecast says of itself."""

from dataclasses import replace
from functools import reduce
from math import inf
from operator import add

import pytest

from engine.fight import turns
from engine.forecast import caveats
from engine.forecast.batches import play_once
from engine.forecast.playing import Aim
from engine.forecast.resting import days_to_recover, rest_everyone, within
from engine.forecast.study import Recovery, Telling, under_ruleset
from engine.forecast.tally import Tally
from engine.forecast.tuning import crowds, resized, sizes_to_try
from engine.forecast.watching import Watch
from engine.forecast.wording import margin, percent, verdict
from engine.rest.rates import read_rate
from rulesets import RULESETS
from tests.forecasts import fight_of, standard_fight
from tests.forecasts.test_playing import foe, hero, sure


def test_a_study_compares_rulesets_and_genres():
    fight, track = standard_fight("osr-mighty", started=False), RULESETS["osr-track"]
    assert under_ruleset(fight, track, track.settings_from({})).context.ruleset == "osr-track"
    genres = tuple(dict.fromkeys(("wounds", "hp"), read_rate(rate)) for rate in ("all", "1", "never"))
    found = reduce(add, (play_once(Recovery(fight, Aim.SPREAD, genres), 0, number) for number in range(20)))
    quick, slow, never = (within(list(days.elements()), 0.95) for days in found.by_genre)
    assert quick <= 2 < slow < never == inf
    assert play_once(Telling(fight, Aim.SPREAD, 1), 0, 0)[0].startswith("The party")


def test_crowds_are_groups_or_else_those_who_are_alike():
    cast = {"A": hero(9), "Rat 1": foe(2), "Rat 2": foe(2), "Rat 3": foe(5), "Boss": hero(9, role="villain")}
    fight = fight_of("plain", cast, started=False)
    wolves = [fight.sheets[2].but(key=10 + n, name=f"Wolf {n}", max_hp=n, hp=n) for n in range(1, 19)]
    fight = turns.join(fight, [(wolf, None) for wolf in wolves], together=True).fight
    pack, rats, _ = crowds(fight)
    assert [(each.name, len(each.keys)) for each in crowds(fight)] == [("Wolf", 18), ("Rat", 2), ("Rat", 1)]
    assert (sizes_to_try(fight, pack), sizes_to_try(fight, rats)) == ([12, 15, 18, 21, 24], [1, 2, 3, 4, 5])
    assert [len(crowds(resized(fight, pack, size))[0].keys) for size in (12, 24)] == [12, 24]


def test_newcomers_copy_the_member_with_the_median_hp():
    fight = fight_of("plain", {"A": hero(9), "Rat": foe(2)}, started=False)
    wolves = [fight.sheets[2].but(key=10 + hp, name=f"Wolf {hp}", max_hp=hp, hp=hp) for hp in (16, 2, 9)]
    fight = turns.join(fight, [(wolf, None) for wolf in wolves], together=True).fight
    pack = crowds(fight)[0]
    assert resized(fight, pack, 4).sheets[27].max_hp == 9
    assert crowds(resized(fight, pack, 1))[1].keys == (26,)


def test_a_watched_fight_tells_the_order_once_it_is_rolled():
    fight = standard_fight("osr-mighty", reroll_initiative=True, scars=True)
    while not fight.awaits_initiative:
        fight = turns.next_turn(fight).fight
    for _ in range(2):
        fight = fight.perform("damage", [3], {"amount": 2}).fight
    assert fight.sheets[3].owed
    watch = Watch(fight, Aim.SPREAD, 0)
    list(watch.steps())
    texts = [line.text for line in watch.report()[1]]
    assert not texts[0].startswith("The order is")
    assert 1 <= sum(text.startswith("The order is") for text in texts) <= watch.board.fight.round - 1


def test_rest_is_the_games_own():
    fight = fight_of("cairn", {"A": hero(4)})
    ruleset, context, sheet = fight.ruleset, fight.context, fight.sheets[1]
    hurt = [sheet, sheet.but(hp=1), sheet.but(str_lost=2), sheet.but(hp=1, deprived_by_gm=True)]
    assert [days_to_recover(ruleset, context, each) for each in hurt] == [0, 1, 7, inf]
    days = []
    for heroes in (hurt[:3], [sheet.killed()]):
        list(rest_everyone(ruleset, context, heroes, {}, days))
    assert days == [7]


@pytest.mark.parametrize(
    ("cast", "reason"),
    [
        ({"B": foe(1, sure(1))}, "no living hero"),
        ({"A": hero(1, sure(1))}, "no enemy"),
        ({"A": hero(1), "B": foe(1, sure(1))}, "Nobody in the party has an attack"),
        ({"A": hero(1, sure(1)), "B": foe(1, sure(1, times=0))}, "No enemy has an attack"),
    ],
)
def test_with_too_little_it_says_so(cast, reason):
    assert reason in caveats.too_little(fight_of("plain", cast))


def test_it_lists_what_it_could_not_use_and_what_it_assumes():
    cast = {"Tove": hero(9), "Odo": hero(9, sure(1, times=0)), "Wren": hero(9, sure(1)), "Pell": hero(1)}
    fight = fight_of("5e-2024", cast | {"Imp": foe(9, sure(1))})
    for name, key, values in [
        ("concentrate", 2, {"name": "Bless"}),
        ("condition", 3, {"name": "Hexed"}),
        ("condition", 3, {"name": "Prone"}),
        ("damage", 4, {"amount": 9}),
    ]:
        fight = fight.perform(name, [key], values).fight
    assert not caveats.too_little(fight)
    assert list(caveats.unused(fight, {5: "### Legendary Actions"})) == [
        "Tove has no attacks.",
        "No attack that does harm is ready for Odo.",
        "Spare weapons are not used: Odo's Blow 1.",
        "These conditions change no roll: Hexed.",
        "Those who are dead already are not counted: Pell.",
        "Odo's Bless counts only through the conditions and effects tied to it.",
        "Not played for Imp: legendary actions.",
    ]
    assert "legendary actions" in " ".join(caveats.assumptions(fight, Aim.SPREAD))
    many = fight_of("plain", {name: hero(1) for name in "ABCDEFGH"})
    assert list(caveats.unused(many, {})) == ["A, B, C, D, E and 3 more have no attacks."]
    assert list(caveats.unused(standard_fight("plain"), {})) == []


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (
            {"wins": 820, "death_or_defeat": 350},
            "They will probably win. One time in three, it ends in a death or a defeat.",
        ),
        (
            {"defeated": 1000, "death_or_defeat": 1000},
            "They will almost surely lose. Almost every time, it ends in a death or a defeat.",
        ),
        (
            {"wins": 1000, "anyone_falls": 500},
            "They will almost surely win. Half the time, someone falls, but a death is unlikely.",
        ),
        ({"wins": 1000}, "They will almost surely win. Nobody is likely to fall."),
        (
            {"wins": 100, "undecided": 900},
            "Neither side is likely to finish the other. Most times, nobody has won after 100 rounds.",
        ),
        (
            {"wins": 250, "undecided": 500, "defeated": 250, "death_or_defeat": 250},
            "It could go either way. One time in four, it ends in a death or a defeat. "
            "Half the time, nobody has won after 100 rounds.",
        ),
    ],
)
def test_the_verdict_is_in_plain_words(counts, words):
    assert verdict(replace(Tally({}, fights=1000), **counts)) == words


def test_no_figure_claims_more_than_it_knows():
    assert [percent(each) for each in (0, 0.5, 1)] == ["<1%", "50%", ">99%"]
    assert margin(Tally({}, fights=10_000, wins=5_000)) == "10,000 fights, within 1 point"
