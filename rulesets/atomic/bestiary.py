"""Atomic's starter creatures."""

from engine.bestiary.bestiary import Bestiary, starter

_STARTERS = (
    starter(
        "Vent crawler", "Comes in dozens.", "Nip +1, 1d4", body=2, mind=1, spirit=1, level=1, defense=10, role="minion"
    ),
    starter(
        "Street tough", "Runs once a friend falls.", "Pipe +3, 1d6+1", body=4, mind=2, spirit=2, level=1, defense=11
    ),
    starter(
        "Gate sentry",
        "Calls it in first.",
        "Carbine +4, 1d8+1; Baton +3, 1d6, x0",
        body=4,
        mind=3,
        spirit=2,
        level=2,
        defense=13,
    ),
    starter("Waste hound", "Goes for whoever strays.", "Bite +4, 1d6+2", body=5, mind=1, spirit=2, level=2, defense=12),
    starter("Watch drone", "Flies a fixed round.", "Stinger +4, 1d6", body=2, mind=3, spirit=1, level=2, defense=14),
    starter(
        "Ash zealot",
        "Never retreats.",
        "Cleaver +4, 1d8+2; Firebomb +2, 2d6, area, 1 use, x0",
        body=4,
        mind=1,
        spirit=5,
        level=2,
        defense=11,
    ),
    starter(
        "Field medic",
        "Keeps behind the line.",
        "Pistol +3, 1d6; Patch up, heals 2d6, 3 uses, x0",
        body=3,
        mind=5,
        spirit=3,
        level=2,
        defense=12,
    ),
    starter(
        "Rooftop sniper",
        "Moves after each shot.",
        "Long rifle +7, 2d6+2",
        body=3,
        mind=5,
        spirit=2,
        level=3,
        defense=13,
    ),
    starter(
        "Mind leech", "Wears a friendly face.", "Psychic lash +6, 2d6+1", body=2, mind=6, spirit=5, level=3, defense=13
    ),
    starter(
        "Loader frame",
        "Slow, and walks through walls.",
        "Clamp +6, 1d10+3, x2",
        body=9,
        mind=1,
        spirit=1,
        level=4,
        defense=15,
    ),
    starter(
        "Syndicate boss",
        "Always has a way out.",
        "Hand cannon +8, 2d8+2, x2",
        body=5,
        mind=6,
        spirit=5,
        level=5,
        defense=16,
        role="villain",
    ),
    starter(
        "Reactor horror",
        "Glows before it vents.",
        "Tendril +9, 2d6+4, x3; Vent +7, 5d6, area, recharge 5, x0",
        body=10,
        mind=3,
        spirit=6,
        level=7,
        defense=16,
        role="villain",
    ),
)

BESTIARY = Bestiary(starters=_STARTERS)
