"""The parts of an encounter's forecast that a page can ask for. Each waits up to so many seconds for its figures."""

from typing import Any

from campaign.models import Member
from combat.forecasts import asking, cards
from combat.forecasts.advising import Adviser
from combat.forecasts.choices import Choices
from combat.forecasts.questions import Answer
from combat.models import Encounter, State
from combat.models.stored_encounter import load_fight
from engine.display import Line
from engine.fight.fight import Fight
from engine.forecast import caveats
from engine.forecast.aim_for.changes import Change, changed, fingerprint
from engine.forecast.aim_for.ladders import changes_called, easier, harder
from engine.forecast.resting import as_if_rested, rested
from engine.forecast.series import Series
from engine.forecast.tally import Tally
from engine.forecast.wording import sides
from engine.sheet.sheet import Role, Sheet

# A template's context. Each part's has "finished", and "fights", which grows as it sharpens.
Part = dict[str, Any]


class Forecast:
    def __init__(self, viewer: Member, encounter: Encounter, choices: Choices) -> None:
        self.viewer, self.encounter, self.choices = viewer, encounter, choices
        self.order = encounter.order()
        self.as_stored = load_fight(encounter, self.order)
        self.is_prepared = encounter.state == State.PREPARED
        self.is_rested = self.is_prepared and choices.rested
        self.fight = as_if_rested(self.as_stored) if self.is_rested else self.as_stored
        self.too_little = (
            "This encounter is over." if encounter.state == State.ENDED else caveats.too_little(self.fight)
        )
        self.subject = encounter.pk, choices.aim, self.is_rested

    def line(self, wait: float) -> Part:
        """Of a hero it says only if they have no attack. What else is left out of them is on the forecast's page."""
        answer = asking.from_here(self.viewer.user_id, self.subject, self.fight, self.choices.aim, wait)
        sheets = self.fight.sheets
        named = (key for key in self.fight.order if sheets[key].role is not Role.HERO or not sheets[key].all_attacks)
        return self._figures(answer, self.fight.but(order=tuple(named)))

    def odds(self, wait: float) -> Part:
        fight, aim = self.fight, self.choices.aim
        part = self._figures(asking.in_full(self.viewer.user_id, self.subject, fight, aim, wait), fight)
        return part | {
            "sides": sides(fight),
            "is_rested": self.is_rested,
            "assumptions": caveats.assumptions(fight, aim),
        }

    def _figures(self, answer: Answer[Tally], named: Fight) -> Part:
        """It lists what is left out of those in the order of `named`."""
        texts = {each.character_id: each.character.secrets for each in self.order}
        part: Part = {"finished": answer.finished, "unused": list(caveats.unused(named, texts))}
        if answer.tally and answer.tally.is_enough:
            return part | {"fights": answer.tally.fights, "odds": cards.odds(answer.tally)}
        return part | {"failed": answer.failed, "too_slow": answer.finished}

    def advice(self, wait: float) -> Part:
        if not self.is_prepared:
            return {"finished": True}
        one_in = self.choices.one_in
        adviser = Adviser(self.viewer.user_id, self.subject, self._series_with, 1 / one_in)
        advised = adviser.advise(easier(self.fight, self._absent()), harder(self.fight), wait)
        card = cards.advice(advised, one_in, fingerprint(self.as_stored))
        # Even before any fight, so that the advice for another risk goes at once.
        return {"finished": advised.finished, "fights": advised.fights + 1, "advice": card}

    def _series_with(self, changes: tuple[Change, ...]) -> Series:
        return Series(changed(self.fight, changes), self.choices.aim)

    def changes_called(self, code: str) -> list[Change]:
        return changes_called(code, self.fight, self._absent())

    def _absent(self) -> list[Sheet]:
        roster = (each.sheet for each in self.viewer.campaign.characters.living())
        friends = [sheet for sheet in roster if sheet.of_the_party and sheet.key not in self.fight.sheets]
        return [rested(self.fight, sheet) for sheet in friends] if self.is_rested else friends

    def recovery(self, wait: float) -> Part:
        """Only a game with genres has this. In the others rest is quick, and the editions kill alike."""
        campaign = self.viewer.campaign
        if not campaign.ruleset.campaigns.genres:
            return {"finished": True}
        genres = list(campaign.genres.all())
        found = asking.lethality(self.viewer, self.subject, self.fight, self.choices.aim, genres)
        return {
            "finished": found.finished,
            "fights": found.fights,
            "rests": cards.rest_rows(found.days, genres, campaign.genre_id),
            "rulesets": cards.ruleset_rows(found.by_ruleset),
        }

    def everything(self, wait: float) -> Part:
        """For a page without a script."""
        odds, recovery, advice = self.odds(wait), self.recovery(wait), self.advice(wait)
        return recovery | advice | odds | {"finished": all(part["finished"] for part in (odds, recovery, advice))}

    def one_fight(self, number: int) -> tuple[str, list[Line]]:
        """Returns how it ended, and its log."""
        if self.too_little:
            return self.too_little, []
        told = asking.one_fight(self.viewer.user_id, self.subject, self.fight, self.choices.aim, number)
        return told or ("It could not be played just now. Try another.", [])
