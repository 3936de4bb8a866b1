"""Ready-made heroes."""

import pytest

from engine.fight.fight import Fight
from engine.fight.group_attacks import attacks_due, next_attacker, routine
from engine.refusal import Refusal
from engine.sheet.advancement import fill_in, level_up
from engine.sheet.validation import validate_sheet
from rulesets import RULESETS
from rulesets.fifth.classes import CLASSES
from rulesets.fifth.spells import find_spell
from tests.play import Play, context_for

EDITIONS = ("5e-2024", "5e-2014")
DUMMY = {"role": "villain", "max_hp": 9000}


def hero(class_name, level, edition="5e-2024", **typed):
    return RULESETS[edition].new_sheet({"name": "Tove", "class": class_name, "level": level, **typed})


def raised(sheet, level, edition="5e-2024", **typed):
    return level_up(RULESETS[edition], sheet, context_for(RULESETS[edition]), {"level": level, **typed}).sheet


def filled_in(sheet, class_name, level):
    return fill_in(RULESETS["5e-2024"], sheet, {"class": class_name, "level": level}).sheet


def attack(sheet, name):
    return next(each for each in sheet.attacks if each.name == name)


def maximums(sheet):
    return {each.name: each.maximum for each in sheet.counters}


def table(class_name, level, edition="5e-2024"):
    play = Play(edition, Tove={"class": class_name, "level": level}, Ogre=DUMMY)
    return play.do("start", initiative={"Tove": 2, "Ogre": 1})


def use(play, name, who="Ogre", **keys):
    return play.do("attack", who, by="Tove", **{"with": name}, **keys)


def make_each(ruleset, sheet, tried):
    """Makes each of their written attacks that has not been `tried`, and each such rider with a hit."""
    foe = ruleset.new_sheet({"name": "Ogre", **DUMMY}).but(key=2)
    for each in set(sheet.attacks) - tried:
        fight = Fight(ruleset=ruleset, context=context_for(ruleset), sheets={1: sheet.but(key=1, hp=1), 2: foe})
        if each.needs:
            fight = fight.attack(1, "Rage", [], {}).fight
        if each.is_rider:
            weapon = each.after or sheet.attacks[0].name
            result = fight.attack(1, weapon, [2], {"roll": 20}, adding=[] if each.after else [each.name])
        else:
            result = fight.attack(1, each.name, [2 if each.side == "foes" else 1], {})
        assert each.name in str([getattr(step, "events", step) for step in result.happened])
        tried.add(each)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("class_name", CLASSES)
@pytest.mark.slow
def test_every_hero_is_whole_and_can_make_each_attack(class_name, edition):
    ruleset, tried = RULESETS[edition], set()
    for level in range(1, 21):
        sheet = hero(class_name, level, edition)
        make_each(ruleset, sheet, tried)
        assert all(sheet.counter_for(each) for each in sheet.attacks if each.spends)
        assert all(sheet.has_ready(each) for each in sheet.all_attacks if not each.needs)
        assert all(each.routine == "apart" for each in sheet.attacks if each.when == "action")
    assert validate_sheet(ruleset, ruleset.stored(sheet), context_for(RULESETS[edition])) == sheet
    assert all(find_spell(entry.partition(",")[0]).is_played for entry in sheet.spells)
    attacks = ruleset.character_fields_by_name["attacks"]
    assert attacks.clean(attacks.as_text(sheet.attacks)) == sheet.attacks


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("class_name", CLASSES)
def test_levelling_up_gives_the_hero_of_that_level(class_name, edition):
    sheet = hero(class_name, 1, edition)
    for level in (2, 5, 20):
        sheet, made = raised(sheet, level, edition), hero(class_name, level, edition)
        assert set(sheet.attacks) == set(made.attacks)
        assert sheet.but(attacks=()) == made.but(attacks=())


