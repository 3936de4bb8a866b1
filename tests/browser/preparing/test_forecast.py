"""The forecast, as a GM uses it."""

import pytest
from playwright.sync_api import expect

from engine.forecast.tally import Tally
from engine.forecast.wording import verdict
from tests.browser.accessibility import violations_in_both_schemes
from tests.browser.hands import button, fits, hit, link, open_menu
from tests.forecasts import FOLDER
from tests.matrix import usually

HOUNDS = FOLDER / "hounds.toml"
SLOW = {"timeout": 60_000}


def prepare_a_copy(gm):
    running = gm.url
    button(open_menu(gm), "Prepare a copy").click()
    gm.wait_for_url(lambda url: url != running)


def test_a_gm_tunes_a_prepared_fight_and_watches_one(table):
    gm = table(HOUNDS)()
    prepare_a_copy(gm)
    expect(gm.locator("#odds h2")).to_contain_text("it ends in a death or a defeat", **SLOW)
    link(gm, "Tune it, and see what it assumes").click()
    button(gm, "Aim for 1 in 20").click()
    button(gm, "Do it: 2 H, not 3").click(**SLOW)
    expect(gm.locator("#odds")).to_contain_text("against 2 H.", **SLOW)
    button(gm, "The party as if rested").click()
    expect(gm.locator("#odds")).to_contain_text("as if rested", **SLOW)
    button(gm, "Enemies finish the fallen").click()
    expect(gm.locator("#assumptions")).to_contain_text("attack the fallen first", **SLOW)
    link(gm, "Watch one fight").click()
    expect(gm.get_by_role("dialog")).to_contain_text("The party ")
    link(gm, "Watch another").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Simulated fight 2")
    gm.keyboard.press("Escape")
    link(gm, "The encounter").click()
    expect(gm.locator("#order [data-character]")).to_have_count(5)


@pytest.mark.parametrize("width", [320, 1280])
def test_no_figure_moves_the_buttons_below_it(table, width):
    gm = table(HOUNDS)(width=width)
    prepare_a_copy(gm)
    link(gm, "Tune it, and see what it assumes").click(**SLOW)
    expect(gm.locator("#figures[data-finished]")).to_be_visible(**SLOW)
    heights = gm.evaluate(
        """(verdicts) => verdicts.map((verdict, n) => {
            document.querySelector(".verdict").textContent = verdict;
            for (const each of document.querySelectorAll("#odds dd")) each.textContent = n % 2 ? "<0.1" : "7";
            return document.querySelector("#odds").offsetHeight;
        })""",
        [
            verdict(Tally({}, fights=100, anyone_falls=n, death_or_defeat=n * risky))
            for n in range(101)
            for risky in (0, 1)
        ],
    )
    assert len(set(heights)) == 1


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
    button(open_menu(gm), "Hide the forecast").click()
    expect(gm.locator(line)).to_have_count(0)
    gm.reload()
    button(open_menu(gm), "Show the forecast").click()
    expect(gm.locator(line)).to_contain_text("From here", **SLOW)


@pytest.mark.parametrize("width", usually([320], with_all=[320, 1280]))
def test_axe_finds_nothing_and_nothing_scrolls_sideways(table, tmp_path, width):
    scene = tmp_path / "long.toml"
    scene.write_text(HOUNDS.read_text().replace("Nayair", "W" * 80))
    gm = table(scene)(width=width, reduced_motion="reduce")

    def check(selector):
        expect(gm.locator(selector).first).to_be_visible(**SLOW)
        assert violations_in_both_schemes(gm) == []
        assert fits(gm)

    check("#forecast .hint")
    prepare_a_copy(gm)
    check("#odds")
    link(gm, "Tune it, and see what it assumes").click()
    button(gm, "Aim for 1 in 20").click()
    check(".advice form")
    check("#lethality table + p + table")
    link(gm, "Watch one fight").click()
    check(".watched")


def test_a_fight_is_tuned_without_a_script(table):
    gm = table(HOUNDS)(java_script_enabled=False)
    prepare_a_copy(gm)
    link(gm, "The forecast").click()
    link(gm, "Change how it is played").click()
    button(gm, "Aim for 1 in 20").click()
    link(gm, "The changes that reach it").click()
    while link(gm, "Sharpen the figures").count():
        gm.reload()
    button(gm, "Do it: 2 H, not 3").click()
    link(gm, "The encounter").click()
    expect(gm.locator("#order [data-character]")).to_have_count(5)
