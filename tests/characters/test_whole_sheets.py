"""Counters, facts, levels, checks and free rolls, through the pages."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from characters.cards.log import recent_log
from characters.models import CampaignRoster, Character, Portrait, Scar
from scarbook.archive.writing import write_archive
from tests.casts import KORG, NAYAIR, OUMEN
from tests.characters.roster.test_roster import HEAD, import_into
from tests.characters.roster.test_roster_workbooks import cell, ods, row
from tests.game import Game, without_tokens
from tests.scarbook.archive.test_round_trips import assert_archive_imports, assert_everything_imports


@pytest.fixture
def game(db):
    return Game(Korg=KORG, Nayair=NAYAIR | {"counters": ["Arrows 20", "MP 7/12, night"]}, Oumen=OUMEN)


def values(game, name="Nayair"):
    return {each.name: each.value for each in game.sheet(name).counters}


def lines(game, viewer=None):
    game.campaign.refresh_from_db()
    return [each.words for each in recent_log(viewer or game.gm).entry_texts]


def tap(game, client, name, change=-1, **query):
    return client.post(game.url("count", "Nayair", name=name, **query), {"change": change})


def test_a_run_of_taps_is_one_line_and_each_is_one_undo(game):
    phone = game.client("Nayair")
    for _ in range(3):
        tap(game, phone, "Arrows")
        game.hit("Korg", 1)
    assert [line for line in lines(game) if "Arrows" in line] == ["Nayair spends 3 Arrows. 17 Arrows left"]
    assert_archive_imports(game)
    game.do("undo").do("undo")
    assert (values(game)["Arrows"], "Nayair spends 2 Arrows. 18 Arrows left" in lines(game)) == (18, True)
    game.campaign.entries.update(created=F("created") - timedelta(hours=1))
    tap(game, phone, "Arrows")
    tap(game, phone, "MP")
    assert lines(game)[:2] == ["Nayair spends 1 MP. 6 of 12 MP left", "Nayair spends 1 Arrows. 17 Arrows left"]
    assert tap(game, game.client("Korg"), "MP").status_code == 403


def test_a_change_typed_in_an_open_form_applies_to_what_is_there_now(game):
    phone, address = game.client("Nayair"), game.url("counter", "Nayair", name="Arrows")
    shown = {"name": "Arrows", "value": "20", "maximum": "", "refills": ""}
    sent = shown | {f"initial-{name}": value for name, value in shown.items()}
    tap(game, phone, "Arrows")
    phone.post(address, sent | {"value": "-12"})
    assert values(game)["Arrows"] == 7
    phone.post(address, sent | {"name": "Bolts"})
    assert values(game) == {"Bolts": 7, "MP": 7}
    assert "above its maximum" in phone.post(game.url("counter", "Nayair"), shown | {"maximum": 3}).text
    phone.post(game.url("counter", "Nayair", name="Bolts"), {"remove": 1})
    assert values(game) == {"MP": 7}


def test_a_player_can_neither_see_nor_feel_a_secret_counter(game):
    phone, adding = game.client("Nayair"), game.url("counter", "Nayair")
    game.client().post(adding, {"name": "Doom", "value": 4321, "secret": "on"})
    assert "has no counter called" in tap(game, phone, "Doom", secret=1).text
    assert "Doom" not in without_tokens(phone.get(game.url("sheet", "Nayair")))
    assert phone.post(adding, {"name": "Doom", "value": 2, "secret": "on"}).status_code == 302
    tap(game, game.client(), "Doom", -21, secret=1)
    tap(game, game.client(), "Doom")
    assert lines(game, game.seat("Nayair"))[0] == "Nayair spends 1 Doom. 1 Doom left"
    assert_everything_imports(game)


def test_players_keep_their_own_facts_and_notes_in_markdown(game):
    phone, address = game.client("Korg"), game.url("facts", "Korg")
    assert "needs a name, a colon" in phone.post(address, {"facts": "Darkvision"}).text
    phone.post(address, {"facts": "Class:Thief\n\nAge: 31\nLevel: <b>high</b>", "secret_facts": "Mine: no"})
    phone.post(game.url("notes", "Korg"), {"notes": "Owes **ten** gold"})
    page = game.client("Nayair").get(game.url("sheet", "Korg"))
    assert page.context["facts"] == [("Class", "Thief"), ("Age", "31"), ("Level", "<b>high</b>")]
    assert "<strong>ten</strong>" in page.text and "&lt;b&gt;high" in page.text
    assert game.character("Korg").secret_facts == ""
    assert_everything_imports(game)


@pytest.mark.postgres
def test_other_columns_come_in_as_counters_and_facts_and_go_out_again(game):
    cells = f"{HEAD},AP,MP,Gold,Class,Debt,Code\nPell,1,1,1,0,7/12,30,Mage,5,007\nTam,1,1,1,0,0/0,0,Thief,n/a,"
    shown, store = import_into(game, cells=cells)
    assert "AP" in shown.context["headings"]
    assert [column.kind for _, column, _ in shown.context["other_columns"]] == ["counter"] * 2 + [
        "fact",
        "counter",
        "fact",
    ]
    store(public=["5", "6", "7"])
    pell = game.campaign.characters.get(name="Pell")
    assert [(each.name, each.value, each.maximum, each.secret) for each in pell.sheet.counters] == [
        ("Debt", 5, None, True),
        ("Gold", 30, None, False),
        ("MP", 7, 12, False),
    ]
    assert (pell.facts, pell.secret_facts) == ("Class: Mage", "Code: 007")
    file = game.client().get(game.url("roster")).content.decode()
    assert all(words in file for words in ('"MP (counter)"', '"7 of 12, each night"', "Debt (GM's counter)"))
    assert_everything_imports(game)


def test_a_roster_with_very_many_different_facts_still_comes_back(game):
    for name in game.ids:
        game.character(name).save_text(facts="\n".join(f"{name} {number}: x" for number in range(40)))
    assert "(fact)" not in game.client().get(game.url("roster")).text
    assert_everything_imports(game)


def test_the_preview_names_the_sheets_that_it_skipped(game):
    book = ods([row(cell("Read me"))], [row(cell("Name"), cell("Role")), row(cell("Marta"), cell("npc"))], [])
    shown, _ = import_into(game, file=SimpleUploadedFile("a.ods", book))
    assert shown.context["skipped_sheets"] == ["0"] and "Not read: 0." in shown.text


def test_two_forms_for_one_level_give_one_level(db):
    game = Game("5e-2024", Ash={"max_hp": 8})
    phone, address = game.client("Ash"), game.url("level-up", "Ash")
    page = phone.get(address)
    assert "Maximum HP: 8 → 13" in page.text
    sent = {"level": 2} | {prefix + name: 10 for name in page.context["form"].initial for prefix in ("", "initial-")}
    assert [phone.post(address, sent | {"level": 2}).status_code for _ in range(2)] == [302, 422]
    assert (game.sheet("Ash").hp, "Ash reaches level 2." in game.log(), "corrects" in game.log()) == (13, True, False)


def test_a_rolled_hit_die_is_typed_as_a_gain(db):
    game = Game("5e-2024", Ash={"max_hp": 8})
    sent = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | {"level": 2, "max_hp": "+6"}
    game.client("Ash").post(game.url("level-up", "Ash"), sent)
    game.expect("Ash", hp=14, max_hp=14)


@pytest.mark.postgres
def test_a_check_that_was_undone_or_left_behind_takes_no_answer(game):
    def ask(score):
        game.client().post(game.url("ask-check"), {"score": score, "who": [game.ids["Korg"]]})
        return game.sheet("Korg").check.id

    undone = ask("deft")
    game.do("undo")
    ask("smart")
    assert game.act(game.client(), "check", "Korg", roll=4, seen=undone).status_code == 422
    game.character("Korg").retire(by=game.gm)
    CampaignRoster(game.gm.campaign).bring_back(Character.with_retired.get(pk=game.ids["Korg"]), by=game.gm)
    assert game.sheet("Korg").check is None


@pytest.mark.postgres
def test_a_trap_from_the_question_to_the_damage_and_back(game, loaded):
    gm, phone = game.client(), game.client("Nayair")
    trap = {"score": "deft", "against": 9, "damage": "2d6", "half": "on", "cause": "Darts"}
    gm.post(game.url("ask-check"), trap | {"who": [game.ids["Korg"], game.ids["Nayair"]]})
    for page in (game.url("sheet", "Nayair"), game.url("campaign")):
        seen = without_tokens(phone.get(page))
        assert "Deft against 9: d6 +5" in seen and "Darts" not in seen and "half on a pass" not in seen
    assert game.act(phone, "check", "Korg", roll=5).status_code == 403
    game.act(phone, "check", "Nayair", roll=4)
    assert phone.get(game.url("sheet", "Nayair")).context["log"].own_roll.words.startswith("Nayair passes with 9")
    [check] = gm.get(game.url("campaign")).context["checks"]
    assert [(each.name, each.result) for each in check.answers] == [("Korg", ""), ("Nayair", "9 · passes")]
    assert_archive_imports(game)

    loaded(2, 3, 2)
    deal = {"do": "deal", "asked": [f"{each.id}-{each.check_id}" for each in check.answers]}
    assert [gm.post(game.url("settle-check"), deal).status_code for _ in range(2)] == [302, 422]
    game.expect("Korg", ap=0, hp=5).expect("Nayair", hp=1)
    assert "Nayair takes 2 from Darts" in game.log() and gm.get(game.url("campaign")).context["checks"] == []
    game.do("undo").expect("Korg", ap=4, hp=6)
    assert gm.get(game.url("campaign")).context["checks"] == [check]
    gm.post(game.url("settle-check"), deal | {"do": "close"})
    assert (game.sheet("Korg").check, game.sheet("Korg").ap) == (None, 4)


def test_a_failed_stabilize_shows_on_the_helpers_phone_alone(game):
    game.correct("Korg", hp=0, status="dying")
    phone = game.client("Nayair")
    game.act(phone, "stabilize", "Korg", by=game.ids["Nayair"], attribute="smart", roll=2)
    for page in (game.url("sheet", "Nayair"), game.url("campaign")):
        assert phone.get(page).context["log"].own_roll.words.startswith("Nayair fails to stabilize Korg.")
    assert game.client("Korg").get(game.url("sheet", "Korg")).context["log"].own_roll is None


def test_anyone_rolls_dice_into_the_log_and_the_gm_in_secret(game, loaded):
    loaded(4, 17, 3)
    game.client("Korg").post(game.url("roll-dice-as", "Korg"), {"dice": "d6+1", "purpose": "luck", "secret": "on"})
    game.client().post(game.url("roll-dice"), {"dice": "d20", "secret": "on"})
    game.client().post(game.url("roll-dice"), {"dice": "d4"})
    assert lines(game)[1] == "GM rolls d20: 17. In secret"
    assert lines(game, game.seat("Nayair"))[:2] == ["GM rolls d4: 3.", "Korg rolls d6+1 for luck: 5. 4 + 1"]
    assert_archive_imports(game)


@pytest.mark.parametrize("ruleset", ["osr-mighty", "5e-2024"])
def test_an_innkeeper_has_no_bar_until_they_are_given_numbers(db, ruleset):
    game = Game(ruleset)
    gm = game.client()
    gm.post(game.url("new-character"), {"name": "Marta", "role": "npc"})
    marta = game.campaign.characters.get(name="Marta")
    page = gm.get(marta.get_absolute_url()).text
    assert 'class="bar"' not in page and "data-hp" not in page and marta not in game.campaign.characters.living()
    assert assert_everything_imports(game).characters.get(name="Marta").sheet.name_only
    gm.post(game.url("give-numbers", marta.pk), {"role": "npc", "max_hp": 4})
    assert 'data-hp="4"' in gm.get(marta.get_absolute_url()).text and "gives Marta numbers" in game.log()


@pytest.mark.postgres
def test_a_retired_character_is_deleted_for_good_and_old_fights_still_open(game):
    gm, deleting = game.client(), game.url("delete-character", "Nayair")
    fight = game.do("start", initiative={"Korg": 1, "Nayair": 2}).do("scar", "Nayair", place="Brow").fight
    nayair = game.do("end").character("Nayair")
    nayair.save_text(notes="A diary", facts="Class: Mage")
    nayair.portraits.set(b"a face")
    assert "not retired" in gm.post(deleting).text
    nayair.retire(by=game.gm)
    assert gm.post(deleting).status_code == 302
    assert not (
        Portrait.objects.exists() or Scar.with_retired.exists() or gm.get(game.url("campaign")).context["retired"]
    )
    assert not any(word in write_archive(game.campaign) for word in (b"diary", b"Mage", b"Arrows"))
    assert "deleted for good" in gm.post(game.url("bring-back", "Nayair")).text
    assert (game.refuses("undo"), gm.get(fight.get_absolute_url()).status_code) == ("There is nothing to undo.", 200)
    assert "Nayair is deleted for good." in game.log()
    assert_archive_imports(game)


def test_lost_armor_has_a_stretch_of_its_own_and_an_unscarred_body_takes_no_room(db):
    game = Game(settings={"scars": True}).hit("Korg", 1).hit("Korg", 2, bypass=True)
    page = game.client("Korg").get(game.url("sheet", "Korg"))
    assert {(span.kind, span.start, span.width) for span in page.context["card"].health.bar} == {
        ("hp", 0, 40),
        ("armor", 40, 30),
        ("lost-armor", 90, 10),
    }
    assert "Body map" not in page.text and "Repair armor" in game.client().get(game.url("rest")).text
    game.client().post(
        game.url("rest"), {"days": 1, **{f"{box}{game.ids['Korg']}": "on" for box in ("rests", "extra")}}
    )
    game.expect("Korg", ap=4)


def test_a_roll_for_something_else_has_an_empty_box_for_its_modifier(db):
    game = Game("plain", genre=None)
    game.client().post(game.url("ask-check"), {"score": "other", "who": [game.ids["Korg"]]})
    phone = game.client("Korg")
    assert 'name="modifier" inputmode="text" placeholder="Mod."' in phone.get(game.url("sheet", "Korg")).text
    game.act(phone, "check", "Korg", roll=7, modifier="")
    assert game.sheet("Korg").check.total == 7
