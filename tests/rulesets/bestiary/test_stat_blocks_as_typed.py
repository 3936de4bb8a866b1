"""Stat blocks as people and their tools write them."""

import json
from pathlib import Path

import pytest

from characters.bestiary.reading import as_values, read_book
from engine.refusal import Refusal
from rulesets import RULESETS
from tests.rulesets.bestiary.stat_blocks import HERON, OLD_LAYOUT
from tests.rulesets.bestiary.test_stat_blocks import attacks, has, read

FOLDER = Path(__file__).parents[2] / "statblocks"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
HIT = "*Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 7 (2d4 + 2) piercing damage."
BITE = "Bite +4, 2d4+2 piercing"
BREATH = "Each creature in a cone must make a DC 12 Dexterity saving throw, taking 21 (6d6) fire damage on a failure."


def wolf(top="## Wolf\n*Medium beast, unaligned*", hp="22 (4d8 + 4)", challenge="1 (200 XP)", actions=None):
    return (
        f"{top}\n\n**Armor Class** 13\n**Hit Points** {hp}\n\n|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n"
        f"|12 (+1)|15 (+2)|12 (+1)|3 (-4)|12 (+1)|6 (-2)|\n\n**Challenge** {challenge}\n\n"
        + (actions or f"### Actions\n***Bite.*** {HIT}")
        + "\n\n"
    )


@pytest.mark.parametrize("file", EXPECTED)
def test_the_samples(file):
    ruleset = RULESETS[EXPECTED[file]["ruleset"]]
    book = read_book((FOLDER / file).read_text(encoding="utf-8"), ruleset)
    assert not book.faults
    for entry, expected in zip(book.entries, EXPECTED[file]["creatures"], strict=True):
        values = as_values(entry.sheet, ruleset)
        times = {attack.name: attack.times for attack in entry.sheet.attacks}
        for key, value in expected.items():
            if key == "attacks":
                assert {name: times[name] for name in value} == {name: count or 0 for name, count in value.items()}
            elif key == "least_hp":
                assert values["max_hp"] >= value
            else:
                assert values[key] == value


@pytest.mark.parametrize(
    ("written", "hp", "rolled"),
    [
        ("4d8 + 4", 22, "4d8+4"),
        ("(4d8+4)", 22, "4d8+4"),
        ("d8", 4, "d8"),
        ("4D8 − 4", 14, "4d8-4"),
        ("4d8+4 (25)", 25, ""),
        ("4d8 + 4 = 25", 25, ""),
        ("4d8+4 (average 25)", 25, ""),
        ("(4d8+4) 25", 25, ""),
        ("25(4d8+4)", 25, ""),
        ("25 [4d8+4]", 25, ""),
        ("12/25", 25, ""),
        ("1,200", 1200, ""),
        ("100d100", 5050, ""),
        (":: 25", 25, ""),
        ("- 25", 25, ""),
    ],
)
def test_fifth_edition_hit_points(written, hp, rolled):
    [entry] = read("5e-2014", wolf(hp=written))
    assert (entry.sheet.max_hp, entry.hp_dice, entry.doubts, entry.unused_dice) == (hp, rolled, (), ())


@pytest.mark.parametrize("written", ["40 + 10 for each spell level", "20-30", "5 times your level"])
def test_hit_points_that_need_working_out_are_flagged(written):
    assert "Its HP" in read("5e-2014", wolf(hp=written))[0].doubts[0]


@pytest.mark.parametrize("written", ["500d8", "a few"])
def test_hit_points_that_cannot_be_read_are_refused(written):
    with pytest.raises(Refusal, match="Wolf: Maximum HP is needed"):
        read("5e-2014", wolf(hp=written))


