"""The chance that is shown is the share of all the dice that do it."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from engine.attacks.making import make_attack
from engine.attacks.odds import attack_odds, odds_in_words
from engine.attacks.preparing import prepare
from engine.attacks.rules import Swing
from rulesets import RULESETS
from tests.casts import plain_character
from tests.play import Play
from tests.strategies import for_all

GAMES = {id: ruleset for id, ruleset in RULESETS.items() if "attacks" in ruleset.actions_by_name}
# Exploding dice never end, so a run of dice that is rarer than this is not followed.
RAREST = Fraction(1, 6**8)


class OutOfDice(Exception):
    pass


def every_run(play_out):
    """Yields the chance and the result of each run of dice that `play_out(dice)` can ask for."""
    waiting = [((), Fraction(1))]
    while waiting:
        run, chance = waiting.pop()
        left = list(run)

        def dice(sides, left=left):
            if not left:
                raise OutOfDice(sides)
            return left.pop(0)

        try:
            yield chance, play_out(dice)
        except OutOfDice as more:
            [sides] = more.args
            if chance >= RAREST:
                waiting += [((*run, face), chance / sides) for face in range(1, sides + 1)]


def swing_of(play, targets=("Bo",), **values):
    attacker = play.sheet("Ash")
    more = {
        name: values.pop(name)
        for name in (
            "others",
            "against",
            "total",
            "rolls",
            "adding",
            "level",
            "resist",
            "conditions_roll",
            "typed_total",
        )
        if name in values
    }
    sheets = [play.sheet(name) for name in targets]
    swing = Swing(
        attacker=attacker, attack=attacker.attacks[0], targets=sheets, context=play.context, values=values, **more
    )
    return prepare(play.ruleset, swing)


def assert_odds_are_true(play, **values):
    ruleset, swing, before = play.ruleset, swing_of(play, **values), play.sheet("Bo")

    def play_out(dice):
        context = replace(swing.context, dice=dice)
        result = make_attack(play.everyone, replace(swing, context=context))
        [landing] = (event["landing"] for each in result.happened for event in each.events if event["kind"] == "attack")
        after = result.fight.sheets[before.key]
        conditions = {each.name for each in after.conditions if each not in before.conditions}
        if before.conscious and after.conscious and after.owed:
            after = ruleset.action("roll").apply_to(after, context, {}).sheet
        return landing in ("hit", "critical"), not after.conscious if before.conscious else after.dead, conditions

    runs = list(every_run(play_out))
    unseen = 1 - sum(chance for chance, _ in runs)
    odds = attack_odds(ruleset, swing, before)
    assert unseen < Fraction(1, 500)
    assert 0 <= odds.hit - sum(chance for chance, (hit, _, _) in runs if hit) <= unseen
    assert 0 <= odds.drop - sum(chance for chance, (_, dropped, _) in runs if dropped) <= unseen
    for name, shown in odds.conditions.items():
        assert 0 <= shown - sum(chance for chance, (_, _, given) in runs if name in given) <= unseen
    return odds


@pytest.mark.parametrize("ruleset", GAMES.values(), ids=GAMES)
def test_the_chance_shown_is_the_share_of_all_dice_that_do_it(ruleset):
    drops = set()
    lines = st.sampled_from(["A +1, 1d3", "A +4, 3", "A -2, d2-1", "A, d4+d2"])
    cases = st.tuples(lines, st.sampled_from(["hero", "npc", "minion"]), st.integers(1, 3), st.integers(0, 4))

    @for_all(cases, examples=8)
    def check(case):
        line, role, hp, earlier_hit = case
        ash, bo = plain_character(ruleset) | {"attacks": [line]}, plain_character(ruleset, role, hp)
        play = Play(ruleset.id, Ash=ash, Bo=bo).hit("Bo", earlier_hit if role == "hero" else 0)
        if not play.sheet("Bo").dead:
            while play.sheet("Bo").owed:
                play.do("dismiss", "Bo")
            drops.add(assert_odds_are_true(play).drop)

    assert len(drops) > 1


@pytest.mark.parametrize(
    ("line", "condition", "values"),
    [
        ("A +3, 1d3 fire + 1d2+1 cold", "Prone", {}),
        ("A +3, 1d3 fire + 1d2 cold + 1 acid, ranged", "Prone", {"modifier": 2}),
        ("A +0, 1d4", "Paralyzed", {"edge": "disadvantage"}),
        ("A, DEX 12, 2d4 cold, half", "Restrained", {}),
        ("A, DEX 12, 1d6", "Stunned", {}),
    ],
)
def test_types_saves_and_conditions_in_fifth_edition(line, condition, values):
    play = Play("5e-2024", Ash={"max_hp": 5, "attacks": [line]}, Bo={"max_hp": 4, "resist": ["fire"], "dex": 14})
    assert 0 < assert_odds_are_true(play.do("condition", "Bo", name=condition), **values).drop < 1


def test_an_attack_made_together_in_cairn():
    hero = {"max_hp": 5, "attacks": ["A, d4"]}
    play = Play("cairn", Ash=hero, Cy=hero, Bo={"role": "npc", "max_hp": 2})
    odds = assert_odds_are_true(play, others=[(play.sheet("Cy"), play.sheet("Cy").attacks[0])])
    assert odds.drop == Fraction(5, 16) * Fraction(11, 20) + Fraction(7, 16) * Fraction(12, 20)


def test_the_odds_allow_for_a_defense_that_is_kept_in_osr():
    cast = {name: plain_character(RULESETS["osr-track"]) | {"attacks": ["A +0, 1"]} for name in ("Ash", "Bo")}
    play = Play("osr-track", **cast).do("start", initiative={"Ash": 1})
    play.do("attack", "Bo", by="Ash", roll=1, against={"Bo": 5}, **{"with": "A"})
    swing = play.fight.swing(play.ids["Ash"], "A", [play.ids["Bo"]], {})
    assert attack_odds(play.ruleset, swing, play.sheet("Bo")).hit == Fraction(1, 3)


@pytest.mark.parametrize(
    ("line", "said", "words"),
    [
        ("A +0, 1d8", {}, "hit 55% · dropped 30%"),
        ("A +0, 1d8", {"roll": 9}, "missed"),
        ("A +0, 1d8", {"roll": 10}, "hit · dropped 50%"),
        ("A +0, 1d8", {"roll": 21}, "A d20 cannot show 21."),
        ("A +0, 1d8", {"total": {"": 5}}, "hit 55% · dropped 55%"),
        ("A +0, 1d8", {"roll": 10, "total": {"": 5}}, "hit · 5 HP: dying"),
        ("A +0, 1d8", {"roll": 10, "rolls": [5]}, "hit"),
        ("A, 1d8", {}, "dropped 50%"),
        ("A, WIS 11, 1d8, half", {}, "fails the save 50% · dropped 25%"),
        ("A, WIS 11, 1d8, half", {"against": {2: 11}}, "saves for half · dropped 0%"),
        ("A +0, 90d100", {}, "hit 55%"),
    ],
)
def test_the_odds_in_words_follow_the_dice_that_are_typed(line, said, words):
    play = Play("5e-2024", Ash={"max_hp": 5, "attacks": [line]}, Bo={"max_hp": 5})
    assert odds_in_words(play.ruleset, swing_of(play, **said), play.sheet("Bo")) == words


@pytest.mark.parametrize(
    ("attacker", "target", "note"),
    [
        ("Deafened", "Deafened", ""),
        ("Poisoned", "Invisible", "Disadvantage: Ash is poisoned and Bo is invisible"),
        ("Invisible", "Prone", "Advantage: Ash is invisible and Bo is prone"),
        ("Blinded", "Restrained", "One die: Bo is restrained, but Ash is blinded"),
    ],
)
def test_a_condition_says_why_the_die_has_an_edge(attacker, target, note):
    play = Play("5e-2014", Ash={"max_hp": 5, "attacks": ["A +0, 1", "B, 1"]}, Bo={"max_hp": 5})
    play.do("condition", "Ash", name=attacker).do("condition", "Bo", name=target)
    swing, rules = swing_of(play), play.ruleset.attack_rules
    assert (rules.note(swing), rules.note(replace(swing, attack=swing.attacker.attacks[1]))) == (note, "")
    assert "Ash is exhausted" in rules.note(swing_of(play.do("exhaust", "Ash", amount=3)))
