"""A wizard with many spells, on a phone and on the console."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import fits, press

TOWER = """
title = "The tower"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Ilse = 3, Ghoul = 2 } }]

[characters.Ilse]
max_hp = 38
level = 7
int = 18
counters = ["Level 1 slots 4/4, each night", "Level 2 slots 3/3, each night", "Level 3 slots 3/3, each night"]
attacks = ["Dagger +5, 1d4+2 piercing"]
spells = [
  "Fireball", "Fire Bolt", "Ray of Frost", "Light", "Mage Hand", "Magic Missile", "Shield", "Sleep", "Thunderwave",
  "Mage Armor", "Detect Magic", "Feather Fall", "Misty Step", "Web", "Hold Person", "Flaming Sphere", "Invisibility",
  "Counterspell", "Haste", "Hypnotic Pattern", "Fly", "Dispel Magic", "Ice Storm, 1 use", "Polymorph, 1 use", "Knock",
]

[characters.Ghoul]
role = "npc"
max_hp = 90
"""


def test_a_wizard_casts_from_a_phone_and_the_gm_from_the_console(table, tmp_path):
    (tmp_path / "tower.toml").write_text(TOWER)
    seat = table(tmp_path / "tower.toml")
    phone = seat("Ilse")
    dialog, result = phone.get_by_role("dialog"), phone.locator("#attack-result")
    assert fits(phone) and violations(phone) == []

    phone.get_by_role("link", name="Flaming Sphere").click()
    dialog.get_by_role("radio", name="Level 3").check()
    press(dialog, "Cast")
    expect(phone.get_by_role("link", name="Flaming Sphere strike")).to_contain_text("3d6 fire")
    phone.get_by_role("link", name="Misty Step").click()
    press(dialog, "Cast")
    expect(result).to_contain_text("Ilse casts Misty Step")

    phone.get_by_role("link", name="Edit spells").click()
    dialog.get_by_label("Spell save DC").fill("19")
    press(dialog, "Edit spells")
    expect(phone.get_by_role("link", name="Fireball")).to_contain_text("DEX 19")

    console = seat()
    console.locator("#stat-block").get_by_role("link", name="Knock").click()
    press(console.locator("#attack"), "Cast")
    expect(phone.get_by_role("img", name="Level 2 slots: 1 of 3")).to_be_visible()
    assert violations(console) == []
