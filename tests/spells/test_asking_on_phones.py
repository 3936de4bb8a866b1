"""A held attack through the pages: who sees what, who may undo what, and what ends the wait."""

import pytest

from characters.cards.log import recent_log
from characters.models import Rolls
from combat.models import Encounter
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game, snapshot, without_tokens
from tests.spells import caster

pytestmark = pytest.mark.django_db

STORM = "SecretStorm, DEX 30, 8 cold, half, area, 1 use"


@pytest.fixture
def game():
    hag = caster(STORM, role="villain")
    game = Game(
        "5e-2024", Hag=hag, Ash=caster("Axe, 99", "Blast, DEX 30, 6, area", dex_save=3), Bo=caster(), Cy=caster()
    )
    game.seat("Ash"), game.seat("Bo")
    return game.do("start", initiative={"Hag": 4, "Ash": 3, "Bo": 2, "Cy": 1})


def ask(game, *who):
    targets = [game.ids[name] for name in who or ("Ash", "Bo", "Cy")]
    Rolls(game.campaign).hold_attack(game.ids["Hag"], "SecretStorm", targets, {}, by=game.gm)
    return game


def answer(game, name, **data):
    return game.act(game.client(name), "check", name, seen=game.sheet(name).save.check.id, **data)


def waiting(game):
    return [each.name for each in game.campaign.characters.with_sheets() if each.sheet.held or each.sheet.save]


def test_the_last_answer_lands_it_in_an_entry_that_only_the_gm_can_undo(game):
    assert waiting(ask(game)) == ["Hag", "Ash", "Bo"]
    answer(game, "Ash", roll="=30")
    game.expect("Ash", hp=50)
    answer(game, "Bo", app=1)
    assert waiting(game.expect("Ash", hp=46).expect("Bo", hp=42).expect("Cy", hp=42)) == []
    log = recent_log(game.seat("Bo"))
    assert log.undo is None and "Bo fails with" in log.own_roll.words and "takes 8" in log.own_roll.words
    landing = game.campaign.entries.latest("pk")
    assert game.client("Bo").post(game.url("undo"), {"seen": landing.pk}).status_code == 422
    game.do("undo").expect("Ash", hp=50).expect("Bo", hp=50).expect("Cy", hp=50)
    assert game.sheet("Hag").spent_uses == () and "Let it land" in game.client().get(game.fight.get_absolute_url()).text


def test_players_learn_the_save_and_nothing_of_the_attack_or_a_hidden_attacker(game):
    game.character("Hag").hide(True, by=game.gm)
    ask(game)
    for address in (game.url("sheet", "Ash"), game.url("campaign"), game.fight.get_absolute_url()):
        page = without_tokens(game.client("Ash").get(address))
        assert "Dexterity save against 30: d20 +3" in page and "Secret" not in page and "Hag" not in page
    assert game.act(game.client("Bo"), "check", "Ash", seen=game.sheet("Ash").save.check.id, roll=1).status_code == 403
    answer(game, "Ash", roll=1), answer(game, "Bo", roll=1)
    assert "Secret" not in game.log(game.seat("Ash")) and "Hag" not in game.log(game.seat("Ash"))


@pytest.mark.parametrize(("do", "hp"), [("roll", 42), ("close", 50)])
def test_the_gm_rolls_the_rest_or_calls_it_off_and_a_second_tap_does_nothing(game, do, hp):
    data = {"do": do, "by": game.ids["Hag"], "held": ask(game).sheet("Hag").held.id}
    assert [game.client().post(game.url("settle-held"), data).status_code for _ in range(2)] == [302, 422]
    assert waiting(game.expect("Ash", hp=hp)) == [] and bool(game.sheet("Hag").spent_uses) == (do == "roll")


@pytest.mark.parametrize(
    "step",
    [
        lambda game: game.do("next"),
        lambda game: game.do("end"),
        lambda game: game.take("delay", "Hag"),
        lambda game: game.fight.turn_order.give_turn(game.place("Bo"), by=game.gm),
    ],
)
def test_it_lands_before_the_turn_passes_and_undoes_with_it(game, step):
    before = snapshot(ask(game).campaign)
    step(game)
    assert waiting(game.expect("Ash", hp=42)) == []
    assert snapshot(game.do("undo").campaign) == before


def test_a_player_who_ends_their_turn_cannot_undo_what_landed(game):
    ask(game.do("next"))
    game.fight.end_turn_of(game.character("Ash"), by=game.seat("Ash"))
    game.campaign.undo(by=game.seat("Ash"))
    assert game.expect("Bo", hp=42).state()["turn"] == "Ash" and recent_log(game.seat("Ash")).undo is None


@pytest.mark.parametrize("step", [lambda game: game.use("Ash", "Axe", "Hag"), lambda game: game.do("leave", "Hag")])
def test_it_is_called_off_at_once_when_its_user_falls_or_leaves(game, step):
    step(ask(game))
    assert waiting(game.expect("Bo", hp=50)) == [] and "no longer asked for" in game.log(game.seat("Bo"))


def test_it_waits_through_a_pause_and_does_without_those_who_have_gone(game):
    ask(game).do("leave", "Cy").fight.pause(by=game.gm)
    answer(game, "Ash", roll=1), answer(game, "Bo", roll=1)
    game.expect("Ash", hp=42).expect("Cy", hp=50)


