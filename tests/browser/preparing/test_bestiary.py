import re

from playwright.sync_api import expect

from tests.rulesets.bestiary.stat_blocks import NEW_LAYOUT
from tests.server import SAMPLES


def test_a_pasted_book_is_searched_and_found_from_the_console(table):
    gm = table(SAMPLES["5e-2024"])(width=390)
    console = gm.url
    gm.goto(re.match(r".*/campaigns/\d+/", console)[0] + "bestiary/")
    gm.get_by_role("button", name="Add the starter creatures").click()
    expect(gm.locator("#creatures")).to_contain_text("Fen wyrm")
    gm.get_by_role("link", name="Import stat blocks").click()
    book = [NEW_LAYOUT.replace("LAMP WARDEN", f"Warden {number}") for number in range(40)]
    # Chromium takes seconds to `fill` so many lines.
    gm.get_by_label("Paste stat blocks").evaluate("(box, text) => box.value = text", "".join(book))
    gm.get_by_role("button", name="Show what it gives").click()
    expect(gm.get_by_role("button", name="Import", exact=True)).to_be_visible(timeout=10_000)
    assert gm.evaluate("document.documentElement.scrollWidth") == 390
    gm.get_by_role("button", name="Import", exact=True).click()
    gm.get_by_role("link", name="Next", exact=True).click()
    gm.get_by_role("button", name="Remove Warden 8").click()
    expect(gm.get_by_role("button", name="Remove Warden 8")).to_have_count(0)
    expect(gm.get_by_text("Page 2 of 2")).to_be_visible()
    gm.get_by_label("Find a creature").fill("cinder")
    gm.get_by_label("Find a creature").press("Enter")
    expect(gm.locator("#creatures .name")).to_have_text(["Cinder imp"])
    gm.get_by_role("link", name="Cinder imp", exact=True).press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("Challenge 1/2")
    gm.get_by_role("dialog").get_by_role("link", name="Add to an encounter").press("Enter")
    expect(gm.get_by_label("How many")).to_be_focused()
    gm.keyboard.type("2\n")
    expect(gm.locator('[data-character="Cinder imp 2"]')).to_have_count(1)

    gm.goto(console)
    gm.get_by_label("Creature to add").press_sequentially("2 warden 9")
    expect(gm.locator("#spawn datalist option").first).to_have_attribute("value", "2 Warden 9")
