"""Traits, legendary actions, spells and the Multiattack, and what is left out."""

import json

import pytest

from characters.bestiary.reading import as_values, read_book
from rulesets import RULESETS
from rulesets.fifth.sheet import Regeneration
from tests.monsters.blocks import BITE, HIT, SAVE, counters, creature, lines

FIFTH = RULESETS["5e-2014"]
HOWL = f"Howl (1/Day). Each creature within 10 feet {SAVE} or be stunned for 1 round."


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Large giant, any", "giant"),
        ("Medium swarm of Tiny monstrosities, any", "monstrosity"),
        ("Huge, x", "humanoid"),
    ],
)
def test_its_kind(line, kind):
    assert creature(kind=line).sheet.kind == kind


def test_traits():
    grue = creature(
        "Legendary Resistance (2/Day, or 3/Day in Lair). It can choose to pass.",
        "Pack Tactics. It likes company.",
        "Thick Skull. It has advantage on saving throws against spells and other magical effects.",
        "Regeneration. It regains 5 hit points at the start of its turn. After cold or fire damage, this doesn't "
        "function. It dies only if it starts its turn with 0 hit points.",
        "Amphibious. It breathes water.",
        "Siege Monster. It deals double damage to walls.",
        "Frenzy. It has advantage on attack rolls against the bleeding.",
        "Sun Sickness. At the start of its turn in the sun, it regains 1 hit points less.",
        f"Reek. Any creature that starts its turn within 10 feet {SAVE} or be poisoned for 1 round.",
        "Low Blow (1/Turn). It deals an extra 7 (2d6) damage when it hits.",
        f"Charge. If it moves and then hits, the target takes an extra 3 (1d6) damage, and {SAVE} or be knocked "
        "prone. It can then bite as a bonus action.",
        "Shove. Once per turn it can push whom it hits with an attack.",
        "Actions",
        f"Bite. {HIT}.",
        "Chill Aura. At the start of its turn, each creature within 5 feet takes 2 (1d4) cold damage.",
        "Spit. As a bonus action, it spits. One creature makes a DC 9 Dexterity save or take 1d4 acid damage.",
        "Reactions",
        "Parry. It adds 2 to its AC against one attack.",
        "Lair Actions",
        f"Quake. Each creature {SAVE} or be knocked prone.",
    )
    assert grue.sheet.traits == ("pack tactics", "magic resistance")
    assert grue.sheet.regeneration == Regeneration(5, ("cold", "fire"), rises=True)
    assert counters(grue) == {"Legendary resistance": (2, "night")}
    assert lines(grue) == [
        "Reek, CON 13, gives Poisoned, for 1 turn, area, 2 targets, x0, free",
        BITE,
        "Chill Aura, 1d4 cold, area, 1 target, x0, free",
        "Spit, DEX 9, 1d4 acid, x0, bonus action",
        "Low Blow, 2d6, once per turn",
        "Charge, 1d6, once per turn, 1 use",
        "Charge (prone), CON 13, gives Prone, until the start of its next turn, once per turn, 1 use",
    ]
    assert set(grue.sheet.left_out) == {
        *("part of Thick Skull", "part of Charge", "lair actions", "Frenzy", "Sun Sickness", "Shove", "Parry")
    }


def test_legendary_and_bonus_actions_that_name_another():
    grue = creature(
        "Actions",
        f"Bite. {HIT}, and the target {SAVE} or be blinded for 1 round. If the grue moved first, it is knocked prone.",
        f"Gore. {HIT}. If the grue moved 20 feet first, the target has the Prone condition.",
        "Bonus Actions",
        "Rampage. When it fells someone, it makes one bite attack.",
        "Legendary Actions",
        "The grue can take 2 legendary actions.",
        "Detect. It makes a Wisdom (Perception) check.",
        "Bite (Costs 2 Actions). It makes two bite attacks.",
        "Butt. It makes one Gore attack. It can't take this action again until the start of its next turn.",
    )
    assert counters(grue) == {"Legendary actions": (2, "turn")}
    assert lines(grue)[-3:] == [
        "Bite (legendary) +5, 1d8+3 piercing, x0, legendary, 2 shots, spends 2 Legendary actions",
        "Bite (legendary) (blinded), CON 13, gives Blinded, for 1 turn, after Bite (legendary)",
        "Butt +5, 1d8+3 piercing, x0, legendary, recharge 1, spends 1 Legendary actions",
    ]
    assert grue.sheet.left_out == ("part of Bite", "Rampage")


def test_riders_follow_an_attack_whose_name_is_taken():
    grue = creature("Actions", f"Bite (Wolf). {HIT}.", f"Bite (Bat). {HIT}, and it {SAVE} or be deafened.")
    assert lines(grue)[2] == "Bite (2) (deafened), CON 13, gives Deafened, after Bite (2)"


