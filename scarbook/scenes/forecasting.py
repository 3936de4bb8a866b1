"""`scarbook forecast`."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from secrets import randbits
from typing import Any

from combat.forecasts.forecaster import Forecaster, cores
from combat.forecasts.questions import Question
from combat.models import Encounter
from combat.models.stored_encounter import load_fight
from engine.fight.fight import Fight
from engine.forecast import caveats
from engine.forecast.playing import Aim
from engine.forecast.series import Series
from engine.forecast.tally import Tally
from engine.forecast.wording import is_worth_telling, margin, mercy, percent, verdict
from engine.sheet.sheet import Role
from scarbook.scenes.checking import Malformed
from scarbook.scenes.format import read_scene
from scarbook.scenes.player import ScenePlayer, failures

_MEANS = (
    *("wins", "defeated", "undecided", "death_or_defeat", "anyone_falls", "anyone_dies", "all_die"),
    *("rounds", "scars", "last_resorts"),
)


def forecast_scene(file: Path, *, fights: int, aim: Aim, seed: int | None, as_json: bool) -> int:
    """Exits as `replay` does: with 2 for a file that cannot be used, and 1 if a step did not go as it expects."""
    try:
        scene = read_scene(file)
    except Malformed as error:
        print(f"{file}: {error}", file=sys.stderr)
        return 2
    player, failed = ScenePlayer(scene), False
    for number, step in enumerate(scene.steps, 1):
        for failure in failures(step, player.play(step), player.state()):
            print(f"{file}: step {number} ({step.do}): {failure}", file=sys.stderr)
            failed = True
    if not (encounter := Encounter.running(player.campaign)):
        print(f"{file}: no encounter is running after the last step. Add a “start” step.", file=sys.stderr)
        return 2
    fight = load_fight(encounter, encounter.order())
    if not as_json and (reason := caveats.too_little(fight)):
        print(scene.title, f"Too little to go on. {reason}", sep="\n")
        return int(failed)
    began = time.perf_counter()
    tally = _on_every_core(Question(Series(fight, aim), most_plays=fights, seed=randbits(64) if seed is None else seed))
    seconds = time.perf_counter() - began
    if not tally:
        print(f"{file}: the fight could not be played.", file=sys.stderr)
        return 2
    if as_json:
        print(json.dumps(_figures(fight, tally) | {"seconds": round(seconds, 4)}))
    else:
        print(f"{scene.title}: {margin(tally)}", *_lines(fight, tally, aim), sep="\n")
    return int(failed)


def _on_every_core(question: Question[Tally]) -> Tally | None:
    with closing(Forecaster(cores())) as forecaster:
        [answer] = forecaster.ask("the user", "the scene", [question], wait=None)
    return answer.tally


def _figures(fight: Fight, tally: Tally) -> dict[str, Any]:
    heroes = {each.name: {"falls": 1.0, "dies": 1.0} for each in fight.sheets.values() if each.role is Role.HERO}
    for key, name in tally.heroes.items():
        heroes[name] = {"falls": tally.mean(tally.falls[key]), "dies": tally.mean(tally.dies[key])}
    return {
        "fights": tally.fights,
        **{name: tally.mean(getattr(tally, name)) for name in _MEANS},
        "heroes": heroes,
        "costs": tally.mean_costs,
        "margin": round(tally.margin, 4),
        "risk_margin": round(tally.risk_margin, 4),
        "too_little": caveats.too_little(fight),
        "unused": list(caveats.unused(fight, {})),
    }


def _lines(fight: Fight, tally: Tally, aim: Aim) -> Iterator[str]:
    yield f"{verdict(tally)}\n"
    counts = {
        "A death or a defeat": tally.death_or_defeat,
        "The party wins": tally.wins,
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
    yield from caveats.unused(fight, {})
    yield from caveats.assumptions(fight, aim)
