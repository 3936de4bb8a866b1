"""The forecast, as a GM uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fits, hit, link
from tests.forecasts import FOLDER

HOUNDS = FOLDER / "hounds.toml"
SLOW = {"timeout": 60_000}


def prepare_a_copy(gm):
    running = gm.url
    button(gm, "Prepare a copy").click()
    gm.wait_for_url(lambda url: url != running)


def test_a_gm_tunes_a_prepared_fight_and_watches_one(table):
    gm = table(HOUNDS)()
    prepare_a_copy(gm)
    expect(gm.locator("#odds h2")).to_contain_text("it ends in a death or a defeat", **SLOW)
    link(gm, "Tune it, and see what it assumes").click()
    button(gm, "Make it 1: H").click(**SLOW)
    expect(gm.locator(".columns .now")).to_contain_text("1, as now", **SLOW)
    expect(gm.locator("#odds h2")).to_contain_text("They will almost surely win.")
    button(gm, "Enemies finish the fallen").click()
    expect(gm.locator("#assumptions")).to_contain_text("attack the fallen first", **SLOW)
    link(gm, "Watch one fight").click()
    expect(gm.get_by_role("dialog")).to_contain_text("The party wins")
    link(gm, "Watch another").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Simulated fight 2")
    gm.keyboard.press("Escape")
    link(gm, "The encounter").click()
    expect(gm.locator("#order [data-character]")).to_have_count(4)


def test_the_line_follows_a_running_fight_and_can_be_turned_off(table):
    seat = table(HOUNDS)
    gm, line = seat(), "#forecast"
    expect(gm.locator(line)).to_contain_text("From here", **SLOW)
    for name in ("H1", "H2"):
        hit(gm, name, 9)
    expect(gm.locator(line)).to_contain_text("the party wins >99%", **SLOW)
    korg = seat("Korg")
    korg.goto(gm.url)
    expect(korg.locator(line)).to_have_count(0)
    button(gm, "Hide the forecast").click()
    expect(gm.locator(line)).to_have_count(0)
    gm.reload()
    button(gm, "Show the forecast").click()
    expect(gm.locator(line)).to_contain_text("From here", **SLOW)


@pytest.mark.parametrize(("scheme", "width"), [("dark", 1280), ("light", 320)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(table, tmp_path, scheme, width):
    scene = tmp_path / "long.toml"
    scene.write_text(HOUNDS.read_text().replace("Nayair", "W" * 80))
    gm = table(scene)(width=width, color_scheme=scheme, reduced_motion="reduce")

    def check(selector):
        expect(gm.locator(selector).first).to_be_visible(**SLOW)
        assert violations(gm) == []
        assert fits(gm)

    check("#forecast .hint")
    prepare_a_copy(gm)
    check("#odds")
    link(gm, "Tune it, and see what it assumes").click()
    check("#lethality table + p + table")
    link(gm, "Watch one fight").click()
    check(".watched")
