"""The pages that differ from game to game."""

import pytest
from django.urls import reverse

from campaign.models import Campaign
from combat.models import Encounter
from rulesets import RULESETS
from tests.characters.roster.test_roster import read
from tests.game import Game

pytestmark = pytest.mark.django_db


def start_campaign(**answers):
    Game().client().post(reverse("new-campaign"), {"name": "New", **answers})
    return Campaign.objects.get(name="New")


def change_settings(game, **changes):
    answers = {"name": "A test", "ruleset_id": game.campaign.ruleset_id, "enemy_health": "words", **changes}
    address = reverse("admin:campaign_campaign_change", args=[game.campaign.pk])
    return game.client().post(address, {"scar_table": game.campaign.scar_table, **answers})


def test_a_new_osr_campaign_has_initiative_each_round_ticked_and_a_stored_one_does_not(game):
    form = game.client().get(reverse("new-campaign")).context["form"]
    assert (form["reroll_initiative"].value(), game.campaign.settings["reroll_initiative"]) == (True, False)
    assert list(RULESETS)[:3] == ["osr-mighty", "osr-track", "atomic"]


def test_a_plain_campaign_takes_its_own_answers_and_shows_no_wounds():
    campaign = start_campaign(ruleset="plain", genre="superhero", at_zero="dead", **{"plain-genre": "horror"})
    assert (campaign.options, campaign.genre.in_words) == ({"at_zero": "dead", "scars": False}, "HP 1 a week")
    game = Game("plain")
    page = game.client().get(reverse("admin:campaign_campaign_change", args=[game.campaign.pk])).text
    assert "24 HP" in page and "wounds mended" not in page.lower()


def test_a_move_to_2014_halves_the_hp_of_the_exhausted():
    game = Game("5e-2024", Ash={"max_hp": 20}).do("exhaust", "Ash", amount=4)
    change_settings(game, ruleset_id="5e-2014", short_rest_hours=1, long_rest_nights=1)
    game.expect("Ash", hp=10, max_hp=10)


def test_creatures_added_together_share_a_die_and_count_against_the_budget():
    game = Game("5e-2024", Ash={"max_hp": 9})
    encounter, client = Encounter.prepare(game.campaign, "Den", {game.ids["Ash"]: None}, by=game.gm), game.client()
    client.post(game.url("spawn", encounter.pk), {"name": "Wolf 3", "max_hp": 7, "challenge": "0.25"})
    assert "150 XP</b>, over the high budget" in client.get(encounter.get_absolute_url()).text
    encounter.start(by=game.gm)
    assert len(client.get(encounter.get_absolute_url()).context["fight"].dice_wanted) == 2
    encounter.turn_order.roll_initiative({}, by=game.gm)
    assert len({each.initiative for each in encounter.order() if each.character.home_id}) == 1


def test_players_read_bloodied_only_if_they_are_told_health_in_words():
    game = Game("5e-2024").do("start", initiative={"Korg": 2, "Oumen": 1}).hit("Oumen", 10)
    player, console = game.client("Korg"), game.fight.get_absolute_url()
    assert "Bloodied" in player.get(console).text
    change_settings(game, enemy_health="nothing", short_rest_hours=1, long_rest_nights=1)
    assert "Bloodied" not in player.get(console).text


def test_a_kit_needs_no_die_and_a_condition_explains_itself_on_the_sheet():
    game = Game("5e-2024").hit("Korg", 6).do("condition", "Nayair", name="prone")
    player = game.client("Nayair")
    assert game.act(player, "stabilize", "Korg", by=game.ids["Nayair"]).status_code == 422
    game.act(player, "stabilize", "Korg", by=game.ids["Nayair"], automatic="on")
    game.expect("Korg", status="stable")
    assert "Crawls, and attacks with disadvantage" in player.get(game.url("sheet", "Nayair")).text


def test_a_cairn_fight_asks_for_no_initiative():
    game = Game("cairn").do("start", initiative={"Korg": 2, "Oumen": 1})
    client = game.client()
    assert "Initiative" not in client.get(game.fight.get_absolute_url()).text
    assert "Initiative" not in client.get(game.url("new-encounter")).text


def test_rosters_use_the_headings_of_each_games_own_tables():
    text = b'Name,HP,AC,Temp HP,Strength,Hit die,CR,Resistances\nAsh,5/9,15,2,16,d10,1/4,"Fire, nonmagical slashing"'
    [ash] = read(text, "5e-2024")
    assert [ash[name] for name in ("hp", "defense", "temp_hp", "str", "hit_die", "challenge")] == [
        5,
        15,
        2,
        16,
        10,
        "0.25",
    ]
    assert ash["resist"] == ("fire", "nonmagical slashing")
    [moss] = read(b"Name,HP,Armour,STR,WIL\nMoss,4,2,9/12,7", "cairn")
    assert [moss[name] for name in ("armor", "str", "str_now", "wil_now")] == [2, 12, 9, 7]
