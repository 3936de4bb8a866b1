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
from engine.forecast.watching import Watch
from engine.forecast.wording import amount, how_often, margin, percent, sides, verdict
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
        ({"A": hero(1, sure(1)), "B": foe(1, sure(1, when="reaction"))}, "No enemy has an attack"),
    ],
)
def test_with_too_little_it_says_so(cast, reason):
    assert reason in caveats.too_little(fight_of("plain", cast))


def test_it_lists_what_it_could_not_use_and_what_it_assumes():
    cast = {"Tove": hero(9), "Odo": hero(9, sure(1, when="reaction")), "Wren": hero(9, sure(1)), "Pell": hero(1)}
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
        "These conditions change no roll: Hexed.",
        "Those who are dead already are not counted: Pell.",
        "Odo's Bless counts only through the conditions and effects tied to it.",
        "Not played for Odo: Blow 1.",
        "Not played for Imp: legendary actions.",
    ]
    assert "no reactions" in " ".join(caveats.assumptions(fight, Aim.SPREAD))
    many = fight_of("plain", {name: hero(1) for name in "ABCDEFGH"})
    assert list(caveats.unused(many, {})) == ["A, B, C, D, E and 3 more have no attacks."]
    assert list(caveats.unused(standard_fight("plain"), {})) == []


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (
            {"wins": 820, "death_or_defeat": 350},
            "One time in three, it ends in a death or a defeat.",
        ),
        (
            {"defeated": 1000, "death_or_defeat": 1000},
            "Almost every time, it ends in a death or a defeat.",
        ),
        (
            {"wins": 1000, "anyone_falls": 500},
            "A death or a defeat is unlikely, but someone may fall.",
        ),
        ({"wins": 1000}, "A death or a defeat is unlikely, and so is a fall."),
        (
            {"wins": 100, "undecided": 900},
            "Nine times in ten, nobody has won after 100 rounds.",
        ),
        (
            {"wins": 250, "undecided": 500, "defeated": 250, "death_or_defeat": 250},
            "One time in four, it ends in a death or a defeat. Half the time, nobody has won after 100 rounds.",
        ),
    ],
)
def test_the_verdict_is_in_plain_words(counts, words):
    assert verdict(replace(Tally({}, fights=1000), **counts)) == words


def test_the_words_fit_the_figure_for_every_chance():
    names = "one two three four five six seven eight nine ten twelve fifteen nineteen twenty twenty-five thirty fifty"
    numbers = dict(zip(names.split(), [*range(1, 11), 12, 15, 19, 20, 25, 30, 50], strict=True)) | {"hundred": 100}
    loose = {"Nearly half": (43, 49), "Half": (48, 52), "Just over half": (51, 57), "Almost every time": (97, 100)}
    for chance in (each / 1000 for each in range(8, 1001)):
        words, shown = how_often(chance), round(round(chance, 2) * 100)
        if " in " in words:
            first, *_, last = words.lower().split()
            meant = 100 * numbers[first] / numbers[last]
            assert abs(meant - shown) <= min(3.4, meant / 5), (chance, words)
        else:
            low, high = loose[words.removesuffix(" the time")]
            assert low <= shown <= high, (chance, words)
    assert how_often(0.41) == "Two times in five"


def test_it_names_the_sides_by_kind():
    cast = {"Ada": hero(9), "Tam": foe(2) | {"ally": True}, "Rat 1": foe(2), "Rat 2": foe(3), "Ogre": foe(9)}
    assert sides(fight_of("plain", cast)) == "Ada and Tam against Ogre and 2 Rats"


def test_no_figure_claims_more_than_it_knows():
    assert [percent(each) for each in (0, 0.5, 1)] == ["<1%", "50%", ">99%"]
    assert [amount(each) for each in (0, 0.01, 0.84, 23.4)] == ["0.0", "<0.1", "0.8", "23"]
    assert margin(Tally({}, fights=10_000, wins=5_000)) == "10,000 fights, within 1 point"
