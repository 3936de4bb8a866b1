"""Whole fights with spells, played with no paper. Each job is held to the clicks and keys that it may take."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import button, fits, row, see, settled

HERE = Path(__file__).parent


class Hand:
    """One person's page, and a count of what they do on it. A number counts once, however long it is."""

    def __init__(self, page):
        self.page = page
        self.effort = Counter()

    @contextmanager
    def within(self, inputs):
        before = self.effort.total()
        yield
        assert self.effort.total() - before <= inputs

    def click(self, *things):
        for thing in things:
            self.effort["clicks"] += 1
            thing.click()
            settled(self.page)

    def press(self, *keys):
        for key in keys:
            self.effort["keys"] += 1
            self.page.keyboard.press(key)
            settled(self.page)

    def type(self, number, box=None):
        self.effort["numbers"] += 1
        if box:
            self.click(box)
        self.page.keyboard.type(str(number))

    def aim(self, key, *targets):
        self.press(key)
        self.click(*(button(self.page, f"Damage {name}") for name in targets))

    def use(self, key, *targets, die=None):
        """An attack on the console: its key, its targets and Enter, and the die if it is a real one."""
        with self.within(2 + len(targets) + bool(die)):
            self.aim(key, *targets)
            if die:
                self.type(die)
            self.press("Enter")
        expect(self.page.locator("#attack")).to_be_hidden()

    def pass_to(self, name):
        with self.within(1):
            self.press("n")
        expect(self.page.locator(".acting")).to_have_attribute("data-character", name)

    def answer(self, place, roll):
        """A roll that is owed: its box, the number and Enter."""
        with self.within(3):
            self.type(roll, place.locator("[name=roll]"))
            self.press("Enter")


def left(page, words):
    expect(page.get_by_role("img", name=words).first).to_be_visible()


