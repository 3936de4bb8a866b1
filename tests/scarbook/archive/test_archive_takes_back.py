"""Values that play stores, and that lie past what may be typed."""

import pytest

from characters.models import Creature
from engine.counters.counter import HIGHEST_COUNT, Counter
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from rulesets import RULESETS
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game
from tests.scarbook.archive.test_round_trips import assert_archive_imports, assert_everything_imports
from tests.server import ROOT

pytestmark = pytest.mark.django_db

EIGHT_TYPES = "1d4 sl+1d4 pi+1d4 bl+1d4 fi+1d4 co+1d4 li+1d4 ne+1d4 ra"
SPELLED_OUT = (
    "1d4 slashing + 1d4 piercing + 1d4 bludgeoning + 1d4 fire + 1d4 cold + 1d4 lightning + 1d4 necrotic + 1d4 radiant"
)


def fifth():
    return Game("5e-2014", genre=None, Korg={"role": "hero", "max_hp": 90}, Ogre={"role": "villain", "max_hp": 90})


def test_an_archive_that_was_exported_with_a_check_open_imports_and_the_check_can_be_answered():
    gm = import_archive((ROOT / "tests" / "exports" / "open-check.scarbook.json").read_bytes())
    korg = gm.campaign.characters.get()
    assert korg.sheet.check.title == "Spot against 10"
    korg.perform("check", {"roll": 12, "seen": 2_123_920_101}, by=gm)
    assert (korg.sheet.check.total, korg.sheet.check.passed) == (12, True)


def test_an_archive_imports_whatever_check_is_open():
    game, ids = fifth(), []
    for against in range(6):
        ids.append(game.do("ask_check", ["Korg"], against=against).sheet("Korg").check.id)
        assert_archive_imports(game)
    assert max(ids) > 10**9


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(EIGHT_TYPES, SPELLED_OUT), ("1b" * (LONGEST_NAME // 2), " + ".join(["1 bludgeoning"] * (LONGEST_NAME // 2)))],
    ids=["eight types", "the most that fit a short box"],
)
def test_damage_that_grows_as_its_types_are_spelled_out(typed, stored):
    game = fifth()
    gm = game.client()
    game.act(gm, "attacks", "Ogre", attacks=f"Prism, {typed}")
    game.do("ask_check", ["Korg"], against=10, damage=typed)
    assert (game.sheet("Ogre").attacks[0].damage, game.sheet("Korg").check.damage) == (stored, stored)
    Creature.add_all(game.campaign, [(game.sheet("Ogre"), {})], by=game.gm)
    assert assert_everything_imports(game).bestiary.get().sheet.attacks[0].damage == stored
    assert f"Prism, {stored}" in gm.get(game.url("act", do="attacks", who=game.ids["Ogre"])).text
    game.act(gm, "attacks", "Ogre", attacks=f"Prism, {stored}\nClub, d4")
    assert [each.damage for each in game.sheet("Ogre").attacks] == [stored, "d4"]
    assert game.do("attack", "Korg", by="Ogre", **{"with": "Prism"}).sheet("Korg").hp < 90
    assert b"Prism" in write_archive(import_archive(write_archive(game.campaign)).campaign)


def test_damage_in_more_parts_than_could_be_dealt_is_refused():
    with pytest.raises(Refusal, match="too long a sum"):
        RULESETS["5e-2014"].character_fields_by_name["attacks"].clean(f"Prism, {'1b' * 60}")


def test_an_entry_that_has_nothing_to_tell(client):
    game = Game("cairn", genre=None, Ash={"role": "hero", "max_hp": 3}).do("start", initiative={"Ash": 1})
    game.fight.turn_order.reroll(by=game.gm)
    assert game.campaign.entries.latest("pk").events == []
    gm = import_archive(write_archive(game.campaign))
    assert write_archive(gm.campaign) == write_archive(game.campaign)
    client.force_login(gm.user)
    for thing in (gm.campaign, gm.campaign.encounters.get(), gm.campaign.evenings.get()):
        assert client.get(thing.get_absolute_url()).status_code == 200


def test_taps_on_a_hidden_characters_two_counters_of_one_name_are_not_added_up(game):
    oumen = game.character("Oumen")
    oumen.hide(True, by=game.gm)
    for secret in (False, True):
        oumen.write_counter(Counter(name="Gold", value=0, secret=secret), by=game.gm)
    for secret in (False, True):
        oumen.count("Gold", HIGHEST_COUNT, secret=secret, by=game.gm)
    assert game.campaign.entries.latest("pk").events[0]["change"] == HIGHEST_COUNT
    assert_archive_imports(game)
