"""The spells and slots of a fifth-edition sheet."""

import pytest

from rulesets import RULESETS
from rulesets.fifth.spells import all_spells
from tests.pdfs import beyond, fillable, read

FIRST_LEVEL = [each.name for each in all_spells() if each.level == 1]


def slots(sheet):
    return {each.name: (each.maximum, each.refills) for each in sheet.counters if each.slot_level}


def ready_made(name, level):
    return RULESETS["5e-2024"].new_sheet({"name": "A", "class": name, "level": level}).spells


def test_a_spell_has_the_level_of_the_last_header():
    spells = [(0, "(At Will)"), "Fire Bolt", "Frost Nip", (1, "4 Slots OOOO"), "Detect Magic [R]", "Bless <C>", "Bless"]
    spells += [
        ("Sleep", "Fey Touched", "1/LR, V/S"),
        (2, "2 Slots OO"),
        "Jim’s Coin",
        (3, ""),
        ("Fireball", "Wand"),
        "[R]",
    ]
    sheet, doubts = read(beyond("Wizard 3", spells=spells, spellSaveDC0="14 / 12", spellCastingAbility0="WIS"))
    assert sheet.spells == (
        *("Fire Bolt", "Frost Nip, level 0", "Detect Magic", "Bless", "Sleep, 1 use"),
        *("Jim's Coin, level 2", "Fireball, 1 use"),
    )
    assert slots(sheet) == {"Level 1 slots": (4, "night"), "Level 2 slots": (2, "night")}
    assert (sheet.spell_dc, sheet.spell_bonus, sheet.spell_mod) == (14, 6, 1)
    assert "does not know them: Frost Nip and Jim's Coin." in doubts


def test_pact_slots_stand_beside_others():
    sheet, _ = read(beyond("Warlock 3 / Bard 2", spells=[(1, "3 Slots OOO"), "Bane", (2, "2 Pact OO")]))
    assert slots(sheet) == {"Level 1 slots": (3, "night"), "Level 2 pact slots": (2, "short_rest")}


def test_pact_slots_under_several_headers_count_once():
    sheet, _ = read(beyond("Warlock 5", spells=[(1, "3 Pact OOO"), "Bane", (2, "3 Pact OOO")]))
    assert slots(sheet) == {"Level 3 pact slots": (3, "short_rest")}


@pytest.mark.parametrize(("boxes", "doubted"), [({"SlotsTotal 21": "2"}, False), ({"SlotsTotal 19": "3"}, True)])
def test_a_warlocks_slots_on_the_fillable_sheet_are_pact_slots(boxes, doubted):
    sheet, doubts = read(fillable("Warlock 5", **boxes))
    assert slots(sheet) == {"Level 3 pact slots": (2, "short_rest")} and ("pact slots" in doubts) == doubted


def test_a_whole_list_gives_way_to_the_ready_made_one():
    spells = [(0, ""), ("Light", "Cleric"), (1, "4 Slots OOOO"), ("Burning Hands", "Cleric (Always Prepared)")]
    sheet, doubts = read(beyond("Cleric 2", spells=spells + [(name, "Cleric") for name in FIRST_LEVEL[:12]]))
    assert set(sheet.spells) == {*ready_made("cleric", 2), "Light", "Burning Hands"} and "every cleric spell" in doubts


def test_a_spellbook_is_no_whole_list_and_an_unknown_class_keeps_what_is_played():
    book = [(1, "2 Slots OO"), *((name, "Wizard") for name in FIRST_LEVEL[:12])]
    assert read(beyond("Wizard 4", spells=book))[0].spells == tuple(FIRST_LEVEL[:12])
    whole = [(1, "2 Slots OO"), ("Cure Wounds", "Tinker"), *((f"Gadget {letter}", "Tinker") for letter in "abcdefghij")]
    assert read(beyond("Tinker 4", spells=whole))[0].spells == ("Cure Wounds",)


def test_of_too_many_spells_those_that_are_played_are_kept():
    sheet, doubts = read(beyond("Wizard 3", spells=[(1, ""), *(f"Trick {number}" for number in range(160)), "Sleep"]))
    assert (len(sheet.spells), sheet.spells[0]) == (150, "Sleep") and "can have 150 spells" in doubts


def test_lines_with_remarks_and_misspellings_are_recognised():
    lines = {1014: "Viscious Mockery", 1015: "bless 1d4, conc.", 1016: "Toll the Dead (1d12)", 1023: "Shield of Faih"}
    lines |= {1024: "* cure wounds touch", 1025: "---", 1046: "Dream of Bees", 1048: "Tasha’s hideous laughter"}
    boxes = {f"Spells {number}": text for number, text in lines.items()}
    boxes |= {"SlotsTotal 19": "1/4", "SlotsTotal 20": "O O O", "SpellAtkBonus 2": "+ 7"}
    sheet, doubts = read(fillable("Bard 4", **boxes))
    assert sheet.spells == (
        *("Vicious Mockery", "Bless", "Toll the Dead, level 0", "Shield of Faith", "Cure Wounds"),
        *("Dream of Bees, level 2", "Tasha's Hideous Laughter"),
    )
    assert slots(sheet) == {"Level 1 slots": (4, "night"), "Level 2 slots": (3, "night")}
    assert (sheet.spell_bonus, sheet.spell_dc) == (7, 15) and "“Viscious Mockery” is taken as Vicious Mockery" in doubts


def test_a_caster_with_a_blank_page_of_spells_gets_their_classes():
    sheet, doubts = read(fillable("Cleric 3"))
    assert sheet.spells == ready_made("cleric", 3) and len(slots(sheet)) == 2 and sheet.spell_dc == 11
    assert "slots are blank" in doubts and "No spell is listed" in doubts


def test_a_cantrip_among_the_weapons_is_a_spell_and_gains_no_extra_attack():
    rows = [("Fire Bolt", "+6", "2d10 Fire"), ("Frost Nip", "+6", "2d8 Cold"), ("Mace", "+6", "1d6+3")]
    sheet, _ = read(beyond("Fighter 5", rows, spells=[(0, ""), "Frost Nip"]))
    times = {each.name: each.times for each in sheet.all_attacks}
    assert "Fire Bolt" in sheet.spells and "Fire Bolt" not in [each.name for each in sheet.attacks]
    assert (times["Fire Bolt"], times["Frost Nip"], times["Mace"]) == (1, 1, 2)


@pytest.mark.parametrize(("typed", "damage"), [("2d10 + 4", "1d10+4 force"), ("1d10 Force", "1d10 force")])
def test_eldritch_blast_adds_only_what_its_row_does(typed, damage):
    sheet, _ = read(beyond("Warlock 5", [("eldritch blast", "+7", typed)], spellAtkBonus0="+7"))
    (blast,) = (each for each in sheet.all_attacks if each.name == "Eldritch Blast")
    assert (blast.bonus, blast.damage, blast.shots) == (7, damage, 2)
