import json
import random
import re
import textwrap
import time
from contextlib import suppress

import pytest

from characters.bestiary.reading import book_text, checked, read_book
from engine.attacks.written.writing import write_line
from engine.forecast.choosing.fighter import repertoire
from engine.limits import LARGEST_BOOK, MOST_BOOK_LINES
from engine.refusal import Refusal
from rulesets import RULESETS
from tests.matrix import SEED, usually
from tests.rulesets.bestiary.stat_blocks import HERON, NEW_LAYOUT, OLD_LAYOUT, SAMPLES


def read(ruleset, text):
    return read_book(text, RULESETS[ruleset]).entries


def attacks(entry):
    return [write_line(attack) for attack in entry.sheet.attacks]


def has(entry, **values):
    assert {name: getattr(entry.sheet, name) for name in values} == values


def test_the_2014_layout():
    [drake] = read(*SAMPLES["old"])
    has(drake, name="Mire Drake", max_hp=85, defense=16, dex=8, con_save=6, challenge="0.5", immune=("acid", "prone"))
    has(drake, vulnerable=(), resist=("cold", "nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"))
    assert attacks(drake) == [
        "Bite +7, 2d10+4 piercing + 1d6 acid",
        "Claw +7, 1d6+4 slashing, x2",
        "Bog Breath, DEX 14, 6d6 acid, area, half, 3 targets, x0, recharge 5",
        "Wallow, heals 2d8, on self, x0, 2 uses",
    ]
    assert drake.doubts == ("“Mud” was not read as an attack.",)
    assert drake.text == OLD_LAYOUT.strip()


@pytest.mark.parametrize("width", [30, 47, 80])
def test_a_copy_from_a_page_gives_the_same_and_loses_no_word(width):
    lines = (" ".join(re.sub(r"[*#|]|---", " ", line).split()) for line in OLD_LAYOUT.splitlines())
    text = "\n".join(each for line in lines for each in textwrap.wrap(line, width))
    [copied] = read("5e-2014", text)
    assert copied.sheet == read(*SAMPLES["old"])[0].sheet
    assert re.findall(r"\w+", copied.text) == re.findall(r"\w+", text)


def test_the_2024_layout():
    [warden] = read(*SAMPLES["new"])
    has(warden, name="Lamp Warden", max_hp=45, defense=17, initiative_bonus=5, str=14, dex_save=5, cha_save=-3)
    has(warden, immune=("fire", "poison", "charmed", "poisoned"), challenge="3")
    assert attacks(warden) == [
        "Pole +5, 1d8+3 bludgeoning, magical, x2",
        "Spark +5, 1 fire, ranged, magical, x0",
        "Flare, CON 13, 3d6 radiant, area, half, 2 targets, x0, 1 use",
    ]


@pytest.mark.parametrize(
    ("words", "times"),
    [
        ("makes two melee attacks", [2, 0, 0]),
        ("makes three ranged attacks or two melee attacks", [0, 0, 3]),
        ("makes two attacks, only one of which can be a bite", [1, 1, 0]),
        ("makes two melee attacks, each one with a different weapon", [1, 1, 0]),
        ("makes one Bite attack and uses Hooves twice", [1, 2, 0]),
        ("makes 1d4 hoof attacks", [0, 2, 0]),
        ("makes two attacks with its bow. It can replace one with a bite", [0, 0, 2]),
        ("has three heads, and makes as many bite attacks as it has heads", [3, 0, 0]),
        ("makes two wing attacks as a bird. As a horse it makes 4 hoof attacks", [0, 4, 0]),
        ("attacks once with her bite and twice with her hooves", [1, 2, 0]),
        ("attacks twice with her hooves and once with her bite, or twice with her bow", [1, 2, 0]),
        ("makes two hoof attacks. If it has a bow drawn, it can also make a bow attack", [0, 2, 1]),
        ("makes two hoof attacks. It can also make a bow attack instead", [0, 2, 0]),
        ("does as it likes", [1, 0, 0]),
    ],
)
def test_multiattack(words, times):
    kinds = {"Bite": "Melee", "Hooves": "Melee", "Horn Bow": "Ranged"}
    actions = "".join(f"{name}. {kind} Attack Roll: +1. Hit: 1d4 fire damage.\n" for name, kind in kinds.items())
    [beast] = read("5e-2024", f"Beast\nAC 9\nHP 5\nActions\nMultiattack. It {words}.\n{actions}")
    assert [attack.times for attack in beast.sheet.attacks] == times


