"""One turn each, the way into a fight, and what an ended one shows: through the models and the pages."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Encounter
from engine.outcome import Outcome
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.casts import GUARD, KORG
from tests.game import Game, snapshot

pytestmark = pytest.mark.django_db
ALL = {"Oumen": 6, "Korg": 4, "Nayair": 2}


def turn(game):
    state = game.state()
    return state["round"], state["turn"]


def shown(client, encounter):
    """Each row's status and HP, by its name."""
    hooks = r'data-character="(.*?)"\s+data-status="(\w*)"\s+(?:data-hp="(.*?)")?'
    return {name: (status, hp) for name, status, hp in re.findall(hooks, client.get(encounter.get_absolute_url()).text)}


def test_moving_the_acting_combatant_down_does_not_run_out_a_dying_heros_countdown(game):
    game.do("start", initiative=ALL).hit("Korg", 10, 6)
    for _ in range(2):
        game.fight.turn_order.move(game.place("Oumen"), earlier=False, by=game.gm)
    assert "Delay" in game.client().get(game.fight.get_absolute_url()).text
    assert [turn(game.do("next")) for _ in range(2)] == [(1, "Korg"), (1, "Nayair")]
    game.expect("Korg", countdown=2)


def test_undo_and_leaving_keep_track_of_who_is_done(game):
    game.do("start", initiative=ALL).do("next")
    before = snapshot(game.campaign)
    assert snapshot(game.do("initiative", "Nayair", initiative=9).do("next").do("undo").do("undo").campaign) == before
    assert turn(game.do("leave", "Oumen").do("next")) == (1, "Nayair")
    assert "not in this encounter" in game.refuses("initiative", "Oumen", initiative=1)


def test_next_turn_writes_one_row_of_the_fight_however_many_it_passes_over():
    fallen = [f"Guard {number}" for number in range(10)]
    game = Game(Korg=KORG, **dict.fromkeys(fallen, GUARD), Tam=KORG)
    fight = game.do("start", initiative={"Korg": 3, **dict.fromkeys(fallen, 2), "Tam": 1}).hit(fallen, 9).fight
    for expected in [(1, "Tam"), (2, "Korg")]:
        with CaptureQueriesContext(connection) as queries:
            fight.next_turn(by=game.gm)
        written = [each["sql"].split()[1] for each in queries if re.match('UPDATE "(combat|char)', each["sql"])]
        assert (written, turn(game)) == (['"combat_encounter"'], expected)


def test_initiative_may_have_decimals_and_a_whole_one_shows_none(game):
    game.do("start", initiative={"Korg": 7, "Oumen": 7.5}).do("join", "Nayair", initiative=1.0)
    client, edit = game.client(), game.url("edit", "Nayair", place=game.place("Nayair"))
    form = client.get(edit)
    assert 'name="initiative" value="1"' in form.text
    as_shown = dict(re.findall(r'<input[^>]* name="(.*?)" value="(.*?)"', form.text)) | {"status": "standing"}
    client.post(edit, as_shown | {"initiative": "7.25"})
    game.do("initiative", "Korg", initiative=7.0)
    page = client.get(game.fight.get_absolute_url()).text
    assert re.findall(r'Initiative of (\w+): (.*?)">(.*?)<', page) == [
        ("Oumen", "7.5", "7.5"),
        ("Nayair", "7.25", "7.25"),
        ("Korg", "7", "7"),
    ]
    assert "Nayair has initiative 7.25.\nKorg has initiative 7." in game.log() and "7.0" not in game.log()
    data = write_archive(game.campaign)
    assert [str(each["initiative"]) for each in json.loads(data)["encounters"][0]["combatants"]] == ["7", "7.5", "7.25"]
    assert write_archive(import_archive(data, game.gm.user).campaign) == data


def test_enemies_who_win_initiative_open_the_first_round_on_the_default_route(game):
    client, korg, nayair = game.client(), game.ids["Korg"], game.ids["Nayair"]
    party = {f"in{korg}": "on", f"in{nayair}": "on", f"initiative{nayair}": "4.5"}
    console = client.post(game.url("new-encounter"), party)["Location"]
    encounter = Encounter.objects.get()
    assert (encounter.state, console) == ("prepared", encounter.get_absolute_url())
    client.post(game.url("spawn", encounter.pk), {"name": "Goblin", "max_hp": 3})
    client.post(game.url("run", encounter.pk), {"do": "start"})
    asked = client.get(console).context["fight"].dice_wanted
    assert (turn(game), [field.label for field in asked]) == ((1, None), ["Korg's die", "The enemies' die"])
    client.post(game.url("initiative", encounter.pk), {"enemies": 6, f"hero{korg}": 2})
    assert (game.order(), game.fight.round, str(game.fight.turn)) == (["Goblin", "Nayair", "Korg"], 1, "Goblin")


def test_a_round_can_begin_after_its_last_initiative_was_typed_on_the_row(game):
    Encounter.prepare(game.campaign, "", {game.ids["Korg"]: None}, by=game.gm).start(by=game.gm)
    game.fight.turn_order.set_initiative(game.place("Korg"), 3, by=game.gm)
    assert "Begin the round" in game.client().get(game.fight.get_absolute_url()).text
    game.client().post(game.url("initiative", game.fight.pk))
    assert (turn(game), game.fight.turn.initiative) == ((1, "Korg"), 3)


def test_an_ended_fight_shows_its_own_day_and_how_everyone_stood_then(game):
    ended = game.do("wait", hours=24).do("start", initiative=ALL).hit("Korg", 10).hit("Oumen", 15).fight
    game.do("end").do("rest", days=30).correct("Nayair", status="dead").correct("Korg", max_hp=40)
    game.do("condition", "Korg", name="Cursed")
    heroes = {"Korg": ("vulnerable", "0"), "Nayair": ("standing", "3")}
    assert shown(game.client(), ended) == heroes | {"Oumen": ("standing", "5")}
    assert shown(game.client("Korg"), ended) == heroes | {"Oumen": ("standing", "")}
    page = game.client("Korg").get(ended.get_absolute_url()).text
    assert "Round 1 · day 2 <" in " ".join(page.split()) and "Badly hurt" in page and "Cursed" not in page


def test_a_hero_left_dying_at_the_end_can_be_saved_from_the_same_page(game):
    ended = game.do("start", initiative=ALL).hit("Korg", 10, 6).fight
    client = game.do("end").client()
    assert "Stabilize Korg" in client.get(ended.get_absolute_url()).text
    game.do("fate", "Korg").do("roll", "Korg")
    assert "Still to settle" not in client.get(ended.get_absolute_url()).text
    assert shown(client, ended)["Korg"] == ("dying", "0")


def test_a_scar_has_the_day_that_its_event_names(game):
    korg = game.do("wait", hours=100).character("Korg")
    for facts in ({"day": 2}, {}):
        with game.campaign.record(game.gm) as log:
            korg.store(log, Outcome(korg.sheet, ({"kind": "scar", "place": "Face", **facts},), scar="Face"))
    assert [scar.day for scar in game.character("Korg").scar_list] == [2, 5]
