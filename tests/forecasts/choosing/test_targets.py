"""Whom attacks go to."""

import pytest

from engine.forecast.playing import Aim
from tests.forecasts.choosing import aimed, felled, fight, foe, given, hero, played, slots, used

FIREPROOF = {"immune": ["fire"]}
TROLL = foe(regeneration="10, stopped by fire, rises")
LULL = "Lull, incapacitated, until hurt, 1 use"


def test_the_party_aims_at_the_fewest_hp_and_the_first_on_a_tie():
    cast = fight(A=hero("Axe, 5, x3"), F=foe(hp=9), G=foe(hp=5), H=foe(hp=5))
    assert [at for _, at in aimed(cast)] == ["G", "H", "F"]


@pytest.mark.parametrize(("area", "caught"), [("area", 3), ("2 targets", 2), ("9 targets", 5)])
def test_an_area_catches_its_targets_or_half_at_random(area, caught):
    cast = fight(A=hero(f"Blast, 1, {area}"), **{name: foe() for name in "FGHIJ"})
    blasts = [each.at for each in played(cast, rounds=9)]
    assert {len(set(each)) for each in blasts} == {caught}
    assert {name for each in blasts for name in each} == set("FGHIJ")


@pytest.mark.parametrize("attack", ["Flame, 5 fire", "Flame, 5 fire, 2 targets", "Flame, 5, only undead"])
def test_damage_passes_over_the_immune(attack):
    cast = fight(A=hero(attack), F=foe(hp=1, **FIREPROOF), G=foe(kind="undead"))
    assert aimed(cast) == [("Flame", "G")]


@pytest.mark.parametrize("aim", Aim)
def test_damage_passes_over_those_whom_it_would_wake_while_there_is_another(aim):
    cast = fight(A=foe("Axe, 5, x3", LULL), H=hero(hp=1), I=hero(hp=10)).attack(1, "Lull", [2], {}).fight
    assert [at for _, at in aimed(cast, aim=aim)] == ["I", "I", "I" if aim is Aim.FINISH else "H"]


@pytest.mark.parametrize("spell", ["Banishment", "Resilient Sphere"])
def test_whoever_is_out_of_reach_is_not_beaten_while_they_cannot_answer(spell):
    mage = hero("Axe, 5", spells=[f"{spell}, 1 use"], spell_dc=99)
    cast = fight(A=mage, F=foe("Bite, 1", hp=20), G=foe(hp=21)).attack(1, spell, [2], {}).fight
    assert [at for _, at in aimed(cast, rounds=6)] == [*"GGGGG", "F"]
    assert used(cast, "F", rounds=6) == ["Bite"]


def test_fire_is_thrown_at_the_fireproof_only_for_what_else_it_brings():
    assert used(fight(A=hero("Flame, 5 fire"), F=foe(**FIREPROOF))) == []
    assert used(fight(A=hero("Flame, 5 fire, stunned"), F=foe("Bite, 5", **FIREPROOF))) == ["Flame"]


def test_an_attack_with_no_damage_goes_to_whom_it_is_worth_most_on():
    foes = {"Rat": foe("Nip, 1", hp=1), "Golem": foe("Fist, 30", immune=["stunned"]), "Ogre": foe("Club, 20")}
    assert aimed(fight(A=hero("Daze, stunned"), **foes)) == [("Daze", "Ogre")]
    assert aimed(fight(A=hero("Doom, up to 50 HP, kills"), **foes, Wolf=foe(hp=40))) == [("Doom", "Wolf")]


def test_a_boon_goes_to_whom_it_is_worth_most_on():
    cast = fight(A=hero(spells=["Haste, 1 use"]), B=hero("Knife +5, 2"), C=hero("Axe +5, 20"), F=foe("Bite +5, 1"))
    assert aimed(cast) == [("Haste", "C")]


def test_a_higher_slot_holds_more_foes_and_tries_nobody_twice():
    ogre = foe("Club, 20", wis_save=5)
    cast = fight(A=hero(spells=["Hold Person"], counters=slots(0, 1, 0, 1), spell_dc=11), F=ogre, G=ogre)
    for seed in range(4):
        made = played(cast, "A", seed=seed)[:2]
        assert used(cast, seed=seed) == ["Hold Person"] * 2
        assert (sorted(name for each in made for name in each.at), made[0].level) == (["F", "G"], 4)


@pytest.mark.parametrize(
    "attacks",
    [
        ("Axe +9, 30", "Torch +9, 1 fire"),
        ("Axe +9, 30", "Torch, DEX 9, 1 fire, half, area"),
        ("Torch +9, 1", "Embers, 1 fire, after Torch"),
        ("Torch +99, 1", "Embers, 1 fire, once per turn, 1 use"),
    ],
)
def test_whoever_can_stop_a_troll_from_rising_aims_at_it_first(attacks):
    cast = felled(fight(B=hero("Axe, 1"), A=hero(*attacks), Troll=TROLL, F=foe(), G=foe(hp=1), Imp=foe()), "Troll", "G")
    other, own = played(cast)[:2]
    assert (other.at, own.attack, own.at[0]) == (["F"], "Torch", "Troll")
    assert own.adding == ["Embers"] * ("1 use" in attacks[1])


def test_a_condition_that_adds_fire_stops_a_troll_too():
    cast = felled(fight(A=hero("Axe +9, 1"), Troll=TROLL, F=foe()), "Troll")
    assert aimed(given(cast, "condition", "A", name="Aflame", changes="damage +1 fire")) == [("Axe", "Troll")]


def test_enemies_who_finish_the_fallen_leave_one_whom_they_cannot_keep_down():
    cast = felled(fight(A=foe("Axe, 1"), H=hero(), Troll=TROLL | {"ally": True}), "Troll")
    assert aimed(cast, aim=Aim.FINISH) == [("Axe", "H")]
