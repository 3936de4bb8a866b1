import io
import zipfile

import pytest

from tests.characters.roster.test_roster import HEAD, ROSTERS, errors, import_into, read
from tests.characters.roster.test_roster_workbooks import cell, ods, row

LONG = "x" * 20_000


def test_blank_rows_and_columns_count_for_nothing_but_the_numbers_of_the_rows():
    assert len(read(f"{HEAD}\n" + "\n,,\n" * 50_000 + "Pell,1,1,1" + "," * 50_000)) == 1
    assert "In row 100002, column Mighty" in errors(f"{HEAD}\n" + "\n" * 100_000 + "Pell,x,1,1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEAD}{',a' * 1000}\nPell,1,1,1", "at most 1,000 columns, and row 1 has more"),
        (f"{HEAD}\n" + f"Pell{',1' * 900}\n" * 500, "at most 400,000 cells"),
        (f"{HEAD}\n" + "Pell\n" * 30_000, "this has 30,000"),
    ],
    ids=["columns", "cells", "rows"],
)
def test_too_large_a_grid_is_refused(text, cause):
    assert cause in errors(text)


def test_an_xlsx_whose_cells_share_one_long_text_is_refused():
    out, rows = io.BytesIO(), '<row><c t="s"><v>0</v></c></row>' * 8000
    changed = {
        "xl/sharedStrings.xml": f"<sst><si><t>{LONG}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(ROSTERS / "party.xlsx") as old, zipfile.ZipFile(out, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changed).items():
            new.writestr(name, content)
    assert "at most 10 million characters" in errors(out.getvalue())


@pytest.mark.parametrize(
    "rows",
    [
        [row(cell(LONG, 'table:number-columns-repeated="90"'), attributes='table:number-rows-repeated="90"')],
        [row(cell('<text:s text:c="900000000"/>'))],
        [row(cell("a"), cell(LONG, 'table:number-rows-spanned="900"')), *[row(cell("a"))] * 900],
    ],
    ids=["repeats", "spaces", "merges"],
)
def test_an_ods_file_that_multiplies_its_text_is_refused(rows):
    assert "at most 10 million characters" in errors(ods(rows))


def test_a_roster_that_is_stored_twice_by_one_press_counts_once(game):
    _, store = import_into(game, cells=f"{HEAD}\nPell,1,1,1")
    assert [store(token="press-1").url for _ in range(2)] == [game.campaign.get_absolute_url()] * 2
    assert game.campaign.characters.filter(name="Pell").count() == 1
