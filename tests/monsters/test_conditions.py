"""What a hit or a failed save does, in each way that books put it."""

import pytest

from engine.forecast.choosing.moves import is_played
from tests.monsters.blocks import AGAIN, BITE, HIT, SAVE, creature, lines

PRONE = "gives Prone, until the start of its next turn"
GRIP = "Bite (grappled), gives Grappled, escape DC 14, after Bite"
PART = ("part of Bite",)


@pytest.mark.parametrize(
    ("words", "own", "riders", "left_out"),
    [
        (", and the target is grappled (escape DC 14).", ", gives Grappled, escape DC 14", [], ()),
        (
            ". If the target is Medium or smaller, it is grappled (escape DC 14). Until this grapple ends, it is "
            "restrained and takes 3 (1d6) acid damage at the start of each of its turns.",
            "",
            ["Bite (restrained), 1d6 acid, each turn, gives Restrained, escape DC 14, after Bite", GRIP],
            (),
        ),
        (
            ". It is grappled (escape DC 14). When it moves, so do they. Until this grapple ends, it is restrained.",
            ", gives Restrained, escape DC 14",
            [GRIP],
            (),
        ),
        (
            ", and the target is knocked prone and grappled (escape DC 14).",
            ", gives Grappled, escape DC 14",
            [f"Bite (prone), {PRONE}, after Bite"],
            (),
        ),
        (
            f", and it {SAVE} or be poisoned. {AGAIN} After 1 minute, it succeeds. While poisoned, it is paralyzed.",
            "",
            ["Bite (paralyzed), CON 13, gives Paralyzed, for 10 turns, save ends, after Bite"],
            (),
        ),
        (
            ", and the target has the Poisoned condition until the start of the grue's next turn.",
            ", gives Poisoned, until the start of my next turn",
            [],
            (),
        ),
        (
            f". If the target is a creature, it {SAVE} or be knocked prone.",
            "",
            [f"Bite (prone), CON 13, {PRONE}, after Bite"],
            (),
        ),
        (
            f", and the target {SAVE} or be poisoned for 1 minute. While poisoned, it is paralyzed. {AGAIN}",
            "",
            ["Bite (paralyzed), CON 13, gives Paralyzed, for 10 turns, save ends, after Bite"],
            (),
        ),
        (
            f", and it {SAVE}, taking 7 (2d6) poison damage on a failure, or half as much damage on a success.",
            "",
            ["Bite (poison), CON 13, 2d6 poison, half, after Bite"],
            (),
        ),
        (
            " plus 7 (2d6) cold damage, or half the cold damage with a successful DC 13 Constitution saving throw.",
            "",
            ["Bite (cold), CON 13, 2d6 cold, half, after Bite"],
            (),
        ),
        (
            ". It is stunned for 1d4 rounds. Making a DC 13 Wisdom saving throw negates that.",
            "",
            ["Bite (stunned), WIS 13, gives Stunned, for 3 turns, after Bite"],
            (),
        ),
        (
            ". If the target is a Humanoid, it suffers the following. Wisdom Saving Throw: DC 12. Failure: The target "
            "is cursed. Success: Nothing.",
            "",
            ["Bite (cursed), WIS 12, only humanoid, gives Cursed, after Bite"],
            (),
        ),
        (
            f". The target {SAVE} or lose 3 (1d6) hit points at the start of each of its turns. {AGAIN}",
            "",
            ["Bite (damage), CON 13, 1d6, each turn, save ends, after Bite"],
            (),
        ),
        (
            f". If the target has 20 hit points or fewer, it {SAVE} or die.",
            "",
            ["Bite (kills), CON 13, kills, up to 20 HP, after Bite"],
            (),
        ),
        (
            f". The target {SAVE} or be poisoned for 1 hour. If that fails by 5 or more, it is unconscious until it "
            "takes damage.",
            "",
            ["Bite (poisoned), CON 13, gives Poisoned, for 600 turns, after Bite"],
            PART,
        ),
        (
            ". If the target is Large or smaller and the grue moved 20+ feet toward it, it takes an extra 3 (1d6) "
            "Piercing damage and has the Prone condition.",
            "",
            [f"Bite (charge), 1d6 piercing, {PRONE}, once per turn, 1 use"],
            (),
        ),
        (". The target is moved 5 feet.", "", [], ()),
        (". Its hit point maximum is reduced by an amount equal to the damage.", ", withers", [], ()),
        (", or 8 (1d10 + 3) piercing damage if used with two hands.", "", [], ()),
        (", plus 3 (1d6) fire damage if it is angry.", "", [], PART),
        (". If this drops the target to 0 hit points, it is poisoned. While poisoned, it is paralyzed.", "", [], PART),
        (f". Whenever it sleeps, the target {SAVE} or be blinded.", "", [], PART),
        (f". The target {SAVE} or gain a level of exhaustion.", "", [], PART),
        (". A successful DC 13 Wisdom saving throw keeps its name.", "", [], PART),
        (
            ", and the target is stunned until its next turn.",
            ", gives Stunned, until the start of its next turn",
            [],
            (),
        ),
    ],
)
def test_what_follows_a_hit(words, own, riders, left_out):
    grue = creature("Actions", f"Bite. {HIT}{words}")
    assert (lines(grue), grue.sheet.left_out, grue.doubts) == ([BITE + own, *riders], left_out, ())


