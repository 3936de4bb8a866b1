"""Takes the README's pictures of the samples: `python -m scripts.screenshots`, in the test environment."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.hands import open_menu, send
from tests.forecasts import FOLDER
from tests.server import ROOT, SAMPLE_ADVENTURES, SAMPLES, Server, launch, take_seat

with TemporaryDirectory() as folder, Server(Path(folder) / "data") as server, sync_playwright() as playwright:
    browser, links = launch(playwright), server.keep(SAMPLES["osr-mighty"])
    sizes = {"console": (1280, 800), "sheet": (390, 844), "screen": (1280, 720)}
    pages = {
        name: browser.new_page(
            viewport={"width": width, "height": height}, color_scheme="dark", reduced_motion="reduce"
        )
        for name, (width, height) in sizes.items()
    }
    take_seat(pages["sheet"], server.address + links["players"]["Nayair"])
    pages["screen"].goto(server.address + links["screen"])
    gm = take_seat(pages["console"], server.address + links["gm"])
    for name in ("Tam", "Tollkeeper"):
        gm.get_by_role("button", name=f"Damage {name}").click()
    gm.keyboard.type("5")
    expect(gm.locator(".preview:not(:empty)")).to_have_count(2)
    expect(gm.locator("#figures[data-finished]")).to_be_visible(timeout=60_000)
    gm.evaluate("scrollTo(0, 0)")
    for name, page in pages.items():
        expect(page.locator("#connection")).to_have_text("Live")
        page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png")

    scene = Path(folder) / "hounds.toml"
    scene.write_text(re.sub(r"H(\d)", r'"Hound \1"', (FOLDER / "hounds.toml").read_text()))
    take_seat(gm, server.address + server.keep(scene)["gm"])
    open_menu(gm).get_by_role("button", name="Prepare a copy").click()
    gm.get_by_role("link", name="Tune it").wait_for()
    send(open_menu(gm), "Name and private notes…", "Save", name="Hounds at the gate")
    gm.get_by_role("link", name="Tune it").click()
    gm.get_by_role("button", name="Aim for 1 in 2", exact=True).click()
    expect(gm.locator("#risk [aria-current]")).to_have_text("1 in 2")
    expect(gm.locator("[data-keep]:not([aria-busy]) > [data-finished]")).to_have_count(3, timeout=300_000)
    gm.screenshot(path=ROOT / "docs" / "pictures" / "forecast.png", full_page=True)

    take_seat(gm, server.address + server.keep(SAMPLE_ADVENTURES["osr-mighty"])["gm"])
    gm.locator("main").get_by_role("link", name="The road to Gallows Ford").first.click()
    gm.get_by_role("button", name="Aim for 1 in 20").click()
    expect(gm.locator("#risk [aria-current]")).to_have_text("1 in 20")
    expect(gm.locator("[data-keep]:not([aria-busy]) > [data-finished]")).to_have_count(3, timeout=300_000)
    gm.set_viewport_size({"width": 1280, "height": 780})
    gm.screenshot(path=ROOT / "docs" / "pictures" / "adventure.png")
