"""In each of these games a hero falls, a player answers on their phone, and the shared screen follows."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, hit, link, press, row, see, settled
from tests.matrix import usually
from tests.server import SAMPLES


@pytest.fixture
def seated(table, server, new_page):
    def seated(ruleset, hero):
        seat = table(SAMPLES[ruleset])
        screen = new_page()
        screen.goto(server.address + seat.links["screen"])
        return seat(), seat(hero), screen

    return seated


def answer(phone, die):
    phone.locator("#urgent [name=roll]").fill(str(die))
    phone.keyboard.press("Enter")
    settled(phone)


@pytest.mark.parametrize("ruleset", usually(["5e-2024"], with_all=["5e-2024", "5e-2014"]))
def test_fifth_edition(seated, ruleset):
    gm, phone, screen = seated(ruleset, "Brannoch")
    hit(gm, "Brannoch", "30 slashing + 4 fire")
    see(screen, "Brannoch", status="dying")
    for _ in range(4):
        press(gm, "Next turn")
    expect(phone.locator("#urgent")).to_contain_text("Owes a death save")
    answer(phone, 1)
    for page in (gm, screen):
        expect(row(page, "Brannoch").get_by_role("img", name="Failures: 2 of 3")).to_be_visible()
    expect(screen.locator("#dying")).to_contain_text("Lives 21%")


def test_hit_dice_are_spent_one_at_a_time_from_the_phone(seated):
    gm, phone, screen = seated("5e-2024", "Isolde")
    answer(phone, 20)
    hit(gm, "Pike", 1, "h")
    press(gm, "End")
    link(gm, "Back to the campaign").click()
    link(gm, "Short rest").click()
    press(gm.get_by_role("dialog"), "Rest")
    answer(phone, 2)
    see(screen, "Isolde", hp=13)
    expect(phone.locator("#urgent")).to_contain_text("2 Hit Dice left")
    press(phone, "Keep the rest: Isolde")
    expect(phone.locator("#urgent")).to_have_count(0)


def test_cairn(seated):
    gm, phone, screen = seated("cairn", "Wynne")
    hit(gm, "Wynne", 3)
    expect(phone.locator("#urgent")).to_contain_text("5 or under")
    answer(phone, 6)
    see(screen, "Wynne", status="dying")
    expect(phone.locator("#scars")).to_contain_text("still to outgrow")


def test_plain_hit_points(seated):
    gm, phone, screen = seated("plain", "Maud")
    hit(gm, "Ottar", 7)
    expect(screen.locator("#dying")).to_contain_text("Countdown 3")
    button(phone, "Stabilize Ottar").click()
    see(screen, "Ottar", status="stable")
