"""Tables that any game may start its campaigns with. Each campaign has copies, which its GM can edit."""

from engine.rest.rates import RateKind, StandardGenre

WOUND_RATE = RateKind(name="wounds", nights_name="wound_nights", word="wounds", heading="Wounds mended")
HP_RATE = RateKind(name="hp", nights_name="hp_nights", word="HP", heading="HP regained")

GENRES = {
    "superhero": StandardGenre("Superhero", {"wounds": "1d6", "wound_nights": 1, "hp": "all", "hp_nights": 1}),
    "high-fantasy": StandardGenre("High Fantasy", {"wounds": "1", "wound_nights": 1, "hp": "1d6", "hp_nights": 1}),
    "sword-and-sorcery": StandardGenre(
        "Sword & Sorcery", {"wounds": "1", "wound_nights": 1, "hp": "1", "hp_nights": 1}, is_default=True
    ),
    "low-fantasy": StandardGenre("Low Fantasy", {"wounds": "1", "wound_nights": 7, "hp": "1", "hp_nights": 1}),
    "horror": StandardGenre("Horror", {"wounds": "1", "wound_nights": 30, "hp": "1", "hp_nights": 7}),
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
