"""Whoever has lost a hero, a seat or a link is told what to do next, and nothing more."""

import re

import pytest
from django.test import Client

from campaign.links import standing_link
from campaign.models import Claim
from rulesets import RULESETS
from tests.casts import NAYAIR
from tests.factories import UserFactory
from tests.game import without_tokens

pytestmark = pytest.mark.django_db


def words(response):
    return " ".join(without_tokens(response).split())


def offer_on(page):
    """The address that the offer of another hero leads to, if the page has one."""
    found = re.search(r'id="next-hero".*?href="([^"]+)"', page.text, re.DOTALL)
    return found and found[1]


def sheet_link_on(page):
    found = re.search(r'href="([^"]+)"[^>]*>Sheet<', page.text)
    return found and found[1]


def test_the_navigation_leads_a_player_to_their_own_sheet(game):
    rules = game.url("rules")
    for hero in ("Korg", "Nayair"):
        page = game.client(hero).get(rules)
        assert (sheet_link_on(page), offer_on(page)) == (game.url("sheet", hero), None)
    page = game.client().get(rules)
    assert (sheet_link_on(page), offer_on(page)) == (None, None)


@pytest.mark.parametrize("way", ["pick", "make"])
def test_a_player_whose_hero_died_takes_another_in_the_same_seat(game, way):
    client, seat = game.client("Korg"), game.seat("Korg")
    page = client.get(game.correct("Korg", status="dead").url("sheet", "Korg"))
    assert "Your hero has died" in page.text and sheet_link_on(page) == game.url("sheet", "Korg")
    choices = offer_on(page)
    page = client.get(choices)
    assert "Your name" not in page.text and "I play Korg" not in page.text
    if way == "pick":
        page = client.post(f"{choices}pick/", {"hero": game.ids["Nayair"]}, follow=True)
    else:
        page = client.post(client.post(f"{choices}new/", {}).url, {"name": "Pell", **NAYAIR}, follow=True)
    assert page.context["theirs"] and page.context["viewer"] == seat
    assert (sheet_link_on(page), offer_on(page)) == (page.request["PATH_INFO"], None)


def test_a_player_who_undid_making_their_hero_makes_them_again(game):
    client = Client()
    client.post(f"{standing_link(game.campaign, 'join')}hero/", {"player": "Sam", "name": "Pell", **NAYAIR})
    page = client.post(game.url("undo"), {"seen": game.campaign.entries.latest("pk").pk}, follow=True)
    assert "You have no hero" in page.text and not sheet_link_on(page)
    assert client.post(f"{offer_on(page)}hero/", {"name": "Pell", **NAYAIR}, follow=True).context["theirs"]


def test_the_offer_of_a_hero_is_no_way_in_for_anyone_else(game):
    choices = offer_on(game.correct("Korg", status="dead").client("Korg").get(game.url("campaign")))
    assert choices != standing_link(game.campaign, "join")
    stranger = Client()
    stranger.force_login(UserFactory())
    for client in (Client(), stranger):
        for answer in (
            client.get(choices),
            client.post(f"{choices}hero/", {"player": "Kim", "name": "Pell", **NAYAIR}),
        ):
            assert (answer.status_code, words(answer)) == (404, words(client.get("/join/999/")))


@pytest.mark.parametrize("changes", [{"status": "dead"}, {"role": "villain"}])
def test_no_offer_tells_a_player_what_became_of_their_hidden_hero(game, changes):
    client = game.client("Korg")
    game.character("Korg").hide(True, by=game.gm)
    page = client.get(game.correct("Korg", **changes).url("campaign"))
    assert (sheet_link_on(page), offer_on(page)) == (None, None)


def test_a_browser_that_has_forgotten_its_seat_is_told_to_scan_the_code(game):
    before_the_form = words(Client().get(game.url("sheet", "Korg"), follow=True)).partition("<form")[0]
    assert "Scan the table's QR code" in before_the_form and "scarbook link" not in before_the_form


@pytest.mark.parametrize("way", ["join", "invitation"])
def test_someone_with_a_password_signs_in_on_the_way_to_a_seat(game, way):
    user, client = UserFactory(username="sam", password="long enough"), Client()
    link = standing_link(game.campaign, "join") if way == "join" else game.seat("Korg").invite()
    sign_in = re.search(r'href="([^"]+)">Sign in<', client.get(link).text)[1]
    assert client.post(sign_in, {"username": "sam", "password": "long enough"}).url == link
    assert ">Sign in<" not in client.get(link).text
    client.post(f"{link}pick/" if way == "join" else link, {"player": "Sam", "hero": game.ids["Korg"]})
    assert game.character("Korg").player.user == user


