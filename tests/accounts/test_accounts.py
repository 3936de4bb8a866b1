import pytest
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
