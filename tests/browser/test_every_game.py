"""The pages that differ by game, for accessibility and for fit, in each game that the real server has."""

import tomlkit
from playwright.sync_api import expect

from rulesets import RULESETS
from tests.browser.accessibility import violations
from tests.browser.hands import fits, link, more, press, row
from tests.casts import plain_cast
from tests.matrix import in_games
from tests.play import Play

REAL = {id: ruleset for id, ruleset in RULESETS.items() if ruleset.sheet.__module__.startswith("rulesets.")}


def scene(ruleset, folder):
    """A fight in which Nayair is hurt and Korg is down."""
    hits = [("Nayair", 1), ("Korg", 6), ("Korg", 1)]
    steps = [{"do": "start", "initiative": {"Korg": 3, "Nayair": 2, "Oumen": 1}}]
    steps += [{"do": "damage", "who": who, "amount": amount} for who, amount in hits]
    cast = plain_cast(ruleset)
    play = Play(ruleset.id, **cast)
    taken = [step for step in steps if not play.attempt(**step)]
    file = folder / "scene.toml"
    file.write_text(tomlkit.dumps({"title": "A test", "ruleset": ruleset.id, "characters": cast, "steps": taken}))
    return file


def own_actions(ruleset):
    """Leaves out an action whose form an earlier action, of this game or another, has already shown."""
    first = {}
    for each in REAL.values():
        for action in each.actions:
            first.setdefault(repr(action.fields), (each, action))
    return [action for each, action in first.values() if each is ruleset]


def tour(ruleset, seat, server, new_page, **look):
    gm, player, screen = seat(**look), seat("Korg", **look), new_page(**look)
    campaign = gm.url.partition("encounters")[0]
    korg, nayair = (row(gm, name).get_attribute("id").removeprefix("row-") for name in ("Korg", "Nayair"))
    screen.goto(server.address + seat.links["screen"])
    yield from (gm, player, screen)
    expect(more(gm, "Korg")).to_be_visible()
    yield gm
    gm.keyboard.press("Escape")
    link(gm, "Correct Nayair").click()
    expect(gm.locator(".editor")).to_be_visible()
    yield gm
    gm.reload()
    press(gm, "End")
    paths = ["rules/", "characters/new/", f"characters/{korg}/correct/"]
    paths += [f"rest/?kind={rest.name}" for rest in ruleset.time.rests]
    paths += [f"act/?do={action.name}&who={nayair}" for action in own_actions(ruleset)]
    for path in paths:
        assert gm.goto(campaign + path).ok, path
        yield gm


@in_games("5e-2024", among=REAL)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(table, server, new_page, tmp_path, ruleset):
    found, too_wide = [], []
    for page in tour(ruleset, table(scene(ruleset, tmp_path)), server, new_page, width=390, reduced_motion="reduce"):
        found += violations(page)
        if not fits(page):
            too_wide.append(page.url)
    assert (found, too_wide) == ([], [])


def test_so_too_on_the_rules_page_of_each_game(table, tmp_path):
    for ruleset in REAL.values():
        gm = table(scene(ruleset, tmp_path))(width=390, reduced_motion="reduce")
        assert gm.goto(gm.url.partition("encounters")[0] + "rules/").ok
        assert (violations(gm), fits(gm)) == ([], True), ruleset.id
        gm.close()
