"""All that a forecast's page shows, worked out a little at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from engine.fight.fight import Fight
from engine.forecast.playing import Aim
from engine.forecast.resting import rest_everyone
from engine.forecast.series import Series
from engine.forecast.tally import Tally
from engine.forecast.tuning import Crowd, crowds, resized, sizes_to_try
from engine.rest.rates import Rate
from engine.ruleset import Ruleset

MOST_CROWDS = 3
# In each batch: the fights as it stands, and those of each variant. The last of the former is rested after, if won.
_BATCH, _VARIANT_BATCH = 5, 2
# These come before any variant, so that the first figures are not kept waiting.
_FIRST_FIGHTS = 50


@dataclass
class Findings:
    tally: Tally
    # For each crowd, by its size.
    tuning: dict[Crowd, dict[int, Tally]] = field(default_factory=dict)
    # By their labels.
    other_rulesets: dict[str, Tally] = field(default_factory=dict)
    # For each genre in the order given, the days of rest that each of a sample of the fights that were won cost.
    days: list[list[float]] = field(default_factory=list)


class Study:
    def __init__(self, fight: Fight, aim: Aim, fights: int, seed: int) -> None:
        self.fight, self.fights = fight, fights
        self.series = Series(fight, aim, Random(seed))
        self.findings = Findings(self.series.tally)
        self._variants: list[Series] = []
        self._sizes_wanted = False
        self._genres: Sequence[Mapping[str, Rate]] = ()

    def compare_sizes(self) -> None:
        self._sizes_wanted = True

    def _add_sizes(self) -> Iterator[None]:
        self._sizes_wanted = False
        fight, series = self.fight, self.series
        for crowd in crowds(fight)[:MOST_CROWDS]:
            tallies = dict.fromkeys(sizes_to_try(fight, crowd), series.tally)
            for size in sorted(tallies.keys() - {len(crowd.keys)}):
                self._variants.append(Series(resized(fight, crowd, size), series.aim, series.chance))
                tallies[size] = self._variants[-1].tally
                yield
            self.findings.tuning[crowd] = tallies

    def compare_ruleset(self, ruleset: Ruleset[Any], settings: Mapping[str, Any]) -> None:
        """Takes another of the same game. The sheets are fitted to it, as they would be if the campaign moved."""
        context = replace(self.fight.context, ruleset=ruleset.id, settings=settings)
        sheets = {
            key: each.but(hp=min(each.hp, ruleset.sheets.maximum_hp(each))) for key, each in self.fight.sheets.items()
        }
        variant = self.fight.but(ruleset=ruleset, context=context, sheets=sheets)
        self._variants.append(Series(variant, self.series.aim, self.series.chance))
        self.findings.other_rulesets[ruleset.label] = self._variants[-1].tally

    def compare_genres(self, genres: Sequence[Mapping[str, Rate]]) -> None:
        self._genres = genres
        self.findings.days = [[] for _ in genres]

    def steps(self) -> Iterator[None]:
        series, tally = self.series, self.series.tally
        while tally.fights < self.fights:
            yield from series.steps(min(_BATCH, self.fights - tally.fights))
            if tally.fights < _FIRST_FIGHTS:
                continue
            if self._sizes_wanted:
                yield from self._add_sizes()
            for variant in self._variants:
                yield from variant.steps(_VARIANT_BATCH)
            if series.last.won:
                yield from self._rest_after(series.last.board.fight)

    def _rest_after(self, fight: Fight) -> Iterator[None]:
        heroes = [fight.sheets[key] for key in self.series.tally.heroes]
        for rates, days in zip(self._genres, self.findings.days, strict=True):
            yield from rest_everyone(fight.ruleset, fight.context, heroes, rates, days)

    def report(self) -> Findings:
        return self.findings
