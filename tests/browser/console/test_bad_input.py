from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, press, see, settled
from tests.server import SAMPLES

SAMPLE = SAMPLES["osr-mighty"]


def test_a_bad_amount_or_a_refusal_shows_beside_the_field_and_keeps_what_was_typed(table):
    gm = table(SAMPLE)()
    for name, typed, key, message in [
        ("Oumen", "lots", "Enter", "whole number"),
        ("Oumen", "-3", "Enter", "whole number"),
        ("Korg", "3", "h", "stabilize them before"),
    ]:
        hit(gm, name, typed, key)
        expect(gm.locator("#hit .error")).to_contain_text(message)
        expect(gm.locator("#amount")).to_have_value(typed)
    hit(gm, "Oumen", 4)
    see(gm, "Oumen", hp=10)
    see(gm, "Korg", hp=0)
    expect(gm.locator(".error")).to_have_count(0)


def test_a_duplicate_name_is_refused_in_its_dialog(table):
    gm = table(SAMPLE)()
    link(gm, "Add…").click()
    link(gm, "New character").click()
    fill(gm.get_by_role("dialog"), name="korg", mighty=1, deft=1, smart=1)
    press(gm, "Add the character")
    expect(gm.locator(".named-name .error")).to_contain_text("already")
    expect(gm.get_by_label("Mighty", exact=True)).to_have_value("1")


def test_a_double_tap_is_one_action_and_two_quick_hits_are_two(table):
    gm = table(SAMPLE)()
    button(gm, "Damage Oumen").click()
    gm.keyboard.type("3")
    button(gm, "Damage").dblclick()
    button(gm, "Next turn").dblclick(delay=60)
    settled(gm)
    see(gm, "Oumen", hp=11)
    expect(gm.locator(".acting")).to_have_attribute("data-character", "Tam")

    held = []
    gm.route("**/hit/", lambda route: held.append(route))
    for name in ("Oumen", "Oumen", "Tollkeeper"):
        button(gm, f"Damage {name}").click()
        gm.keyboard.type("1\n")
    gm.unroute("**/hit/")
    see(gm, "Tollkeeper", hp=2)
    see(gm, "Oumen", hp=9)


def test_sheets_and_single_hits_work_without_javascript(table):
    seat = table(SAMPLE)
    tam = seat("Tam", java_script_enabled=False)
    tam.get_by_label("Amount").fill("3")
    button(tam, "Damage Tam").click()
    see(tam, "Tam", hp=3)
    gm = seat(java_script_enabled=False)
    button(gm, "Damage Oumen").click()
    gm.get_by_label("Amount").fill("4")
    gm.keyboard.press("Enter")
    see(gm, "Oumen", hp=10)
    expect(button(gm, "Next turn")).to_be_visible()
