"""Settings is one of Scarbook's pages, under the same navigation."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fits, link, press
from tests.server import SAMPLES


def lines_of_links(page):
    return len(set(page.locator(".top nav a").evaluate_all("links => links.map(link => link.offsetTop)")))


def test_a_gm_on_a_small_phone_saves_the_settings_and_goes_back_to_the_fight(table):
    gm = table(SAMPLES["osr-mighty"])(width=320)
    assert lines_of_links(gm) == 2
    link(gm, "Settings").click()
    button(gm, "Save and stay here").click()
    expect(gm.get_by_text("The settings are saved.")).to_be_visible()
    gm.wait_for_load_state()
    assert lines_of_links(gm) == 2 and fits(gm)
    assert not violations(gm, only_colours=True)
    link(gm, "Fight").click()
    expect(button(gm, "Next turn")).to_be_visible()


def test_the_navigation_is_legible_on_a_small_phone_and_marks_the_open_page(table):
    seat = table(SAMPLES["5e-2024"])
    gm, player = seat(width=320), seat("Isolde", width=390)
    assert gm.locator("nav").evaluate("nav => parseFloat(getComputedStyle(nav).fontSize)") >= 14
    press(gm, "Next turn")
    expect(gm.locator("nav .open")).to_have_text("Fight")
    expect(player.locator("nav .open")).to_have_text("Sheet")
    link(player, "Party").click()
    link(player, "Rules").click()
    expect(player.locator("nav .open")).to_have_text("Rules")
    expect(player.get_by_text("8s + 3fi")).to_be_visible()
