import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.pdfs import beyond, pdf
from tests.server import SAMPLES

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const bytes of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], "sheet.pdf"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_pdfs_are_dropped_on_the_campaign_and_a_newer_one_is_chosen_on_a_sheet(table):
    gm = table(SAMPLES["5e-2024"])(width=390)
    gm.goto(re.match(r".*/campaigns/\d+/", gm.url)[0])
    gm.evaluate(DROP, [list(pdf(beyond())), list(b"A letter")])
    expect(gm.get_by_role("alert").first).to_contain_text("This is not a PDF")
    assert gm.evaluate("document.documentElement.scrollWidth") == 390
    gm.get_by_role("button", name="Import").click()
    gm.get_by_role("link", name="Asta").first.click()
    gm.get_by_role("link", name="Update from a PDF").click()
    newer = {"name": "asta.pdf", "mimeType": "application/pdf", "buffer": pdf(beyond("Fighter 6", MaxHP="52"))}
    gm.get_by_label("Choose a PDF").set_input_files(newer)
    gm.get_by_role("button", name="Show what it gives").click()
    expect(gm.get_by_text("Level: 5 → 6")).to_be_visible()
    gm.get_by_role("button", name="Update Asta").click()
    expect(gm.locator("#sheet")).to_have_attribute("data-hp", "52")


def test_a_casters_sheet_prints_on_one_page(table, tmp_path):
    scene = tmp_path / "cleric.toml"
    scene.write_text(
        'title = "Paper"\nruleset = "5e-2024"\nsteps = []\ncharacters.Odo = { class = "cleric", level = 11 }'
    )
    [page] = PdfReader(io.BytesIO(table(scene)("Odo").pdf())).pages
    assert "Cure Wounds" in page.extract_text()
