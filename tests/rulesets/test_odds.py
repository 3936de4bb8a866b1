import random
from fractions import Fraction

import pytest

from engine.dice.percent import percent
from engine.dice.sums import read_sum
from engine.preview import preview_hit
from engine.rest.rates import read_rate
from engine.rest.recovery import Nights, nights_to_heal
from engine.rest.rules import RestPlan
from engine.sheet.sheet import Role
from rulesets import RULESETS
from rulesets.atomic.odds import DyingState, fewest_turns, outlook, revive_chance
from rulesets.osr.health.wounds import wound_check_terms
from rulesets.osr.rolls.odds import anyones_chance, check_chance, helpers_chances
from tests.casts import JAX, KORG, NAYAIR
from tests.play import Play
from tests.play import context_for as usual_table

OSR, ATOMIC = RULESETS["osr-track"], RULESETS["atomic"]
TRIALS = 6000


def context_for(ruleset, wound_rate=None, hp_rate=None, **settings):
    rng, rates = random.Random(0), {"wounds": wound_rate or read_rate("1"), "hp": hp_rate or read_rate("1")}
    return usual_table(RULESETS[ruleset], settings, dice=lambda sides: rng.randint(1, sides), rates=rates)


def play(sheet, context, action, **values):
    return RULESETS[context.ruleset].action(action).apply_to(sheet, context, values).sheet


def korg(**changes):
    return OSR.correct(OSR.new_sheet({"name": "Korg", **KORG}), context_for("osr-track"), changes).sheet


def helper(key, smart):
    return OSR.new_sheet({"name": f"Helper {key}", **NAYAIR, "smart": smart}).but(key=key)


def jax(hp, **typed):
    return ATOMIC.correct(ATOMIC.new_sheet({"name": "Jax", **JAX, **typed}), context_for("atomic"), {"hp": hp}).sheet


def agrees(exact, trial):
    """Within four standard deviations."""
    seen = sum(trial() for _ in range(TRIALS)) / TRIALS
    return abs(seen - exact) <= 4 * (exact * (1 - exact) / TRIALS) ** 0.5


@pytest.mark.parametrize(("target", "smart", "odds"), [(13, 3, "5/36"), (9, 4, "2/3"), (8, 6, "215/216")])
def test_the_chance_to_stabilize(target, smart, odds):
    victim = korg(status="dying", wounds=target - 7)
    assert helpers_chances(victim, [helper(1, smart)], {"attribute": "smart", "skill": True})[0][1] == Fraction(odds)


@pytest.mark.parametrize(("flat", "odds"), [(False, "1/3"), (True, "1/2")])
def test_the_chance_of_a_first_wound_check(flat, odds):
    context = context_for("osr-track", flat_wound_check=flat)
    sheet = play(korg(hp=0, ap=0), context, "damage", amount=1)
    assert check_chance(sheet, *wound_check_terms(sheet.owed[0], context), {}) == Fraction(odds)
    assert OSR.action("roll").odds(sheet, context, {}, []) == f"Chance to pass: {percent(Fraction(odds))}"


@pytest.mark.parametrize(
    ("hp", "typed", "odds", "turns"),
    [
        (-18, {}, "1/10", 1),
        (-15, {}, "9/50", 1),
        (-12, {}, "127/500", 2),
        (-18, {"revive_bonus": 9}, "1", None),
        (-1, {"dying_rate": 0}, "1", None),
        (-1, {"revive_bonus": -1}, "0", 3),
    ],
)
def test_the_chance_to_revive_unaided(hp, typed, odds, turns):
    state = DyingState.of(jax(hp, **typed))
    assert (revive_chance(state), fewest_turns(state)) == (Fraction(odds), turns)


def bearing(sheet, *effects):
    """Each effect is its turns, and the HP that it gives or takes."""
    for turns, hp in effects:
        amount = {"heal": hp} if hp > 0 else {"damage": -hp}
        sheet = play(sheet, context_for("atomic"), "effect", name="Spell", turns=turns, **amount)
    return sheet