@pytest.mark.parametrize(
    ("ruleset", "text", "hp"),
    [
        ("plain", "AC 4 [15], HD 6+3*, Att 1 × bite (1d10), THAC0 13 [+6]\nRegenerates 3hp per round.", 30),
        ("plain", "AC 4 [15], HD 6+3, Att 1 × bite (1d10), THAC0 13 [+6], regenerates 3 hp a round", 30),
        ("plain", "AC 4 [15], HD 6+3, Att 1 × bite (1d10)\nRegeneration: 3hp per round.", 30),
        ("plain", "AC 4 [15], HD 6+3, Att 1 × bite (1d10)\nPet: a wolf (hp 8), who bites", 30),
        ("plain", "AC 4 [15], HD 6, Att 1 × bite (2hp), 1 × suck (1d4, 2hp, or less)", 27),
        ("plain", "AC 4 [15], HD 5 to 9 (8hp per HD), Att 5 to 9 × bite (1d10)", 22),
        ("plain", "AC 4 [15], HD 2d6, Att 1 × bite (1d10)", 7),
        ("plain", "AC 4 [15], HD 100, Att 1 × bite (1d10)", 450),
        ("plain", "AC 4 [15], HD 1hp, Att 1 × bite (1)", 1),
        ("plain", "AC 4 [15], HD 1-4 hp, Att 1 × bite (1)", 2),
        ("plain", "AC 4 [15], HD 3** (hp 11), Att 1 × bite (1)", 11),
        ("plain", "AC 4 [15], HD 3 (11 hit points), Att 1 × bite (1)", 11),
        ("plain", "AC 4 [15], HD 3, 11hp, Att 1 × bite (1)", 11),
        ("plain", "AC 4 HD 3 hp 11 Att 1 × bite (1)", 11),
        ("plain", "AC 4; MV 9; HD 3; hp 11, 9, 8; #AT 1; D 1d6", 11),
        ("plain", "HD 3; AC 4[15]; Atk 1 bite (1d6); Special: heals 2 hp", 13),
        ("plain", "Armor Class 4 [15]\n\nHit Dice 3 (11hp)\n\nAttacks 1 × bite (1d6)", 11),
        ("plain", "AC 12, HP 2d8+2, ATK 1 bite +2 (1d6)", 11),
        ("cairn", "1d6+2 HP, 12 STR, 9 DEX, 6 WIL, bite (d8)", 5),
        ("cairn", "1,000 HP, 12 STR, 9 DEX, 6 WIL, bite (d8)", 1000),
        ("osr-mighty", "M: 1, D: 3, S: 0\nHP: 2d6+1/3, DEF: +1", 8),
    ],
)
def test_hit_points_come_from_the_stats_alone(ruleset, text, hp):
    [troll] = read(ruleset, f"Troll\n{text}")
    has(troll, name="Troll", max_hp=hp)


NAMED = [
    *("**{}:** ", "**{}**: ", "**{}** ", "**{}** - ", "**{}** — ", "***{}:*** ", "__{}:__ ", "_**{}.**_ ", "*{}.* "),
    *("- **{}.** ", "* **{}:** ", "- {}: ", "{}: ", "{} - ", "{} :: ", "<b>{}.</b> ", "**{}**\n", "**{}.**\n\n"),
    *("#### {}\n", "### {}\n\n", "#### {}.\n\n", "##### **{}:**\n", "{}\n", "1. **{}:** ", "#### 2. {}\n"),
]


@pytest.mark.parametrize("section", ["### Actions\n", "ACTIONS:\n\n", "**Attacks**\n\n", ""])
@pytest.mark.parametrize("style", NAMED)
def test_every_way_to_name_an_action(style, section):
    parts = {"Multiattack": "It makes two bite attacks.", "Bite": HIT, "Fire Breath (Recharge 5-6)": BREATH}
    text = wolf(actions=section + "\n\n".join(style.format(name) + words for name, words in parts.items()))
    for entry, name in zip(read("5e-2014", text + text.replace("Wolf", "Bear")), ["Wolf", "Bear"], strict=True):
        assert (entry.sheet.name, entry.doubts, entry.unused_dice) == (name, (), ())
        assert attacks(entry) == [f"{BITE}, x2", "Fire Breath, DEX 12, 6d6 fire, area, x0, recharge 5"]


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Bite: +4 to hit, 2d4+2 piercing", BITE),
        ("Bite +4 to hit, 2d4+2 piercing damage", BITE),
        ("Bite: +4, 2d4+2", "Bite +4, 2d4+2"),
        ("Big bite. Melee Weapon Attack: +4 to hit. Hit: 7 (2d4 + 2).", "Big bite +4, 2d4+2"),
        ("**Bite**\n**Melee Weapon Attack:** +4 to hit\n**Hit:** 7 (2d4 + 2) piercing damage", BITE),
        ("#### Bite\n- **To Hit:** +4\n- **Damage:** 2d4+2 piercing", BITE),
        ("**Spit:** DC 12 Dex save, 2d6 acid, half on a success", "Spit, DEX 12, 2d6 acid, half"),
    ],
)
def test_attacks_in_short(words, line):
    [entry] = read("5e-2014", wolf(actions=f"### Actions\n{words}"))
    assert (attacks(entry), entry.doubts) == ([line], ())


