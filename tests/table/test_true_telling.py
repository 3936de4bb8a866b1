"""A recap, a summary and a fight's log say what happened, once, and a search finds what a page shows."""

from importlib import import_module

import pytest
from django.apps import apps
from markdown_it import MarkdownIt

from campaign.models import Entry
from campaign.search_words import as_typed
from combat.models import Encounter
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.casts import GUARD, KORG, NAYAIR, OUMEN
from tests.combat.test_summary import chart, facts, markdown, start, summary
from tests.game import Game
from tests.table.test_chronicle import read
from tests.table.test_evenings import note, recap

pytestmark = pytest.mark.django_db


def told(game):
    """The recap, after its fight's name and length."""
    return recap(game).partition(". ")[2]


def test_the_hit_whose_check_failed_is_blamed():
    game = Game("osr-track")
    game.hit("Nayair", 3).hit("Nayair", 1, source="Rat").hit("Nayair", 1, source="Wolf").hit("Nayair", 0, source="Bat")
    assert recap(game.do("roll", "Nayair", roll=1)) == "Rat fells Nayair."
    game.do("undo").do("dismiss", "Nayair").do("roll", "Nayair", roll=1)
    assert recap(game) == "Wolf fells Nayair."


def test_a_fall_is_dated_only_by_a_turn_of_the_other_side_as_it_was_then():
    odo = GUARD | {"ally": True}
    game = Game(Odo=odo, Korg=KORG, Nayair=NAYAIR, Ida=odo, Rat=GUARD)
    game.do("start", initiative={"Odo": 5, "Korg": 4, "Nayair": 3, "Ida": 2, "Rat": 1})
    game.hit("Nayair", 3, 3).hit("Rat", 9, spare=True).correct("Odo", ally=False)
    game.do("next").hit("Ida", 9, spare=True).hit("Odo", 9, spare=True)
    assert told(game) == "Nayair falls. Rat falls on Odo's turn. Ida falls. Odo falls on Korg's turn."


def test_someone_who_is_down_does_not_fall_again(game):
    game.hit("Nayair", 3, 2, type="subdual").expect("Nayair", status="unconscious").hit("Nayair", 2)
    assert recap(game) == "Nayair falls. Nayair is dying."
    game.do("stabilize", "Nayair", by="Korg", attribute="deft", roll=9, critical="none").hit("Nayair", 2)
    assert recap(game) == "Nayair falls. Nayair is dying. Nayair is saved by Korg. Nayair is dying again."


def test_a_fall_that_the_gm_corrects_did_not_happen(game):
    fight = start(game)
    game.hit("Korg", 10, 6).correct("Korg", status="standing", hp=6, wounds=0).do("end")
    assert told(game) == ""
    assert facts(game, fight) == {"Damage taken": "Korg: 16"}
    assert chart(game, fight, "Korg") == [(6, "standing"), (6, "standing")]


def test_a_correction_takes_back_only_the_last_fall(game):
    fight = start(game)
    game.hit("Korg", 10, 6).do("revive", "Korg").hit("Korg", 6, 6).correct("Korg", status="standing", hp=1).do("end")
    assert told(game) == "Korg falls. Korg is saved by Revive."
    assert [facts(game, fight)[label] for label in ("Fell", "Saved")] == ["Korg", "Korg, by Revive"]


def test_someone_woken_after_the_fight_did_fall_in_it(game):
    start(game)
    game.hit("Nayair", 3, 2, type="subdual").do("end").correct("Nayair", hp=3)
    assert told(game) == "Nayair falls."


def test_a_round_in_which_nobody_had_a_turn_is_not_counted():
    game = Game(Korg=KORG, Oumen=OUMEN, settings={"reroll_initiative": True})
    fight = start(game)
    fight.next_turn(by=game.gm)
    fight.next_turn(by=game.gm)
    assert (fight.round, fight.awaits_initiative) == (2, True)
    fight.end(by=game.gm)
    assert summary(game, fight).facts == [("Lasted", "1 round")]
    assert recap(game) == "**A test**, a fight of 1 round."


def test_a_fight_that_ends_before_its_first_turn_lasted_no_round(game):
    fight = Encounter.prepare(game.campaign, "Parley", {game.ids["Korg"]: None}, by=game.gm)
    fight.start(by=game.gm)
    fight.end(by=game.gm)
    assert (summary(game, fight).facts, recap(game)) == ([], "**Parley**, a fight.")


