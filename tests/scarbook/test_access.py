"""Every address, as every kind of visitor. An address that `world.NEEDS` does not list fails here."""

import random
import re
from html import unescape
from itertools import accumulate
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import transaction
from django.test import Client

from scarbook.archive.writing import write_archive
from tests.factories import UserFactory
from tests.game import Game, without_tokens
from tests.matrix import SEED, usually
from tests.world import NEEDS, SECRET, World, routes

pytestmark = pytest.mark.django_db


@pytest.fixture
def world():
    return World()


def visit(client, method, address, data=None, **options):
    """The answer, with whatever the request did taken back."""
    cookies = client.cookies.copy()
    with transaction.atomic():
        data = parse_qs(urlsplit(address).query) if data is None and method == "post" else data
        response = getattr(client, method)(address, data, **options)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    return response


def test_every_address_has_its_needs_listed():
    assert {name for name, _ in routes()} == NEEDS.keys()


@pytest.mark.slow
def test_each_visitor_gets_in_only_where_they_should(world):
    open_to_all = {"nothing", "a link"}
    visitors = {
        "stranger": (Client(), open_to_all),
        "another campaign's GM": (Game().client(), open_to_all | {"an account", "a host"}),
        "another hero's player": (world.client("Nayair"), open_to_all | {"an account", "a seat"}),
        "the hero's player": (world.client("Korg"), open_to_all | {"an account", "a seat", "the hero"}),
        "the GM": (world.client(), set(NEEDS.values()) - {"the owner"}),
    }
    for name, arguments in routes():
        address = world.addresses(name, arguments)[0]
        for who, (client, has) in visitors.items():
            answers = [visit(client, method, address) for method in ("get", "post")]
            turned_away = [
                each.status_code in (403, 404, 405) or "sign-in/?next" in each.get("Location", "") for each in answers
            ]
            if NEEDS[name] != "nothing":
                assert all(turned_away) == (NEEDS[name] not in has), (name, who)
            if NEEDS[name] not in has and "seat" not in str(has):
                assert 403 not in [each.status_code for each in answers] or "campaign_id" not in arguments, (name, who)


@pytest.mark.slow
def test_no_id_of_another_campaign_works_in_ones_own(world):
    other = Game()
    client, before = other.client(), write_archive(world.campaign)
    world.arguments["campaign_id"] = [other.campaign.pk]
    for name, arguments in routes():
        has_targets = name in ("hit", "stabilize", "act", "preview", "attack", "attack-odds")
        if ("campaign_id" in arguments and len(arguments) > 1) or has_targets:
            address = world.addresses(name, arguments)[0]
            answers = client.get(address), client.post(address, parse_qs(urlsplit(address).query))
            assert {each.status_code for each in answers} <= {404, 405}, name
    assert write_archive(world.campaign) == before


def test_the_admin_is_for_each_gms_own_campaigns(world):
    base = f"/admin/campaign/campaign/{world.campaign.pk}"
    owner = Client()
    owner.force_login(UserFactory(username="owner", owner=True))
    for client in (Client(), world.client("Korg"), Game().client(), owner):
        for address in (f"{base}/change/", f"{base}/history/", f"{base}/delete/", "/admin/campaign/campaign/add/"):
            assert {client.get(address).status_code, client.post(address).status_code} <= {302, 403, 404}
        assert f"{base}/" not in client.get("/admin/campaign/campaign/").text
    assert [client.get("/admin/accounts/user/").status_code for client in (world.client(), owner)] == [403, 200]


def test_nothing_but_its_tokens_is_random_on_a_page(world, settings):
    """Or the tests that search pages for words would fail now and then."""
    pages = [world.url("new-character"), world.url("sheet", "Korg"), world.fight.get_absolute_url()]
    pages += [world.url("campaign"), f"/admin/campaign/campaign/{world.campaign.pk}/change/"]
    first = [world.client().get(page) for page in pages]
    settings.SECRET_KEY = "another"
    for page, before in zip(pages, first, strict=True):
        after = world.client().get(page)
        assert after.text != before.text and without_tokens(after) == without_tokens(before)


def secrets_in(response):
    text = unescape(without_tokens(response))
    # Anyone can write an illusion of their own, so the form for an attack always has that choice.
    if 'name="resisted_by"' in text:
        text = text.replace('<option value="illusory">Illusory</option>', "")
    found = {match[0] for match in SECRET.finditer(text)}
    # The rules explain illusions to every table, whether it has met one or not.
    explained = {"Illusory", "illusory", "illusion", "illusions"}
    return found - explained if response.request["PATH_INFO"].endswith("/rules/") else found


