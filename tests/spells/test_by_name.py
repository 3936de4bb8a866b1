"""Spells by name, as the rules play them."""

import pytest

from engine.attacks.damage import sums_of
from engine.attacks.rules import Use
from engine.counters.missing import missing_counters
from engine.fight.group_attacks import routine
from engine.forecast.caveats import unused
from engine.forecast.choosing.fighter import repertoire
from engine.refusal import Refusal
from engine.sheet.sheet import Role
from rulesets import RULESETS
from rulesets.fifth.areas import targets_in
from rulesets.fifth.spells import all_spells, find_spell
from tests.play import Play

EDITIONS = ("5e-2024", "5e-2014")
SLOTS = [f"Level {level} slots 2/2, each night" for level in range(1, 10)]
MAGE = {"max_hp": 30, "level": 5, "spell_bonus": 7, "spell_dc": 15, "spell_mod": 4, "counters": SLOTS}
OGRE = {"role": "npc", "max_hp": 900, "defense": 10}


def table(*spells, edition="5e-2024", ogre=None, **mage):
    return Play(edition, Mage=MAGE | {"spells": spells} | mage, Ogre=OGRE | (ogre or {}), Tove={"max_hp": 50})


def sheet_with(*spells, edition="5e-2024", **values):
    return RULESETS[edition].new_sheet({"name": "Mage", "max_hp": 9, "spells": spells} | values)


def slots(play, level):
    return play.state()["characters"]["Mage"]["counters"][f"Level {level} slots"]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.slow
def test_every_spell_can_be_cast_at_every_level(edition):
    for spell in all_spells():
        play = table(spell.name, edition=edition, attacks=["Staff +50, 1"], ogre={"max_hp": 9999})
        before = dict(play.sheets)
        _, attack, *strikes = play.sheet("Mage").all_attacks
        levels = range(spell.level, 10) if spell.is_played else [spell.level]
        for level in levels if spell.level else [None]:
            play.sheets, play.events = dict(before), []
            if attack.is_rider:
                play.use("Mage", "Staff", "Ogre", adding=[spell.name], level=level, roll=10)
            else:
                play.use("Mage", spell.name, {"foes": "Ogre", "friends": "Tove"}.get(attack.side), level=level)
            assert not level or slots(play, level) == 1, spell
            assert bool(play.sheet("Mage").concentrating) == attack.concentration, spell
            for strike in strikes:
                play.use("Mage", strike.name, "Ogre")
                assert not level or slots(play, level) == 1, spell
            assert spell.name in play.log()


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_level_in_the_entry_gives_what_a_slot_of_that_level_does(edition):
    def numbers(attack, level):
        use = Use(attack, level)
        parts = sums_of(RULESETS[edition], use, attack.main_sum).parts
        shots = attack.shots + (use.levels_above if attack.upcast == "shot" else 0)
        return shots, [(type, dice.bounds) for type, dice in parts]

    for spell in (each for each in all_spells() if each.is_played and each.level):
        with_a_slot = sheet_with(spell.name, edition=edition, spell_mod=3).all_attacks[0]
        for level in {min(spell.level + 1, 9), 9}:
            fixed = sheet_with(f"{spell.name}, level {level}, 1 use", edition=edition, spell_mod=3).all_attacks[0]
            assert (fixed.slot, numbers(fixed, None)) == (None, numbers(with_a_slot, level)), spell


def test_the_table_is_whole():
    assert len(all_spells()) == 341
    assert sum(each.is_played for each in all_spells()) > 140
    assert all(each.versions.keys() == set(EDITIONS) for each in all_spells())


def test_a_spell_spends_a_slot_and_grows_with_it():
    play = table("Fireball").use("Mage", "fireball", "Ogre", against={"Ogre": 14}, rolls=[1] * 8)
    play.expect("Ogre", hp=892).use("Mage", "Fireball", "Ogre", level=5, against={"Ogre": 15}, rolls=[1] * 10)
    assert (play.sheet("Ogre").hp, slots(play, 3), slots(play, 5)) == (887, 1, 1)


def test_a_monster_casts_with_no_slot():
    play = table("Fireball, level 5, 1 use", "Shatter, at will", "Blight, recharge 1", counters=[])
    play.use("Mage", "Fireball", "Ogre", against={"Ogre": 1}, rolls=[1] * 10).expect("Ogre", hp=890)
    assert "no use" in play.refuses_use("Mage", "Fireball", "Ogre")
    play.use("Mage", "Shatter", "Ogre").use("Mage", "Shatter", "Ogre").use("Mage", "Blight", "Ogre")
    assert "not recharged" in play.refuses_use("Mage", "Blight", "Ogre")
    play.do("start", initiative={"Mage": 9, "Ogre": 1}).use("Mage", "Blight", "Ogre")
    assert not missing_counters(play.sheet("Mage"))


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (17, 4), (30, 4)])
def test_cantrips_follow_the_sheet(level, dice):
    bolt, blast = table("Fire Bolt", "Eldritch Blast").correct("Mage", level=level).sheet("Mage").all_attacks
    assert (bolt.damage, bolt.slot, blast.damage, blast.shots) == (f"{dice}d10 fire", None, "1d10 force", dice)


