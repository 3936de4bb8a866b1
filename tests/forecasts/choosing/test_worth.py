"""Which choice is taken."""

import pytest

from engine.forecast.choosing.estimates import Numbers
from engine.forecast.choosing.moves import is_played
from rulesets import RULESETS
from tests.forecasts.choosing import SCORES, aimed, changed, felled, fight, foe, given, hero, played, slots, used

OGRE = foe("Club +5, 20", hp=200)
FRIENDS = {name: hero("Axe +5, 10") for name in "BC"}


def first(*attacks, ruleset="5e-2024", at=OGRE, **mine):
    return used(fight(ruleset, A=hero(*attacks, **mine), F=at))[:1]


@pytest.mark.parametrize(
    ("better", "worse", "at"),
    [
        ("+9, 8", "+0, 10", {"defense": 15}),
        ("+0, 8, advantage", "+0, 10", {"defense": 15}),
        ("6 cold", "10 fire", {"resist": ["fire"]}),
        ("6 cold", "10 fire", {"vulnerable": ["cold"]}),
        ("6 slashing, magical", "10 slashing", {"resist": ["nonmagical slashing"]}),
        ("WIS 13, 8", "DEX 13, 10", {"dex_save": 8}),
        ("DEX 13, 8, half", "DEX 13, 10", {}),
        ("CON 13, 8, half", "DEX 13, 10, half", {"traits": ["evasion"]}),
        ("DEX 11, 8", "DEX 11, 10, magical", {"traits": ["magic resistance"]}),
        ("3", "+0, 30", {"max_hp": 3}),
        ("1", "+0, 30", {"role": "minion"}),
        ("+6, 12", "1", {"max_hp": 1, "con": 16, "traits": ["undead fortitude"]}),
        ("2 radiant", "9", {"max_hp": 2, "traits": ["undead fortitude"]}),
        ("6 fire", "10 cold", {"regeneration": "10, stopped by fire"}),
        ("15 cold", "6 fire", {"regeneration": "5, stopped by fire"}),
        ("4, each turn", "6", {}),
        ("6", "4, each turn, for 1 turn", {}),
        ("6", "CON 99, 2, each turn, save ends", {}),
        ("up to 200 HP, kills", "50", {}),
        ("1", "up to 199 HP, kills", {}),
        ("1", "50, only undead", {}),
        ("1", "WIS 99, paralyzed", {"counters": ["Legendary resistance 1"]}),
        ("10", "10, 1 use", {}),
        ("100d6", "300", {"max_hp": 999}),
    ],
)
def test_damage_is_weighed_by_its_chance_what_gets_through_and_what_the_target_has_left(better, worse, at):
    assert first(f"Worse, {worse}", f"Zest, {better}", at=OGRE | at) == ["Zest"]


@pytest.mark.parametrize(
    ("condition", "better", "worse"),
    [
        ("Prone", "+0, 8", "+0, 10, ranged"),
        ("Paralyzed", "+0, 8", "+0, 10, ranged"),
        ("Stunned", "DEX 5, 8", "CON 5, 10"),
        ("Restrained", "DEX 11, 8", "CON 11, 10"),
    ],
)
def test_a_targets_conditions_count(condition, better, worse):
    cast = fight(A=hero(f"Worse, {worse}", f"Zest, {better}"), F=OGRE)
    assert (used(cast), used(given(cast, "condition", "F", name=condition))) == (["Worse"], ["Zest"])


def test_pack_tactics_count():
    assert first("Bite +0, 10", "Spit, 7", traits=["pack tactics"]) == ["Bite"] != first("Bite +0, 10", "Spit, 7")


