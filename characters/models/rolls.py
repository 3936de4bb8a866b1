"""Rolls that are no one character's action: free dice, and checks and saves that were asked of several."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.models import Campaign, Member
from characters.models.finding import heroes_with_phones
from characters.models.loading import load_character
from characters.models.stored_fight import playing
from engine.checks import holding
from engine.checks.settling import roll_check, settle_check
from engine.dice.free_rolls import roll_dice
from engine.fields import Values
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

    def hold_attack(
        self, attacker: int, name: str, targets: Sequence[int], values: Values, *, by: Member | None, **dice: Any
    ) -> None:
        """Like `Character.attack`, but it waits for the players among its targets to roll their own saves."""
        with playing(self.campaign, [attacker, *targets, *dict(dice.get("others", ()))], by) as stored:
            swing = stored.fight.swing(attacker, name, targets, values, **dice)
            stored.store(holding.hold(stored.fight, swing, heroes_with_phones(self.campaign)))

    def settle_held_attack(self, holder: int, seen: int | None, *, land: bool, by: Member | None) -> None:
        """Lands it, with the app's dice for any missing saves, or calls it off."""
        with playing(self.campaign, [holder], by) as stored:
            stored.include_all_in_held_attacks()
            settle = holding.land_held if land else holding.call_off
            stored.store(settle(stored.fight, holder, seen))
