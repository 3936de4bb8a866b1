"""Every key of an attack has words in its line, and nonsense is refused as it is written."""

import pytest

from engine.attacks.attack import Attack
from engine.refusal import Refusal
from engine.sheet.changes import Changes
from rulesets import RULESETS


def field(game):
    return RULESETS[game].character_fields_by_name["attacks"].item


HOLD = {"save": "wis", "dc": 14, "gives": "Paralyzed"}
LINES = [
    ("Dagger +4, 1d4, bonus action", {"bonus": 4, "damage": "1d4", "when": "bonus"}),
    ("Aura, 3 fire, free, 4 targets", {"damage": "3 fire", "when": "free", "area": True, "targets": 4}),
    (
        "Parry, on self, reaction, gives Guarded, +2 AC",
        {"on": "self", "when": "reaction", "gives": "Guarded", "changes": Changes(defense=2)},
    ),
    (
        "Tail, 5, legendary action, costs 2 actions",
        {"damage": "5", "when": "legendary", "spends": "Legendary actions", "cost": 2},
    ),
    ("Sneak attack, 3d6, once per turn", {"damage": "3d6", "when": "hit"}),
    ("Venom, after Giant Bite, 1d6 poison", {"damage": "1d6 poison", "when": "hit", "after": "Giant Bite"}),
    ("Hold, WIS 14, paralyzed until the end of its next turn", HOLD | {"lasts": "end"}),
    (
        "Hold, DC 14 Wisdom save or be Paralyzed (save ends), concentration",
        HOLD | {"save_ends": True, "concentration": True},
    ),
    ("Hold, WIS 14, paralyzed for 1 minute, humanoids only", HOLD | {"lasts": "10", "only": ("humanoid",)}),
    ("Hold, WIS 14, paralyzed, until the start of your next turn", HOLD | {"lasts": "my start"}),
    ("Trip +1, knocked prone until its next turn", {"bonus": 1, "gives": "Prone", "lasts": "start"}),
    ("Daze, dazed for 2 rounds, until hurt", {"gives": "Dazed", "lasts": "2", "ends_when_hurt": True}),
    ("Mark, gives Marked for 3 ages, with advantage", {"gives": "Marked for 3 ages", "edge": "advantage"}),
    (
        "Rays +5, 2d6 fire, 3 rays, 2nd level, upcast shot",
        {"bonus": 5, "damage": "2d6 fire", "shots": 3, "slot": 2, "upcast": "shot", "magical": True},
    ),
    (
        "Cure, heals 1d8, level 1, +1d8 per level, on friends",
        {"heals": "1d8", "slot": 1, "upcast": "1d8", "magical": True},
    ),
    ("Ward, 1d4+4 temp HP, self, needs Inner Calm", {"temp": "1d4+4", "on": "self", "needs": "Inner Calm"}),
    ("Word, kills, up to 100 HP, only fiend or undead", {"kills": True, "up_to": "100", "only": ("fiend", "undead")}),
    ("Drain +3, 2d6 necrotic, withers", {"bonus": 3, "damage": "2d6 necrotic", "withers": True}),
    ("Acid, 2d4 acid, ongoing, 3 turns", {"damage": "2d4 acid", "ongoing": True, "lasts": "3"}),
    (
        "Boon, on allies, gives Blessed, +1d4 to hit, -1d4 to saves, +2 fire damage, resists cold,"
        " resists acid and fire,"
        " advantage on attacks, attacks against them have disadvantage, can't act, 1 extra attack",
        {
            "on": "friends",
            "gives": "Blessed",
            "changes": Changes(
                to_hit="1d4",
                saves="-1d4",
                damage="2 fire",
                resist=("cold", "acid", "fire"),
                attacks="advantage",
                attacked="disadvantage",
                cannot_act=True,
                extra_attacks=1,
            ),
        },
    ),
]
OSR_LINES = [
    ("Pommel, 1, subdual", {"damage": "1", "type": "subdual"}),
    (
        "Dread +2, resisted by Smart, 1, drains smart",
        {"bonus": 2, "resisted_by": "smart", "damage": "1", "drains": "smart"},
    ),
    ("Salve, mends 2 wounds, revives", {"mends": "2", "revives": True}),
]


@pytest.mark.parametrize(
    ("game", "line", "parts"), [*(("5e-2024", *each) for each in LINES), *(("osr-track", *each) for each in OSR_LINES)]
)
def test_a_line_as_people_write_it_is_read_and_reads_back_the_same(game, line, parts):
    attack = field(game).clean(line)
    assert attack == Attack(name=attack.name, **parts)
    assert field(game).clean(field(game).as_text(attack)) == attack


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A", "something else to do"),
        ("A, 1, heals 1", "not both"),
        ("A, kills, heals 1", "kill and help"),
        ("A, prone, save ends", "needs a save"),
        ("A, DEX 9, 1, save ends", "nothing that could end"),
        ("A, 1, ongoing, until the start of its next turn", "before it did anything"),
        ("A, prone, ongoing", "to give each turn"),
        ("A, 1 fire + 1 cold, ongoing", "one type"),
        ("A, 1, ongoing, withers", "only ordinary damage"),
        ("A, 1, for 3 turns", "nothing that could last"),
        ("A, prone, for 0 turns", "means nothing"),
        ("A, 1, upcast 1d6", "needs a slot"),
        ("A, prone, level 1, upcast 1d6", "no dice to add"),
        ("A, 1d6, ongoing, level 1, upcast 20d6", "1 to 100 dice"),
        ("A +1, 1, once per turn", "no bonus to hit"),
        ("A, 1, area, once per turn", "one target"),
        ("A, heals 1, once per turn", "cannot help"),
        ("A, 1, bonus action, after B", "only if it is added"),
        ("A, 1, bonus action, reaction", "beside another"),
        ("A, 1, cannot act", "after a condition"),
        ("A, prone, AC +1, defense +2", "changes defense twice"),
        ("A, prone, to hit +1d100", "at most 50"),
        ("A, prone, to hit +1d", "not a bonus"),
        ("A, 1, drains str", "no “drains” in this game"),
        ("A, prone, only kobolds", "cannot be “kobold”"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        field("5e-2024").clean(line)


def test_a_scene_gives_durations_and_changes_as_values():
    attack = field("plain").clean(
        {"name": "A", "gives": "B", "lasts": 3, "edge": "advantage", "changes": {"to_hit": 2}}
    )
    assert attack == Attack(name="A", gives="B", lasts="3", changes=Changes(to_hit="2"))
    assert field("plain").clean({"name": "A", "gives": "B", "changes": {}}).changes is None
    with pytest.raises(Refusal, match="cannot last “ever”"):
        field("plain").clean({"name": "A", "gives": "B", "lasts": "ever"})


@pytest.mark.parametrize(("text", "cause"), [("flies", "nothing that a condition can"), ("x" * 2000, "at most")])
def test_the_gms_own_changes_are_refused_if_they_cannot_be_read(text, cause):
    changes = next(each for each in RULESETS["plain"].action("condition").fields if each.name == "changes")
    with pytest.raises(Refusal, match=cause):
        changes.clean(text)
