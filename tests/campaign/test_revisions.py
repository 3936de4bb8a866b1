"""Two people have the same words open at once."""

import pytest

from campaign.models import Entry
from tests.world import World
from web.forms.editing import EditForm

pytestmark = pytest.mark.django_db


def opened(client, address):
    """What the form would send, untouched."""
    form = client.get(address).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return {name: value for name, value in shown.items() if value is not False} | {
        f"initial-{name}": value for name, value in shown.items()
    }


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something between the next request's reading of a row and its saving."""

    def meanwhile(do):
        def is_valid(form):
            monkeypatch.undo()
            do()
            return form.is_valid()

        monkeypatch.setattr(EditForm, "is_valid", is_valid)

    return meanwhile


@pytest.mark.parametrize(
    ("name", "ids", "field"),
    [
        ("notes", ["character_id"], "notes"),
        ("gm-note", ["character_id"], "secrets"),
        ("scar", ["character_id", "scar_id"], "story"),
        ("encounter-notes", ["encounter_id"], "notes"),
        ("creature", ["creature_id"], "secrets"),
        ("rewrite", ["entry_id"], "text"),
    ],
)
@pytest.mark.slow
def test_both_texts_are_kept_even_if_saved_in_the_same_instant(meanwhile, name, ids, field):
    world = World()
    client, address = world.client(), world.addresses(name, ["campaign_id", *ids])[0]
    client.post(address, opened(client, address) | {field: "Old."})
    form = opened(client, address)
    meanwhile(lambda: client.post(address, form | {field: "Old.\r\nBorn at sea."}))
    client.post(address, form | {field: "Old. Owes the guild."})
    assert opened(client, address)[field] == "Old.\nBorn at sea.\n\nOwes the guild."


@pytest.mark.postgres
def test_a_field_left_as_it_was_shown_keeps_what_someone_else_put_there(game, meanwhile):
    client, address = game.client(), game.url("gm-note", "Korg")
    form = opened(client, address)
    meanwhile(lambda: client.post(address, form | {"gm_note": "Cursed"}))
    client.post(address, form | {"secrets": "A prince"})
    assert (game.character("Korg").gm_note, game.character("Korg").secrets) == ("Cursed", "A prince")


def test_a_note_that_another_gm_made_private_stays_private(game):
    client = game.client()
    client.post(game.url("write"), {"text": "The duke did it."})
    address = game.url("rewrite", Entry.objects.latest("pk").pk)
    form = opened(client, address)
    client.post(address, form | {"secret": "on"})
    client.post(address, form | {"text": "The duke did it, with poison."})
    assert "with poison" in game.log() and "duke" not in game.log(game.seat("Korg"))


def test_what_is_typed_under_a_ticked_private_box_stays_private(game):
    client = game.client()
    client.post(game.url("write"), {"text": "A murder.", "secret": "on"})
    address = game.url("rewrite", Entry.objects.latest("pk").pk)
    form = opened(client, address)
    client.post(address, {name: value for name, value in form.items() if name != "secret"})
    assert "A murder." in game.log(game.seat("Korg"))
    client.post(address, form | {"text": "A murder. The duke did it."})
    assert "duke" in game.log() and "duke" not in game.log(game.seat("Korg"))


def test_a_new_villain_keeps_the_scores_that_the_form_offered(game):
    client, address = game.client(), game.url("new-creature")
    client.post(address, opened(client, address) | {"name": "Lich", "role": "villain", "smart": 5})
    assert game.campaign.bestiary.get().sheet.mighty == 0


@pytest.mark.postgres
def test_texts_too_long_together_or_a_deleted_note_are_refused(game, meanwhile):
    client = game.client()
    client.post(game.url("write"), {"text": "Rain."})
    address = game.url("rewrite", Entry.objects.latest("pk").pk)
    form = opened(client, address)
    client.post(address, form | {"text": "x" * 15_000})
    assert "passes 20,000 characters" in client.post(address, form | {"text": "y" * 15_000}).text
    meanwhile(Entry.objects.latest("pk").delete)
    assert "just deleted" in client.post(address, form | {"text": "Snow."}).text


def test_two_gms_change_different_numbers_of_one_creature():
    world = World()
    client, address = world.client(), world.addresses("creature", ["campaign_id", "creature_id"])[0]
    form = opened(client, address)
    client.post(address, form | {"max_hp": 12})
    client.post(address, form | {"defense": 9})
    assert [opened(client, address)[name] for name in ("max_hp", "defense")] == [12, 9]


def test_notes_that_were_merged_and_are_sent_again_are_not_added_again(game):
    client, address = game.client(), game.url("notes", "Korg")
    form = opened(client, address)
    for notes in ("Born at sea.", "Owes the guild.", "Owes the guild."):
        client.post(address, form | {"notes": notes})
    assert game.character("Korg").notes == "Born at sea.\n\nOwes the guild."
