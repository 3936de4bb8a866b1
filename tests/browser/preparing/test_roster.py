from playwright.sync_api import expect

from tests.browser.hands import button, fill, link
from tests.server import SAMPLES

ROSTER = "Name,Mighty,Deft,Smart,Notes,Class,Debts\nŁucja,1,2,3,A werewolf,Ranger,Owes Oumen\nMichał,3,2,1,,,"


def test_the_preview_reads_a_file_again_in_another_encoding_and_keeps_the_ticks(table):
    gm = table(SAMPLES["osr-mighty"])(width=390)
    gm.goto(gm.url.partition("/campaigns/")[0] + "/")
    gm.locator("main a[href^='/campaigns/']").first.click()
    gm.get_by_role("link", name="Import a roster").click()
    gm.get_by_label("A CSV").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1250")}
    )
    gm.get_by_role("button", name="Show what it gives").click()
    gm.get_by_role("button", name="Cyrillic").click()
    expect(gm.get_by_role("cell", name="Јucja")).to_be_visible()
    gm.get_by_role("button", name="Central European").click()
    expect(gm.get_by_role("cell", name="Łucja")).to_be_visible()
    gm.get_by_label("Players may read Class").check()
    assert gm.evaluate("document.documentElement.scrollWidth") == 390
    gm.get_by_role("button", name="Import 2 characters").click()
    gm.get_by_role("link", name="Łucja").first.click()
    expect(gm.get_by_role("region", name="Facts").locator("dd")).to_have_text(["Ranger", "Owes Oumen GM only"])


def test_a_tick_redraws_the_preview_and_moves_no_other_tick(table):
    gm = table(SAMPLES["5e-2024"])()
    gm.goto(gm.url.partition("encounters")[0] + "roster/")
    fill(gm, cells="Name,HP,Level,Class,Secret,Home,Spells\nIlka,30,5,Monk,A spy,Harrow,Lots")
    button(gm, "Show what it gives").click()
    gm.get_by_label("Players may read Class").check()
    gm.get_by_label("Players may read Home").check()
    gm.get_by_label("Play Class by the rules").check()
    expect(gm.locator(".grid")).to_contain_text("Flurry of Blows")
    expect(gm.get_by_label("Players may read Secret")).not_to_be_checked()
    expect(gm.get_by_label("Players may read Home")).to_be_checked()
    gm.get_by_label("Play Spells by the rules").check()
    expect(gm.locator("#played")).to_contain_text("column Spells")
    gm.get_by_label("Play Spells by the rules").uncheck()
    expect(gm.locator("#played .error")).to_have_count(0)
    button(gm, "Import 1 character").click()
    link(gm, "Ilka").click()
    expect(gm.locator("#attacks")).to_contain_text("Flurry of Blows")
