import pytest

from engine.fight.group_attacks import next_attacker
from tests.play import Play

ATTACKS = ["Bite, 1", "Claw, 1, x2", "Howl, 5, 1 use", "Rock, 1, x0"]


@pytest.fixture
def bears():
    play = Play("5e-2024", **{name: {"role": "npc", "max_hp": 9, "attacks": ATTACKS} for name in "ABC"})
    return [play.sheet(name) for name in "ABC"]


def attackers(bears, attacks, made=None):
    made, names = dict(made or {}), ""
    for attack in attacks.split():
        bear = next_attacker(bears, made, attack)
        made[bear.key] = (*made.get(bear.key, ()), attack)
        names += bear.name
    return names, next_attacker(bears, made).name


@pytest.mark.parametrize(
    ("attacks", "who", "then"),
    [
        ("Bite Claw Claw Claw Bite", "AAABB", "B"),
        ("Bite Bite Bite Claw Claw Claw", "ABCAAB", "B"),
        ("Howl Bite Howl", "ABC", "B"),
        ("Rock Rock Rock Rock", "AAAB", "B"),
        ("Bite Bite Bite Bite Bite", "ABCAB", "A"),
        ("Howl Howl Howl Bite", "ABCA", "B"),
    ],
)
def test_each_member_makes_their_own_share(bears, attacks, who, then):
    assert attackers(bears, attacks) == (who, then)


def test_a_member_whom_the_gm_picked_finishes_first(bears):
    assert attackers(bears, "Claw Claw Claw", {bears[2].key: ("Bite",)}) == ("CCA", "A")


def test_nobody_makes_an_attack_that_they_lack(bears):
    assert next_attacker(bears, {}, "Sting") is None