def test_a_party_of_four_plays_three_rounds_against_a_legendary_caster(table):
    seat = table(HERE / "chapel.toml")
    console, phone = seat(), seat("Wren")
    gm, wren = Hand(console), Hand(phone)
    bar, newest = console.locator("#attack"), console.locator("#entries li").first

    # Round 1.
    gm.use("3", "Odo", "Wren", "Tove")
    left(console, "Level 1 slots: 3 of 4")
    expect(row(console, "Odo")).to_contain_text("Concentrating: Bless")
    expect(row(console, "Wren")).to_contain_text("Blessed")
    gm.pass_to("Abbot")
    gm.use("2", "Tove", die=2)
    expect(row(console, "Tove")).to_contain_text("Paralyzed")
    gm.pass_to("Wren")

    dialog = phone.get_by_role("dialog")
    wren.click(phone.get_by_role("link", name="Shortbow"))
    expect(dialog.get_by_role("checkbox", name="Sneak Attack")).to_be_checked()
    wren.click(dialog.get_by_role("radio", name="Abbot"))
    wren.type(20, dialog.get_by_label("Roll", exact=True))
    expect(dialog).to_contain_text("A 20 is critical: double the dice, to 2d6+4 piercing + 6d6")
    wren.click(button(dialog, "Attack"))
    expect(phone.locator("#attack-result")).to_contain_text("Sneak Attack")
    expect(console.locator("#attack-outcome")).to_contain_text("critically hits")
    gm.answer(row(console, "Abbot"), "=27")
    expect(row(console, "Abbot")).to_contain_text("Concentrating: Hold Person")
    gm.pass_to("Tove")
    gm.use("l", "Ilse", die=2)
    left(console, "Legendary actions: 2 of 3")

    gm.pass_to("Ilse")
    gm.answer(row(console, "Tove"), 18)
    expect(row(console, "Tove")).not_to_contain_text("Paralyzed")
    gm.use("2", "Abbot", die=3)
    expect(newest).to_contain_text("egendary resistance")
    expect(row(console, "Abbot")).not_to_contain_text("Paralyzed")

    # Round 2.
    gm.pass_to("Odo")
    gm.use("1", "Abbot", die=2)
    gm.pass_to("Abbot")
    left(console, "Legendary actions: 3 of 3")
    left(console, "Legendary resistance: 1 of 2")
    last_target = button(console, "Damage Ilse")
    place = last_target.bounding_box()
    gm.aim("3", "Odo", "Wren", "Ilse")
    expect(row(console, "Ilse").locator(".preview")).to_contain_text("fails the save 60%")
    assert last_target.bounding_box() == place
    expect(console.locator(".hp[aria-pressed=true]")).to_have_count(3)
    gm.type("8 + 12", bar.get_by_label("Damage rolled"))
    gm.click(button(bar, "Ask them"))
    expect(phone.locator("#urgent")).to_contain_text("Dexterity save against 15")
    expect(console.locator(".check h2")).to_be_in_viewport()
    left(console, "Level 4 slots: 1 of 1")
    expect(console.locator(".hp[aria-pressed=true]")).to_have_count(0)
    console.reload()
    gm.answer(console.locator(".check li", has_text="Odo"), 2)
    gm.answer(console.locator(".check li", has_text="Ilse"), 3)
    wren.answer(phone.locator("#urgent"), "=23")
    for name, hp in {"Odo": 18, "Wren": 28, "Ilse": 12}.items():
        see(console, name, hp=hp)
    left(console, "Level 4 slots: 0 of 1")
    gm.answer(row(console, "Odo"), 1)
    expect(console.locator("#order")).not_to_contain_text("Bless")
    gm.answer(row(console, "Ilse"), 15)
    gm.pass_to("Wren")
    gm.use("1", "Abbot", die=1)
    gm.pass_to("Tove")
    gm.use("0", "Abbot")
    left(console, "Left in this turn: 0 of 2")
    with gm.within(1):
        gm.press("Control+z")
    left(console, "Left in this turn: 2 of 2")
    gm.use("2")
    gm.pass_to("Ilse")
    gm.use("1", "Abbot", die=2)

    # Round 3.
    gm.pass_to("Odo")
    with gm.within(5):
        gm.aim("4", "Ilse")
        gm.click(bar.get_by_label("Level 2"))
        expect(bar.locator("[name=total]")).to_have_attribute("placeholder", "2d8+4+2d8")
        gm.type(18)
        gm.press("Enter")
    see(console, "Ilse", hp=30)
    left(console, "Level 2 slots: 2 of 3")
    gm.pass_to("Abbot")
    gm.use("0", "Tove")
    left(console, "Left in this turn: 0 of 2")
    gm.pass_to("Wren")
    wren.click(phone.get_by_role("link", name="Shortbow"))
    wren.click(dialog.get_by_role("radio", name="Abbot"), button(dialog, "Attack"))
    expect(newest).to_contain_text("Shortbow")
    gm.pass_to("Tove")
    gm.use("0", "Abbot")
    gm.pass_to("Ilse")
    gm.use("3", "Abbot")
    left(console, "Level 3 slots: 1 of 2")
    expect(console.locator(".heading")).to_contain_text("Round 3")
    assert fits(phone)
    assert gm.effort == {"clicks": 26, "keys": 48, "numbers": 14}
    assert wren.effort == {"clicks": 8, "keys": 1, "numbers": 2}


def test_an_osr_party_is_drained_deceived_and_revived_by_attacks_alone(table):
    seat = table(HERE / "barrow.toml")
    console, phone = seat(), seat("Fodel")
    gm, fodel = Hand(console), Hand(phone)
    newest = console.locator("#entries li").first

    gm.use("1", "Korg")
    expect(newest).to_contain_text("Deft")
    gm.use("2", "Fodel")
    see(phone, "Fodel", hp=2)
    expect(row(console, "Fodel")).to_contain_text("Phantom fire")
    gm.use("3", "Korg")
    see(console, "Korg", status="vulnerable")
    gm.use("3", "Korg")
    see(console, "Korg", status="dying")
    gm.pass_to("Fodel")

    dialog = phone.get_by_role("dialog")
    with fodel.within(3):
        fodel.click(phone.locator("#attacks").get_by_role("link", name="Revive"))
        fodel.click(dialog.get_by_role("radio", name="Korg"), dialog.locator(".primary"))
    see(console, "Korg", status="standing", hp=1)
    expect(newest).to_contain_text("Fodel")
    left(console, "MP: 1 of 4")
    expect(phone.locator("#attacks")).to_contain_text("spends 3 MP, 1 left")
    assert (gm.effort, fodel.effort) == ({"clicks": 4, "keys": 9}, {"clicks": 3})
