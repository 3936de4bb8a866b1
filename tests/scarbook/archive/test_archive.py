import json
import random
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from campaign.models import Campaign, Entry
from characters.cards.log import entry_texts
from characters.portraits.making import make_portrait
from engine.refusal import Refusal
from scarbook.archive.writing import write_archive
from table.chronicle.recap import recap_of
from tests.archives import import_archive
from tests.characters.portraits.test_portraits import picture
from tests.game import Game
from tests.matrix import SEED, in_games, usually
from tests.strategies import for_all, scripts
from tests.world import World

pytestmark = pytest.mark.django_db


def imported(game, data=None):
    return import_archive(data or write_archive(game.campaign), game.gm.user)


def told(viewer):
    return [
        (each.words, each.undone, each.author) for each in entry_texts(viewer, viewer.campaign.entries.order_by("pk"))
    ]


@pytest.mark.slow
@in_games("atomic", "lanterns")
def test_a_random_campaign_comes_back_with_the_same_state_and_log(ruleset):
    @for_all(scripts(ruleset, 90), examples=usually(1, with_all=2))
    def check(script):
        random.seed(script.seed)
        game = script.begin(Game)
        for first in range(0, len(script.steps), 30):
            for step in script.steps[first : first + 30]:
                game.take(**step)
            game.attempt("undo")
            state, twin = game.state(), imported(game)
            assert write_archive(twin.campaign) == write_archive(game.campaign)
            assert told(twin) == told(game.gm)
            copy = Game.__new__(Game)
            copy.campaign, copy.ids = twin.campaign, {each.name: each.pk for each in twin.campaign.characters.all()}
            assert copy.state() == state


def with_real_portraits(world):
    """Its own are words, for the tests of secrecy to search for."""
    for name in ("Korg", "SecretHero", "SecretViper"):
        for size in ((40, 20), (20, 40)):
            world.character(name).portraits.set(make_portrait(picture(size=size)))
    return world


@pytest.mark.postgres
def test_everything_comes_along_but_no_password_token_or_seat():
    world = with_real_portraits(World())
    data = write_archive(world.campaign)
    twin = imported(world, data).campaign
    assert write_archive(twin) == data
    assert list(twin.members.values_list("user", "is_gm")) == [(world.gm.user_id, True)]
    for secret in (world.campaign.salt, world.gm.user.password, world.gm.user.username, '"token"', '"changes": {'):
        assert secret not in data.decode()
    helpers = twin.characters.get(name="Korg").sheet.door.failed_helpers
    assert sorted(twin.characters.filter(pk__in=helpers).values_list("name", flat=True)) == ["Ogre", "SecretViper"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 5', '"version": 6, "novelty": 1', "newer Scarbook"),
        ("scarbook-campaign", "something-else", "not a Scarbook archive"),
        ("]}\n", "", "or it is damaged"),
        ('"osr-mighty"', '"dnd"', "ruleset “dnd”"),
        ('"hour": 0', '"hour": "noon"', "damaged at hour"),
        ('"hour": 0', '"hour": 0, "id": 1', "damaged at id"),
        ('"hp": 6', '"hp": 7', "damaged at characters.0"),
        ('"hp": 6,', "", "characters.0.hp: Field required"),
        ('"scars": true', '"luck": true', "luck&#x27; is missing, or unknown"),
        ('"hp": 6', '"hp": 6, "player_id": 1', "no “player_id”"),
        ('"serial": 0', '"serial": 99999999999', "out of all bounds"),
        ('"created":"2', '"created":"0', "damaged at log.0.created"),
        ('"name": "Korg"', '"name": "Ko\\u0000rg"', "NUL"),
        ('"who":1', '"who":4', "damaged at log.1"),
        ('"founded"', '"mystery"', "damaged at log.0"),
        ('"wounds": "1d6"', '"wounds": "lots"', "damaged at genres"),
    ],
)
@pytest.mark.postgres
def test_a_damaged_or_newer_archive_is_refused_whole_with_the_cause(game, old, new, cause):
    text = write_archive(game.campaign).decode()
    assert old in text
    file = SimpleUploadedFile("a.json", text.replace(old, new, 1).encode())
    assert cause in game.client().post("/campaigns/import/", {"file": file}).text
    assert Campaign.objects.count() == 1