@pytest.mark.parametrize(
    ("class_name", "level", "edition", "hp", "ac", "counters"),
    [
        ("fighter", 1, "5e-2014", 12, 17, {"Second Wind": 1}),
        ("fighter", 5, "5e-2024", 44, 18, {"Second Wind": 3, "Action Surge": 1}),
        ("barbarian", 12, "5e-2014", 125, 15, {"Rage": 5}),
        ("barbarian", 20, "5e-2014", 285, 19, {}),
        ("monk", 5, "5e-2014", 38, 16, {"Ki": 5}),
        ("paladin", 1, "5e-2014", 12, 18, {"Lay on Hands": 5}),
        ("paladin", 1, "5e-2024", 12, 18, {"Lay on Hands": 5, "Level 1 slots": 2}),
        ("ranger", 9, "5e-2014", 76, 17, {"Level 1 slots": 4, "Level 2 slots": 3, "Level 3 slots": 2}),
        ("sorcerer", 2, "5e-2014", 16, 15, {"Level 1 slots": 3, "Sorcery Points": 2}),
        ("sorcerer", 1, "5e-2024", 8, 15, {"Level 1 slots": 2}),
        ("wizard", 1, "5e-2014", 8, 15, {"Arcane Recovery": 1, "Level 1 slots": 2}),
        ("warlock", 11, "5e-2024", 80, 14, {"Level 5 pact slots": 3}),
        ("cleric", 3, "5e-2024", 24, 18, {"Channel Divinity": 2, "Level 1 slots": 4, "Level 2 slots": 2}),
    ],
)
def test_the_numbers_are_the_tables(class_name, level, edition, hp, ac, counters):
    sheet = hero(class_name, level, edition)
    assert (sheet.max_hp, sheet.defense, maximums(sheet)) == (hp, ac, counters)


def test_saves_and_casting_have_proficiency_in_them():
    wizard = hero("wizard", 5)
    assert (wizard.int, wizard.int_save, wizard.wis_save, wizard.con_save) == (18, 7, 4, 2)
    assert (wizard.spell_bonus, wizard.spell_dc, wizard.hit_die) == (7, 15, 6)
    assert "Fireball" in wizard.spells
    assert "Fireball" not in hero("wizard", 4).spells


def test_a_fighter_surges_and_gets_one_second_wind_back_with_a_short_rest():
    play = table("fighter", 5).hit("Tove", 40)
    assert play.attempt("attack", "Ogre", by="Tove", **{"with": "Second Wind"})
    for _ in range(3):
        use(play, "Second Wind", None, rolls=[1])
    for _ in range(2):
        use(play, "Action Surge", roll=15, rolls=[3, 3])
    play.expect("Ogre", hp=8980).expect("Tove", hp=22, counters={"Action Surge": 0, "Second Wind": 0})
    play.do("end").do("short_rest").expect("Tove", counters={"Action Surge": 1, "Second Wind": 1})
    play.do("rest", days=1).expect("Tove", counters={"Action Surge": 1, "Second Wind": 3})


def test_a_whole_turn_is_one_weapon_and_not_all_of_them():
    sheet = hero("fighter", 5, role="villain").but(key=1)
    assert [each.name for each in routine(sheet)] == ["Greatsword", "Greatsword"]
    assert [each.name for _, each in attacks_due([sheet], {1: ("Greatsword",)})] == ["Greatsword"]
    assert next_attacker([sheet, sheet.but(key=2)], {1: ("Greatsword", "Greatsword")}).key == 2


def test_rage_adds_damage_and_halves_blows():
    play = use(use(table("barbarian", 1), "Rage", None), "Greataxe", roll=15, rolls=[5])
    play.do("damage", "Tove", amount=10, type="slashing").expect("Ogre", hp=8990).expect("Tove", hp=9)


def test_riders_join_a_hit():
    use(table("rogue", 5), "Rapier", roll=15, rolls=[1] * 4, adding=["Sneak Attack"]).expect("Ogre", hp=8992)
    smite = {"rolls": [1] * 4, "adding": ["Divine Smite"], "level": 2}
    use(table("paladin", 5), "Longsword", roll=15, **smite).expect("Ogre", hp=8992)
    monk = use(table("monk", 5), "Quarterstaff", roll=15, adding=["Stunning Strike"], against={"Ogre": 1})
    monk.expect("Ogre", conditions=["Stunned"]).expect("Tove", counters={"Focus Points": 4})


