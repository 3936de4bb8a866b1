"""Damage and stabilizing are methods of `Character`, and pages and scenes go through them."""

from unittest.mock import patch

import pytest

from characters.models import Character
from engine.dice.sums import read_sum
from engine.refusal import Refusal
from rulesets import RULESETS
from tests.casts import KORG, NAYAIR
from tests.factories import CharacterFactory, EncounterFactory, MemberFactory
from tests.game import Game

pytestmark = pytest.mark.django_db
CHECK = {"attribute": "smart", "skill": True}


@pytest.fixture
def korg():
    return CharacterFactory(name="Korg", values=KORG)


@pytest.fixture
def nayair(korg):
    return CharacterFactory(campaign=korg.campaign, name="Nayair", values=NAYAIR)


def stored(character):
    return Character.objects.get(pk=character.pk)


def fell(korg):
    korg.take_damage(10, by=None)
    korg.take_damage(6, by=None)


def test_take_damage_updates_the_instance_the_row_and_the_log(korg):
    player, entries = MemberFactory(campaign=korg.campaign), korg.campaign.entries.count()
    korg.take_damage(7, by=player)
    assert (korg.hp, korg.sheet.hp, korg.sheet.ap) == (3, 3, 0)
    assert stored(korg).sheet == korg.sheet
    assert korg.campaign.entries.count() == entries + 1
    korg.campaign.undo(by=player)
    assert stored(korg).hp == 6


def test_take_damage_takes_dice_and_the_games_options(korg, loaded):
    loaded(2)
    korg.take_damage(read_sum("1d4+1"), {"bypass": True}, by=None)
    assert (korg.hp, korg.sheet.ap) == (3, 4)


def test_take_damage_on_a_stale_instance_loses_no_hit(korg):
    stored(korg).take_damage(5, by=None)
    korg.take_damage(2, by=None)
    assert korg.hp == stored(korg).hp == 3


def test_a_refused_hit_changes_nothing(korg):
    before = korg.sheet
    with pytest.raises(Refusal, match="0 to 9,999"):
        korg.take_damage(-1, by=None)
    assert korg.sheet == stored(korg).sheet == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_take_damage_reaches_the_fight_in_every_game(ruleset):
    encounter = EncounterFactory(campaign__ruleset_id=ruleset, running=True)
    hero = encounter.campaign.characters.get()
    hero.take_damage(2, by=None)
    assert encounter.order()[0].character.hp == hero.hp == 4


@pytest.mark.parametrize(("roll", "status"), [(8, "stable"), (7, "dying")])
def test_stabilize_updates_the_instance_and_the_row(korg, nayair, roll, status):
    fell(korg)
    korg.stabilize(nayair, CHECK | {"roll": roll}, by=None)
    assert korg.status == korg.sheet.status == stored(korg).status == status


def test_stabilize_reads_the_helper_as_they_are_now(korg, nayair):
    fell(korg)
    stored(nayair).correct({"status": "unconscious"}, by=None)
    with pytest.raises(Refusal, match="not conscious"):
        korg.stabilize(nayair, CHECK, by=None)


def watched(method):
    return patch.object(Character, method, autospec=True, side_effect=getattr(Character, method))


@pytest.mark.parametrize("way", ["page", "scene"])
def test_pages_and_scenes_go_through_them(game, way):
    def do(action, **values):
        if way == "scene":
            game.do(action, "Korg", **values)
        else:
            game.act(
                game.client(), action, "Korg", **{key: game.ids.get(value, value) for key, value in values.items()}
            )

    with watched("take_damage") as take_damage, watched("stabilize") as stabilize:
        do("damage", amount=10)
        do("damage", amount=6)
        do("stabilize", by="Nayair", roll=8, **CHECK)
    assert [call.args[0].name for call in take_damage.call_args_list] == ["Korg", "Korg"]
    assert [each.name for each in stabilize.call_args.args[:2]] == ["Korg", "Nayair"]
    game.expect("Korg", status="stable")


@pytest.mark.parametrize("undone", [False, True])
def test_retiring_someone_ends_what_they_concentrate_on(undone):
    game = Game("5e-2024", Ash={"max_hp": 9}, Bo={"max_hp": 9})
    game.take("concentrate", "Ash", name="Hold")
    game.take("condition", "Bo", name="Paralyzed", tied_to="Ash")
    assert game.sheet("Bo").conditions
    game.character("Ash").retire(by=None)
    if undone:
        game.take("undo")
    assert bool(game.sheet("Bo").conditions) == undone