def test_options_that_share_a_limit():
    grue = creature(
        "Actions",
        "Breaths (Recharge 6). It uses one of the following.",
        *(f"{name} Breath. One creature {SAVE} or take 1d6 fire damage." for name in ("Hot", "Warm")),
        "Roar (2/Day). Each is louder, as detailed below.",
        f"First Roar. One creature {SAVE} or be deafened.",
    )
    assert [(each.recharge, each.uses) for each in grue.sheet.attacks] == [(6, None), (6, None), (None, 1)]
    assert grue.doubts == ("Hot Breath and Warm Breath share one limit in the book. Here each has its own.",)


@pytest.mark.parametrize(
    ("words", "times"),
    [
        ("makes one attack with its nip before its maul lands", [1, 0, 0, 0]),
        ("makes two melee attacks", [0, 2, 0, 0]),
        ("makes three attacks, using Nip or Maul in any combination", [0, 3, 0, 0]),
        ("makes one Nip attack and two other attacks, using Nip or Maul in any combination", [1, 2, 0, 0]),
        ("makes three nip attacks or uses its Spit twice", [0, 0, 2, 0]),
        ("makes three nip attacks. Alternatively, it can use Spit twice", [0, 0, 2, 0]),
        ("makes two maul attacks. Alternatively, it can use Howl", [0, 2, 0, 0]),
        ("makes two maul attacks, or it makes three maul attacks if it is angry", [0, 2, 0, 0]),
        ("makes one maul attack. While it flies, it makes three maul attacks", [0, 1, 0, 0]),
        ("makes two attacks: one with its nip and one with its nip or maul", [1, 1, 0, 0]),
        ("makes two nip attacks, each of which it can replace with a Maul attack", [0, 2, 0, 0]),
        ("makes three nip attacks. It can replace one attack with a use of Spit", [2, 0, 1, 0]),
        ("makes two maul attacks. It can make one spit attack in place of its two maul attacks", [0, 2, 0, 0]),
        ("makes two nip attacks. It can replace one attack with a use of Dreadful Howl", [2, 0, 0, 0]),
        ("makes two nip attacks. It can use Howl in place of one", [2, 0, 0, 1]),
        ("can use its Howl. It then makes two nip attacks", [2, 0, 0, 1]),
        ("makes two nip attacks. It can use its Howl when it is available", [2, 0, 0, 1]),
        ("makes one nip attack and uses Dreadful Howl or Maul and Spit", [1, 1, 1, 0]),
    ],
)
def test_the_multiattack_with_most_damage(words, times):
    grue = creature(
        "Actions",
        f"Multiattack. It {words}.",
        "Nip. Melee Attack Roll: +1. Hit: 1d4 fire damage.",
        "Maul. Melee Attack Roll: +1. Hit: 1d8 fire damage.",
        "Spit. Ranged Attack Roll: +1. Hit: 1d10 fire damage.",
        HOWL,
        "Dreadful Howl. It is loud.",
    )
    assert [each.times for each in grue.sheet.attacks] == times
    assert grue.sheet.attacks[3].routine == ("joins" if times[3] else "")


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n- ", " "])
def test_spells_and_slots(gap):
    lists = [
        "Spellcasting. It is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 14, +7 to hit "
        "with spell attacks). It can cast blur and light at will, and has these prepared:",
        "Cantrips (at will): fire bolt, spit sparks",
        "1st level (4 slots): cure wounds, shield (only at 10 ft. or less, by day)",
        "2nd level (1 slot): Melf's acid arrow, hold person*",
        "2/day each: fear, fireball (4th-level version), ?",
    ]
    grue = creature(gap.join(lists), "Actions", "Legendary Actions", "Cantrip. It casts a cantrip.")
    assert set(grue.sheet.spells) == {
        *("Blur, at will", "Light", "Fire Bolt", "Spit Sparks, level 0", "Cure Wounds", "Shield"),
        *("Melf's Acid Arrow", "Hold Person", "Fear, 2 uses", "Fireball, level 4, 2 uses"),
    }
    assert (grue.sheet.level, grue.sheet.spell_bonus, grue.sheet.spell_dc, grue.sheet.spell_mod) == (5, 7, 14, 2)
    assert (counters(grue)["Level 1 slots"], counters(grue)["Level 2 slots"]) == ((4, "night"), (1, "night"))
    assert lines(grue)[0].startswith("Cantrip (Fire Bolt) +7, 2d10 fire")
    assert grue.sheet.left_out == ("part of Cantrip", "Spit Sparks")
    assert "Hold Person" in as_values(grue.sheet, FIFTH)["spells"]