def test_withering_that_hangs_on_a_save_is_flagged():
    grue = creature(
        "Actions", f"Bite. {HIT}. It {SAVE} or have its hit point maximum reduced by an amount equal to it."
    )
    assert (lines(grue), grue.doubts[0][:29]) == ([f"{BITE}, withers"], "“Bite” withers with every hit")


@pytest.mark.parametrize(
    ("words", "line", "left_out"),
    [
        (
            f"Each creature within 20 feet {SAVE} or become frightened for 1 minute. {AGAIN} Whoever passes is immune "
            "to it for 24 hours.",
            "CON 13, gives Frightened, for 10 turns, save ends, area, 4 targets, x0, 1 use",
            (),
        ),
        (
            f"Each creature in a 30-foot cone {SAVE} or fall asleep for 10 minutes. It wakes if it takes damage.",
            "CON 13, gives Unconscious, for 100 turns, until hurt, area, 3 targets, x0",
            (),
        ),
        (
            f"Each creature in a 60-foot line {SAVE} or take 7 (2d6) thunder damage and be knocked prone. The grue "
            "then flies up to half its speed.",
            f"CON 13, 2d6 thunder, {PRONE}, area, 2 targets",
            (),
        ),
        (
            "Creatures in a 10-foot cube take 7 (2d6) fire damage, or half damage with a successful DC 12 Dexterity "
            "saving throw.",
            "DEX 12, 2d6 fire, area, half, 2 targets",
            (),
        ),
        (
            f"All creatures within 5 feet take 7 (2d6) fire damage and {SAVE}. Those who fail are "
            "blinded for 2 rounds.",
            "CON 13, 2d6 fire, gives Blinded, for 2 turns, area, 1 target",
            ("part of Howl",),
        ),
        (
            "Constitution Saving Throw: DC 12, one creature. First Failure: The target has the Restrained condition. "
            "Second Failure: The target has the Petrified condition.",
            "CON 12, gives Restrained, save ends, x0",
            ("part of Howl",),
        ),
        (
            "Strength Saving Throw: DC 12, one creature Grappled by the grue. Failure: 7 (2d6) Cold damage, and it "
            "takes 3 (1d6) Acid damage at the start of each of its turns. Success: Half damage.",
            "STR 12, 2d6 cold, half",
            ("part of Howl", "Howl's need for a grappled target"),
        ),
        (f"One creature {SAVE} or be restrained by webs.", "CON 13, gives Restrained, save ends, x0", ()),
        (
            f"One humanoid {SAVE} or be charmed.\n\nEach time it takes damage, it can repeat the saving throw.",
            "CON 13, only humanoid, gives Charmed, until hurt, x0",
            (),
        ),
        (
            f"Up to two creatures {SAVE} or act as under a confusion spell.",
            "CON 13, gives Confused, cannot act, until the end of its next turn, area, 2 targets, x0",
            (),
        ),
        (
            f"One creature {SAVE} or be poisoned until the start of its next turn, and take 3 (1d6) fire damage at "
            "the end of its turn.",
            "CON 13, gives Poisoned, until the start of its next turn, x0",
            ("part of Howl",),
        ),
        (f"It hurls three bolts. A target {SAVE} or take 3 (1d6) cold damage.", "CON 13, 1d6 cold, 3 shots", ()),
        ("It fills a 10-foot radius. Each creature there takes 3 (1d6) cold damage.", "1d6 cold, area, 2 targets", ()),
        (
            "One creature charmed by the grue takes 3 (1d6) psychic damage.",
            "1d6 psychic",
            ("Howl's need for a charmed target",),
        ),
        (
            "It sits on someone, who is restrained (escape DC 15).",
            "gives Restrained, escape DC 15, x0, situational",
            ("Howl's need for a held target",),
        ),
        (
            "When it wraps someone, they are restrained. They escape with a DC 15 Strength saving throw.",
            "gives Restrained, escape DC 15, x0, situational",
            ("Howl's need for a held target",),
        ),
        (
            "One creature gains 7 (2d6) temporary hit points, and its AC increases by 2 for 1 round.",
            "2d6 temporary HP, gives Howl, defense +2, for 1 turn, x0",
            (),
        ),
    ],
)
def test_an_action(words, line, left_out):
    grue = creature("Actions", f"Howl. {words}")
    assert (lines(grue), grue.sheet.left_out) == ([f"Howl, {line}"], left_out)