def test_outside_a_fight_a_round_lands_it_and_retiring_calls_it_off(game):
    ask(game.do("end")).do("round").expect("Ash", hp=42).do("undo")
    Encounter.retire_character(game.character("Hag"), by=game.gm)
    assert waiting(game) == []


def test_an_archive_holds_it(game):
    answer(ask(game), "Ash", roll="=30")
    archive = write_archive(game.campaign)
    gm = import_archive(archive)
    assert write_archive(gm.campaign) == archive
    Encounter.running(gm.campaign).next_turn(by=gm)
    assert list(gm.campaign.characters.values_list("hp", flat=True)) == [50, 46, 42, 42]


@pytest.mark.parametrize("roll", ["15", "=40"])
def test_an_archive_holds_a_hit_that_waits_or_has_waited_for_a_riders_save(roll):
    wolf = caster("Bite +4, 3", "Trip, after Bite, STR 30 or prone", role="npc")
    game = Game("5e-2024", Wolf=wolf, Ash=caster())
    game.seat("Ash")
    bite = {"by": game.ids["Wolf"], "with": "Bite", "who": game.ids["Ash"], "roll": roll, "ask": 1}
    game.client().post(game.url("attack"), bite)
    assert waiting(game) == ["Wolf", "Ash"]
    while_it_waits = write_archive(game.campaign)
    answer(game, "Ash", roll=3)
    game.expect("Ash", hp=47, conditions=["Prone"])
    for archive in (while_it_waits, write_archive(game.campaign)):
        assert write_archive(import_archive(archive).campaign) == archive


def test_the_gm_asks_a_creature_for_a_check_and_players_learn_nothing(game):
    asked = {"score": "wis", "against": 13, "who": game.ids["Hag"]}
    assert game.client().post(game.url("ask-check"), asked).status_code == 302
    assert "Wisdom check" not in game.client("Ash").get(game.fight.get_absolute_url()).text
    game.do("check", "Hag", roll=13)
    Rolls(game.campaign).settle_check({game.ids["Hag"]: game.sheet("Hag").check.id}, deal=False, by=game.gm)
    assert "Hag passes with 13" in game.log() and "Wisdom check" not in game.log(game.seat("Ash"))


def test_asking_is_offered_only_where_a_players_hero_would_roll(game):
    def offered(who, **more):
        data = {"by": game.ids["Hag"], "with": "SecretStorm", "who": game.ids[who], "preview": 1, **more}
        return "Ask them" in game.client().post(game.url("attack"), data).text

    assert offered("Ash") and not offered("Cy") and not offered("Ash", **{f"against{game.ids['Ash']}": 5})


def test_a_player_can_ask_a_friend_and_only_the_gm_settles_it(game):
    game.do("next")
    data = {"by": game.ids["Ash"], "with": "Blast", "who": [game.ids["Hag"], game.ids["Bo"]], "ask": 1}
    assert game.client("Ash").post(game.url("attack"), data).status_code == 302
    settling = {"do": "roll", "by": game.ids["Ash"], "held": game.sheet("Ash").held.id}
    assert game.client("Ash").post(game.url("settle-held"), settling).status_code == 403
    answer(game, "Bo", roll=2)
    game.expect("Hag", hp=44).expect("Bo", hp=44)


def test_a_second_tap_on_a_counter_does_not_hide_that_the_first_called_it_off():
    hag = caster("SecretStorm, DEX 30, 8, area, spends 2 MP", role="villain", counters=["MP 2/2"])
    game = Game("5e-2024", Hag=hag, Ash=caster())
    game.seat("Ash")
    ask(game, "Ash")
    for _ in range(2):
        game.character("Hag").count("MP", -1, by=game.gm)
    assert any("is called off" in each.words for each in recent_log(game.gm).entry_texts)


@pytest.fixture
def first_blow_waits():
    rogue = caster("Sword +99, 3, x2", "Stun, once per turn, CON 30 or stunned", role="npc")
    game = Game("5e-2024", Rogue=rogue, Ash=caster(), Bo=caster()).do(
        "start", initiative={"Rogue": 3, "Ash": 2, "Bo": 1}
    )
    game.seat("Ash")
    game.client().post(game.url("attack"), blow(game, "Ash") | {"ask": 1})
    assert waiting(game) == ["Rogue", "Ash"]
    return game


def blow(game, target):
    return {"by": game.ids["Rogue"], "with": "Sword", "who": game.ids[target], "roll": 10, "adding": "Stun"}


def test_a_rider_that_waits_is_not_offered_again_and_a_stale_tick_does_not_lose_the_hit(first_blow_waits):
    game, gm = first_blow_waits, first_blow_waits.client()
    assert gm.get(game.url("attack", **blow(game, "Bo"))).context["form"].offered_riders == []
    assert "data-riders" not in gm.get(game.url("stat-block", game.fight.pk, "Rogue")).text
    assert "used Stun in this turn" in gm.post(game.url("attack"), blow(game, "Bo")).text
    answer(game, "Ash", roll=2)
    game.expect("Ash", hp=47, conditions=["Stunned"]).expect("Bo", hp=50)


def test_a_multiattack_counts_the_blow_that_waits(first_blow_waits):
    game = first_blow_waits
    game.client().post(game.url("attack"), blow(game, "Bo") | {"all": "own"})
    answer(game, "Ash", roll=2)
    assert game.fight.combatants.get(character=game.ids["Rogue"]).made == ["Sword", "Sword", "Stun"]
    game.expect("Ash", hp=47).expect("Bo", conditions=[])
