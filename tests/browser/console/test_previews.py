"""What a page says beforehand is what then happens."""

from playwright.sync_api import expect

from tests.browser.hands import button, fill, hit, link, press, row, see, send
from tests.server import SAMPLES

SAMPLE = SAMPLES["osr-mighty"]


def test_the_preview_is_of_the_button_that_the_hand_is_on(table):
    gm = table(SAMPLE)()
    preview = row(gm, "Tollkeeper").locator(".preview")
    button(gm, "Damage Tollkeeper").click()
    gm.keyboard.type("30")
    expect(preview).to_have_text("3 HP: dies")
    button(gm, "Heal").hover()
    expect(preview).to_have_text("+1 HP: up to 4")
    button(gm, "Damage").hover()
    expect(preview).to_have_text("3 HP: dies")
    gm.route("**/act/", lambda route: None)
    button(gm, "Heal").click()
    expect(preview).to_be_empty()


def test_a_healing_that_waits_between_two_hits_is_still_sent_as_one(table):
    gm, held, sent = table(SAMPLE)(), [], []
    gm.route("**/hit/", lambda route: held.append(route), times=1)
    gm.on("request", lambda request: request.method == "POST" and sent.append(request.url.split("/")[-2]))
    for amount, action in [("2", "Damage"), ("2", "Heal"), ("1", "Damage")]:
        button(gm, "Damage Tollkeeper").click()
        gm.keyboard.type(amount)
        button(gm, action).click()
    held[0].continue_()
    see(gm, "Tollkeeper", hp=2)
    assert sent == ["hit", "act", "hit"]


def test_an_untouched_box_in_the_editor_follows_the_campaign(table):
    seat = table(SAMPLE)
    gm, tam = seat(), seat("Tam")
    link(gm, "Correct Tam").click()
    box = row(gm, "Tam").get_by_label("HP", exact=True)
    expect(box).to_have_value("4")
    hit(tam, "Tam", 3)
    expect(box).to_have_value("3")
    expect(gm.locator(".editor [name=initial-hp]")).to_have_value("3")
    assert box.evaluate("box => [box.selectionStart, box.selectionEnd]") == [0, 1]
    gm.keyboard.press("End")
    gm.keyboard.type("-1\n")
    see(gm, "Tam", hp=2)


def test_a_box_shows_what_it_will_become_whatever_happens_meanwhile(table):
    seat = table(SAMPLE)
    gm, tam = seat(), seat("Tam")
    link(gm, "Correct Tam").click()
    row(gm, "Tam").get_by_label("HP", exact=True).fill("-2")
    expect(gm.locator(".becomes:not(:empty)")).to_have_text("2")
    hit(tam, "Tam", 3)
    expect(gm.locator(".becomes:not(:empty)")).to_have_text("1")
    gm.keyboard.press("Enter")
    see(gm, "Tam", hp=1)


def test_a_phone_can_type_dice(table):
    tam = table(SAMPLE)("Tam", has_touch=True, is_mobile=True)
    button(tam, "Type dice or a sum").tap()
    expect(tam.get_by_label("Amount")).to_be_focused()
    expect(tam.get_by_label("Amount")).to_have_attribute("inputmode", "text")
    tam.keyboard.type("3+1d4/5\n")
    see(tam, "Tam", hp=3)


def test_rest_follows_the_campaign_whether_it_is_left_open_or_opened_again(table):
    seat = table(SAMPLES["atomic"])
    gm, moth = seat(), seat("Moth")
    hit(gm, "Jax", 5, "h")
    press(gm, "End")
    link(gm, "Back to the campaign").click()
    dialog = gm.get_by_role("dialog")
    link(gm, "Rest").click()
    fill(dialog, days=2)
    hit(moth, "Moth", 6)
    expect(dialog).to_contain_text("HP 20 → 26")
    gm.keyboard.press("Escape")
    send(gm, "New character", "Add the character", name="Rook", level=1, body=3, mind=3, spirit=3)
    hit(gm, "Rook", 2)
    link(gm, "Rest").click()
    expect(dialog).to_contain_text("HP 7 → 9")
    expect(dialog.get_by_label("Days")).to_have_value("2")
    press(dialog, "Rest")
    see(gm, "Rook", hp=9)


def test_a_request_for_a_seat_stays_clear_of_next_turn(table, new_page):
    seat = table(SAMPLE)
    gm, _, stranger = seat(), seat("Korg"), new_page(390)
    link(gm, "Players").click()
    stranger.goto(gm.get_by_label("The table's link").input_value())
    link(gm, "Fight").click()

    def at_each_size(names):
        for width in (390, 800, 1280):
            gm.set_viewport_size({"width": width, "height": 500})
            for top in (0, 300):
                gm.evaluate(f"scrollTo(0, {top})")
                yield [button(gm, name).bounding_box() for name in names]

    before = list(at_each_size(["Next turn"]))
    button(stranger, "I play Korg").click()
    for [was], [now, *answers] in zip(before, at_each_size(["Next turn", "Approve", "Refuse"]), strict=True):
        assert not any(overlap(answer, place) for answer in answers for place in (was, now))
    gm.set_viewport_size({"width": 390, "height": 500})
    gm.evaluate("scrollTo(0, 0)")
    assert not overlap(gm.locator("#claims").bounding_box(), gm.locator(".top").bounding_box())
    button(stranger, "Choose again").click()
    expect(button(gm, "Approve")).to_have_count(0)


def overlap(one, other):
    sides = ("x", "width"), ("y", "height")
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)
