"""The forecast against what fifth edition's makers say of their creatures. It skips what the book lacks.

python -m benchmarks.trust BOOK [--ruleset 5e-2014] [--encounters 7] [--levels 2 4]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial, reduce
from operator import add
from pathlib import Path
from random import Random
from statistics import median

from characters.bestiary.reading import read_book
from engine.fight import turns
from engine.forecast.batches import BATCH, play_once
from engine.forecast.caveats import too_little
from engine.forecast.series import Series
from engine.forecast.tally import interval
from engine.refusal import Refusal
from rulesets import RULESETS
from rulesets.fifth.budget import budget, xp_of
from tests.forecasts import fight_of

CLASSES = ("fighter", "cleric", "rogue", "wizard")
MOST_WINS, MOST_RISK = 0.1, 0.05
MOST_FIGHTS = 200
LEVELS = range(1, 18)
# At each level, so many kinds of creature. Each budget buys as many of one as it can, and spends at least so much.
ENCOUNTERS, LARGEST_GROUP, LEAST_SPENT = 7, 12, 0.8


@cache
def party(ruleset, level):
    return fight_of(ruleset, {name: {"class": name, "level": level} for name in CLASSES}, started=False)


def fight_against(ruleset, level, creature, count):
    enemies = [(creature.but(key=10 + number, name=f"{creature.name} {number}"), None) for number in range(count)]
    return turns.join(party(ruleset, level), enemies).fight


def play_a_batch(ruleset, first, encounter):
    level, creature, count = encounter
    series = Series(fight_against(ruleset, *encounter))
    # Each encounter has dice of its own, so that their luck evens out.
    seed = f"{level} {creature.name} {count}"
    return reduce(add, (play_once(series, seed, number) for number in range(first, first + BATCH)))


class Trial:
    def __init__(self, ruleset, creatures, pool):
        self.ruleset, self.pool = ruleset, pool
        # The forecast gives no figure for one with no attack, such as a stat block that is cut short.
        armed = (each for each in creatures if not too_little(fight_against(ruleset, 1, each, 1)))
        self.creatures = sorted(armed, key=lambda each: each.name)

    def play(self, encounters, is_settled=lambda tally: True):
        """Returns a tally for each (level, creature, count). Each is played in batches until it is settled."""
        tallies, unsettled = {}, range(len(encounters))
        for first in range(0, MOST_FIGHTS, BATCH):
            found = self.pool.map(partial(play_a_batch, self.ruleset, first), [encounters[each] for each in unsettled])
            for each, tally in zip(unsettled, found, strict=True):
                tallies[each] = tallies[each] + tally if first else tally
            unsettled = [each for each in unsettled if not is_settled(tallies[each])]
        return list(tallies.values())

    def of_challenge(self, lowest, highest):
        whole = (each for each in self.creatures if each.challenge.isdecimal())
        return [each for each in whole if lowest <= int(each.challenge) <= highest]

    def hopeless_fights(self):
        print(f"\nLevel 5 against one creature of challenge 17 or more: wins {MOST_WINS:.0%} at most")
        creatures = self.of_challenge(17, 30)
        tallies = self.play([(5, each, 1) for each in creatures], lambda t: is_clear_of(MOST_WINS, t.wins, t.fights))
        for creature, tally in zip(creatures, tallies, strict=True):
            print(f"  {creature.name}: {tally.wins} of {tally.fights}")
        return verdict([tally.mean(tally.wins) <= MOST_WINS for tally in tallies], "creatures")

    def even_fights(self):
        print(f"\nOne creature whose challenge is the party's level: the median risk is {MOST_RISK:.0%} at most")
        encounters = [(int(each.challenge), each, 1) for each in self.of_challenge(3, 15)]
        tallies = self.play(
            encounters, lambda t: t.fights >= 80 or interval(t.death_or_defeat, t.fights)[0] > MOST_RISK
        )
        risks = [(level, tally.risk, each.name) for (level, each, _), tally in zip(encounters, tallies, strict=True)]
        for level in sorted({level for level, _, _ in risks}):
            own = [(risk, name) for at, risk, name in risks if at == level]
            worst, name = max(own)
            print(f"  level {level}: median {median(risk for risk, _ in own):.1%} of {len(own)}; {name} {worst:.0%}")
        medians = [median(risk for _, risk, _ in risks)] if risks else []
        for each in medians:
            print(f"  all {len(risks)}: median {each:.1%}")
        return verdict([each <= MOST_RISK for each in medians], "medians")

    def built_to(self, level, budgets, kinds):
        """Returns the encounters of each budget. All have the same kinds, since those of one XP differ widely."""
        fitting = [each for each in self.creatures if fits(xp_of(each), budgets)]
        chosen = Random(level).sample(fitting, min(kinds, len(fitting)))
        return [[(level, each, xp // xp_of(each)) for each in chosen] for xp in budgets]

    def budgets(self, levels, encounters):
        print("\nFights built to the low, moderate and high budgets: the medians rise in that order")
        by_risk, by_hp = [], []
        for level in levels:
            heroes = list(party(self.ruleset, level).sheets.values())
            built = self.built_to(level, [xp for _, xp in budget(heroes).marks], encounters)
            if not all(built):
                continue
            tallies = [self.play(each, lambda tally: tally.fights >= 2 * BATCH) for each in built]
            full = sum(each.max_hp for each in heroes)
            risks = [median(tally.risk for tally in each) for each in tallies]
            lost = [median(tally.mean(tally.costs["HP"]) / full for tally in each) for each in tallies]
            print(f"  level {level}: a death or a defeat {in_a_row(risks)}; HP lost {in_a_row(lost)}")
            by_risk.append(risks)
            by_hp.append(lost)
        never_falls = verdict([low <= middle <= high for low, middle, high in by_risk], "levels: the risk never falls")
        rises = verdict([low < middle < high for low, middle, high in by_risk], "levels: the risk rises at each step")
        verdict([low < middle < high for low, middle, high in by_hp], "levels: the HP lost rise at each step")
        return never_falls and rises


def fits(xp, budgets):
    """Whether each budget buys more of such a creature than the one before, and is nearly spent on them."""
    if not xp:
        return False
    low, middle, high = (each // xp for each in budgets)
    return low < middle < high <= LARGEST_GROUP and all(each // xp * xp >= LEAST_SPENT * each for each in budgets)


def is_clear_of(line, count, fights):
    low, high = interval(count, fights)
    return not low <= line <= high


def in_a_row(shares):
    return ", ".join(f"{each:.0%}" for each in shares)


def verdict(met, what):
    print(f"  met by {sum(met)} of {len(met)} {what}" if met else "  skipped: the book has no such creature")
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("book", type=Path)
    parser.add_argument("--ruleset", choices=("5e-2024", "5e-2014"), default="5e-2024")
    parser.add_argument("--encounters", type=int, default=ENCOUNTERS, help="for each budget at each level")
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, help="make only the last row, for these")
    options = parser.parse_args()
    try:
        entries = read_book(options.book.read_text(encoding="utf-8"), RULESETS[options.ruleset]).entries
    except (OSError, UnicodeError, Refusal) as error:
        sys.exit(f"{options.book} cannot be read: {error}")
    print(f"{options.book.name}: {len(entries)} creatures, in {options.ruleset}")
    with ProcessPoolExecutor() as pool:
        trial = Trial(options.ruleset, [each.sheet for each in entries], pool)
        met = [] if options.levels else [trial.hopeless_fights(), trial.even_fights()]
        met.append(trial.budgets(options.levels or LEVELS, max(options.encounters, 1)))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
