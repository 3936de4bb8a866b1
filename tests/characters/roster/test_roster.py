import csv
import io
import json
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.roster.columns import as_values
from characters.roster.errors import BadRoster
from characters.roster.reading import read_roster
from rulesets import RULESETS
from tests.casts import KORG
from tests.game import Game, snapshot
from tests.matrix import in_games
from tests.server import ROOT, scarbook
from tests.strategies import NAMES, for_all, scripts

ROSTERS = ROOT / "tests" / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text())
HEAD = "Name,Mighty,Deft,Smart"


def read(source, ruleset="osr-mighty", **options):
    roster = read_roster(source, RULESETS[ruleset], **options)
    return [as_values(each, RULESETS[ruleset]) for each in roster.rows]


def errors(source, **options):
    with pytest.raises(BadRoster) as bad:
        read(source, **options)
    return str(bad.value)


def changed_workbook(change):
    out = io.BytesIO()
    with zipfile.ZipFile(ROSTERS / "party.xlsx") as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize("sample", EXPECTED)
@pytest.mark.slow
def test_each_sample_gives_its_stated_result(sample):
    expected = EXPECTED[sample]
    done = scarbook("roster", ROSTERS / sample, "--ruleset", expected["ruleset"])
    if "error" in expected:
        assert (done.returncode, done.stdout) == (2, "")
        assert all(words in done.stderr for words in expected["error"])
    else:
        pairs = zip(json.loads(done.stdout), expected["characters"], strict=True)
        assert [{key: got[key] for key in wanted} for got, wanted in pairs] == expected["characters"]


