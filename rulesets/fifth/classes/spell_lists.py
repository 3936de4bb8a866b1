"""The spells that each class takes, by the level at which it takes them. In both editions each is on its
own list or its subclass's, but for a bard's Magical Secrets."""

BARD = {
    1: ("Vicious Mockery", "Healing Word", "Thunderwave", "Faerie Fire", "Hideous Laughter"),
    2: ("Cure Wounds",),
    3: ("Shatter",),
    4: ("Hold Person",),
    5: ("Hypnotic Pattern",),
    6: ("Fireball",),
    7: ("Greater Invisibility",),
    9: ("Hold Monster", "Mass Cure Wounds"),
    10: ("Cone of Cold",),
    14: ("Chain Lightning", "Heal"),
    15: ("Power Word Stun",),
    17: ("Power Word Kill",),
}
CLERIC = {
    1: ("Sacred Flame", "Bless", "Cure Wounds", "Guiding Bolt", "Healing Word"),
    2: ("Inflict Wounds",),
    3: ("Spiritual Weapon", "Hold Person"),
    5: ("Spirit Guardians", "Mass Healing Word"),
    7: ("Banishment",),
    9: ("Flame Strike", "Mass Cure Wounds"),
    11: ("Harm", "Heal"),
    13: ("Fire Storm",),
    17: ("Mass Heal",),
}
DRUID = {
    1: ("Produce Flame", "Cure Wounds", "Entangle", "Healing Word", "Thunderwave"),
    2: ("Faerie Fire",),
    3: ("Moonbeam", "Hold Person"),
    5: ("Call Lightning",),
    7: ("Blight", "Ice Storm"),
    9: ("Insect Plague", "Mass Cure Wounds"),
    11: ("Heal", "Sunbeam"),
    13: ("Fire Storm",),
    15: ("Sunburst",),
}
PALADIN = {
    1: ("Bless", "Cure Wounds"),
    3: ("Shield of Faith",),
    4: ("Divine Favor",),
    13: ("Banishment",),
    17: ("Flame Strike",),
}
RANGER = {1: ("Cure Wounds",), 9: ("Conjure Animals",), 13: ("Stoneskin",)}
SORCERER = {
    1: ("Fire Bolt", "Ray of Frost", "Burning Hands", "Magic Missile"),
    2: ("Sleep",),
    3: ("Scorching Ray",),
    4: ("Shatter",),
    5: ("Fireball",),
    6: ("Haste",),
    7: ("Blight",),
    9: ("Cone of Cold",),
    10: ("Hold Monster",),
    11: ("Chain Lightning",),
    13: ("Finger of Death",),
    15: ("Sunburst",),
    17: ("Meteor Swarm",),
}
WARLOCK = {
    1: ("Chill Touch", "Hellish Rebuke"),
    3: ("Burning Hands", "Scorching Ray"),
    4: ("Hold Person",),
    5: ("Fireball",),
    6: ("Hypnotic Pattern",),
    7: ("Blight",),
    9: ("Hold Monster",),
    11: ("Circle of Death, 1 use",),
    13: ("Finger of Death, 1 use",),
    15: ("Power Word Stun, 1 use",),
    17: ("Power Word Kill, 1 use",),
}
WIZARD = {
    1: ("Fire Bolt", "Ray of Frost", "Burning Hands", "Magic Missile", "Sleep"),
    3: ("Scorching Ray", "Web"),
    4: ("Shatter",),
    5: ("Fireball", "Hypnotic Pattern"),
    6: ("Lightning Bolt",),
    7: ("Ice Storm",),
    9: ("Cone of Cold", "Hold Monster"),
    11: ("Chain Lightning", "Disintegrate"),
    13: ("Finger of Death",),
    15: ("Sunburst",),
    17: ("Meteor Swarm", "Power Word Kill"),
}