def test_what_is_typed_wins_and_feeds_the_rest():
    sheet = hero("fighter", 5, str=12, max_hp=30, defense=10, counters=["Arrows 20", "Second Wind 1, each night"])
    assert (sheet.max_hp, sheet.defense, sheet.str_save, attack(sheet, "Greatsword").damage) == (
        30,
        10,
        4,
        "2d6+1 slashing",
    )
    assert maximums(sheet) == {"Action Surge": 1, "Arrows": None, "Second Wind": 1}
    wizard = hero("wizard", 5, spells=["Web"], spell_dc=11)
    assert (wizard.spells, wizard.spell_dc, wizard.spell_bonus) == (("Web",), 11, None)
    assert maximums(hero("warlock", 5, counters=["Level 1 pact slots 1, short rest"])) == {"Level 1 pact slots": 1}


def test_a_typed_weapon_takes_the_place_of_the_usual_ones():
    sheet = hero("fighter", 4, attacks=["Maul +9, 2d6+6", "Net +2, restrained"])
    assert [each.name for each in sheet.attacks] == ["Maul", "Net", "Second Wind", "Action Surge"]
    sheet = raised(sheet, 5)
    maul, surge = attack(sheet, "Maul"), attack(sheet, "Action Surge")
    assert (maul.bonus, maul.times, surge.bonus, surge.shots, len(sheet.attacks)) == (10, 2, 10, 2, 4)


@pytest.mark.parametrize("class_name", ["fighter", ""])
@pytest.mark.parametrize(
    ("line", "bonus", "damage"),
    [
        ("Flame Axe +6, 1d8+4 slashing + 1d6 fire", 8, "1d8+5 slashing + 1d6 fire"),
        ("Off Hand +5, 1d6 slashing, bonus action", 7, "1d6 slashing"),
        ("Sling +4, 1d4+2, ranged", 5, "1d4+2"),
        ("Kick +5, 4", 7, "4"),
        ("Chair +3, 1d4+3", 3, "1d4+3"),
    ],
)
def test_their_own_attacks_keep_up_with_proficiency_and_the_ability(class_name, line, bonus, damage):
    sheet = raised(hero(class_name, 4, max_hp=30, str=16, dex=14, attacks=[line]), 5, str=18)
    assert (sheet.attacks[0].bonus, sheet.attacks[0].damage) == (bonus, damage)


def test_typed_casting_numbers_keep_up_too():
    sheet = raised(hero("", 4, max_hp=30, wis=16, spell_bonus=6, spell_dc=13, spell_mod=3), 5, wis=18)
    assert (sheet.spell_bonus, sheet.spell_dc, sheet.spell_mod) == (8, 15, 4)
    sheet = raised(hero("wizard", 4, spell_bonus=7, spell_dc=9), 5)
    assert (sheet.spell_bonus, sheet.spell_dc, sheet.spell_mod) == (8, 9, None)


def test_a_paladin_has_one_smite_to_add_in_a_turn():
    assert [each.name for each in hero("paladin", 5).all_attacks if each.is_rider] == ["Divine Smite"]


def test_a_class_has_twenty_levels_and_nobody_else_goes_without_hp():
    with pytest.raises(Refusal, match="20 levels"):
        hero("monk", 21)
    with pytest.raises(Refusal, match="Maximum HP is needed"):
        hero("", 1)


def test_a_copy_gets_nothing_back_that_was_removed():
    ruleset, sheet = RULESETS["5e-2024"], hero("wizard", 5).but(attacks=(), spells=(), counters=())
    assert ruleset.new_sheet(ruleset.creation_values(sheet)) == sheet


def test_a_level_keeps_edits_and_what_was_spent():
    play = Play("5e-2024", Tove={"class": "warlock", "level": 4, "defense": 19, "counters": ["Gold 5"]}, Ogre=DUMMY)
    use(play, "Burning Hands").do("attacks", "Tove", attacks=["Eldritch Blast +9, 1d12 force, ranged, magical"])
    sheet = raised(play.hit("Tove", 3).sheet("Tove"), 5)
    assert (sheet.defense, sheet.max_hp - sheet.hp, [each.bonus for each in sheet.attacks]) == (19, 3, [10])
    assert [(each.name, each.value) for each in sheet.counters] == [("Gold", 5), ("Level 3 pact slots", 1)]
    assert raised(hero("wizard", 4, spells=["Web"]), 5).spells == ("Web", "Fireball", "Hypnotic Pattern")
    assert raised(hero("wizard", 1, hit_die=12, max_hp=9), 2).max_hp == 18


