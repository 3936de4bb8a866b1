from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.links import standing_link
from campaign.models import Campaign, Entry, Evening
from engine.text.describing import describe
from table.chronicle.recap import recap_of
from tests.casts import KORG, NAYAIR
from tests.game import Game
from tests.world import SECRET, World

pytestmark = pytest.mark.django_db

WEEK = 7 * 24


def later(game, hours):
    """Moves all that has happened into the past."""
    gap = timedelta(hours=hours)
    Entry.objects.update(created=F("created") - gap)
    Evening.objects.update(began=F("began") - gap)
    Campaign.objects.update(played_at=F("played_at") - gap)
    return game


def note(game, text, **facts):
    game.campaign.note({"kind": "note", "text": text, **facts}, by=game.gm)
    return game


def sizes(game):
    """How many entries each evening has."""
    return [evening.entries().count() for evening in game.campaign.evenings.all()]


def recap(game):
    game.campaign.refresh_from_db()
    return recap_of(game.campaign.evenings.last())


def story(game, player=None, **query):
    """The page's passages: the words of what is told, and the number of lines in each fold."""
    context = game.client(player).get(game.url("chronicle", **query)).context
    passages = [passage for _, passages in context["chapters"] for passage in passages]
    return [len(each.entries) if each.folded else " ".join(line.words for line in each.entries) for each in passages]


def screen(game):
    return Client().get(standing_link(game.campaign, "screen")).text


def offer(game):
    game.gm.campaign.refresh_from_db()
    return render_to_string("table/chronicle/previously_offer.html", {"viewer": game.gm, "csrf_token": "x"}).strip()


@pytest.fixture
def ambush(db):
    goblin = {"role": "minion", "mighty": 1, "deft": 1, "smart": 1, "attacks": ["Knife +9, 30"]}
    cast = {"Korg": KORG | {"attacks": ["Axe +9, 9"]}, "Nayair": NAYAIR, "Gob": goblin, "Nob": goblin, "Hob": goblin}
    game = Game(settings={"scars": True}, **cast)
    return game.do("start", initiative={"Korg": 5, "Gob": 1, "Nob": 1, "Hob": 1, "Nayair": 3})


def test_six_hours_without_an_entry_end_an_evening_however_long_it_ran(game):
    assert sizes(game) == []
    for _ in range(3):
        later(game, 5).hit("Korg", 1)
    later(game, 6).hit("Korg", 1)
    assert sizes(game) == [7, 1]


def test_what_is_entered_between_evenings_makes_none(game):
    note(later(game.hit("Korg", 1), 12), "The morning after").correct("Korg", status="dead")
    note(later(game, WEEK), "Plans", secret=True).hit("Oumen", 1)
    assert sizes(game) == [9]
    later(game, 4).correct("Nayair", defense=3)
    later(game, 1).hit("Nayair", 1)
    assert sizes(game) == [9, 2]


def test_an_evening_of_notes_alone_is_one_but_a_note_into_an_old_chapter_is_not(game):
    chapter = game.do("start", initiative={"Korg": 1}).fight.chapter_id
    later(game.do("end"), WEEK).client().post(game.url("write", chapter=chapter), {"text": "It had rained."})
    assert len(sizes(game)) == 1
    note(later(game, WEEK), "They talk to the duke.")
    assert sizes(game)[1:] == [1]
    game.client().post(game.url("write", chapter=chapter), {"text": "And hailed."})
    assert recap(game) == "They talk to the duke.\n\nOf **A test**:\n\nAnd hailed."


def test_a_fight_that_the_gm_tries_and_undoes_leaves_no_evening(game):
    later(game.hit("Korg", 1), WEEK).do("start", initiative={"Korg": 1}).do("undo")
    assert len(sizes(game)) == 1
    game.do("redo")
    assert len(sizes(game)) == 2
    game.do("undo").hit("Korg", 1)
    assert len(sizes(game)) == 2


def test_an_action_in_the_middle_of_an_evening_asks_nothing_about_evenings(game):
    game.hit("Korg", 1)
    with CaptureQueriesContext(connection) as queries:
        game.hit("Korg", 1)
    assert queries and not [each for each in queries if "campaign_evening" in each["sql"]]


