"""Two Scarbooks on one host share a browser's cookies, whatever their ports."""

import re
import shutil

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.cookies import name_cookies
from accounts.models import User
from tests.server import SCENES, Server, Visitor

SQLITE = {"DATABASE_URL": ""}


@pytest.fixture
def move_to_port(settings):
    # Any change through this fixture makes it put all the settings back afterwards.
    settings.SESSION_COOKIE_NAME = "scarbook_session"
    return name_cookies


def sits_down(server, cookies):
    """Returns a GM whose browser holds these cookies, and what a form on their open page would send."""
    gm, link = Visitor(server), server.keep(SCENES / "training.toml")["gm"]
    gm.cookies = cookies
    gm.page = gm.ask(link, b"", headers=token_in(gm.ask(link)[1]))[2]["Location"]
    return gm, token_in(gm.ask(gm.page)[1])


def token_in(page):
    return {"X-CSRFToken": re.search(r'name="csrfmiddlewaretoken"\s+value="(\w+)"', page)[1]}


def can_act(gm, token):
    return gm.ask("/outcome/", {"token": "any"}, htmx=True, headers=token)[0] == 200


@pytest.mark.slow
def test_signing_in_to_a_second_scarbook_or_a_copy_leaves_the_first_signed_in(tmp_path):
    cookies = {}
    with Server(tmp_path / "first", env=SQLITE) as first:
        gm, token = sits_down(first, cookies)
        first.stop()
        shutil.copytree(first.data, tmp_path / "copy")
        first.start()
        with Server(tmp_path / "second", env=SQLITE) as second:
            assert can_act(*sits_down(second, cookies))
            assert can_act(gm, token)
        with Server(tmp_path / "copy", env=SQLITE) as copy:
            moved = Visitor(copy)
            moved.cookies = cookies
            status, page, _ = moved.ask(gm.page)
            assert status == 200
            moved.ask("/sign-out/", {}, headers=token_in(page))
            assert moved.ask(gm.page)[0] == 302
            assert can_act(*sits_down(copy, cookies))
            assert can_act(gm, token)


def test_a_guest_keeps_their_seat_through_an_upgrade_and_each_change_of_port(game, move_to_port, settings):
    guest, sheet = game.client("Korg"), game.url("sheet", "Korg")
    guest.get(sheet)
    for port in ("8000", "8001"):
        move_to_port(port)
        answer = guest.get(sheet)
        assert answer.status_code == 200
        assert answer.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == settings.SESSION_COOKIE_AGE
    # This replaces the sign-in, which leaves the first port's cookie out of date.
    guest.post("/account/", {"username": "mara", "password1": "long enough", "password2": "long enough"})
    move_to_port("8000")
    assert guest.get(sheet).status_code == 200
    guest.post("/sign-out/")
    assert guest.get(sheet).status_code == 302


def test_a_sign_in_that_djangos_own_store_wrote_still_works(game, settings):
    ours, settings.SESSION_ENGINE = settings.SESSION_ENGINE, "django.contrib.sessions.backends.db"
    browser = game.client()
    settings.SESSION_ENGINE = ours
    assert browser.get("/account/").status_code == 200


def test_a_newcomer_whose_answer_was_lost_before_an_upgrade_has_the_seat(game, move_to_port):
    invitation, phone, lost = game.character("Korg").get_or_create_seat().invite(), Client(), Client()
    phone.get(invitation)
    lost.cookies.update(phone.cookies)
    lost.post(invitation)
    move_to_port("8000")
    assert phone.get(invitation, follow=True).context["theirs"]
    assert User.objects.count() == 2
    assert not phone.cookies["scarbook_newcomer"].value


def test_another_scarbooks_cookies_are_left_alone_and_cost_no_query(game, move_to_port, django_assert_num_queries):
    move_to_port("8000")
    browser = game.client()
    browser.get("/")
    theirs = {"scarbook_session": "abcdefgh1", "scarbook_session_2": "\0", "scarbook_newcomer_2": "waiting"}
    with CaptureQueriesContext(connection) as alone:
        browser.get("/account/")
    usual = len(alone)
    browser.cookies.load(theirs)
    with django_assert_num_queries(usual):
        assert not browser.get("/account/").cookies.keys() & theirs.keys()
    stranger = Client()
    stranger.cookies.load(theirs)
    answer = stranger.get("/account/")
    assert answer.status_code == 302 and not answer.cookies.keys() & theirs.keys()