@pytest.mark.parametrize(
    ("hp", "typed", "owes", "effects", "odds", "turns"),
    [
        (-18, {}, False, [(1, -1)], "0", 1),
        (-18, {}, True, [(1, -1)], "1/20", 1),
        (-15, {}, False, [(1, -3)], "1/10", 1),
        (-17, {}, False, [(1, -1), (1, 2)], "1", None),
        (-18, {}, True, [(1, 2)], "11/20", 1),
        (-15, {}, False, [(5, 0)], "9/50", 1),
        (-16, {"dying_rate": 0}, False, [(3, -1)], "39/400", 3),
        (-16, {"revive_bonus": 19}, False, [(3, -1)], "1", None),
    ],
)
def test_the_chance_to_revive_counts_ongoing_effects(hp, typed, owes, effects, odds, turns):
    sheet = bearing(jax(hp, **typed), *effects)
    state = DyingState.of(sheet.owing("revive_check") if owes else sheet)
    assert (revive_chance(state), fewest_turns(state)) == (Fraction(odds), turns)


def test_a_death_too_far_off_to_work_out_is_still_not_called_impossible():
    sheet = bearing(jax(-1, death_limit=-9999, dying_rate=1), (9999, -1))
    assert outlook(sheet) == "Chance to revive unaided, with their effects: >99%. At worst, 3333 turns left."
    assert revive_chance(DyingState.of(sheet)) > 1 - Fraction(1, 25_000)


@pytest.mark.parametrize(
    ("odds", "words"), [("0", "0%"), ("1/1296", "<1%"), ("5/36", "14%"), ("215/216", ">99%"), ("1", "100%")]
)
def test_a_percentage_never_rounds_to_0_or_100(odds, words):
    assert percent(Fraction(odds)) == words


@pytest.mark.parametrize("said", [{}, {"edge": "advantage", "modifier": -3}, {"edge": "disadvantage", "modifier": 3}])
def test_the_odds_that_anyone_stabilizes_agree_with_play(said):
    context, victim = context_for("osr-track"), korg(status="dying", wounds=2)
    helpers, said = [helper(1, 5), helper(2, 3), helper(3, 0)], said | {"attribute": "smart"}

    def trial():
        sheet = victim
        for each in helpers:
            if sheet.dying and not sheet.beyond_saving:
                sheet = play(sheet, context, "stabilize", by=each, **said)
        return not sheet.dying

    assert agrees(anyones_chance([odds for _, odds, _ in helpers_chances(victim, helpers, said)], said), trial)
    assert " · any of 3: " in OSR.action("stabilize").odds(victim, context, said, helpers)


@pytest.mark.parametrize(("hp", "bonus", "effects"), [(-7, 0, []), (-13, 3, []), (-1, 2, [(2, -2), (4, -1)])])
@pytest.mark.slow
def test_the_odds_of_reviving_agree_with_play(hp, bonus, effects):
    context, start = context_for("atomic"), bearing(jax(hp, revive_bonus=bonus), *effects)

    def trial():
        sheet = start
        while sheet.dying:
            sheet = ATOMIC.turns.start_turn(sheet, context).sheet
            sheet = play(sheet, context, "roll") if sheet.owed else sheet
        return not sheet.dead

    assert agrees(revive_chance(DyingState.of(start)), trial)
    assert (
        ATOMIC.action("roll").odds(start, context, {"modifier": -bonus}, [])
        == "On this roll: 5% to revive, 45% to lose HP"
    )


@pytest.mark.parametrize(
    ("rates", "changes", "words"),
    [
        (("1", "1"), {"hp": 0, "wounds": 3}, "Healed in 9 nights"),
        (("1", "1d6"), {"hp": 0}, "Nights to heal: usually 2, at most 6"),
        (("never", "all"), {"wounds": 1}, "Healed: never at this rate"),
        (("never", "all"), {"hp": 1}, "Healed in 1 night"),
        (("1", "1"), {"hp": 0, "subdual_hp": 6, "subdual_wounds": 50}, "Healed in at most 3 nights"),
        (("1", "1"), {}, ""),
    ],
)
def test_the_time_to_recover(rates, changes, words):
    context = context_for("osr-track", wound_rate=read_rate(rates[0]), hp_rate=read_rate(rates[1]))
    assert OSR.time.time_to_recover(korg(**changes), context) == words


