"""What the boxes of a fifth-edition sheet come to: classes, scores, HP and weapons."""

import random

import pytest

from engine.refusal import Refusal
from rulesets import RULESETS
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.classes import CLASSES
from rulesets.fifth.pdf.boxes import Boxes
from rulesets.fifth.pdf.levels import read_levels
from rulesets.fifth.pdf.weapons import read_damage
from tests.pdfs import SCORES, beyond, fillable, read


def attacks(sheet):
    return {each.name: each for each in sheet.attacks}


@pytest.mark.parametrize(
    ("line", "by_class", "total"),
    [
        ("Fighter 9 / Bard 2", {"fighter": 9, "bard": 2}, 11),
        ("Bard Level 2", {"bard": 2}, 2),
        ("rogue 5 /Assassin", {"rogue": 5}, 5),
        ("Cleric6 Barbarian5", {"cleric": 6, "barbarian": 5}, 11),
        ("5th level Rouge (5e, 2014)", {"rogue": 5}, 5),
        ("Moon Druid lvl. 4", {"druid": 4}, 4),
        ("Sorceror/Pally 3/2", {"sorcerer": 3, "paladin": 2}, 5),
        ("Level 5: Rogue 3, Fighter 2", {"rogue": 3, "fighter": 2}, 5),
        ("Fighter/Rogue 5", {"fighter": 3, "rogue": 2}, 5),
        ("Artificer 3 / Wizard 2", {"wizard": 2}, 5),
        ("3 Artificer, 2 Wizard", {"wizard": 2}, 5),
        ("Blood Hunter 3", {}, 3),
        ("", {}, 1),
    ],
)
def test_classes_and_levels_are_read_as_people_write_them(line, by_class, total):
    levels = read_levels(Boxes([("ClassLevel", line)]))
    assert (levels.by_class, levels.total) == (by_class, total)


@pytest.mark.parametrize(
    ("boxes", "level"),
    [({"HD": "d6", "HDTotal": "4"}, 4), ({"HD": "3d6", "HDTotal": "1d6"}, 3), ({"ProfBonus": "+3"}, 5), ({}, 1)],
)
def test_a_blank_level_follows_from_the_rest_and_is_doubted(boxes, level):
    sheet, doubts = read(fillable("Wizard", **boxes))
    assert (sheet.level, sheet.hit_die) == (level, 6) and f"The level is blank. It is taken as {level}" in doubts


def test_each_class_gives_its_features_at_its_own_level():
    sheet, _ = read(beyond("Fighter 5 / Rogue 3", Total="5d10 + 3d8"))
    assert (sheet.level, sheet.hit_die, sheet.max_hp, sheet.defense) == (8, 10, 44, 18)
    assert attacks(sheet)["Longsword"].times == attacks(sheet)["Action Surge"].shots == 2
    assert (attacks(sheet)["Sneak Attack"].damage, attacks(sheet)["Second Wind"].heals) == ("2d6", "1d10+5")


def test_an_unknown_class_gives_no_features():
    sheet, doubts = read(beyond("Blood Hunter 7", Total="7d10"))
    assert [(each.name, each.times) for each in sheet.attacks] == [("Longsword", 1)]
    assert (sheet.hit_die, sheet.counters, sheet.spells) == (10, (), ()) and "does not know" in doubts


@pytest.mark.parametrize(
    ("first", "second", "score", "doubt"),
    [
        ("+3", "17", 17, ""),
        ("−1", "8", 8, ""),
        ("0", "11", 11, ""),
        ("3", "-4", 3, ""),
        ("17 (+3)", "", 17, ""),
        ("+3", "", 16, "only a modifier"),
        ("17", "+1", 17, "its modifier is given as +1"),
        ("", "", 10, "STR is blank"),
    ],
)
def test_a_score_is_found_in_either_box(first, second, score, doubt):
    sheet, doubts = read(fillable(**{"STR": first, "STRmod ": second}))
    assert sheet.str == score and doubt in doubts and bool(doubt) == bool(doubts)


def test_a_blank_save_follows_from_the_ticks_or_else_from_the_class():
    stated, _ = read(fillable(**{"ST Wisdom": "+ 7", "Initiative": "5", "Medicine": "-1"}))
    assert (stated.wis_save, stated.str_save, stated.dex_save) == (7, 6, 2)
    assert (stated.initiative_bonus, stated.medicine) == (5, -1)
    ticked, _ = read(fillable(**{"Check Box 18": "/Yes", "Check Box 11": "/Off"}))
    assert (ticked.str_save, ticked.dex_save, ticked.initiative_bonus) == (3, 5, 2)


@pytest.mark.parametrize(
    ("boxes", "max_hp"),
    [
        ({"HPMax": "31/43"}, 43),
        ({"HPMax": "43 (+5)"}, 43),
        ({"HPMax": "", "HPCurrent": "/39"}, 39),
        ({"HPMax": ""}, 44),
    ],
)
def test_hp_that_are_not_one_number_are_doubted(boxes, max_hp):
    sheet, doubts = read(fillable(**boxes))
    assert sheet.hp == sheet.max_hp == max_hp and str(max_hp) in doubts


def test_a_number_that_cannot_be_right_and_a_blank_name_are_doubted():
    sheet, doubts = read(fillable("Mystic 2", AC="180", CharacterName="\0"))
    assert (sheet.name, sheet.defense) == ("Unnamed hero", 12)
    assert "“180” cannot be right for AC" in doubts and "name is blank" in doubts


