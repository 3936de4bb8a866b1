"""Today's Chromium, with what older phones and televisions lack taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import hit, keys, press, row, see, send
from tests.server import ROOT, SAMPLES, take_seat

SAMPLE = SAMPLES["osr-mighty"]
STATIC = ROOT / "static" / "scarbook"

AS_ON_IOS_15 = """{
  delete AbortSignal.timeout;
  delete AbortSignal.any;
  delete HTMLFormElement.prototype.requestSubmit;
  delete Element.prototype.checkVisibility;
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed"]) delete Array.prototype[name];
  const Modern = FormData;
  window.FormData = new Proxy(Modern, { construct: (_, [form]) => new Modern(form) });
}"""
AS_ON_CHROMIUM_87 = (
    AS_ON_IOS_15
    + """{
  delete window.structuredClone;
  delete Object.hasOwn;
  delete Element.prototype.role;
}"""
)


def test_a_fight_is_run_and_followed_on_ios_15(server, new_page):
    links, gm, phone = server.keep(SAMPLE), new_page(820), new_page(390)
    for page, path in [(gm, links["gm"]), (phone, links["players"]["Tam"])]:
        page.add_init_script(AS_ON_IOS_15)
        take_seat(page, server.address + path)
    hit(gm, "Tollkeeper", 2)
    hit(gm, "Tollkeeper", 1, "h")
    see(gm, "Tollkeeper", hp=2)
    turn = phone.locator("#turn").text_content()
    press(gm, "Next turn")
    expect(phone.locator("#turn")).not_to_have_text(turn)
    keys(gm, "k", "Control+z")
    expect(phone.locator("#turn")).to_have_text(turn)
    hit(phone, "Tam", 3)
    see(gm, "Tam", hp=3)
    send(phone, "Notes…", "Save", notes="Still here")
    expect(phone.locator("#sheet")).to_contain_text("Still here")


@pytest.mark.parametrize("browser_is", ["of 2022", "unable to parse", "without sockets", "without scripts"])
def test_the_screen_follows_on_any_television(server, table, new_page, browser_is):
    seat = table(SAMPLE)
    gm, screen = seat(), new_page(1920, java_script_enabled=browser_is != "without scripts")
    if browser_is == "of 2022":
        screen.add_init_script(AS_ON_CHROMIUM_87)
    elif browser_is == "unable to parse":
        screen.route(
            re.compile(r"/(page|screen|htmx[^/]*)\.js"),
            lambda route: route.fulfill(body="", content_type="text/javascript"),
        )
    elif browser_is == "without sockets":
        screen.add_init_script("window.WebSocket = class { close() {} }")
    screen.goto(server.address + seat.links["screen"])
    if browser_is == "of 2022":
        screen.evaluate("window.unreloaded = true")
    hit(gm, "Tam", 3)
    expect(row(screen, "Tam")).to_have_attribute("data-hp", "3", timeout=15_000)
    assert browser_is != "of 2022" or screen.evaluate("window.unreloaded")


def test_no_file_uses_what_those_browsers_cannot_read():
    def code(*patterns):
        files = (file for pattern in patterns for file in STATIC.rglob(pattern))
        return re.sub(r"(?s)/\*.*?\*/|// [^\n]*", "", "".join(file.read_text() for file in files))

    assert not re.findall(r"@container|@layer|subgrid|light-dark|&|\(width [<>]", code("*.css"))
    assert not re.findall(r":is\(|:where\(|:has\(", code("screen/*.css", "tokens.css", "base.css", "*.js"))
    assert not re.findall(r"\(\?<[=!]|AbortSignal\.|\.at\(|\.findLast|requestSubmit", code("*.js"))
    assert not re.findall(r"=>|`|\b(?:let|const|class|fetch)\b|\?\.|\.\.\.", code("reloading.js"))