def test_the_story_is_oldest_first_with_the_turns_folded_and_players_read_only_theirs(game):
    later(game.hit("Nayair", 1), WEEK).do("start", initiative={"Korg": 2, "Oumen": 1}).hit("Oumen", 1).do("next")
    note(game, "A plan", secret=True).do("scar", "Korg", place="Face").hit("Korg", 1).do("end")
    begins, *rest = story(game, "Korg")
    assert begins.startswith("A test begins.")
    assert rest == [2, "Korg is scarred: Face.", 1, "A test is over."]
    assert "A plan" in story(game)[2]
    assert story(game, "Korg", evening=game.campaign.evenings.first().pk)[1:] == [1]


def test_a_long_evening_goes_on_over_the_page_and_its_recap_says_where_it_stops(game, monkeypatch):
    monkeypatch.setattr("table.chronicle.story.MOST_ENTRIES", 6)
    monkeypatch.setattr("table.chronicle.recap.MOST_ENTRIES", 6)
    for _ in range(5):
        game.hit("Korg", 0)
    start = game.client().get(game.url("chronicle")).context["goes_on_at"]
    assert (story(game)[1:], story(game, start=start)) == ([3], [3])
    assert recap(game) == "The evening went on, and the chronicle has the rest."


def test_the_gm_gives_an_evening_a_title_and_without_javascript_its_date_says_utc(game):
    evening = game.hit("Korg", 1).campaign.evenings.get()
    address = game.url("evening-title", evening.pk)
    assert game.client("Korg").post(address, {"title": "Mine"}).status_code == 403
    game.client().post(address, {"title": "<The ford>"})
    page = game.client("Korg").get(game.url("chronicle")).text
    assert "<h2>&lt;The ford&gt;</h2>" in page and f"{evening.began:%B %Y} (UTC)</time>" in page


def test_a_recap_tells_who_felled_whom_and_the_rescues_scars_deaths_and_notes(ambush):
    note(ambush, "It **rains**.").do("attack", "Gob", by="Korg", roll=5, against={"Gob": 1}, **{"with": "Axe"})
    ambush.hit(["Nob", "Hob"], 9).hit("Nayair", 30).do("undo").do("next").hit("Korg", 10, 6).do("roll", "Korg", roll=6)
    ambush.correct("Korg", status="stable").do("end").correct("Nayair", status="dead")
    assert recap(ambush).split("\n\n") == [
        "**A test**, a fight of 1 round. Korg kills Gob. Nob and Hob die on Korg's turn. "
        "Korg falls. Korg is scarred: Gut. Korg is saved by the GM's word.",
        "It **rains**.",
        "Nayair dies.",
    ]


def test_a_recap_names_the_rescuer(db):
    game = Game("plain", Korg={"max_hp": 5}, Nayair={"max_hp": 5})
    game.correct("Korg", status="dying").do("stabilize", "Korg", by="Nayair")
    assert recap(game) == "Korg falls. Korg is saved by Nayair."


def test_a_recap_drops_a_death_or_a_scar_that_the_gm_takes_back(game):
    game.correct("Korg", status="dead").correct("Korg", status="standing").do("scar", "Nayair", place="Face")
    game.hit("Nayair", 1)
    assert recap(game) == "Nayair is scarred: Face."
    game.client().post(game.url("remove-scar", "Nayair", game.character("Nayair").scar_list[0].pk))
    assert recap(game) == ""


def test_a_recap_tells_of_levels(game):
    later(game.hit("Korg", 1), 48).character("Korg").level_up({"mighty": 6}, by=game.gm)
    assert (len(sizes(game)), recap(game)) == (1, "Korg levels up.")


def test_a_recap_holds_no_secret_even_for_the_gm():
    world = World().hit("Ogre", 9000, 9000, source="SecretTrap")
    assert "Pell dies." in recap(world) and "Ogre fall." in recap(world)
    assert not SECRET.search(recap(world))