@pytest.mark.parametrize(
    ("ruleset", "better", "worse", "at"),
    [
        ("osr-mighty", "+3, 3, bypass", "+3, 4", {"max_ap": 4, "armor_soak": 2}),
        ("osr-mighty", "+3, 3, resisted by smart", "+3, 4", {"defense": 9}),
        ("osr-mighty", "3", "+0, 4", {}),
        ("osr-mighty", "+3, 3, bypass", "+3, 4", {"max_hp": 6, "max_ap": 10}),
        ("osr-mighty", "+3, 3, subdual", "+3, 4", {"max_hp": 6, "max_ap": 10}),
        ("osr-mighty", "+3, 1", "+3, 4, drains smart", SCORES),
        ("osr-mighty", "+3, 1", "+3, 4, drains mighty", SCORES),
        ("osr-mighty", "+3, 1, drains deft", "+3, 4, drains smart", SCORES | {"smart": 0}),
        ("osr-mighty", "+3, 2, drains mighty", "+3, 1", SCORES | {"role": "villain"}),
        ("osr-mighty", "+3, 2, drains smart", "+3, 9", {"mighty": 0, "deft": 0, "smart": 2}),
        ("cairn", "d6", "d8, drains wil", {"max_hp": 2, "wil": 18}),
        ("cairn", "d4, drains wil", "d8", {"max_hp": 9, "wil": 2}),
        ("cairn", "d8+d8", "d10", {}),
        ("cairn", "d4, bypass", "d6", {"armor": 3}),
        ("cairn", "d6, area", "d10", {"detachment": True}),
        ("plain", "+9, 8", "+0, 10", {"defense": 15}),
        ("atomic", "8", "+0, 10", {}),
    ],
)
def test_each_game_says_what_an_attack_can_expect(ruleset, better, worse, at):
    scores = SCORES if ruleset == "osr-mighty" else {}
    ally = foe(f"Worse, {worse}, x0", f"Zest, {better}, x0", ally=True, **scores)
    assert used(fight(ruleset, A=ally, F=foe(**at))) == ["Zest"]


def test_a_detachments_dice_are_all_alike():
    cast = fight("cairn", A=foe("Bolts, d10, 1 use", "Pikes, d4", detachment=True), H=hero())
    assert used(cast) == ["Pikes"]


@pytest.mark.parametrize("gap", range(-8, 15))
def test_osrs_guess_at_a_hit_is_near_the_exact_chance(gap):
    cast = fight("osr-mighty", A=hero(f"Axe {10 - gap:+}, 1", **SCORES), F=foe(defense=10))
    game, swing = cast.ruleset, cast.swing(1, "Axe", [2], {})
    guess = game.tactics.estimates.odds(swing.attack, Numbers(), Numbers(defense=10)).chance
    assert guess == pytest.approx(game.attack_rules.chances(swing, cast.sheets[2])["hit"], abs=0.02)


def test_an_area_is_for_a_crowd_however_large():
    attacks = ("Axe, 9", "Blast, 5, area")
    for foes, choice in ((2, "Axe"), (4, "Blast"), (30, "Blast")):
        assert used(fight(A=hero(*attacks), **{f"F{number}": foe() for number in range(foes)})) == [choice]


def test_a_pool_of_hp_is_for_the_weak():
    sleep = "Sleep, up to 5d8 HP, 4 targets, unconscious, until hurt"

    def choice(hp):
        rats = {f"F{number}": foe("Nip, 3", hp=hp) for number in range(4)}
        return used(fight(A=hero("Axe, 3", sleep), **FRIENDS, **rats))

    assert (choice(7), choice(30)) == (["Sleep"], ["Axe"])


def test_several_shots_go_on_to_the_next_foe():
    assert used(fight(A=hero("Axe, 20", "Darts, 4, 2 shots"), F=foe(hp=4), G=foe())) == ["Darts"] * 2


def test_a_slot_is_raised_only_if_that_adds_something():
    def level(hp):
        return played(fight(A=hero("Ray, 9, level 1, +9 per level", counters=slots(1, 1, 1)), F=foe(hp=hp)))[0].level

    assert (level(99), level(9)) == (3, 1)