def test_a_stored_sheet_follows_the_edition():
    stored = RULESETS["5e-2024"].stored(sheet_with("Cure Wounds", spell_mod=3))
    heals = [RULESETS[each].json.validate_python(stored).all_attacks[0].heals for each in EDITIONS]
    assert heals == ["2d8+3", "1d8+3"]


def test_in_2014_a_cure_passes_over_the_undead():
    play = table("Cure Wounds", edition="5e-2014", ogre={"kind": "undead"}).hit("Ogre", 9)
    play.use("Mage", "Cure Wounds", "Ogre").expect("Ogre", hp=891)


@pytest.mark.parametrize(("edition", "level", "dice"), [("5e-2024", 4, 3), ("5e-2014", 4, 2), ("5e-2014", 3, 1)])
def test_a_spiritual_weapon_strikes_at_once_and_again_at_the_level_paid(edition, level, dice):
    play = table("Spiritual Weapon", edition=edition)
    assert "needs the condition" in play.refuses_use("Mage", "Spiritual Weapon strike", "Ogre")
    play.use("Mage", "Spiritual Weapon", "Ogre", level=level, roll=10, rolls=[1] * dice)
    play.use("Mage", "Spiritual Weapon strike", "Ogre", roll=10, rolls=[1] * dice).expect("Ogre", hp=892 - 2 * dice)
    # Cast anew, even with a miss, it is at the new level.
    play.use("Mage", "Spiritual Weapon", "Ogre", level=2, roll=1).expect("Mage", conditions=["Spiritual Weapon"])
    assert play.sheet("Mage").all_attacks[1].damage == "1d8+4 force"
    play.do("wait", hours=1).expect("Mage", conditions=[], concentrating="")


def test_a_strike_ends_with_the_concentration():
    play = table("Spirit Guardians", "Fly").use("Mage", "Spirit Guardians", level=4)
    play.use("Mage", "Spirit Guardians strike", "Ogre", against={"Ogre": 1}, rolls=[1] * 4).expect("Ogre", hp=896)
    play.use("Mage", "Fly").expect("Mage", conditions=[], concentrating="Fly")
    play.refuses_use("Mage", "Spirit Guardians strike", "Ogre")


def test_power_word_stun_has_no_first_save_and_ends_by_a_later_one():
    play = table("Power Word Stun").use("Mage", "Power Word Stun", ["Ogre"]).expect("Ogre", conditions=[])
    play.use("Mage", "Power Word Stun", "Tove").expect("Tove", conditions=["Stunned"]).do("round")
    play.do("roll", "Tove", roll=14).expect("Tove", conditions=["Stunned"]).do("round")
    play.do("roll", "Tove", roll=15).expect("Tove", conditions=[])


def test_no_rider_is_added_to_a_spell_but_hex_adds_to_it():
    play = table("Eldritch Blast", "Hex", "Divine Smite", attacks=["Sword +5, 1 slashing"]).use("Mage", "Hex")
    assert "cannot be added" in play.refuses_use("Mage", "Eldritch Blast", "Ogre", adding=["Divine Smite"])
    play.use("Mage", "Eldritch Blast", "Ogre", roll=10, rolls=[5, 2]).expect("Ogre", hp=893)
    play.use("Mage", "Sword", "Ogre", roll=10, adding=["Divine Smite"], rolls=[1, 1, 1]).expect("Ogre", hp=889)
    assert slots(play, 1) == 0


def test_a_spell_that_is_only_a_name_is_paid_for_and_logged():
    play = table("Misty Step", "Silvery Barbs, level 1", "Toll the Dead, cantrip", "Counterspell")
    play.use("Mage", "Misty Step").use("Mage", "Silvery Barbs", "Ogre").use("Mage", "Toll the Dead")
    assert (slots(play, 1), slots(play, 2), play.sheet("Ogre").hp) == (1, 1, 900)
    assert "Mage casts Misty Step. Spends a level 2 slot" in play.log()
    assert [each.when for each in play.sheet("Mage").all_attacks] == ["bonus", "action", "action", "reaction"]


