"""The reader of old-school stat lines, and starter creatures that suit any game."""

from engine.bestiary.bestiary import Bestiary, starter
from rulesets.plain.stat_lines import read_lines

_STARTERS = (
    starter("Granary rat", "Flees from fire.", "Bite +0, 1d2", max_hp=1, defense=11, role="minion"),
    starter("Ditch robber", "Runs once a friend falls.", "Cudgel +0, 1d6; Sling +0, 1d4, x0", max_hp=4, defense=12),
    starter("Toll guard", "Shouts for help first.", "Billhook +1, 1d8", max_hp=6, defense=14),
    starter("Moor hound", "Goes for whoever strays.", "Bite +1, 1d6", max_hp=8, defense=12),
    starter("Rattlebones", "Keeps its last order.", "Notched axe +0, 1d6", max_hp=5, defense=12),
    starter(
        "Cinder imp",
        "Flies, and loves kindling.",
        "Hot claws +1, 1d4; Sparks +1, 1d6, area, recharge 6, x0",
        max_hp=7,
        defense=15,
    ),
    starter("Rafter spider", "Drops on the last in line.", "Fangs +2, 1d8", max_hp=13, defense=13),
    starter(
        "Hedge warlock",
        "Bargains from behind hirelings.",
        "Thorn bolt +2, 1d6+1; Blight +3, 2d6, area, 1 use, x0",
        max_hp=12,
        defense=11,
        role="villain",
    ),
    starter(
        "Sellsword captain", "Yields for a price.", "Broadsword +4, 1d8+1, x2", max_hp=24, defense=16, role="villain"
    ),
    starter("Barrow shade", "Cannot leave its mound.", "Cold grasp +4, 1d10", max_hp=19, defense=15),
    starter("Quarry brute", "Throws whatever is nearest.", "Maul +6, 2d8; Boulder +4, 2d6, x0", max_hp=34, defense=14),
    starter(
        "Fen wyrm",
        "Opens with its breath.",
        "Bite +7, 2d8; Claw +7, 1d6, x2; Breath +7, 4d6, area, recharge 5, x0",
        max_hp=45,
        defense=18,
        role="villain",
    ),
)

BESTIARY = Bestiary(
    readers=(read_lines,),
    formats=(
        "old-school stat lines, each after its name, with the ascending numbers in brackets, "
        "and short lines such as “AC 12, HP 10, ATK 2 bite +2 (1d6)”"
    ),
    example="Toll guard\nAC 5 [14], HD 1+1 (6hp), Att 1 × billhook (1d8), THAC0 18 [+1]",
    starters=_STARTERS,
)
