"""What spells leave is stored, undone and archived, also for those who are in no fight."""

import pytest

from combat.models.stored_encounter import load_fight
from engine.forecast.caveats import unused
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game, snapshot
from tests.spells import caster

pytestmark = pytest.mark.django_db

HOLD = "Hold, WIS 30, paralyzed, attacked with advantage, save ends, concentration"


@pytest.fixture
def game():
    return Game("5e-2024", Ash=caster(HOLD, "Darts, 1, 3 shots, 2 uses"), Bo=caster(), Cy=caster())


@pytest.mark.parametrize("step", ["next", "round"])
def test_a_turn_that_starts_ends_a_bystanders_shots(game, step):
    game.do("start", initiative={"Bo": 2, "Cy": 1}).use("Ash", "Darts", "Bo")
    assert not game.do(step).sheet("Ash").shots and game.do("undo").sheet("Ash").shots


def test_a_new_concentration_frees_someone_outside_the_fight_and_undoes_whole(game):
    game.use("Ash", "Hold", "Cy").do("start", initiative={"Ash": 2, "Bo": 1})
    before = snapshot(game.campaign)
    game.use("Ash", "Hold", "Bo").expect("Cy", conditions=[]).expect("Bo", conditions=["Paralyzed"])
    assert snapshot(game.do("undo").campaign) == before


def test_an_archive_holds_shots_and_owed_repeat_saves(game):
    game.use("Ash", "Hold", "Bo").do("round").use("Ash", "Darts", "Cy").expect("Bo", owed=["repeat_save"])
    archive = write_archive(game.campaign)
    assert write_archive(import_archive(archive).campaign) == archive


def test_the_forecast_names_what_it_leaves_out():
    game = Game("5e-2024", Ash=caster("Axe +5, 9", HOLD), Bo=caster("Club +5, 9", "Sting, 99, reaction", role="npc"))
    fight = load_fight(game.do("start", initiative={"Ash": 2, "Bo": 1}).fight, game.fight.order())
    assert list(unused(fight, {})) == ["Not played for Bo: Sting."]
