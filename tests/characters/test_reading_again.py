"""Creatures that an earlier release stored, whose text is read again."""

from characters.models import Creature

# As it is stored for a creature that came from JSON: with no name.
TEXT = """*Large undead, chaotic evil*

**Armor Class** 15
**Hit Points** 60 (8d10 + 16)
**STR** 10 **DEX** 10 **CON** 10 **INT** 10 **WIS** 10 **CHA** 10
**Damage Immunities** poison
**Challenge** 5

***Magic Resistance.*** The barrow king has advantage on saving throws against spells and other magical effects.

### Actions

***Multiattack.*** The barrow king makes two axe attacks.

***Axe.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 10 (2d6 + 3) slashing damage.

***Kick.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 5 (1d4 + 3) bludgeoning damage.

### Legendary Actions

The barrow king can take 3 legendary actions, choosing from the options below.

***Grave Wind (Costs 2 Actions).*** Each creature within 10 feet of it must succeed on a DC 14 Dexterity saving throw \
or take 7 (2d6) cold damage and be knocked prone."""
AXE, KICK = "Axe +6, 2d6+3 slashing, x2", "Kick +6, 1d4+3 bludgeoning, x0"
WIND = "Grave Wind, DEX 14, 2d6 cold, area, x0"
# What 0.4.0 made of it.
OLD = {"role": "npc", "max_hp": 60, "defense": 15, "level": 8, "hit_die": 10, "challenge": "5", "immune": ["poison"]}
OLD["attacks"] = [AXE, KICK, WIND]


def stored_earlier(game, *names, **edits):
    sheets = [game.campaign.ruleset.new_sheet(OLD | edits | {"name": name}) for name in names]
    Creature.add_all(game.campaign, [(sheet, {"secrets": TEXT}) for sheet in sheets], by=game.gm)
    return game.campaign.bestiary.get(name=names[0])