def test_two_attacks_run_together_are_flagged():
    [entry] = read("5e-2014", wolf(actions=f"### Actions\n***Bite.*** {HIT} claw {HIT}"))
    assert entry.doubts == ("“Bite” has a second attack in its text, which was not read.",)


def test_a_trait_is_no_part_of_the_line_above_it():
    more = "**Damage Immunities** cold\n**Alignment:** any\n**Shy:** It will not come near any fire.\n"
    [entry] = read("5e-2014", wolf().replace("**Challenge** 1 (200 XP)", more).replace("|STR", "### Stats\n|STR"))
    has(entry, immune=("cold",), dex=15)


@pytest.mark.parametrize(
    "more", ["**Habitat:** moors, and any wood with no fire", "Skills Insight +4,\nPerception +6, Sleight of hand +4"]
)
def test_the_header_goes_on_past_an_odd_line(more):
    [entry] = read("5e-2014", wolf().replace("**Challenge**", f"**Immunities** cold\n{more}\n**Challenge**"))
    has(entry, immune=("cold",), challenge="1")


def test_plain_text_keeps_its_links():
    text = "Wolf\nAC 9\nHP 5\nSee [the map](https://example.org/map).\nIt howls."
    assert read("5e-2014", text)[0].text == text.replace("\n", "  \n")


@pytest.mark.parametrize(
    ("name", "uses", "recharge"),
    [
        ("**Roar (Recharge after a Short or Long Rest).**", 1, None),
        ("**Roar (Recharges on a long rest):**", 1, None),
        ("**Roar** (Recharge: Short Rest).", 1, None),
        ("**Roar.** (Recharge after a rest)", 1, None),
        ("**Roar (2/Short Rest).**", 2, None),
        ("**Roar (once per day).**", 1, None),
        ("**Roar (3 uses).**", 3, None),
        ("**Roar.** *Recharge 5–6.*", None, 5),
        ("**Roar (Recharges on a 6).**", None, 6),
    ],
)
def test_limits(name, uses, recharge):
    [entry] = read("5e-2014", wolf(actions=f"### Actions\n{name} {BREATH}\n\n***Bite.*** {HIT}"))
    limits = [(each.name, each.times, each.uses, each.recharge) for each in entry.sheet.attacks]
    assert limits == [("Roar", 0, uses, recharge), ("Bite", 1, None, None)]


@pytest.mark.parametrize(
    ("challenge", "xp"),
    [
        ("1 (450 XP)", 450),
        ("1 (XP 1,450; PB +2)", 1450),
        ("1 (1 450 XP)", 1450),
        ("1/4 (75 XP)", 75),
        ("0 (0 XP)", 0),
        ("1\n**XP** 450", 450),
        ("1 XP 450", 450),
        ("— (450 XP)", 450),
        ("1 (XP 200, or 450 in lair)", None),
        ("1/4 (50 XP)", None),
    ],
)
def test_a_blocks_own_xp(challenge, xp):
    has(read("5e-2014", wolf(challenge=challenge))[0], xp=xp)


def test_xp_in_json():
    has(read("5e-2014", json.dumps(HERON | {"xp": 75}))[0], xp=75, challenge="0.25")


BETWEEN = [
    *("Source: my notes", "*Marsh Bestiary, p. 12*", "Marsh Bestiary", "**Source** Marsh Bestiary", "(homebrew)"),
    *("![A wolf](img/wolf_2d6.png)", "![[wolf.png]]", '<img src="wolf.png" width="200">', "https://example.org/wolf"),
    *("![wolf](w.png){position:absolute,top:0}", "By Ann Other", "> It hunts by night.", "- grey\n- hungry"),
    *("A lean hunter of the moors", "Source: notes\n\n![wolf](w.png)\n\nIt hunts.\n\nIt howls.", "#### Source: notes"),
]
BLOCKS = {
    "5e-2014": wolf(top="*Medium beast, unaligned*"),
    "5e-2024": wolf(top="").lstrip(),
    "cairn": "22 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)\n\n",
    "plain": "AC 6 [13], HD 5 (22hp), Att 1 × bite (1d6), THAC0 19 [0]\n\n",
    "osr-mighty": "M: 1, D: 3, S: 0\nHP: 22\nAttacks:\n- Bite +1: 1\n\n",
}


