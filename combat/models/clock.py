"""Time outside a fight. It passes for the roster, and also for the creatures of fights that are not over."""

from dataclasses import replace

from django.db.models import Q

from campaign.models import Campaign, Member
from characters.models import Character, with_sheets
from characters.models.stored_fight import StoredFight
from combat.models.combatant import State
from combat.models.encounter import Encounter
from engine.dice.dice import Dice
from engine.refusal import Refusal
from engine.rest import passing_time
from engine.rest.passing_time import RestPlans, TimePassed
from engine.sheet.sheet import Sheet, Status


class Clock:
    """Passes time in one campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # The campaign's when a rest was last previewed. Whoever takes the lock brings the campaign's own up to date.
        self._previewed_version: int | None = None

    def characters(self) -> list[Character]:
        """Returns everyone for whom time passes."""
        fighting = Q(combatants__retired=False, combatants__encounter__state__in=[State.RUNNING, State.PAUSED])
        alive = Character.objects.filter(Q(home=None) | fighting, campaign=self.campaign).exclude(status=Status.DEAD)
        return with_sheets(self.campaign, Character.objects.filter(pk__in=alive.values("pk")))

    def who_stops_time(self) -> str:
        return passing_time.who_stops_time(self.campaign.ruleset, (each.sheet for each in self.characters()))

    def wait(self, hours: int, *, by: Member | None) -> None:
        campaign = self.campaign
        with campaign.record(by):
            self._store(passing_time.wait(campaign.ruleset, campaign.rule_context, self._sheets(), hours))

    def rest(
        self, kind: str, days: int | None, plans: RestPlans, *, by: Member | None, rolled: TimePassed | None = None
    ) -> None:
        """Those with a plan rest, and the others only wait. Without `days`, it lasts until nobody can mend further.

        `rolled` is the same rest from this clock's `preview_rest`, so that no other writer need wait for its dice.
        """
        campaign = self.campaign
        with campaign.record(by):
            if not rolled or campaign.version != self._previewed_version:
                rolled = self.preview_rest(kind, days, plans, campaign.rule_context.dice)
            self._store(rolled)

    def preview_rest(self, kind: str, days: int | None, plans: RestPlans, dice: Dice) -> TimePassed:
        """Returns what a rest would do with these dice. It writes nothing."""
        self._previewed_version = self.campaign.version
        ruleset, rule_context = self.campaign.ruleset, replace(self.campaign.rule_context, dice=dice)
        return passing_time.rest(ruleset, rule_context, self._sheets(), ruleset.rest(kind), days, plans)

    def pass_round(self, *, by: Member | None) -> None:
        """Plays a turn and a round's end for everyone outside the running encounter."""
        campaign = self.campaign
        with campaign.record(by) as log:
            running = Encounter.running(campaign)
            fighting = set(running.combatants.values_list("character_id", flat=True)) if running else set()
            log.add_event("round_passed")
            outside = [each.pk for each in self.characters() if each.pk not in fighting]
            stored = StoredFight.around(campaign, outside)
            if outside:
                stored.land_held_attacks(outside)
                stored.end_all_shots()
            for key in [key for key in outside if not stored.fight.sheets[key].dead]:
                sheet = stored.fight.sheets[key]
                stored.apply(passing_time.pass_round(campaign.ruleset, campaign.rule_context, sheet, fighting))
            sheets = stored.fight.sheets
            stored.apply([passing_time.pass_round_outside(sheets[key], fighting) for key in stored.fight.order])

    def _sheets(self) -> list[Sheet]:
        if self.campaign.fighting:
            raise Refusal("An encounter is running: end or pause it first.", "time")
        return [each.sheet for each in self.characters()]

    def _store(self, passed: TimePassed) -> None:
        stored = StoredFight.around(self.campaign, [outcome.sheet.key for outcome in passed.outcomes])
        stored.log.add_event(**passed.event)
        stored.log.change(self.campaign, hour=self.campaign.hour + passed.hours)
        stored.apply(passed.outcomes)
