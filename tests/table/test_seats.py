import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts.models import User
from campaign.links import standing_link
from campaign.models import Claim, Invitation
from table.seats.seating import decide_claim
from tests.casts import KORG, NAYAIR, OUMEN
from tests.factories import UserFactory
from tests.game import Game

pytestmark = pytest.mark.django_db


def table_link(game, kind="join"):
    game.campaign.lock()
    return standing_link(game.campaign, kind)


def link_in(response):
    return response.context["share"]["link"]


def test_an_invitation_is_spent_by_posting_once_and_expires(game):
    link = link_in(game.client().post(game.url("invite", "Korg")))
    assert link.split("/")[-2] not in Invitation.objects.get().digest
    assert Client().get(link).status_code == 200
    assert "Send it on" in game.client().post(link).text
    assert Client().post(link).url == game.url("sheet", "Korg")
    assert Client().post(link).status_code == 404
    late = link_in(game.client().post(game.url("invite", "Nayair")))
    Invitation.objects.update(expires=timezone.now())
    assert Client().post(late).status_code == 404


def test_a_player_types_a_name_and_picks_a_free_hero(game):
    first, second = Client(), Client()
    assert first.post(f"{table_link(game)}pick/", {"player": "Sam", "hero": game.ids["Korg"]}).url == game.url(
        "sheet", "Korg"
    )
    assert first.get(table_link(game)).url == game.url("sheet", "Korg")
    users = User.objects.count()
    for hero in ("Korg", "Oumen"):
        assert "not free" in second.post(f"{table_link(game)}pick/", {"player": "Kim", "hero": game.ids[hero]}).text
    assert User.objects.count() == users
    game.act(first, "damage", "Korg", amount=1)
    assert game.campaign.entries.latest("pk").author == "Sam"


def test_a_player_makes_a_hero_and_no_refusal_names_a_hidden_character():
    game = Game(Korg=KORG, Oumen=OUMEN, Viper=OUMEN | {"hidden": True}).do("start", initiative={"Oumen": 1})
    client, address = Client(), table_link(game) + "hero/"
    for name in ("Korg", "Oumen"):
        assert f"{name} already" in client.post(address, {"player": "Sam", "name": name, **NAYAIR}).text
    sheet = client.post(address, {"player": "Sam", "name": "Viper", "role": "villain", **NAYAIR}, follow=True)
    assert (sheet.context["controlled"], sheet.context["card"].role) == (True, "")


@pytest.mark.parametrize("approved", [True, False])
def test_a_player_on_a_new_device_asks_for_their_seat(game, approved):
    old, new, sheet = game.client("Korg"), Client(), game.url("sheet", "Korg")
    assert "I play Korg" in new.get(table_link(game)).text
    waiting = new.post(f"{table_link(game)}ask/", {"hero": game.ids["Korg"]}).url
    assert new.get(sheet).status_code == 404
    assert "I play Korg" in game.client().get(game.url("campaign")).text
    game.client().post(game.url("claim", Claim.objects.get().pk), {"approved": "on"} if approved else {})
    assert (new.get(waiting).status_code, old.get(sheet).status_code) == ((302, 404) if approved else (200, 200))
    assert not Claim.objects.exists()


def test_a_new_link_gives_the_seat_and_never_the_account(game):
    elsewhere, seat = Game(), game.seat("Korg")
    elsewhere.campaign.add_seat("Also here", seat.user)
    old, new = game.client("Korg"), Client()
    new.post(link_in(game.client().post(game.url("relink", seat.pk))))
    pages = game.url("campaign"), elsewhere.url("campaign")
    assert [client.get(page).status_code for client in (new, old) for page in pages] == [200, 404, 404, 200]


def test_a_second_gm_runs_this_campaign_and_nothing_else(game):
    client = Client()
    client.post(link_in(game.client().post(game.url("invite-gm"))), {"player": "Ro"})
    assert client.get(f"/admin/campaign/campaign/{game.campaign.pk}/change/").status_code == 200
    assert client.get("/campaigns/new/").status_code == 403
    assert client.get("/admin/accounts/user/").status_code == 403
    assert client.post(game.url("remove-seat", game.campaign.members.get(name="Ro").pk)).status_code == 404


