"""The forecast's pages and its command."""

import json
import re
import time

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaign.links import standing_link
from combat.forecasts import advising, asking
from combat.forecasts.forecaster import Forecaster
from combat.models import Encounter
from combat.models.stored_encounter import load_fight
from engine.forecast.aim_for.changes import fingerprint
from engine.forecast.playing import Aim
from scarbook.scenes.forecasting import Options, forecast_scene
from tests.forecasts import FOLDER, STANDARD, scene_of
from tests.game import Game, snapshot, without_tokens
from tests.matrix import ALL
from tests.server import SCENES, scarbook

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("eager_workers")]

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def few_fights(db, monkeypatch):
    monkeypatch.setattr(asking, "IN_FULL", (100, 60.0))
    monkeypatch.setattr(asking, "FROM_HERE", (100, 60.0))
    monkeypatch.setattr(asking, "FOR_COMPARISON", (40, 60.0))
    monkeypatch.setattr(asking, "FOR_DAYS_OF_REST", (60, 60.0))
    monkeypatch.setattr(advising, "FOR_A_TRY", (30, 60.0))
    monkeypatch.setattr(advising, "FOR_AN_OFFER", (40, 60.0))


def prepared(ruleset="osr-mighty"):
    game = Game(ruleset, {"scars": True}, **scene_of(ruleset)["characters"])
    return game, Encounter.prepare(game.campaign, "Ambush", dict.fromkeys(game.ids.values()), by=game.gm)


def finished(client, address):
    deadline = time.monotonic() + 90
    while "data-finished" not in (text := client.get(address, headers=HTMX).text):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return " ".join(text.split())


@pytest.mark.parametrize("ruleset", sorted(STANDARD.keys() - {"osr-track", "5e-2014"}))
def test_every_game_has_a_forecast_and_it_writes_nothing(ruleset):
    game, encounter = prepared(ruleset)
    gm = game.client()
    assert "data-forecast" in gm.get(encounter.get_absolute_url()).text
    before = snapshot(game.campaign), game.campaign.version
    with CaptureQueriesContext(connection) as queries:
        text = finished(gm, game.url("forecast-figures", encounter.pk))
        assert "Round 1" in gm.get(game.url("forecast-watch", encounter.pk, number="x")).text
    assert all(each["sql"].startswith("SELECT") and "FOR UPDATE" not in each["sql"] for each in queries)
    assert (snapshot(game.campaign), game.campaign.version) == before
    for words in ("From 100 fights, within ", "Aim for 1 in 5", "What it assumes"):
        assert words in text
    assert ("Under each ruleset" in text) == (ruleset == "osr-mighty")
    assert ("Days of rest" in text) == ("Horror" in text) == (ruleset in ("osr-mighty", "plain"))
    assert ("fate points" in text) == (ruleset == "osr-mighty")


@pytest.mark.skipif(not ALL, reason="runs with --all")
def test_a_forecast_finishes_under_the_real_limits(monkeypatch):
    monkeypatch.undo()
    game, encounter = prepared()
    text = finished(game.client(), game.url("forecast-figures", encounter.pk, part="odds"))
    assert "A death or a defeat" in words_of(text)


def test_no_page_starts_the_worker_and_one_without_attacks_has_no_sign_of_it(game, monkeypatch):
    monkeypatch.setattr(asking, "forecaster", idle := Forecaster(1))
    plain = game.do("start", initiative={"Korg": 1, "Oumen": 2}).fight
    gm, admin = game.client(), "/admin/campaign/campaign/{}/change/"
    assert "forecast" not in gm.get(plain.get_absolute_url(), headers=HTMX).text.lower()
    assert game.url("forecast", plain.pk) not in gm.get(admin.format(game.campaign.pk)).text
    text = finished(gm, game.url("forecast-figures", plain.pk))
    assert "Nobody in the party has an attack" in text and "%" not in text

    game, encounter = prepared()
    gm = game.client()
    assert game.url("forecast", encounter.pk) in gm.get(admin.format(game.campaign.pk)).text
    encounter.start(by=game.gm)
    assert "part=line" in gm.get(encounter.get_absolute_url()).text
    assert not idle.workers


def test_players_and_the_screen_get_none_of_it():
    game, encounter = prepared()
    encounter.start(by=game.gm)
    korg = game.client("Korg")
    for name in ("forecast", "forecast-figures", "forecast-watch"):
        assert korg.get(game.url(name, encounter.pk)).status_code == 403
    pages = [korg.get(encounter.get_absolute_url(), headers=HTMX), Client().get(standing_link(game.campaign, "screen"))]
    assert ["forecast" in without_tokens(page).lower() for page in pages] == [False, False]


