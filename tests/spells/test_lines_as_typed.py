"""Lines as people type them come to the attack that they meant, or are refused with what to do."""

import re

import pytest

from engine.refusal import Refusal
from tests.spells.test_lines import field

# What was typed, and the line that Scarbook writes for it.
TYPED = {
    "5e-2024": """
        Sword +5 to hit, reach 5 ft., one target, 7 (1d8+3) slashing damage. = Sword +5, 1d8+3 slashing
        Bite +7, 2d10 piercing, plus 1d6 fire damage = Bite +7, 2d10 piercing + 1d6 fire
        Bow, to hit +6, 1d8 dmg, range 150/600 = Bow +6, 1d8, ranged
        Ball, DC 15 Dex saving throw for half, 8d6, 20 ft radius, 3rd level = Ball, DEX 15, 8d6, area, half, level 3
        Breath (Recharge 5-6), 6d6, 60-foot cone = Breath (Recharge 5-6), so named, 6d6, area, recharge 5
        Breath (3/day), 2d6, 2 uses = Breath (3/day), so named, 2d6, 2 uses
        Wing (Costs 2 Actions), prone
            = Wing (Costs 2 Actions), so named, gives Prone, legendary, spends 2 Legendary actions
        Tail, 5, 1 legendary action = Tail, 5, legendary, spends 1 Legendary actions
        Tail, 5, legendary, at no cost = Tail, 5, legendary, at no cost
        Ray, 5, costs 1 action = Ray, 5
        Ray, 5, costs a bonus action, spends a level 2 slot, needs concentration
            = Ray, 5, bonus action, concentration, level 2
        Ray, 5, only beasts, plants or monstrosities = Ray, 5, only beast or plant or monstrosity
        Hold, WIS 14 or paralysed for a minute, repeat save each turn
            = Hold, WIS 14, gives Paralyzed, for 10 turns, save ends
        Hex, WIS 14, gives Hexed for 1 hour (save ends) = Hex, WIS 14, gives Hexed, for 600 turns, save ends
        Hex, gives Cut and Dried = Hex, gives Cut and Dried
        Hex, shaken until end of next turn = Hex, gives Shaken, until the end of its next turn
        Sneak Attack +3d6, once per turn = Sneak Attack, 3d6, once per turn
        Sneak, +2 damage, after a hit = Sneak, 2, once per turn
        Sneak, extra 3d6 once per turn = Sneak, 3d6, once per turn
        Trip, on a hit, prone = Trip, gives Prone, once per turn
        Trip, on a hit, -1 AC = Trip, gives Trip, defense -1, once per turn
        Bite +4, 1d6 and the target is knocked prone on a hit = Bite +4, 1d6, gives Prone
        Word, 1d4+3 healing, once per day = Word, heals 1d4+3, 1 use
        Ward, gives 5 temp HP, self only = Ward, 5 temporary HP, on self
        Bless, 3 allies, +1d4 to attacks and saves
            = Bless, gives Bless, to hit +1d4, saves +1d4, area, 3 targets, on friends
        Shield, self, +5 AC until my next turn
            = Shield, gives Shield, defense +5, until the start of my next turn, on self
        Rage, raging, resists fire, cold, and acid for 3 rounds
            = Rage, gives Raging, resists fire and cold and acid, for 3 turns
        Claw +4 x2, 1d6 = Claw +4, 1d6, x2
        Claw +4, 1d6, two attacks = Claw +4, 1d6, x2
        2 claws +4, 1d6 = 2 claws, so named, +4, 1d6, x2
        Burn, 1d6 fire per round for 3 rounds = Burn, 1d6 fire, each turn, for 3 turns
    """,
    "osr-track": """
        Drain +3, drains 1 Mighty = Drain +3, 1, drains mighty
        Phantom +3 vs Smart, 1d6 illusory = Phantom +3, resisted by smart, 1d6, illusory
        Club +2, 1d6, nonlethal = Club +2, 1d6, subdual
        Revive, revive, 3 MP = Revive, revives, spends 3 MP
        Salve, heals 1 wound = Salve, mends 1
    """,
    "cairn": """
        Breath (d12, blast) = Breath, d12, area
        Touch, d4 WIL damage = Touch, d4, drains wil
        Net, entangled = Net, gives Entangled
    """,
    "plain": """
        Bite +2, 2-8 = Bite +2, 2d4
        Bow +2, 2-7, range 60 ft = Bow +2, 1d6+1
        Potion, restores 2d4 hp, 3 charges = Potion, heals 2d4, 3 uses
    """,
    "atomic": "Rifle +4, 2d8, uses Ammo = Rifle +4, 2d8, spends 1 Ammo",
}


@pytest.mark.parametrize("game", TYPED)
def test_each_line_comes_to_what_it_meant(game):
    for typed, written in re.findall(r"(\S.*?)\s+= (.+)", TYPED[game]):
        attack = field(game).clean(typed)
        assert field(game).as_text(attack) == written
        assert field(game).clean(written) == attack


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Wind, heals 1d10, 1/short rest", "Add a counter"),
        ("Gaze, woozy", "write “gives” before it"),
        ("Bite +4, 2d4, DC 11 Str or prone", "“after Bite”"),
        ("Flash, blinded and deafened", "beside another"),
        ("Gaze, poisoned for 1d4 rounds", "means nothing"),
        ("Gaze" + ", area and area" * 40, "Put a comma"),
        ("Gaze, very sharp x2", "means nothing"),
    ],
)
def test_what_cannot_be_played_is_refused(line, advice):
    with pytest.raises(Refusal, match=advice):
        field("5e-2024").clean(line)