def test_the_owner_invites_a_gm_who_can_start_campaigns(client):
    client.force_login(UserFactory(username="owner", owner=True))
    guest = Client()
    assert guest.post(link_in(client.post("/invite-host/"))).url == "/account/"
    assert guest.get("/campaigns/new/").status_code == 200
    assert guest.post("/invite-host/").status_code == 403


def test_a_hero_is_moved_and_a_player_removed(game):
    korg, nayair = game.client("Korg"), game.client("Nayair")
    seat = game.seat("Korg")
    game.client().post(game.url("hand-over", "Korg"), {"player": game.seat("Nayair").pk})
    assert [game.act(client, "damage", "Korg", amount=1).status_code for client in (korg, nayair)] == [403, 302]
    game.client().post(game.url("remove-seat", seat.pk))
    assert korg.get(game.url("campaign")).status_code == 404


@pytest.mark.parametrize("kind", ["join", "screen"])
def test_a_replaced_link_stops_working_and_the_other_does_not(game, kind):
    links = {each: table_link(game, each) for each in ("join", "screen")}
    game.client().post(game.url("replace-link"), {"kind": kind})
    assert {each for each, link in links.items() if Client().get(link).status_code == 404} == {kind}
    assert Client().get(table_link(game, kind)).status_code == 200
    assert Client().get(table_link(game, "screen").replace("screen", "join")).status_code == 404


def test_read_only_sheets_show_everything_and_change_nothing(game):
    client = game.hit("Korg", 10, 6).client("Korg")
    type(game.campaign).objects.update(read_only=True)
    text = client.get(game.url("sheet", "Korg")).text
    assert "Countdown 2" in text and "hx-post" not in text
    assert game.act(client, "fate", "Korg").status_code == 403
    assert client.post(game.url("notes", "Korg"), {"notes": "x"}).status_code == 403


def test_a_player_helps_with_their_own_hero_only_and_cannot_use_the_gms_options(game):
    client = game.hit("Korg", 10, 6).client("Nayair")
    check = {"attribute": "smart", "roll": 11}
    assert game.act(client, "stabilize", "Korg", by=game.ids["Oumen"], **check).status_code == 422
    game.act(client, "stabilize", "Korg", by=game.ids["Nayair"], critical="wake", **check)
    game.expect("Korg", status="stable")
    assert game.act(client, "damage", "Nayair", amount=1, type="illusory", illusion="x").status_code == 422


def test_the_players_page_says_who_can_connect(game, settings, monkeypatch):
    assert "Only this computer can connect" in game.client().get(game.url("players")).text
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
    monkeypatch.setattr("web.network.lan_address", lambda: "192.0.2.7")
    text = game.client().get(game.url("players"), headers={"Host": "127.0.0.1:8000"}).text
    assert "Only this computer" not in text and "http://192.0.2.7:8000/join/" in text


def test_revealing_someone_reveals_nothing_that_they_did_while_hidden(game):
    player, oumen = game.seat("Korg"), game.character("Oumen")
    game.do("start", initiative={"Oumen": 2, "Korg": 1})
    oumen.hide(True, by=game.gm)
    assert "Oumen" not in game.hit("Oumen", 1).log(player) and "The GM's turn." in game.log(player)
    oumen.hide(False, by=game.gm)
    assert "Oumen is revealed." in game.log(player) and "Oumen is hit" not in game.log(player)


def test_the_links_of_a_gm_who_is_removed_stop_working(game):
    second = Client()
    second.post(link_in(game.client().post(game.url("invite-gm"))), {"player": "Ro"})
    to_a_players_seat = link_in(second.post(game.url("relink", game.seat("Korg").pk)))
    game.client().post(game.url("remove-seat", game.campaign.members.get(name="Ro").pk))
    assert second.post(to_a_players_seat).status_code == 404


