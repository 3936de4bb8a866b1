"""An adventure's forecast, as its templates show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Genre
from combat.forecasts.cards import Chance
from engine.adventure.adventure import Adventure
from engine.adventure.tally import AdventureTally
from engine.forecast.tally import Tally
from engine.forecast.wording import amount, is_worth_telling, margin, percent, verdict

# A fight that they reach more often than this does not say how often.
NEARLY_ALWAYS = 0.95


@dataclass(frozen=True)
class Headline:
    verdict: str
    # Each has a label, a value and a class.
    figures: list[tuple[str, str, str]]
    margin: str


def headline(tally: AdventureTally) -> Headline:
    scars, falls = amount(tally.mean(tally.scars)), percent(tally.mean(tally.anyone_falls))
    figures = [
        ("A death or a defeat", percent(tally.risk), "harm"),
        ("They finish", percent(tally.mean(tally.wins)), ""),
        ("Scars", scars, "notice") if tally.scars else ("Someone falls", falls, "notice"),
    ]
    return Headline(verdict(tally, "this road costs a life or ends in defeat"), figures, margin(tally, "plays"))


@dataclass(frozen=True)
class FightRow:
    stage_id: int
    name: str
    note: str
    goes_wrong: bool = False
    # Among the plays that reach it. None if too few do.
    hp: int | None = None
    wins: Chance | None = None
    risk: Chance | None = None


def where_it_goes_wrong(tally: AdventureTally) -> int | None:
    return tally.worst_stage if is_worth_telling(tally, tally.death_or_defeat) else None


def _looks_riskier(fight: Tally, other: Tally) -> bool:
    return fight.risk > other.risk and percent(fight.risk) != percent(other.risk)


def fight_rows(
    adventure: Adventure, stage_ids: Sequence[int], tally: AdventureTally, worst: int | None, fresh: Tally | None
) -> list[FightRow]:
    """`fresh` is of the fight at `worst`, with the party rested."""
    rows = []
    for index in adventure.fights:
        name, stage = adventure.title_of(index), tally.at(index)
        if index == worst:
            note = "Where it goes wrong."
            note += f" Fresh, it would be {percent(fresh.risk)}." if fresh and fresh.is_enough else ""
        elif worst is not None and stage.is_enough and _looks_riskier(stage, tally.at(worst)):
            note = "Riskier, but less often the first to go wrong."
        elif tally.reached(index) < NEARLY_ALWAYS:
            note = f"They get this far {percent(tally.reached(index))} of the time."
        else:
            note = ""
        if stage.is_enough:
            hp, wins = round(100 * stage.share_of_hp), Chance(stage.mean(stage.wins))
            rows.append(FightRow(stage_ids[index], name, note, index == worst, hp, wins, Chance(stage.risk)))
        else:
            rows.append(FightRow(stage_ids[index], name, note, index == worst))
    return rows


@dataclass(frozen=True)
class GenreRow:
    name: str
    is_chosen: bool
    # None until it has been played enough.
    risk: Chance | None


def genre_rows(genres: Sequence[Genre], tallies: Sequence[Tally | None], chosen: int | None) -> list[GenreRow]:
    return [
        GenreRow(genre.name, genre.pk == chosen, Chance(tally.risk) if tally and tally.is_enough else None)
        for genre, tally in zip(genres, tallies, strict=True)
    ]


def widest_margin(tallies: Sequence[Tally | None]) -> str:
    played = [each for each in tallies if each and each.is_enough]
    return margin(max(played, key=lambda each: each.margin), "plays") if played else ""
