"""What `scarbook forecast` prints: figures for JSON, and lines to read."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.adventure.adventure import Adventure
from engine.adventure.tally import AdventureTally, StageTally
from engine.forecast.tally import Tally
from engine.forecast.wording import is_worth_telling, mercy, percent, verdict
from engine.sheet.sheet import Role, Sheet

_MEANS = (
    *("wins", "defeated", "undecided", "death_or_defeat", "anyone_falls", "anyone_dies", "all_die"),
    *("rounds", "scars", "last_resorts"),
)


def figures(sheets: Iterable[Sheet], tally: Tally) -> dict[str, Any]:
    heroes = {each.name: {"falls": 1.0, "dies": 1.0} for each in sheets if each.role is Role.HERO}
    for key, name in tally.heroes.items():
        heroes[name] = {"falls": tally.mean(tally.falls[key]), "dies": tally.mean(tally.dies[key])}
    return {
        "fights": tally.fights,
        **{name: tally.mean(getattr(tally, name)) for name in _MEANS},
        "heroes": heroes,
        "costs": tally.mean_costs,
        "margin": round(tally.margin, 4),
        "risk_margin": round(tally.risk_margin, 4),
    }


def stage_figures(tally: AdventureTally, index: int) -> dict[str, float]:
    stage = tally.at(index)
    return {
        "reached": tally.reached(index),
        "wins": stage.mean(stage.wins),
        "anyone_dies": stage.mean(stage.anyone_dies),
        "hp_before": stage.share_of_hp,
    }


def lines(tally: Tally, winning: str = "The party wins") -> Iterator[str]:
    yield f"{verdict(tally)}\n"
    counts = {
        "A death or a defeat": tally.death_or_defeat,
        winning: tally.wins,
        "Someone falls": tally.anyone_falls,
        "Someone dies": tally.anyone_dies,
        "All die": tally.all_die,
    }
    if is_worth_telling(tally, tally.undecided):
        counts["Undecided"] = tally.undecided
    costs = tally.mean_costs
    width = max(map(len, [*counts, *costs, *tally.heroes.values()]))
    yield from (f"  {label:<{width}} {percent(tally.mean(count)):>6}" for label, count in counts.items())
    yield f"  {'Rounds':<{width}} {tally.mean(tally.rounds):>6.1f}"
    if costs:
        yield "\n  It costs the heroes, on average"
        yield from (f"  {name:<{width}} {mean:>6.1f}" for name, mean in costs.items())
    yield f"\n  {'':<{width}}  falls   dies"
    for key, name in tally.heroes.items():
        yield f"  {name:<{width}} {percent(tally.mean(tally.falls[key])):>6} {percent(tally.mean(tally.dies[key])):>6}"
    yield ""
    if warning := mercy(tally):
        yield warning


def stage_lines(adventure: Adventure, tally: AdventureTally) -> Iterator[str]:
    titles = [adventure.title_of(index) for index in range(len(adventure.stages))]
    width = max(map(len, titles))
    yield f"\n  {'':<{width}}  reached  HP before    won  a death or a defeat"
    for index, title in enumerate(titles):
        yield f"  {title:<{width}}  {_cells(tally, tally.at(index))}" if index in adventure.fights else f"  {title}"
    yield ""


def _cells(whole: AdventureTally, stage: StageTally) -> str:
    if not stage.fights:
        return "never reached"
    reached = "always" if stage.fights == whole.fights else percent(whole.mean(stage.fights))
    return f"{reached:>7}  {stage.share_of_hp:>9.0%}  {percent(stage.mean(stage.wins)):>5}  {percent(stage.risk):>19}"
