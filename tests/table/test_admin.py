import re

import pytest

from accounts.models import User
from tests.factories import UserFactory
from tests.game import Game, without_tokens

pytestmark = pytest.mark.django_db


def address(game):
    return f"/admin/campaign/campaign/{game.campaign.pk}/change/"


def save(game, stale=None, **changes):
    """Send the settings page as it stands, or as it once stood, but for these changes."""
    client = game.client()
    context = (stale or client.get(address(game))).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    data = {field.html_name: field.value() for form in forms for field in form}
    data |= {f"initial-{name}": "" if value is None else str(value) for name, value in data.items()}
    data |= {name.replace("__", "-"): value for name, value in changes.items()}
    response = client.post(address(game), {name: v for name, v in data.items() if v is not None and v is not False})
    game.campaign.lock()
    return response


def test_the_party_recovers_at_the_rates_that_the_gm_sets(game):
    game.hit("Korg", 10, 4)
    new = {"genres__5__name": "Grim", "genres__5__wounds": "never", "genres__5__wound_nights": 1}
    save(game, genres__2__wounds="3", genres__TOTAL_FORMS=6, genres__5__hp="1d4", genres__5__hp_nights=2, **new)
    game.do("rest", days=1).expect("Korg", wounds=1, hp=0)
    assert "Sword & Sorcery: wounds 3 a night, HP 1 a night" in game.log()
    save(game, genre=game.campaign.genres.get(name="Grim").pk)
    game.do("rest", days=2, rolls={"Korg": [4]}).expect("Korg", wounds=1, hp=4)
    assert "d4 cannot show 5" in game.refuses("rest", days=2, rolls={"Korg": [5]})


def test_an_edit_touches_no_other_table_and_stays_off_the_undo_stack(game):
    other = Game()
    game.do("wait", hours=5).hit("Korg", 1).do("undo")
    save(game, scar_table="1-3 Nose\n4 Tail", stable_rest_only=True, genres__0__hp="2")
    assert game.campaign.settings["stable_rest_only"] and game.campaign.hour == 5
    game.do("redo").hit("Korg", 9, 5).do("roll", "Korg", roll=4).expect("Korg", scars=["Tail"])
    assert other.campaign.genres.first().cells["hp"] == "all"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"genres__0__hp": "lots"}, "Give a whole number"),
        ({"genres__0__hp_nights": 0}, "greater than or equal to 1"),
        ({"genres__0__name": "horror"}, "Another genre has this name"),
        ({"genres__2__DELETE": "on"}, "Sword &amp; Sorcery"),
        ({"scar_table": "1 Face\n3 Gut"}, "Line 2"),
        ({"ruleset_id": "atomic"}, "cannot move to another game"),
    ],
)
def test_nonsense_is_refused_and_nothing_is_saved(game, changes, message):
    response = save(game, name="Renamed", **changes)
    assert message in str(response.context["errors"]).replace("& ", "&amp; ")
    assert game.campaign.name == "A test"


def test_another_campaigns_genre_cannot_be_chosen_or_edited(game):
    theirs = Game().campaign.genre
    assert save(game, genre=theirs.pk).context["errors"]
    save(game, genres__0__id=theirs.pk, genres__0__hp="77")
    theirs.refresh_from_db()
    assert theirs.cells["hp"] == "1"


def test_a_campaign_moves_between_wound_systems_only_while_nobody_is_dying(game):
    game.hit("Korg", 10, 6)
    assert "cannot change while Korg is dying" in save(game, ruleset_id="osr-track").text
    save(game.do("fate", "Korg"), ruleset_id="osr-track")
    assert game.campaign.ruleset_id == "osr-track"
    game.refuses("undo")
    assert "Flat wound check" in game.client().get(address(game)).text


def test_an_empty_campaign_can_change_its_game(game):
    game.campaign.characters.all().delete()
    save(game, ruleset_id="atomic")
    save(game, raise_dead_trait_loss=3)
    assert game.campaign.settings == {"raise_dead_trait_loss": 3}


@pytest.mark.parametrize(
    ("ruleset", "hero", "foreign"),
    [
        (
            "atomic",
            "Jax",
            [
                "OSR",
                "Mighty",
                "genre",
                "wound",
                "scar table",
                "scars",
                "soak",
                "stabilize",
                "fate",
                "subdual",
                "death's door",
            ],
        ),
        ("osr-track", "Korg", ["Atomic", "Trait", "Raise Dead", "Death Limit", "Revive Check", "Area damage"]),
    ],
)
def test_nothing_of_one_game_shows_in_the_other(ruleset, hero, foreign):
    game = Game(ruleset).do("start", initiative={hero: 1}).hit(hero, 40, 1)
    client = game.client()
    pages = [game.url(name) for name in ("campaign", "rules", "rest", "new-character", "chronicle")]
    pages += [game.url(name, hero) for name in ("sheet", "correct", "menu")]
    for page in [*pages, game.fight.get_absolute_url(), game.url("memorial"), address(game), "/admin/"]:
        # Nobody reads the name of a stylesheet.
        text = re.sub(r'"/static/\S+\.css"', "", without_tokens(client.get(page)))
        text = text.lower().replace("portrait", "picture")
        assert [word for word in foreign if word.lower() in text] == [], page


def test_a_browsers_line_ends_are_no_edit(game):
    save(game, scar_table=game.campaign.scar_table.replace("\n", "\r\n"))
    assert "settings" not in game.log()


