"""A hero goes down and comes back, on each of the other rulesets."""

from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, more, press, row, see, send
from tests.server import SAMPLES


def roll(page, die, result):
    page.locator(".offer-roll, .offer-risk").get_by_placeholder(die).fill(str(result))
    page.keyboard.press("Enter")


def test_on_the_track_a_player_fails_their_own_wound_check_and_defies_death(table):
    seat = table(SAMPLES["osr-track"])
    press(seat(), "Undo")
    hild = seat("Hild")
    expect(row(hild, "Hild")).to_contain_text("Owes a wound check: d6 + 3 against 8")
    roll(hild, "d6", 6)
    expect(hild.get_by_role("alert").first).to_contain_text("A 6 explodes")
    roll(hild, "d6", 4)
    see(hild, "Hild", status="dying")
    press(hild, "Spend a fate point (3): Hild")
    hit(hild, "Hild", 2, "h")
    see(hild, "Hild", status="standing", hp=2)


def test_the_gm_deals_illusory_damage_and_takes_it_back_with_disbelief(table):
    gm = table(SAMPLES["osr-track"])()
    button(gm, "Damage Pell").click()
    fill(gm.locator("#hit"), amount=2, type="illusory", illusion="Grasping dead")
    gm.keyboard.press("Enter")
    expect(row(gm, "Pell")).to_contain_text("Grasping dead: 2 AP, 3 HP")
    press(more(gm, "Pell"), "Disbelieve Grasping dead: Pell")
    see(gm, "Pell", hp=4)


def test_in_atomic_a_hero_sinks_dies_and_is_raised(table):
    gm = table(SAMPLES["atomic"])()
    roll(gm, "d20", 1)
    see(gm, "Jax", status="dying", hp=-12)
    hit(gm, "Jax", 7)
    see(gm, "Jax", status="dead")
    press(more(gm, "Jax"), "Raise Dead: Jax")
    see(gm, "Jax", status="standing", hp=9)
    hit(gm, "Jax", 9)
    roll(gm, "d20", 20)
    see(gm, "Jax", status="standing", hp=9)
    more(gm, "Jax")
    send(gm, "Add an effect…", "Add an effect", name="Burning", turns=2, damage=1)
    expect(row(gm, "Jax")).to_contain_text("Burning · 2 turns")
    link(gm, "Jax").click()
    expect(gm.locator(".facts")).to_contain_text("Deaths day 1")


def test_the_atomic_form_shows_what_it_works_out(table):
    gm = table(SAMPLES["atomic"])()
    link(gm, "Add…").click()
    link(gm, "New character").click()
    fill(gm.get_by_role("dialog"), name="Rook", level=3, body=5, mind=3, spirit=4)
    expect(gm.get_by_label("Death Limit")).to_have_attribute("placeholder", "−18")
    gm.get_by_label("Maximum HP").fill("50")
    expect(gm.get_by_label("Death Limit")).to_have_attribute("placeholder", "−25")
    expect(gm.get_by_label("Maximum HP")).to_be_focused()
