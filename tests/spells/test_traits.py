"""Fifth edition's traits and regeneration."""

import pytest

from engine.refusal import Refusal
from tests.spells import fifth, started

TROLL = {"regeneration": "10, stopped by fire, rises"}
ZOMBIE = {"traits": ["Undead Fortitude"], "max_hp": 10}
LEGEND = {"counters": ["Legendary resistance 2"]}


def test_magic_resistance_helps_against_magic_and_on_its_repeat_saves(loaded):
    play = started(
        fifth("Hex, WIS 12, prone, save ends, magical", "Roar, WIS 12, 5", bo={"traits": ["magic resistance"]})
    )
    loaded(1, 11, 3, 1, 12)
    play.use("Ash", "Hex", "Bo").use("Ash", "Roar", "Bo").expect("Bo", hp=45)
    play.do("next").do("next")
    assert (
        "advantage from magic resistance" in next(play.ruleset.display.offers(play.sheet("Bo"), play.context, [])).note
    )
    play.do("roll", "Bo").expect("Bo", conditions=[])


def test_pack_tactics_need_a_friend_in_the_encounter_who_can_act():
    play = fifth(bo={"traits": ["pack tactics"], "attacks": ["Bite +0, 1"]})

    def note():
        return play.ruleset.attack_rules.note(play.everyone.swing(2, "Bite", [1], {}))

    assert note() == "" and started(play) and note() == "Advantage: Bo has pack tactics"
    play.do("condition", "Cy", name="Stunned")
    assert note() == ""


@pytest.mark.parametrize(("die", "condition", "hp"), [(20, "Prone", 50), (1, "Prone", 45), (20, "Incapacitated", 45)])
def test_evasion(die, condition, hp):
    play = fifth("Fire, DEX 10, 11, half", bo={"traits": ["evasion"]}).do("condition", "Bo", name=condition)
    play.use("Ash", "Fire", "Bo", against={"Bo": die}).expect("Bo", hp=hp)


def test_undead_fortitude_is_against_five_and_the_damage():
    play = fifth(bo=ZOMBIE).hit("Bo", 12).expect("Bo", hp=1, owed=["fortitude"])
    play.do("roll", "Bo", roll=16).expect("Bo", status="dead")


@pytest.mark.parametrize(
    ("role", "hit", "status"),
    [("npc", {"critical": True}, "dead"), ("npc", {"spare": True}, "unconscious"), ("minion", {}, "dead")],
)
def test_undead_fortitude_has_its_limits(role, hit, status):
    fifth(bo=ZOMBIE | {"role": role}).hit("Bo", 12, **hit).expect("Bo", status=status, owed=[])


@pytest.mark.parametrize(
    ("line", "said", "left", "given"),
    [
        ("A, WIS 30, stunned", {}, 1, False),
        ("A, WIS 30, gives Held, cannot act", {}, 1, False),
        ("A, WIS 30, stunned", {"resist": False}, 2, True),
        ("A, WIS 30, prone", {}, 2, True),
        ("A, WIS 30, prone", {"resist": True}, 1, False),
        ("A, WIS 30, paralyzed", {}, 2, False),
        ("A, WIS 1, stunned", {"resist": True}, 2, False),
    ],
)
def test_legendary_resistance(line, said, left, given):
    play = fifth(line, bo=LEGEND | {"immune": ["paralyzed"]}).use("Ash", "A", "Bo", **said)
    assert bool(play.expect("Bo", counters={"Legendary resistance": left}).sheet("Bo").conditions) == given


def test_legendary_resistance_serves_against_a_rider_and_never_on_a_repeat_save():
    play = started(fifth("Fist +0, 1", "Stun, after Fist, CON 30, stunned, save ends", bo=LEGEND))
    play.use("Ash", "Fist", "Bo", roll=10).expect("Bo", conditions=[], hp=49).use(
        "Ash", "Fist", "Bo", roll=10, resist=False
    )
    play.do("next").do("next").do("roll", "Bo", roll=1).expect(
        "Bo", conditions=["Stunned"], counters={"Legendary resistance": 1}
    )


def test_regeneration_needs_a_hit_point_and_is_stopped_for_one_turn():
    play = fifth(ash={"regeneration": {"hp": 3, "stopped_by": ["acid"]}}).do("round").hit("Ash", 10, type="acid")
    assert "Regeneration stopped" in play.ruleset.display.summary(play.sheet("Ash"), play.context).tags
    play.do("round").expect("Ash", hp=40).do("round").expect("Ash", hp=43).hit("Ash", 43).do("round").expect(
        "Ash", hp=0
    )


def test_what_rises_dies_only_of_what_stops_it():
    play = (
        fifth("Rot, 60 necrotic, withers", bo=TROLL, cy=TROLL)
        .hit("Cy", 1, type="fire")
        .hit("Cy", 99)
        .expect("Cy", status="dead")
    )
    play.hit("Bo", 99).use("Ash", "Rot", "Bo").expect("Bo", status="unconscious", max_hp=50).correct("Bo", defense=11)
    assert "Will rise" in play.ruleset.display.summary(play.sheet("Bo"), play.context).tags
    play.hit("Bo", 1, type="fire").expect("Bo", status="dead").do("round")


def test_minions_and_the_spared_do_not_rise():
    play = fifth(bo=TROLL, cy=TROLL | {"role": "minion"}, ruleset="5e-2014").hit("Cy", 1).expect("Cy", status="dead")
    play.hit("Bo", 99, spare=True).do("round").expect("Bo", status="unconscious", hp=0)


def test_regeneration_that_cannot_be_read_says_how_to_write_it():
    with pytest.raises(Refusal, match="stopped by fire or acid"):
        fifth(bo={"regeneration": "a lot"})
