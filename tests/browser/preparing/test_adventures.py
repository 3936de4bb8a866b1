from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fits, keys, link, press, send, settled
from tests.server import SAMPLE_ADVENTURES

HOUNDS, NIGHT, TOLL, NIGHTS, OUMEN = STAGES = [
    "Hounds in the heather",
    "Rest, 1 night",
    "The tollkeepers",
    "Rest, 3 nights",
    "Oumen at the ford",
]


def open_sample(table, **options):
    gm = table(SAMPLE_ADVENTURES["osr-mighty"])(**options)
    link(gm.locator("main"), "The road to Gallows Ford").first.click()
    see_stages(gm, *STAGES)
    return gm


def see_stages(page, *names):
    expect(page.locator("[data-stage] .what")).to_contain_text(list(names))
    expect(page.locator("[data-stage]")).to_have_count(len(names))


def middle(page, name):
    box = button(page, f"Move {name}").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_gm_rearranges_an_adventure_in_place_and_plays_on(table):
    gm = open_sample(table)
    gm.evaluate("window.stayed = true")
    button(gm, f"Move {OUMEN}").focus()
    gm.keyboard.press("ArrowUp")
    keys(gm, "ArrowUp")
    see_stages(gm, HOUNDS, NIGHT, OUMEN, TOLL, NIGHTS)
    expect(button(gm, f"Move {OUMEN}")).to_be_focused()
    button(gm, f"Move {OUMEN}").drag_to(button(gm, f"Move {NIGHTS}"))
    see_stages(gm, *STAGES)
    send(gm, "Add a fight", "Add", name="Wolf 2", max_hp=4, attacks="Bite +4, 2")
    see_stages(gm, *STAGES, "Wolf × 2")
    press(gm, "Undo")
    see_stages(gm, *STAGES)
    assert gm.evaluate("window.stayed")

    button(gm, "Start the next fight").click()
    press(gm, "End")
    send(gm, "Take the rest", "Rest")
    expect(gm.locator(".next-stage")).to_contain_text(TOLL)


def test_on_a_phone_a_finger_drags_a_stage(table):
    gm = open_sample(table, width=390, has_touch=True, reduced_motion="reduce")
    gm.locator("#stages").evaluate("stages => stages.scrollIntoView()")
    session = gm.context.new_cdp_session(gm)
    for kind, points in [("Start", [middle(gm, NIGHT)]), ("Move", [middle(gm, HOUNDS)]), ("End", [])]:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    settled(gm)
    see_stages(gm, NIGHT, HOUNDS, TOLL, NIGHTS, OUMEN)
    gm.get_by_label(f"Change {TOLL}").click()
    assert fits(gm) and violations(gm) == []
    assert len({each.bounding_box()["y"] for each in gm.locator(".top nav a").all()}) == 2


def test_without_a_script_buttons_move_a_stage(table):
    gm = open_sample(table, java_script_enabled=False)
    gm.get_by_label(f"Change {HOUNDS}").click()
    button(gm, "Move down").click()
    see_stages(gm, NIGHT, HOUNDS, TOLL, NIGHTS, OUMEN)
