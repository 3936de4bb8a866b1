"""What the table does all evening reads no more than it must, however many are in the fight."""

import pytest
from django.test import Client

from campaign.links import standing_link
from tests.game import Game

# Within a test's own transaction, nothing is shared between the viewers of a version.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite_only]

SHEET = {"max_hp": 99, "mighty": 4, "deft": 3, "smart": 2, "defense": 4, "attacks": ["Axe +20, 1d6"]}
# The session and its user, and then the page's own.
CONSOLE = 2 + 9


@pytest.fixture(params=[1, 6], ids=["one a side", "six a side"])
def game(request):
    cast = {f"{role}{n}": SHEET | {"role": role} for role in ("hero", "npc") for n in range(request.param)}
    game = Game(**cast)
    assert not game.attempt("start", initiative={name: place for place, name in enumerate(cast)})
    assert not game.attempt("damage", "hero0", amount=1)
    return game


def signed_in(game, player=None):
    """The first request of a day also renews the sign-in."""
    client = game.client(player)
    client.get("/account/")
    return client


def test_an_action_with_the_console_that_answers_it(game, django_assert_num_queries):
    gm, fight = signed_in(game), game.fight
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{fight.get_absolute_url()}"}
    hero, npc = game.ids["hero0"], game.ids["npc0"]
    for address, data, count in [
        (game.url("undo"), {"seen": game.campaign.entries.latest("pk").pk}, 13),
        (game.url("act"), {"do": "damage", "who": hero, "amount": 1}, 17),
        (game.url("attack"), {"by": npc, "with": "Axe", "who": hero}, 22),
        # One of these forgets the attack that was made.
        (game.url("next-turn", fight.pk), {"seen": fight.turn_version}, 19),
    ]:
        with django_assert_num_queries(count + CONSOLE):
            answer = gm.post(address, data | {"token": address}, headers=headers)
        assert answer.status_code == 200 and "fight" in answer.context


def test_the_pages_that_follow_an_action(game, django_assert_num_queries):
    for client, address, count in [
        (signed_in(game), game.fight.get_absolute_url(), CONSOLE),
        (signed_in(game, "hero0"), game.url("sheet", "hero0"), 10),
        # The sheet has read the party for it.
        (Client(), standing_link(game.campaign, "screen"), 6),
    ]:
        with django_assert_num_queries(count):
            assert client.get(address).status_code == 200
