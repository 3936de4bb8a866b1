"""An encounter's initiative, and who acts when."""

from typing import TYPE_CHECKING

from campaign.models import Member
from characters.models import Character
from combat.models.combatant import OPEN, State
from engine.dice.dice import Total
from engine.fight import turns
from engine.fight.initiative import TypedInitiative, move, set_initiative, type_die
from engine.refusal import Refusal

if TYPE_CHECKING:
    from combat.models.encounter import Encounter


class TurnOrder:
    def __init__(self, encounter: "Encounter") -> None:
        self.encounter = encounter

    def type_initiative_die(
        self, character: Character, die: int | Total, *, by: Member | None, seen: int | None = None
    ) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            self._require_same_round(seen)
            stored.store(type_die(stored.fight, character.pk, die))

    def roll_initiative(self, typed: TypedInitiative, *, by: Member | None, seen: int | None = None) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            self._require_same_round(seen)
            stored.land_held_attacks()
            stored.store(turns.roll_initiative(stored.fight, typed))

    def _require_same_round(self, seen: int | None) -> None:
        """`seen` is the `turn_version` at which a page asked for dice. If no round awaits any, the rules refuse."""
        if self.encounter.awaits_initiative and seen not in (None, self.encounter.turn_version):
            raise Refusal("That initiative was for another round. Roll again for this one.")

    def reroll(self, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.PREPARED, State.RUNNING) as stored:
            if stored.fight.awaits_initiative:
                stored.land_held_attacks()
            stored.store(turns.reroll(stored.fight))

    def set_initiative(self, combatant_id: int, initiative: float, *, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            stored.store(set_initiative(stored.fight, stored.key(combatant_id), initiative))

    def move(self, combatant_id: int, *, earlier: bool, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            stored.store(move(stored.fight, stored.key(combatant_id), earlier=earlier))

    def give_turn(self, combatant_id: int, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            stored.land_held_attacks()
            stored.store(turns.give_turn(stored.fight, stored.key(combatant_id)))

    def delay(self, combatant_id: int, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            stored.land_held_attacks()
            stored.store(turns.delay(stored.fight, stored.key(combatant_id)))

    def step_in(self, combatant_id: int, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            stored.land_held_attacks()
            stored.store(turns.act_now(stored.fight, stored.key(combatant_id)))
