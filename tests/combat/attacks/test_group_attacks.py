"""The server chooses which member of a group attacks."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = Game("5e-2024", Ash={"max_hp": 50}).do("start", initiative={"Ash": 9})
    gm, wolf = game.client(), {"name": "Wolf", "role": "npc", "max_hp": 9, "attacks": "Bite, 1"}
    assert gm.post(game.url("new-creature"), wolf).status_code == 302
    gm.post(game.url("spawn", game.fight.pk), {"name": "3 Wolf", "initiative": 5})
    game.ids |= {each.character.name: each.character_id for each in game.fight.order()}
    return game.do("next")


def bite(game, by, who="Ash", **said):
    """Returns whom the console then has next to attack."""
    gm = game.client()
    sent = {"by": game.ids[by], "with": "Bite", "who": game.ids[who], **said}
    assert gm.post(game.url("attack"), sent).status_code == 302
    return gm.get(game.fight.get_absolute_url()).context["fight"].stat_block.name


def biters(game):
    return [each.character.name for each in game.fight.order() for _ in each.made]


def test_pages_that_all_name_the_first_member_reach_each_in_turn(game):
    assert [bite(game, "Wolf 1", any_member=1) for _ in range(3)] == ["Wolf 2", "Wolf 3", "Wolf 1"]
    assert biters(game) == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_a_member_who_is_picked_attacks_even_twice(game):
    assert [bite(game, "Wolf 2") for _ in range(2)] == ["Wolf 1", "Wolf 1"]
    assert biters(game) == ["Wolf 2", "Wolf 2"]


def test_the_dead_and_the_target_are_passed_over(game):
    bite(game.hit("Wolf 1", 9), "Wolf 1", who="Wolf 2", any_member=1)
    assert biters(game) == ["Wolf 3"]


@pytest.mark.parametrize("first", ["Low blow, d4, once per turn", "Fire, d4, each turn"])
def test_in_cairn_others_are_offered_with_an_attack_that_can_be_joined(first):
    foe = {"role": "npc", "max_hp": 5, "attacks": [first, "Club, d6"]}
    game = Game("cairn", Ash={"max_hp": 50}, Bo=foe, Cy=foe)
    address, browser = game.url("attack", by=game.ids["Bo"], **{"with": "Club"}), game.client()
    [(joiner, _)] = browser.get(address).context["form"].fields["joined_by"].choices
    assert browser.post(address, {"who": game.ids["Ash"], "joined_by": joiner}).status_code == 302
