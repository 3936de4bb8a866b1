"""A group has one place and one turn, on the rules alone."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.context import Context
from engine.fight import initiative, turns
from engine.fight.fight import Fight
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from engine.text.words import group_name
from rulesets import RULESETS

SCORES = {"osr": {"mighty": 2, "deft": 2, "smart": 2}, "atomic": {"body": 2, "mind": 2, "spirit": 2, "level": 1}}


def sheet(ruleset, key, role="npc", **changes):
    values = {"name": f"Number {key}", "role": role, "max_hp": 50} | SCORES.get(ruleset.id.split("-")[0], {})
    return ruleset.new_sheet(values).but(key=key, **changes)


def crowd(name="plain", initiatives=(9, 5, 3, 1)):
    """Hero 1, the group 2 to 4, hero 5, and the group 6 and 7."""
    ruleset = RULESETS[name]
    rng = random.Random(1)
    context = Context(ruleset=name, settings=ruleset.settings_from({}), dice=lambda sides: rng.randint(1, sides))
    fight = Fight(ruleset=ruleset, context=context)
    for keys, number in zip([(1,), (2, 3, 4), (5,), (6, 7)], initiatives, strict=True):
        entrants = [(sheet(ruleset, key, "npc" if len(keys) > 1 else "hero"), number) for key in keys]
        fight = turns.join(fight, entrants, together=len(keys) > 1).fight
    return fight


def at_the_groups_turn():
    return turns.next_turn(turns.start(crowd()).fight).fight


def meddle(rng, fight):
    key = rng.choice(fight.order)
    return rng.choice(
        [
            lambda: initiative.set_initiative(fight, key, rng.randint(0, 9)),
            lambda: initiative.move(fight, key, earlier=rng.random() < 0.5),
            lambda: turns.reroll(fight),
            lambda: turns.delay(fight, fight.turn),
            lambda: turns.act_now(fight, key),
            lambda: turns.split(fight, key, whole=rng.random() < 0.3),
        ]
    )()


@pytest.mark.parametrize("name", RULESETS)
def test_whatever_is_done_to_the_order_every_turn_starts_once_and_ends_once_a_round(name):
    for seed in range(30):
        rng = random.Random(seed)
        fight = crowd(name, [rng.randint(0, 4) for _ in range(4)])
        # The effect counts the turns that start, and the condition those that end.
        for key in fight.order:
            fight = fight.perform("effect", [key], {"name": "Clock", "turns": 9, "damage": 0}).fight
            fight = fight.perform("condition", [key], {"name": "Clock", "turns": 9}).fight
        fight = turns.start(fight).fight
        while fight.round <= 3:
            with suppress(Refusal):
                fight = (meddle(rng, fight) if rng.random() < 0.7 else turns.next_turn(fight)).fight
            for key, each in fight.sheets.items():
                members = fight.members(key)
                first = fight.order.index(members[0])
                assert fight.order[first : first + len(members)] == members, seed
                assert len({fight.initiatives[member] for member in members}) == 1, seed
                started = fight.round - (key not in fight.done)
                ended = started - (key in fight.acting or key in fight.delaying)
                assert (9 - each.effects[0].turns, 9 - each.conditions[0].turns) == (started, ended), seed
            assert Counter(fight.order) == Counter(range(1, 8))


def test_one_press_passes_the_whole_group():
    fight = at_the_groups_turn()
    assert (fight.acting, turns.next_turn(fight).fight.acting) == ((2, 3, 4), (5,))


def test_the_turn_stays_with_a_group_that_loses_a_member():
    fight = at_the_groups_turn()
    assert turns.leave(fight, 2).fight.acting == (3, 4)
    fight = fight.apply([Outcome(fight.sheets[2].but(status=Status.DEAD, hp=0))]).fight
    assert (fight.acting, turns.next_turn(fight).fight.acting) == ((3, 4), (5,))


def test_a_group_moves_and_is_given_the_turn_as_one():
    fight = at_the_groups_turn()
    assert initiative.move(fight, 3, earlier=False).fight.order == (1, 5, 2, 3, 4, 6, 7)
    assert initiative.move(fight, 5, earlier=True).fight.order == (1, 5, 2, 3, 4, 6, 7)
    given = turns.give_turn(fight, 7).fight
    assert (given.acting, turns.next_turn(given).fight.acting) == ((6, 7), (5,))


def test_one_who_leaves_the_acting_group_can_still_finish_their_turn():
    fight = turns.split(at_the_groups_turn(), 2).fight
    assert (fight.order[1:4], fight.acting, turns.act_now(fight, 2).fight.acting) == ((3, 4, 2), (3, 4), (2,))


def test_an_ally_does_not_roll_the_enemies_die():
    fight = crowd("osr-mighty", [None] * 4)
    fight = turns.start(turns.join(fight, [(sheet(fight.ruleset, 8, ally=True), None)]).fight).fight
    assert [field.name for field in initiative.awaited_dice(fight)] == ["hero1", "hero5", "npc8", "enemies"]


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("Wolf", "Wolves"),
        ("Harpy", "Harpies"),
        ("Swarm of rats", "Swarms of rats"),
        ("Human", "Humans"),
        ("Орк", "Орк"),
    ],
)
def test_a_groups_name(one, several):
    assert group_name(["Grik", f"{one} 1", f"{one} B"]) == several


def test_an_action_can_name_another_combatant():
    values = {"name": "Held", "until": "start", "turn_of": 4}
    fight = turns.start(crowd()).fight.perform("condition", [5], values).fight
    assert fight.sheets[5].conditions and not turns.next_turn(fight).fight.sheets[5].conditions


def test_a_shared_die_is_nobodys_own():
    fight = crowd("osr-mighty", [None] * 4)
    fight = turns.start(turns.split(fight, 2).fight).fight
    assert [key for key in fight.order if initiative.own_die(fight, key)] == [1, 5]
