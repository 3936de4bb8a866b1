"""A creature of our own in each format."""

import json

OLD_LAYOUT = """\
### Mire Drake

*Large dragon, neutral evil*

**Armor Class** 16 (natural armor)

**Hit Points** 85 (10d10 + 30)

**Speed** 30 ft., swim 40 ft.

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 18 (+4) | 8 (−1) | 16 (+3) | 6 (−2) | 12 (+1) | 7 (−2) |

**Saving Throws** Con +6

**Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks

**Damage Immunities** acid

**Damage Vulnerabilities** piercing from weapons of cold iron

**Condition Immunities** prone

**Challenge** 1/2 (100 XP)

***Sour Skin.*** Whoever licks the drake must succeed on a DC 9 Constitution saving throw or take 2 (1d4) acid damage.

**Actions**

***Multiattack.*** The drake makes three attacks: one with its bite and two with its claws.

***Bite.** Melee Weapon Attack:* +7 to hit, reach 5 ft. *Hit:* 15 (2d10 + 4) piercing damage plus 3 (1d6) acid damage.

***Claw.** Melee Weapon Attack:* +7 to hit. *Hit:* 7 (1d6 + 4) slashing damage, plus 2 (1d4) cold damage if it is wet.

***Mud.** Ranged Weapon Attack:* +2 to hit, range 30 ft., one target. *Hit:* The target is filthy.

***Breath Weapons (Recharge 5–6).*** The drake uses one of these.

**Bog Breath.** Each creature in a 30-foot cone must make a DC 14 Dexterity saving throw, taking 21 (6d6) acid damage
on a failed save, or half as much damage on a successful one.

***Wallow (2/Day).*** The drake regains 9 (2d8) hit points.

It sleeps through the winter.
"""

NEW_LAYOUT = """\
LAMP WARDEN
Medium or Small Construct, Unaligned
AC 17 Initiative +5 (15)
HP 45 (6d8 + 18)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 14 +2 +2 Dex 16 +3 +5 Con 16 +3 +3
Int 8 −1 −1 Wis 10 +0 +0 Cha 5 −3 −3
Immunities Fire, Poison; Charmed,
Poisoned
CR 3 (XP 700; PB +2)
Traits
Lit. Its attacks are magical until it finishes a Long
Rest. It sheds light.
Actions
Multiattack. The warden makes two attacks, using Pole or
Spark in any combination.
Pole. Melee Attack Roll: +5, reach 10 ft.
Hit: 7 (1d8 + 3) Bludgeon-
ing damage.
Spark. Ranged Attack Roll: +5, range 60 ft. Hit: 1 Fire damage.
Flare (Recharges after a Short or Long
Rest). Constitution Saving Throw: DC 13, each creature in a 15-
foot Cone. Failure: 10 (3d6) Radiant damage. Success: Half damage.
"""

_PECK = "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) piercing damage."
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
HERON = {
    "name": "Iron Heron",
    "armor_class": [{"type": "natural", "value": 13}, {"type": "spell", "value": 15, "spell": {"name": "Oil"}}],
    "hit_points": 11,
    "speed": {"fly": "40 ft.", "hover": True},
    **dict.fromkeys(_SCORES, 12),
    "proficiencies": [{"value": 4, "proficiency": {"name": "Saving Throw: DEX"}}],
    "condition_immunities": [{"name": "Charmed"}],
    "challenge_rating": 0.25,
    "desc": "Rusts in the rain.",
    "actions": [
        {"name": "Peck", "desc": _PECK},
        {"name": "Dive", "desc": _PECK, "usage": {"type": "recharge on roll", "min_value": 6}},
        {"name": "Spear", "desc": _PECK, "usage": {"type": "per day", "times": 2}},
        {"name": "Flail", "desc": _PECK, "usage": {"type": "recharge after rest"}},
    ],
}
BITS = json.dumps([HERON], indent=1)

_EXPORTED = {
    "Name": "Iron Heron",
    "HP": {"Value": 11, "Notes": "(2d8+2)"},
    "AC": {"Value": 13, "Notes": ""},
    "InitiativeModifier": 2,
    "Abilities": {name[:3].title(): 12 for name in _SCORES},
    "DamageResistances": ["bludgeoning", "and slashing from nonmagical weapons"],
    "Challenge": "3",
    "Actions": [{"Name": "Peck", "Content": _PECK, "Usage": ""}],
}
EXPORT = json.dumps(
    {
        "User.Settings": {},
        "Creatures.a": _EXPORTED,
        "Creatures.b": None,
        "PersistentCharacters.c": json.dumps({"Name": "Wren", "CurrentHP": 4, "StatBlock": _EXPORTED}),
        "PlayerCharacters.d": {"Name": "Tam", "HP": 9},
    },
    indent=1,
)

CAIRN = """\
## Ash Boar

5 HP, 2 Armor, 14 STR, 9 DEX, 6 WIL, tusks (d8+d8, _blast_) or hot
breath (d6, ignores armor), stare (d4 WIL a day), lantern (unlit)

- Smells of smoke.

Moth: 1 HP, 2 STR, 15 DEX, 3 WIL
"""

CARDS = """\
Bridge Warden
Takes a toll in secrets
M: 4 (A), D: 2, S: 3
HP: 5/10, DEF: +6, MP: 8, SOAK: 2, INIT: -1, APR: 2
Attacks:
- Pike +6: 5 (Reach)
- Bite +9 (A): 1d6
- Glare: they freeze

Afraid of geese.

Eel
M: 1, D: 3, S: 0
Attacks: Nip +1: 1
"""

OLD_SCHOOL = """\
Marsh Ape
Throws mud.
AC 6 [13], HD 2+1* (10hp), Att [2 × claw (1d4), 1 × bite (1d6 + poison)] or 1 × club (1d6 or by weapon) or gaze,
THAC0 17 [+2], MV 120' (40')

Newt: AC 7, HD ½, Att 1 × nip (1), THAC0 19
"""

SAMPLES = {
    "old": ("5e-2014", OLD_LAYOUT),
    "new": ("5e-2024", NEW_LAYOUT),
    "bits": ("5e-2014", BITS),
    "export": ("5e-2014", EXPORT),
    "cairn": ("cairn", CAIRN),
    "cards": ("osr-mighty", CARDS),
    "old-school": ("plain", OLD_SCHOOL),
}
