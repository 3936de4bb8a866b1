"""Rolls that are no one character's action: free dice, and a check that was asked of several."""

from collections.abc import Mapping

from campaign.models import Campaign, Member
from characters.models.loading import load_character
from characters.models.stored_fight import playing
from engine.checks.settling import roll_check, settle_check
from engine.dice.free_rolls import roll_dice
from engine.outcome import Event


class Rolls:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def roll_dice(self, text: str, purpose: str, *, secret: bool, as_id: int | None = None, by: Member) -> None:
        """Rolls any dice into the log, as one of the characters or else in the member's own name."""
        with self.campaign.record(by) as log:
            event: Event = roll_dice(text, purpose, self.campaign.rule_context.dice) | {"secret": secret}
            if as_id:
                load_character(self.campaign, as_id).add_event(log, event)
            else:
                log.add_event(**event, roller=by.name)

    def settle_check(self, asked: Mapping[int, int], *, deal: bool, total: str = "", by: Member | None) -> None:
        """Closes a check, and with `deal` deals its damage. `asked` has its id on each one's sheet, by theirs."""
        with playing(self.campaign, asked, by) as stored:
            stored.store(settle_check(stored.fight, asked, deal=deal, total=total))

    def roll_check(self, asked: Mapping[int, int], *, by: Member | None) -> None:
        with playing(self.campaign, asked, by) as stored:
            stored.store(roll_check(stored.fight, asked))
