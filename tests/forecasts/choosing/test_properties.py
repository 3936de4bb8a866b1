"""What must hold of any forecast. Each is tried on fights that could go either way, with the same dice."""

import itertools
from random import Random

import pytest

from engine.forecast.series import forecast
from tests.forecasts import fight_of
from tests.forecasts.choosing import SCORES, foe, hero, played, slots
from tests.matrix import usually

FIGHTS = usually(60, with_all=400)
SPELLS = ["Fire Bolt", "Ray of Frost", "Magic Missile", "Hold Person", "Healing Word", "Shatter", "Bless"]
# For each game: a hero, an enemy, and what makes an attack cost something that the hero's best one needs.
CASTS = {
    "5e-2024": (
        hero("Staff +4, 1d6", "Dagger +4, 1d6", hp=22, spells=SPELLS, spell_dc=13, counters=slots(1, 1)),
        foe("Bite +4, 1d8+1", "Claw +4, 1d4, x2", "Tail +4, 1d8+1", "Spit, DEX 11, 2d6, recharge 5, x0", hp=22),
        "level 1",
    ),
    "osr-mighty": (
        hero("Staff +3, 2", "Sling +3, 2", "Bolt +5, 6, spends 1 MP", hp=5, fate=0, counters=["MP 2"], **SCORES),
        foe("Bite +3, 2", "Claw +3, 2", hp=12, defense=3),
        "spends 1 MP",
    ),
    "cairn": (
        hero("Sword, d6", "Axe, d6", "Oil, d12, spends 1 Flask", hp=5, counters=["Flask 2"]),
        foe("Bite, d6", "Claw, d4", hp=5, str=10),
        "spends 1 Flask",
    ),
}


def tally_of(ruleset, mine, *theirs):
    cast = {"A": mine} | {f"F{number}": each for number, each in enumerate(theirs)}
    return forecast(fight_of(ruleset, cast, started=False), FIGHTS, seed=1)


def with_more(values, *attacks):
    return values | {"attacks": [*values["attacks"], *attacks]}


def shuffled(values, chance):
    lists = {name: values[name] for name in ("attacks", "spells") if name in values}
    return values | {name: chance.sample(each, len(each)) for name, each in lists.items()}


@pytest.mark.parametrize("ruleset", CASTS)
@pytest.mark.slow
def test_the_order_in_which_attacks_are_listed_changes_nothing(ruleset):
    mine, theirs, _ = CASTS[ruleset]
    chance, listed = Random(0), tally_of(ruleset, mine, theirs)
    assert 0.05 < listed.risk < 0.95
    for _ in range(2):
        assert tally_of(ruleset, shuffled(mine, chance), shuffled(theirs, chance)) == listed


@pytest.mark.parametrize("ruleset", CASTS)
@pytest.mark.slow
def test_a_feeble_attack_never_makes_its_side_do_worse(ruleset):
    mine, theirs, cost = CASTS[ruleset]
    before = tally_of(ruleset, mine, theirs)
    for feeble in ("Tap, 1", "Tap, 1, 3 uses", f"Tap, 1, {cost}", f"Tap, 1, bonus action, {cost}"):
        assert tally_of(ruleset, with_more(mine, feeble), theirs).risk <= before.risk + before.risk_margin / 2
    for feeble in ("Tap, 1", "Tap, 1, recharge 5"):
        assert tally_of(ruleset, mine, with_more(theirs, feeble)).risk >= before.risk - before.risk_margin / 2


@pytest.mark.parametrize("role", ["hero", "npc"])
@pytest.mark.slow
def test_three_uses_three_slots_and_a_counter_of_three_give_the_same_figures(role):
    def figures(cost, counters):
        mage = hero("Staff +4, 1d6", f"Ray, DEX 13, 3d6, half, magical, {cost}", hp=25, counters=counters, role=role)
        other = hero("Axe +4, 1d12", hp=30, role="npc" if role == "hero" else "hero")
        tally = tally_of("5e-2024", mage, other)
        return tally.wins, tally.death_or_defeat, tally.rounds, tally.costs["HP"]

    uses = figures("3 uses", [])
    assert uses == figures("level 1", slots(3)) == figures("spends 1 MP", ["MP 3"]) != figures("1 use", [])


@pytest.mark.parametrize("role", ["hero", "npc"])
def test_nobody_throws_fire_at_the_fireproof_while_they_have_anything_else(role):
    fire = ("Flame +9, 9d6 fire", "Ember, 9 fire, bonus action", "Sear, 9 fire, once per turn, level 1")
    mage = hero("Slap +0, 1", *fire, spells=["Fireball", "Fire Bolt"], counters=slots(2, 2, 2), role=role)
    imp = hero("Sting +4, 1d6", immune=["fire"], role="npc" if role == "hero" else "hero")
    for seed in range(5):
        made = played(fight_of("5e-2024", {"A": mage, "F": imp, "G": imp}), "A", rounds=5, seed=seed)
        assert {(each.attack, *each.adding) for each in made} == {("Slap",)}


@pytest.mark.parametrize("ruleset", CASTS)
@pytest.mark.slow
def test_more_enemies_never_make_a_death_or_a_defeat_less_likely(ruleset):
    mine, theirs, _ = CASTS[ruleset]
    small = theirs | {"max_hp": 3, "attacks": theirs["attacks"][:1]}
    tallies = [tally_of(ruleset, mine, theirs, *[small] * more) for more in range(4)]
    for fewer, more in itertools.pairwise(tallies):
        assert more.risk >= fewer.risk - fewer.risk_margin / 2
    assert tallies[-1].risk > tallies[0].risk