def test_hits_during_a_pause_are_in_the_fights_log(game):
    fight = start(game, "Korg", "Oumen")
    fight.pause(by=game.gm)
    game.hit("Korg", 3).hit("Nayair", 1).hit("Korg", 1)
    for go_on in (lambda by: None, fight.start, fight.end):
        go_on(by=game.gm)
        log = game.client("Korg").get(fight.get_absolute_url()).context["log"].entry_texts
        for entries in (log, read(game, chapter=fight.chapter_id)[1]):
            hits = [each.words for each in entries if "takes" in each.words]
            assert hits == ["Korg takes 1: 1 AP.", "Korg takes 3: 3 AP."]


@pytest.fixture
def blast():
    mage = {"max_hp": 30, "counters": ["Slots 3"], "attacks": ["Blast, DEX 10, 4 fire, half, area, spends 1 Slots"]}
    game = Game("5e-2024", Ash=mage, Bo={"max_hp": 30}, Imp=mage | {"role": "npc"}, Orc={"max_hp": 30, "role": "npc"})
    start(game)
    return game


def test_players_read_how_a_save_went(blast):
    blast.do("attack", ["Imp", "Orc"], by="Ash", against={"Imp": 20, "Orc": 1}, **{"with": "Blast"})
    blast.do("attack", "Bo", by="Imp", against={"Bo": 20}, **{"with": "Blast"})
    assert blast.log(blast.seat("Bo")).splitlines()[-4:] == [
        "Imp saves for half against Ash, with 4 damage rolled.",
        "Orc fails to save against Ash, with 4 damage rolled.",
        "Bo saves for half against Imp.",
        "Bo takes 2 fire from Imp.",
    ]


def test_an_area_tells_its_cost_once_even_in_a_log_that_has_it_for_each_target(blast):
    blast.do("attack", ["Imp", "Orc", "Bo"], by="Ash", **{"with": "Blast"})
    entry = blast.campaign.entries.latest("pk")
    assert [event["spent"] for event in entry.events if "spent" in event] == [["Slots", 1]]
    entry.events = [event | {"spent": ["Slots", 1]} if event["kind"] == "attack" else event for event in entry.events]
    entry.save()
    exported = blast.client().get(blast.url("log-csv")).text
    assert blast.log().count("Spends 1 Slots") == exported.count("Spends 1 Slots") == 1


@pytest.mark.parametrize("text", ["<b>x</b>", r"\<b>x", r"\\<b>x", r"\\\<b>x"])
def test_no_html_gets_into_a_fights_markdown(game, text):
    fight = start(game)
    assert "<b>" not in MarkdownIt().render(markdown(note(game, text), fight))


@pytest.mark.parametrize("typed", ['"red dragon"', '"**red** dragon"', "korg's", "undead", '"old mill"'])
@pytest.mark.parametrize("stored_earlier", [False, True])
@pytest.mark.postgres
def test_a_search_finds_a_note_as_it_reads(game, typed, stored_earlier):
    text = "A **red** dragon ate _Korg_'s **un**dead mule at the [old](https://example.com) mill."
    note(game, text)
    if stored_earlier:
        Entry.objects.filter(events__0__kind="note").update(words=as_typed(text))
        import_module("campaign.migrations.0008_index_notes_as_they_read").index(apps, None)
    assert [each.words for each in read(game, "Korg", q=typed)[1]] == [text]


@pytest.mark.postgres
def test_a_search_finds_an_evening_by_its_title_and_its_edited_recap(game):
    evening = game.hit("Korg", 1).campaign.evenings.get()
    evening.save_text(title="The Ford", recap="It rained.\n\nA **red** dragon <came>.")
    for typed, paragraphs in (("ford", []), ('"red dragon" ford', ["A red dragon <came>."])):
        response = game.client("Korg").get(game.url("chronicle", q=typed))
        assert [(each.id, found) for each, found in response.context["evenings_found"]] == [(evening.pk, paragraphs)]
        assert "The Ford" in response.text and "Nothing matches" not in response.text and "<came>" not in response.text
    assert "Nothing matches" in game.client("Korg").get(game.url("chronicle", q="ford snow")).text


@pytest.mark.parametrize(("notes", "ending"), [(2, "rained."), (6, "the chronicle has the rest.")])
def test_a_long_recap_can_be_added_to_saved_and_archived(game, notes, ending):
    for _ in range(notes):
        note(game, ("It rained. " * 1800).strip())
    address = game.url("recap", game.campaign.evenings.get().pk)
    offered = game.client().get(address).context["form"]["recap"].value()
    assert offered.endswith(ending)
    game.client().post(address, {"recap": f"{offered} The end.", "initial-recap": offered})
    assert recap(game) == f"{offered} The end."
    [evening] = read_archive(write_archive(game.campaign)).evenings
    assert evening.recap == f"{offered} The end."