@pytest.mark.parametrize("ruleset", usually(["osr-mighty"], with_all=["osr-mighty", "osr-track"]))
@pytest.mark.slow
def test_no_secret_reaches_a_player_or_the_screen(ruleset):
    world = World(ruleset)
    addresses = [address for route in routes() for address in world.addresses(*route)]
    everyone = "&".join(f"helpers={pk}" for pk in world.ids.values())
    addresses.append(f"{world.url('preview')}?do=stabilize&attribute=smart&who={world.ids['Korg']}&{everyone}")
    addresses += [world.url("chronicle", who=pk) for pk in world.ids.values()]
    addresses += [world.url("chronicle", chapter=chapter.pk) for chapter in world.campaign.chapters.all()]
    addresses += [world.url("chronicle", after=0), world.url("chronicle", q="e")]
    addresses += [world.url("act", do=action.name, who=world.ids["Korg"]) for action in world.campaign.ruleset.actions]
    htmx = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{world.fight.get_absolute_url()}"}

    def found(client):
        answers = (
            visit(client, method, each, headers=sent)
            for each in addresses
            for method, sent in [("get", {}), ("post", htmx)]
        )
        return map(secrets_in, answers)

    for client in (Client(), world.client("Korg"), world.client("Nayair")):
        assert set().union(*found(client)) == set()
    # The markers are there to be found.
    assert any(len(so_far) >= 22 for so_far in accumulate(found(world.client()), set.union))


@pytest.mark.parametrize(("shown", "word", "hp"), [("nothing", "", None), ("words", "Hurt", None), ("numbers", "", 13)])
def test_the_gm_chooses_what_players_see_of_enemies_health(game, shown, word, hp):
    game.do("start", initiative={"Oumen": 1}).hit("Oumen", 7)
    type(game.campaign).objects.update(enemy_health=shown)
    page = game.client("Korg").get(game.fight.get_absolute_url())
    card = page.context["fight"].rows[0].card
    assert (card.word, card.health and card.health.hp, 'class="bar"' in page.text) == (word, hp, bool(hp))


NASTY = [
    "",
    " ",
    "-1",
    "0",
    "1",
    "9" * 30,
    "9" * 5000,
    "1.5",
    "word",
    "\0",
    "a\0b",
    "١٢",
    "²",
    "2d6",
    "on",
    "x" * 30_000,
]


@pytest.mark.parametrize("role", [pytest.param("GM", marks=pytest.mark.postgres), "player", "stranger"])
@pytest.mark.slow
def test_nonsense_in_any_form_is_never_a_server_error(world, role):
    rng, actions = random.Random(SEED + role), world.campaign.ruleset.actions
    client = {"GM": world.client(), "player": world.client("Korg"), "stranger": Client()}[role]
    addresses = [world.addresses(*route)[0] for route in routes()]
    addresses += [world.url("act", do=action.name, who=world.ids["Korg"]) for action in actions]
    addresses += [
        world.url("edit", "Korg", place=world.place("Korg")),
        f"/admin/campaign/campaign/{world.campaign.pk}/change/",
    ]
    stale = [
        "seen",
        "do",
        "who",
        "hero",
        "claim",
        "back",
        "token",
        "understood",
        "preview",
        "helpers",
        "q",
        "place",
        "of",
    ]
    for address in addresses:
        page = visit(client, "get", address).text
        usual = dict(re.findall(r'<(?:input|button)[^>]* name="([^"]+)"[^>]* value="([^"]*)"', page))
        usual = dict.fromkeys(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page), "1") | usual
        usual |= dict(re.findall(r'<select name="([^"]+)".*?<option value="([^"]*)"', page, re.DOTALL))
        for _ in range(usually(1, with_all=6 if role == "GM" else 2)):
            spoilt = rng.sample([*usual, *stale], rng.randint(1, 3))
            data = {**usual, **parse_qs(urlsplit(address).query)} | {name: rng.choice(NASTY) for name in spoilt}
            for method in ("get", "post"):
                assert visit(client, method, urlsplit(address).path, data).status_code < 500


def test_every_page_has_a_strict_policy_and_secret_links_stay_out_of_referrers(world):
    for address in (world.url("campaign"), "/admin/", "/nowhere/", world.tokens["screen"]):
        policy = world.client().get(address)["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    assert {Client().get(link)["Referrer-Policy"] for link in world.tokens.values()} == {"strict-origin"}
