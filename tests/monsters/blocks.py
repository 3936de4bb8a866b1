"""A creature of our own, with whatever paragraphs a test gives it."""

from characters.bestiary.reading import read_book
from engine.attacks.written.writing import write_line
from rulesets import RULESETS

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
BITE = "Bite +5, 1d8+3 piercing"
SAVE = "must succeed on a DC 13 Constitution saving throw"
AGAIN = "It can repeat the saving throw at the end of each of its turns."


def creature(*paragraphs, kind="Large fiend, evil"):
    top = f"## Grue\n*{kind}*\n\nAC 14\nHP 60 (8d10 + 16)\nSTR 16 DEX 12 CON 14 INT 10 WIS 14 CHA 18\nChallenge 6"
    [entry] = read_book("\n\n".join([top, *paragraphs]), RULESETS["5e-2014"]).entries
    return entry


def lines(entry):
    return [write_line(attack) for attack in entry.sheet.attacks]


def counters(entry):
    return {each.name: (each.value, each.refills) for each in entry.sheet.counters}