def test_whoever_raises_a_score_gets_no_other_increase():
    sheet = raised(hero("fighter", 3), 4, dex=16)
    assert (sheet.str, sheet.dex) == (16, 16)


def test_a_stored_hero_is_filled_in_around_what_they_have():
    old = hero("", 3, max_hp=31, str=18, dex_save=5, attacks=["Axe +6, 1d8+4"], counters=["Gold 5"]).but(hp=20)
    sheet = filled_in(old, "fighter", 5)
    assert (sheet.hp, sheet.max_hp, sheet.hit_die, sheet.defense, sheet.hit_dice) == (20, 31, 10, 18, 5)
    assert (sheet.str, sheet.con, sheet.str_save, sheet.dex_save, attack(sheet, "Axe").times) == (18, 10, 7, 5, 2)
    assert maximums(sheet) == {"Action Surge": 1, "Gold": None, "Second Wind": 3}
    assert filled_in(hero("", 1, max_hp=7), "wizard", 1).int == 16


def test_a_wrong_class_can_be_put_right():
    assert filled_in(hero("fighter", 5), "wizard", 3) == hero("wizard", 3)
    assert filled_in(hero("fighter", 5, max_hp=50), "wizard", 3).hp == 50


def test_filling_in_is_refused_where_it_could_do_nothing():
    with pytest.raises(Refusal, match="Nothing on Tove's sheet"):
        filled_in(hero("fighter", 5), "fighter", 5)
    with pytest.raises(Refusal, match="on their feet"):
        filled_in(hero("", 5, max_hp=9).killed(), "fighter", 5)
    assert not RULESETS["osr-track"].ready_made.can_fill_stored
    with pytest.raises(Refusal, match="nothing to fill"):
        fill_in(RULESETS["cairn"], RULESETS["cairn"].blank_sheet("Tove"), {})


def test_a_fighter_who_has_put_down_every_weapon_still_levels_up():
    assert raised(hero("fighter", 4).but(attacks=()), 5).attacks == ()
    assert raised(hero("", 4, max_hp=9), 5).max_hp == 14


def test_a_level_says_what_it_brings_and_nothing_of_the_gms():
    ruleset, sheet = RULESETS["5e-2024"], hero("rogue", 4, counters=["Debt 3/9, GM only"], left_out=["A curse"])
    changes = level_up(ruleset, sheet, context_for(ruleset), {"level": 5}).events[0]["changes"]
    assert ["Sneak Attack", "2d6", "3d6"] in changes
    assert not any(secret in str(changes) for secret in ("Debt", "curse", "Left out"))


def test_the_four_of_osr_plus_can_make_each_attack():
    ruleset = RULESETS["osr-mighty"]
    for values in ruleset.ready_made.party_values(ruleset.ready_made.party, {}, []):
        for each in ruleset.new_sheet(values).attacks:
            play = Play(Tove=values, Ogre={"ready_made": "warrior", "max_hp": 99}).hit("Ogre", 9)
            if each.revives or each.mends:
                play.correct("Ogre", hp=0, wounds=5, status="stable")
            before = len(play.events)
            use(play, "Bow", adding=[each.name]) if each.is_rider else use(play, each.name)
            assert len(play.events) > before
    assert not ruleset.new_sheet({"name": "Pell", "ready_made": "", "mighty": 1, "deft": 1, "smart": 1}).attacks
    mage = ruleset.new_sheet({"name": "Fodel", "ready_made": "mage", "smart": 7, "attacks": ["Knife +1, 1"]})
    assert (attack(mage, "Spark").bonus, mage.attacks[-1].name, mage.max_hp) == (7, "Knife", 3)