@pytest.mark.parametrize("ruleset", BLOCKS)
@pytest.mark.parametrize("between", BETWEEN)
def test_what_is_under_the_heading_is_no_name(ruleset, between):
    for before, after in [("\n", "\n\n"), ("\n\n", "\n\n"), ("\n", "\n")]:
        text = "".join(f"## {name}{before}{between}{after}{BLOCKS[ruleset]}" for name in ("Wolf", "Bear"))
        book = read_book(text, RULESETS[ruleset])
        assert [(each.sheet.name, each.sheet.max_hp) for each in book.entries] == [("Wolf", 22), ("Bear", 22)]
        assert not book.faults and all(between.split()[-1] in each.text for each in book.entries)


@pytest.mark.parametrize("ruleset", BLOCKS)
@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Grey wolf\nSource: my notes", "Grey wolf"),
        ("GREY WOLF\nA lean hunter.", "Grey Wolf"),
        ("Wolf\nLean, grey and hungry", "Wolf"),
        ("# My beasts\n\nWolf", "Wolf"),
        ("# Beasts\nWolf", "Wolf"),
        ("## Wolf\nTales of the Moor", "Wolf"),
        ("## Forest\n\n**Wolf**", "Wolf"),
        ("My beasts\n\nWolf", "Wolf"),
        ("Wolf\n====\n*Marsh Bestiary*", "Wolf"),
        ("## [Wolf](https://example.org/wolf) ![](w.png)", "Wolf"),
        ("## Page Turner", "Page Turner"),
        ("Page Turner", "Page Turner"),
        ("## Tiny Servant", "Tiny Servant"),
        ("Wolf:", "Wolf"),
    ],
)
def test_names(ruleset, top, name):
    assert [each.sheet.name for each in read(ruleset, f"{top}\n{BLOCKS[ruleset]}" * 2)] == [name, f"{name} (2)"]


@pytest.mark.parametrize(
    "stats", ["AC 13, HP 22", "AC 13; HP 22", "HP 22\nAC 13", "**Armor Class.** 13\n**Hit Points.** 22", "AC13 HP22"]
)
def test_fifth_edition_numbers_in_short(stats):
    for entry in read("5e-2014", f"Wolf\n{stats}\nBite: {HIT}\n\nBear\n{stats}\nBite: {HIT}"):
        assert (entry.sheet.defense, entry.sheet.max_hp, attacks(entry)) == (13, 22, [BITE])


