import random

import pytest

from engine.dice import dice
from engine.dice.dice import TypedDice
from engine.refusal import Refusal
from engine.rest import passing_time
from engine.rest.mending import MOST_LISTED
from engine.rest.rates import read_rate
from engine.rest.rules import RestPlan
from engine.sheet.sheet import Status
from rulesets import RULESETS
from rulesets.osr.sheet import IllusionTally, settled
from tests.casts import KORG
from tests.play import context_for

OSR, PLAIN = RULESETS["osr-mighty"], RULESETS["plain"]
AMOUNTS = ["1", "3", "40", "1d6", "2d4+1", "all", "never"]


def hero(ruleset, **changes):
    values = KORG if ruleset is OSR else {"role": "hero", "max_hp": 1}
    return ruleset.new_sheet(values | {"name": "Korg"}).but(key=1, **changes)


def hurt_at_random(ruleset, rng):
    max_hp = rng.choice([5, 60, 900])
    hp = rng.choice([0, max_hp, rng.randint(0, max_hp)])
    status = rng.choice([Status.UNCONSCIOUS, Status.STANDING if hp else Status.STABLE])
    sheet = hero(ruleset, hp=hp, max_hp=max_hp, status=status, hp_nights=rng.randint(0, 4) if hp < max_hp else 0)
    if ruleset is PLAIN:
        return sheet
    some = {name: rng.choice([0, rng.randint(0, 900)]) for name in ("subdual_hp", "subdual_wounds")}
    illusions = rng.choice([(), (IllusionTally("Fog", hp=rng.randint(0, 50), wounds=2),)])
    wounds = rng.choice([0, 2, 30])
    return settled(sheet.but(wounds=wounds, wound_nights=rng.randint(0, 4), illusions=illusions, **some))


def seeded(seed):
    rng = random.Random(seed)
    return TypedDice((), lambda sides: rng.randint(1, sides))


@pytest.mark.parametrize("ruleset", [OSR, PLAIN], ids=["osr", "plain"])
def test_a_long_rest_gives_what_one_night_after_another_does_and_rolls_the_same_dice(ruleset):
    rule, rng = ruleset.rest("rest").rule, random.Random(0)
    for seed in range(500):
        rates = {name: read_rate(rng.choice(AMOUNTS), rng.choice([1, 1, 3, 7])) for name in ("hp", "wounds")}
        sheet, days = hurt_at_random(ruleset, rng), rng.randint(1, 60)
        plan, at_once, in_steps = RestPlan(focus=rng.choice(["", "hp", "wounds"])), seeded(seed), seeded(seed)
        outcome, useful = rule(sheet, context_for(ruleset, rates=rates, dice=at_once), days, plan)
        context, nights = context_for(ruleset, rates=rates, dice=in_steps), 0
        for _ in range(days):
            night, used = rule(sheet, context, 1, plan)
            sheet, nights = night.sheet, nights + used
        assert (outcome.sheet, useful, at_once.results) == (sheet, nights, in_steps.results)


def long_rest(ruleset, rolled, rolls=()):
    context = context_for(ruleset, rates=dict.fromkeys(("hp", "wounds"), read_rate("1d2")), dice=rolled)
    sheet = hero(ruleset, hp=1, max_hp=4000)
    return passing_time.rest(ruleset, context, [sheet], ruleset.rest("rest"), 3650, {1: RestPlan(rolls=rolls)})


@pytest.mark.parametrize("ruleset", [OSR, PLAIN], ids=["osr", "plain"])
def test_a_preview_counts_the_typed_dice_and_does_not_roll_the_others_one_by_one(ruleset):
    [outcome] = long_rest(ruleset, dice.worst, rolls=(2, 2)).outcomes
    assert (outcome.sheet.hp, outcome.events[0]["rolls"]) == (1 + 2 + 2 + 3648, [2, 2, 1])
    assert long_rest(ruleset, dice.best).outcomes[0].sheet.hp == 4000


@pytest.mark.parametrize("ruleset", [OSR, PLAIN], ids=["osr", "plain"])
def test_the_log_lists_the_first_dice_and_counts_the_others(ruleset):
    rolled = seeded(0)
    [event] = long_rest(ruleset, rolled).outcomes[0].events
    assert event["rolls"] == rolled.results[:MOST_LISTED]
    assert event["more_rolls"] == len(rolled.results) - MOST_LISTED
    assert ruleset.display.describe(event | {"name": "Korg"}).working.endswith(f", and {event['more_rolls']:,} more")


def test_a_rest_with_too_many_dice_is_refused(monkeypatch):
    monkeypatch.setattr("engine.rest.passing_time.MOST_DICE_IN_A_REST", 1000)
    with pytest.raises(Refusal, match="at most 1,000 dice"):
        long_rest(OSR, seeded(0))
