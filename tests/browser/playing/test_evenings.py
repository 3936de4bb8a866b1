"""An evening's date in each reader's time zone, and what the television makes of a recap and of someone dying."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import link, press, row, send
from tests.server import SAMPLES

# Whether all of an element's text is inside every box that could cut it.
IS_WHOLE = """element => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const text = range.getBoundingClientRect();
  for (let box = element; box; box = box.parentElement) {
    if (getComputedStyle(box).overflowX === "visible") continue;
    const { left, right, bottom } = box.getBoundingClientRect();
    if (text.left < left - 1 || text.right > right + 1 || text.bottom > bottom + 4) return false;
  }
  return text.bottom <= innerHeight;
}"""


def test_an_evening_is_dated_for_each_reader_and_its_recap_goes_on_the_television(table, server, new_page):
    seat = table(SAMPLES["osr-mighty"])
    # At any hour, at least one of these is on another day than UTC.
    west, east = "Pacific/Pago_Pago", "Pacific/Kiritimati"
    gm = seat(timezone_id=west)
    zones = {gm: west, seat("Korg", timezone_id=east): east}
    for page in zones:
        link(page, "Chronicle").click()
    send(gm, "Give it a title…", "Save", title="The ford")
    for page, zone in zones.items():
        expect(page.get_by_role("heading", name="The ford", exact=True)).to_be_visible()
        date = page.locator("#evening time")
        began = datetime.fromisoformat(date.get_attribute("datetime").replace("Z", "+00:00")).astimezone(ZoneInfo(zone))
        expect(date).to_have_text(f"{began:%A} {began.day} {began:%B %Y}")
    expect(gm.get_by_text("Oumen takes 6")).to_be_hidden()
    gm.get_by_text("11 more lines").click()
    expect(gm.get_by_text("Oumen takes 6")).to_be_visible()

    tv = new_page()
    tv.clock.install()
    tv.goto(server.address + seat.links["screen"])
    send(gm, "Edit the recap…", "Save", recap="They walked and walked.\n\n" * 12 + "The end.")
    press(gm, "Put it on the screen")
    expect(tv.locator("#page-number")).to_have_text("1 of 2")
    expect(tv.get_by_text("The end.")).not_to_be_in_viewport()
    tv.clock.run_for(25_000)
    expect(tv.locator("#page-number")).to_have_text("2 of 2")
    assert tv.get_by_text("The end.").evaluate(IS_WHOLE)
    tv.clock.resume()
    assert violations(tv) == []
    link(gm, "The toll at Gallows Ford").last.click()
    press(gm, "Next turn")
    expect(row(tv, "Korg")).to_be_visible()


@pytest.mark.parametrize("others", [3, 10, 16])
def test_beside_the_dying_the_television_shows_whole_names_and_conditions(table, server, new_page, tmp_path, others):
    names = ["Korg", *(f"Sister Barnabas of the Vale {number}" for number in range(others))]
    conditions = [f'{{ do = "condition", who = "{names[1]}", name = "{each}" }}' for each in ("Blinded", "Poisoned")]
    order = ", ".join(f'"{name}" = 1' for name in names)
    steps = [f'{{ do = "start", initiative = {{ {order} }} }}', *conditions]
    steps += [f'{{ do = "damage", who = "Korg", amount = {amount} }}' for amount in (6, 6)]
    cast = "\n".join(f'"{name}" = {{ mighty = 5, deft = 3, smart = 2 }}' for name in names)
    scene = tmp_path / "dying.toml"
    scene.write_text(f'title = "Dying"\nruleset = "osr-mighty"\nsteps = [{", ".join(steps)}]\n[characters]\n{cast}')
    tv = new_page()
    tv.set_viewport_size({"width": 1280, "height": 720})
    tv.goto(server.address + table(scene).links["screen"])
    expect(tv.locator("#dying")).to_contain_text("Korg")
    expect(row(tv, names[1])).to_contain_text("Blinded, Poisoned")
    texts = tv.locator("#order :is(.name > span, .conditions)").filter(has_text=re.compile(r"\S")).all()
    assert len(texts) > len(names)
    assert [each.inner_text() for each in texts if not each.evaluate(IS_WHOLE)] == []
