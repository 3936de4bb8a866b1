"""The party as if it had rested."""

from dataclasses import replace

import pytest

from engine.forecast.resting import as_if_rested
from engine.rest.rates import read_rate
from engine.sheet.sheet import Status
from tests.forecasts import STANDARD, fight_of, standard_fight


@pytest.mark.parametrize("ruleset", STANDARD)
def test_the_hurt_and_the_dying_are_whole_and_the_dead_and_the_enemies_stay_as_they_are(ruleset):
    fresh = fight = standard_fight(ruleset, started=False)
    hurt, dying, dead = [key for key, each in fight.sheets.items() if each.of_the_party][:3]
    enemy = max(fight.sheets)
    fight = fight.perform("damage", [hurt, enemy], {"amount": 2}).fight
    while not fight.sheets[dying].dying:
        owes = fight.sheets[dying].owed
        fight = fight.but(context=replace(fight.context, dice=lambda sides: sides if ruleset == "cairn" else 1))
        fight = fight.perform("roll" if owes else "damage", [dying], {} if owes else {"amount": 1}).fight
    fight = fight.but(sheets={**fight.sheets, dead: fight.sheets[dead].killed()})
    after, mendable = as_if_rested(fight).sheets, fight.ruleset.time.mendable
    for key in (hurt, dying):
        assert (after[key].status, mendable(after[key])) == (Status.STANDING, mendable(fresh.sheets[key]))
    assert (after[dead], after[enemy]) == (fight.sheets[dead], fight.sheets[enemy])


def test_uses_and_slots_come_back():
    attacks = [{"name": "Zap", "damage": "1", "uses": 1}, {"name": "Bolt", "damage": "1", "slot": 1}]
    cast = {
        "Ilse": {
            "max_hp": 9,
            "attacks": attacks,
            "counters": [{"name": "Level 1 slots", "value": 1, "maximum": 1, "refills": "night"}],
        },
        "Rat": {"role": "npc", "max_hp": 9},
    }
    fight = fight_of("5e-2024", cast, started=False)
    for name in ("Zap", "Bolt"):
        fight = fight.attack(1, name, [2], {}).fight
    spent, rested = fight.sheets[1], as_if_rested(fight).sheets[1]
    assert not any(map(spent.has_ready, spent.attacks)) and all(map(rested.has_ready, rested.attacks))


def test_what_the_genre_never_heals_stays():
    fight = standard_fight("plain", started=False).perform("damage", [1], {"amount": 2}).fight
    fight = fight.but(context=replace(fight.context, rates={"hp": read_rate("never")}))
    assert as_if_rested(fight).sheets[1].hp == fight.sheets[1].max_hp - 2


def test_someone_who_is_dying_and_cannot_stand_pulls_through_too():
    fight = standard_fight("cairn", started=False)
    paralysed = fight.sheets[1].but(hp=0, status=Status.DYING, dex_lost=fight.sheets[1].dex)
    assert as_if_rested(fight.but(sheets={1: paralysed})).sheets[1].status is Status.STANDING
