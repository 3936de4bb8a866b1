"""The effort of an attack, and a whole fight by attacks alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fill, fits, more, press, row, see, settled

SCENE = """
title = "The ford"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Troll = 3, Ash = 2, Bo = 1 } }]

[characters]
Ash = { max_hp = 20, attacks = ["Bow +5, 1d8 piercing"] }
Bo = { max_hp = 20, attacks = ["Bolt, 7 force"] }
Troll = { role = "npc", max_hp = 20, attacks = ["Slam, 3", "Bite +0, 2d6", "Roar, WIS 10, 4 thunder, half, area"] }
"""


@pytest.fixture
def seat(table, tmp_path):
    (tmp_path / "ford.toml").write_text(SCENE)
    return table(tmp_path / "ford.toml")


def keys(page, *pressed):
    for each in pressed:
        page.keyboard.press(each)


def test_an_attack_with_the_apps_dice_is_a_key_a_click_and_enter(seat):
    gm = seat()
    keys(gm, "1")
    button(gm, "Damage Ash").click()
    expect(row(gm, "Ash").locator(".preview")).to_have_text("dropped 0%")
    assert violations(gm) == []
    keys(gm, "Enter", "Enter")
    see(gm, "Ash", hp=17)
    expect(gm.locator("#targets > *")).to_have_count(0)
    expect(gm.locator("#attack")).to_be_hidden()
    keys(gm, "Control+z")
    see(gm, "Ash", hp=20)


def test_with_real_dice_it_also_takes_the_die_and_the_damage(seat):
    gm = seat()
    gm.get_by_role("link", name="Bite").click()
    button(gm, "Damage Bo").click()
    expect(row(gm, "Bo").locator(".preview")).to_contain_text("hit 55%")
    gm.keyboard.type("21\n")
    expect(gm.locator("#attack")).to_contain_text("A d20 cannot show 21")
    gm.locator("#attack [name=roll]").fill("12")
    expect(row(gm, "Bo").locator(".preview")).to_have_text("hit · dropped 0%")
    gm.get_by_label("Damage rolled").fill("9")
    keys(gm, "Enter")
    see(gm, "Bo", hp=11)


def test_an_area_takes_each_targets_die_on_one_line(seat):
    gm = seat()
    keys(gm, "3")
    for name, die in (("Ash", "10"), ("Bo", "9")):
        button(gm, f"Damage {name}").click()
        gm.keyboard.type(die)
    keys(gm, "Enter")
    see(gm, "Ash", hp=18)
    see(gm, "Bo", hp=16)


def test_a_chosen_stat_block_stays_until_the_turn_passes(seat):
    gm = seat()
    keys(gm, "j", "j", "j", "v")
    expect(gm.locator("#stat-block")).to_contain_text("Bolt")
    keys(gm, "1", "j", "d", "Enter")
    see(gm, "Troll", hp=13)
    expect(gm.locator("#stat-block")).to_contain_text("Bolt")
    keys(gm, "n")
    expect(gm.locator("#stat-block")).to_contain_text("Bow")


def test_a_whole_fight_by_keyboard_with_a_player_on_a_phone(seat):
    gm, phone = seat(), seat("Ash")
    expect(phone.get_by_role("link", name="Bow")).to_have_count(0)
    for troll in (12, 0):
        keys(gm, "1", "j", "j", "d", "Enter", "n")
        phone.get_by_role("link", name="Bow").click()
        phone.get_by_role("radio", name="Troll").check()
        phone.get_by_label("Roll", exact=True).fill("15")
        phone.get_by_label("Damage rolled").fill("8")
        assert fits(phone) and violations(phone) == []
        press(phone.get_by_role("dialog"), "Attack")
        expect(phone.locator("#attack-result")).to_contain_text("Ash hits Troll, with a roll of 15")
        see(gm, "Troll", hp=troll)
        if troll:
            keys(gm, "n", "1", "j", "j", "d", "Enter", "n")
            see(gm, "Troll", hp=5)
            settled(gm)
    see(phone, "Ash", hp=14)


def test_a_players_attack_is_the_attack_the_target_and_roll_for_me(seat):
    gm, phone = seat(), seat("Ash")
    keys(gm, "n")
    phone.get_by_role("link", name="Bow").click()
    phone.get_by_role("radio", name="Troll").check()
    press(phone.get_by_role("dialog"), "Roll for me")
    expect(gm.locator("#log")).to_contain_text("Ash's Bow")


PACK = """
title = "The pack"
ruleset = "5e-2024"
steps = [{ do = "start", initiative = { Ash = 3, Hound = 2 } }]

[characters]
Ash = { max_hp = 90 }
Hound = { role = "npc", max_hp = 9, attacks = ["Bite, 1, x2", "Howl, 5, 1 use"] }
"""


def test_each_member_of_a_group_attacks_from_their_own_stat_block(table, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    gm = table(tmp_path / "pack.toml")()
    more(gm, "Hound").get_by_role("link", name="Save to the bestiary…").click()
    press(gm.locator("#form"), "Save")
    gm.locator("#spawn").get_by_text("More").click()
    fill(gm.locator("#spawn"), name="3 Hound", initiative=1)
    press(gm, "Add creatures")
    press(more(gm, "Hound 1"), "Give the turn")
    hp = 90
    for name, key, damage in [("Hound 1", "2", 5), ("Hound 2", "1", 1), ("Hound 2", "1", 1), ("Hound 3", "2", 5)]:
        expect(gm.locator("#whose-stat-block :checked")).to_have_text(name)
        keys(gm, key)
        expect(gm.locator("#attack-name")).to_contain_text(name)
        button(gm, "Damage Ash").click()
        keys(gm, "Enter")
        hp -= damage
        see(gm, "Ash", hp=hp)
    gm.get_by_label("Next to attack").select_option(label="Hound 2")
    expect(gm.locator("#whose-stat-block :checked")).to_have_text("Hound 2")
    expect(gm.get_by_role("link", name="Howl")).to_be_visible()
    press(gm, "Next turn")
    press(more(gm, "Hound 1"), "Give the turn")
    expect(gm.locator("#group-member :checked")).to_have_text("Hound 1")
