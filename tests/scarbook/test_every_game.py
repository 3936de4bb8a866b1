"""Pages and scene files, for each game from what it declares. test_access.py tries every address, in OSR+."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.test import Client

from campaign.links import standing_link
from characters.cards.log import PAGE
from characters.models import Character
from engine.fields import Kind
from rulesets import RULESETS
from scarbook.scenes.format import parse_scene
from tests.casts import plain_cast, plain_character, plain_value, plain_values
from tests.game import Game, without_tokens
from tests.server import ROOT

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
MARKERS = (613, 617, 619, 631, 641, 643, 647, 653, 659, 661, 673, 677)
SECRET = re.compile(rf"Secret[A-Z]\w+|(?<![\w.#/-])(?:7919|3571|{'|'.join(map(str, MARKERS))})(?![\w%]|\.\d)")


def test_every_rule_that_a_refusal_names_is_on_the_rules_page(db, ruleset):
    """Reads the engine, the apps, and the packages that hold the game's sheet and rules."""
    modules = {ruleset.sheet.__module__, *(getattr(action.rule, "__module__", "") for action in ruleset.actions)}
    packages = {Path(*module.split(".")[:2]) for module in modules if module.startswith(("rulesets.", "tests."))}
    folders = ["engine", "campaign", "characters", "combat", "table", *packages]
    sources = [file.read_text() for folder in folders for file in (ROOT / folder).rglob("*.py")]
    anchors = {each for source in sources for each in re.findall(r'Refusal\(.*, "([a-z-]+)"[,)]', source)}
    game = Game(ruleset.id)
    page = game.client().get(game.url("rules")).text
    assert len(anchors) > 8
    assert {anchor for anchor in anchors if f'id="{anchor}"' not in page} == set()


def test_every_action_and_rest_can_be_a_step_of_a_scene(ruleset):
    steps = [{"do": action.name, "who": "Korg", **plain_values(action, "Nayair")} for action in ruleset.actions]
    steps += [{"do": rest.name} if rest.hours else {"do": rest.name, "days": 1} for rest in ruleset.time.rests]
    scene = parse_scene({"title": "A test", "ruleset": ruleset.id, "characters": plain_cast(ruleset), "steps": steps})
    assert [step.foreign_word for step in scene.steps] == [""] * len(steps)


def marked_villain(ruleset):
    """Has a marker in each field that can hold one, and a value in every other."""
    values = {}
    for number, field in enumerate(ruleset.sheets.character_fields):
        if field.name not in ("name", "role"):
            marker = MARKERS[number % len(MARKERS)]
            fits = field.is_number and field.low <= marker <= field.high
            values[field.name] = marker if fits else plain_value(field, marker, "SecretTrait")
    return values | {"role": "villain", "max_hp": 7919}


def secret_campaign(ruleset):
    """Every action has been tried on a villain whom the players see, and on and by one who is hidden."""
    cast = plain_cast(ruleset) | {"Oumen": marked_villain(ruleset)}
    cast["SecretViper"] = plain_character(ruleset, "villain", max_hp=99) | {"hidden": True}
    switches = {field.name: True for field in ruleset.campaigns.settings if field.kind is Kind.SWITCH}
    game = Game(ruleset.id, switches, **cast).do("start", initiative=dict.fromkeys(cast, 1))
    game.character("Oumen").save_text(gm_note="SecretNote", secrets="SecretPlans")
    game.hit("Oumen", 3571).hit("SecretViper", 9).hit("Nayair", 6).attempt("damage", "Nayair", amount=1)
    for action in ruleset.actions:
        game.attempt(action.name, "SecretViper", **plain_values(action, "Oumen", text="SecretWord"))
        game.attempt(action.name, "Oumen", **plain_values(action, "Korg"))
        if action.actor_field:
            game.attempt(
                action.name, "Nayair", **plain_values(action, "SecretViper") | {action.actor_field.name: "SecretViper"}
            )
    for _ in cast:
        game.do("next")
    return game


def shared_pages(game):
    pages = [game.url(name) for name in ("campaign", "rules", "chronicle", "memorial")]
    return [*pages, game.fight.get_absolute_url(), game.url("markdown", game.fight.pk), game.url("sheet", "Korg")]


def pages_that_differ_by_game(game):
    ruleset = game.campaign.ruleset
    pages = [*shared_pages(game), game.url("new-character"), game.url("new-creature")]
    pages += [game.url(page, who) for page in ("sheet", "menu", "correct") for who in game.ids]
    entries = game.campaign.entries.order_by("pk").values_list("pk", flat=True)
    pages += [game.url("chronicle", after=pk) for pk in entries[::PAGE]]
    pages += [game.url("rest", kind=rest.name) for rest in ruleset.time.rests]
    for action in ruleset.actions:
        pages.append(game.url("act", do=action.name, who=game.ids["Korg"]))
        values = plain_values(action, game.ids["Oumen"])
        for who in ("Nayair", "Oumen"):
            query = values | {"do": action.name, "who": game.ids[who], "helpers": game.ids["SecretViper"]}
            pages.append(game.url("preview", **query))
    return pages


def secrets_in(response):
    return set(SECRET.findall(unescape(without_tokens(response))))


@pytest.mark.slow
def test_no_secret_reaches_a_player_or_the_screen(db, ruleset):
    game = secret_campaign(ruleset)
    gm, player, known = game.client(), game.client("Korg"), set()
    assert secrets_in(Client().get(standing_link(game.campaign, "screen"))) == set()
    for page in pages_that_differ_by_game(game):
        assert secrets_in(player.get(page)) == set(), page
        answer = gm.get(page)
        assert answer.status_code == 200, page
        known |= secrets_in(answer)
    # The markers are there to be found.
    assert known >= {"7919", "3571", "SecretViper", "SecretNote", "SecretPlans", "SecretWord"}


def test_players_see_the_same_whatever_an_enemys_sheet_holds(db, ruleset):
    """This covers the switches, choices and small numbers in which no marker fits."""
    game = Game(ruleset.id, **plain_cast(ruleset)).do("start", initiative={"Korg": 2, "Oumen": 1})
    player, screen = game.client("Korg"), standing_link(game.campaign, "screen")

    def seen():
        answers = [Client().get(screen), *map(player.get, shared_pages(game))]
        assert {answer.status_code for answer in answers} == {200}
        return [without_tokens(answer) for answer in answers]

    before, oumen = seen(), game.character("Oumen")
    other = ruleset.new_sheet(marked_villain(ruleset) | {"name": "Oumen"})
    Character.objects.filter(pk=oumen.pk).update(**oumen.columns(other))
    assert seen() == before
