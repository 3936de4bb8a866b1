"""A forecast's findings, as its templates show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from campaign.models import Genre
from engine.fight.fight import Fight
from engine.forecast.resting import within
from engine.forecast.study import Findings
from engine.forecast.tally import FEWEST_FIGHTS, Tally
from engine.forecast.tuning import Crowd
from engine.forecast.wording import is_worth_telling, margin, mercy, percent, verdict
from engine.text.words import plural


@dataclass(frozen=True)
class Chance:
    value: float

    def __str__(self) -> str:
        return percent(self.value)

    @property
    def length(self) -> float:
        """Of its bar, in percent."""
        return round(100 * self.value, 1)


@dataclass(frozen=True)
class Odds:
    verdict: str
    margin: str
    death_or_defeat: Chance
    wins: Chance
    # None if it is too rare to show.
    undecided: Chance | None
    anyone_falls: Chance
    anyone_dies: Chance
    all_die: Chance
    rounds: str
    # Each one's name, and their chances to fall and to die.
    heroes: list[tuple[str, Chance, Chance]]
    mercy: str
    # Such as “0.8 scars”.
    costs: list[str]


def odds(fight: Fight, tally: Tally) -> Odds:
    def chance(count: int) -> Chance:
        return Chance(tally.mean(count))

    totals = {"scar": tally.scars}
    if resort := fight.ruleset.tactics.last_resort:
        totals[resort.cost] = tally.last_resorts
    deadliest_first = sorted(tally.heroes, key=lambda key: (-round(tally.mean(tally.dies[key]), 1), key))
    return Odds(
        verdict=verdict(tally),
        margin=margin(tally),
        death_or_defeat=chance(tally.death_or_defeat),
        wins=chance(tally.wins),
        undecided=chance(tally.undecided) if is_worth_telling(tally, tally.undecided) else None,
        anyone_falls=chance(tally.anyone_falls),
        anyone_dies=chance(tally.anyone_dies),
        all_die=chance(tally.all_die),
        rounds=f"{tally.mean(tally.rounds):.1f}",
        heroes=[(tally.heroes[key], chance(tally.falls[key]), chance(tally.dies[key])) for key in deadliest_first],
        mercy=mercy(tally),
        costs=[f"{_about(tally.mean(total))} {noun}s" for noun, total in totals.items() if total],
    )


def _about(mean: float) -> str:
    return f"{mean:.1f}" if mean >= 0.05 else "under 0.1"


@dataclass(frozen=True)
class Column:
    size: int
    is_now: bool
    # Of a death or a defeat.
    risk: Chance
    wins: Chance
    # In percent of the chart's.
    height: float


@dataclass(frozen=True)
class RiskChart:
    name: str
    # The key of one of them.
    key: int
    columns: list[Column]
    margin: str


def charts(findings: Findings) -> list[RiskChart]:
    """Returns those that have enough fights at every size."""
    tuning = findings.tuning.items()
    return [_chart(crowd, tallies) for crowd, tallies in tuning if all(each.is_enough for each in tallies.values())]


def _chart(crowd: Crowd, tallies: dict[int, Tally]) -> RiskChart:
    risks = {size: each.mean(each.death_or_defeat) for size, each in tallies.items()}
    highest = max(*risks.values(), 0.25)
    columns = []
    for size, tally in tallies.items():
        height = round(max(100 * risks[size] / highest, 2), 1)
        wins = Chance(tally.mean(tally.wins))
        columns.append(Column(size, size == len(crowd.keys), Chance(risks[size]), wins, height))
    roughest = min(tallies.values(), key=lambda tally: tally.fights)
    return RiskChart(plural(crowd.name), crowd.keys[0], columns, margin(roughest))


def other_rulesets(fight: Fight, findings: Findings) -> list[tuple[str, Odds]]:
    return [(label, odds(fight, tally)) for label, tally in findings.other_rulesets.items() if tally.is_enough]


@dataclass(frozen=True)
class RecoveryRow:
    label: str
    is_chosen: bool
    usually: str
    at_worst: str
    fights: int


def rest_rows(findings: Findings, genres: Sequence[Genre], chosen_id: int | None) -> list[RecoveryRow]:
    """A game without genres has one row."""
    labels = [(genre.name, genre.pk == chosen_id) for genre in genres] or [("By this campaign's rules", False)]
    return [
        RecoveryRow(label, is_chosen, _days(within(days, 0.5)), _days(within(days, 0.95)), len(days))
        for (label, is_chosen), days in zip(labels, findings.days, strict=True)
        if len(days) >= FEWEST_FIGHTS
    ]


def _days(days: float) -> str:
    return "never" if days == inf else f"{days:,}"
