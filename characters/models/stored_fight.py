"""Loads characters as a `Fight`, and stores what a rule made of it. Every action is played this way."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from campaign.models import Campaign, Member, Recording
from campaign.models.chapters import keep_out_of_the_fight
from characters.models.loading import load_characters
from characters.models.secret_names import SecretNames, secret_names
from engine.attacks.paying import lose_shots
from engine.checks import holding
from engine.fight.fight import Fight, Result
from engine.outcome import Event, Outcome
from engine.sheet.sources import kept_secret, typed_by_a_player

if TYPE_CHECKING:
    from characters.models.character import Character


class StoredFight:
    """A fight with no order, for the length of one action. To store anything, make it within `Campaign.record`."""

    # Returns the running encounter's, which has an order. `combat` sets this, because encounters are its own.
    of_running_encounter: ClassVar[Callable[[Campaign], "StoredFight"]]
    # Whether what is typed in this action is a player's.
    by_a_player = False
    # Those whose held attacks lacked an answer at some point in this action.
    _awaiting: frozenset[int] = frozenset()

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.fight = Fight(ruleset=campaign.ruleset, context=campaign.rule_context)
        # By their ids, which are the keys of their sheets.
        self.characters: dict[int, Character] = {}

    @staticmethod
    def around(campaign: Campaign, ids: Collection[int]) -> "StoredFight":
        """Returns the running encounter's if there is one, with these characters at hand even if they are not in it."""
        stored = StoredFight.of_running_encounter(campaign) if campaign.fighting else StoredFight(campaign)
        stored.include(ids)
        return stored

    @property
    def log(self) -> Recording:
        assert self.campaign.recording
        return self.campaign.recording

    def include(self, ids: Iterable[int]) -> None:
        """Puts more characters at hand, as bystanders. Refuses if one is gone."""
        new = load_characters(self.campaign, [pk for pk in ids if pk not in self.fight.sheets])
        self.characters |= {each.pk: each for each in new}
        self.fight = self.fight.but(sheets={**self.fight.sheets, **{each.pk: each.sheet for each in new}})

    def apply(self, outcomes: Iterable[Outcome[Any]]) -> None:
        self.store(self.fight.apply(outcomes))

    def store(self, result: Result) -> None:
        self._awaiting |= holding.awaiting_saves(self.fight)
        self.fight = result.fight
        for each in result.happened:
            if isinstance(each, Outcome):
                self._store_outcome(each)
            else:
                self._store_event(each)
        if result.side_effects:
            self._reach_the_others(result.side_effects)
        if any(sheet.held or sheet.save for sheet in self.fight.sheets.values()):
            self.include_all_in_held_attacks()
            if (lapsed := holding.drop_what_has_lapsed(self.fight)).happened:
                self.store(lapsed)

    def include_all_in_held_attacks(self) -> None:
        """An attack that waits for saves is on several sheets. Those who have retired since are left out."""
        while missing := set().union(*map(holding.linked_to, self.fight.sheets.values())) - self.fight.sheets.keys():
            if not (ids := list(self.campaign.characters.among(missing).values_list("pk", flat=True))):
                return
            self.include(ids)

    def land_held_attacks(self, holders: Iterable[int] | None = None) -> None:
        """Lands those of these characters, or else of all who are at hand. The app rolls what is missing."""
        self.include_all_in_held_attacks()
        for key in list(self.fight.sheets if holders is None else holders):
            # One that lands can call off the next.
            if self.fight.sheets[key].held:
                self.store(holding.land_held(self.fight, key))

    def land_what_waits_no_longer(self) -> None:
        """For after an action in which the last who was asked for a save has answered, fallen or left."""
        answered = self._awaiting - holding.awaiting_saves(self.fight)
        if holders := [key for key, sheet in self.fight.sheets.items() if key in answered and sheet.held]:
            # In an entry that is nobody's, so that whoever answered last can undo no more than their own roll.
            with playing(self.campaign, holders, None) as landing:
                landing.land_held_attacks(holders)

    def withdraw_from_held_attacks(self, key: int) -> None:
        self.include_all_in_held_attacks()
        self.store(holding.withdraw(self.fight, key))

    def end_all_shots(self) -> None:
        """For the start of a turn, which ends them even for those who are in no fight."""
        ids = list(self.campaign.characters.filter(details__shots__0__has_key="left").values_list("pk", flat=True))
        if ids:
            self.include(ids)
            self.apply([lose_shots(self.fight.sheets[pk]) for pk in ids])

    def _store_outcome(self, outcome: Outcome[Any]) -> None:
        if self.by_a_player:
            outcome = typed_by_a_player(outcome)
        else:
            outcome = kept_secret(outcome, lambda text: text in self._secret_names)
        self.characters[outcome.sheet.key].store(self.log, outcome)

    @cached_property
    def _secret_names(self) -> SecretNames:
        return secret_names(self.campaign)

    def _store_event(self, event: Event) -> None:
        self.log.add_event(**event)

    def _reach_the_others(self, side_effects: Iterable[Callable[[Any], Outcome[Any]]]) -> None:
        """The fight has played them on those who were at hand."""
        others = self.campaign.characters.alive().exclude(pk__in=self.fight.sheets)
        ids = list(others.values_list("pk", flat=True))
        self.include(ids)
        for rule in side_effects:
            self.apply([rule(self.fight.sheets[pk]) for pk in ids])


@contextmanager
def playing(campaign: Campaign, ids: Collection[int], by: Member | None) -> Iterator[StoredFight]:
    """Records an action on these characters as they are now, read under the lock."""
    with campaign.record(by) as log:
        stored = StoredFight.around(campaign, ids)
        stored.by_a_player = bool(by and not by.is_gm)
        # The first to be changed decides where the entry goes.
        if ids and not log.events and stored.characters[next(iter(ids))].home_id not in (None, campaign.chapter_id):
            keep_out_of_the_fight(campaign, log)
        yield stored
    stored.land_what_waits_no_longer()
