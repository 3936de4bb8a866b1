from playwright.sync_api import expect

from tests.browser.hands import button, fill, fits, link, send

EMPTY = """
title = "The Vale"
ruleset = "{}"
steps = []
[characters]
"""


def empty_table(table, tmp_path, ruleset):
    scene = tmp_path / "empty.toml"
    scene.write_text(EMPTY.format(ruleset))
    return table(scene)()


def test_a_gm_adds_a_party_and_a_player_makes_a_hero_of_a_class(table, new_page, tmp_path):
    gm = empty_table(table, tmp_path, "5e-2024")
    send(gm, "Add a typical party…", "Add them", level=4)
    link(gm, "Brannock").click()
    link(gm, "Level up…").click()
    expect(gm.locator("#gains")).to_contain_text("Greatsword: +6, 2d6+4 slashing → +7, 2d6+4 slashing, x2")
    button(gm.get_by_role("dialog"), "Level up").click()
    expect(gm.get_by_role("dialog")).to_be_hidden()
    link(gm, "Players").click()

    phone = new_page(390)
    phone.goto(gm.get_by_label("The table's link").input_value() + "hero/")
    fill(phone, player="Sam", name="Aldis", level=5, **{"class": "paladin"})
    expect(phone.get_by_label("Maximum HP")).to_have_attribute("placeholder", "44")
    button(phone, "Join the table").click()
    expect(phone.get_by_text("Divine Smite").first).to_be_visible()
    assert fits(phone)


def test_one_of_osr_pluss_four_needs_no_scores(table, tmp_path):
    gm = empty_table(table, tmp_path, "osr-mighty")
    link(gm, "New character").click()
    fill(gm.get_by_role("dialog"), name="Fodel", ready_made="mage")
    button(gm, "Add the character").click()
    expect(link(gm, "Fodel")).to_be_visible()
