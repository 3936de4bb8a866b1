import signal

from playwright.sync_api import expect

from tests.browser.hands import button, fill, fits, hit, link, more, press, row, see, send
from tests.server import Server, take_seat


def test_a_gm_runs_a_fight_to_deaths_door_and_back(tmp_path, new_page, command):
    with Server(tmp_path / "data", command=command) as server:
        gm = new_page()
        gm.goto(server.link)
        fill(gm, username="mara", password1="long enough", password2="long enough")
        button(gm, "Make my account").click()
        expect(button(gm, "Try the sample fight")).to_be_visible()

        link(gm, "Start a campaign").click()
        fill(gm, name="The Ashen Road", genre="low-fantasy", scars=True, reroll_initiative=False)
        button(gm, "Start the campaign").click()
        send(gm, "New character", "Add the character", name="Korg", mighty=5, deft=3, smart=2, max_ap=4)
        send(gm, "New character", "Add the character", name="Nayair", mighty=2, deft=5, smart=3)
        send(gm, "New character", "Add the character", name="Oumen", role="villain", mighty=6, deft=4, smart=6)

        link(gm, "New encounter").click()
        gm.get_by_role("checkbox", name="Oumen").check()
        gm.get_by_label("Initiative of Nayair").fill("2.5")
        button(gm, "Prepare the encounter").click()
        gm.wait_for_url("**/encounters/*/")
        gm.evaluate("window.unreloaded = true")
        press(gm, "Start")
        gm.get_by_label("Korg's die").fill("4")
        gm.get_by_label("The enemies' die").fill("6")
        press(gm, "Begin the round")
        expect(row(gm, "Oumen")).to_have_attribute("aria-current", "true")
        hit(gm, "Korg", 10)
        see(gm, "Korg", status="vulnerable", hp=0)
        hit(gm, "Korg", 6)
        for words in ("Countdown 2", "Target number 13", "Owes a scar roll"):
            expect(row(gm, "Korg")).to_contain_text(words)

        fill(gm.locator(".offer-stabilize"), by="Nayair", attribute="smart", skill=True)
        button(gm, "Stabilize Korg").click()
        gm.keyboard.type("8\n")
        see(gm, "Korg", status="stable")
        expect(gm.get_by_role("log")).to_contain_text("Nayair: 8 + Smart 3 + skill 2 = 13 against 13")
        for name, status in [("Undo", "dying"), ("Redo", "stable"), ("Undo", "dying")]:
            press(gm, name)
            see(gm, "Korg", status=status)
        press(gm.locator(".offer-stabilize"), "Roll for me")
        expect(gm.get_by_role("log")).to_contain_text("Rolled by the app")
        press(gm, "Undo")
        for _ in range(6):
            see(gm, "Korg", status="dying")
            press(gm, "Next turn")
        see(gm, "Korg", status="dead")
        press(gm, "Undo")
        see(gm, "Korg", status="dying")
        assert gm.evaluate("window.unreloaded")

        before = gm.locator("main").inner_text()
        server.stop(signal.SIGKILL)
        server.start()
        gm.reload()
        assert gm.locator("main").inner_text() == before

        press(gm, "Spend a fate point (3): Korg")
        row(gm, "Korg").get_by_placeholder("d12").fill("5")
        gm.keyboard.press("Enter")
        expect(gm.get_by_role("log")).to_contain_text("Korg is scarred: Left Hand")
        button(more(gm, "Korg"), "Invite their player").click()
        phone = take_seat(new_page(390), gm.get_by_label("Invitation link").input_value())
        gm.keyboard.press("Escape")
        send(phone, "Tell its story", "Save", story="Oumen's fire took two fingers.")
        see(phone, "Korg", status="stable")
        for words in ("6 / 5", "−6 to every check", "Oumen's fire took two fingers."):
            expect(row(phone, "Korg")).to_contain_text(words)
        expect(phone.get_by_role("img", name="Body map: Left Hand").locator(".scar")).to_be_visible()
        assert fits(phone)

        press(gm, "End")
        see(gm, "Korg", status="stable", hp=0)
        link(gm, "Settings").click()
        fill(gm, **{"genres-3-wounds": 2, "genres-3-wound_nights": 1, "genres-3-hp": "all"})
        button(gm, "Save").click()
        link(gm, "Rest").click()
        fill(gm.get_by_role("dialog"), days=2)
        expect(gm.get_by_role("dialog")).to_contain_text("HP 0 → 6, Wounds 6 → 4")
        button(gm, "Rest").click()
        see(gm, "Korg", status="standing", hp=6)
        expect(row(gm, "Korg")).to_contain_text("−4")