def do_it(game, encounter, code, seen=None):
    seen = seen or fingerprint(load_fight(encounter, encounter.order()))
    return game.client().post(game.url("forecast-change", encounter.pk), {"changes": code, "seen": seen})


@pytest.mark.parametrize("hidden", [(0,), (2,), (0, 1, 2)])
def test_newcomers_have_the_median_hp_and_are_hidden_only_if_all_are(hidden):
    game, encounter = prepared()
    encounter.cast.spawn(game.sheet("H1").but(name="Wolf"), 3, {}, by=game.gm)

    def wolves():
        found = (each.character for each in encounter.order() if each.character.name.startswith("Wolf"))
        return sorted(found, key=lambda each: each.pk)

    for index, max_hp in enumerate((16, 2, 9)):
        wolves()[index].correct({"max_hp": max_hp, "hp": 1}, by=game.gm)
    for index in hidden:
        wolves()[index].hide(True, by=game.gm)
    do_it(game, encounter, f"number-{wolves()[0].pk}-4")
    newcomer = wolves()[3]
    assert (newcomer.sheet.max_hp, newcomer.hidden) == (9, len(hidden) == 3)


def test_one_click_takes_a_number_and_one_undo_takes_it_back():
    game, encounter = prepared()
    encounter.cast.spawn(game.sheet("H1").but(name="Wolf"), 2, {"hidden": True}, by=game.gm)

    def wolves():
        return [each for each in encounter.order() if each.character.name.startswith("Wolf")]

    like = wolves()[0].character_id
    do_it(game, encounter, f"number-{like}-4")
    assert sorted(map(str, wolves())) == ["Wolf A", "Wolf B", "Wolf C", "Wolf D"]
    assert len({(each.group, each.character.hidden, each.character.sheet.attacks) for each in wolves()}) == 1
    game.do("undo")
    assert len(wolves()) == 2
    do_it(game, encounter, f"number-{like}-1")
    assert list(map(str, wolves())) == ["Wolf A"]
    for bad in (f"number-{game.ids['Korg']}-2", f"number-{like}-200", f"number-{like}-2 x", " "):
        assert do_it(game, encounter, bad).status_code == 422
    encounter.start(by=game.gm)
    assert do_it(game, encounter, f"number-{like}-2").status_code == 422


def duel():
    """Ada's two blows a round need three rounds, and the ogre's need two. Bo is not in it."""
    ada = {"max_hp": 4, "attacks": [{"name": "Axe", "damage": "2", "times": 2}], "initiative_bonus": 30}
    ogre = {"role": "villain", "max_hp": 10, "attacks": [{"name": "Club", "damage": "1", "times": 2}]}
    game = Game("plain", {"at_zero": "unconscious"}, Ada=ada, Bo=ada, Ogre=ogre)
    return game, Encounter.prepare(game.campaign, "Duel", {game.ids["Ada"]: None, game.ids["Ogre"]: None}, by=game.gm)


def test_each_offer_has_a_button_that_works_once_is_one_undo_and_tells_the_players_nothing():
    game, encounter = duel()
    html = finished(game.client(), game.url("forecast-figures", encounter.pk, part="advice"))
    assert words_of(html).count("A death or a defeat &lt;1% Do it") == 3
    for words in ("Give Ogre 8 HP, not 10", "One attack fewer for Ogre: Club × 1", "Bring Bo along"):
        assert words in html
    seen, before = re.search(r'name="seen" value="(\d+)"', html)[1], load_fight(encounter, encounter.order()).sheets
    codes = re.findall(r'name="changes" value="(.+?)"', html)
    for code in [*codes, " ".join(codes)]:
        assert do_it(game, encounter, code, seen).status_code == 302
        assert "Ogre" not in game.client("Ada").get(game.campaign.get_absolute_url()).text
        odds = finished(game.client(), game.url("forecast-figures", encounter.pk, part="odds"))
        assert "A death or a defeat &lt;1%" in words_of(odds)
        for stale in codes:
            assert "has changed since" in do_it(game, encounter, stale, seen).text
        game.do("undo")
        assert load_fight(encounter, encounter.order()).sheets == before


def test_as_if_rested_is_only_for_a_prepared_fight():
    game, encounter = duel()
    encounter.cast.join({game.ids["Bo"]: None}, by=game.gm)
    game.do("damage", "Bo", amount=4)
    gm = game.client()

    def figures(part):
        return words_of(finished(gm, game.url("forecast-figures", encounter.pk, part=part)))

    assert "A death or a defeat &gt;99%" in figures("odds")
    gm.post(game.url("forecast-choose", encounter.pk), {"do": "rested"})
    assert "A death or a defeat &lt;1%" in figures("odds") and "against Ogre, as if rested." in figures("page")
    assert game.sheet("Bo").hp == 0
    encounter.start(by=game.gm)
    assert "a death or a defeat &gt;99%" in figures("line")


