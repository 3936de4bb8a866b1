"""A tap or a key does what it seemed that it would."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, more, press, row, see, settled

SCENE = """
title = "The den"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Wolf = 3, Ash = 2, Bo = 1 } }]

[characters]
Bo = { max_hp = 5 }
Wolf = { role = "npc", max_hp = 30, attacks = ["Bite, 2"] }

[characters.Ash]
max_hp = 40
attacks = ["Bow +5, 1d8 piercing"]
counters = [{ name = "Torches", value = 9 }, { name = "Magic points", value = 9 }]
"""


@pytest.fixture
def seat(table, tmp_path):
    (tmp_path / "den.toml").write_text(SCENE)
    return table(tmp_path / "den.toml")


def test_a_chosen_attack_takes_no_key_that_was_meant_for_something_else(seat):
    gm = seat()
    tablet = gm.context.new_page()
    tablet.goto(gm.url)
    bar = gm.locator("#attack")
    hit(gm, "Ash", 5)
    gm.evaluate("document.activeElement.blur()")
    gm.keyboard.type("1d")
    expect(gm.locator("#toast")).to_contain_text("Go to the target")
    expect(gm.locator("#attack-targets > *")).to_have_count(0)
    gm.keyboard.type("jjh3\n")
    see(gm, "Ash", hp=38)

    gm.keyboard.type("1")
    expect(bar).to_be_visible()
    press(row(gm, "Wolf"), "Delay")
    expect(bar).to_be_hidden()

    gm.keyboard.type("1")
    expect(bar).to_contain_text("Ash's Bow")
    expect(row(tablet, "Ash")).to_have_attribute("aria-current", "true")
    press(tablet, "Next turn")
    expect(bar).to_be_hidden()
    hit(gm, "Wolf", 4)
    see(gm, "Wolf", hp=26)


def test_a_typed_die_counts_and_nothing_moves_a_counter(seat):
    gm, phone = seat(), seat("Ash")
    dialog, spend = phone.get_by_role("dialog"), button(phone, "Spend 1 Magic points")
    press(gm, "Next turn")
    expect(button(phone, "End my turn")).to_be_visible()
    place = spend.bounding_box()

    link(phone, "Roll dice…").click()
    dialog.get_by_role("textbox").first.fill("2d6")
    dialog.locator("[type=submit]").first.click()
    expect(phone.locator("#own-roll")).to_contain_text("2d6")
    phone.evaluate("scrollTo(0, 0)")
    assert spend.bounding_box() == place

    phone.get_by_role("link", name="Bow").click()
    phone.get_by_role("radio", name="Wolf").check()
    fill(dialog, roll=17)
    press(dialog, "Roll for me")
    expect(phone.locator("#attack-result")).to_contain_text("with a roll of 17")
    expect(phone.locator("#attack-result")).to_be_in_viewport()
    assert spend.bounding_box() == place

    # The page's clock stands still, so that a slow machine cannot end the run of taps.
    phone.evaluate("performance.now = () => 1")
    press(phone, "Spend 1 Magic points")
    assert spend.bounding_box() == place
    press(gm, "Next turn")
    expect(button(phone, "End my turn")).to_be_hidden()
    assert spend.bounding_box() == pytest.approx(place, abs=1)


def test_a_preview_leaves_the_dialogs_button_where_it_was(seat):
    page = seat("Ash", width=1280)
    page.set_viewport_size({"width": 1280, "height": 1100})
    link(page, "Level up…").click()
    dialog = page.get_by_role("dialog")
    place = button(dialog, "Level up").bounding_box()
    fill(dialog, str="+2", max_hp="+1d8")
    expect(dialog).to_contain_text("Maximum HP: 40 → 41 to 48")
    assert button(dialog, "Level up").bounding_box() == pytest.approx(place, abs=1)


def test_a_kit_stabilizes_without_a_die(seat):
    gm = seat()
    hit(gm, "Bo", 5)
    gm.goto(gm.url.partition("encounters/")[0])
    gm.get_by_label("A kit or a spell").check()
    press(gm, "Stabilize Bo")
    see(gm, "Bo", status="stable")


def test_an_upload_waits_for_a_server_that_is_away(seat, tmp_path):
    phone = seat("Ash")
    dialog = phone.get_by_role("dialog")
    Image.new("RGB", (40, 40), "teal").save(tmp_path / "ash.png")
    link(phone, "Portrait…").click()
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("Choose a picture first")
    dialog.get_by_label("Picture").set_input_files(tmp_path / "ash.png")
    phone.route("**/portrait/", lambda route: route.abort(), times=1)
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("Scarbook did not answer")
    button(dialog, "Save").click()
    expect(phone.locator(".heading .portrait")).to_be_visible()
    for name, portraits in (("Remove it", 0), ("Put it back", 1)):
        link(phone, "Portrait…").click()
        button(dialog, name).click()
        expect(phone.locator(".heading .portrait")).to_have_count(portraits)


def test_pages_come_back_with_a_retired_campaign(server, seat, new_page):
    gm, phone, screen = seat(), seat("Ash"), new_page(1920)
    screen.goto(server.address + seat.links["screen"])
    gm.goto(gm.url.partition("encounters/")[0])
    link(gm, "Export or retire").click()
    button(gm, "Retire the campaign").click()
    for page in (phone, screen):
        expect(page.get_by_role("heading", name="This campaign is retired")).to_be_visible(timeout=15_000)
    gm.get_by_text("Retired", exact=False).first.click()
    button(gm, "Bring back").click()
    for page in (phone, screen):
        expect(row(page, "Ash")).to_be_visible(timeout=15_000)


def test_attacks_typed_ahead_go_round_a_group(seat):
    gm = seat()
    more(gm, "Wolf").get_by_role("link", name="Save to the bestiary…").click()
    press(gm.locator("#form"), "Save")
    gm.locator("#spawn").get_by_text("More").click()
    fill(gm.locator("#spawn"), name="4 Wolf", initiative=1)
    press(gm, "Add creatures")
    press(more(gm, "Wolf 1"), "Give the turn")
    next_up = gm.locator("#group-member :checked")

    gm.keyboard.type("1")
    gm.get_by_label("Next to attack").select_option(label="Wolf 3")
    expect(gm.locator("#attack-name")).to_have_text("Wolf 3's Bite")
    button(gm, "Damage Ash").click()
    held = []
    gm.route("**/attack/", lambda route: held.append(route), times=1)
    gm.keyboard.type("\n1d\n1d\n")
    held[0].continue_()
    see(gm, "Ash", hp=34)
    settled(gm)
    assert [gm.locator("#log").inner_text().count(f"Wolf {each}'s Bite") for each in "1234"] == [1, 1, 1, 0]
    expect(next_up).to_have_text("Wolf 4")
    press(gm, "Undo")
    expect(next_up).to_have_text("Wolf 2")
    gm.reload()
    expect(next_up).to_have_text("Wolf 2")