def test_spells_that_actions_cast():
    grue = creature(
        "Actions",
        "Multiattack. It makes one Bite attack. It can replace it with Spellcasting to cast Fireball (level 5 version) "
        "or Sleep.",
        "Bite. Melee Attack Roll: +5. Hit: 1d8 + 3 Piercing damage.",
        "Spellcasting. It casts one of these, using Charisma as the spellcasting ability (spell save DC 15):",
        "- **At Will:** Fireball, Fire Bolt\n- **1/Day Each:** Fly",
        "Twin Bolts (Recharge 5-6). It casts Lightning Bolt twice (spell save DC 14).",
        "Bonus Actions",
        "Hop (3/Day). It casts Misty Step.",
        "Grip (1/Day). It casts Hold Person.",
        "Reactions",
        "Ward. It casts Counterspell or Shield.",
        "Legendary Actions",
        "Blink. It casts Dimension Door.",
        "Flame (Costs 2 Actions). It casts a spell.",
        "Whisper. It casts one of its at-will spells.",
    )
    assert grue.sheet.spells == (
        *("Fireball, level 5, at will", "Fire Bolt", "Fly, 1 use", "Misty Step, 3 uses", "Counterspell, at will"),
        *("Shield, at will", "Dimension Door, at will"),
    )
    twin, grip, flame, _ = grue.sheet.attacks[1:]
    assert (twin.damage, twin.shots, twin.recharge, twin.dc) == ("8d6 lightning", 2, 5, 15)
    assert (grip.when, grip.gives, grip.uses) == ("bonus", "Paralyzed", 1)
    assert (flame.name, flame.when, flame.cost) == ("Flame (Fireball)", "legendary", 2)
    assert grue.sheet.level == 6 and "Blink" in grue.sheet.left_out
    assert grue.doubts == ("It has more than one DC for spells, and all use 15.",)


def test_an_innate_casters_numbers_are_worked_out():
    sheet = creature("Innate Spellcasting (1/Day). It can innately cast sleep.", "Actions").sheet
    assert (sheet.spells, sheet.spell_bonus, sheet.spell_dc, sheet.spell_mod) == (("Sleep, 1 use",), 7, 15, 4)


OPEN5E = {
    **{"slug": "grue", "name": "Grue", "size": "Large", "type": "Undead", "subtype": "", "alignment": "evil"},
    **{"armor_class": 14, "armor_desc": "hide", "hit_points": 60, "hit_dice": "8d10+16", "challenge_rating": "1/2"},
    **dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 12),
    **{"strength_save": None, "wisdom_save": 0, "skills": {"medicine": 5}, "damage_immunities": "cold"},
    "speed": {"walk": 30, "hover": True, "swim": False},
    "actions": [{"name": "Bite", "desc": HIT}],
    "reactions": None,
    "legendary_desc": "The grue can take 2 legendary actions.",
    "legendary_actions": [{"name": "Snap", "desc": "It makes one bite attack."}],
}


@pytest.mark.parametrize("data", [OPEN5E, [OPEN5E], {"count": 1, "next": None, "results": [OPEN5E]}])
def test_open5e(data):
    [grue] = read_book(json.dumps(data), FIFTH).entries
    sheet = grue.sheet
    assert (sheet.kind, sheet.defense, sheet.max_hp, sheet.challenge, sheet.immune) == (
        "undead",
        14,
        60,
        "0.5",
        ("cold",),
    )
    assert (sheet.str_save, sheet.wis_save, sheet.medicine, sheet.legendary_actions.value) == (1, 0, 5, 2)
    assert ([each.name for each in sheet.attacks], grue.doubts) == (["Bite", "Snap"], ())


def test_open5es_own_files_and_one_page_of_many():
    grue = {"name": "Grue", "hit_points": 5, "speed": "slow", "actions_json": json.dumps(OPEN5E["actions"])}
    [entry] = read_book(json.dumps({"next": "page 2", "results": [grue]}), FIFTH).entries
    assert lines(entry) == [BITE] and "one page of a longer list" in entry.doubts[-1]


@pytest.mark.parametrize(
    ("text", "is_detachment"),
    [(", sting (d6), _detachment_", True), (", sting (d6)\n- Detachment", True), ("\n- Joins a detachment.", False)],
)
def test_a_cairn_detachment(text, is_detachment):
    book = read_book(f"Wasps\n3 HP, 5 STR, 9 DEX, 2 WIL{text}\n- **Critical Damage**: it itches.", RULESETS["cairn"])
    assert (book.entries[0].sheet.detachment, book.entries[0].sheet.left_out) == (is_detachment, ("Critical Damage",))


def test_the_forecast_guesses_from_the_text_only_what_the_sheet_lacks():
    grue = creature("Pack Tactics. It likes company.", "Actions", f"Bite. {HIT}.")
    unplayed = FIFTH.tactics.only_in_the_text
    assert list(unplayed(grue.sheet, grue.text)) == []
    assert list(unplayed(grue.sheet.but(traits=()), grue.text)) == ["pack tactics"]
    assert list(unplayed(grue.sheet.but(traits=(), left_out=("Swallow",)), grue.text)) == []
