"""Two evenings of one campaign, for which nothing is written down elsewhere."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fill, fits, hit, link, press, row, see, send
from tests.characters.portraits.test_portraits import picture
from tests.server import Server, scarbook, take_seat

SCENE = """
title = "The Ashen Road"
ruleset = "osr-mighty"
steps = []
[characters]
Korg = { mighty = 5, deft = 3, smart = 2, max_ap = 4 }
Nayair = { mighty = 2, deft = 5, smart = 3 }
"""


def let_a_week_pass(data):
    with closing(sqlite3.connect(data / "scarbook.sqlite3")) as database, database:
        for table, column in (("entry", "created"), ("evening", "began"), ("campaign", "played_at")):
            database.execute(f"UPDATE campaign_{table} SET {column} = datetime({column}, '-7 days')")


def keep_a_sheet(phone):
    send(phone, "Add a counter…", "Add the counter", name="Magic points", maximum=6, refills="night")
    send(phone, "Facts…", "Save", facts="Class: Hedge mage")
    link(phone, "Add an attack…").click()
    phone.get_by_role("dialog").get_by_text("What it costs").click()
    fill(phone.get_by_role("dialog"), name="Bolt", damage="4", spends="Magic points", cost=2)
    press(phone, "Add an attack")
    link(phone, "Portrait…").click()
    phone.get_by_label("Picture").set_input_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    button(phone, "Save").click()
    expect(phone.locator("img.portrait")).to_have_js_property("naturalWidth", 400)


def spring_a_trap(gm, phone):
    send(gm, "Ask for a roll…", "Ask", score="deft", against=9, damage="2d6", half=True, cause="A pit")
    fill(phone.locator(".offer-check"), roll=4)
    assert (violations(phone), violations(gm)) == ([], [])
    phone.keyboard.press("Enter")
    expect(phone.locator("#own-roll")).to_contain_text("Nayair passes with 9")
    expect(gm.locator(".check")).to_contain_text("9 · passes")
    fill(gm.locator(".offer-check"), roll=2)
    button(gm, "Roll the rest and deal the damage").click()
    expect(gm.locator("#toast")).to_contain_text("Enter the roll that you typed first")
    press(gm.locator(".check"), "Enter: Korg")
    fill(gm.locator(".check"), total=3)
    press(gm, "Deal the damage")
    see(phone, "Nayair", hp=2)
    expect(row(gm, "Korg")).to_contain_text("+1/4")


def fight_a_rat(gm, phone):
    link(gm, "New encounter").click()
    fill(gm.get_by_role("dialog"), name="The cellar")
    gm.get_by_label("Initiative of Nayair").fill("20")
    gm.get_by_label("Initiative of Korg").fill("19")
    button(gm, "Prepare the encounter").click()
    fill(gm.locator("#spawn"), name="Rat", max_hp=3)
    press(gm, "Add creatures")
    press(gm, "Start")
    press(gm, "Begin the round")
    phone.get_by_role("link", name="Bolt").click()
    phone.get_by_role("radio", name="Rat").check()
    press(phone, "Attack")
    press(phone, "Spend 1 Magic points")
    expect(phone.locator(".count")).to_contain_text("3 / 6")
    press(gm, "End")
    link(gm, "Back to the campaign").click()


def assert_all_is_kept(gm, campaign):
    gm.goto(campaign)
    link(gm, "Nayair").click()
    expect(gm.locator("#sheet")).to_contain_text("Hedge mage")
    expect(gm.locator(".count")).to_contain_text("6 / 6")
    expect(gm.locator("img.portrait")).to_have_js_property("naturalWidth", 400)
    link(gm, "Chronicle").click()
    expect(gm.locator("main")).to_contain_text("Evening 2")
    expect(gm.locator("main")).to_contain_text("Under the mill")


def test_two_evenings_with_a_level_between_them(tmp_path, new_page, command):
    (tmp_path / "scene.toml").write_text(SCENE)
    with Server(tmp_path / "data", command=command, env={"DATABASE_URL": ""}) as server:
        links = server.keep(tmp_path / "scene.toml")
        gm = take_seat(new_page(), server.address + links["gm"])
        phone, screen = take_seat(new_page(390), server.address + links["players"]["Nayair"]), new_page(1920)
        campaign = gm.url
        screen.goto(server.address + links["screen"])
        keep_a_sheet(phone)
        expect(screen.locator("img.portrait")).to_have_js_property("naturalWidth", 400)
        spring_a_trap(gm, phone)
        fight_a_rat(gm, phone)
        link(gm, "Korg").click()
        send(gm, "Level up…", "Level up", mighty=6)
        see(gm, "Korg", hp=7)
        link(gm, "Chronicle").click()
        send(gm, "Give it a title…", "Save", title="Under the mill")

        let_a_week_pass(server.data)
        gm.goto(campaign)
        press(gm, "Put it on the screen")
        for words in ("Previously", "Under the mill", "Nayair kills Rat", "Korg levels up", "Live"):
            expect(screen.locator("main")).to_contain_text(words)
        send(gm, "Rest", "Rest")
        hit(gm, "Korg", 1)
        assert fits(phone) and violations(phone) == []
        assert_all_is_kept(gm, campaign)

        archive = gm.request.get(f"{campaign}archive.json").body()
        gm.goto(f"{server.address}/campaigns/import/")
        gm.get_by_label("Archive").set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": archive})
        button(gm, "Import").click()
        gm.wait_for_url("**/campaigns/2/")
        assert_all_is_kept(gm, gm.url)
        assert scarbook("backup", tmp_path / "copy", "--data", server.data).returncode == 0

    assert scarbook("restore", tmp_path / "copy", "--data", tmp_path / "other").returncode == 0
    with Server(tmp_path / "other", command=command, env={"DATABASE_URL": ""}) as restored:
        assert_all_is_kept(gm, f"{restored.address}/campaigns/1/")
