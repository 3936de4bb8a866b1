"""What makes a hit quick: its number shows ahead of the answer, and pages fetch no more than they need."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, hit, link, more, row, see, send, settled, sit_down
from tests.server import SAMPLES

SAMPLE = SAMPLES["osr-mighty"]


@pytest.fixture
def gm(server, network, new_page):
    return sit_down(new_page(), server, server.keep(SAMPLE)["gm"], through=network)


def send_once_previewed(gm, amount):
    button(gm, "Damage Tollkeeper").click()
    gm.keyboard.type(amount)
    expect(row(gm, "Tollkeeper").locator(".preview")).not_to_be_empty()
    gm.keyboard.press("Enter")
    return row(gm, "Tollkeeper").locator(".hp b")


def test_the_number_shows_unconfirmed_until_the_server_answers(gm, network):
    network.hold_next_answer()
    number = send_once_previewed(gm, "2")
    expect(number).to_have_text("1")
    expect(number).to_have_class("unconfirmed")
    see(gm, "Tollkeeper", hp=3)
    network.release()
    see(gm, "Tollkeeper", hp=1)
    expect(gm.locator(".unconfirmed")).to_have_count(0)


def test_the_number_goes_back_if_the_hit_never_arrived(gm, network):
    network.pages_blocked, waiting = True, []
    gm.route("**/hit/", lambda route: waiting.append(route))
    number = send_once_previewed(gm, "2")
    expect(number).to_have_text("1")
    gm.wait_for_timeout(100)
    waiting[0].abort()
    expect(gm.locator(".error")).to_contain_text("not applied")
    expect(number).to_have_text("3")
    expect(gm.locator(".unconfirmed")).to_have_count(0)


def test_dice_wait_for_the_server(gm, network):
    network.hold_next_answer()
    number = send_once_previewed(gm, "1d2")
    assert network.answered.wait(10)
    assert (number.text_content(), number.get_attribute("class")) == ("3", None)
    network.release()
    settled(gm)


def test_a_phone_fetches_its_sheet_only_for_what_concerns_it(table):
    seat = table(SAMPLE)
    gm = seat()
    # While anyone is dying, every blow might matter.
    more(gm, "Korg")
    send(gm, "Correct…", "Save", status="stable")
    phone, fetched = seat("Tam"), []
    expect(phone.locator("#connection")).to_have_text("Live")
    phone.on("request", lambda request: fetched.append(request.url))

    def follow_a_hit_on(name):
        hit(gm, name, 1)
        expect(phone.locator("#page")).to_have_attribute("data-version", gm.get_attribute("#page", "data-version"))
        return fetched.count(phone.url)

    assert [follow_a_hit_on(name) for name in ("Tollkeeper", "Tam")] == [0, 1]
    link(phone, "Roll dice…").click()
    expect(phone.locator("dialog[open]")).to_be_visible()
    assert follow_a_hit_on("Tollkeeper") == 2


def test_a_tap_on_a_phone_shows_the_number_too(server, network, new_page):
    phone = sit_down(new_page(390, has_touch=True), server, server.keep(SAMPLE)["players"]["Tam"], through=network)
    expect(phone.locator("#connection")).to_have_text("Live")
    phone.get_by_label("Amount").fill("3")
    expect(phone.locator(".preview")).not_to_be_empty()
    network.hold_next_answer()
    button(phone, "Damage Tam").tap()
    expect(phone.locator(".unconfirmed")).to_have_text("3")
