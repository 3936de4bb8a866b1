"""An adventure's forecast, as a GM uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations_in_both_schemes
from tests.browser.hands import button, fill, fits, hit, link, press, send
from tests.browser.preparing.test_adventures import open_sample
from tests.matrix import usually

SLOW = {"timeout": 60_000}
PARTY = """title = "The long winter"
ruleset = "osr-mighty"
steps = []
[characters]
Korg = { mighty = 5, deft = 3, smart = 2, max_hp = 10, defense = 2, attacks = ["Axe +5, 3"] }
Nayair = { mighty = 3, deft = 5, smart = 3, max_hp = 10, defense = 4, attacks = ["Sling +5, 3"] }
"""


def finished(page, part):
    expect(page.locator(f"#forecast-{part}:not([aria-busy]) > [data-finished]")).to_be_attached(**SLOW)


def percent(locator):
    return int(re.search(r"(\d+)%", locator.text_content())[1])


def risk(page):
    finished(page, "whole")
    return percent(page.locator("#odds .harm"))


def test_a_gm_builds_an_adventure_tunes_it_plays_its_first_fight_and_sees_the_rest(table, tmp_path):
    (tmp_path / "winter.toml").write_text(PARTY)
    gm = table(tmp_path / "winter.toml")()
    link(gm, "Adventures").click()
    send(gm, "New adventure", "Create", name="The ashen road")
    send(gm, "Add a fight", "Add", name="Hound", max_hp=6, attacks="Bite +6, 3")
    send(gm, "Add a rest", "Add", nights=1)
    send(gm, "Add a fight", "Add", name="Bandit", max_hp=6, attacks="Spear +6, 3")
    send(gm, "Add a rest", "Add", nights=2)

    # Figures that come while the GM types leave the form alone.
    link(gm, "Add a fight").click()
    fill(gm.get_by_role("dialog"), max_hp=26, attacks="Viper +7, 4, x2", name="Ou")
    finished(gm, "genres")
    gm.keyboard.type("men")
    press(gm.get_by_role("dialog"), "Add")
    oumen = gm.locator("[data-stage]", has=link(gm, "Oumen"))
    expect(oumen).to_contain_text("Where it goes wrong. Fresh, it would be", **SLOW)
    assert risk(gm) > 30
    labels = gm.locator("#odds dt").evaluate_all("labels => labels.map(label => label.offsetHeight)")
    assert len(set(labels)) == 1, "A figure's label has wrapped."

    press(gm, "Aim for 1 in 5")
    finished(gm, "advice")
    offer = gm.locator(".advice form").first
    promised = percent(offer.locator("b"))
    offer.get_by_role("button").click()
    expect(gm.locator(".advice")).to_contain_text("It is about 1 in 5 as it stands.", **SLOW)
    tuned = risk(gm)
    assert abs(tuned - promised) <= 2 and abs(tuned - 20) <= 5

    adventure = gm.url
    button(gm, "Start the next fight").click()
    hit(gm, "Korg", 9)
    hit(gm, "Hound", 6)
    press(gm, "End")
    gm.goto(adventure)
    assert risk(gm) > tuned
    hound, bandit = gm.locator(".stage.fight").first, gm.locator(".stage.fight").nth(1)
    expect(hound).to_contain_text("Korg 1/10 HP")
    expect(hound.locator(".fight-odds")).to_have_count(0)
    # Korg's 1, the 1 that a night gives back in this genre, and Nayair's 10.
    expect(bandit.locator(".arrives")).to_contain_text("60% HP")


@pytest.mark.parametrize("width", usually([320], with_all=[320, 1280]))
def test_figures_move_no_button_and_axe_finds_nothing(table, width):
    gm = open_sample(table, width=width, reduced_motion="reduce")
    gm.route("**/forecast/?part=*", lambda route: route.abort())
    gm.reload()
    expect(gm.locator("[data-fights]")).to_have_count(0)

    def places():
        return [each.bounding_box() for each in gm.locator("#plan .grip, #add-fight, #risk, #party").all()]

    before = places()
    gm.unroute_all()
    gm.reload()
    finished(gm, "whole")
    finished(gm, "genres")
    assert places() == before and fits(gm) and violations_in_both_schemes(gm) == []
    link(gm, "Watch one").click()
    expect(gm.get_by_role("dialog")).to_contain_text("The heroes arrive with", **SLOW)
    assert violations_in_both_schemes(gm) == []
    gm.keyboard.press("Escape")
    link(gm, "Edit the lethality tables").click()
    finished(gm, "genres")
    expect(gm.locator("#forecast-genres")).to_contain_text("The road to Gallows Ford")
