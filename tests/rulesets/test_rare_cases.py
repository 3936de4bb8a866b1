"""Cases that random play meets too seldom to be counted on."""

from fractions import Fraction

import pytest

from engine.attacks.odds import attack_odds
from engine.refusal import Refusal
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import GUARD, JAX, KORG
from tests.engine.attacks.test_attack_odds import assert_odds_are_true, swing_of
from tests.play import Play


def offered(play, name):
    offers = play.ruleset.display.offers(play.sheet(name), play.context, list(play.sheets.values()))
    return {offer.action: offer for offer in offers}


def summary(play, name):
    return play.ruleset.display.summary(play.sheet(name), play.context)


@pytest.mark.parametrize(
    ("who", "changes", "cause"),
    [
        ("Guard", {"status": "dying"}, "never dying"),
        ("Korg", {"hp": 0, "status": "standing"}, "at least 1 HP"),
        ("Korg", {"countdown": 2}, "not on death's door"),
    ],
)
def test_osr_refuses_a_correction_that_contradicts_itself(who, changes, cause):
    assert cause in Play(Korg=KORG, Guard=GUARD).correct("Korg", countdown=None).refuses_correction(who, **changes)


def test_mending_repairing_and_reviving_in_osr():
    play = Play().hit("Korg", 10, 2).do("mend", "Korg", amount=1).do("repair", "Korg", amount=3)
    assert "Korg mends 1 wound." in play.log() and "armor regains 3 AP" in play.log()
    assert "needs no Revive" in play.refuses("revive", "Korg")
    assert summary(play.hit("Korg", 1, type="subdual"), "Korg").pips[1].label == "Subdual wounds"
    assert "stabilize them before" in play.hit("Korg", 99).refuses("mend", "Korg", amount=1)


def test_the_odds_against_someone_who_is_down_and_of_a_wound_check_in_osr():
    play = Play("osr-track", Ash=KORG | {"attacks": ["A +0, 1"]}, Bo=GUARD).hit("Bo", 9, spare=True)
    assert attack_odds(play.ruleset, swing_of(play), play.sheet("Bo")).drop == Fraction(215, 216)
    for line in ("A +0, 1", "A, 1"):
        play = Play("osr-track", Ash=KORG | {"attacks": [line]}, Bo=KORG).hit("Bo", 10)
        assert 0 < assert_odds_are_true(play).drop < 1


def test_the_odds_of_an_atomic_critical():
    play = Play("atomic", Ash=JAX | {"attacks": ["A +0, d4"]}, Bo=JAX | {"max_hp": 4})
    assert assert_odds_are_true(play).drop == Fraction(1, 20) + Fraction(10, 20) / 4


def test_atomic_at_exactly_0_and_under_an_effect_that_never_ends():
    play = Play("atomic").hit("Jax", 36)
    assert "risk" in offered(play, "Jax") and "is not dead" in play.refuses("raise", "Jax")
    assert "change the HP too" in play.refuses_correction("Jax", status="dying")
    assert "Jax holds on." in play.do("risk", "Jax", roll=12).log()
    play = Play("atomic", Jax=JAX | {"death_limit": 9999, "revive_bonus": -99, "dying_rate": 0}).hit("Jax", 37)
    assert summary(play.do("effect", "Jax", name="Rust", damage=1), "Jax").peril.startswith("At −1 HP")


def test_a_rule_is_not_applied_to_the_dead():
    play = Play("plain").correct("Korg", status="dead")
    with pytest.raises(Refusal, match="Korg is dead"):
        play.ruleset.action("heal").apply_to(play.sheet("Korg"), play.context, {"amount": 1})
    assert list(offered(play, "Korg")) == ["raise"]


def test_what_plain_hit_points_offer_the_dying():
    play = Play("plain", {"scars": True}).hit("Korg", 6)
    assert {"stabilize", "roll", "scar"} <= offered(play, "Korg").keys() and "scar" in offered(play, "Nayair")


@pytest.mark.parametrize("ruleset", ["plain", "5e-2024"])
def test_an_npc_with_0_hp_in_a_roster_is_dead(ruleset):
    row = {"name": "Rat", "role": "npc", "max_hp": 3}
    assert [RULESETS[ruleset].from_roster(row | {"hp": hp}).dead for hp in (0, 1)] == [True, False]


def test_what_cairn_shows_and_offers_of_the_badly_off():
    play = Play("cairn").hit("Korg", 9).do("drain", "Nayair", attribute="wil", amount=10).do("deprive", "Nayair")
    assert {"roll", "restore"} <= offered(play, "Korg").keys()
    assert summary(play, "Nayair").tags == ("STR 10", "WIL 0/10", "Delirious", "Deprived")
    assert "stabilize" in offered(play.do("roll", "Korg", roll=20), "Korg")
    assert not offered(play.do("abandon", "Korg"), "Korg")
    play.correct("Nayair", deprived=False).do("rest", days=2)
    assert ("Nights toward attributes", "2 of 7") in summary(play, "Nayair").facts


def test_what_fifth_edition_shows_and_offers():
    play = (
        Play("5e-2014", {"scars": True}).do("concentrate", "Korg", name="Web").correct("Korg", exhaustion=2, con_save=5)
    )
    assert summary(play, "Korg").tags == ("Concentrating: Web", "Exhaustion 2")
    assert summary(play, "Korg").warnings == ("Exhaustion 2: disadvantage on checks and half speed.",)
    play = Play("5e-2024", {"scars": True}).correct("Korg", exhaustion=1).hit("Korg", 6)
    assert "−2 on every d20" in summary(play, "Korg").warnings[0]
    assert "scar roll" in offered(play, "Korg")["roll"].note
    assert list(offered(play.hit("Korg", 6), "Korg")) == ["raise"]


def test_a_split_is_told():
    assert describe({"kind": "split", "name": "Wolf 2"}, RULESETS["plain"]).text == "Wolf 2 acts alone from now on."
