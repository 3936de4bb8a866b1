"""What a page says and does when an answer is lost or slow. test_every_form.py tries each form."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, more, open_menu, see, settled, sit_down
from tests.browser.network import Network
from tests.server import SAMPLES, Server

SAMPLE = SAMPLES["osr-mighty"]


@pytest.fixture
def gm(server, network, new_page):
    return sit_down(new_page(), server, server.keep(SAMPLE)["gm"], through=network)


@pytest.fixture
def clock(gm):
    """Stops the clock by which the page times presses. Returns a function that moves it on by some milliseconds."""
    gm.evaluate("window.now = performance.now(); performance.now = () => window.now")
    return lambda milliseconds: gm.evaluate("milliseconds => window.now += milliseconds", milliseconds)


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


def test_the_page_finds_out_after_a_reload_and_a_restart(tmp_path, new_page, command):
    with Server(tmp_path / "data", command=command) as server, closing(Network(server)) as network:
        gm = sit_down(new_page(), server, server.keep(SAMPLE)["gm"], through=network)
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
    link(open_menu(gm), "Write in the log…").click()
    fill(gm.get_by_role("dialog"), text="It rained.")
    button(gm, "Save").click()
    gm.keyboard.press("Escape")
    network.release()
    expect(gm.get_by_role("log")).to_contain_text("It rained.")


def test_keys_typed_ahead_of_a_turn_whose_answer_is_lost_wait_for_the_fresh_page(gm, network, clock):
    network.page_lag = 0.3
    network.lose_next_answer()
    gm.keyboard.type("nd3\n")
    see(gm, "Tam", hp=3)
    see(gm, "Nayair", hp=2)


def test_keys_typed_ahead_of_a_turn_are_dropped_aloud_if_the_fresh_page_does_not_come(gm, network):
    network.pages_blocked = True
    network.hold_next_answer(then_lose=True)
    gm.keyboard.type("nd1\n")
    network.release()
    expect(gm.locator("#toast")).to_contain_text("were not used")
    network.pages_blocked = False
    acting(gm, "Tam")
    see(gm, "Nayair", hp=2)


def test_two_undos_are_two_though_the_first_answer_is_lost(gm, network, clock):
    network.page_lag = 0.3
    network.lose_next_answer()
    gm.keyboard.press("Control+z")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".undone")).to_have_count(2)
    expect(gm.locator(".error")).to_have_count(0)


def test_undo_takes_back_a_hit_whose_answer_timed_out(gm, network):
    network.page_lag = 0.3
    network.hold_next_answer()
    gm.evaluate("htmx.config.timeout = 1500")
    start_hit(gm, "Oumen", 3)
    gm.evaluate("htmx.config.timeout = 10000")
    button(gm, "Undo").last.click()
    expect(gm.locator(".undone")).to_contain_text("Oumen takes 3")
    see(gm, "Oumen", hp=14)


def test_a_steady_run_of_clicks_on_undo_all_count_however_slow_the_answer(gm, network, clock):
    network.hold_next_answer()
    for _ in range(4):
        button(gm, "Undo").click()
        clock(600)
    network.release()
    expect(gm.locator(".undone")).to_have_count(4)


def test_a_steady_run_of_next_turns_all_count_however_slow_the_answer(gm, network, clock):
    network.hold_next_answer()
    for _ in range(3):
        gm.keyboard.press("n")
        clock(600)
    network.release()
    settled(gm)
    assert sum(path.endswith("/next/") for path in network.paths) == 3
    expect(gm.locator("#toast")).to_be_empty()


@pytest.mark.parametrize("behind_a_hit", [False, True])
def test_a_late_second_press_is_ignored_aloud_with_the_keys_after_it(gm, network, clock, behind_a_hit):
    network.hold_next_answer()
    if behind_a_hit:
        start_hit(gm, "Oumen", 1)
    gm.keyboard.press("n")
    clock(1200)
    gm.keyboard.type("nd")
    network.release()
    acting(gm, "Tam")
    settled(gm)
    gm.keyboard.type("d1\n")
    expect(gm.locator("#toast")).to_contain_text("“Next turn” was already on its way, so pressing it again was ignored")
    expect(gm.locator("#toast")).to_contain_text("were not used")
    # After a pause the keys work again.
    clock(1200)
    gm.keyboard.type("d3\n")
    see(gm, "Tam", hp=3)
    acting(gm, "Tam")


@pytest.mark.parametrize("by_key", [False, True])
def test_a_turn_that_waited_behind_a_refusal_is_dropped_aloud(gm, network, by_key):
    network.hold_next_answer()
    start_hit(gm, "Oumen", "3+")
    gm.keyboard.press("n") if by_key else button(gm, "Next turn").click()
    network.release()
    expect(gm.locator("#toast")).to_contain_text("were not used" if by_key else "“Next turn” was not applied")
    acting(gm, "Nayair")


def test_what_was_not_applied_is_shown_until_it_is_sent_again_or_dismissed(gm, network):
    toast = gm.locator("#toast")
    network.outcomes_blocked = True
    network.lose_next_request()
    for name in ("Oumen", "Tam", "Tollkeeper"):
        start_hit(gm, name, 1)
    expect(toast).to_contain_text("“Damage · Tollkeeper · 1” was not applied")
    network.outcomes_blocked = False
    settled(gm)
    hit(gm, "Tam", 1)
    expect(toast.locator("p")).to_contain_text(["Tollkeeper · 1” was not applied", "Oumen · 1” was not applied"])
    toast.get_by_text("Oumen").click()
    toast.get_by_text("Tollkeeper").press("Enter")
    expect(toast).to_be_empty()


@pytest.mark.parametrize("fault", [Network.lose_next_answer, Network.lose_next_request])
@pytest.mark.parametrize(("keys", "turn", "hp"), [("d1\n", "Nayair", 1), ("n", "Tam", 2)])
def test_pressing_again_after_a_reload_is_the_same_action(gm, network, fault, keys, turn, hp):
    network.outcomes_blocked = True
    fault(network)
    gm.keyboard.type(keys)
    expect(gm.get_by_text("Finding out")).to_be_visible()
    # Its next question is held up until after the second press.
    held = []
    gm.route("**/outcome/", lambda route: held.append(route))
    gm.reload()
    expect(gm.get_by_text("Finding out")).to_be_visible()
    gm.keyboard.press("n") if keys == "n" else start_hit(gm, "Nayair", 1)
    network.outcomes_blocked = False
    gm.unroute("**/outcome/")
    settled(gm)
    acting(gm, turn)
    see(gm, "Nayair", hp=hp)
    expect(gm.locator("#amount")).to_have_value("")


def test_an_invitation_whose_link_was_lost_says_how_to_get_one(gm, network):
    network.lose_next_answer()
    button(more(gm, "Tam"), "Invite their player").click()
    expect(gm.locator("#toast")).to_contain_text("Press it again for a new link.")
    button(more(gm, "Tam"), "Invite their player").click()
    expect(gm.get_by_label("Invitation link")).to_be_visible()


def test_a_reloaded_page_asks_whether_its_scripts_have_changed(tmp_path, new_page):
    """On the real command, since the hurried one lets browsers keep them."""
    with Server(tmp_path / "data") as server, closing(Network(server)) as network:
        page = new_page()
        page.goto(f"{network.address}/sign-in/")
        network.paths.clear()
        page.reload()
        assert "/static/scarbook/js/actions/sending.js" in network.paths
