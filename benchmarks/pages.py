"""What a real browser loads, and how soon it shows a hit."""

import time
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import expect, sync_playwright

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import scene, start
from tests.server import Visitor, launch, take_seat

WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  window.pressed = [], window.changed = [], window.confirmed = [];
  addEventListener("keydown", ({ key }) => key === "Enter" && pressed.push(now()), true);
  const row = document.querySelector('[data-character="Korg"]');
  const number = row.querySelector("[id^=left-]");
  let shown = number.textContent;
  // A change counts once the frame that shows it has been drawn.
  const onceDrawn = (times) => requestAnimationFrame(() => setTimeout(() => times.push(now())));
  new MutationObserver(() => {
    if (number.textContent !== shown) onceDrawn(changed);
    shown = number.textContent;
  }).observe(number, { childList: true, characterData: true, subtree: true });
  new MutationObserver(() => onceDrawn(confirmed)).observe(row, { attributeFilter: ["data-hp"] });
}"""


def run(folder):
    began = time.perf_counter()
    with start(folder) as server:
        Visitor(server).ask("/sign-in/")
        figure("from `scarbook` to the first page, on a new data folder", time.perf_counter() - began, unit="s")
    began = time.perf_counter()
    with start(folder) as server, ExitStack() as stack:
        Visitor(server).ask("/sign-in/")
        figure("the same, on later starts", time.perf_counter() - began, unit="s")
        playwright = stack.enter_context(sync_playwright())
        browser, links = launch(playwright), server.keep(scene(folder))
        gm, phone = (
            take_seat(browser.new_page(), server.address + path) for path in (links["gm"], links["players"]["Korg"])
        )
        enter_to_number(gm, phone)
        for what, page in {"the console": gm, "a sheet": phone}.items():
            cold_load(what, browser.new_context(storage_state=page.context.storage_state()), page.url, server)
        cold_load("the screen", browser.new_context(), server.address + links["screen"], server)
        stopping = time.perf_counter()
        server.stop()
        figure("from Ctrl-C to the end, with pages open", time.perf_counter() - stopping, 2, "s")


def enter_to_number(gm, phone):
    for page in (gm, phone):
        expect(page.locator("#connection")).to_have_text("Live")
        page.evaluate(WATCH)
    for hit in range(1, 41):
        gm.get_by_role("button", name="Damage Korg").click()
        gm.keyboard.type("3")
        expect(gm.locator(".preview:not(:empty)")).to_be_visible()
        gm.keyboard.press("Enter")
        for page in (gm, phone):
            expect(page.locator('[data-character="Korg"]')).to_have_attribute("data-hp", str(10_001 - 3 * hit))
    gm.wait_for_timeout(200)
    pressed = gm.evaluate("pressed")
    for what, times, most in [
        ("the number changing on the GM's page", gm.evaluate("changed"), 33),
        ("the server's answer showing there", gm.evaluate("confirmed"), None),
        ("a player's page showing it", phone.evaluate("confirmed"), None),
    ]:
        waits = [after - before for before, after in zip(pressed, times, strict=True)]
        figure(f"from Enter to {what}", median(waits), most, "ms")


def cold_load(what, context, address, server):
    page, asked, sizes = context.new_page(), [], []
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda event: asked.append(event["request"]["url"]))
    network.on("Network.webSocketCreated", lambda event: asked.append(event["url"]))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto(address)
    expect(page.locator("#connection")).to_have_text("Live")
    page.wait_for_timeout(500)
    asked = [each for each in asked if not each.startswith("data:")]
    figure(f"a cold load of {what}", sum(sizes) / 1000, 100, "KB")
    figure("  its requests, the stream included", len(asked))
    check("  none to another host", all(f"//127.0.0.1:{server.port}/" in each for each in asked))