def test_the_time_to_recover_agrees_with_resting():
    context = context_for("osr-track", wound_rate=read_rate("1d4", 3), hp_rate=read_rate("2d4+1"))
    sheet = korg(max_hp=20, hp=1, wounds=5, wound_nights=2)
    taken = sorted(OSR.rest("rest").rule(sheet, context, 999, RestPlan())[1] for _ in range(401))
    worst = OSR.rest("rest").rule(sheet, context, 999, RestPlan(rolls=(1,) * 99))[1]
    assert OSR.time.time_to_recover(sheet, context) == f"Nights to heal: usually {taken[200]}, at most {worst}"
    assert nights_to_heal((700, read_rate("1d6"), 0)) == Nights(200, 700)
    assert ATOMIC.time.time_to_recover(jax(1), context) == "Healed in 1 night"


@pytest.mark.parametrize(
    ("start", "amount", "text"),
    [
        ({}, 10, "4 AP, 6 HP: vulnerable"),
        ({"hp": 0, "ap": 0}, 6, "6 wounds: death's door"),
        ({}, read_sum("2d6+1"), "3 AP … 4 AP, 6 HP: vulnerable"),
        ({}, read_sum("1d4-1d8"), "no harm … 3 AP"),
    ],
)
def test_a_preview_in_words(start, amount, text):
    rules, context = RULESETS["osr-mighty"], context_for("osr-mighty")
    assert preview_hit(rules, rules.action("damage"), [korg(**start)], context, {"amount": amount}, {})[0].text == text


def test_an_enemy_is_never_the_helper_by_default():
    context, victim, foe = context_for("osr-track"), korg(status="dying", wounds=6), helper(2, 9).but(role=Role.VILLAIN)
    said = {"attribute": "smart", "skill": True}
    odds = OSR.action("stabilize").odds
    assert odds(victim, context, said, [foe, helper(1, 3)]) == "Helper 1 needs 8 or more on the die: 14%"
    assert odds(victim, context, said, [foe]) == "Nobody on their side can try."
    assert next(OSR.display.offers(victim, context, [foe])).fields[0].default == ""


@pytest.mark.parametrize(("wounds", "die", "chance"), [(1, 5, "33%"), (2, 7, "17%"), (3, 7, "17%"), (8, 13, "3%")])
def test_the_odds_never_ask_for_a_result_that_would_explode(wounds, die, chance):
    victim = korg(status="dying", wounds=wounds)
    words = OSR.action("stabilize").odds(victim, context_for("osr-track"), {"attribute": "smart"}, [helper(1, 3)])
    assert words == f"Helper 1 needs {die} or more on the die: {chance}"


def test_the_chosen_helper_is_named_however_many_are_better():
    victim, helpers = korg(status="dying"), [helper(key, 11 - key) for key in range(1, 11)]
    said = {"attribute": "smart", "by": helpers[-1]}
    words = OSR.action("stabilize").odds(victim, context_for("osr-track"), said, helpers)
    assert "Helper 8: 50%, Helper 10: 17%, … · any of 10" in words


def test_a_preview_leaves_out_a_target_whom_the_hit_passes_over():
    targets, context = [korg(status="dead").but(key=1), korg().but(key=2)], context_for("osr-track")
    [preview] = preview_hit(OSR, OSR.action("damage"), targets, context, {"amount": 1}, {})
    assert (preview.after.key, preview.text) == (2, "1 AP")


def test_a_critical_failure_that_counts_as_a_plain_result_ends_nobodys_try():
    halves = [Fraction(1, 2)] * 2
    assert anyones_chance(halves, {}) < anyones_chance(halves, {"critical": "none"}) == Fraction(3, 4)


def test_a_day_of_subdual_damage_takes_a_night_to_heal():
    play = Play().hit("Korg", 3, type="subdual")
    assert play.ruleset.time.time_to_recover(play.sheet("Korg"), play.context) == "Healed in 1 night"
