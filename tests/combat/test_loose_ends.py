"""Stale pages, and what is left hanging when someone falls, leaves or is edited."""

import pytest

from characters.models import Creature, Rolls
from combat.models import Encounter
from tests.game import Game, snapshot
from tests.spells import caster

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("player", [None, "Ash"])
def test_an_attack_that_is_gone_is_refused_by_name(method, player):
    game = Game("5e-2024", Ash=caster("Axe, 1"), Hag=caster("SecretBite, 1", role="villain"))
    send = getattr(game.client(player), method)
    for address in (
        game.url("attack", by=game.ids["Ash"], **{"with": "Sword"}),
        game.url("write-attack", "Ash", name="Sword"),
    ):
        response = send(address)
        assert response.status_code == (422 if method == "post" else 200)
        assert "Ash has no attack called “Sword”." in response.text
    assert "Ash has no counter called “Gold”." in send(game.url("counter", "Ash", name="Gold")).text
    if player:
        for name in ("SecretBite", "Sword"):
            assert send(game.url("attack", by=game.ids["Hag"], **{"with": name})).status_code == 404


@pytest.mark.parametrize("page", ["attack", "attack-odds"])
@pytest.mark.parametrize(
    ("asked", "cause"), [({"all": 1}, "Bo has no ordinary attack ready."), ({"with": "Axe"}, "no attack called")]
)
def test_the_attack_bar_is_told_why_an_attack_cannot_be_made(page, asked, cause):
    game = Game("5e-2024", Ash=caster(), Bo=caster("Bow, 1, spends 1 Arrows", counters=["Arrows 0"], role="npc"))
    sent = {"by": game.ids["Bo"], "who": game.ids["Ash"], **asked}
    assert cause in game.client().post(game.url(page), sent, headers={"HX-Request": "true"}).text


def test_initiative_dice_count_only_for_the_round_that_asked():
    game = Game(settings={"reroll_initiative": True})
    Encounter.prepare(game.campaign, "", {game.ids["Korg"]: None}, by=game.gm).start(by=game.gm)
    gm, player = game.client(), game.client("Korg")
    seen = game.fight.turn_version
    assert f'name="seen" value="{seen}"' in gm.get(game.fight.get_absolute_url()).text
    assert f'name="seen" value="{seen}"' in player.get(game.url("sheet", "Korg")).text
    assert gm.post(game.url("initiative", game.fight.pk), {"seen": seen}).status_code == 302
    game.fight.next_turn(by=game.gm)
    before = snapshot(game.campaign)
    assert "another round" in gm.post(game.url("initiative", game.fight.pk), {"seen": seen}).text
    assert "another round" in player.post(game.url("initiative-die", "Korg"), {"seen": seen, "die": 3}).text
    assert snapshot(game.campaign) == before
    fresh = {"seen": game.fight.turn_version, "die": 3}
    assert player.post(game.url("initiative-die", "Korg"), fresh).status_code == 302


@pytest.fixture
def storm():
    """Ash and Bo have phones, on which to roll against the hag's storm."""
    game = Game("5e-2024", Hag=caster("Storm, DEX 30, 8, area", role="villain"), Ash=caster(), Bo=caster())
    game.seat("Ash"), game.seat("Bo")
    return game


def ask(game):
    Rolls(game.campaign).hold_attack(game.ids["Hag"], "Storm", [game.ids["Ash"], game.ids["Bo"]], {}, by=game.gm)
    return game


@pytest.mark.parametrize(
    ("in_a_fight", "accident"),
    [
        (True, lambda game: game.hit("Bo", 200)),
        (False, lambda game: game.do("attack", ["Bo"], by="Ash", **{"with": "Doom"})),
        (True, lambda game: game.do("condition", "Bo", name="Stunned")),
        (True, lambda game: game.fight.cast.leave(game.place("Bo"), by=game.gm)),
        (False, lambda game: Encounter.retire_character(game.character("Bo"), by=game.gm)),
    ],
)
def test_a_held_attack_lands_once_nobody_is_left_to_answer(storm, in_a_fight, accident):
    storm.character("Ash").perform("attacks", {"attacks": ["Doom, 200"]}, by=storm.gm)
    if in_a_fight:
        storm.do("start", initiative={"Hag": 3, "Ash": 2, "Bo": 1})
    ask(storm).act(storm.client("Ash"), "check", "Ash", seen=storm.sheet("Ash").save.check.id, roll=2)
    accident(storm)
    assert not storm.expect("Ash", hp=42).sheet("Hag").held
    # Once the GM has taken the landing back, it is for them to say.
    assert storm.do("undo").hit("Ash", 1).expect("Ash", hp=49).sheet("Hag").held


@pytest.mark.parametrize(
    "begin",
    [lambda order, gm: order.roll_initiative({}, by=gm), lambda order, gm: order.reroll(by=gm)],
)
def test_beginning_a_round_lands_a_held_attack(storm, begin):
    Encounter.prepare(storm.campaign, "", dict.fromkeys(storm.ids.values()), by=storm.gm).start(by=storm.gm)
    begin(ask(storm).fight.turn_order, storm.gm)
    storm.expect("Ash", hp=42)


def test_starting_an_encounter_lands_a_held_attack(storm):
    ask(storm).do("start", initiative={"Hag": 3, "Ash": 2, "Bo": 1}).expect("Ash", hp=42)


def test_new_initiative_in_mid_turn_leaves_it_waiting_and_giving_the_turn_does_not(storm):
    order = ask(storm.do("start", initiative={"Hag": 3, "Ash": 2, "Bo": 1})).fight.turn_order
    order.reroll(by=storm.gm)
    storm.expect("Ash", hp=50)
    order.give_turn(storm.place("Bo"), by=storm.gm)
    storm.expect("Ash", hp=42)


@pytest.mark.parametrize("fighters", [("Crab", "Ash"), ("Crab",), ()])
def test_a_holder_who_leaves_or_retires_lets_go(fighters):
    game = Game("5e-2024", Ash=caster(), Crab=caster("Claw, 1, grappled, escape DC 13", role="npc"))
    if fighters:
        game.do("start", initiative=dict.fromkeys(fighters, 1))
    game.do("attack", ["Ash"], by="Crab", **{"with": "Claw"}).expect("Ash", conditions=["Grappled"])
    if fighters:
        game.fight.cast.leave(game.place("Crab"), by=game.gm)
    else:
        Encounter.retire_character(game.character("Crab"), by=game.gm)
    assert not game.sheet("Ash").conditions
    game.do("undo").expect("Ash", conditions=["Grappled"])


def test_only_a_creature_that_is_saved_as_it_spawns_is_in_the_fights_log():
    game = Game("5e-2024", Ash=caster()).do("start", initiative={"Ash": 1})
    gm, fight = game.client(), game.fight
    gm.post(game.url("new-creature"), {"name": "Wolf", "role": "npc", "max_hp": 9})
    gm.post(game.url("add-starters"))
    gm.post(game.url("spawn", fight.pk), {"name": "Rat", "max_hp": 2, "keep": "on"})
    assert Creature.find(game.campaign, "Wolf") and Creature.find(game.campaign, "Rat")
    entries = [each for each in game.campaign.entries.order_by("pk") if each.events[0]["kind"] == "bestiary"]
    assert [each.chapter_id == fight.chapter_id for each in entries] == [False, False, True]
