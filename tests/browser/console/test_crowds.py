"""A crowd on the console and the screen, and a player's own turn on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fill, fits, hit, keys, more, open_menu, press, row, see
from tests.server import SAMPLES


@pytest.fixture
def seat(table):
    return table(SAMPLES["osr-mighty"])


def add_kobolds(gm, **options):
    form = gm.locator("#spawn")
    form.get_by_text("More").click()
    fill(form, name="Kobold 6", max_hp=5, initiative=99, **options)
    press(gm, "Add creatures")


def test_pass_a_whole_groups_turn(seat):
    gm = seat()
    add_kobolds(gm)
    press(more(gm, "Kobold 2"), "Give the turn")
    expect(gm.locator(".group [aria-current]")).to_have_count(6)
    keys(gm, "n")
    expect(gm.locator(".group [aria-current]")).to_have_count(0)
    expect(gm.locator("#order [aria-current]")).to_have_count(1)


def test_each_member_is_reached_by_keyboard(seat):
    gm = seat()
    add_kobolds(gm)
    hit(gm, "Kobold 1", 1)
    keys(gm, "j", "j", "k", "d", "2")
    expect(row(gm, "Kobold 2").locator(".preview")).to_contain_text("3 left")
    keys(gm, "Enter")
    see(gm, "Kobold 2", hp=3)
    keys(gm, "e")
    fill(row(gm, "Kobold 2"), hp=4)
    press(gm, "Save")
    see(gm, "Kobold 2", hp=4)
    hit(gm, "Kobold 3", 9)
    expect(gm.locator(".group")).to_contain_text("5 of 6")
    gm.set_viewport_size({"width": 320, "height": 700})
    assert fits(gm)


def test_reveal_a_whole_ambush(seat):
    gm, player = seat(), seat("Korg")
    add_kobolds(gm, hidden=True)
    player.goto(gm.url)
    expect(player.locator(".group")).to_have_count(0)
    gm.locator("#reveal").click()
    expect(player.locator(".group .member")).to_have_count(6)
    press(gm.locator("#log"), "Undo")
    expect(player.locator(".group")).to_have_count(0)


def test_a_player_types_their_initiative_and_ends_their_turn(seat):
    gm, player = seat(), seat("Korg")
    press(gm, "End")
    press(open_menu(gm), "Prepare a copy")
    press(gm, "Start")
    player.get_by_label("Initiative die").fill("6")
    press(player, "Send to the GM")
    expect(gm.get_by_label("Korg's die")).to_have_value("6")
    press(gm, "Begin the round")
    press(more(gm, "Korg"), "Give the turn")
    press(player, "End my turn")
    expect(row(gm, "Korg")).not_to_have_attribute("aria-current", "true")
    expect(button(player, "End my turn")).to_have_count(0)
