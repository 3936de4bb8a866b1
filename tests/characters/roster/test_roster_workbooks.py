import io
import zipfile

import pytest

from tests.characters.roster.test_roster import changed_workbook, errors, read

EMPTY, COVERED = "<table:table-cell/>", "<table:covered-table-cell/>"


def cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(*sheets):
    tables = "".join(f'<table:table table:name="{n}">{"".join(rows)}</table:table>' for n, rows in enumerate(sheets))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        body = f"<office:spreadsheet>{tables}</office:spreadsheet>"
        file.writestr("content.xml", f"<office:document-content>{body}</office:document-content>")
    return out.getvalue()


def test_a_merged_ods_cell_is_found_past_repeated_rows_and_columns_and_on_its_own_sheet():
    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    read_me = [row(margin, cell("Read me", 'table:number-rows-spanned="9"'))]
    cast = [
        row(EMPTY, attributes='table:number-rows-repeated="3"'),
        row(margin, cell("Name"), cell("Role"), cell("HP")),
        row(margin, cell("Rat"), cell("minion", 'table:number-rows-spanned="2"'), cell(1)),
        row(margin, cell("Bat"), COVERED, cell(2, 'table:number-rows-spanned="2"')),
        row(margin, cell("Cat"), cell("npc"), COVERED),
    ]
    assert [(each["name"], each["role"], each["hp"]) for each in read(ods(read_me, cast))] == [
        ("Rat", "minion", 1),
        ("Bat", "minion", 2),
        ("Cat", "npc", 2),
    ]


@pytest.mark.parametrize(
    "formula",
    [
        b'"C4"><f>1+4</f><v/>',
        b'"C4" t="n"><f>1+4</f><v></v>',
        b'"C4" t="str"><f>1+4</f>',
        b'"C4"><f t="shared" si="0"/>',
    ],
)
def test_an_xlsx_formula_with_no_stored_result_is_an_error(formula):
    file = changed_workbook(lambda xml: xml.replace(b'"C4" t="n"><v>5</v>', formula))
    assert "In row 4, column Mighty: this formula has no stored result" in errors(file)


def test_a_formula_gives_its_stored_result_even_if_that_is_empty():
    def with_formula(formula):
        return changed_workbook(lambda xml: xml.replace(b'"C4" t="n"><v>5</v>', formula))

    assert read(with_formula(b'"C4"><f>3+4</f><v>7</v>'))[0]["mighty"] == 7
    assert "Mighty is needed" in errors(with_formula(b'"C4" t="str"><f>""</f><v></v>'))


def test_an_ods_formula_with_no_stored_result_is_an_error():
    rows = [row(cell("Name"), cell("Role"), cell("HP"))]
    rows.append(row(cell("Rat"), cell("npc"), '<table:table-cell table:formula="of:=1+4"/>'))
    assert "In row 2, column HP: this formula has no stored result" in errors(ods(rows))