def test_what_cannot_be_an_attack_or_a_value_is_flagged():
    more = (
        "Gulp. Strength Saving Throw: DC 9. Failure: 3 (1d6) Acid damage for every coin that it has.\n"
        "Doom. Melee Attack Roll: +1. Hit: 9 (500d6) Fire damage.\n\n"
        "Then a kick, Melee Attack Roll: +1.\n"
    )
    [warden] = read("5e-2024", NEW_LAYOUT.replace("CR 3", "CR 99") + more)
    assert len(warden.sheet.attacks) == 3
    assert [doubt[:6] for doubt in warden.doubts] == ["“Gulp”", "“Then ", "“Doom”", "Challe"]


TICK = "Tick\nAC 9\nHP 5\nSTR DEX CON INT WIS CHA\n" + "10 (+0) " * 6 + "\n"
NIP = "Nip. Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) piercing damage"


def test_an_attack_that_needs_another_to_hit_is_flagged():
    multiattack = "Multiattack. It makes one nip attack. If that attack hits, it can make one more."
    [tick] = read("5e-2014", f"{TICK}Actions\n{multiattack}\n{NIP}.")
    assert ["only after a hit" in doubt for doubt in tick.doubts] == [True]


@pytest.mark.parametrize("heading", ["Actions\n", ""])
@pytest.mark.parametrize(("section", "limit"), [("Bonus Actions", "Recharge 5-6"), ("Reactions", "2/Day")])
def test_a_limited_attack_that_is_no_action_does_not_take_the_turn(heading, section, limit):
    spit = f"Spit ({limit}). Dexterity Saving Throw: DC 9. Failure: 2 (1d4) Acid damage."
    mend = "Mend (1/Day). It regains 2 (1d4) hit points."
    [tick] = read("5e-2024", f"{TICK}{heading}{NIP}.\n{section}\n{spit}\n{mend}")
    when, cost = ("bonus action", "recharge 5") if "Bonus" in section else ("reaction", "2 uses")
    assert attacks(tick)[1:] == [
        f"Spit, DEX 9, 1d4 acid, x0, {when}, {cost}",
        f"Mend, heals 1d4, on self, x0, {when}, 1 use",
    ]
    assert [each.name for [each] in repertoire(RULESETS["5e-2024"], tick.sheet).actions] == ["Nip"]


def test_5e_bits():
    [heron] = read(*SAMPLES["bits"])
    has(heron, max_hp=11, defense=13, dex=12, dex_save=4, immune=("charmed",), challenge="0.25")
    limits = [(each.times, each.recharge, each.uses) for each in heron.sheet.attacks]
    assert limits == [(1, None, None), (0, 6, None), (0, None, 2), (0, None, 1)]
    assert "Rusts in the rain." in heron.text
    has(read("5e-2014", f"```json\n{json.dumps([HERON | {'armor_class': 9.0}, 1])}\n```")[0], defense=9)


def test_improved_initiative_with_its_heroes():
    heron, wren, tam = read(*SAMPLES["export"])
    has(heron, role="npc", initiative_bonus=3, challenge="3", resist=("nonmagical bludgeoning", "nonmagical slashing"))
    has(wren, name="Wren", role="hero", hp=4, max_hp=11, level=3, challenge="")
    has(tam, role="hero", hp=9)