def test_what_is_left_out_is_in_view_once_for_each_kind_in_a_running_fight_too():
    game, encounter = prepared("5e-2024")
    for name, left_out in (("Toad", "Swallow"), ("Toad", "Swallow"), ("Imp", "Invisibility")):
        encounter.cast.spawn(game.sheet("G1").but(name=name, left_out=(left_out,)), 2, {}, by=game.gm)
    encounter.start(by=game.gm)
    line = finished(game.client(), game.url("forecast-figures", encounter.pk, part="line"))
    assert (line.count("Swallow"), line.count("Invisibility")) == (1, 1)


def test_the_command_prints_the_same_figures_for_the_same_seed():
    words = "forecast", FOLDER / "goblins.toml", "--fights", 50, "--seed", 3, "--enemies", "focus", "--json"
    first, second = (json.loads(scarbook(*words, forked=False).stdout) for _ in range(2))
    assert first.pop("seconds") > 0 < second.pop("seconds")
    assert first == second
    assert first["fights"] == 50 and first["heroes"].keys() == {"Wren", "Tove", "Ilse", "Odo"}


def test_the_command_needs_a_running_encounter():
    done = scarbook("forecast", SCENES / "armor.toml")
    assert done.returncode == 2 and "no encounter is running" in done.stderr


def rout():
    attacks = [{"name": "Club", "damage": "5"}]
    ogre = {"role": "npc", "max_hp": 99, "attacks": attacks}
    game = Game("plain", {"at_zero": "unconscious"}, Ada={"max_hp": 1, "attacks": attacks}, Ogre=ogre)
    return game, Encounter.prepare(game.campaign, "Rout", dict.fromkeys(game.ids.values()), by=game.gm)


def words_of(html):
    return " ".join(strip_tags(html).split())


def test_pages_lead_with_a_death_or_a_defeat():
    game, encounter = rout()
    gm = game.client()
    text = words_of(finished(gm, game.url("forecast-figures", encounter.pk)))
    assert text.startswith("Almost every time, it ends in a death or a defeat. A death or a defeat &gt;99%")
    assert "No small change brings it to 1 in 5." in text and "Do it" not in text
    assert "mercy" in text and "Days of rest" not in text
    encounter.start(by=game.gm)
    line = words_of(finished(gm, game.url("forecast-figures", encounter.pk, part="line")))
    assert line.startswith("From here: a death or a defeat &gt;99%, the party wins &lt;1%.")


def test_a_page_says_when_there_were_too_few_fights_to_tune_by(monkeypatch):
    monkeypatch.setattr(asking, "IN_FULL", (40, 60.0))
    monkeypatch.setattr(advising, "FOR_A_TRY", (20, 60.0))
    game, encounter = rout()
    text = finished(game.client(), game.url("forecast-figures", encounter.pk))
    assert "From 40 fights, within 9 points" in text and "too long to try changes" in text


def test_one_gm_on_two_devices_gets_figures_on_both():
    game, encounter = prepared("5e-2024")
    devices = game.client(), game.client()
    devices[1].post(game.url("forecast-choose", encounter.pk), {"do": "focus"})
    address, deadline = game.url("forecast-figures", encounter.pk), time.monotonic() + 60
    while True:
        first, second = (device.get(address, headers=HTMX).text for device in devices)
        if "data-finished" in first and "data-finished" in second:
            break
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert "Enemies spread" in first and "Enemies focus" in second
    assert "From 100 fights" in first and "From 100 fights" in second


def test_the_command_calls_a_rout_a_defeat(tmp_path, capsys):
    scene = tmp_path / "rout.toml"
    scene.write_text(
        """
        title = "A rout"
        ruleset = "5e-2024"
        steps = [{ do = "start", initiative = { Ogre = 2, Ada = 1 } }]
        [characters]
        Ada = { max_hp = 5, attacks = [{ name = "Fist", damage = "1" }] }
        Ogre = { role = "npc", max_hp = 99, attacks = [{ name = "Club", damage = "5" }] }
        """
    )

    def printed(as_json):
        assert forecast_scene(scene, Options(fights=50, aim=Aim.SPREAD, seed=0, as_json=as_json)) == 0
        return capsys.readouterr().out

    figures = json.loads(printed(as_json=True))
    assert (figures["wins"], figures["defeated"], figures["death_or_defeat"]) == (0, 1, 1)
    assert 0 < figures["anyone_dies"] < 1
    text = " ".join(printed(as_json=False).split())
    assert "it ends in a death or a defeat. A death or a defeat >99% The party wins <1%" in text and "mercy" in text