def test_a_recap_follows_the_log_until_it_is_edited_and_can_be_made_anew(game):
    address, client = game.url("recap", note(game, "One").campaign.evenings.get().pk), game.client()
    note(game, "Two")
    client.post(address, {"recap": "One", "initial-recap": "One"})
    assert recap(note(game, "Three")) == "One\n\nTwo\n\nThree"
    client.post(address, {"recap": "Mine", "initial-recap": "One"})
    assert recap(note(game, "Four")) == "Mine"
    client.post(address, {"recap": "Theirs", "initial-recap": "One"})
    assert recap(game) == "Mine\n\nTheirs"
    client.post(address, {"recap": "", "initial-recap": "Mine\n\nTheirs"})
    assert recap(game) == "One\n\nTwo\n\nThree\n\nFour"
    assert game.client("Korg").post(address, {"recap": "No"}).status_code == 403


def test_names_stay_text_in_a_copied_recap(game):
    note(game.correct("Korg", name="*<b>Korg*").do("scar", "Korg", place="Face"), "**A** <i>")
    copied = game.client("Nayair").get(game.url("recap-markdown", game.campaign.evenings.get().pk)).context["text"]
    assert copied == "# Evening 1\n\n\\*\\<b\\>Korg\\* is scarred: Face.\n\n**A** \\<i>\n"


def test_a_recap_goes_on_the_screen_and_comes_off_by_hand_or_when_play_needs_it(game):
    address = game.url("previously", note(game, "It rained.").campaign.evenings.get().pk)
    assert game.client("Korg").post(address, {"show": "yes"}).status_code == 403
    for take_off in (
        lambda: game.client().post(address, {"show": "no"}),
        lambda: game.do("start", initiative={"Korg": 2, "Nayair": 1}),
        lambda: game.do("next"),
        lambda: game.correct("Nayair", status="dying"),
    ):
        game.client().post(address, {"show": "yes"})
        game.hit("Korg", 1)
        assert "Previously" in screen(game) and "It rained." in screen(game)
        take_off()
        assert "Previously" not in screen(game)


def test_the_campaigns_page_offers_the_last_recap_as_the_next_evening_opens(game):
    assert offer(game) == offer(note(game, "It rained.")) == ""
    # This one has nothing to tell.
    later(later(game, WEEK).hit("Korg", 1), WEEK)
    assert "Evening 1" in offer(game) and "Put it on the screen" in offer(game)
    assert "Evening 1" in offer(game.hit("Korg", 1))
    assert offer(later(game, 1)) == ""


@pytest.mark.postgres
def test_old_logs_get_the_same_evenings_and_search_from_the_migration_and_from_an_import(game):
    note(later(game.hit("Korg", 1), WEEK), "Café −4").hit("Korg", 1)
    later(later(game, 12).correct("Korg", defense=1), WEEK).hit("Nayair", 1)
    before = list(Evening.objects.values_list("began", "after_entry"))
    assert sizes(game) == [5, 3, 1]

    Evening.objects.all().delete()
    for entry in Entry.objects.all():
        entry.words = " ".join(describe(event, game.campaign.ruleset).text for event in entry.events).casefold()
        entry.save()
    migration = import_module("campaign.migrations.0007_divide_and_index_old_logs")
    for step in (migration.divide, migration.index):
        step(apps, SimpleNamespace(connection=connection))
    assert list(Evening.objects.values_list("began", "after_entry")) == before
    for typed, count in (("cafe -4", 1), ("korg damage", 2)):
        found = game.client().get(game.url("chronicle", q=typed)).context["chapters"]
        assert sum(len(entries) for _, _, entries in found) == count

    for known in (None, [{"began": began, "title": "Kept", "recap": ""} for began, _ in before]):
        Evening.objects.all().delete()
        Evening.divide_log(game.campaign, known)
        assert list(Evening.objects.values_list("began", "after_entry")) == before


def test_retiring_someone_who_concentrates_begins_no_evening():
    game = Game("5e-2024", Ash={"max_hp": 9}).do("concentrate", "Ash", name="Hex")
    later(game, WEEK).character("Ash").retire(by=game.gm)
    assert game.campaign.evenings.count() == 1