@pytest.mark.parametrize(
    ("lasts", "choice"),
    [
        ("for 3 turns", "Hold"),
        ("save ends", "Hold"),
        ("until the end of my next turn", "Hold"),
        ("until the start of its next turn", "Axe"),
        ("until hurt", "Axe"),
    ],
)
def test_a_condition_is_worth_the_turns_that_it_takes_from_a_foe(lasts, choice):
    cast = fight(A=hero("Axe, 5", f"Hold, WIS 19, incapacitated, {lasts}"), **FRIENDS, F=OGRE)
    assert used(cast) == [choice]
    assert used(changed(cast, "F", hp=5)) == used(given(cast, "condition", "F", name="Stunned")) == ["Axe"]


def test_nobody_dodges_or_heals_for_ever_in_place_of_fighting():
    dodge = "Dodge, self, gives Dodging, attacked with disadvantage, until my next turn"
    assert first("Axe +5, 5", dodge, "Salve, heals 3") == ["Axe"]


def test_a_boon_that_costs_nothing_is_kept_up_and_one_that_costs_is_given_once():
    ward = "Ward, self, bonus action, gives Warded, AC +2, for 2 turns"
    assert used(fight(A=hero(ward), F=OGRE), rounds=2) == ["Ward", "Ward"]
    assert used(fight(A=hero(f"{ward}, 2 uses"), F=OGRE), rounds=2) == ["Ward"]


def test_what_changes_nothing_or_helps_the_foe_is_not_done():
    assert first("Mark, gives Marked", "Gift, gives Mighty, damage +9", "Aim, self, gives Keen, to hit +2") == []


def test_a_condition_is_worth_the_attack_that_needs_it():
    attacks = ("Slap, 1", "Draw, self, gives Armed", "Sword, 9, needs Armed")
    assert used(fight(A=hero(*attacks), F=OGRE), rounds=2) == ["Draw", "Sword"]


def caster(*spells, **more):
    return hero("Mace, 3", spells=spells, spell_dc=15, con_save=99, counters=slots(3, 3, 3, 1)) | more


def test_a_spell_that_goes_on_is_cast_once_and_with_the_higher_slot():
    made = played(fight(A=caster("Spirit Guardians"), F=OGRE), "A", rounds=2)
    assert [(each.attack, each.level) for each in made if each.attack != "roll"] == [
        ("Spirit Guardians", 4),
        ("Spirit Guardians strike", None),
        ("Mace", None),
        ("Spirit Guardians strike", None),
    ]
    turns = ["Mace", "Spiritual Weapon", "Mace", "Spiritual Weapon strike"]
    assert used(fight(A=caster("Spiritual Weapon"), F=OGRE), rounds=2) == turns


@pytest.mark.parametrize("held", ["Spirit Guardians", "Hold Person", "Bless", "Phantasmal Force", "Hypnotic Pattern"])
def test_nobody_drops_a_concentration_that_is_worth_more(held):
    def after_casting(spike):
        mage = caster(held, attacks=[f"Spike, {spike}, concentration"], spell_dc=99)
        cast = fight(A=mage, **FRIENDS, F=OGRE, G=OGRE)
        targets = {"Spirit Guardians": [], "Bless": [2, 3]}.get(held, [4])
        return "Spike" in used(cast.attack(1, held, targets, {}).fight)

    assert (after_casting(2), after_casting(150)) == (False, True)


@pytest.mark.parametrize(
    "boon", ["Salve, heals 30, 3 uses", "Salve, 30 temp HP, 3 uses", "Salve, heals 10, each turn, 3 uses"]
)
def test_healing_is_for_those_about_to_fall(boon):
    cast = fight(A=hero("Axe, 5", boon), **FRIENDS, F=OGRE)
    assert used(changed(cast, "B", hp=45)) == used(changed(cast, "B", hp=60)) == ["Axe"]
    assert aimed(changed(cast, "B", hp=9)) == [("Salve", "B")]


def test_what_heals_only_oneself_is_used_once_none_of_it_is_lost():
    cast = fight(A=hero("Second Wind, self, heals 10, bonus action, 1 use"), F=OGRE)
    assert (used(changed(cast, "A", hp=95)), used(changed(cast, "A", hp=85))) == ([], ["Second Wind"])


