"""Fifth edition's readers, and its starter creatures."""

from typing import Any

from engine.bestiary.bestiary import Bestiary, OpenBook, StatBlock, starter
from rulesets.fifth.bestiary.from_json import read_json
from rulesets.fifth.bestiary.size_line import kind_in
from rulesets.fifth.bestiary.text import read_text
from rulesets.fifth.sheet import ABILITIES


def _starter(name: str, challenge: str, numbers: str, text: str, attacks: str, **more: Any) -> StatBlock:
    """`numbers` are the HP, the AC and the six scores."""
    values = dict(zip(("max_hp", "defense", *ABILITIES), map(int, numbers.split()), strict=True))
    return starter(name, text, attacks, challenge=challenge, **values, **more)


_STARTERS = (
    _starter("Granary rat", "0", "3 11 4 13 10 2 10 4", "Never alone, and flees from fire.", "Bite +3, 1d3 piercing"),
    _starter(
        "Ditch robber",
        "1/8",
        "10 12 11 13 11 9 10 9",
        "Runs once a friend falls.",
        "Cudgel +3, 1d6+1 bludgeoning; Sling +3, 1d4+1 bludgeoning, ranged, x0",
    ),
    _starter(
        "Toll guard",
        "1/4",
        "15 15 13 11 12 10 11 10",
        "Shouts for help before fighting.",
        "Billhook +3, 1d8+1 slashing",
    ),
    _starter(
        "Moor hound", "1/4", "13 12 13 14 12 3 13 6", "The pack goes for whoever strays.", "Bite +4, 1d8+2 piercing"
    ),
    _starter(
        "Rattlebones",
        "1/4",
        "12 13 11 13 13 5 8 4",
        "Keeps the last order that it was given.",
        "Notched axe +3, 1d8+1 slashing",
        immune="poison, poisoned",
        vulnerable="bludgeoning",
    ),
    _starter(
        "Cinder imp",
        "1/2",
        "18 13 6 16 11 9 10 12",
        "Flies, and cannot pass anything that would burn.",
        "Hot claws +5, 1d4+3 fire; Spit sparks, DEX 11, 2d6 fire, half, area, recharge 6, x0",
        immune="fire",
        vulnerable="cold",
    ),
    _starter(
        "Rafter spider",
        "1",
        "27 13 13 16 12 2 11 3",
        "Climbs, and drops on the last in line.",
        "Fangs +5, 1d6+3 piercing + 1d6 poison",
    ),
    _starter(
        "Hedge warlock",
        "2",
        "36 12 9 14 12 13 12 16",
        "Bargains first, from behind hirelings.",
        "Thorn bolt +5, 2d8 piercing, ranged, magical; Blight the ground, CON 13, 4d6 necrotic, half, area, 1 use, x0",
    ),
    _starter(
        "Sellsword captain",
        "3",
        "62 17 16 13 14 11 12 14",
        "Yields at a quarter of their HP, for a price.",
        "Broadsword +5, 1d10+3 slashing, x2; Crossbow +3, 1d10+1 piercing, ranged, x0",
    ),
    _starter(
        "Barrow shade",
        "4",
        "52 13 6 17 13 10 13 15",
        "Passes through walls, and cannot leave its mound.",
        "Cold grasp +6, 4d6+3 necrotic, magical",
        resist="nonmagical bludgeoning, nonmagical piercing, nonmagical slashing",
        immune="necrotic, poison, grappled, prone",
        vulnerable="radiant",
    ),
    _starter(
        "Quarry brute",
        "5",
        "110 14 20 8 18 6 9 7",
        "Throws whatever is nearest.",
        "Maul +8, 3d6+5 bludgeoning, x2; Boulder +8, 3d10+5 bludgeoning, ranged, x0",
    ),
    _starter(
        "Fen wyrm",
        "8",
        "142 17 21 12 19 9 13 12",
        "Swims, and opens with its breath from the reeds.",
        "Bite +8, 2d10+5 piercing + 1d6 acid; Claw +8, 2d6+5 slashing, x2; "
        "Caustic breath, DEX 15, 10d6 acid, half, area, recharge 5, x0",
        immune="acid",
        role="villain",
    ),
)

BESTIARY = Bestiary(
    readers=(read_json, read_text),
    formats=(
        "stat blocks in the 2014 or 2024 layout, as Markdown or copied from a PDF or a web page, "
        "and JSON from 5e-bits, Open5e or Improved Initiative"
    ),
    example="Moor Hound\nMedium beast, unaligned\nArmor Class 12\nHit Points 13 (2d8 + 4)\n…",
    books=(
        OpenBook("SRD 5.2, from Open5e", "https://github.com/open5e", "The 2024 monsters, in Markdown. CC BY 4.0."),
        OpenBook("SRD 5.1 in Markdown", "https://github.com/BTMorton/dnd-5e-srd", "The 2014 monsters. OGL 1.0a."),
        OpenBook("Open5e", "https://open5e.com", "Save a page of its API's /v1/monsters/. Each book has its licence."),
        OpenBook("5e-bits", "https://github.com/5e-bits/5e-database", "Take 5e-SRD-Monsters.json. OGL 1.0a."),
    ),
    starters=_STARTERS,
    graded_by="challenge",
    grouped_by="kind",
    kind_in=kind_in,
    newly_read=("kind", "traits", "regeneration", "spells", "spell_bonus", "spell_dc", "spell_mod"),
    # A caster's was their number of Hit Dice.
    read_otherwise=("level",),
)
