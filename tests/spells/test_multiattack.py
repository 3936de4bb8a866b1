"""All the attacks of a turn in one step."""

from dataclasses import replace

import pytest

from engine.fight.multiattack import multiattack
from engine.refusal import Refusal
from tests.play import Play

BEAR = {"role": "npc", "max_hp": 30, "attacks": ["Bite, 5", "Claw, 2, x2", "Rock, 9, x0", "Roar, 1, area"]}


def started(ruleset="5e-2024", **cast):
    return Play(ruleset, **cast).do("start", initiative={name: 20 - place for place, name in enumerate(cast)})


def all_attacks(play, attackers, target, die=None, **choices):
    """Returns what each has then made in this turn, and the target's sheet."""
    fight, keys = play.fight, [play.ids[name] for name in attackers]
    if die:
        fight = fight.but(context=replace(fight.context, dice=die))
    fight = multiattack(fight, keys, play.ids[target], {}, **choices).fight
    return [list(fight.made.get(key, ())) for key in keys], fight.sheets[play.ids[target]]


def test_it_makes_the_routine_and_no_spare_weapon_or_area():
    made, ash = all_attacks(started(Bear=BEAR, Ash={"max_hp": 30}), ["Bear"], "Ash")
    assert (made, ash.hp) == ([["Bite", "Claw", "Claw"]], 21)


def test_it_finishes_what_was_begun_and_then_goes_round_again():
    play = started(Bear=BEAR, Ash={"max_hp": 30}).use("Bear", "Claw", "Ash")
    assert all_attacks(play, ["Bear"], "Ash")[0] == [["Claw", "Bite", "Claw"]]
    play.use("Bear", "Claw", "Ash").use("Bear", "Bite", "Ash")
    assert all_attacks(play, ["Bear"], "Ash")[1].hp == 12


def test_a_group_stops_when_the_target_drops():
    play = started(Bear=BEAR, Cub=BEAR, Runt=BEAR, Ash={"max_hp": 14})
    made, ash = all_attacks(play, ["Bear", "Cub", "Runt"], "Ash")
    assert (made, ash.dying, ash.failures) == ([["Bite", "Claw", "Claw"], ["Bite"], []], True, 0)


def test_at_someone_who_is_down_it_stops_when_they_die():
    play = started(Bear=BEAR, Cub=BEAR, Ash={"max_hp": 14}).hit("Ash", 14)
    made, ash = all_attacks(play, ["Bear", "Cub"], "Ash")
    assert (made[1], ash.dead) == ([], True)


def test_it_stops_when_an_attack_cannot_be_paid_for():
    archer = {"max_hp": 9, "counters": ["Arrows 2"], "attacks": ["Bow, 1, x3, spends 1 Arrows"]}
    assert all_attacks(started(Ash=archer, Bear=BEAR), ["Ash"], "Bear")[0] == [["Bow", "Bow"]]


def test_a_rider_goes_with_the_first_hit_only():
    thief = {"max_hp": 9, "attacks": ["Knife +0, 1, x3", "Stab, 10, once per turn"]}
    dice = iter([2, 15, 15])
    made, bear = all_attacks(started(Ash=thief, Bear=BEAR), ["Ash"], "Bear", lambda sides: next(dice), adding=["Stab"])
    assert (made, bear.hp) == ([["Knife", "Knife", "Stab", "Knife"]], 18)


def test_with_nobody_to_attack_it_is_refused():
    with pytest.raises(Refusal, match="Nobody has an attack"):
        all_attacks(started(Bear=BEAR, Ash={"max_hp": 9}), ["Bear", "Ash"], "Bear")


@pytest.mark.parametrize(
    ("attackers", "hp", "made"),
    [
        (["Wolf", "Imp", "Cub"], 20, [["Bite"], ["Fire"], ["Bite"]]),
        (["Wolf", "Imp", "Cub"], 1, [["Bite"], [], ["Bite"]]),
        (["Imp", "Wisp"], 20, [["Fire"], ["Fire"]]),
        (["Wolf"], 20, [["Fire"]]),
    ],
)
def test_in_cairn_an_attack_that_cannot_be_joined_does_not_stop_the_group(attackers, hp, made):
    imp = {"role": "npc", "max_hp": 5, "attacks": ["Fire, d4, each turn"]}
    wolf = imp | {"attacks": [*imp["attacks"], "Bite, d6"]}
    play = started("cairn", Wolf=wolf, Cub=wolf, Imp=imp, Wisp=imp, Ash={"max_hp": hp, "str": 1})
    assert all_attacks(play, attackers, "Ash", lambda sides: 4)[0] == made


def test_in_cairn_a_group_attacks_together_and_only_the_highest_roll_counts():
    scores = {"max_hp": 20, "str": 10, "dex": 10, "wil": 10}
    wolf = scores | {"role": "npc", "attacks": ["Bite, d6"]}
    play = started("cairn", Wolf=wolf, Cub=wolf, Ash=scores)
    made, ash = all_attacks(play, ["Wolf", "Cub"], "Ash", lambda sides: 4)
    assert (made, ash.hp) == ([["Bite"], ["Bite"]], 16)
