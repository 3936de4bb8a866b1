"""Whatever is written on the sheets, the forecast asks for nothing that the rules refuse."""

from contextlib import suppress
from random import Random

import pytest

from engine.adventure import series
from engine.forecast import caveats
from engine.forecast.playing import Aim
from engine.forecast.series import forecast
from engine.refusal import Refusal
from rulesets import RULESETS
from rulesets.fifth.classes.table import CLASSES
from rulesets.fifth.spells import all_spells
from tests.forecasts import STANDARD, fight_of
from tests.forecasts.adventures import NIGHT, adventure_of, against
from tests.forecasts.choosing import SCORES, slots
from tests.matrix import SEED, usually

FIGHTS = usually(6, with_all=50)
DOES = (
    *("1d8", "1d6 fire", "heals 1d6", "1d4, each turn", "heals 2, each turn", "revives", "mends 1 wound", "3 temp HP"),
    *("gives Held, cannot act, for 1 turn", "gives Keen, damage +2, 1 extra attack", "1d4, prone", "up to 9 HP, kills"),
    *("revives, heals 2", "2, drains dex", "2, drains mighty", "3, subdual", "1d4, asleep, until hurt"),
)
TERMS = (
    *("+4", "+4", "DEX 12", "half", "area", "2 targets", "x2", "x0", "2 shots", "self", "on friends", "bonus action"),
    *("free", "legendary", "once per turn", "after Move", "2 uses", "recharge 5", "spends 2 MP", "level 1", "level 2"),
    *("+1 shot per level", "+1d4 per level", "needs Keen", "concentration", "in the multiattack", "only beast"),
)
COUNTERS = ["MP 5", "Legendary actions 2/2, each turn", *slots(2, 1, 1)]
OWN_SCORES = {"osr-mighty": SCORES, "osr-track": SCORES, "atomic": {"body": 2, "mind": 2, "spirit": 2, "level": 1}}


def any_attacks(ruleset, chance):
    field, lines = RULESETS[ruleset].character_fields_by_name["attacks"], ["Move, 1d6"]
    while len(lines) < 6:
        line = ", ".join([f"Move{'s' * len(lines)}", chance.choice(DOES), *chance.sample(TERMS, chance.randint(1, 4))])
        with suppress(Refusal):
            field.clean([lines[0], line])
            lines.append(line)
    return lines


def ends(ruleset, cast, chance):
    fight = fight_of(ruleset, cast, started=False)
    assert all(each.endswith(".") for each in caveats.unused(fight, {}))
    tally = forecast(fight, 1, chance.choice(list(Aim)), seed=SEED)
    return tally.wins + tally.defeated + tally.undecided == 1


@pytest.mark.parametrize("ruleset", STANDARD)
def test_any_attacks(ruleset):
    chance = Random(SEED)
    for _ in range(FIGHTS):
        roles = {"A": "hero", "B": "hero", "C": "hero", "D": "villain", "E": "npc", "F": "minion"}
        usual = {"max_hp": 9, "counters": COUNTERS, **OWN_SCORES.get(ruleset, {})}
        cast = {name: usual | {"role": role, "attacks": any_attacks(ruleset, chance)} for name, role in roles.items()}
        assert ends(ruleset, cast, chance), cast


@pytest.mark.parametrize("ruleset", STANDARD)
@pytest.mark.slow
def test_any_attacks_through_an_adventure(ruleset):
    chance = Random(SEED)
    stages = [against("E"), against("F"), NIGHT, against("E", "F"), {"wait": 2}, against("D")]
    for _ in range(FIGHTS // 2):
        roles = {"A": "hero", "B": "hero", "C": "villain", "D": "villain", "E": "npc", "F": "minion"}
        usual = {"max_hp": 9, "counters": COUNTERS, **OWN_SCORES.get(ruleset, {})}
        cast = {name: usual | {"role": role, "attacks": any_attacks(ruleset, chance)} for name, role in roles.items()}
        cast["C"]["ally"] = True
        tally = series.forecast(adventure_of(ruleset, stages, cast), 1, chance.choice(list(Aim)), seed=SEED)
        assert tally.wins + tally.defeated + tally.undecided == 1, cast


@pytest.mark.parametrize("ruleset", ["5e-2024", "5e-2014"])
def test_any_class_with_any_spells(ruleset):
    chance, spells = Random(SEED), [each.name for each in all_spells() if each.is_played]
    for _ in range(FIGHTS):
        cast = {
            name: {"role": role, "class": chance.choice(list(CLASSES)), "level": chance.randint(1, 20)}
            for name, role in {"A": "hero", "B": "hero", "C": "villain", "D": "npc"}.items()
        }
        cast["B"] |= {"class": "wizard", "spells": ["Fire Bolt", *chance.sample(spells, 6)]}
        assert ends(ruleset, cast, chance), cast