def test_a_page_left_open_saves_only_what_was_changed_on_it(game):
    stale = game.client().get(address(game))
    save(game, enemy_health="nothing", scars=False, read_only=True, genres__2__wounds="3", ruleset_id="osr-track")
    save(game, stale, reroll_initiative=True, genres__2__hp="2")
    campaign, settings = game.campaign, game.campaign.settings
    assert (campaign.enemy_health, campaign.read_only, campaign.ruleset_id) == ("nothing", True, "osr-track")
    assert (settings["scars"], settings["reroll_initiative"]) == (False, True)
    assert (campaign.genre.cells["wounds"], campaign.genre.cells["hp"]) == ("3", "2")
    stale = game.client().get(address(game))
    save(game, genres__0__DELETE="on")
    assert "has been deleted since" in save(game, stale, name="Renamed").text


def test_a_new_genre_saved_from_a_stale_page_is_not_added_twice(game):
    new = {"genres__TOTAL_FORMS": 6, "genres__5__name": "Grim", "genres__5__wounds": "1", "genres__5__hp": "1"}
    new |= {"genres__5__wound_nights": 1, "genres__5__hp_nights": 1}
    stale = game.client().get(address(game))
    assert [save(game, stale, token="t", **new).status_code for _ in range(2)] == [302, 302]
    assert "Another genre has this name" in save(game, stale, token="u", **new).text
    assert game.campaign.genres.filter(name="Grim").count() == 1


def test_two_genres_that_were_stored_under_one_name_block_no_other_change(game):
    game.campaign.genres.create(name="Horror")
    save(game, name="Renamed")
    assert game.campaign.name == "Renamed"


def test_the_genre_in_use_is_deleted_only_if_another_is_chosen(game):
    errors = save(game, genres__2__DELETE="on").context["errors"]
    assert list(errors) == ["Sword & Sorcery is this campaign's genre. To delete it, choose another one above."]
    save(game, genres__2__DELETE="on", genre=game.campaign.genres.get(name="Horror").pk)
    assert (game.campaign.genre.name, game.campaign.genres.count()) == ("Horror", 4)


@pytest.mark.parametrize("table", ["01-95 Arm\n96-00 Eye", "01–99 Arm\n00 Eye"])
@pytest.mark.parametrize("roll", ["00", "100"])
def test_a_d100_table_ends_in_00_as_its_dice_do(game, table, roll):
    save(game, scar_table=table)
    assert len(game.campaign.rule_context.scars) == 100
    game.act(game.hit("Korg", 10, 6).client(), "roll", "Korg", roll=roll)
    game.expect("Korg", scars=["Eye"])


def test_the_owner_knows_guests_by_the_names_of_their_seats(game, client):
    owner, elsewhere = game.gm.user, Game()
    User.objects.filter(pk=owner.pk).update(is_superuser=True)
    sam = game.campaign.add_seat("Sam", UserFactory(guest=True)).user
    elsewhere.campaign.add_seat("Kim", UserFactory(guest=True))
    client.force_login(owner)
    page = client.get("/admin/accounts/user/").text
    assert all(each in page for each in ("Sam (guest)", "Sam in A test", "Kim (guest)", "Kim at another table"))
    assert "guest-" not in page
    assert "Kim" not in without_tokens(client.get("/admin/accounts/user/?q=sam"))
    assert "<h2>Sam (guest)</h2>" in client.get(f"/admin/accounts/user/{sam.pk}/change/").text


@pytest.fixture
def owner(game, client):
    User.objects.filter(pk=game.gm.user_id).update(is_superuser=True, is_staff=True)
    client.force_login(game.gm.user)
    return client


def test_every_page_has_scarbooks_header_and_none_of_djangos_words(game, owner):
    users, guest = "/admin/accounts/user/", game.campaign.add_seat("Sam", UserFactory(guest=True)).user
    pages = ["/admin/", "/admin/campaign/", "/admin/campaign/campaign/", "/admin/password_change/", address(game)]
    pages += [users, f"{users}add/"]
    pages += [f"{users}{pk}/{page}/" for pk in (guest.pk, game.gm.user_id) for page in ("change", "password")]
    djangos = ["breadcrumbs", "Change campaign", "Change user", "to change<", "LDAP", "Staff status", "Designates"]
    djangos += ["authentication", "algorithm", "History", "Recent actions", "continue editing", "Django"]
    for page in pages:
        text = without_tokens(owner.get(page, follow=True))
        assert '<header class="top' in text and " · Scarbook</title>" in text, page
        assert [word for word in djangos if word in text] == [], page
    assert address(game) in owner.get("/admin/").text
    settings = owner.get(address(game)).text
    assert "<h1>Settings</h1>" in settings and game.url("chronicle") in settings


def test_the_owner_adds_an_account_sets_its_password_and_shuts_it_out(owner):
    users, passwords = "/admin/accounts/user/", {"password1": "long enough", "password2": "long enough"}
    added = owner.post(f"{users}add/", {"username": "Gina", "is_staff": "on"} | passwords, follow=True)
    gina = User.objects.get(username="Gina")
    assert "The account is saved." in added.text and gina.is_staff and gina.check_password("long enough")
    assert "Password changed" not in owner.post(f"{users}{gina.pk}/password/", follow=True).text
    new = dict.fromkeys(passwords, "quite another")
    assert "Password changed" in owner.post(f"{users}{gina.pk}/password/", new, follow=True).text
    assert "Shut out" in owner.post(f"{users}{gina.pk}/change/", {"username": "Gina"}, follow=True).text
    gina.refresh_from_db()
    assert gina.check_password("quite another") and not gina.is_active


def test_the_owner_can_neither_take_anothers_name_nor_shut_themselves_out(game, owner):
    UserFactory(username="Gina")
    own = f"/admin/accounts/user/{game.gm.user_id}/change/"
    assert "already has this username" in owner.post(own, {"username": "gina"}).text
    owner.post(own, {"username": "Mara"})
    assert User.objects.filter(username="Mara", is_active=True, is_staff=True).exists()