def test_cairn():
    boar, moth = read(*SAMPLES["cairn"])
    has(boar, name="Ash Boar", max_hp=5, armor=2, str=14, dex=9, wil=6)
    assert attacks(boar) == ["tusks, d8+d8, area", "hot breath, d6, bypass, x0"]
    assert boar.doubts == ("“stare” was not read as an attack.",)
    has(boar, left_out=("stare",), detachment=False)
    has(moth, name="Moth", max_hp=1, dex=15)
    mistyped = read_book(SAMPLES["cairn"][1].replace("5 HP", "S HP"), RULESETS["cairn"])
    assert mistyped.faults == ["Ash Boar: Maximum HP is needed."]


@pytest.mark.parametrize(
    "text",
    [
        "Imp\nHP 3, Armor 1, STR 6, DEX 14, WIL 9, sting (d4)",
        "Imp: HP 3 Armor 1 STR 6 DEX 14 WIL 9, sting (d4)",
        "Imp\n3 HP, Armor: 1, STR: 6, DEX: 14, WIL: 9, sting (d4)",
    ],
)
def test_cairn_with_labels_before_the_numbers(text):
    _, imp = read("cairn", f"Newt\n2 HP, 3 STR, 4 DEX, 5 WIL, nip (d4)\n\n{text}")
    has(imp, name="Imp", max_hp=3, armor=1, str=6, dex=14, wil=9)
    assert attacks(imp) == ["sting, d4"]


@pytest.mark.parametrize(
    ("words", "lines", "doubt"),
    [
        ("Atk 1 spear (1d6)", ["spear +0, 1d6"], "THAC0"),
        ("Atk 2 claws (1d4, save or itch); Move 9; Save 17", ["claws +0, 1d4, x2"], "THAC0"),
        ("#AT 1, Dmg 1d6", ["Attack +0, 1d6"], "THAC0"),
        ("#AT 2 fists; Dmg 1d6+1; MV 9", ["fists +0, 1d6+1, x2"], "THAC0"),
        ("#AT 2, Dmg 1d4/1d8", ["Attack 1 +0, 1d4", "Attack 2 +0, 1d8"], "THAC0"),
        ("#AT 1, Dmg by weapon", [], "not read as an attack"),
        ("hits hard", [], "No attack was found"),
    ],
)
def test_other_ways_to_write_old_school_attacks(words, lines, doubt):
    [orc] = read("plain", f"Orc: AC 6[13]; HD 1; {words}")
    assert attacks(orc) == lines
    assert [doubt in each for each in orc.doubts] == [True]


def test_osr_cards():
    warden, eel = read(*SAMPLES["cards"])
    has(warden, name="Bridge Warden", mighty=4, smart=3, max_hp=5, max_ap=10, defense=6, soak=2, initiative_bonus=-1)
    assert attacks(warden) == ["Pike +6, 5, x2", "Bite +9, 1d6, with advantage, x0"]
    has(warden, left_out=("advantage with Mighty", "Glare"))
    assert [(each.name, each.value, each.refills) for each in warden.sheet.counters] == [("MP", 8, "night")]
    assert "Glare" in warden.doubts[0] and "geese" in warden.text
    assert (eel.sheet.name, attacks(eel)) == ("Eel", ["Nip +1, 1"])


def test_old_school_lines():
    ape, newt = read(*SAMPLES["old-school"])
    has(ape, name="Marsh Ape", max_hp=10, defense=13)
    assert attacks(ape) == ["claw +2, 1d4, x2", "bite +2, 1d6", "club +2, 1d6, x0"]
    assert ape.doubts == ("“gaze” was not read as an attack.",)
    assert (newt.sheet.name, newt.sheet.defense, newt.hp_dice, attacks(newt)) == ("Newt", 12, "1d4", ["nip +0, 1"])
    [bare] = read("plain", "AC 14, HD 2-1, Att bite (1d6)")
    assert (bare.sheet.defense, bare.hp_dice, len(bare.doubts)) == (14, "2d8-1", 2)