def test_an_ods_file_is_read_from_its_first_sheet_with_a_header():
    def table(*rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{rows[0][0]}">{body}</table:table>'

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheets = table(["Read me"]) + table([*HEAD.split(","), "HP"], ["Korg", 5, 3, 2, "5/8"])
        ods.writestr(
            "content.xml",
            f"<office:document-content><office:spreadsheet>{sheets}</office:spreadsheet></office:document-content>",
        )
    assert [(each["name"], each["hp"], each["max_hp"]) for each in read(out.getvalue())] == [("Korg", 5, 8)]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nname;SMART;deft;mighty\nZoë;2;3;5",
        "Our party\t\t\n\n\tCharacter_Name\tMighty\tDeft\tSmart\t\n\tZoë\t5.0\t+3\t2,0\t\n\t\t\t\t\n",
        'Name, Mighty, Deft, Smart, AP\r"Zoë", 5, 3, 2, -\rName, Mighty, Deft, Smart, AP\r',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, encoding):
    assert read(text.encode(encoding)) == read(f"{HEAD}\nZoë,5,3,2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no characters"),
        (
            f"{HEAD},HP\nA,x,,2,9/5",
            "number.\nIn row 2, column HP: 9 is more than the maximum of 5.\nIn row 2, column Deft",
        ),
        (f"{HEAD}\nKorg,5,3,2\nTotal,5,3,2", "row of totals"),
        (f"Name,Role,HP\nGob,npc,3\n\n{HEAD}\nKorg,5,3,2", "In row 4"),
        (f"{HEAD}\nKorg,5,3,2\nkorg,1,1,1", "row 3, column Name: korg is in row 2 too"),
        (f"{HEAD}\n,5,3,2", "row 2, column Name: Name is needed"),
        (f"{HEAD},Class\nKorg,5,3,2\n,,,,Ask Sam", "In row 3, there is a remark but no character"),
        (f"{HEAD}\nKorg,5", "column Deft: Deft is needed.\nIn row 2, column Smart"),
        (f"{HEAD}\nKorg,5,0,3,2", "more cells than the header"),
        (f'{HEAD}\n"Korg,5,3,2\nPell,1,1,1', "row 2, a quotation mark"),
        (f"{HEAD}\n{'x' * 81},5,3,2", "80 characters"),
        (f"{HEAD}\nKo\0rg,5,3,2", "NUL"),
        (f'{HEAD},HP\nKorg,5,3,2,"1,000"', "could be 1 or 1000"),
        (f"{HEAD},HP\nKorg,5,3,2,08-May", "is a date"),
        (f"{HEAD},HP\nKorg,5,3,2,9/8", "maximum of 8"),
        (f"{HEAD},HP,Max HP\nKorg,5,3,2,5,8", "call one Current HP"),
        (f"{HEAD},HP,Current HP\nKorg,5,3,2,5/8,4", "a different Current HP"),
        (f"{HEAD},Role\nKorg,5,3,2,Wizard", "“Wizard” is no role"),
        (f"{HEAD},Notes\nKorg,5,3,2,{'x' * 20_001}", "20,000"),
        (HEAD + "\nKorg,5,3,2" * 2001, "at most 2,000"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    assert message in errors(text)


def test_a_workbook_that_is_damaged_or_would_fill_the_memory_is_refused():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert "damaged" in errors((ROSTERS / "party.xlsx").read_bytes()[:900])
    assert "far from the rest" in errors(changed_workbook(lambda xml: xml.replace(b"</sheetData>", far)))
    assert "50 MB" in errors(changed_workbook(lambda xml: xml + b" " * 51_000_000))


def test_an_atomic_npc_cannot_come_in_below_0():
    assert "stop at 0" in errors("Name,Role,HP\nDrone,npc,-1/8", ruleset="atomic")


def import_into(game, into="party", **data):
    client = game.client()
    shown = client.post(game.url("import-roster"), {"into": into, **data})

    def store(**ticks):
        ticks.setdefault("public", re.findall(r'name="public"\s+value="(\d+)"\s+checked', shown.text))
        return client.post(game.url("store-roster"), {"understood": shown.context["understood"], **ticks})

    return shown, store


def test_an_import_is_shown_first_and_is_one_undo(db):
    game = Game(Pell=KORG)
    before = snapshot(game.campaign)
    file = SimpleUploadedFile("party.csv", (ROSTERS / "party-excel-europe.csv").read_bytes())
    shown, store = import_into(game, file=file)
    assert "Zoë d&#x27;Aubigné" in shown.text and "Players may read Player" in shown.text
    assert snapshot(game.campaign) == before
    store()
    assert game.campaign.characters.count() == 4
    assert "already" in store().text and game.campaign.characters.count() == 4
    assert snapshot(game.do("undo").campaign) == before
    assert "Pell is in the campaign already" in import_into(game, cells=f"{HEAD}\nPell,1,1,1")[0].text


def test_pasted_cells_go_into_the_bestiary_as_npcs(game):
    shown, store = import_into(game, "bestiary", cells="Name\tHP\tWounds\tNotes\nGoblin\t4\t1\tBites")
    store()
    [goblin] = game.campaign.bestiary.all()
    assert (shown.context["ignored"], goblin.sheet.role, goblin.sheet.hp, goblin.gm_note) == (
        ["Wounds"],
        "npc",
        4,
        "Bites",
    )
    assert "heroes belong in the party" in errors("Name,Role\nKorg,PC", bestiary=True)


@pytest.mark.slow
@in_games("osr-mighty", "cairn", "lanterns")
def test_an_exported_roster_is_inert_and_imports_back_the_same(db, ruleset):
    @for_all(scripts(ruleset, 60), examples=1)
    def check(script):
        game = Game.after(script)
        for old, new in zip(NAMES, ["=1+1", "'=x", "@me; =2", '-"龍", Jr', "'Tis", "007"], strict=True):
            game.correct(old, name=new).character(old).save_text(notes=f"+{new}\nsecond line")
        first = game.client().get(game.url("roster")).content
        for file in (first, game.client().get(game.url("log-csv")).content):
            assert file.startswith(b"\xef\xbb\xbf")
            cells = [cell for row in csv.reader(io.StringIO(file.decode())) for cell in row]
            assert not [cell for cell in cells if cell.startswith(("=", "+", "@", '-"'))]

        other = Game(ruleset.id)
        other.campaign.characters.all().delete()
        import_into(other, file=SimpleUploadedFile("roster.csv", first))[1]()
        assert other.client().get(other.url("roster")).content == first
        assert [each.name for each in other.campaign.characters.all()] == [
            each.name for each in game.campaign.characters.all()
        ]


def test_the_blank_template_names_every_column_and_is_no_roster(game):
    template = game.client().get(game.url("roster", of="template")).content
    assert "no characters" in errors(template)
    assert read_roster(template + b"Tam,,1,2,3", RULESETS["osr-mighty"]).ignored == []


@pytest.mark.parametrize("name", ["Иван", "Лев", "דן", "龍", "É", "Þór", "Ñ", "🐉"])
def test_a_short_file_in_utf_8_is_never_taken_for_another_encoding(name):
    assert read(f"{HEAD}\n{name},1,2,3".encode())[0]["name"] == name


def test_pasted_cells_keep_their_quotation_marks():
    assert read('Name\tRole\tHP\n"Red" Jack\tnpc\t3')[0]["name"] == '"Red" Jack'


def test_a_formula_that_failed_is_no_empty_cell():
    failed = changed_workbook(lambda xml: xml.replace(b'"C4" t="n"><v>5<', b'"C4" t="e"><v>#REF!<'))
    assert "“#REF!” is not a whole number" in errors(failed)


def test_full_width_digits_and_letters_read_like_plain_ones():
    assert read(f"{HEAD},Role\nKorg,５,3,2,ｈｅｒｏ") == read(f"{HEAD}\nKorg,5,3,2")


def test_workbooks_saved_by_libreoffice():
    def sample(name):
        return (ROSTERS / name).read_bytes()

    assert read(sample("party.ods")) == read(sample("party.csv"))
    assert [each["name"] for each in read(sample("hidden-sheet.ods"))] == ["Korg"]
    assert [each["role"] for each in read(sample("merged-role.xlsx"))][:2] == ["villain", "villain"]
    assert "“#DIV/0!” is not a whole number" in errors(sample("failed-formulas.ods"))
    assert "old XLS format" in errors(b"\xd0\xcf\x11\xe0" + bytes(600))


def test_ditto_marks_swallow_no_rows_and_a_cell_can_still_hold_two_lines():
    head = "Name\tRole\tHP\tNotes\n"
    assert [each["name"] for each in read(f'{head}A\tnpc\t5\t"\nB\tnpc\t5\t"\nC\tnpc\t5\tx')] == ["A", "B", "C"]
    assert [each["notes"] for each in read(f'{head}A\tnpc\t5\t"One\nTwo"')] == ["One\nTwo"]


def test_one_bad_cell_hides_no_other_and_causes_none():
    assert errors(f"{HEAD},HP,Current HP\nKorg,x,3,2,6,9").count("In row 2") == 2
    assert errors(f"{HEAD},Current HP\nKorg,x,3,2,9").count("In row 2") == 1


def test_odd_names_and_dashes():
    assert read(f"{HEAD},Role\nSum,5,3,2,hero")[0]["name"] == "Sum"
    assert read(f"{HEAD},HP/AP\nKorg,5,3,2,5/-") == read(f"{HEAD},HP\nKorg,5,3,2,5")
    assert "is in row 2 too" in errors(f"{HEAD}\nZo\u00eb,1,1,1\nZoe\u0308,1,1,1")
    assert "Name is needed" in errors(f"{HEAD}\n\u200b,1,1,1")


def test_a_dead_villain_made_an_npc_still_exports_and_imports(db):
    game = Game("atomic").hit("Jax", 99).correct("Jax", role="npc")
    assert read(game.client().get(game.url("roster")).content, "atomic")[0]["hp"] == 0


def test_an_import_that_was_undone_leaves_nobody_under_retired(game):
    import_into(game, cells=f"{HEAD}\nPell,1,1,1")[1]()
    game.do("undo").character("Oumen").retire(by=game.gm)
    assert [name for name, *_ in game.client().get(game.url("campaign")).context["retired"]] == ["Oumen"]
