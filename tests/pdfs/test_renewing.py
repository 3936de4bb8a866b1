"""A newer sheet brings a hero up to date, and leaves what play has done."""

from dataclasses import replace

import pytest

from engine.counters.lines import COUNTERS
from engine.pdf_heroes import renew
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from rulesets import RULESETS
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.classes import CLASSES
from tests.pdfs import beyond, fillable, read
from tests.play import Play

FIFTH = RULESETS["5e-2024"]


def renewed(sheet, fields, keep_weapons=False):
    context = Play("5e-2024").context
    return renew(FIFTH, sheet, context, FIFTH.roster.read_pdf(fields), keep_weapons=keep_weapons)


def test_the_same_sheet_changes_nothing():
    sheet = read(beyond())[0].but(hp=3, temp_hp=4, exhaustion=1, hit_dice=2)
    outcome = renewed(sheet, beyond())
    assert (outcome.sheet, outcome.events[0]["changes"]) == (sheet, [])


@pytest.mark.parametrize(
    ("hp", "status", "max_hp", "left"),
    [(30, "standing", "52", 38), (3, "standing", "20", 1), (0, "dying", "52", 0), (5, "unconscious", "52", 13)],
)
def test_they_stay_as_many_hp_down(hp, status, max_hp, left):
    sheet = read(beyond())[0].but(name="Old Asta", hp=hp, status=Status(status))
    after = renewed(sheet, beyond("Fighter 6", MaxHP=max_hp)).sheet
    assert (after.name, after.level, after.max_hp, after.hp, after.status) == ("Old Asta", 6, int(max_hp), left, status)


def test_what_is_blank_or_only_prose_on_the_newer_sheet_stays():
    sheet = read(fillable())[0].but(defense=21, resist=("fire",), traits=("magic resistance",), spells=("Light",))
    after = renewed(sheet, fillable("Rogue 7", AC="")).sheet
    assert (after.defense, after.resist, after.spells) == (21, ("fire",), ("Light",))
    assert after.traits == ("magic resistance", "evasion")


def test_spent_slots_stay_spent_and_other_counters_stay():
    sheet = read(beyond("Warlock 4"))[0].but(counters=COUNTERS.clean("Level 2 pact slots 1/2; Gold 9; Debt 3, GM only"))
    outcome = renewed(sheet, beyond("Warlock 5"))
    counts = {each.name: each.value for each in outcome.sheet.counters}
    assert counts == {"Debt": 3, "Gold": 9, "Level 3 pact slots": 1} and "Debt" not in str(outcome.events)


@pytest.mark.parametrize("old", CLASSES)
@pytest.mark.parametrize("new", ["Fighter 9", "Cleric 9"])
def test_another_class_leaves_nothing_of_the_old_one(old, new):
    after, fresh = renewed(read(beyond(f"{old} 9"))[0], beyond(new)).sheet, read(beyond(new))[0]
    for name in ("class_name", "attacks", "counters", "spells", "spell_dc", "traits", "left_out"):
        assert getattr(after, name) == getattr(fresh, name), name


def test_another_class_leaves_what_was_written_by_hand_and_what_was_spent():
    sheet = read(beyond("Paladin 5"))[0]
    counters = COUNTERS.clean("Level 1 slots 1/4; Gold 9; Lay on Hands 3, GM only")
    sheet = sheet.but(attacks=(*sheet.attacks, *ATTACKS.clean("Potion, heals 2d4+2")), counters=counters)
    after = renewed(sheet, beyond("Ranger 5")).sheet
    counts = {each.name: each.value for each in after.counters}
    assert (counts["Level 1 slots"], counts["Gold"], counts["Lay on Hands"]) == (1, 9, 3)
    assert after.attacks[-1].name == "Potion"


@pytest.mark.parametrize(("classes", "only"), [("", "fighter"), ("Mystic 5", "fighter"), ("Fighter 5 / Rogue 1", "")])
def test_their_features_stay_if_the_newer_sheet_may_still_have_their_class(classes, only):
    after = renewed(read(beyond("Fighter 5"))[0], beyond(classes)).sheet
    assert "Second Wind" in [each.name for each in after.attacks] and after.class_name == only


def test_too_many_counters_are_refused():
    sheet = read(beyond())[0].but(counters=COUNTERS.clean([f"Thing{number} 1" for number in range(30)]))
    with pytest.raises(Refusal, match="more than 30 counters"):
        renewed(sheet, beyond())


def test_a_weapon_that_the_newer_sheet_lacks_goes_unless_it_is_kept():
    sheet = read(beyond("Mystic 5"))[0]
    written = ATTACKS.clean("Flame, after Longsword, 1d6 fire; Potion, heals 2d4+2, 2 uses")
    sheet = sheet.but(attacks=(*sheet.attacks, *written), spent_uses=(("Potion", 1),))
    newer = beyond("Mystic 5", [("Maul", "+6", "2d6+3")])
    after = renewed(sheet, newer).sheet
    assert ([each.name for each in after.attacks], after.spent_uses) == (["Maul", "Potion"], (("Potion", 1),))
    assert renewed(sheet, newer, keep_weapons=True).sheet.attacks[1:] == (replace(sheet.attacks[0], times=0), *written)