def places(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


@pytest.mark.slow
@pytest.mark.postgres
def test_a_tampered_archive_is_refused_or_gives_a_campaign_that_works_and_touches_no_other():
    world, rng, accepted = with_real_portraits(World("osr-track")), random.Random(SEED or 0), 0
    data, client = write_archive(world.campaign), world.client()
    spots = list(places(json.loads(data)))
    tries = usually(50, with_all=250)
    for _ in range(tries):
        archive = holder = json.loads(data)
        *path, key = rng.choice(spots)
        for step in path:
            holder = holder[step]
        holder[key] = rng.choice([None, -1, 0, 2, 10**12, 1.5, "", "dead", True, [], [1], {}, world.ids["Korg"]])
        if rng.random() < 0.2:
            del holder[key]
        with suppress(Refusal):
            twin = imported(world, json.dumps(archive).encode()).campaign
            accepted += 1
            pages = [each.get_absolute_url() for each in [twin, twin.characters.first(), *twin.encounters.all()]]
            for page in [*pages, *(f"{pages[0]}{name}/" for name in ("chronicle", "memorial", "bestiary"))]:
                assert client.get(page).status_code == 200
    assert tries / 25 < accepted < tries / 2
    assert write_archive(world.campaign) == data


@pytest.mark.postgres
def test_only_a_retired_campaign_is_deleted_and_only_by_its_name():
    world, other = World(), Game()
    gm, player, delete = world.client(), world.client("Korg"), world.url("delete-campaign")
    assert "Only a retired" in gm.post(delete, {"name": "A test"}).text
    gm.post(world.url("retire-campaign"), {"retired": "on"})
    assert {client.get(world.url("campaign")).status_code for client in (gm, player)} == {404}
    assert {Client().get(link).status_code for link in world.tokens.values()} == {404}
    gm.post(world.url("retire-campaign"))
    assert player.get(world.url("campaign")).status_code == 200
    gm.post(world.url("retire-campaign"), {"retired": "on"})
    assert "not its name" in gm.post(delete, {"name": "A tent"}).text
    gm.post(delete, {"name": "A test"})
    assert set(Entry.objects.values_list("campaign", flat=True)) == {other.campaign.pk}


def test_an_sqlite_before_3_35_makes_characters_and_imports_them(monkeypatch):
    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)
    game = Game().do("start", initiative={"Korg": 3, "Nayair": 2, "Oumen": 1}).hit("Korg", 5)
    assert write_archive(imported(game).campaign) == write_archive(game.campaign)


@pytest.mark.slow
def test_no_damage_to_an_event_that_a_recap_tells_gets_past_the_import():
    world = with_real_portraits(World("osr-track"))
    data, broken = write_archive(world.campaign), []
    told = ("turn", "hit", "note", "encounter", "round", "status", "scar", "scar_removed", "level_up")
    spots = {
        (event["kind"], key): (row, place, key)
        for row, entry in enumerate(json.loads(data)["log"])
        for place, event in enumerate(entry["events"])
        for key in event
        if event["kind"] in told and not event.get("secret") and not entry["undone"]
    }
    damage = ("missing", None, 2, [1])
    for number, ((kind, _), (row, place, key)) in enumerate(spots.items()):
        for value in usually([damage[number % len(damage)]], with_all=damage):
            archive = json.loads(data)
            event = archive["log"][row]["events"][place]
            event[key] = value
            if value == "missing":
                del event[key]
            try:
                for evening in imported(world, json.dumps(archive).encode()).campaign.evenings.all():
                    recap_of(evening)
            except Refusal:
                continue
            except Exception as error:
                broken.append((kind, key, value, error))
    assert len(spots) > 20 and not broken, str(broken)
