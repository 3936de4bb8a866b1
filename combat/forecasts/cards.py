"""A forecast's findings, as its templates show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from campaign.models import Genre
from combat.forecasts.advising import Advised
from engine.forecast.aim_for.changes import code_of
from engine.forecast.resting import within
from engine.forecast.tally import FEWEST_FIGHTS, Tally
from engine.forecast.wording import amount, is_worth_telling, margin, percent, verdict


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
class OddsCard:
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
    # Such as ("scars", "0.8").
    costs: list[tuple[str, str]]

    @property
    def big_figures(self) -> list[tuple[str, Chance, str]]:
        return [
            ("A death or a defeat", self.death_or_defeat, "harm"),
            ("The party wins", self.wins, ""),
            ("Someone falls", self.anyone_falls, "notice"),
        ]


def odds(tally: Tally) -> OddsCard:
    def chance(count: int) -> Chance:
        return Chance(tally.mean(count))

    return OddsCard(
        verdict=verdict(tally),
        margin=margin(tally),
        death_or_defeat=chance(tally.death_or_defeat),
        wins=chance(tally.wins),
        undecided=chance(tally.undecided) if is_worth_telling(tally, tally.undecided) else None,
        anyone_falls=chance(tally.anyone_falls),
        anyone_dies=chance(tally.anyone_dies),
        all_die=chance(tally.all_die),
        rounds=amount(tally.mean(tally.rounds)),
        heroes=[(name, chance(tally.falls[key]), chance(tally.dies[key])) for key, name in tally.heroes.items()],
        costs=[(name, amount(mean)) for name, mean in ({"HP": 0.0} | tally.mean_costs).items()],
    )


@dataclass(frozen=True)
class AdviceRow:
    words: str
    risk: Chance
    code: str


@dataclass(frozen=True)
class AdviceCard:
    sentence: str
    rows: list[AdviceRow]
    # The fingerprint of the fight or the adventure that it is for.
    seen: int


def advice(advised: Advised[Any], one_in: int, seen: int) -> AdviceCard:
    rows = [
        AdviceRow(". ".join(each.words for each in option.changes), Chance(option.risk), code_of(option.changes))
        for option in (advised.advice.options if advised.advice else ())
    ]
    return AdviceCard(_advice_in_words(advised, one_in), rows, seen)


def _advice_in_words(advised: Advised[Any], one_in: int) -> str:
    if not (advice := advised.advice):
        return "Playing it takes too long to try changes." if advised.finished else "Trying changes…"
    if not advice.reached:
        return f"No small change brings it to 1 in {one_in}.{' This comes nearest:' if advice.options else ''}"
    if not advice.options:
        return f"It is about 1 in {one_in} as it stands."
    if advice.overshoots:
        return f"Every small change that gets to 1 in {one_in} goes past it:"
    return "A death or a defeat would be:"


@dataclass(frozen=True)
class RecoveryRow:
    label: str
    is_chosen: bool
    usually: str
    at_worst: str
    fights: int


def rest_rows(
    days_by_genre: Sequence[Sequence[float]], genres: Sequence[Genre], chosen: int | None
) -> list[RecoveryRow]:
    return [
        RecoveryRow(genre.name, genre.pk == chosen, _days(within(days, 0.5)), _days(within(days, 0.95)), len(days))
        for genre, days in zip(genres, days_by_genre, strict=True)
        if len(days) >= FEWEST_FIGHTS
    ]


def _days(days: float) -> str:
    return "never" if days == inf else f"{days:,}"


def ruleset_rows(tallies: Mapping[str, Tally]) -> list[tuple[str, OddsCard]]:
    """Returns none until all have their figures."""
    is_ready = all(tally.is_enough for tally in tallies.values())
    return [(label, odds(tally)) for label, tally in tallies.items()] if is_ready else []
