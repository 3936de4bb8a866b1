"""What holds for any run of play, on the rules alone."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from engine.describing import describe
from engine.outcome import consequences
from engine.rates import read_rate
from engine.refusal import Refusal
from engine.ruleset import RestPlan
from engine.scars import read_scar_table
from engine.sheet import Status
from engine.table import Table
from rulesets import RULESETS
from rulesets.osr.tables import SCAR_TABLE
from tests import chance
from tests.game import Game

OSR = ["osr-mighty", "osr-track"]


def table_for(ruleset, seed=0, wound_rate=None, hp_rate=None, **settings):
    rng = random.Random(seed)
    return Table(
        ruleset=ruleset,
        settings={field.name: field.default for field in RULESETS[ruleset].settings} | settings,
        dice=lambda sides: rng.randint(1, sides),
        day=1,
        rates={
            "wounds": wound_rate or read_rate(rng.choice(["1", "1d6", "never"]), rng.choice([1, 3])),
            "hp": hp_rate or read_rate(rng.choice(["2", "2d4+1", "all"]), rng.choice([1, 3])),
        },
        scars=read_scar_table(SCAR_TABLE),
    )


def setting(ruleset, seed):
    rng = random.Random(seed)
    table = table_for(ruleset, seed, **chance.settings(rng, ruleset))
    values = chance.character(rng, ruleset, rng.choice(chance.ROLES))
    return rng, table, RULESETS[ruleset].new_sheet(values | {"name": "Ash"})


def some_outcome(rng, table, sheet):
    rules = RULESETS[table.ruleset]
    luck = rng.random()
    if luck < 0.1 or (sheet.dead and luck < 0.5):
        return rules.correct(sheet, table, chance.correction(rng, table.ruleset))
    if luck < 0.25 and not sheet.dead:
        return rng.choice([rules.start_turn(sheet, table), rules.end_round(sheet, table)])
    if luck < 0.32 and not sheet.dead and not sheet.dying:
        return rng.choice(
            [rules.wait(sheet, table, 2), rules.rest("rest").rule(sheet, table, 2, RestPlan(rolls=(1,)))[0]]
        )
    action, values = chance.action(rng, table.ruleset)
    if action.actor_field:
        values[action.actor_field.name] = sheet.but(key=rng.randint(0, 3), status=Status.STANDING)
    return action.apply_to(sheet, table, values)


def lives(ruleset, seeds=150, steps=80):
    """Each (table, sheet before, outcome) of many random lives."""
    for seed in range(seeds):
        rng, table, sheet = setting(ruleset, seed)
        for _ in range(steps):
            with suppress(Refusal):
                outcome = some_outcome(rng, table, sheet)
                yield table, sheet, outcome
                sheet = outcome.sheet


@pytest.mark.parametrize("ruleset", OSR)
def test_no_osr_value_leaves_its_range(ruleset):
    seen = set()
    for _, _, outcome in lives(ruleset):
        s = outcome.sheet
        seen.add(s.status)
        assert 0 <= s.hp <= s.max_hp and 0 <= s.ap <= s.max_ap
        assert min(s.wounds, s.subdual_wounds, s.subdual_hp, s.fate) >= 0
        assert all(0 <= s.now(name) <= getattr(s, name) for name in ("mighty", "deft", "smart"))
        assert s.subdual_hp + sum(t.hp for t in s.illusions) <= s.max_hp - s.hp
        assert sum(t.ap for t in s.illusions) <= s.max_ap - s.ap and sum(t.wounds for t in s.illusions) <= s.wounds
        assert bool(s.countdown) == s.dying
        assert s.hp or s.status is not Status.STANDING
        assert not s.hp or s.status not in (Status.VULNERABLE, Status.STABLE)
        assert not (s.dead and (s.owed or s.effects))
        assert not (s.is_npc and (s.wounds or s.subdual_wounds or s.dying))
    assert seen == set(Status)


def test_no_atomic_value_leaves_its_range():
    seen = set()
    for _, _, outcome in lives("atomic"):
        s = outcome.sheet
        seen.add(s.status)
        assert s.hp <= s.max_hp and 1 <= s.revived_hp <= s.max_hp
        assert all(0 <= s.now(name) <= getattr(s, name) for name in ("body", "mind", "spirit"))
        assert s.dead or (s.hp >= s.death_limit and s.dying == (s.hp < 0))
        assert s.dying or not s.owed
        assert s.hp > 0 or not s.conscious
    assert len(seen) == 4


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_sheet_can_be_stored_and_shown_and_every_event_told(ruleset):
    rules = RULESETS[ruleset]
    for table, before, outcome in lives(ruleset, seeds=60):
        assert rules.json.validate_json(rules.json.dump_json(outcome.sheet)) == outcome.sheet
        assert rules.summary(outcome.sheet, table).scores
        for event in [*outcome.events, *consequences(before, outcome.sheet)]:
            assert "Ash" in describe(event | {"name": "Ash"}, rules).text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_what_is_offered_is_not_refused(ruleset):
    rules = RULESETS[ruleset]
    typed = {"amount": 1, "attribute": "deft", "name": "Fire", "turns": 1, "damage": 1, "place": "Gut"}
    for table, _, outcome in lives(ruleset, seeds=25):
        helper = outcome.sheet.but(key=9, status=Status.STANDING)
        for offer in rules.offers(outcome.sheet, table, [outcome.sheet, helper]):
            action = rules.action(offer.action)
            values = {field.name: (typed | {"by": helper}).get(field.name) for field in action.fields}
            assert action.apply_to(outcome.sheet, table, values | offer.fixed)


@pytest.mark.parametrize("ruleset", OSR)
def test_subdual_damage_alone_never_puts_anyone_on_deaths_door(ruleset):
    rules, seen = RULESETS[ruleset], set()
    for seed in range(150):
        rng, table, sheet = setting(ruleset, seed)
        for _ in range(15):
            name, values = ("roll", {}) if sheet.owed else ("damage", {"amount": rng.randint(0, 9), "type": "subdual"})
            sheet = rules.action(name).apply_to(sheet, table, values).sheet
            seen.add(sheet.status)
    assert seen == {Status.STANDING, Status.VULNERABLE, Status.UNCONSCIOUS}


@pytest.mark.parametrize("ruleset", OSR)
def test_disbelief_gives_back_exactly_what_one_illusion_took(ruleset):
    rules, rng, checked = RULESETS[ruleset], random.Random(0), 0
    for table, start, _ in lives(ruleset, seeds=60):
        sheet = start
        for _ in range(rng.randint(1, 5) * start.conscious):
            hit = {"amount": rng.randint(1, 5), "type": "illusory", "illusion": "Ghost"}
            sheet = sheet if sheet.dead else rules.action("damage").apply_to(sheet, table, hit).sheet
        if sheet.tally("Ghost") and not sheet.dead:
            sheet = rules.action("disbelieve").apply_to(sheet, table, {"illusion": "Ghost"}).sheet
            assert (sheet.ap, sheet.hp, sheet.wounds) == (start.ap, start.hp, start.wounds)
            assert not sheet.dying or sheet.drained
            checked += 1
    assert checked > 300


@pytest.mark.parametrize(("ruleset", "package"), [("osr-mighty", "osr"), ("osr-track", "osr"), ("atomic", "atomic")])
def test_every_rule_that_a_refusal_names_is_on_the_rules_page(db, ruleset, package):
    root = Path(__file__).parents[2]
    files = [*root.glob("engine/*.py"), *root.glob(f"rulesets/{package}/*.py"), *root.glob("c*/**/*.py")]
    anchors = {each for file in files for each in re.findall(r'Refusal\(.*, "([a-z-]+)"[,)]', file.read_text())}
    game = Game(ruleset)
    page = game.client().get(game.url("rules")).text
    assert len(anchors) > 8
    assert {anchor for anchor in anchors if f'id="{anchor}"' not in page} == set()
