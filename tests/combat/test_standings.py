"""What an ended fight goes on showing, and the names with which one starts."""

import pytest

from characters.models import CampaignRoster, Character
from combat.models import Encounter
from tests.factories import CreatureFactory, EncounterFactory
from tests.game import Game, snapshot, without_tokens

pytestmark = pytest.mark.django_db


def standings(game, fight, player=None):
    rows = game.client(player).get(fight.get_absolute_url()).context["fight"].rows
    return [(row.card.name, row.card.status, row.card.health.hp, row.card.health.max_hp) for row in rows]


@pytest.fixture
def party():
    game = Game("5e-2024", Ash={"max_hp": 20}, Bo={"max_hp": 12})
    return game.do("start", initiative={"Ash": 2, "Bo": 1})


@pytest.mark.parametrize("player", [None, "Ash"])
def test_a_hero_who_is_retired_and_then_deleted_keeps_their_row(party, player):
    fight, bo = party.fight, party.character("Bo")
    party.hit("Bo", 12).do("end")
    before = [("Ash", "standing", 20, 20), ("Bo", "dying", 0, 12)]
    Encounter.retire_character(bo, by=party.gm)
    assert standings(party, fight, player) == before
    page = party.client(player).get(fight.get_absolute_url())
    assert bo.get_absolute_url() not in page.text and not page.context["fight"].unsettled
    CampaignRoster(party.gm.campaign).delete_for_good(bo, by=party.gm)
    assert standings(party, fight, player) == before
    fight.refresh_from_db()
    assert [str(each) for each in fight.copy(by=party.gm).order()] == ["Ash"]


def test_an_ended_fight_shows_the_maximum_as_withering_left_it(party):
    fight = party.fight
    party.do("wither", "Ash", amount=5).do("end").do("rest", days=1)
    assert standings(party, fight)[0] == ("Ash", "standing", 15, 15)


def test_deleting_a_dead_hero_says_first_that_they_leave_the_memorial(party):
    party.hit("Bo", 99).do("end")
    for name in ("Ash", "Bo"):
        Encounter.retire_character(party.character(name), by=party.gm)
    asked = {name: party.client().get(party.url("delete-character", name)).text for name in ("Ash", "Bo")}
    assert "leave the Memorial" in asked["Bo"] and "leave the Memorial" not in asked["Ash"]


def wolves(game, count, *hidden):
    fight = EncounterFactory(campaign=game.campaign, entrants={game.ids["Korg"]: 9})
    wolf = CreatureFactory(campaign=game.campaign, name="Wolf").sheet
    fight.cast.spawn(wolf, count, {}, by=game.gm, initiative=1)
    for number in hidden:
        Character.objects.get(name=f"Wolf {number}").hide(True, by=game.gm)
    return fight, wolf


def names(fight):
    return [(each.name, each.hidden) for each in fight.chapter.creatures.all()]


def test_hiding_one_of_three_before_the_start_leaves_no_gap(game):
    fight, wolf = wolves(game, 3, 2)
    game.seat("Korg")
    before = snapshot(game.campaign)
    fight.start(by=game.gm)
    assert names(fight) == [("Wolf 1", False), ("Wolf", True), ("Wolf 2", False)]
    assert "Wolf 3 is now Wolf 2" in game.log()
    assert "Wolf 3" not in without_tokens(game.client("Korg").get(fight.get_absolute_url()))
    assert snapshot(game.do("undo").campaign)["characters"] == before["characters"]
    game.do("redo").fight.cast.spawn(wolf, 1, {}, by=game.gm)
    assert names(fight)[-1] == ("Wolf 3", False)


@pytest.mark.parametrize(
    ("count", "hidden", "expected"),
    [
        (2, [1], ["Wolf A", "Wolf"]),
        (4, [1, 3], ["Wolf A", "Wolf 1", "Wolf B", "Wolf 2"]),
        (2, [1, 2], ["Wolf A", "Wolf B"]),
        (2, [], ["Wolf 1", "Wolf 2"]),
    ],
)
def test_the_hidden_are_lettered_as_a_fight_starts(game, count, hidden, expected):
    fight, _ = wolves(game, count, *hidden)
    fight.start(by=game.gm)
    assert [name for name, _ in names(fight)] == expected


def test_those_whom_the_party_has_met_keep_their_numbers(game):
    fight, _ = wolves(game, 3)
    fight.start(by=game.gm)
    Character.objects.get(name="Wolf 2").hide(True, by=game.gm)
    fight.pause(by=game.gm)
    fight.start(by=game.gm)
    assert [name for name, _ in names(fight)] == ["Wolf 1", "Wolf 2", "Wolf 3"]
