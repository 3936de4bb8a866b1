"""Every page, for accessibility and for fit."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.hands import button, fill, fits, hit, link, more, open_menu, press, see
from tests.matrix import usually
from tests.server import ROOT, SAMPLES


def tour(seat, server, new_page, **look):
    """Stops on each page and dialog."""
    gm, tam, guest = seat(**look), seat("Tam", **look), new_page(**look)
    console = gm.url
    campaign = console.partition("encounters")[0]
    button(gm, "Damage Tam").click()
    gm.keyboard.type("lots\n")
    expect(gm.locator(".error")).to_be_visible()
    yield gm
    hit(gm, "Hound", 1)
    link(gm, "Correct Tam").click()
    expect(gm.locator(".editor")).to_be_visible()
    yield gm
    open_menu(gm)
    for opener in ("More for Korg", "Add…", "Copy as Markdown…"):
        link(gm, opener).click()
        expect(gm.get_by_role("dialog")).to_be_visible()
        yield gm
        gm.keyboard.press("Escape")
    yield tam
    guest.goto(server.address + seat.links["screen"])
    yield guest
    tam.goto(console)
    yield tam
    press(gm, "End")
    yield gm
    for path in (
        "",
        "rest/",
        "characters/new/",
        "bestiary/",
        "chronicle/",
        "memorial/",
        "rules/",
        "keeping/",
        "roster/",
    ):
        gm.goto(campaign + path)
        yield gm
    fill(gm, cells="Name,Mighty,Deft,Smart,Class\nPell,1,2,3,Thief")
    button(gm, "Show what it gives").click()
    expect(gm.locator(".grid")).to_be_visible()
    yield gm
    link(gm, "Players").click()
    invitation = gm.get_by_label("The table's link").input_value()
    yield gm
    for path in ("/", "/campaigns/new/", "/campaigns/import/", "/account/"):
        gm.goto(server.address + path)
        yield gm
    for address in (invitation, f"{invitation}hero/", server.link, server.address + seat.links["players"]["Korg"]):
        guest.goto(address)
        yield guest
    for path in ("/sign-in/", "/nowhere/"):
        guest.goto(server.address + path)
        yield guest


@pytest.mark.parametrize("width", usually([390], with_all=[390, 1280]))
def test_axe_finds_nothing(table, server, new_page, width):
    found = []
    for page in tour(table(SAMPLES["osr-mighty"]), server, new_page, width=width, reduced_motion="reduce"):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found += [(scheme, *violation) for violation in violations(page, only_colours=scheme == "light")]
    assert found == []


def test_nothing_scrolls_sideways_at_320_pixels_whatever_the_names(table, server, new_page, tmp_path):
    scene = tmp_path / "long.toml"
    text = SAMPLES["osr-mighty"].read_text()
    scene.write_text(text.replace("Nayair", "W" * 80).replace("The toll at Gallows Ford", "M" * 80))
    assert [page.url for page in tour(table(scene), server, new_page, width=320) if not fits(page)] == []


def test_a_campaign_goes_out_and_comes_in_and_a_roster_joins_it(table, server):
    gm = table(SAMPLES["osr-track"])()
    button(more(gm, "Hild"), "Hide").click()
    gm.locator("nav a").first.click()
    link(gm, "Export or retire").click()
    with gm.expect_download() as download:
        link(gm, "Download the archive").click()
    button(gm, "Retire the campaign").click()
    link(gm, "Import a campaign").click()
    gm.get_by_label("Archive").set_input_files(download.value.path())
    button(gm, "Import").click()
    see(gm, "Hild", status="dying")
    link(gm, "Import a roster").click()
    gm.get_by_label("A CSV").set_input_files(ROOT / "tests" / "rosters" / "party.xlsx")
    button(gm, "Show what it gives").click()
    button(gm, "Import 2 characters").click()
    see(gm, "Korg", hp=6)
