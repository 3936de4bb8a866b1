"""What a page says and does when an answer is lost or slow. test_every_form.py tries each form."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, see, settled
from tests.browser.network import Network
from tests.server import SAMPLES, Server, take_seat

SAMPLE = SAMPLES / "osr-mighty.toml"


@pytest.fixture
def gm(server, network, new_page):
    return take_seat(new_page(), network.address + server.keep(SAMPLE)["gm"])


def acting(page, name):
    expect(page.locator(".acting")).to_have_attribute("data-character", name)


def start_hit(page, name, amount):
    button(page, f"Damage {name}").click()
    page.keyboard.type(f"{amount}\n")


def test_a_lost_hit_is_said_to_have_counted_and_the_same_hit_later_counts_too(gm, network):
    network.lose_next_answer()
    hit(gm, "Oumen", 3)
    expect(gm.locator("#toast")).to_have_text("“Damage · Oumen · 3” counted, though its answer was lost.")
    see(gm, "Oumen", hp=11)
    expect(gm.locator("#amount")).to_have_value("")
    gm.keyboard.type("nn")
    acting(gm, "Tollkeeper")
    hit(gm, "Oumen", 3)
    see(gm, "Oumen", hp=8)


def test_a_hit_that_never_arrived_is_said_so_and_does_not_count_if_it_turns_up_late(gm, network):
    network.lose_next_request()
    hit(gm, "Oumen", 3)
    expect(gm.locator("#hit .error")).to_contain_text("was not applied")
    assert network.send_again() == 409
    gm.keyboard.press("Enter")
    see(gm, "Oumen", hp=11)


@pytest.mark.parametrize(("name", "turn"), [("Next turn", "Tam"), ("Undo", "Korg")])
@pytest.mark.parametrize("fault", [Network.lose_next_answer, Network.lose_next_request])
def test_pressing_again_before_the_page_knows_is_the_same_action(gm, network, name, turn, fault):
    network.outcomes_blocked = True
    fault(network)
    button(gm, name).click()
    expect(gm.locator("#toast")).to_contain_text(f"Finding out whether “{name}” counted")
    # Its next question is held up until after the second press.
    held = []
    gm.route("**/outcome/", lambda route: held.append(route))
    while not held:
        gm.wait_for_timeout(100)
    button(gm, name).click()
    network.outcomes_blocked = False
    gm.unroute("**/outcome/")
    settled(gm)
    gm.reload()
    acting(gm, turn)


def test_the_page_finds_out_after_a_reload_and_a_restart(tmp_path, new_page):
    with Server(tmp_path / "data") as server, closing(Network(server)) as network:
        gm = take_seat(new_page(), network.address + server.keep(SAMPLE)["gm"])
        network.outcomes_blocked = True
        network.lose_next_answer()
        start_hit(gm, "Oumen", 3)
        expect(gm.locator("#hit .error")).to_contain_text("Finding out")
        start_hit(gm, "Tam", 1)
        expect(gm.locator("#toast")).to_contain_text("“Damage · Tam · 1” was not applied")
        server.stop()
        server.start()
        gm.reload()
        expect(gm.locator("#toast")).to_contain_text("Finding out whether “Damage · Oumen · 3” counted")
        network.outcomes_blocked = False
        expect(gm.locator("#toast")).to_have_text("“Damage · Oumen · 3” counted, though its answer was lost.")
        see(gm, "Oumen", hp=11)
        expect(gm.get_by_role("log")).not_to_contain_text("Tam takes 1")
        gm.reload()
        expect(gm.locator("#toast")).to_be_empty()


@pytest.mark.parametrize("lag", [0, 0.4])
def test_eight_deliberate_clicks_on_undo_are_eight_undos(gm, network, lag):
    network.lag = lag
    button(gm, "Undo").hover()
    for count in range(1, 9):
        gm.mouse.down(click_count=count)
        gm.mouse.up(click_count=count)
        gm.wait_for_timeout(220)
    expect(gm.locator(".undone")).to_have_count(8, timeout=15_000)
    settled(gm)
    expect(gm.locator(".undone")).to_have_count(8)


def test_keys_typed_ahead_of_the_turn_land_on_whoever_then_acts(gm, network):
    network.lag = 0.4
    gm.keyboard.type("nd3\nnd2")
    gm.keyboard.press("Backspace")
    gm.keyboard.type("1\n")
    see(gm, "Tam", hp=3)
    see(gm, "Tollkeeper", hp=2)
    see(gm, "Nayair", hp=2)


def test_keys_typed_ahead_of_a_turn_that_did_not_pass_are_dropped_aloud(gm):
    held = []
    gm.route("**/next/", lambda route: held.append(route))
    gm.keyboard.type("nd1\n")
    held[0].abort()
    expect(gm.locator("#toast")).to_contain_text("were not used")
    see(gm, "Nayair", hp=2)


def test_a_refusal_is_not_wiped_out_by_the_hit_that_was_typed_after_it(gm, network):
    network.hold_next_answer()
    start_hit(gm, "Oumen", "lots")
    start_hit(gm, "Oumen", 2)
    network.release()
    see(gm, "Oumen", hp=12)
    expect(gm.locator("#toast")).to_contain_text("“Damage · Oumen · lots” was refused")


def test_a_dialog_that_is_closed_while_its_form_waits_is_still_sent(gm, network):
    network.hold_next_answer()
    start_hit(gm, "Oumen", 2)
    link(gm, "Write in the log…").click()
    fill(gm.get_by_role("dialog"), text="It rained.")
    button(gm, "Save").click()
    gm.keyboard.press("Escape")
    network.release()
    expect(gm.get_by_role("log")).to_contain_text("It rained.")