@pytest.fixture
def asking(game):
    """A new browser that has asked for the seat of Korg, who is hidden, and the page on which it waits."""
    game.seat("Korg")
    game.character("Korg").hide(True, by=game.gm)
    client, link = Client(), standing_link(game.campaign, "join")
    page = without_tokens(client.get(link))
    assert "My hero is not listed" in page and "Korg" not in page
    return client, client.post(f"{link}unlisted/", {"player": "Sam"}).url


def test_the_player_of_a_hidden_hero_asks_for_their_seat_and_the_gm_says_which(game, asking):
    (client, waiting), seat = asking, game.seat("Korg")
    assert "Korg" not in without_tokens(client.get(waiting))
    assert f'<option value="{seat.pk}">' in game.client().get(game.url("campaign")).text
    game.client().post(game.url("claim", Claim.objects.get().pk), {"approved": "on", "seat": seat.pk})
    page = client.get(waiting, follow=True)
    assert page.context["viewer"] == seat and "hidden your hero" in page.text


def test_a_request_that_names_no_seat_never_gets_a_gms(game, asking):
    decide, gm = game.url("claim", Claim.objects.get().pk), game.client()
    for seat in ("", game.gm.pk):
        assert gm.post(decide, {"approved": "on", "seat": seat}).status_code == 422
    assert gm.post(decide).status_code == 302
    client, waiting = asking
    assert "did not approve" in client.get(waiting).text
    assert client.get(game.url("campaign")).status_code == 404


def test_only_those_who_knew_of_a_campaign_are_told_that_it_is_retired(game):
    player, stranger = game.client("Korg"), Client()
    stranger.force_login(UserFactory())
    links = [standing_link(game.campaign, "join"), standing_link(game.campaign, "screen"), game.seat("Nayair").invite()]
    game.campaign.retire(True)
    for answer in (player.get(game.url("sheet", "Korg")), *map(Client().get, links)):
        assert answer.status_code == 404 and "This campaign is retired" in answer.text and "QR" not in answer.text
    home = words(player.get("/"))
    assert "A test" in home and "Its GM can bring it back" in home
    assert "no seat" not in home and "Delete" not in home
    assert words(stranger.get(game.url("campaign"))) == words(stranger.get("/campaigns/999/"))
    assert words(stranger.get(f"/screen/{game.campaign.pk}-guess/")) == words(stranger.get("/screen/999-guess/"))


@pytest.mark.parametrize(("kind", "advice"), [("screen", "on the Players page"), ("join", "new QR code")])
def test_a_replaced_link_says_where_the_new_one_is(game, kind, advice):
    link = standing_link(game.campaign, kind)
    game.campaign.replace_link(kind)
    page = words(Client().get(link))
    assert advice in page and "your seat has moved" not in page


@pytest.mark.parametrize("way", ["invite", "relink", "invite-gm"])
def test_a_new_invitation_says_that_it_cancels_the_last(game, way):
    arguments = {"invite": ["Korg"], "relink": [game.seat("Nayair").pk], "invite-gm": []}[way]
    gm, warning = game.client(), "A new link cancels"
    assert warning not in gm.get(game.url("players")).text
    first = gm.post(game.url(way, *arguments))
    assert warning in gm.get(game.url("players")).text
    second = gm.post(game.url(way, *arguments))
    assert ["no longer works" in words(each) for each in (first, second)] == [False, True]


@pytest.mark.parametrize("view", ["act", "attack", "menu"])
def test_an_action_on_someone_who_is_gone_says_so(game, view):
    gone, htmx = game.ids["Oumen"], {"HX-Request": "true"}
    game.character("Oumen").retire(by=game.gm)
    address = game.url(view, gone) if view == "menu" else game.url(view)
    answer = game.client().post(address, {"do": "damage", "amount": 1, "who": gone, "by": gone}, headers=htmx)
    assert "no longer" in words(answer) and "no such page" not in words(answer)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_page_of_a_new_campaign_offers_the_next_step(client, ruleset):
    client.force_login(UserFactory(owner=True))
    home = client.post("/campaigns/new/", {"name": "Ashes", "ruleset": ruleset}).url
    steps = {
        "": ["New character", "Invite the table"],
        "adventures/": ["New adventure"],
        "bestiary/": ["New creature"],
        "chronicle/": ["Begin with the party"],
        "memorial/": ["Back to the party"],
        "players/": ["Open it"],
    }
    for page, links in steps.items():
        text = words(client.get(home + page))
        assert [link for link in links if f">{link}</a>" not in text] == [], page
