"""Loads an encounter's rows as a `Fight`, and stores what a rule made of it. The rules are in `engine.fight.turns`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.db.models import Q

from characters.models import Character, with_sheets
from characters.models.stored_fight import StoredFight
from combat.models.combatant import Combatant, State
from engine.dice.dice import Total, Typed
from engine.fight import turns
from engine.fight.fight import Fight, Result
from engine.outcome import Event, Outcome
from engine.refusal import Refusal

if TYPE_CHECKING:
    from combat.models.encounter import Encounter

_BEARS_SOMETHING = (
    Q(details__shots__0__has_key="left")
    | Q(details__conditions__0__has_key="id")
    | Q(details__effects__0__has_key="id")
)


def load_fight(encounter: "Encounter", order: Sequence[Combatant]) -> Fight:
    """A sheet's key is its character's id."""
    as_they_entered = sorted(order, key=lambda each: each.pk)
    return Fight(
        ruleset=encounter.campaign.ruleset,
        context=encounter.campaign.rule_context,
        sheets={each.character_id: each.character.sheet for each in as_they_entered},
        order=tuple(each.character_id for each in order),
        initiatives={each.character_id: each.initiative for each in as_they_entered},
        groups={each.character_id: each.group for each in order if each.group},
        round=encounter.round,
        turn=next((each.character_id for each in order if each.pk == encounter.turn_id), None),
        done=frozenset(each.character_id for each in order if each.place in encounter.done_places),
        delaying=frozenset(each.character_id for each in order if each.delaying),
        awaits_initiative=encounter.awaits_initiative,
        kept_die=encounter.enemies_die,
        typed_dice={each.character_id: typed for each in order if (typed := _typed_initiative(each))},
        made={each.character_id: tuple(each.made) for each in order if each.made},
    )


class StoredEncounter(StoredFight):
    """One encounter's fight, with its order."""

    def __init__(self, encounter: "Encounter") -> None:
        self.campaign, self.encounter = encounter.campaign, encounter
        order = encounter.order()
        self.fight = load_fight(encounter, order)
        self.combatants = {each.character_id: each for each in order}
        self.characters = {each.character_id: each.character for each in order}

    def key(self, combatant_id: int) -> int:
        for key, combatant in self.combatants.items():
            if combatant.pk == combatant_id:
                return key
        raise Refusal("They are not in this encounter.", "turns")

    def group(self, combatant_id: int) -> list[Character]:
        """Returns the living members of this combatant's group."""
        members = (self.characters[key] for key in self.fight.members(self.key(combatant_id)))
        return [each for each in members if not each.sheet.dead]

    def party_facts(self) -> Event:
        """Returns how the heroes stand, for the encounter's chart. Earlier releases stored no `party_ap`."""
        heroes = [self.characters[key] for key in self.fight.order if self.characters[key].in_the_party]
        facts: Event = {"party": [[each.pk, each.hp, each.maximum_hp, each.status] for each in heroes]}
        if armor_points := self.campaign.ruleset.display.armor_points:
            facts["party_ap"] = [armor_points(each.sheet) for each in heroes]
        return facts

    def admit(self, entrants: Sequence[tuple[Character, float | None]], *, together: bool = False) -> None:
        characters = with_sheets(self.encounter.campaign, (character for character, _ in entrants))
        sheets = [(character.sheet, initiative) for character, initiative in entrants]
        result = turns.join(self.fight, sheets, together=together)
        self.characters |= {character.pk: character for character in characters}
        self.store(result)

    def store(self, result: Result) -> None:
        """Writes only what differs from the fight as it was."""
        self._store_combatants(result.fight)
        turn_changed = (result.fight.round, result.fight.turn) != (self.fight.round, self.fight.turn)
        self._store_encounter(result.fight, turn_changed=turn_changed)
        # Before the events, each of which records how secret its character is.
        self.meet_everyone()
        super().store(result)
        if result.turn_effects:
            self._reach_bystanders(result.turn_effects)

    def _reach_bystanders(self, rules: Iterable[Callable[[Any], Outcome[Any]]]) -> None:
        """The fight has played them on those who were at hand."""
        others = self.campaign.characters.filter(_BEARS_SOMETHING).exclude(pk__in=self.fight.sheets)
        if ids := list(others.values_list("pk", flat=True)):
            self.include(ids)
            for rule in rules:
                self.apply([rule(self.fight.sheets[pk]) for pk in ids])

    def meet_everyone(self) -> None:
        """The party has met whoever is in a running fight."""
        if self.encounter.state == State.RUNNING:
            for combatant in self.combatants.values():
                if combatant.character.is_unmet:
                    self.log.change(combatant.character, met=True)

    def _store_combatants(self, fight: Fight) -> None:
        for key in self.combatants.keys() - fight.initiatives.keys():
            self.log.change(self.combatants.pop(key), retired=True)
        places = {key: place for place, key in enumerate(fight.order)}
        # In the order of entry, which the ids of new rows keep.
        for key in fight.initiatives:
            columns = {
                "place": places[key],
                "initiative": fight.initiatives[key],
                "group": fight.groups.get(key),
                **_initiative_columns(fight.typed_dice.get(key)),
                "delaying": key in fight.delaying,
                "made": list(fight.made.get(key, ())),
            }
            if fight.round and not (self.fight.round and key in self.combatants):
                columns["in_ambush"] = self.characters[key].hidden
            if key in self.combatants:
                self.log.change(self.combatants[key], **columns)
            else:
                combatant = Combatant(encounter=self.encounter, character=self.characters[key], **columns)
                self.combatants[key] = self.log.create(combatant)

    def _store_encounter(self, fight: Fight, *, turn_changed: bool) -> None:
        encounter = self.encounter
        self.log.change(
            encounter,
            round=fight.round,
            turn_id=None if fight.turn is None else self.combatants[fight.turn].pk,
            turn_version=encounter.campaign.version if turn_changed else encounter.turn_version,
            done_places=[place for place, key in enumerate(fight.order) if key in fight.done],
            awaits_initiative=fight.awaits_initiative,
            enemies_die=fight.kept_die,
        )

    def _store_outcome(self, outcome: Outcome[Any]) -> None:
        if self.encounter.state == State.PREPARED:
            outcome = replace(outcome, events=tuple(event | {"secret": True} for event in outcome.events))
        super()._store_outcome(outcome)

    def _store_event(self, event: Event) -> None:
        super()._store_event(event | self.party_facts() if event["kind"] == "round" else event)


def _typed_initiative(combatant: Combatant) -> Typed:
    return combatant.initiative_die if combatant.initiative_total is None else Total(combatant.initiative_total)


def _initiative_columns(typed: Typed) -> dict[str, int | None]:
    if isinstance(typed, Total):
        return {"initiative_die": None, "initiative_total": typed.value}
    return {"initiative_die": typed, "initiative_total": None}
