"""The parts of an adventure's forecast that a page can ask for. Each waits up to so many seconds for its figures.

Each part starts once those before it are finished: the whole, the genres, and Aim for.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from campaign.models import Genre, Member
from combat.forecasts import adventure_cards, asking, cards
from combat.forecasts.advising import FOR_A_TRY_OF_AN_ADVENTURE, Advised, Adviser
from combat.forecasts.choices import Choices
from combat.forecasts.parts import Part
from combat.forecasts.questions import Answer, Question
from engine.adventure import aim_for, caveats
from engine.adventure.adventure import Adventure
from engine.adventure.aim_for import StageChange
from engine.adventure.series import AdventureSeries
from engine.adventure.story import AdventureTelling, Story
from engine.adventure.tally import AdventureTally
from engine.forecast.tally import Tally


class AdventureForecast:
    def __init__(
        self,
        viewer: Member,
        key: Hashable,
        adventure: Adventure,
        choices: Choices,
        stage_ids: Sequence[int] = (),
        texts: Mapping[int, str] | None = None,
    ) -> None:
        """`key` tells it from this GM's other adventures. `texts` are the GM's about each character."""
        self.viewer, self.as_stored, self.choices = viewer, adventure, choices
        self.stage_ids, self.texts = stage_ids, texts or {}
        self.is_rested = choices.rested and not adventure.is_in_a_fight
        self.series = self._series_of(adventure)
        self.adventure = self.series.adventure
        self.too_little = caveats.too_little(self.adventure)
        self.gm, self.subject = viewer.user_id, ("adventure", key, choices.aim, self.is_rested)

    def _series_of(self, adventure: Adventure) -> AdventureSeries:
        return AdventureSeries(adventure.as_if_rested() if self.is_rested else adventure, self.choices.aim)

    def whole(self, wait: float) -> Part:
        answer = asking.adventure_in_full(self.gm, self.subject, self.series, wait, until=asking.has_figures)
        part: Part = {
            "finished": answer.finished,
            "is_rested": self.is_rested,
            "unused": caveats.unused(self.adventure, self.texts),
            "assumptions": caveats.assumptions(self.adventure, self.choices.aim),
        }
        if not (tally := _enough(answer)):
            return part | {"failed": answer.failed, "too_slow": answer.finished}
        # Until the end, the fight where it goes wrong could still change from one look to the next.
        worst = adventure_cards.where_it_goes_wrong(tally) if answer.finished else None
        fresh: Answer[Tally] = Answer(finished=True)
        if worst is not None:
            fresh = asking.if_fresh(self.gm, self.subject, self.series.if_fresh(worst), wait)
        return part | {
            "finished": answer.finished and fresh.finished,
            "fights": tally.fights + _plays(fresh),
            "odds": cards.odds(tally),
            "headline": adventure_cards.headline(tally),
            "rows": adventure_cards.fight_rows(self.adventure, self.stage_ids, tally, worst, fresh.tally),
        }

    def genres(self, wait: float) -> Part:
        if not self._genres:
            return {"finished": True}
        own = asking.adventure_in_full(self.gm, self.subject, self.series, 0)
        answers = self._in_each_genre(own, wait)
        tallies = [each.tally for each in answers]
        return {
            "finished": all(each.finished for each in answers),
            # Even before any play, so that the genres' names show at once.
            "fights": sum(map(_plays, answers)) + 1,
            "genres": adventure_cards.genre_rows(self._genres, tallies, self.viewer.campaign.genre_id),
            "margin": adventure_cards.widest_margin(tallies),
            "genres_matter": self._genres_matter,
        }

    @cached_property
    def _genres(self) -> list[Genre]:
        campaign = self.viewer.campaign
        return list(campaign.genres.all()) if campaign.ruleset.campaigns.genres else []

    @property
    def _genres_matter(self) -> bool:
        return self.is_rested or self.adventure.time_passes_before_a_fight

    def _in_each_genre(self, own: Answer[AdventureTally], wait: float) -> list[Answer[AdventureTally]]:
        """Each has as many plays as the campaign's own, and so the very same dice."""
        works = [self._series_of(self.as_stored.in_genre(genre.rates)) for genre in self._genres]
        others = [index for index, each in enumerate(works) if each != self.series and self._genres_matter]
        answers = dict.fromkeys(others, Answer[AdventureTally](finished=own.finished))
        if own.finished and (tally := _enough(own)):
            seconds = 2 * asking.FOR_AN_ADVENTURE[1]
            questions = [Question(works[index], most_plays=tally.fights, most_seconds=seconds) for index in others]
            asked = asking.forecaster.ask(self.gm, (self.subject, "genres"), questions, wait=wait)
            answers = dict(zip(others, asked, strict=True))
        return [answers.get(index, own) for index in range(len(works))]

    def advice(self, wait: float) -> Part:
        advised = self._advised(wait)
        card = cards.advice(advised, self.choices.one_in, aim_for.fingerprint(self.as_stored))
        return {"finished": advised.finished, "fights": advised.fights + 1, "advice": card}

    def _advised(self, wait: float) -> Advised[StageChange]:
        own = asking.adventure_in_full(self.gm, self.subject, self.series, 0)
        if not (own.finished and (tally := _enough(own))):
            return Advised(None, own.finished, 0)
        was_just_asked_for = self.choices.aimed_at == self.viewer.campaign.version
        if not was_just_asked_for and not all(each.finished for each in self._in_each_genre(own, 0)):
            return Advised(None, False, 0)
        adventure, fights = self.adventure, aim_for.fights_to_change(self.adventure, tally)
        target = 1 / self.choices.one_in
        adviser = Adviser(self.gm, self.subject, self._series_with, target, own, FOR_A_TRY_OF_AN_ADVENTURE)
        return adviser.advise(aim_for.easier(adventure, fights), aim_for.harder(adventure, fights), wait)

    def _series_with(self, changes: tuple[StageChange, ...]) -> AdventureSeries:
        return AdventureSeries(aim_for.changed(self.adventure, changes), self.choices.aim)

    def everything(self, wait: float) -> Part:
        """For a page without a script."""
        asking.adventure_in_full(self.gm, self.subject, self.series, wait)
        whole, genres, advice = self.whole(wait), self.genres(wait), self.advice(wait)
        return genres | advice | whole | {"finished": all(part["finished"] for part in (whole, genres, advice))}

    def story(self, number: int) -> Story:
        if self.too_little:
            return Story((), self.too_little)
        told = asking.once(self.gm, (self.subject, number), AdventureTelling(self.adventure, self.choices.aim, number))
        return told or Story((), "It could not be played just now. Try another.")


def _enough(answer: Answer[AdventureTally]) -> AdventureTally | None:
    return answer.tally if answer.tally and answer.tally.is_enough else None


def _plays(answer: Answer[Tally] | Answer[AdventureTally]) -> int:
    return answer.tally.fights if answer.tally else 0
