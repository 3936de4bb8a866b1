"""The GM asks for saves, and a phone answers."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fill, fits, press, see

SCENE = """
title = "The chapel"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Abbot = 4, Ash = 3, Bo = 2, Eel = 1 } }]

[characters]
Ash = { max_hp = 20, dex_save = 4 }
Bo = { max_hp = 20 }
Eel = { role = "npc", max_hp = 20 }
Abbot = { role = "villain", max_hp = 20, attacks = ["Undertow, DEX 15, 8 cold, half, area"] }
"""


def test_a_save_goes_to_the_phone_and_the_last_answer_lands_the_attack(table, tmp_path):
    (tmp_path / "chapel.toml").write_text(SCENE)
    seat = table(tmp_path / "chapel.toml")
    gm, phone = seat(), seat("Ash")
    gm.keyboard.press("1")
    for name in ("Ash", "Bo"):
        button(gm, f"Damage {name}").click()
    expect(button(gm, "Ask them")).to_be_visible()
    press(gm, "Ask them")
    expect(phone.locator("#urgent")).to_contain_text("Dexterity save against 15: d20 +4")
    expect(phone.locator("body")).not_to_contain_text("Undertow")
    assert fits(phone) and violations(gm) == []
    bo = gm.locator(".check li", has_text="Bo")
    fill(bo, roll=3)
    press(bo, "Enter: Bo")
    see(gm, "Bo", hp=20)
    fill(phone.locator("#urgent"), roll=11)
    press(phone, "Enter: Ash")
    see(gm, "Ash", hp=16)
    see(gm, "Bo", hp=12)
    expect(phone.locator("#own-roll")).to_contain_text("Ash takes 4")
    expect(gm.locator(".check")).to_have_count(0)
