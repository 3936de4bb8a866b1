"""What the preview of an import says, and that the import then does just that."""

import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.roster.upload import LARGEST_UPLOAD
from tests.characters.roster.test_roster import HEAD, ROSTERS, errors, import_into, read
from tests.characters.roster.test_roster_workbooks import cell, ods, row
from tests.game import without_tokens
from tests.server import scarbook


def upload(data):
    return SimpleUploadedFile("roster", data)


def test_only_public_notes_and_ticked_columns_reach_the_players(game):
    cells = f"{HEAD},Notes,Public notes,Debts,Class,Spare\nPell,1,1,1,A werewolf,Red hair,Owes Oumen,Ranger,"
    shown, store = import_into(game, cells=cells)
    for words in ("and Public notes of <strong>Pell<", "Players may read Debts", "Class: Ranger", "as empty: Spare."):
        assert words in shown.text
    store(public=["7"])
    pell = game.campaign.characters.get(name="Pell")
    assert (pell.secrets, pell.notes) == ("A werewolf", "Red hair")
    assert (pell.secret_facts, pell.facts) == ("Debts: Owes Oumen", "Class: Ranger")
    seen = without_tokens(game.client("Korg").get(pell.get_absolute_url()))
    assert "Red hair" in seen and "Ranger" in seen
    assert "werewolf" not in seen and "Owes" not in seen


def test_someone_hidden_stays_out_of_the_players_sight_and_log(game):
    shown, store = import_into(game, cells=f"{HEAD},Role,Hidden\nPell,1,1,1,,\nMole,1,1,1,,x\nRat,,,,npc,no")
    assert shown.context["party"] == ["Pell"]
    store()
    seen = without_tokens(game.client("Korg").get(game.url("campaign")))
    assert "Pell" in seen and "Mole" not in seen


def test_a_bestiary_keeps_other_columns_and_public_notes_in_its_private_notes(game):
    import_into(game, "bestiary", cells="Name,HP,Public notes,Loot,Status\nRat,1,Grey,2 gp,dead")[1]()
    rat = game.campaign.bestiary.get()
    assert (rat.secrets, rat.sheet.status) == ("Public notes: Grey\nLoot: 2 gp", "standing")


def test_other_columns_cannot_take_notes_past_their_limit(game):
    full, long = "x" * 20_000, "y" * 301
    assert "row 2, column Notes: With the other columns" in errors(f"{HEAD},Notes,Past\nPell,1,1,1,{full},{long}")
    _, store = import_into(game, cells=f"{HEAD},Public notes,Past\nPell,1,1,1,{full},{long}")
    assert "pass 20,000 characters" in store(public=["5"]).text
    assert not game.campaign.characters.filter(name="Pell").exists()


@pytest.mark.parametrize(
    ("ruleset", "text", "message"),
    [
        ("osr-mighty", f"{HEAD},Status\nA,1,1,1,Missing", "column Status: “Missing” is no status. Write Standing,"),
        ("osr-mighty", f"{HEAD},Status\nA,1,1,1,stable", "column Status: A can be stable only at 0 HP"),
        ("osr-mighty", f"{HEAD},Hidden\nA,1,1,1,maybe", "column Hidden: “maybe” is neither yes nor no"),
        ("osr-mighty", f"{HEAD},GM's note\nA,1,1,1,{'x' * 201}", "at most 200 characters"),
        ("atomic", "Name,Role,HP,Status\nA,npc,5,dying", "column Status: At 5 HP A is standing"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_status_or_a_switch_that_cannot_be_is_named(ruleset, text, message):
    assert message in errors(text, ruleset=ruleset)


def test_a_status_can_be_written_as_the_pages_say_it():
    rows = read(f"{HEAD},Status\nA,1,1,1,On death’s door\nB,1,1,1,Alive\nC,1,1,1,DEAD\nD,1,1,1,-")
    assert [each["status"] for each in rows] == ["dying", "standing", "dead", "standing"]


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(game):
    shown, _ = import_into(game, file=upload((ROSTERS / "party-polish.csv").read_bytes()))
    assert "read as Central European (Windows-1250)" in shown.text and "Łucja" in shown.text
    assert 'name="encoding" value="cp1252"' in shown.text
    shown, store = import_into(game, understood=shown.context["understood"], encoding="cp1252")
    assert "read as Western European" in shown.text
    store()
    assert game.campaign.characters.filter(name="£ucja").exists()


def test_an_encoding_that_does_not_fit_is_refused_with_the_others_still_on_offer(game):
    shown, _ = import_into(game, file=upload(f"{HEAD}\nÅsa,1,1,1".encode("mac-roman")), encoding="cp1252")
    assert "not in Western European" in shown.text and 'value="mac-roman"' in shown.text


@pytest.mark.parametrize(("name", "encoding"), [("Pell", "ascii"), ("Zoë", "utf-8"), ("Zoë", "utf-16-le")])
def test_unicode_needs_no_word_about_encodings(game, name, encoding):
    shown, _ = import_into(game, file=upload(f"{HEAD}\n{name},1,1,1".encode(encoding)))
    assert shown.context["party"] == [name] and "read as" not in shown.text


def test_an_accent_far_down_a_file_decides_its_encoding():
    filler = "".join(f"Extra {number},1,1,1,{'x' * 20_000}\n" for number in range(11))
    assert read(f"{HEAD},Notes\n{filler}Zoë,1,1,1,".encode())[-1]["name"] == "Zoë"


def test_the_command_names_its_guess_and_takes_an_encoding():
    words = ("roster", ROSTERS / "party-polish.csv", "--ruleset", "osr-mighty")
    assert "Read as Central European" in scarbook(*words).stderr
    assert "\\u00a3ucja" in scarbook(*words, "--encoding", "windows-1252").stdout
    refused = scarbook(*words, "--encoding", "klingon")
    assert refused.returncode == 2 and "no encoding is called “klingon”" in refused.stderr


def noise(length):
    """Text that hardly compresses, of three bytes to a character."""
    return "".join(map(chr, random.Random(length).choices(range(0x4E00, 0x9FFF), k=length)))


def test_the_largest_pasted_roster_comes_back_from_its_preview_and_a_larger_one_names_the_command(game):
    notes = noise(20_000)
    cells = f"{HEAD},Notes\n" + "".join(f"Hero {number},1,1,1,{notes}\n" for number in range(83))
    cells += "\n" * (LARGEST_UPLOAD - len(cells.encode()))
    assert "scarbook import FILE" in import_into(game, cells=cells + "\n")[0].text
    assert "scarbook import FILE" in import_into(game, file=upload(cells.encode() + b"\n"))[0].text
    import_into(game, cells=cells)[1]()
    assert game.campaign.characters.filter(secrets=notes).count() == 83


def test_a_small_workbook_with_much_text_comes_back_from_its_preview(game, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 500_000
    notes = noise(20_000)
    first = row(cell("Rat"), cell("npc"), cell(notes, 'table:number-rows-spanned="20"'))
    others = [row(cell(f"Rat {number}"), cell("npc")) for number in range(19)]
    import_into(game, file=upload(ods([row(cell("Name"), cell("Role"), cell("Notes")), first, *others])))[1]()
    assert game.campaign.characters.filter(secrets=notes).count() == 20
