"""The last portrait that was replaced or removed can be put back."""

import re

import pytest

from characters.portraits.making import make_portrait
from engine.refusal import Refusal
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.characters.portraits.test_portraits import picture, upload

FIRST, SECOND, THIRD = (picture(size=(side, 20)) for side in (20, 30, 40))


def shown(game):
    answer = game.client("Nayair").get(game.url("portrait", "Korg"))
    return answer.content if answer.status_code == 200 else None


def button(game, name):
    """Returns what it would send, or None if the form does not have it."""
    found = re.search(rf'name="{name}"\s+value="(\w+)"', game.client("Korg").get(game.url("set-portrait", "Korg")).text)
    return found and {name: found[1]}


def send(game, data):
    return game.client("Korg").post(game.url("set-portrait", "Korg"), data)


def give(game, *pictures):
    for each in pictures:
        upload(game, game.client("Korg"), "Korg", each)


def test_a_replaced_portrait_changes_places_with_the_new_one(game):
    give(game, FIRST)
    assert not button(game, "put_back")
    give(game, SECOND, SECOND)
    for expected in (FIRST, SECOND):
        send(game, button(game, "put_back"))
        assert shown(game) == make_portrait(expected)


def test_a_removed_portrait_is_kept_even_when_a_new_one_comes(game):
    give(game, FIRST)
    for _ in range(2):
        send(game, {"remove": 1})
    assert shown(game) is None
    send(game, button(game, "put_back"))
    assert (shown(game), button(game, "put_back")) == (make_portrait(FIRST), None)
    send(game, {"remove": 1})
    give(game, SECOND)
    assert game.character("Korg").portraits.earlier() == make_portrait(FIRST)


@pytest.mark.parametrize("name", ["put_back", "forget"])
def test_a_form_that_showed_another_picture_does_nothing(game, name):
    give(game, FIRST, SECOND)
    stale = button(game, name)
    give(game, THIRD)
    assert "just changed this portrait" in send(game, stale).text
    assert (shown(game), game.character("Korg").portraits.earlier()) == (make_portrait(THIRD), make_portrait(SECOND))


def test_only_whoever_controls_them_sees_it_and_can_delete_it(game):
    give(game, FIRST, SECOND)
    assert game.client("Nayair").get(game.url("set-portrait", "Korg")).status_code == 403
    send(game, button(game, "forget"))
    assert (shown(game), game.character("Korg").portraits.earlier()) == (make_portrait(SECOND), b"")


def test_an_archive_keeps_it(game):
    give(game, FIRST)
    send(game, {"remove": 1})
    archive = write_archive(game.campaign)
    korg = import_archive(archive).campaign.characters.get(name="Korg")
    assert (korg.portrait_version, korg.portraits.earlier()) == ("", make_portrait(FIRST))
    with pytest.raises(Refusal, match="its portrait is not"):
        read_archive(archive.replace(b'"earlier_portrait": "Ukl', b'"earlier_portrait": "AAA'))
