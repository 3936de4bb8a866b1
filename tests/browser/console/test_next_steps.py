"""The focus, the targets, the messages and the small screen never leave anyone stuck."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fill, fits, hit, keys, link, more, press, row, see, send
from tests.server import SAMPLES


@pytest.fixture
def seat(table):
    return table(SAMPLES["osr-mighty"])


def add_rats(gm, count):
    fill(gm.locator("#spawn"), name=f"Rat {count}", max_hp=5)
    press(gm, "Add creatures")


def test_the_keys_work_after_a_dialog_or_a_box_is_left(seat):
    gm = seat()
    keys(gm, "j", "j")
    for opener in "cm?":
        keys(gm, opener)
        expect(gm.get_by_role("dialog")).to_be_visible()
        keys(gm, "Escape")
        expect(button(gm, "Damage Tam")).to_be_focused()
    expect(gm.locator("#targets > *")).to_have_count(0)
    keys(gm, "s", "Escape")
    expect(button(gm, "Damage Korg")).to_be_focused()


def test_the_focus_goes_to_the_next_row_when_its_own_is_gone(seat):
    gm = seat()
    add_rats(gm, 4)
    hit(gm, "Rat 1", 9)
    expect(button(gm, "Damage Rat 2")).to_be_focused()
    keys(gm, "1", "Enter")
    gm.get_by_label("Rat 2's d6").fill("1")
    fill(gm.locator("#attack"), roll=5, total=6)
    keys(gm, "Enter")
    see(gm, "Rat 2", status="dead")
    expect(button(gm, "Damage Rat 3")).to_be_focused()
    press(more(gm, "Rat 3"), "Leave the encounter")
    expect(button(gm, "Damage Rat 4")).to_be_focused()


@pytest.mark.parametrize("bar", ["hit", "attack"])
def test_a_target_whose_adding_is_undone_is_dropped(seat, bar):
    gm = seat()
    add_rats(gm, 2)
    if bar == "attack":
        keys(gm, "1")
    button(gm, "Damage Rat 1").click()
    expect(gm.locator(f"#{bar} [data-drop]")).to_have_text("Rat 1")
    keys(gm, "Control+z")
    expect(gm.locator(f"#{bar} [data-drop]")).to_have_count(0)
    expect(gm.locator("#toast")).to_have_text("Rat 1 is no longer a target.")
    keys(gm, "j")
    expect(gm.locator("button.hp:focus")).to_have_count(1)
    keys(gm, "Escape")
    hit(gm, "Oumen", 5)
    see(gm, "Oumen", hp=9)


def test_an_attack_is_put_away_when_its_attacker_leaves(seat):
    gm = seat()
    keys(gm, "1")
    expect(gm.locator("#attack")).to_be_visible()
    press(more(gm, "Nayair"), "Leave the encounter")
    expect(gm.locator("#attack")).to_be_hidden()


@pytest.mark.parametrize("width", [320, 1280])
def test_a_refusal_leaves_the_navigation_clear_and_goes_by_itself(seat, width):
    gm = seat(width=width)
    gm.clock.install()
    button(gm, "Next turn").evaluate("button => button.value = 1")
    press(gm, "Next turn")
    error, header = gm.locator("#toast .error"), gm.locator(".top").bounding_box()
    assert error.bounding_box()["y"] >= header["y"] + header["height"]
    gm.clock.fast_forward(11_000)
    expect(error).to_have_count(0)


def test_on_a_phone_many_targets_take_no_more_room_than_one_and_the_light_stays_in_view(seat):
    gm = seat(width=320)
    heights = []
    for name in ("Oumen", "Korg", "Nayair", "Tam", "Tollkeeper"):
        button(gm, f"Damage {name}").click()
        expect(button(gm, f"double for {name}")).to_be_in_viewport(ratio=0.9)
        heights.append(gm.locator("#hit").bounding_box()["height"])
    assert max(heights) == heights[0] and fits(gm)
    press(gm, "half for Oumen")
    expect(button(gm, "half for Oumen")).to_have_attribute("aria-pressed", "true")
    gm.locator("#log").scroll_into_view_if_needed()
    expect(gm.locator("nav")).not_to_be_in_viewport()
    expect(gm.locator("#connection")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "rows"), [(390, 2), (1280, 1)])
def test_the_hit_bar_and_the_menu_fold_away_what_is_rare(seat, width, rows):
    gm = seat(width=width)
    button(gm, "Damage Tam").click()
    bar, tap = gm.locator("#hit"), button(gm, "Heal").bounding_box()["height"]
    assert bar.bounding_box()["height"] // tap == rows
    expect(gm.locator("#extras")).to_be_hidden()
    bar.get_by_text("More").click()
    expect(button(gm, "Condition…")).to_be_visible()
    fill(bar, type="subdual", bypass=True, source="A pit", amount=1)
    keys(gm, "Enter")
    expect(gm.get_by_role("log")).to_contain_text("Tam takes 1 subdual past armor from A pit.")


def test_a_long_count_leaves_its_name_a_line_and_a_scar_is_smaller_than_its_bearers_name(seat):
    phone = seat("Nayair", width=320)
    send(phone, "Add a counter…", "Add the counter", name="Experience", value=125_000, maximum=250_000)
    assert phone.locator(".counter-name").bounding_box()["height"] < 30 and fits(phone)
    phone.goto(phone.url.partition("characters")[0] + "memorial/")
    name, scar = phone.locator(".scars h2, .scars h3").evaluate_all(
        "headings => headings.map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert name > 1.5 * scar


def test_the_lethality_tables_fit_a_phone(seat):
    gm = seat(width=320)
    link(gm, "Settings").click()
    add = gm.locator(".add-row a")
    expect(add).to_have_text("Add another genre", use_inner_text=True)
    add.click()
    boxes = gm.locator("#genres-group input:visible, .lethality td")
    edges = boxes.evaluate_all("boxes => boxes.map(box => box.getBoundingClientRect().right)")
    assert max(edges) <= 320 and fits(gm)
    expect(gm.get_by_role("textbox", name="HP regained")).to_have_count(6)


def test_a_hidden_heros_player_gets_their_seat_back_and_another_hero_when_that_one_dies(seat, new_page):
    gm, phone = seat(), new_page(320)
    seat("Tam").close()
    press(more(gm, "Tam"), "Hide")
    console = gm.url
    link(gm, "Players").click()
    phone.goto(gm.get_by_label("The table's link").input_value())
    fill(phone, player="Sam")
    button(phone, "My hero is not listed").click()
    gm.get_by_label("Their seat").select_option(label="Tam's player: Tam")
    assert violations(gm) == []
    press(gm, "Approve")
    expect(phone.locator("#in-hiding")).to_be_visible()
    gm.goto(console)
    press(more(gm, "Tam"), "Reveal")
    link(gm, "Correct Tam").click()
    fill(row(gm, "Tam"), status="dead")
    press(gm, "Save")
    expect(link(phone, "Play another hero")).to_be_visible()
    assert violations(phone) == [] and fits(phone)
    link(phone, "Play another hero").click()
    button(phone, "Nayair").click()
    expect(button(phone, "Damage Nayair")).to_be_visible()
    expect(phone.locator("#next-hero")).to_have_count(0)