def test_loose_forms_of_each_format():
    [toad] = read("5e-2014", "Toad\nAC 9\nHP 2\nSTR -1 DEX\nCR none\nit croaks all night\nHP and AC are low")
    assert len(toad.doubts) == 2 and "croaks" in toad.text
    [newt] = read("cairn", "Newt\n2 HP, 3 STR, 4 DEX, 5 WIL, nip (d4), tonic (heals 3 HP)")
    has(newt, max_hp=2)
    [eel] = read("osr-mighty", "Eel\nM: 1, D: 3, S: 0\nAttacks:\n- Nip +1: 1 (Slimy,\nand quick)\n- Tail +0: 1")
    assert len(eel.sheet.attacks) == 2
    assert read("plain", "Bat: AC 7 [12], HD 1")[0].hp_dice == "1d8"
    with pytest.raises(Refusal, match="Bat: Its text has 24,020 characters"):
        read("plain", "Bat\n" + "Fast. " * 4000 + "\nAC 7 [12], HD 1")


def test_a_book_numbers_repeated_names_and_names_what_it_leaves_out():
    book = read_book(f"A title\n\n{OLD_LAYOUT * 2}Wisp\nTiny fey, any\nAC 9\nHP as its maker", RULESETS["5e-2014"])
    assert [entry.sheet.name for entry in book.entries] == ["Mire Drake", "Mire Drake (2)"]
    assert book.faults == ["Wisp: Maximum HP is needed."]


@pytest.mark.parametrize(
    ("ruleset", "data", "cause"),
    [
        ("5e-2014", b"", "No stat block was found"),
        ("5e-2014", SAMPLES["cairn"][1].encode(), "No stat block was found"),
        ("5e-2014", b"%PDF-1.4 and so on", "copy the text"),
        ("5e-2014", b'[{"name": "A", ', "cut short at line 1"),
        ("5e-2014", b'{"a": 1}', "no creatures"),
        ("5e-2014", b'[{"a":' * 100_000, "nested too deeply"),
        ("5e-2014", b'[{"name": "A", "hit_points": 1, "actions": 3}]', r"Creature 1 \(A\)"),
        ("5e-2014", b"Armor Class 9\nHit Points 3", "Creature 1: Name is needed"),
        ("cairn", b"A\n1 HP, 1 STR\n" * 2001, "has 2,001 creatures"),
        ("cairn", b"\n" * (MOST_BOOK_LINES + 1), "400,000 lines"),
        ("cairn", b"a" * (LARGEST_BOOK + 1), "10 MB"),
        ("atomic", b"Drone", "spreadsheet"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_cause(ruleset, data, cause):
    with pytest.raises(Refusal, match=cause):
        read(ruleset, book_text(data)[0])


@pytest.mark.parametrize("ruleset", [each for each in RULESETS.values() if each.bestiary.starters], ids=lambda r: r.id)
def test_the_starters_and_their_attacks_are_sound(ruleset):
    book = checked(ruleset.bestiary.starters, ruleset)
    assert len(book.entries) == 12
    assert all(entry.sheet.attacks and not entry.doubts for entry in book.entries)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.slow
def test_fuzzing_finds_no_crash_and_no_slow_input(sample):
    ruleset, text = SAMPLES[sample]
    chance = random.Random(SEED + sample)
    pieces = re.findall(r"\w+|\W", text)
    odd = ["9" * 30, "0", "-", "(", ")", "\n", "\n\n", "*", "\0", "²", "٣", "null", "[]", "1e999", "\\ud800", "d", ", "]
    for _ in range(usually(80, with_all=250)):
        changed = list(pieces)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(changed))
            run = "".join(changed[at : at + chance.randint(1, 9)])
            changed[at] = chance.choice(["", chance.choice(odd), chance.choice(pieces), run[:60] * 3_000])
        started = time.process_time()
        with suppress(Refusal):
            for entry in read(ruleset, "".join(changed)):
                assert RULESETS[ruleset].new_sheet(RULESETS[ruleset].creation_values(entry.sheet))
        assert time.process_time() - started < 2
