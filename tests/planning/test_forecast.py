"""An adventure's forecast on its page, and in Settings."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.adventures.loading import LoadedAdventure
from combat.forecasts import asking
from combat.forecasts.adventure_cards import fight_rows
from combat.forecasts.forecaster import Forecaster
from engine.adventure.aim_for import fingerprint
from engine.adventure.series import AdventureSeries, forecast
from engine.adventure.tally import AdventureTally, ByStage, StageTally
from engine.forecast.series import forecast as play_fight
from engine.forecast.wording import percent
from rulesets import RULESETS
from tests.forecasts import scene_of
from tests.forecasts.test_pages import HTMX, finished
from tests.game import Game, snapshot
from tests.planning.conftest import HOUND, Table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("eager_workers")]

PLAYS = 60


@pytest.fixture(autouse=True)
def few_plays(monkeypatch):
    monkeypatch.setattr(asking, "FOR_AN_ADVENTURE", (PLAYS, 60.0))
    monkeypatch.setattr(asking, "FOR_COMPARISON", (40, 60.0))


@pytest.fixture
def road(db):
    heroes = {name: each for name, each in scene_of("osr-mighty")["characters"].items() if "role" not in each}
    road = Table(**heroes)
    road.add("fight", **HOUND | {"max_hp": 6})
    road.add("rest", rest="rest", nights=2)
    road.add("fight", title="The shrine", name="Oumen", max_hp=14, attacks="Viper +7, 5")
    return road


def address(road, part):
    return road.url("adventure-figures", road.adventure.pk, part=part)


def ahead(road):
    return LoadedAdventure(road.campaign.adventures.get()).road_ahead()[0]


def genres(text):
    rows = re.findall(r'<th scope="row">([^<]+)</th> <td> <svg.*?<td>([^<]+)</td>', text)
    return {html.unescape(name): html.unescape(risk) for name, risk in rows}


def do_it(road, code, seen=None):
    data = {"changes": code, "seen": seen or fingerprint(ahead(road))}
    return road.browser.post(road.url("adventure-change", road.adventure.pk), data).status_code


def test_the_page_has_the_figures_that_the_engine_gives_and_writes_nothing(road):
    before, tally = snapshot(road.campaign), forecast(ahead(road), PLAYS)
    with CaptureQueriesContext(connection) as queries:
        text = finished(road.browser, address(road, "whole"))
        story = road.browser.get(road.url("adventure-watch", road.adventure.pk)).text
    assert all(each["sql"].startswith("SELECT") for each in queries) and snapshot(road.campaign) == before
    assert f'<dd class="harm"> {percent(tally.risk)} </dd>' in text
    shrine = text.partition(f'data-into="stage-odds-{road.stages[2].pk}"')[2]
    fresh = play_fight(AdventureSeries(ahead(road)).if_fresh(2).fight, 40)
    assert f"Where it goes wrong. Fresh, it would be {percent(fresh.risk)}." in html.unescape(shrine)
    assert f"{tally.at(2).share_of_hp:.0%} HP" in shrine and f"</span> {percent(tally.at(2).risk)}</p>" in shrine
    assert "What it assumes" in text and "The heroes arrive with" in story


@pytest.mark.parametrize(
    ("reached", "lost", "note"),
    [
        (1000, 70, "Riskier, but less often the first to go wrong."),
        (1000, 62, ""),
        (995, 30, ""),
        (940, 30, "They get this far 94% of the time."),
    ],
)
def test_a_fight_has_a_note_only_if_it_tells_something(road, reached, lost, note):
    first = StageTally({}, fights=1000, death_or_defeat=60, goes_wrong=60)
    last = StageTally({}, fights=reached, death_or_defeat=lost, goes_wrong=20)
    tally = AdventureTally({}, fights=1000, stages=ByStage({0: first, 2: last}))
    rows = fight_rows(ahead(road), range(3), tally, tally.worst_stage, None)
    assert [row.note for row in rows] == ["Where it goes wrong.", note]


def test_an_edited_genre_is_among_the_others_and_equal_rates_give_equal_figures(road):
    own = road.campaign.genre
    road.campaign.genres.create(name="Twin", cells=own.cells)
    grim = road.campaign.genres.create(name="Grim", cells=own.cells | {"hp": "never", "wounds": "never"})
    rows = genres(finished(road.browser, address(road, "genres")))
    assert len(rows) == 7 and rows["Twin"] == rows[f"{own}, yours"] == percent(forecast(ahead(road), PLAYS).risk)
    assert rows["Grim"] == percent(forecast(ahead(road).in_genre(grim.rates), PLAYS).risk)


def test_with_no_rest_ahead_it_says_that_the_genre_makes_no_difference(road):
    road.post(road.at(road.stages[1]), do="skip")
    text = finished(road.browser, address(road, "genres"))
    assert "the genre makes no difference" in text and len(set(genres(text).values())) == 1


def test_it_goes_on_from_the_party_as_they_are_or_as_if_rested(road):
    road.play_fight(road.stages[0])
    road.post(road.at(road.stages[1]), do="skip")
    road.correct("Korg", hp=1)
    now = finished(road.browser, address(road, "whole"))
    assert now.count("stage-odds-") == 1 and "100% HP" not in now
    road.post(road.url("adventure-choose", road.adventure.pk), do="rested")
    assert "100% HP" in finished(road.browser, address(road, "whole"))


@pytest.mark.parametrize("just_asked_for", [False, True])
def test_aim_for_waits_for_the_genres_unless_it_was_just_asked_for(road, monkeypatch, just_asked_for):
    asked, ask = [], Forecaster.ask

    def ask_without_playing_genres(self, gm, subject, questions, **options):
        asked.append(subject[1])
        return [asking.Answer()] * len(questions) if subject[1] == "genres" else ask(self, gm, subject, questions)

    finished(road.browser, address(road, "whole"))
    if just_asked_for:
        road.post(road.url("adventure-choose", road.adventure.pk), do="one-in-20")
    monkeypatch.setattr(Forecaster, "ask", ask_without_playing_genres)
    road.browser.get(address(road, "advice"), headers=HTMX)
    assert ("try" in asked) == just_asked_for


def test_a_longer_rest_and_a_weaker_enemy_together_are_one_undo(road):
    oumen, before = max(ahead(road).fights[2].sheets), snapshot(road.campaign)
    seen = fingerprint(ahead(road))
    assert do_it(road, f"1-nights-6 2-hp-{oumen}-9") == 302
    assert (road.stages[1].nights, ahead(road).fights[2].sheets[oumen].max_hp) == (6, 9)
    assert do_it(road, "1-nights-7", seen) == 422
    road.do("undo")
    assert fingerprint(ahead(road)) == seen and snapshot(road.campaign) == before
    for bad in ("1-nights-0", "0-nights-3", f"0-hp-{oumen}-9", "1-nights-3 x", " "):
        assert do_it(road, bad) == 422


def test_a_fight_without_creatures_is_named_as_the_reason_for_no_forecast(road):
    road.add("fight", title="The crypt")
    text = finished(road.browser, address(road, "whole"))
    assert "The crypt: There is no enemy to fight." in text and "%" not in text


def test_settings_show_what_the_saved_rates_do_to_its_adventure(road):
    figures = road.url("genre-figures")
    assert figures in road.browser.get(f"/admin/campaign/campaign/{road.campaign.pk}/change/").text
    text = finished(road.browser, figures)
    assert "The road" in text and genres(text) == genres(finished(road.browser, address(road, "genres")))
    road.campaign.genres.filter(name="Horror").update(cells=road.campaign.genres.get(name="Superhero").cells)
    rows = genres(finished(road.browser, figures))
    assert rows["Horror"] == rows["Superhero"] != genres(text)["Horror"]


@pytest.mark.parametrize("ruleset", [each.id for each in RULESETS.values() if each.campaigns.genres])
def test_settings_play_the_sample_if_the_campaign_has_no_adventure(db, monkeypatch, ruleset):
    monkeypatch.setattr(asking, "FOR_AN_ADVENTURE", (30, 60.0))
    game = Game(ruleset)
    before = snapshot(game.campaign)
    text = finished(game.client(), game.url("genre-figures"))
    assert "In the sample adventure" in text and snapshot(game.campaign) == before
    assert [risk[-1] for risk in genres(text).values()] == ["%"] * game.campaign.genres.count()


@pytest.mark.parametrize("ruleset", ["5e-2024", "cairn", "atomic"])
def test_a_fight_under_way_is_forecast_as_it_stands_in_other_games_and_without_a_script(db, monkeypatch, ruleset):
    monkeypatch.setattr(asking, "FOR_AN_ADVENTURE", (30, 60.0))
    road = Table(ruleset, **scene_of(ruleset)["characters"])
    enemy = road.ids[[*road.ids][-1]]
    road.adventure.add_fight("The ford", by=road.gm).cast.join({enemy: None}, by=road.gm)
    road.post(road.url("adventure-choose", road.adventure.pk), do="rested")
    road.post(road.at(road.stages[0]), do="start")
    road.correct(next(iter(road.ids)), hp=1)
    finished(road.browser, address(road, "advice"))
    text = road.browser.get(address(road, "all")).text
    assert "The ford" in text and "% HP" in text and "100% HP" not in text and "Do it" not in text
    assert ("in each genre" in text) == bool(RULESETS[ruleset].campaigns.genres)
    assert "as if rested" not in road.page.text
