"""Tables that any game may start its campaigns with. Each campaign has copies, which its GM can edit."""

from engine.rest.rates import StandardGenre

GENRES = {
    "superhero": StandardGenre("Superhero", {"wounds": ("1d6", 1), "hp": ("all", 1)}),
    "high-fantasy": StandardGenre("High Fantasy", {"wounds": ("1", 1), "hp": ("1d6", 1)}),
    "sword-and-sorcery": StandardGenre("Sword & Sorcery", {"wounds": ("1", 1), "hp": ("1", 1)}, is_default=True),
    "low-fantasy": StandardGenre("Low Fantasy", {"wounds": ("1", 7), "hp": ("1", 1)}),
    "horror": StandardGenre("Horror", {"wounds": ("1", 30), "hp": ("1", 7)}),
}

SCAR_TABLE = """\
1 Face
2 Head
3 Left Foot
4 Left Arm
5 Left Hand
6 Gut
7 Right Hand
8 Right Arm
9 Right Foot
10 Back
11 Chest
12 Mind"""
