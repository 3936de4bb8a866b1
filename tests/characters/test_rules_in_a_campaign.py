"""Rules that meet what only a campaign has: undo, scars' stories, names that are taken, and other games' words."""

import pytest

from tests.casts import GUARD, KORG, NAYAIR
from tests.game import Game

pytestmark = pytest.mark.django_db
HELP = {"by": "Nayair", "attribute": "smart", "skill": True}


@pytest.fixture
def dying(game):
    return game.hit("Korg", 10, 6)


def test_healing_or_reviving_cancels_the_checks_owed_but_healing_of_0_does_nothing():
    game = Game("atomic").hit("Jax", 40).do("round").do("round").do("heal", "Jax", amount=0)
    game.expect("Jax", hp=-4, owed=["revive_check"] * 2).do("roll", "Jax", roll=20).expect("Jax", owed=[])
    game.do("undo").do("heal", "Jax", amount=1).expect("Jax", hp=1, owed=[], status="standing")


def test_a_critical_failure_fails_whatever_the_total_and_is_beyond_saving(dying):
    dying.do("stabilize", "Korg", roll=1, fumble=True, modifier=50, **HELP)
    for way in ("fate", "revive"):
        assert dying.refuses(way, "Korg") == "Korg is beyond saving."
    dying.do("undo").do("stabilize", "Korg", roll=1, fumble=True, critical="none", **HELP).do("fate", "Korg")


def test_the_gm_can_invoke_a_weakness_of_the_roller(dying):
    dying.do("scar", "Nayair", place="Left Hand")
    dying.character("Nayair").scar_list[0].save_text(kind="physical", story="", tag="Broken Hand")
    assert "no weakness" in dying.refuses("stabilize", "Korg", roll=8, tag="Limp", **HELP)
    dying.do("stabilize", "Korg", roll=8, tag="Broken Hand", **HELP).expect("Korg", status="dying")
    assert "− Broken Hand 2 = 11 against 13" in dying.log()


def test_a_correction_is_made_consistent_or_refused_with_the_reason():
    game = Game(Korg=KORG, Nayair=NAYAIR).hit("Korg", 4, type="subdual").correct("Korg", hp=5)
    assert game.sheet("Korg").subdual_hp == 1
    game.correct("Korg", max_hp=3).expect("Korg", hp=3)
    assert game.correct("Korg", mighty=8, max_hp=None).sheet("Korg").max_hp == 9
    assert "maximum of 9" in game.refuses_correction("Korg", hp=10)
    assert "only at 0 HP" in game.refuses_correction("Korg", status="stable")
    assert "take no wounds" in game.refuses_correction("Korg", role="npc", wounds=1)
    assert "Nayair already" in game.refuses_correction("Korg", name="Nayair")
    assert "80 characters" in game.refuses_correction("Korg", name="x" * 81)
    assert "needed" in game.refuses_correction("Korg", name=" ")


def test_an_action_on_several_skips_the_dead_and_is_refused_whole():
    game = Game(Korg=KORG, Nayair=NAYAIR, Guard=GUARD).hit("Guard", 9).hit("Nayair", 3, 2).hit("Korg", 6)
    game.hit(["Guard", "Korg", "Korg"], 1).expect("Korg", hp=3)
    assert "death's door" in game.refuses("heal", ["Korg", "Nayair"], amount=2)
    assert game.refuses("heal", ["Guard"], amount=2) == "Guard is dead."
    assert game.refuses("heal", [], amount=2) == "Choose a target."
    game.expect("Korg", hp=3)


def test_the_other_games_steps_and_damage_are_refused(game):
    assert "no “raise”" in game.refuses("raise", "Korg")
    assert "no “area”" in game.refuses("damage", "Korg", amount=1, area=True)
    game.hit("Korg", 1, area=False).expect("Korg", ap=3)
