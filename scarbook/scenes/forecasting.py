"""`scarbook forecast`."""

import json
import sys
import time
from contextlib import closing
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from combat.forecasts.forecaster import Forecaster, cores
from combat.forecasts.questions import Question
from combat.models import Encounter
from combat.models.stored_encounter import load_fight
from engine.adventure import caveats as adventure_caveats
from engine.adventure.adventure import Adventure
from engine.adventure.series import AdventureSeries
from engine.dice.dice import seeded
from engine.fight.fight import Fight
from engine.forecast import caveats
from engine.forecast.batches import Work
from engine.forecast.playing import Aim
from engine.forecast.series import Series
from engine.forecast.wording import is_worth_telling, margin, percent
from engine.text.words import counted
from scarbook.scenes.casting import Casting, read_creatures
from scarbook.scenes.checking import Malformed
from scarbook.scenes.figures import figures, lines, stage_figures, stage_lines
from scarbook.scenes.format import Scene, read_scene
from scarbook.scenes.player import ScenePlayer, failures

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Options:
    fights: int
    aim: Aim
    seed: int
    as_json: bool
    genre: str | None = None
    book: Path | None = None


def forecast_scene(file: Path, options: Options) -> int:
    """Exits as `replay` does: with 2 for a file that cannot be used, and 1 if a step did not go as it expects."""
    try:
        scene = read_scene(file)
        scene = replace(scene, genre=options.genre or scene.genre)
        player, failed = ScenePlayer(scene), False
        for number, step in enumerate(scene.steps, 1):
            for failure in failures(step, player.play(step), player.state()):
                print(f"{file}: step {number} ({step.do}): {failure}", file=sys.stderr)
                failed = True
        with closing(Forecaster(cores())) as forecaster:
            report = _Report(scene.title, options, forecaster)
            if scene.adventure:
                print(*report.of_an_adventure(_adventure(scene, player, options)), sep="\n")
            else:
                print(*report.of_a_fight(_running_fight(player)), sep="\n")
    except Malformed as error:
        print(f"{file}: {error}", file=sys.stderr)
        return 2
    return int(failed)


def _running_fight(player: ScenePlayer) -> Fight:
    if not (encounter := Encounter.running(player.campaign)):
        raise Malformed((), "no encounter is running after the last step. Add a “start” step, or an “adventure”.")
    return load_fight(encounter, encounter.order())


def _adventure(scene: Scene, player: ScenePlayer, options: Options) -> Adventure:
    campaign = player.campaign
    if Encounter.running(campaign):
        raise Malformed(("adventure",), "an encounter is running after the last step. Add an “end” step.")
    characters = campaign.characters.among(player.ids.values()).order_by("pk").with_sheets()
    book = read_creatures(options.book, scene.ruleset) if options.book else None
    dice = seeded(Random(options.seed))
    casting = Casting(scene.ruleset, campaign.rule_context, [each.sheet for each in characters], book, dice)
    return casting.adventure(scene.adventure)


class _Report:
    """Plays on every core, and returns the lines to print."""

    def __init__(self, title: str, options: Options, forecaster: Forecaster) -> None:
        self.title, self.options, self.forecaster = title, options, forecaster
        # Real time, for the last work that was played.
        self.seconds = 0.0

    def of_a_fight(self, fight: Fight) -> list[str]:
        aim, too_little, unused = self.options.aim, caveats.too_little(fight), list(caveats.unused(fight, {}))
        if too_little and not self.options.as_json:
            return self._too_little(too_little)
        tally = self._play(Series(fight, aim))
        if self.options.as_json:
            return self._json(figures(fight.sheets.values(), tally), too_little, unused)
        return [f"{self.title}: {margin(tally)}", *lines(tally), *unused, *caveats.assumptions(fight, aim)]

    def of_an_adventure(self, adventure: Adventure) -> list[str]:
        too_little, unused = adventure_caveats.too_little(adventure), adventure_caveats.unused(adventure, {})
        if too_little and not self.options.as_json:
            return self._too_little(too_little)
        series = AdventureSeries(adventure, self.options.aim)
        tally = self._play(series)
        if self.options.as_json:
            stages = [stage_figures(tally, index) for index in adventure.fights]
            return self._json(figures(adventure.party, tally) | {"stages": stages}, too_little, unused)
        heading = f"{self.title}: {tally.fights:,} adventures, within {counted(ceil(tally.margin * 100), 'point')}"
        told = [heading, *lines(tally, "The party finishes"), *stage_lines(adventure, tally)]
        if (worst := tally.worst_stage) is not None and is_worth_telling(tally, tally.death_or_defeat):
            fresh = self._play(series.if_fresh(worst))
            told.append(
                f"It most often goes wrong at “{adventure.title_of(worst)}”: a death or a defeat "
                f"{percent(tally.at(worst).risk)} of the time. If they came fresh, it would be {percent(fresh.risk)}.\n"
            )
        return [*told, *unused, *adventure_caveats.assumptions(adventure, self.options.aim)]

    def _play(self, work: Work[T]) -> T:
        began = time.perf_counter()
        question = Question(work, most_plays=self.options.fights, seed=self.options.seed)
        [answer] = self.forecaster.ask("the user", "the scene", [question], wait=None)
        self.seconds = time.perf_counter() - began
        tally: T | None = answer.tally
        if tally is None:
            raise Malformed((), "the fight could not be played.")
        return tally

    def _too_little(self, reason: str) -> list[str]:
        return [self.title, f"Too little to go on. {reason}"]

    def _json(self, values: dict[str, Any], too_little: str, unused: list[str]) -> list[str]:
        return [json.dumps(values | {"too_little": too_little, "unused": unused, "seconds": round(self.seconds, 4)})]
