"""What players read of a source, an effect or a note that would give away what the GM is keeping back."""

import pytest
from django.test import Client

from campaign.links import standing_link
from characters.models import Character, Rolls
from combat.models import Encounter
from table.chronicle.recap import recap_of
from tests.casts import GUARD, KORG, NAYAIR, OUMEN
from tests.game import Game, without_tokens

pytestmark = pytest.mark.django_db


def haunted(name="Wight", hidden=True, **more):
    game = Game(
        settings={"scars": True},
        Pell=NAYAIR,
        Korg=KORG,
        **{name: OUMEN | {"hidden": hidden, "attacks": ["Touch, 3"]}},
        **more,
    )
    return game.do("start", initiative=dict.fromkeys(game.ids, 1))


def recap(game):
    game.campaign.refresh_from_db()
    return recap_of(game.campaign.evenings.last())


def found(game, player, typed):
    chapters = game.client(player).get(game.url("chronicle", q=typed)).context["chapters"]
    return [entry.words for _, _, entries in chapters for entry in entries]


def all_that_players_read(game):
    fight, evening = game.campaign.encounters.first(), game.campaign.evenings.last()
    pages = [game.url("campaign"), game.url("chronicle"), game.url("sheet", "Pell"), game.url("memorial")]
    pages += [fight.get_absolute_url(), game.url("markdown", fight.pk), game.url("recap-markdown", evening.pk)]
    client = game.client("Korg")
    texts = [without_tokens(client.get(each)) for each in pages]
    for shown in (None, evening):
        game.campaign.show_previously(shown)
        texts.append(without_tokens(Client().get(standing_link(game.campaign, "screen"))))
    return "\n".join(texts)


def test_a_scar_does_not_name_an_attacker_who_has_been_hidden_since():
    game = haunted(hidden=False)
    for _ in range(2):
        game.do("attack", "Pell", by="Wight", **{"with": "Touch"})
    game.do("roll", "Pell", roll=2)
    assert "Wight fells Pell. Pell is scarred: Head, by Wight." in recap(game)
    game.character("Wight").hide(True, by=game.gm)
    assert "Something fells Pell. Pell is scarred: Head, by something." in recap(game)
    assert found(game, "Korg", "wight") == [] and "Wight" not in all_that_players_read(game)


@pytest.mark.parametrize("typed", ["Wight", "the wight’s touch", "WIGHTS"])
def test_a_hidden_name_typed_as_a_source_is_something_on_every_page(typed):
    game = haunted().hit("Pell", 3, 3, source=typed).do("roll", "Pell", roll=2).correct("Pell", status="dead")
    assert "Something fells Pell. Pell is scarred: Head, by something." in recap(game)
    assert "wight" not in all_that_players_read(game.do("end")).lower()
    assert found(game, "Korg", "wight") == []
    assert f"Pell takes 3 from {typed}." in game.log()


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Varga's bite", "something"),
        ("the count", "something"),
        ("Wolf 2", "something"),
        ("Wolf 1", "Wolf 1"),
        ("a wolf", "a wolf"),
        ("The counterweight", "The counterweight"),
        ("Fire", "Fire"),
        ("two fire beetles", "something"),
        ("吸血鬼の牙", "something"),
    ],
)
def test_a_source_is_kept_back_only_if_it_names_someone_secret(typed, read):
    hidden = GUARD | {"hidden": True}
    game = haunted("The Count Varga", **{"Wolf 1": GUARD, "Wolf 2": hidden, "Fire Beetle": hidden, "吸血鬼": hidden})
    assert game.hit("Pell", 1, source=typed).log(game.seat("Korg")).endswith(f"Pell takes 1 from {read}.")


def test_a_villain_whom_the_party_has_not_met_is_not_named_by_a_checks_damage():
    game = Game(Pell=NAYAIR, Wight=OUMEN)
    game.act(game.client(), "ask_check", "Pell", score="deft", against=99, damage="1", cause="Wight")
    asked = {game.ids["Pell"]: game.sheet("Pell").check.id}
    Rolls(game.campaign).settle_check(asked, deal=True, by=game.gm)
    assert "Pell takes 1 from something." in game.log(game.seat("Pell"))


def test_an_effect_does_not_name_someone_hidden():
    game = haunted().do("effect", "Pell", name="Wight's chill", damage=3).do("next").do("next").do("next")
    told = game.log(game.seat("Korg"))
    assert "Pell gains the effect Something." in told and "Pell takes 3 from something." in told
    assert "Wight" not in all_that_players_read(game)
    assert "chill" in game.client().get(game.url("sheet", "Pell")).text


def test_revealing_someone_does_not_reveal_what_was_typed_of_them_before():
    game = haunted().hit("Pell", 3, 3, source="Wight")
    game.character("Wight").hide(False, by=game.gm)
    game.do("roll", "Pell", roll=2).hit("Korg", 1, source="Wight")
    assert "Something fells Pell. Pell is scarred: Head, by something." in recap(game)
    assert "from something" in game.client("Korg").get(game.url("memorial")).text
    assert game.log(game.seat("Korg")).endswith("Korg takes 1 from Wight: 1 AP.")


def test_a_source_that_an_earlier_release_stored_unmarked_is_kept_back_too():
    game = haunted(hidden=False).hit("Pell", 3, 3, source="Wight").do("roll", "Pell", roll=2)
    Character.objects.filter(name="Wight").update(hidden=True)
    assert "Wight" not in all_that_players_read(game)


def test_a_player_cannot_try_names_by_typing_them_as_a_source():
    game = haunted()
    game.act(game.client("Pell"), "damage", "Pell", amount=1, source="Wight")
    assert game.log(game.seat("Pell")).endswith("Pell takes 1 from Wight.")


def test_a_note_in_a_prepared_encounter_waits_for_start(game):
    fight = Encounter.prepare(game.hit("Korg", 1).campaign, "Ambush", {game.ids["Korg"]: 1}, by=game.gm)
    game.client().post(game.url("write", chapter=fight.chapter_id), {"text": "Ghouls wait here."})
    assert found(game, None, "ghouls") == ["Ghouls wait here. Private until the encounter starts"]

    def is_public():
        pages = [game.client("Korg").get(game.url(name)).text for name in ("campaign", "chronicle")]
        [answer] = {"Ghouls" in text for text in [*pages, recap(game), *found(game, "Korg", "ghouls")]}
        return answer

    assert not is_public()
    fight.start(by=game.gm)
    assert is_public()
    game.do("undo")
    assert not is_public()
    game.do("redo").do("end")
    assert is_public()


@pytest.mark.postgres
def test_a_note_is_public_though_other_events_come_before_its_fights_start_and_end():
    game = Game("5e-2024", Ash={"max_hp": 9, "attacks": ["Blast, DEX 30, 1, area"]}, Bo={"max_hp": 9})
    fight = Encounter.prepare(game.campaign, "Ambush", {game.ids["Ash"]: 1, game.ids["Bo"]: 1}, by=game.gm)
    game.client().post(game.url("spawn", fight.pk), {"name": "Wolf 2", "max_hp": 5})
    game.campaign.characters.get(name="Wolf 1").hide(True, by=game.gm)
    game.campaign.note({"kind": "note", "text": "Howls at dusk."}, by=game.gm, chapter_id=fight.chapter_id)
    player = game.seat("Bo")
    assert "Howls" not in game.log(player)
    fight.start(by=game.gm)
    Rolls(game.campaign).hold_attack(game.ids["Ash"], "Blast", [game.ids["Bo"]], {}, by=game.gm)
    fight.end(by=game.gm)
    assert "Howls at dusk." in game.log(game.seat("Bo"))
