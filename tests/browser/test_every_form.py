"""Every form that writes, with its answer lost, and with a second tap while its answer is slow."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.hands import button, fill, link, more, open_menu, press, row, settled, sit_down
from tests.browser.network import Network
from tests.browser.preparing.test_ready_made import EMPTY
from tests.browser.spells.test_asking import SCENE
from tests.characters.portraits.test_portraits import picture
from tests.matrix import usually
from tests.pdfs import beyond, pdf
from tests.server import Server, take_seat
from tests.world import routes

# The rest of the addresses store nothing of a campaign's.
ONLY_READ = """home campaign rules chronicle memorial console fight markdown sheet screen menu preview bestiary
    players keeping archive log-csv roster import-roster import-book creature-names health outcome
    attack-odds stat-block forecast forecast-figures forecast-watch forecast-choose recap-markdown portrait
    creature-stat-block screen-portrait join-table begin-hero wait-for-seat import-pdfs newer-pdf bring-pdf
    adventures adventure adventure-figures adventure-watch adventure-choose genre-figures"""
# Signing in or out, or setting a password, comes to the same however often it is done.
ACCOUNTS = "sign-in sign-out set-password account"
# Sent again by hand, these make another link, since the first one is stored nowhere.
SHOW_A_LINK = {"invite", "relink", "invite-gm", "invite-host"}


class Clumsy:
    """Presses each button under one fault, and checks that it did what it does exactly once."""

    def __init__(self, server, network, fault):
        self.server, self.network, self.fault = server, network, fault
        self.tried = set()

    def stored(self):
        with closing(sqlite3.connect(self.server.data / "scarbook.sqlite3")) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            ours = [name for [name] in tables if name.startswith(("campaign", "characters", "combat"))]
            rows = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in ours}
            return rows | {"users": database.execute("SELECT username FROM accounts_user").fetchall()}

    def press(self, scope, name, leads_to=None):
        page, target, network = getattr(scope, "page", scope), button(scope, name), self.network
        uses_script = target.evaluate("button => button.form.hasAttribute('hx-post')")
        uploads = target.evaluate("button => button.form.hasAttribute('enctype')")
        target.hover()
        before = self.stored()
        network.lose_next_answer() if self.fault == "lost" else network.hold_next_answer()
        page.mouse.down()
        page.mouse.up()
        assert network.answered.wait(20), name
        after = self.stored()
        assert after != before, name
        address = resolve(network.request.split()[1].decode().partition("?")[0]).url_name
        self.tried.add(address)

        if self.fault == "slow":
            # A second tap on Undo or on a counter within a second is meant.
            page.wait_for_timeout(1100 if name in ("Undo", "Redo", "Spend 1 Arrows") else 0)
            page.mouse.down()
            page.mouse.up()
            network.release()
        elif uploads:
            expect(page.locator(".error")).to_contain_text("Scarbook did not answer")
            target.click()
        elif not uses_script:
            page.wait_for_function("location.protocol === 'chrome-error:'")
            page.reload()
        elif not leads_to:
            expect(page.locator("#toast")).to_contain_text("counted, though its answer was lost")
        if leads_to:
            expect(page).to_have_url(leads_to, timeout=10_000)
            page.wait_for_load_state()
        settled(page)
        expect(page.locator(".error")).to_have_count(0)
        if address not in SHOW_A_LINK:
            assert network.send_again() == (200 if uses_script else 302), name
        assert self.stored() == after, name

    def send(self, page, opener, submit="Save", leads_to=None, **fields):
        link(page, opener).first.click()
        fill(page.get_by_role("dialog"), **fields)
        self.press(page.get_by_role("dialog"), submit, leads_to)
        expect(page.get_by_role("dialog")).to_be_hidden()

    def from_menu(self, page, who, opener, submit="Save", **fields):
        more(page, who)
        self.send(page, opener, submit, **fields)

    def get_link(self, page, name):
        self.press(page, name)
        if self.fault == "lost":
            button(page, name).click()
        address = page.get_by_label("Invitation link").input_value()
        page.keyboard.press("Escape")
        return address


HOME, CAMPAIGN, CONSOLE, SHEET = (
    re.compile(rf"127\.0\.0\.1:\d+/{path}$")
    for path in ("", r"campaigns/\d+/", r"campaigns/\d+/encounters/\d+/", r"campaigns/\d+/characters/\d+/")
)
ADVENTURE = re.compile(r"/adventures/\d+/$")


def fight(gm, clumsy):
    button(gm, "Damage Oumen").click()
    gm.keyboard.type("3")
    for name in ("Damage", "Next turn", "Undo", "Redo", "Delay"):
        clumsy.press(gm, name)
    clumsy.press(gm.locator(".offer-roll"), "Roll for me")
    fill(gm.locator("#spawn"), name="Rat 2", max_hp=2)
    clumsy.press(gm, "Add creatures")
    link(gm, "Correct Oumen").click()
    row(gm, "Oumen").get_by_label("HP", exact=True).fill("-2")
    clumsy.press(gm, "Save")
    clumsy.from_menu(gm, "Oumen", "Correct…", hp="+1")
    clumsy.from_menu(gm, "Oumen", "GM's notes…", secrets="A prince")
    clumsy.from_menu(gm, "Oumen", "Save to the bestiary…")
    clumsy.press(more(gm, "Hound"), "Hide")
    clumsy.press(more(gm, "Hound"), "Leave the encounter")
    link(gm, "Add…").click()
    gm.get_by_role("checkbox", name="Hound").check()
    clumsy.press(gm, "Add them")
    clumsy.send(open_menu(gm), "Name and private notes…", notes="The bridge falls")
    clumsy.send(gm, "Write in the log…", text="It rained.")
    clumsy.press(gm, "End")
    link(gm, "Back to the campaign").click()


def between_fights(gm, clumsy):
    campaign = gm.url
    for _ in range(2):
        clumsy.press(gm, "Let a round pass")
    clumsy.send(gm, "Wait", "Wait")
    clumsy.send(gm, "Rest", "Rest")
    clumsy.send(gm, "New character", "Add the character", name="Pell", mighty=1, deft=1, smart=1)
    clumsy.press(more(gm, "Pell"), "Retire")
    gm.locator("#retired summary").click()
    clumsy.press(gm, "Bring back")
    clumsy.send(gm, "New encounter", "Prepare the encounter", CONSOLE)
    clumsy.send(open_menu(gm), "Name and private notes…", notes="An ambush")
    clumsy.press(gm, "Discard", CAMPAIGN)
    gm.locator("#retired summary").click()
    clumsy.press(gm, "Bring back")
    gm.locator("#encounters a").first.click()
    clumsy.press(gm, "Start")
    clumsy.press(gm, "Begin the round")
    link(gm, "Nayair").click()
    clumsy.send(gm, "Notes…", notes="Owes the guild")
    clumsy.send(gm, "Tell its story", story="A trap")
    clumsy.press(gm, "Remove the scar: Left Hand")
    gm.goto(f"{campaign}memorial/")
    clumsy.send(gm, "Write an epitaph", epitaph="He stood in front.")
    link(gm, "Chronicle").click()
    clumsy.send(gm, "Edit", text="It poured.")
    clumsy.send(gm, "Give it a title…", title="The ford")
    clumsy.send(gm, "Edit the recap…", recap="We paid the toll.")
    clumsy.press(gm, "Put it on the screen")
    link(gm, "Bestiary").click()
    clumsy.send(gm, "New creature", name="Goblin", max_hp=3)
    clumsy.send(gm, "Edit Goblin", max_hp="+1")
    clumsy.press(gm, "Remove Goblin")
    gm.goto(f"{campaign}roster/")
    fill(gm, cells="Name,Mighty,Deft,Smart\nSela,1,2,3")
    button(gm, "Show what it gives").click()
    clumsy.press(gm, "Import 1 character", CAMPAIGN)
    link(gm, "Settings").click()
    gm.get_by_text("Add another genre").click()
    fill(gm, **{"genres-5-name": "Grim", "genres-5-wounds": "1", "genres-5-hp": "1"})
    clumsy.press(gm, "Save", CAMPAIGN)


def whole_sheets(gm, clumsy):
    clumsy.send(gm, "Ask for a roll…", "Ask", against=9, damage=1)
    clumsy.press(gm, "Roll the rest and deal the damage")
    clumsy.send(gm, "Roll dice…", "Roll", dice="d20")
    for name in ("Marta", "Osric"):
        clumsy.send(gm, "New character", "Add the character", name=name, role="npc")
    clumsy.from_menu(gm, "Marta", "Give them numbers…", max_hp=3)
    press(more(gm, "Osric"), "Retire")
    gm.locator("#retired summary").click()
    clumsy.send(gm, "Delete Osric", "Delete")
    link(gm, "Sela").click()
    clumsy.send(gm, "Add a counter…", "Add the counter", name="Arrows", value=20)
    clumsy.press(gm, "Spend 1 Arrows")
    clumsy.send(gm, "Add an attack…", "Add an attack", name="Dart", damage="d4")
    clumsy.send(gm, "Edit attacks…", attacks="Dart, d6")
    clumsy.send(gm, "Facts…", facts="Class: Thief")
    clumsy.send(gm, "Level up…", "Level up", mighty="+1")
    clumsy.send(gm, "Roll dice…", "Roll", dice="d6")
    link(gm, "Portrait…").click()
    file = clumsy.server.data.parent / "me.jpg"
    file.write_bytes(picture())
    gm.get_by_label("Picture").set_input_files(file)
    clumsy.press(gm, "Save", SHEET)


def seats(gm, clumsy, new_page):
    link(gm, "Players").click()
    invitation, table = clumsy.get_link(gm, "Invite Tam's player"), gm.get_by_label("The table's link").input_value()
    # With no script to hold it back, a second tap does reach the server.
    invited, picking, making, asking = (new_page(390, java_script_enabled=False) for _ in range(4))
    invited.goto(invitation)
    clumsy.press(invited, "Take my seat", SHEET)
    picking.goto(table)
    fill(picking, player="Sam")
    clumsy.press(picking, "Nayair", SHEET)
    making.goto(f"{table}hero/")
    fill(making, player="Kim", name="Rook", mighty=1, deft=1, smart=1)
    clumsy.press(making, "Join the table", SHEET)
    for phone, hero in [(invited, "Tam"), (picking, "Nayair"), (making, "Rook")]:
        expect(button(phone, f"Damage {hero}")).to_be_visible()
    asking.goto(table)
    fill(asking, player="Lee")
    clumsy.press(asking, "My hero is not listed", re.compile("waiting"))
    clumsy.press(asking, "Choose again", table)
    clumsy.press(asking, "I play Nayair", re.compile("waiting"))
    clumsy.press(gm, "Approve")
    clumsy.get_link(gm, "New link for Kim")
    clumsy.get_link(gm, "Add a second GM")
    clumsy.send(gm, "Move Pell", player="Kim")
    clumsy.send(gm, "Remove Kim", "Remove")
    clumsy.send(gm, "Replace it…", "Replace")


def campaigns(gm, clumsy):
    gm.locator("nav a").first.click()
    link(gm, "Export or retire").click()
    with gm.expect_download() as download:
        link(gm, "Download the archive").click()
    clumsy.press(gm, "Retire the campaign", HOME)
    clumsy.send(gm, "Delete…", "Delete", name="The toll at Gallows Ford")
    clumsy.get_link(gm, "Invite another GM to this server")
    link(gm, "Import a campaign").click()
    gm.get_by_label("Archive").set_input_files(download.value.path())
    clumsy.press(gm, "Import", CAMPAIGN)
    link(gm, "Scarbook").click()
    link(gm, "Start a campaign").click()
    fill(gm, name="The Ashen Road")
    clumsy.press(gm, "Start the campaign", CAMPAIGN)


def attacks_and_creatures(gm, clumsy, new_page):
    link(gm, "Scarbook").click()
    button(gm, "Try the sample fight").click()
    gm.locator("form[action*=stabilize] [name=roll]").fill("3")
    clumsy.press(gm, "Stabilize Korg")
    gm.get_by_role("link", name="Sling").click()
    button(gm, "Damage Oumen").click()
    clumsy.press(gm, "Attack")
    clumsy.press(more(gm, "Tollkeeper"), "Mark as an ally")
    button(more(gm, "Nayair"), "Invite their player").click()
    phone = take_seat(new_page(390), gm.get_by_label("Invitation link").input_value())
    gm.keyboard.press("Escape")
    clumsy.press(phone, "End my turn")
    press(gm, "End")
    button(open_menu(gm), "Prepare a copy").click()
    link(gm, "Tune it, and see what it assumes").click(timeout=30_000)
    clumsy.press(gm, gm.get_by_role("button", name="Do it").first.get_attribute("aria-label", timeout=60_000))
    gm.goto(gm.url.partition("forecast")[0])
    press(gm, "Start")
    phone.locator("form", has=button(phone, "Send to the GM")).get_by_role("textbox").fill("4")
    clumsy.press(phone, "Send to the GM")
    link(gm, "Bestiary").click()
    clumsy.press(gm, "Add the starter creatures")
    link(gm, "Import stat blocks").click()
    gm.get_by_label("Paste stat blocks").fill("Aardwolf\nIt digs.\nM: 1, D: 2, S: 1\nHP: 3/0, DEF: +2")
    button(gm, "Show what it gives").click()
    clumsy.press(gm, "Import", re.compile("/bestiary/$"))
    clumsy.send(gm, "Copy Aardwolf", "Copy")
    clumsy.send(gm, "Add to an encounter: Aardwolf", "Add and choose more")
    for name in ("Adept", "Augur"):
        clumsy.send(gm, "New creature", name=name, max_hp=3, secrets="M: 1, D: 2, S: 1\nHP: 3/0, MP: 4")
    link(gm, "Adept").click()
    clumsy.send(gm, "Read its text again…", "Make these changes")
    link(gm, "Read them again…").click()
    clumsy.press(gm, "Make these changes", re.compile("/bestiary/$"))


def adventure(gm, clumsy):
    link(gm, "Adventures").click()
    clumsy.send(gm, "New adventure", "Create", ADVENTURE, name="The salt road")
    clumsy.send(gm, "Name and notes…", notes="It ends badly")
    clumsy.send(gm, re.compile("^The party:"))
    clumsy.send(gm, "Add a rest", "Add")
    clumsy.send(gm, "Add a wait", "Add")
    clumsy.send(gm, "Add a fight", "Add", name="Aardwolf 2")
    gm.get_by_label("Change Aardwolves").click()
    clumsy.press(gm, "Remove")
    clumsy.send(gm, "Add a prepared encounter", "Add")
    gm.get_by_label("Change Aardwolves").click()
    clumsy.send(gm, "Add creatures…", "Add", name="Adept")
    clumsy.press(gm, "Skip")
    gm.get_by_label("Change Wait 1 hour").click()
    clumsy.send(gm, "Edit…", hours=4)
    clumsy.press(gm, "Delete the adventure", re.compile("/adventures/$"))
    gm.locator("#deleted summary").click()
    clumsy.press(gm, "Bring back its notes")
    link(gm, "The salt road").click()
    clumsy.send(gm, "Copy…", "Copy", ADVENTURE)


def tuned_adventure(gm, clumsy):
    link(gm, "Scarbook").click()
    button(gm, "Try the sample adventure").click()
    press(gm, "Aim for 1 in 2")
    gm.locator("#forecast-advice:not([aria-busy]) > [data-finished]").wait_for(timeout=300_000)
    clumsy.press(gm, gm.get_by_role("button", name="Do it").first.get_attribute("aria-label"))


def copied_bestiary(gm, clumsy):
    link(gm, "Scarbook").click()
    link(gm, "Start a campaign").click()
    fill(gm, name="The Salt Road")
    press(gm, "Start the campaign")
    link(gm, "Bestiary").click()
    clumsy.send(gm, "Copy another campaign's", "Copy")


def held_attack(clumsy, new_page, scene):
    scene.write_text(SCENE)
    gm = sit_down(new_page(), clumsy.server, clumsy.server.keep(scene)["gm"], clumsy.network)
    gm.keyboard.press("1")
    button(gm, "Damage Ash").click()
    clumsy.press(gm, "Ask them")
    clumsy.press(gm, "Roll the rest")


def ready_made(clumsy, new_page, scene):
    scene.write_text(EMPTY.format("5e-2024"))
    gm = sit_down(new_page(), clumsy.server, clumsy.server.keep(scene)["gm"], clumsy.network)
    clumsy.send(gm, "Add a typical party…", "Add them", Maren=False, Quill=False, Sabeth=False)
    link(gm, "New encounter").click()
    gm.get_by_role("checkbox", name="Brannock").uncheck()
    button(gm, "Prepare the encounter").click()
    clumsy.send(gm, "Add a typical party…", "Add them", Brannock=False)
    link(gm, "Quill").click()
    clumsy.send(gm, "Fill in by class…", "Fill in", **{"class": "bard"})
    pdfs(gm, clumsy, new_page)


def pdfs(gm, clumsy, new_page):
    def show(page, **boxes):
        file = {"name": "hero.pdf", "mimeType": "application/pdf", "buffer": pdf(beyond(**boxes))}
        page.get_by_label("Choose").set_input_files(file)
        button(page, "Show what it gives").click()

    gm.goto(gm.url.partition("characters")[0])
    link(gm, "Heroes from PDFs").click()
    show(gm)
    clumsy.press(gm, "Import", CAMPAIGN)
    link(gm, "Asta").first.click()
    gm.get_by_role("link", name="Update from a PDF").click()
    show(gm, MaxHP="52")
    clumsy.press(gm, "Update Asta", SHEET)
    link(gm, "Players").click()
    phone = new_page(390, java_script_enabled=False)
    phone.goto(gm.get_by_label("The table's link").input_value())
    fill(phone, player="Ro")
    button(phone, "Bring your PDF").click()
    show(phone, CharacterName="Wren")
    clumsy.press(phone, "Join the table", SHEET)


@pytest.mark.parametrize("fault", usually(["lost"], with_all=["lost", "slow"]))
def test_every_form_that_writes_counts_once(tmp_path, new_page, command, fault):
    server = Server(tmp_path / "data", command=command, env={"DATABASE_URL": ""})
    with server, closing(Network(server)) as network:
        clumsy, gm = Clumsy(server, network, fault), new_page()
        gm.goto(server.link.replace(server.address, network.address))
        fill(gm, username="mara", password1="long enough", password2="long enough")
        clumsy.press(gm, "Make my account", HOME)
        clumsy.press(gm, "Try the sample fight", CONSOLE)
        fight(gm, clumsy)
        between_fights(gm, clumsy)
        whole_sheets(gm, clumsy)
        seats(gm, clumsy, new_page)
        campaigns(gm, clumsy)
        attacks_and_creatures(gm, clumsy, new_page)
        adventure(gm, clumsy)
        copied_bestiary(gm, clumsy)
        held_attack(clumsy, new_page, tmp_path / "chapel.toml")
        ready_made(clumsy, new_page, tmp_path / "vale.toml")
        tuned_adventure(gm, clumsy)
    writing = {name for name, _ in routes()} - {*ONLY_READ.split(), *ACCOUNTS.split()}
    assert clumsy.tried == writing | {"campaign_campaign_change"}
