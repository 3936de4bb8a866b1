from playwright.sync_api import expect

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
