"""The preview of an attack that heals or helps."""

import pytest

from engine.attacks.helping import help_in_words
from engine.attacks.preparing import prepare
from engine.attacks.rules import Swing
from tests.casts import KORG, NAYAIR
from tests.play import Play


def preview(play, **said):
    user, target = play.sheet("Ash"), play.sheet("Bo")
    swing = Swing(attacker=user, attack=user.attacks[0], targets=[target], context=play.context, values={}, **said)
    return help_in_words(play.ruleset, prepare(play.ruleset, swing), target)


@pytest.mark.parametrize(
    ("line", "lost", "said", "words"),
    [
        ("heals 1d4+3", 10, {}, "+4 HP: up to 14 … +7 HP: up to 17"),
        ("heals 1d4+3", 2, {}, "+2 HP: up to 20"),
        ("heals 1d4+3", 10, {"typed_total": "5"}, "+5 HP: up to 15"),
        ("heals 1d4+3", 10, {"rolls": [3]}, "+6 HP: up to 16"),
        ("heals 1d4+3", 10, {"rolls": [5]}, "A d4 cannot show 5."),
        ("heals 3", 20, {}, "+3 HP: standing"),
        ("heals 1d4, level 1, +1d4 per level", 10, {"level": 2}, "+2 HP: up to 12 … +8 HP: up to 18"),
        ("5 temp HP", 0, {}, "Bo has 5 temporary HP"),
        ("heals 3, only undead", 5, {}, "unaffected"),
        ("heals 3, each turn", 5, {}, ""),
    ],
)
def test_it_says_what_the_dice_could_heal(line, lost, said, words):
    ash = {"max_hp": 9, "attacks": [f"Balm, {line}"], "counters": ["Level 1 slots 1", "Level 2 slots 1"]}
    play = Play("5e-2024", Ash=ash, Bo={"max_hp": 20, "kind": "humanoid"}).hit("Bo", lost)
    assert preview(play, **said) == words


def test_it_says_why_healing_would_be_refused():
    play = Play(Ash=NAYAIR | {"attacks": ["Balm, heals 3"]}, Bo=KORG).hit("Bo", 10, 5)
    assert preview(play) == play.refuses_use("Ash", "Balm", "Bo")
