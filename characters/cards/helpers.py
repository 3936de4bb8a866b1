"""Who is offered as a helper, as for stabilizing someone."""

from collections.abc import Sequence
from functools import cached_property

from campaign.viewers import Viewer
from characters.models import Character
from engine.fields import Kind
from engine.sheet.sheet import Sheet

# Once a page would list more helpers than this in all, each row lists only so many.
MOST_OPTIONS = 50
MOST_HELPERS = 16


class Helpers:
    """Those of `present` whom the viewer controls."""

    def __init__(self, viewer: Viewer, present: Sequence[Character]) -> None:
        self.campaign = viewer.campaign
        self.all = [each.sheet for each in present if each.is_controlled_by(viewer)]
        # For the party, and for its enemies.
        self._best: dict[bool, list[Sheet]] = {}

    def to_list_for(self, sheet: Sheet) -> Sequence[Sheet]:
        """In a crowd each row lists only the best, or a page would grow as the dying times their helpers."""
        if not (sheet.dying and self._are_a_crowd):
            return self.all
        if not self._best.get(sheet.of_the_party):
            # The game puts the best first, and they are much the same for everyone on one side.
            offers = self.campaign.ruleset.display.offers(sheet, self.campaign.rule_context, self.all)
            ranked = next((each.choices for offer in offers for each in offer.fields if each.kind is Kind.ACTOR), ())
            best = {key for key, _ in ranked[:MOST_HELPERS]}
            self._best[sheet.of_the_party] = [each for each in self.all if str(each.key) in best]
        return self._best[sheet.of_the_party]

    @cached_property
    def _are_a_crowd(self) -> bool:
        dying, able = sum(each.dying for each in self.all), sum(each.conscious for each in self.all)
        return able > MOST_HELPERS and dying * able > MOST_OPTIONS
