import signal

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, more, open_menu, press, row, see
from tests.server import SAMPLES, SCENES, Server, take_seat

SAMPLE = SAMPLES["osr-mighty"]


def is_live(page):
    expect(page.locator("#connection")).to_have_text("Live", timeout=15_000)
    return page


@pytest.mark.postgres
def test_a_gm_two_phones_and_the_screen_play_a_fight_over_plain_http(server, new_page):
    address = server.address.replace("127.0.0.1", "table.test")
    links = server.keep(SCENES / "korg.toml")
    gm = take_seat(new_page(), address + links["gm"])
    assert not gm.evaluate("isSecureContext")
    link(gm, "Players").click()
    invitation = gm.get_by_label("The table's link").input_value()
    link(gm, "Fight").click()
    korg, nayair, screen = new_page(390), new_page(390), new_page(1920)
    for phone, player, hero in [(korg, "Sam", "Korg"), (nayair, "Kim", "Nayair")]:
        phone.goto(invitation)
        phone.get_by_label("Your name").fill(player)
        button(phone, hero).click()
        is_live(phone).evaluate("window.unreloaded = true")
    screen.goto(address + links["screen"])
    expect(nayair.locator("#turn")).to_have_text("Your turn")

    press(more(gm, "Oumen"), "Hide")
    press(gm, "Next turn")
    expect(screen.locator(".marquee")).to_contain_text("The GM's turn")
    assert "Oumen" not in screen.locator("#order, .ticker").all_inner_texts()[0]

    nayair.context.set_offline(True)
    expect(nayair.locator("#connection")).to_contain_text("Offline")
    hit(korg, "Korg", 2)
    expect(screen.locator("#dying")).to_contain_text("Korg")
    expect(gm.get_by_role("log").locator("li").first).to_contain_text("Sam")
    nayair.get_by_label("Amount").fill("1")
    button(nayair, "Damage Nayair").click()
    expect(nayair.locator(".error")).to_contain_text("You are offline")
    nayair.context.set_offline(False)
    expect(nayair.locator(".error")).to_contain_text("not applied")
    expect(is_live(nayair).get_by_role("heading", name="Korg is dying")).to_be_visible()
    button(nayair, "Damage Nayair").click()
    see(gm, "Nayair", hp=2)

    button(nayair, "Stabilize Korg").click()
    nayair.keyboard.type("10\n")
    for page in (gm, korg, screen):
        see(page, "Korg", status="stable")
    press(gm, "Undo")
    press(korg, "Spend a fate point (3): Korg")
    expect(screen.locator("#dying")).to_have_count(0)
    press(gm, "End")
    expect(screen.locator(".marquee")).to_contain_text("Day 1")
    assert korg.evaluate("window.unreloaded") and nayair.evaluate("window.unreloaded")


def test_an_update_takes_no_focus_number_dialog_or_scroll_position(table):
    seat = table(SAMPLE)
    gm, tam = is_live(seat()), is_live(seat("Tam"))
    roll = gm.locator(".offer-stabilize").get_by_placeholder("d6")
    fill(gm.locator(".offer-stabilize"), by="Tam")
    roll.fill("1")
    hit(tam, "Tam", 3)
    see(gm, "Tam", hp=3)
    gm.keyboard.type("1")
    expect(roll).to_have_value("11")
    expect(gm.locator("[name=by] :checked")).to_have_text("Tam")

    link(tam, "Notes…").click()
    tam.get_by_label("Notes", exact=True).fill("Half a thou")
    scrolled = tam.evaluate("scrollY")
    hit(gm, "Tam", 1)
    see(tam, "Tam", hp=2)
    tam.keyboard.type("ght")
    expect(tam.get_by_label("Notes", exact=True)).to_have_value("Half a thought")
    assert tam.evaluate("scrollY") == scrolled > 0


def test_ten_tabs_follow_actions_and_admin_edits_without_polling(table):
    gm = table(SAMPLE)()
    # Each fresh forecast is asked for until it is sharp.
    press(open_menu(gm), "Hide the forecast")
    tabs = [gm.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(gm.url)
    requests = []
    is_live(tabs[0]).on("request", lambda request: requests.append(request))
    hit(is_live(tabs[-1]), "Oumen", 1)
    link(gm, "Settings").click()
    fill(gm, name="Renamed")
    button(gm, "Save").click()
    for tab in tabs:
        see(tab, "Oumen", hp=13)
        expect(tab.locator("nav")).to_contain_text("Renamed")
    assert len(requests) <= 2


def test_a_new_phone_is_approved_and_the_old_one_loses_access_at_once(table, server, new_page):
    seat = table(SAMPLE)
    gm, old, new, screen = seat(), is_live(seat("Korg")), new_page(390), new_page()
    screen.goto(server.address + seat.links["screen"])
    link(gm, "Players").click()
    new.goto(gm.get_by_label("The table's link").input_value())
    button(new, "I play Korg").click()
    press(gm, "Approve")
    see(new, "Korg", status="dying")
    expect(old.get_by_role("heading", name="Nothing here")).to_be_visible()
    see(is_live(screen), "Korg", status="dying")
    link(gm, "Replace it…").last.click()
    press(gm, "Replace")
    expect(screen.get_by_role("heading", name="This screen needs a new link")).to_be_visible()


@pytest.mark.postgres
def test_a_page_outlives_a_restart_and_ctrl_c_is_clean(tmp_path, new_page, command):
    with Server(tmp_path / "data", command=command) as server:
        links = server.keep(SAMPLE)
        gm, tam = (take_seat(new_page(), server.address + path) for path in (links["gm"], links["players"]["Tam"]))
        is_live(tam)
        assert server.stop(signal.SIGINT) == 0
        expect(tam.locator("#connection")).to_contain_text("Offline")
        server.start()
        hit(gm, "Tam", 3)
        see(is_live(tam), "Tam", hp=3)
        expect(row(gm, "Tam")).to_have_attribute("data-hp", "3")


def test_a_number_retyped_in_place_is_set_whatever_happened_meanwhile(table):
    seat = table(SAMPLE)
    gm, tam = is_live(seat()), seat("Tam")
    link(gm, "Correct Tam").click()
    expect(gm.locator(".editor [name=hp]")).to_have_value("4")
    hit(tam, "Tam", 3)
    see(gm, "Tam", hp=3)
    gm.keyboard.type("4\n")
    see(tam, "Tam", hp=4)
    expect(row(gm, "Tam").locator("button.hp")).to_have_text("4 / 4 +0/4 AP")


def test_a_player_whose_hero_is_hidden_keeps_their_typing_and_is_told(table):
    seat = table(SAMPLE)
    gm, tam = seat(), is_live(seat("Tam"))
    link(tam, "Notes…").click()
    tam.get_by_label("Notes", exact=True).fill("Half a thought")
    press(more(gm, "Tam"), "Hide")
    expect(tam.get_by_role("dialog")).to_contain_text("This page is gone")
    expect(tam.get_by_label("Notes", exact=True)).to_have_value("Half a thought")
    tam.keyboard.press("Escape")
    expect(tam.locator("#in-hiding")).to_be_visible(timeout=15_000)
