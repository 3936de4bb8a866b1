"""A sheet does not fetch itself after a blow that does not concern it, so it must really be as it was."""

import random
import re

import pytest

from tests.game import Game, without_tokens
from tests.matrix import in_games, usually
from tests.strategies import for_all, scripts
from web.live import stream


@pytest.fixture
def announced(monkeypatch):
    """For each new version, the only heroes whom it concerns, or None."""
    heard = []
    monkeypatch.setattr(stream, "announce", lambda campaign_id, version, epoch, only: heard.append(only))
    return heard


def test_only_an_open_blow_that_fells_nobody_is_announced_as_narrow(game, announced):
    game.do("start", initiative={"Korg": 3, "Nayair": 2, "Oumen": 1}).hit("Korg", 1).hit("Oumen", 1)
    assert announced == [None, {game.ids["Korg"]}, set()]
    game.do("undo").do("next").hit("Nayair", 99)
    game.character("Oumen").hide(True, by=game.gm)
    game.hit("Oumen", 1)
    assert announced[3:] == [None] * 5


@in_games("osr-mighty")
@pytest.mark.slow
def test_a_sheet_that_skips_a_version_has_not_changed(db, announced, ruleset):
    skipped = []

    @for_all(scripts(ruleset, 40), examples=usually(2, with_all=3))
    def check(script):
        random.seed(script.seed)
        game = script.begin(Game)
        heroes = [name for name in game.ids if game.character(name).is_hero]
        phones = {name: game.client(name) for name in heroes}

        def sheets():
            pages = {name: phone.get(game.url("sheet", name)) for name, phone in phones.items()}
            return {name: re.sub('data-version="[0-9]+"', "", without_tokens(page)) for name, page in pages.items()}

        before = sheets()
        for step in script.steps:
            for each in (step, {"do": "damage", "who": random.choice(list(game.ids)), "amount": 1}):
                announced.clear()
                game.take(**each) if each is step else game.attempt(**each)
                after = sheets() if announced else before
                for name in heroes if announced and None not in announced else ():
                    mine = re.search('data-only="([^"]+)"', before[name])
                    if mine and not set(map(int, mine[1].split())) & set().union(*announced):
                        skipped.append(name)
                        assert after[name] == before[name]
                before = after

    assert skipped