@pytest.mark.parametrize(
    "text",
    [
        "Rat\n2 HP, 14 DEX, bite (d6)",
        "Rat\n2 HP, bite (d6)",
        "Rat\n2hp, 8 WIL, bite d6",
        "Rat\n14 DEX, 2 HP, bite (d6)",
        "Rat\n2 HP. bite (d6)",
        "Rat\n2 HP (3 when fed), 14 DEX, bite (d6)",
        "Rat 2 HP, bite (d6)",
        "Rat: 2 HP, bite (d6)",
        "Rat (2 HP, 14 DEX, bite (d6))",
        "Rat\n- HP: 2\n- DEX: 14\n- Attack: bite (d6)",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_cairn_with_stats_left_out(text, gap):
    newt = "Newt\n3 HP, 3 STR, nip (d4)\n- Heals 3 HP, once a day."
    first, rat, last = read("cairn", gap.join([newt, text, newt]))
    has(rat, name="Rat", max_hp=2, str=10)
    assert (attacks(first), attacks(rat), attacks(last)) == (["nip, d4"], ["bite, d6"], ["nip, d4"])
    assert "Its STR was not found, so it is 10." in rat.doubts


@pytest.mark.parametrize(
    ("line", "defense", "lines"),
    [
        ("AC 12, HP 10, ATK 2 bite +2 (1d6)", 12, ["Bite +2, 1d6, x2"]),
        ("AC 9, HP 10, ATK 1 slam -1 (1d4), MV near, LV 1", 9, ["Slam -1, 1d4"]),
        (
            "AC 13 (leather), HP 10, ATK 1 spear (close/near) +3 (1d6) and 2\nclaw +1 (1d4 + rot) or 1 bow (far) "
            "+2 (1d8),\nMV near, S +2, D +2, C +1",
            13,
            ["Spear +3, 1d6", "Claw +1, 1d4, x2", "Bow +2, 1d8, x0"],
        ),
        ("**AC** 12, **HP** 10, **ATK** 2 bite +2 (1d6), **S** +2, **D** +1", 12, ["Bite +2, 1d6, x2"]),
        ("HP: 10 | AC: 12 | Attack: bite x2 (+2, 1d6)", 12, ["Bite +2, 1d6, x2"]),
        ("AC 12\nHP 10\nAB +3\nAtt bite 1d6+1", 12, ["Bite +3, 1d6+1"]),
    ],
)
def test_the_short_line(line, defense, lines):
    for hound in read("plain", f"Hound\n{line}\nKeen. It smells fear.\n\nDog\n{line}"):
        assert (hound.sheet.max_hp, hound.sheet.defense, attacks(hound), hound.doubts) == (10, defense, lines, ())


def test_a_range_of_hit_dice_is_flagged():
    [hydra] = read("plain", "Hydra: AC 5 [14], HD 5 to 9, Att 5 to 9 × bite (1d10), THAC0 15 [+4]")
    assert attacks(hydra) == ["bite +4, 1d10, x5"]
    assert hydra.doubts == ("It has a range of Hit Dice, and was read as 5d8.",)


def test_an_old_school_line_with_no_ac_is_flagged():
    assert read("plain", "Bat: HD 1, Att bite (1d4), THAC0 19")[0].doubts == ("Its AC was not found.",)


def persistent(**block):
    stats = {"Name": "Tove", "HP": {"Value": 40}, **block}
    return read("5e-2014", json.dumps({"PersistentCharacters.a": {"Name": "Tove", "StatBlock": stats}}))[0]


@pytest.mark.parametrize("player", ["", "npc", None])
def test_a_persistent_character_with_no_player_is_the_gms(player):
    has(persistent(Player=player, Challenge="15"), role="npc", challenge="15")


@pytest.mark.parametrize(
    "classes",
    [
        *("Fighter 3, Rogue 2", "Fighter 3/Rogue 2", "3 Fighter / 2 Rogue", "Fighter 3 (Champion), Rogue 2", "Level 5"),
        *("5th-level bard", "5 (Fighter 3, Rogue 2)", "Level 5: Fighter 3, Rogue 2", "Bard (5)", 5),
        "3 (Fighter), 2 (Rogue)",
    ],
)
def test_a_heros_classes_add_up(classes):
    tove = persistent(Player="player", Challenge=classes)
    has(tove, role="hero", level=5)
    assert str(classes) in tove.text


@pytest.mark.parametrize("classes", ["Fighter", "1/2"])
def test_a_level_that_is_no_number_is_flagged(classes):
    assert persistent(Player="player", Challenge=classes).doubts[-1].startswith(f"The level “{classes}”")


@pytest.mark.parametrize("ruleset", BLOCKS)
@pytest.mark.parametrize("lore", ["More lore.\n" * 3000, "More lore. " * 3000], ids=["lines", "one line"])
def test_a_text_that_notes_cannot_hold_is_left_out_and_not_cut(ruleset, lore):
    book = read_book(f"## Wolf\n{BLOCKS[ruleset]}{lore}\n## Bear\n{BLOCKS[ruleset]}", RULESETS[ruleset])
    assert [each.sheet.name for each in book.entries] == ["Bear"]
    assert [fault[:21] for fault in book.faults] == ["Wolf: Its text has 33"]


def test_a_text_that_just_fits_is_kept_whole():
    text = ("Wolf\nAC 9\nHP 5\nCR 1\n" + "More lore.\n\n" * 2000)[:19_999] + "!"
    assert read("5e-2014", text)[0].text == text


def test_long_opening_pages_do_not_cost_a_lone_creature():
    [drake] = read("5e-2014", "Roll 1d6 for the weather.\n" * 1000 + OLD_LAYOUT)
    assert drake.text == OLD_LAYOUT.strip()
    assert "The text before it has dice, and was left out." in drake.doubts


@pytest.mark.parametrize(
    ("ruleset", "stats"),
    [
        ("cairn", "500d6 HP, 9 STR, bite (d6)"),
        ("plain", "AC 6 [13], Att 1 × bite (1d6)"),
        ("plain", "AC 6 [13], HP d, Att 1 × bite (1d6)"),
        ("5e-2014", "AC 9\nHP 12345678901"),
    ],
)
def test_a_creature_with_no_hit_points_to_read_is_named(ruleset, stats):
    with pytest.raises(Refusal, match="Newt: Maximum HP is needed"):
        read(ruleset, f"Newt\n{stats}")


def test_an_attack_with_no_name_is_flagged():
    [entry] = read("5e-2014", wolf(actions=f"### Actions\n{HIT}"))
    assert (attacks(entry), [doubt[:21] for doubt in entry.doubts]) == ([], ["“Melee Weapon Attack:"])
