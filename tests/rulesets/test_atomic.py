import pytest

from engine.refusal import Refusal
from rulesets import RULESETS
from tests.casts import JAX
from tests.lives import live
from tests.matrix import usually
from tests.play import Play
from tests.strategies import for_all, lives


def values(**typed):
    sheet = RULESETS["atomic"].new_sheet({"name": "Jax", **JAX, **typed})
    return sheet.max_hp, sheet.dying_rate, sheet.revived_hp, sheet.death_limit


def test_values_are_worked_out_unless_typed():
    assert values() == (36, 3, 9, -18)
    assert values(max_hp=3) == (3, 3, 1, -1)
    assert values(body=0, mind=0, level=1) == (4, 1, 1, -2)
    assert values(dying_rate=7, revived_hp=99, death_limit=30) == (36, 7, 36, -30)
    with pytest.raises(Refusal, match="no HP"):
        values(body=0, mind=0, spirit=0)
    with pytest.raises(Refusal, match="more than 9,999"):
        values(level=999)


@pytest.mark.parametrize(
    ("roll", "modifier", "hp"),
    [(1, 0, -10), (3, -2, -10), (2, 0, -7), (9, 0, -7), (10, 0, -4), (19, 0, -4), (19, 1, 9)],
)
def test_a_revive_check_looks_up_its_total(roll, modifier, hp):
    Play("atomic").hit("Jax", 40).do("round").do("roll", "Jax", roll=roll, modifier=modifier).expect("Jax", hp=hp)


def test_area_damage_on_the_fallen_alone_is_refused():
    assert "leaves fallen heroes alone" in Play("atomic").hit("Jax", 36).refuses("damage", "Jax", amount=1, area=True)


def test_a_spared_npc_stops_at_0_and_cannot_risk_a_check():
    play = Play("atomic").hit("Drone", 99, spare=True).expect("Drone", hp=0, status="unconscious")
    assert "hero or villain" in play.refuses("risk", "Drone")


def test_the_sheet_remembers_a_death_unless_the_gm_overrules_it():
    play = Play("atomic", {"raise_dead_trait_loss": 1}).do("rest", days=2).hit("Jax", 99).do("raise", "Jax")
    play.expect("Jax", hp=9, body=4, status="standing").hit("Jax", 99)
    assert "Death Limit" in play.refuses_correction("Jax", status="dying")
    assert play.correct("Jax", status="dying", hp=-1).sheet("Jax").deaths == (3,)


def test_waiting_restores_nothing():
    Play("atomic").hit("Jax", 5).do("wait", hours=100).expect("Jax", hp=31)


def test_a_correction_that_lowers_hp_wakes_nobody():
    play = Play("atomic").correct("Jax", status="unconscious").correct("Jax", hp=3).expect("Jax", status="unconscious")
    play.correct("Jax", hp=4).expect("Jax", status="standing")


@pytest.mark.slow
def test_no_atomic_value_leaves_its_range():
    seen = set()

    @for_all(lives(RULESETS["atomic"]), examples=usually(48, with_all=150))
    def check(script):
        for _, _, outcome in live(script):
            s = outcome.sheet
            seen.add(s.status)
            assert s.hp <= s.max_hp and 1 <= s.revived_hp <= s.max_hp
            assert all(0 <= s.now(name) <= getattr(s, name) for name in ("body", "mind", "spirit"))
            assert s.dead or (s.hp >= s.death_limit and s.dying == (s.hp < 0))
            assert s.dying or not s.owed
            assert s.hp > 0 or not s.conscious

    assert len(seen) == 4


def test_a_roster_that_gives_hp_and_no_status_gets_the_status_of_those_hp():
    assert RULESETS["atomic"].from_roster(JAX | {"name": "Jax", "hp": -3}).dying