def test_the_damage_that_cuts_a_net_is_not_the_nets():
    words = "The target is restrained until freed. A DC 11 Strength check does that, or dealing 5 slashing damage."
    grue = creature("Actions", f"Net. Ranged Weapon Attack: +2 to hit. Hit: {words}")
    assert lines(grue) == ["Net +2, gives Restrained, escape DC 11, ranged, x0"]


def test_what_needs_a_prone_target_is_not_what_it_does_each_turn():
    stomp = "Stomp. Melee Weapon Attack: +5 to hit, one prone creature. Hit: 14 (4d6) bludgeoning damage."
    grue = creature("Actions", stomp, f"Bite. {HIT}.", "Legendary Actions", "Crush. The grue makes one stomp attack.")
    assert [each.routine for each in grue.sheet.attacks] == ["situational", "", "situational"]
    assert [each.name for each in grue.sheet.attacks if each.times and is_played(each)] == ["Bite"]
    assert not is_played(grue.sheet.attacks[0])


@pytest.mark.parametrize(
    ("target", "state"),
    [
        ("one incapacitated creature", "incapacitated"),
        ("one creature that is prone", "prone"),
        ("one creature grappled by it", "grappled"),
        ("one creature it is grappling", "grappled"),
        ("one target not grappled by the grue", ""),
    ],
)
def test_the_state_that_a_target_must_be_in(target, state):
    grue = creature("Actions", f"Bite. {HIT}.", f"Gnaw. {HIT.replace('one target', target)}.")
    assert grue.sheet.attacks[1].routine == ("situational" if state else "")
    assert all(state in each for each in grue.sheet.left_out)


def test_what_slays_the_weak_has_two_uses():
    words = "If it has 9 Hit Points or fewer, it dies. It otherwise takes 7 (2d6) Cold damage."
    grue = creature("Actions", f"Dart. Dexterity Saving Throw: DC 12, one creature. Failure: {words}")
    assert lines(grue) == ["Dart, DEX 12, 2d6 cold", "Dart (kills), DEX 12, kills, up to 9 HP, x0"]


@pytest.mark.parametrize(
    "paragraph",
    [
        f"Swallow. One grappled creature {SAVE} or be blinded and restrained.",
        f"Burst. When the grue dies, each creature within 5 feet {SAVE} or take 3 (1d6) fire damage.",
        "Toss. Each creature takes 3 (1d6) bludgeoning damage for every 10 feet that it falls.",
        "Spines. Each creature that touches it takes 3 (1d6) piercing damage.",
        "Sulk. The grue takes 3 (1d6) psychic damage, with no DC to beat.",
        "Lunge. Melee Weapon Attack: at its usual bonus. Hit: 3 (1d6) piercing damage.",
    ],
)
def test_what_no_attack_can_hold_is_named(paragraph):
    grue = creature("Actions", paragraph)
    assert (lines(grue), grue.sheet.left_out) == ([], (paragraph.partition(".")[0],))
