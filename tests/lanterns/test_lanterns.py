"""The made-up game goes through every part of Scarbook, and changes no other game."""

from pathlib import Path

import pytest
from django.urls import reverse

from campaign.models import Campaign
from rulesets import RULESETS
from scarbook.archive.writing import write_archive
from scarbook.scenes.command import replay
from tests.archives import import_archive
from tests.game import Game
from tests.lanterns.sheet import Keepsake
from tests.server import SCENES

pytestmark = pytest.mark.django_db
SAMPLE = Path(__file__).parent / "samples" / "lanterns.toml"


@pytest.fixture
def game():
    return Game(
        "lanterns", Ada={"max_hp": 4}, Bram={"max_hp": 6, "wards": ["flame"]}, Wisp={"role": "npc", "max_hp": 9}
    )


def test_its_sample_plays_as_a_scene_and_from_the_home_page(game):
    assert replay([SAMPLE], as_json=True, keep=False) == 0
    page = game.client().post(reverse("sample"), {"ruleset": "lanterns"}, follow=True).text
    assert "Owes a waking roll" in page and "Bram has no shelter now." in page


@pytest.mark.parametrize("scene", ["attribute-damage", "atomic-dying", "korg"])
def test_registering_it_changes_no_other_game(scene, monkeypatch, capsys, loaded):
    def played():
        loaded(*[3] * 99)
        return replay([SCENES / f"{scene}.toml"], as_json=True, keep=False), capsys.readouterr()

    with_it = played()
    monkeypatch.delitem(RULESETS, "lanterns")
    assert with_it[0] == 0 and played() == with_it


def test_each_game_refuses_the_other_games_drain(game):
    assert "has no “attribute”" in game.refuses("drain", "Ada", attribute="deft", amount=1)
    assert "has no “by”" in Game().refuses("drain", "Korg", by="Nayair", amount=1)


def test_an_action_on_two_sheets_is_one_undo_and_needs_control_of_its_actor(game):
    game.hit("Ada", 3)
    assert game.act(game.client("Bram"), "drain", "Bram", by=game.ids["Ada"], amount=2).status_code == 422
    game.act(game.client("Ada"), "drain", "Bram", by=game.ids["Ada"], amount=2)
    game.expect("Ada", hp=3).expect("Bram", hp=4).do("undo")
    game.expect("Ada", hp=1).expect("Bram", hp=6)


def test_what_an_actor_gains_from_a_hidden_target_is_secret(game):
    game.hit("Ada", 3).character("Wisp").hide(True, by=game.gm)
    game.do("drain", "Wisp", by="Ada", amount=2)
    assert "Ada heals 2" in game.log() and "heals" not in game.log(game.seat("Bram"))


def test_a_side_effect_reaches_someone_outside_the_fight_once(game):
    game.do("shelter", "Bram", by="Ada").do("shelter", "Wisp", by="Ada").do(
        "effect", "Ada", name="Cold", damage=9, turns=1
    )
    game.do("start", initiative={"Wisp": 2, "Ada": 1}).do("next")
    game.expect("Bram", sheltered=False).expect("Wisp", sheltered=False)
    assert game.log().count("has no shelter now") == 2
    game.do("undo").expect("Bram", sheltered=True).expect("Wisp", sheltered=True)


def test_damage_is_typed_as_it_is_said_and_its_preview_shows_the_ward(game):
    client = game.client()
    said = {"do": "damage", "who": game.ids["Bram"], "amount": "5 Flame + 2 frost"}
    assert "2 HP: 4 left" in client.get(game.url("preview", **said)).text
    client.post(game.url("act"), said)
    game.expect("Bram", hp=4)
    assert "flame, frost" in client.post(game.url("act"), said | {"amount": "5 acid"}).text


def test_lists_and_records_are_typed_corrected_and_shown(game):
    client = game.client()
    typed = {"name": "Cyn", "max_hp": 3, "wards": "FROST, flame", "keepsakes": "Key, 2; Locket"}
    client.post(game.url("new-character"), typed)
    cyn = game.campaign.characters.get(name="Cyn")
    assert (cyn.sheet.wards, cyn.sheet.keepsakes) == (("frost", "flame"), (Keepsake("Key", 2), Keepsake("Locket", 0)))
    assert 'value="Key, 2; Locket, 0"' in client.get(game.url("correct", cyn.pk)).text
    assert "cannot be “acid”" in client.post(game.url("new-character"), typed | {"name": "Dag", "wards": "acid"}).text
    game.correct("Bram", wards="frost")
    assert "Wards: Flame → Frost" in game.log()


def test_a_choice_setting_goes_through_the_new_campaign_form_the_admin_and_an_archive(game):
    client = game.client()
    client.post(reverse("new-campaign"), {"name": "Dusk", "ruleset": "lanterns", "night": "cruel", "scars": "on"})
    campaign = Campaign.objects.get(name="Dusk")
    assert campaign.options == {"night": "cruel"}
    assert "The night is: Cruel" in client.get(reverse("rules", args=[campaign.pk])).text
    assert import_archive(write_archive(campaign)).campaign.settings == {"night": "cruel"}
    settings = {"name": "Dusk", "ruleset_id": "lanterns", "night": "mild", "enemy_health": "words"}
    client.post(reverse("admin:campaign_campaign_change", args=[campaign.pk]), settings)
    assert Campaign.objects.get(pk=campaign.pk).settings == {"night": "mild"}


def test_each_kind_of_rest_has_its_button_and_its_form(game):
    client = game.hit("Ada", 3).client()
    doze = game.url("rest", kind="doze")
    assert f'href="{doze}"' in client.get(game.url("campaign")).text
    assert "The rest takes 2 hours." in client.get(doze).text
    client.post(doze, {f"rests{game.ids['Ada']}": "on"})
    game.expect("Ada", hp=2).campaign.refresh_from_db()
    assert game.campaign.hour == 2 and "The party takes a doze." in game.log()
    assert client.get(game.url("rest", kind="nap")).status_code == 404
