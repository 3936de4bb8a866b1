"""Each job on the console, in exactly the inputs that it may take."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, keys, link, more, open_menu, row, see, send
from tests.server import SAMPLES

SAMPLE = SAMPLES["osr-mighty"]


@pytest.fixture
def gm(table):
    return table(SAMPLE)()


def test_hit_one_target(gm):
    button(gm, "Damage Oumen").click()
    keys(gm, "5", "Enter")
    see(gm, "Oumen", hp=9)


def test_hit_one_target_with_no_mouse(gm):
    keys(gm, "j", "j", "d", "3", "Enter")
    see(gm, "Tam", hp=3)


@pytest.mark.parametrize("touch", [False, True])
def test_hit_three_targets_one_for_half(table, touch):
    gm = table(SAMPLE)(**{"has_touch": True, "is_mobile": True, "width": 820} if touch else {})
    press = "tap" if touch else "click"
    for name in ("Oumen", "Tam", "Tollkeeper"):
        getattr(button(gm, f"Damage {name}"), press)()
    keys(gm, "5")
    getattr(button(gm, "half for Oumen"), press)()
    for name, preview in {"Oumen": "2 HP: 12 left", "Tam": "2 AP, 3 HP: 1 left", "Tollkeeper": "3 HP: dies"}.items():
        expect(row(gm, name).locator(".preview")).to_have_text(preview)
    keys(gm, "Enter")
    see(gm, "Oumen", hp=12)
    see(gm, "Tollkeeper", status="dead")
    expect(gm.locator(".preview:not(:empty)")).to_have_count(0)


def test_heal(gm):
    button(gm, "Damage Oumen").click()
    keys(gm, "2", "h")
    see(gm, "Oumen", hp=16)
    keys(gm, "h", "1", "Enter")
    see(gm, "Oumen", hp=17)
    button(gm, "Damage Oumen").click()
    keys(gm, "3")
    button(gm, "Heal").click()
    see(gm, "Oumen", hp=20)


def test_next_turn_undo_and_redo(gm):
    for key, acting in [("n", "Tam"), ("Control+z", "Nayair"), ("Shift+Control+Z", "Tam"), ("Meta+z", "Nayair")]:
        keys(gm, key)
        expect(gm.locator(".acting")).to_have_attribute("data-character", acting)


def test_ctrl_z_in_a_field_with_text_is_the_fields_own(gm):
    button(gm, "Damage Tam").click()
    keys(gm, "2", "d", "6", "Control+z")
    expect(button(gm, "Redo")).to_have_count(0)


def test_stabilize(gm):
    button(gm, "Stabilize Korg").click()
    gm.keyboard.type("10\n")
    expect(gm.get_by_role("log")).to_contain_text("Nayair stabilizes Korg")


def test_the_odds_follow_the_choices(gm):
    expect(gm.locator(".odds")).to_have_text("Nayair: 8%, Tam: 6% · any of 2: 13%")
    gm.get_by_label("Skill").check()
    expect(gm.locator(".odds")).to_have_text("Nayair: 14%, Tam: 11% · any of 2: 23%")
    hit(gm, "Tam", 1)
    expect(gm.locator(".odds")).to_have_text("Nayair: 14%, Tam: 11% · any of 2: 23%")


def test_add_six_goblins(gm):
    link(gm, "Bestiary").click()
    send(gm, "New creature", "Save", name="Goblin", max_hp=4)
    link(gm, "Fight").click()
    gm.get_by_label("Creature to add").fill("Goblin")
    gm.get_by_label("How many").fill("6")
    keys(gm, "Enter")
    expect(gm.locator('[data-character^="Goblin "]')).to_have_count(6)


def test_correct_in_place(gm):
    link(gm, "Correct Korg").click()
    row(gm, "Korg").get_by_label("Status").select_option("stable")
    row(gm, "Korg").get_by_label("Wounds", exact=True).fill("2")
    keys(gm, "Enter")
    see(gm, "Korg", status="stable")
    expect(row(gm, "Korg")).to_contain_text("−2")
    link(gm, "Initiative of Hound: 1").click()
    expect(row(gm, "Hound").get_by_label("Initiative", exact=True)).to_be_focused()
    keys(gm, "9", "Enter")
    expect(gm.locator(".row").first).to_have_attribute("data-character", "Hound")


def test_see_all_keys(gm):
    keys(gm, "?")
    expect(gm.get_by_role("dialog")).to_contain_text("Next turn")


def test_a_whole_fight_by_keyboard_alone(gm):
    def tab_to(target):
        for _ in range(80):
            if target.evaluate("target => target === document.activeElement"):
                return keys(gm, "Enter")
            keys(gm, "Tab")
        raise AssertionError("Tab never reached it")

    keys(gm, "s", "1", "1", "Enter")
    see(gm, "Korg", status="stable")
    keys(gm, "s", "7", "Enter", "n", "j", "c", *"Prone", "Enter")
    expect(row(gm, "Tam")).to_contain_text("Prone")
    keys(gm, "j", "d", "Escape", "j", "d", "9", "Enter")
    expect(gm.locator("#slain")).to_contain_text("2 slain")
    keys(gm, "n", "j", "e", "1", "Enter", "d", "1", "Enter", "d", "6", "Enter", "m")
    see(gm, "Oumen", status="dying")
    tab_to(button(gm, "Leave the encounter"))
    expect(row(gm, "Oumen")).to_have_count(0)
    tab_to(button(gm, "End"))
    expect(gm.locator("#summary")).to_contain_text("Korg, Right Hand")


def test_keys_pressed_before_an_answer_comes_wait_for_it(gm):
    held = []
    gm.route("**/hit/", lambda route: held.append(route), times=1)
    button(gm, "Damage Oumen").click()
    gm.keyboard.type("1\nnn")
    gm.keyboard.press("Control+z")
    held[0].continue_()
    expect(button(gm, "Redo")).to_be_visible()
    see(gm, "Oumen", hp=13)
    expect(gm.locator(".acting")).to_have_attribute("data-character", "Tam")


def test_aiming_scrolls_nothing_and_next_turn_stays_in_reach(gm):
    gm.keyboard.type("aRat 20\n")
    expect(gm.get_by_label("HP, if")).to_be_focused()
    gm.keyboard.type("2\n")
    expect(row(gm, "Rat 20")).to_be_attached()
    gm.evaluate("scrollTo(0, 0)")
    button(gm, "Damage Oumen").click()
    assert gm.evaluate("scrollY") == 0
    gm.evaluate("scrollTo(0, 9999)")
    expect(button(gm, "Next turn")).to_be_in_viewport()


def test_on_a_phone_next_turn_and_undo_stay_under_the_thumb(table):
    gm = table(SAMPLE)(width=390, has_touch=True, is_mobile=True)
    hit(gm, "Hound", 1)
    for top in (0, 9999):
        gm.evaluate(f"scrollTo(0, {top})")
        for name in ("Next turn", "Undo"):
            expect(button(gm, name)).to_be_in_viewport(ratio=1)
    button(gm, "Undo").tap()
    see(gm, "Hound", status="standing")


def test_prose_in_a_dialog_outlives_escape(gm):
    link(open_menu(gm), "Write in the log…").click()
    gm.get_by_role("dialog").get_by_role("textbox").fill("A long night")
    gm.get_by_label("Private: for").check()
    keys(gm, "Escape")
    link(gm, "Write in the log…").click()
    expect(gm.get_by_role("dialog").get_by_role("textbox")).to_have_value("A long night")
    expect(gm.get_by_label("Private: for")).to_be_checked()
    button(gm, "Save").click()
    expect(gm.get_by_role("log")).to_contain_text("A long night")


def test_targets_left_with_no_amount_do_not_outlast_the_turn(gm):
    keys(gm, "j", "h", "Escape", "n")
    hit(gm, "Oumen", 4)
    see(gm, "Oumen", hp=10)
    see(gm, "Nayair", hp=2)


def test_next_turn_brings_whoever_acts_or_the_initiative_dice_into_view(gm):
    link(gm, "Settings").click()
    gm.locator("[name=reroll_initiative]").check()
    button(gm, "Save").click()
    link(gm, "Fight").click()
    gm.locator("#spawn summary").click()
    fill(gm.locator("#spawn"), initiative=30, max_hp=2, name="Rat 20")
    keys(gm, "Enter")
    gm.evaluate("scrollTo(0, 0)")
    keys(gm, "n")
    expect(gm.locator(".acting")).to_be_in_viewport()
    keys(gm, "n", "n", "n")
    expect(gm.get_by_label("Nayair's die").or_(gm.get_by_label("Korg's die")).first).to_be_focused()
    expect(button(gm, "Begin the round")).to_be_in_viewport()


def test_an_ended_fight_leads_on_to_the_next_where_typing_an_initiative_brings_its_owner_in(gm):
    button(gm, "End").click()
    link(gm, "Back to the campaign").click()
    link(gm, "New encounter").click()
    gm.get_by_role("dialog").get_by_label("Initiative of Oumen").fill("6")
    expect(gm.get_by_role("checkbox", name="Oumen")).to_be_checked()


def test_a_new_character_outlives_escape(gm):
    def open_it():
        link(gm, "Add…").click()
        link(gm, "New character").click()

    open_it()
    fill(gm.get_by_role("dialog"), name="Rook", mighty=4)
    keys(gm, "Escape")
    open_it()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Rook")
    fill(gm.get_by_role("dialog"), mighty=7, deft=1, smart=1)
    expect(gm.get_by_label("Maximum HP")).to_have_attribute("placeholder", "8")


def test_next_turn_works_with_nobody_left_in_the_fight(gm):
    for name in ("Oumen", "Korg", "Tam", "Tollkeeper", "Hound", "Nayair"):
        button(more(gm, name), "Leave the encounter").click()
        expect(row(gm, name)).to_have_count(0)
    expect(gm.locator(".heading")).to_contain_text("Round 3")
    keys(gm, "n")
    expect(gm.locator(".heading")).to_contain_text("Round 4")