def test_defenses_are_read_but_for_those_that_hold_only_at_times():
    text = (
        "Resistances - Poison, Cold*, Bludgeoning, Piercing, and Slashing from Nonmagical Attacks \n"
        "Immunities - Magical Sleep, Poisoned \nVulnerabilities - Fire"
    )
    sheet, doubts = read(beyond(Defenses=text))
    assert sheet.resist == ("poison", "nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing")
    assert (sheet.immune, sheet.vulnerable) == (("poisoned",), ("fire",))
    assert "cold*" in doubts and "magical sleep" in doubts


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("1d6+8 Slashing", "1d6+8 slashing"),
        ("1d8 + dex", "1d8+2"),
        ("1D8 + Str mod + 2 / P", "1d8+5 piercing"),
        ("1d4 +2dex", "1d4+2"),
        ("1d8/10", "1d8"),
        ("1d8/1d10 + 3 slash", "1d8+3 slashing"),
        ("1d8+3/1d10+3 S", "1d8+3 slashing"),
        ("1d6(1d8)+2 B", "1d6+2 bludgeoning"),
        ("1d10+2 (100/400)", "1d10+2"),
        ("1d10/12+1", "1d10+1"),
        ("d6 - 1, 30ft", "d6-1"),
        ("2d6+4 slashing + 1d6 fire", "2d6+4 slashing + 1d6 fire"),
        ("7 Bludgeoning", "7 bludgeoning"),
        ("Piercing 1d8+3", "1d8+3 piercing"),
        ("7 (1d8 + 3)", "1d8+3"),
        ("lots", ""),
    ],
)
def test_damage_is_read_as_people_write_it(typed, damage):
    assert read_damage(typed, SCORES) == damage


def test_repeated_rows_count_once_and_names_lose_their_commas():
    dagger = ("Dagger", "+6", "1d4+3 Piercing", "Simple, Thrown, Range (20/60)")
    bow = ("Crossbow, light", "+5", "1d8+2 Piercing", "Simple, Ammunition")
    rows = [dagger, dagger, bow, ("Longsword, +1", "+7", "1d8+4 Slashing"), ("Unarmed Strike", "+2", "0 Bludgeoning")]
    sheet, _ = read(beyond("Mystic 3", rows))
    assert [(each.name, each.bonus, each.ranged, each.magical) for each in sheet.attacks] == [
        ("Dagger", 6, False, False),
        ("Crossbow (light)", 5, True, False),
        ("Longsword (+1)", 7, False, True),
    ]


@pytest.mark.parametrize(
    ("row", "line"),
    [
        (("Rapier", "+ 7", "1d8 + dex"), "Rapier +7, 1d8+2 piercing"),
        (("Shortbow", "", "1d6"), "Shortbow +5, 1d6 piercing, ranged"),
        (("Maul", "Str", "2d6"), "Maul +6, 2d6 bludgeoning"),
        (("Claw", "1d20+4", "1d4"), "Claw +4, 1d4"),
        (("Breath", "DC 13 Dex", "2d6 fire"), "Breath, DEX 13, 2d6 fire"),
    ],
)
def test_a_row_of_free_text_becomes_an_attack(row, line):
    assert read(fillable("Mystic 5", [row]))[0].attacks == ATTACKS.clean(f"{line}, apart")


@pytest.mark.parametrize("row", [("Net", "+5", "none"), ("Zap", "DC 13", "1d6"), ("Axe", "+5", "500d6")])
def test_a_row_that_makes_no_attack_is_named(row):
    sheet, doubts = read(fillable("Mystic 5", [row]))
    assert not sheet.attacks and f"{row[0]} is left out" in doubts


def test_a_feature_among_the_weapons_is_the_classes_and_no_weapons_give_its_usual_ones():
    sheet, doubts = read(fillable("Rogue 5", [("sneak attack", "", "3d6")]))
    assert {"Sneak Attack", "Rapier"} <= attacks(sheet).keys() and "No weapon is listed" in doubts


def test_someone_of_every_class_has_no_more_than_a_sheet_holds():
    sheet, doubts = read(beyond(" / ".join(f"{name} 20" for name in CLASSES)))
    assert len(sheet.attacks) == 30 and "Left out" in doubts


@pytest.mark.parametrize(
    ("fields", "message"),
    [([("Surname", "Doe")], "another kind of sheet"), ([(name, "") for name, _ in fillable()], "This sheet is blank")],
)
def test_a_form_that_is_no_filled_sheet_is_refused(fields, message):
    with pytest.raises(Refusal, match=message):
        read(fields)


def test_whatever_is_typed_in_the_boxes_gives_a_hero():
    rng = random.Random(1)
    pieces = [*"017-+/(),;d²٣é… \n", "20", "99999", "9" * 60, "d6", "1d8", "dex", "DC", "x2", "Resistances"]
    pieces += ["Wizard", "warlock", "Fireball", "Light", "Eldritch Blast"]
    extra = ["HD", "Total", "Init", "Defenses", "Spells 1014", "Spells 1030", "SlotsTotal 19", "spellSaveDC0"]
    extra += ["spellAtkBonus0", "spellHeader1", "spellSlotHeader1", "spellName1", "spellNotes1"]
    for _ in range(150):
        fields = dict(fillable(rng.choice(list(CLASSES)) + " 5"))
        for name in rng.sample([*fields, *extra], 14):
            fields[name] = "".join(rng.choices(pieces, k=rng.randint(1, 4)))[:200]
        ruleset = rng.choice(["5e-2014", "5e-2024"])
        sheet, _ = read(list(fields.items()), ruleset)
        assert RULESETS[ruleset].new_sheet(RULESETS[ruleset].creation_values(sheet)) == sheet
        assert ATTACKS.clean(ATTACKS.as_text(sheet.attacks)) == sheet.attacks
