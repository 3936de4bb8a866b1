from playwright.sync_api import expect

from tests.browser.hands import button, fill, fits, link, press
from tests.server import SAMPLES


def test_a_player_writes_a_spell_changes_it_and_gets_its_slots(table):
    phone = table(SAMPLES["5e-2024"])("Brannoch")
    form = phone.get_by_role("dialog")
    link(phone, "Add an attack…").click()
    expect(form.locator("input:visible, select:visible")).to_have_count(3)
    for fold in ("A condition or lasting effect", "What it costs", "A saving throw"):
        form.get_by_text(fold, exact=True).click()
    fill(form, name="Awe", gives="Frightened", lasts="end", slot=1, save="wis")
    fits(phone)
    form.get_by_text("A saving throw", exact=True).click()
    button(form, "Add an attack").click()
    expect(form.get_by_text("needs both a save and its DC")).to_be_visible()
    fill(form, dc=12)
    press(form, "Add an attack")

    press(phone, "Add Level 1 slots")
    expect(button(phone, "Add Level 1 slots")).to_be_hidden()

    link(phone, "Edit attacks…").click()
    link(form, "Awe…").click()
    fill(form, dc=13)
    press(form, "Save")
    expect(phone.locator("#attacks")).to_contain_text("WIS 13")
