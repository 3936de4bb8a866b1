"""A player casts a spell and adds a rider, on a phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import fits, press, see

CHAPEL = """
title = "The chapel"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Odo = 3, Ghoul = 2 } }]

[characters.Odo]
max_hp = 38
counters = ["Level 1 slots 4/4, each night", "Level 2 slots 2/2, each night"]
attacks = [
  { name = "Mace", bonus = 6, damage = "1d6+3 bludgeoning" },
  { name = "Zeal", when = "hit", damage = "1d4" },
  { name = "Smite", when = "hit", damage = "2d8 radiant", slot = 1, upcast = "1d8" },
  { name = "Favor", on = "friends", gives = "Blessed", changes = { to_hit = "1d4" }, slot = 1, concentration = true },
  { name = "Cure", when = "bonus", heals = "1d8+3", slot = 1, upcast = "1d8" },
  { name = "Hold", save = "wis", dc = 14, gives = "Paralyzed", save_ends = true, concentration = true, slot = 2 },
  { name = "Ward", when = "reaction", on = "self", gives = "Warded", changes = { defense = 5 }, slot = 1 },
]

[characters.Ghoul]
role = "npc"
max_hp = 60
defense = 12
"""


def test_a_player_casts_a_spell_and_adds_a_rider(table, tmp_path):
    (tmp_path / "chapel.toml").write_text(CHAPEL)
    seat = table(tmp_path / "chapel.toml")
    phone = seat("Odo")
    dialog, result = phone.get_by_role("dialog"), phone.locator("#attack-result")
    expect(phone.locator("[id^=left-]")).to_be_in_viewport()
    assert fits(phone) and violations(phone) == []

    phone.get_by_role("link", name="Favor").click()
    dialog.get_by_role("radio", name="Odo").check()
    press(dialog, "Cast")
    expect(result).to_contain_text("Odo: Blessed")
    expect(result).to_be_in_viewport()
    expect(phone.get_by_role("img", name="Level 1 slots: 3 of 4")).to_be_visible()

    phone.get_by_role("link", name="Mace").click()
    expect(dialog.get_by_role("checkbox", name="Zeal")).to_be_checked()
    dialog.get_by_role("radio", name="Ghoul").check()
    dialog.get_by_role("checkbox", name="Smite").check()
    dialog.get_by_role("radio", name="Level 2").check()
    damage = dialog.get_by_label("Damage rolled")
    expect(damage).to_have_attribute("placeholder", "1d6+3 bludgeoning + 1d4 bludgeoning + 2d8+1d8 radiant")
    dialog.get_by_label("Roll", exact=True).fill("4")
    dialog.get_by_label("Blessed", exact=True).fill("2")
    damage.fill("8 + 12")
    assert fits(phone) and violations(phone) == []
    press(dialog, "Attack")
    expect(result).to_contain_text("Odo adds Smite")
    expect(phone.get_by_role("img", name="Level 2 slots: 1 of 2")).to_be_visible()
    see(seat(), "Ghoul", hp=40)