def test_old_links_and_claims_do_not_follow_a_player_who_becomes_a_gm(game):
    link = link_in(game.client().post(game.url("relink", game.seat("Korg").pk)))
    Client().post(f"{table_link(game)}ask/", {"hero": game.ids["Korg"]})
    game.client("Korg").post(link_in(game.client().post(game.url("invite-gm"))))
    assert (Client().post(link).status_code, Claim.objects.count()) == (404, 0)


def test_someone_revealed_later_is_not_in_the_fight_that_they_spent_hidden(game):
    address = game.do("start", initiative={"Oumen": 2, "Korg": 1}).fight.get_absolute_url()
    game.character("Oumen").hide(True, by=game.gm)
    game.do("end").character("Oumen").hide(False, by=game.gm)
    assert 'data-character="Oumen"' not in game.client("Korg").get(address).text


def test_the_player_of_a_dead_hero_is_approved_too(game):
    game.correct("Korg", status="dead").seat("Korg")
    client = Client()
    waiting = client.post(f"{table_link(game)}ask/", {"hero": game.ids["Korg"]}).url
    decide_claim(Claim.objects.get(), approved=True)
    assert client.get(waiting).url == game.url("sheet", "Korg")


def test_a_second_gm_can_neither_remove_the_founder_nor_take_their_seat(game):
    second = Client()
    second.post(link_in(game.client().post(game.url("invite-gm"))), {"player": "Ro"})
    for way in ("remove-seat", "relink"):
        assert "started this campaign" in second.post(game.url(way, game.gm.pk)).text
    assert game.url("remove-seat", game.gm.pk) not in second.get(game.url("players")).text
    assert (Invitation.objects.count(), game.client().get(game.url("players")).status_code) == (0, 200)


def test_a_request_for_a_seat_never_wears_the_players_name_and_says_who_would_lose_it(game):
    seat, stranger = game.seat("Korg"), Client()
    waiting = stranger.post(f"{table_link(game)}ask/", {"hero": game.ids["Korg"]}, follow=True).text
    banner = " ".join(game.client().get(game.url("campaign")).text.split())
    assert "Someone on a new device says" in banner
    assert f"{escape(seat.name)} loses the seat" in banner
    assert all(f"<b>{Claim.objects.get().code}</b>" in page for page in (waiting, banner))


@pytest.mark.parametrize("way", ["the link is replaced", "they choose again", "they pick a hero", "they make one"])
def test_a_request_for_a_seat_is_withdrawn_when(game, way):
    game.seat("Korg")
    stranger, link = Client(), table_link(game)
    stranger.post(f"{link}ask/", {"hero": game.ids["Korg"]})
    claim = Claim.objects.get()
    client, address, data = {
        "the link is replaced": (game.client(), game.url("replace-link"), {"kind": "join"}),
        "they choose again": (stranger, f"{link}withdraw/", {}),
        "they pick a hero": (stranger, f"{link}pick/", {"player": "Kim", "hero": game.ids["Nayair"]}),
        "they make one": (stranger, f"{link}hero/", {"player": "Kim", "name": "Pell", **NAYAIR}),
    }[way]
    assert client.post(address, data).status_code == 302
    assert game.client().post(game.url("claim", claim.pk), {"approved": "on"}).status_code == 404
    assert game.client("Korg").get(game.url("sheet", "Korg")).context["controlled"]


@pytest.mark.parametrize("way", ["invitation", "pick", "make"])
@pytest.mark.parametrize("then", ["get", "post"])
def test_a_newcomer_whose_answer_was_lost_has_the_seat_when_they_reload_or_tap_again(game, way, then):
    address, data = {
        "invitation": (game.character("Korg").get_or_create_seat().invite(), {}),
        "pick": (f"{table_link(game)}pick/", {"player": "Sam", "hero": game.ids["Korg"]}),
        "make": (f"{table_link(game)}hero/", {"player": "Sam", "name": "Pell", **NAYAIR}),
    }[way]
    phone, lost = Client(), Client()
    phone.get(address)
    lost.cookies.update(phone.cookies)
    lost.post(address, data)
    assert getattr(phone, then)(address, data, follow=True).context["theirs"]
    assert User.objects.count() == 2
    assert not phone.cookies["scarbook_newcomer"].value