def test_healing_for_several_takes_in_all_who_are_hurt():
    cast = fight(A=hero("Hymn, heals 9, 3 friends, 1 use"), **FRIENDS, F=OGRE)
    assert aimed(changed(changed(cast, "B", hp=90), "C", hp=9)) == [("Hymn", "C", "B")]


def test_wounds_are_mended_and_nobody_awake_is_revived():
    cast = fight("osr-mighty", A=hero("Knit, mends 1 wound", "Revive, revives", **SCORES), F=foe("Bite, 1"))
    assert (used(cast), used(changed(cast, "A", hp=0, wounds=1))) == ([], ["Knit"])


def test_enemies_raise_their_own_villain():
    cast = fight(A=foe("Slap, 1", "Salve, heals 5, 1 use"), Boss=foe("Axe, 20", role="villain"), H=hero())
    assert aimed(felled(cast, "Boss")) == [("Salve", "Boss")]


@pytest.mark.parametrize(("points", "spent"), [(1, False), (50, True)])
def test_what_is_scarce_is_not_frittered_away(points, spent):
    sting, counters = "Sting, 1, bonus action, spends 1 MP", [f"MP {points}"]
    for each in ("Blast, 20", "Salve, heals 20", "Daze, stunned", "Haze, 20, concentration"):
        dear = f"{each}, spends 1 MP"
        assert ("Sting" in used(fight(A=hero(sting, dear, counters=counters), **FRIENDS, F=OGRE))) == spent


@pytest.mark.parametrize(
    ("more", "friends", "hp", "choice"),
    [
        (["Slap, 1"], FRIENDS, 200, "Slap"),
        (["Slap, 1"], {}, 200, "Bolt"),
        (["Slap, 1"], {"Mule": foe(ally=True)}, 200, "Bolt"),
        (["Slap, 1"], FRIENDS, 3, "Bolt"),
        ([], FRIENDS, 200, "Bolt"),
    ],
)
def test_the_last_cure_is_kept_only_for_a_friend_and_not_by_idling_or_sparing_the_last_foe(more, friends, hp, choice):
    mage = hero("Bolt, 3, spends 1 MP", "Salve, heals 20, spends 1 MP", *more, counters=["MP 1"])
    assert used(fight(A=mage, **friends, F=OGRE | {"max_hp": hp})) == [choice]


@pytest.mark.parametrize(
    ("line", "is_used"),
    [("Parry, 1, reaction", False), ("Gore, 9, situational", False), ("Burn, self, 5", False), ("Gaze, stunned", True)],
)
def test_what_is_never_chosen(line, is_used):
    [attack] = RULESETS["5e-2024"].new_sheet({"name": "A", **hero(line)}).attacks
    assert is_played(attack) == is_used


def test_what_others_hold_is_no_reason_to_keep_a_concentration():
    cast = fight(A=hero("Spike, 2, concentration"), B=caster("Hold Person", "Phantasmal Force", spell_dc=99), F=OGRE)
    for spell in ("Hold Person", "Phantasmal Force"):
        assert used(given(cast.attack(2, spell, [3], {}).fight, "concentrate", "A", name="Light")) == ["Spike"]


def test_nothing_is_kept_for_a_rival_that_cannot_be_made():
    attacks = ("Sting, 1, bonus action, spends 1 MP", "Blast, 20, spends 1 MP, needs Raging")
    assert used(fight(A=hero(*attacks, counters=["MP 1"]), F=OGRE)) == ["Sting"]


def test_a_rider_adds_nothing_to_a_hit_that_would_drop_them_anyway():
    assert first("Knife +0, 5", "Spark, 4", "Sneak, 9, once per turn", at=foe(hp=5)) == ["Spark"]


def test_a_second_attack_that_no_slot_raises_takes_the_lowest():
    assert played(fight(A=caster("Sunbeam", counters=slots(0, 0, 0, 0, 0, 1, 1)), F=OGRE), "A")[0].level == 6
