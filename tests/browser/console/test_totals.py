"""A number that the die cannot show is offered as the total, and a phone has a key for one that it can."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fits, see

SCENE = """
title = "The ford"
ruleset = "5e-2024"
steps = [
  { do = "start", initiative = { Troll = 2, Ash = 1 } },
  { do = "concentrate", who = "Ash", name = "Bless" },
]

[characters]
Ash = { max_hp = 30, con_save = 4 }
Troll = { role = "npc", max_hp = 20, attacks = ["Bite +5, 3", "Roar, WIS 30, 1"] }
"""


def test_a_total_is_one_key_or_one_tap(table, tmp_path):
    (tmp_path / "ford.toml").write_text(SCENE)
    seat = table(tmp_path / "ford.toml")
    gm, ash = seat(), seat("Ash", has_touch=True, is_mobile=True)

    def bite(hp):
        gm.get_by_role("link", name="Bite").click()
        button(gm, "Damage Ash").click()
        gm.keyboard.type("23\n")
        expect(button(gm, "Use it as the total?")).to_be_visible()
        gm.keyboard.press("Enter")
        see(gm, "Ash", hp=hp)

    bite(hp=27)
    box, result = ash.get_by_label("Roll", exact=True), ash.locator("#own-roll")
    box.fill("42")
    box.press("Enter")
    expect(ash.locator(".error")).to_contain_text("A d20 cannot show 42.")
    # A slip that is put right is a die again.
    box.fill("24")
    expect(button(ash, "Use it as the total?")).to_be_hidden()
    box.press("Enter")
    expect(button(ash, "Use it as the total?")).to_be_visible()
    assert fits(ash)
    assert violations(ash) == []
    button(ash, "Use it as the total?").tap()
    expect(result).to_contain_text("20 + CON save 4 = 24 against 10. Typed total.")

    bite(hp=24)
    box.fill("9")
    button(ash, "= total").tap()
    expect(box).to_be_focused()
    ash.locator(".offer-roll [type=submit]").first.tap()
    expect(result).to_contain_text("5 + CON save 4 = 9 against 10. Typed total.")

    gm.get_by_role("link", name="Roar").click()
    button(gm, "Damage Ash").click()
    gm.keyboard.type("29\n")
    button(gm, "Use it as the total?").click()
    see(gm, "Ash", hp=23)


def test_a_phones_attack_bar_shows_long_dice_and_the_choice_of_advantage_whole(table, tmp_path):
    dice = "1d8+3 slashing + 1d4 cold + 2d6 necrotic"
    (tmp_path / "ford.toml").write_text(SCENE.replace("Bite +5, 3", f"Bite +5, {dice}"))
    gm = table(tmp_path / "ford.toml")(width=390)
    gm.get_by_role("link", name="Bite").click()
    expect(gm.locator("#attack").get_by_text(dice)).to_be_visible()
    edge = gm.locator("#attack [name=edge]")
    width = edge.bounding_box()["width"]
    edge.evaluate("box => box.style.maxWidth = 'none'")
    assert edge.bounding_box()["width"] == width and fits(gm)
