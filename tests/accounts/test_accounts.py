import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.links import owner_link, password_link
from accounts.models import User
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
NEW = {"username": "mara", "password1": "long enough", "password2": "long enough"}


def test_the_owners_link_works_once_and_no_other_works_at_all(client):
    link = owner_link()
    assert client.post("/welcome/guess/", NEW).status_code == 404
    assert "Try the sample fight" in client.post(link, NEW, follow=True).text
    assert Client().post(link, NEW | {"username": "thief"}).status_code == 404
    assert "Try the sample fight" in Client().post(link, NEW, follow=True).text
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("mara", True)]
    assert owner_link() == ""


def test_a_password_link_works_once(client):
    link = password_link(UserFactory(username="mara", password="forgotten"))
    form = client.get(link).url
    client.post(form, {"new_password1": "remembered", "new_password2": "remembered"})
    assert User.objects.get().check_password("remembered")
    assert "used up" in Client().get(link, follow=True).text


def test_a_password_link_tells_someone_who_is_shut_out_and_is_not_used_up(client):
    form = client.get(password_link(UserFactory(username="mara", password="forgotten"))).url
    User.objects.update(is_active=False)
    new = {"new_password1": "remembered", "new_password2": "remembered"}
    assert "shut out" in client.get(form).text and "shut out" in client.post(form, new, follow=True).text
    assert "shut out" not in Client().get(form).text
    assert User.objects.get().check_password("forgotten")
    User.objects.update(is_active=True)
    assert client.post(form, new).status_code == 302


def test_a_guest_can_add_a_password_and_keeps_their_seat(game):
    client = game.client("Korg")
    client.post("/account/", NEW)
    assert client.get(game.url("sheet", "Korg")).status_code == 200
    other = Client()
    other.post("/sign-in/", {"username": "mara", "password": "long enough"})
    assert other.get(game.url("sheet", "Korg")).status_code == 200


def test_a_sign_in_lasts_a_year_and_is_renewed_once_a_day(game):
    client = game.client()
    assert client.get("/").cookies["scarbook_session"]["max-age"] == 365 * 24 * 3600
    assert "scarbook_session" not in client.get("/").cookies


def sign_in(username, password="long enough"):
    """The status of the answer, and who is then signed in."""
    client = Client()
    status = client.post("/sign-in/", {"username": username, "password": password}).status_code
    return status, get_user(client).get_username()


@pytest.mark.parametrize(("name", "typed"), [("Gina", "gina"), ("gina", "GINA"), ("Émile", "émile")])
def test_a_username_is_the_same_in_any_case(game, name, typed):
    User.objects.create_user(name, password="long enough")
    assert sign_in(typed) == (302, name)
    assert sign_in(typed, "LONG ENOUGH") == (200, "")
    assert "already has this username" in game.client("Korg").post("/account/", NEW | {"username": typed}).text


def test_two_accounts_that_differ_only_in_case_each_keep_their_own_name_and_lock():
    User.objects.create_user("Gina", password="long enough")
    User.objects.create_user("gina", password="quite another")
    assert [sign_in("Gina"), sign_in("GINA"), sign_in("gina")] == [(302, "Gina"), (302, "Gina"), (200, "")]
    for _ in range(5):
        assert sign_in("gina", "quite another") == (302, "gina")
        sign_in("Gina", "wrong")
    assert sign_in("Gina") == (429, "")


@pytest.mark.parametrize("has_an_account", [True, False])
def test_the_lock_out_counts_every_spelling_as_one(has_an_account):
    if has_an_account:
        User.objects.create_user("Gina", password="long enough")
    statuses = [sign_in(typed, "wrong")[0] for typed in ("gina", "Gina", "GINA", "gIna", "ginA")]
    assert statuses == [200, 200, 200, 200, 429]
    assert sign_in("Gina") == (429, "")


def test_each_way_to_set_a_password_says_once_that_it_is_saved(game):
    saved, client = "Your new password is saved. On other devices, sign in with it as mara.", game.client("Korg")
    assert saved in client.post("/account/", NEW, follow=True).text
    assert saved not in client.get("/").text
    new = {"new_password1": "remembered", "new_password2": "remembered"}
    assert saved not in client.post("/account/", new | {"old_password": "wrong"}, follow=True).text
    assert saved in client.post("/account/", new | {"old_password": "long enough"}, follow=True).text
    other = Client()
    form = other.get(password_link(User.objects.get(username="mara"))).url
    assert saved in other.post(form, new, follow=True).text