def test_spells_do_not_count_toward_the_thirty_and_join_no_routine():
    sheet = sheet_with("Fire Bolt", "Ray of Frost", attacks=[f"Claw{'s' * n} +1, 1" for n in range(30)])
    choices = repertoire(RULESETS["5e-2024"], sheet.but(role=Role.NPC)).actions
    assert (len(sheet.all_attacks), len(routine(sheet)), [len(each) for each in choices]) == (32, 30, [30, 1, 1])
    assert sheet.but(hp=1).all_attacks is sheet.all_attacks


def test_the_forecast_names_the_spells_that_it_leaves_out():
    play = table("Fire Bolt", "Shield", "Misty Step", "Cloudkill").do("start", initiative={"Mage": 9, "Ogre": 1})
    assert "Not played for Mage: Shield, Misty Step and Cloudkill after it is cast." in unused(play.fight, {})


def test_a_written_attack_wins_and_a_spell_listed_twice_has_two_names():
    spells = ("Shatter", "Fireball, 1 use", "Fireball", "Fireball", "Fireball, level 5, 2 uses")
    sheet = sheet_with(*spells, attacks=["shatter, 1"])
    names = ["shatter", "Fireball", "Fireball (with a slot)", "Fireball (level 5 2 uses)"]
    assert [each.name for each in sheet.all_attacks] == names


@pytest.mark.parametrize(
    ("values", "numbers"),
    [
        ({"wis": 16, "level": 5}, (6, 14, "2d8+3")),
        ({"int": 20, "challenge": "21"}, (12, 20, "2d8+5")),
        ({"challenge": "1/4", "level": 9}, (2, 10, "2d8")),
        ({"spell_dc": 13}, (5, 13, "2d8+3")),
        ({"spell_bonus": 1}, (1, 9, "2d8-1")),
        ({"spell_mod": 2}, (4, 12, "2d8+2")),
        ({"spell_bonus": -99, "spell_mod": 0}, (-99, 1, "2d8")),
    ],
)
def test_numbers_that_are_not_typed_are_worked_out(values, numbers):
    bolt, flame, cure = sheet_with("Fire Bolt", "Sacred Flame", "Cure Wounds", **values).all_attacks
    assert (bolt.bonus, flame.dc, cure.heals) == numbers


def test_entries_are_read_as_people_type_them():
    typed = "fire ball (2/day)\nMELF’S acid arrow, 3rd level; hunters mark, At-Will;Zap, cantrip; Web, Recharge 5–6,"
    spells = RULESETS["5e-2024"].character_fields_by_name["spells"].clean(typed)
    assert spells == (
        "Fireball, 2 uses",
        "Melf's Acid Arrow, level 3",
        "Hunter's Mark, at will",
        "Zap, level 0",
        "Web, recharge 5",
    )
    assert find_spell("melf's acid arrow").name == "Acid Arrow"


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("Firebal", "Did you mean Fireball?"),
        ("Zzyzx", "give its level: “Zzyzx, level 2”"),
        ("Fireball, Shield", "semicolon or a new line"),
        ("Fireball, level 2", "is of level 3"),
        ("Fireball, level 10", "from 0 to 9"),
        ("Fire Bolt, level 2", "is a cantrip"),
        ("Fireball, 1 use, 2 uses", "another of the same kind"),
        ("Fireball, 1 use, at will", "both limited and at will"),
        ("Fireball, 0 uses", "from 1"),
        (", level 1", "is needed"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(entry, words):
    with pytest.raises(Refusal) as refusal:
        sheet_with(entry)
    assert (words in str(refusal.value), refusal.value.field) == (True, "spells")


def test_editing_attacks_or_spells_gives_back_no_use():
    play = table("Fireball, 1 use").use("Mage", "Fireball", "Ogre").do("attacks", "Mage", attacks=["Staff +1, 1"])
    play.do("spells", "Mage", spells="Fireball, 1 use; Web").refuses_use("Mage", "Fireball", "Ogre")
    assert not play.do("spells", "Mage").sheet("Mage").spent_uses
    assert play.log().endswith("Mage's spells are set. Fireball, 1 use; Web\nMage has no spells now.")


def test_the_slots_that_spells_need_are_offered():
    missing = missing_counters(sheet_with("Fire Bolt", "Shield", "Fireball", counters=SLOTS[:1]))
    assert [(each.attack, each.counter.name) for each in missing] == [("Fireball", "Level 3 slots")]


def test_an_area_catches_more_as_it_grows():
    sizes = [("cone", 15), ("cone", 60), ("line", 100), ("sphere", 20), ("cube", 0), ("sphere", 500)]
    assert [targets_in(*each) for each in sizes] == [2, 6, 4, 4, 1, 12]
