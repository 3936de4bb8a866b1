"""An answer leaves out what the browser holds, and still comes to the whole page."""

import random
import re

import pytest
from hypothesis import strategies as st

from rulesets import RULESETS
from tests.game import Game
from tests.server import put_together
from tests.strategies import for_all
from web.live.pieces import steps_to

PIECES = st.lists(st.sampled_from(["<form>a", "<form>b", "<section>é", '<li id="1">', '<li id="2">', "text"]))


def names(pieces):
    return "".join(name for name, _ in pieces)


def text(pieces):
    return "".join(piece for _, piece in pieces)


def without_tokens(page):
    return re.sub('token" value="[^"]*', "", page)


class Page:
    """An open page, as its script keeps it."""

    def __init__(self, client, address):
        self.client, self.address, self.pieces = client, address, []
        self.take(client.get(address, headers=self.headers()))

    def headers(self):
        held = names(self.pieces[:950]) or "none"
        return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.address}", "Scarbook-Pieces": held}

    def take(self, answer):
        self.pieces = put_together(answer.json(), self.pieces)
        whole = self.client.get(self.address, headers={"HX-Request": "true"})
        assert without_tokens(text(self.pieces)) == without_tokens(whole.text)
        return len(answer.content)


def test_any_page_is_put_together_from_any_other():
    @for_all(st.tuples(PIECES, PIECES), examples=200)
    def check(pages):
        old, new = map("".join, pages)
        held = put_together(steps_to(old, "", ""), [])
        assert text(put_together(steps_to(new, names(held), ""), held)) == new
        assert all(isinstance(first, int) for first, _ in steps_to(old, names(held), ""))


def test_forms_come_anew_after_a_sign_in_has_changed_their_secret():
    held = put_together(steps_to('<form>token" value="a"', "", "old"), [])
    assert steps_to('<form>token" value="b"', names(held), "old") == [[0, 2]]
    assert 'value="b"' in text(put_together(steps_to('<form>token" value="b"', names(held), "new"), held))


@pytest.mark.parametrize("ruleset", ["osr-mighty", "5e-2024"])
@pytest.mark.slow
def test_the_answer_to_a_hit_is_small_in_a_large_fight_with_long_notes(db, ruleset):
    scores = {"mighty": 1, "deft": 1, "smart": 1} if ruleset == "osr-mighty" else {}
    raider = {"role": "npc", "max_hp": 9, "attacks": ["Axe +2, 1d6"], **scores}
    cast = {f"Raider {number}": raider for number in range(150)}
    game = Game(ruleset, genre="sword-and-sorcery" if RULESETS[ruleset].campaigns.genres else None, **cast)
    game.do("start", initiative={name: random.Random(name).randint(1, 20) for name in cast})
    for number in range(32):
        game.campaign.note({"kind": "note", "text": f"{number} and so on. " * 500}, by=game.gm)
    game.character(game.order()[0]).save_text(secrets="A secret. " * 1000)
    gm = game.client()
    page = Page(gm, game.fight.get_absolute_url())
    assert len(text(page.pieces)) > 200_000
    for who, amount in [(game.order()[0], 1), ("Raider 7", 1), ("Raider 8", 99)]:
        hit = {"do": "damage", "who": game.ids[who], "amount": amount}
        assert page.take(gm.post(game.url("act"), hit, headers=page.headers())) < 6000
    game.expect("Raider 8", status="dead")


@pytest.mark.parametrize("held", ["", "é" * 9, "x" * 6000])
def test_a_header_of_nonsense_gets_the_whole_page(game, held):
    answer = game.client().get(game.url("campaign"), headers={"Scarbook-Pieces": held})
    assert "</html>" in text(put_together(answer.json(), [])) and "Scarbook-Pieces" in answer["Vary"]
