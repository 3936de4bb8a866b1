"""The reader of Cairn's stat lines, and the game's starter creatures."""

from engine.bestiary.bestiary import Bestiary, OpenBook, starter
from rulesets.cairn.bestiary.stat_lines import read_lines

_STARTERS = (
    starter("Granary rat", "Flees from fire.", "Bite, d4", max_hp=1, str=3, dex=12, wil=4, role="minion"),
    starter("Ditch robber", "Runs once a friend falls.", "Cudgel, d6; Sling, d4, x0", max_hp=3, str=10, dex=12, wil=8),
    starter("Toll guard", "Shouts for help first.", "Billhook, d8", max_hp=4, armor=1, str=12, dex=10, wil=9),
    starter("Moor hound", "Goes for whoever strays.", "Bite, d6", max_hp=3, str=11, dex=14, wil=7),
    starter("Rattlebones", "Keeps its last order.", "Notched axe, d6", max_hp=3, armor=1, str=9, dex=10, wil=2),
    starter("Cinder imp", "Flies, and loves kindling.", "Sparks, d4, area", max_hp=4, str=5, dex=16, wil=11),
    starter(
        "Rafter spider",
        "**Critical Damage**: hauls them up into the dark.",
        "Fangs, d8",
        max_hp=5,
        str=11,
        dex=15,
        wil=6,
    ),
    starter(
        "Hedge warlock",
        "Bargains from behind hirelings.",
        "Thorn staff, d6; Blight, d8, area, 1 use, x0",
        max_hp=6,
        str=8,
        dex=11,
        wil=16,
        role="villain",
    ),
    starter(
        "Sellsword captain",
        "Yields for a price.",
        "Sword and dirk, d8+d6",
        max_hp=8,
        armor=2,
        str=14,
        dex=12,
        wil=13,
        role="villain",
    ),
    starter("Barrow shade", "Cannot leave its mound.", "Cold grasp, d6, bypass", max_hp=7, str=8, dex=14, wil=15),
    starter("Quarry brute", "Throws whatever is nearest.", "Maul, d10", max_hp=8, armor=1, str=17, dex=6, wil=7),
    starter(
        "Fen wyrm",
        "Opens with its breath.",
        "Bite, d12; Caustic breath, d8, area, recharge 5, x0",
        max_hp=14,
        armor=2,
        str=18,
        dex=11,
        wil=14,
        role="villain",
    ),
)

BESTIARY = Bestiary(
    readers=(read_lines,),
    formats="a name, then a line of HP, Armor, STR, DEX, WIL and attacks, then any notes",
    example="Toll guard\n4 HP, 1 Armor, 12 STR, 10 DEX, 9 WIL, billhook (d8)\n- Shouts for help first.",
    books=(OpenBook("The Cairn bestiary", "https://cairnrpg.com", "By Yochai Gal. CC BY-SA 4.0."),),
    starters=_STARTERS,
    newly_read=("detachment",),
)
