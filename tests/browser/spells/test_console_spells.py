"""Spells, riders, a Multiattack and legendary actions on the console, each for the effort of an attack."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fits, keys, link, row, see

SCENE = Path(__file__).with_name("spell_table.toml")


def use(gm, key, target):
    """The whole effort: a key, a click and Enter. Returns the one entry that it makes."""
    entries = gm.locator("#entries li")
    count = entries.count()
    keys(gm, key)
    if target:
        button(gm, f"Damage {target}").click()
    keys(gm, "Enter")
    expect(entries).to_have_count(count + 1)
    return entries.first


def test_each_takes_a_key_a_click_and_enter(table):
    gm = table(SCENE)()
    block, bar = gm.locator("#stat-block"), gm.locator("#attack")
    expect(use(gm, "4", "Tove")).to_contain_text("Hold Person")
    expect(row(gm, "Abbot")).to_contain_text("Concentrating: Hold Person")
    expect(block.get_by_role("img", name="Level 2 slots: 1 of 2")).to_be_visible()

    keys(gm, "4")
    button(gm, "Damage Ilse").click()
    expect(row(gm, "Ilse").locator(".preview")).to_contain_text("fails the save 70%")
    expect(bar.get_by_label("Legendary resistance")).to_be_hidden()
    bar.get_by_label("Level 3").click()
    assert violations(gm) == []
    keys(gm, "1", "Enter")
    expect(row(gm, "Ilse")).to_contain_text("Paralyzed")
    expect(block.get_by_role("img", name="Level 3 slots: 0 of 1")).to_be_visible()
    keys(gm, "Control+z", "Control+z")

    use(gm, "0", "Tove")
    expect(block.get_by_role("img", name="Left in this turn: 0 of 2")).to_be_visible()
    use(gm, "3", None)
    expect(row(gm, "Abbot")).to_contain_text("Misty")

    expect(gm.locator("#legends")).to_have_count(0)
    keys(gm, "n", "1")
    expect(bar.get_by_label("Sneak Attack")).to_be_checked()
    expect(bar.get_by_label("Damage rolled")).to_have_attribute("placeholder", "4 piercing + 3d6 piercing")
    button(gm, "Damage Abbot").click()
    keys(gm, "1", "5", "Tab", "1", "0", "Enter")
    see(gm, "Abbot", hp=130)
    keys(gm, "1")
    expect(bar.get_by_label("Sneak Attack")).to_have_count(0)

    use(gm, "l", "Wren")
    see(gm, "Wren", hp=35)
    expect(gm.locator("#legends").get_by_role("img", name="Legendary actions: 2 of 3")).to_be_visible()


def test_on_a_phone_the_order_comes_first_and_the_attacks_are_one_tap_away(table):
    gm = table(SCENE)(width=390)
    expect(row(gm, "Abbot")).to_be_in_viewport()
    link(gm, "Attacks").click()
    multiattack = gm.get_by_role("link", name="Multiattack")
    expect(multiattack).to_be_in_viewport()
    multiattack.click()
    expect(row(gm, "Tove")).to_be_in_viewport()
    button(gm, "Damage Tove").click()
    expect(row(gm, "Tove").locator(".preview")).to_have_text("Crozier hits 55%")
    assert fits(gm) and violations(gm) == []
    button(gm, "Attack").click()
    expect(gm.locator("#attack-outcome")).to_contain_text("Crozier")
