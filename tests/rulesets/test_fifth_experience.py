"""The XP in a fight's summary."""

from rulesets import RULESETS

FIFTH = RULESETS["5e-2024"]
OGRE = FIFTH.new_sheet({"name": "Ogre", "role": "npc", "max_hp": 9, "challenge": "2"})
RAT = FIFTH.new_sheet({"name": "Rat", "role": "npc", "max_hp": 1})


def test_each_heros_share_is_rounded_down():
    assert FIFTH.display.experience([OGRE], [], 4) == "450 (112 each) for those who fell."


def test_those_who_did_not_fall_are_left_to_the_gm():
    assert FIFTH.display.experience([], [OGRE], 1) == "450 if those who fled or still stand count as beaten."


def test_a_fight_with_no_challenge_in_it_says_nothing():
    assert FIFTH.display.experience([RAT], [], 4) == ""
