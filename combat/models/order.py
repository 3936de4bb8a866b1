"""The order of turns while one action works on it: who goes where, and how the turn passes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from campaign.models import Recording
from characters.models import Character
from combat.models.combatant import Combatant, State
from rulesets import conditions, turns
from rulesets.fields import INITIATIVE
from rulesets.play import Outcome, Refusal

if TYPE_CHECKING:
    from combat.models.encounter import Encounter

MOST_COMBATANTS = 200

# Initiative dice, by whose they are.
Rolls = Mapping[str, int | None]


class Order:
    def __init__(self, encounter: "Encounter", log: Recording) -> None:
        self.encounter, self.log = encounter, log
        self.ruleset, self.table = encounter.campaign.ruleset, encounter.campaign.table
        self.combatants = encounter.order()

    def find(self, combatant_id: int | None) -> Combatant:
        for combatant in self.combatants:
            if combatant.pk == combatant_id:
                return combatant
        raise Refusal("They are not in this encounter.", "turns")

    def after(self, combatant: Combatant) -> list[Combatant]:
        return self.combatants[self.combatants.index(combatant) + 1 :]

    def tell(self, combatant: Combatant, kind: str, **facts: object) -> None:
        secret = {"secret": True} if self.encounter.state == State.PREPARED else {}
        combatant.character.tell(self.log, {"kind": kind, **facts, **secret})

    def party(self) -> list[list[Any]]:
        """How the heroes stand, for the encounter's chart."""
        heroes = (combatant.character for combatant in self.combatants if combatant.character.in_the_party)
        return [[hero.pk, hero.hp, hero.max_hp, hero.status] for hero in heroes]

    def require_room(self, more: int) -> None:
        if len(self.combatants) + more > MOST_COMBATANTS:
            raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.", field="count")

    def admit(self, entrants: Sequence[tuple[Character, int | None]]) -> None:
        self.require_room(len(entrants))
        inside = {combatant.character_id for combatant in self.combatants}
        if twice := next((each for each, _ in entrants if each.pk in inside), None):
            raise Refusal(f"{twice} is in this encounter already.", "turns")
        new = []
        for character, initiative in entrants:
            combatant = Combatant(
                encounter=self.encounter, character=character, initiative=INITIATIVE.clean(initiative)
            )
            new.append(self.log.create(combatant))
        if self.encounter.state != State.PREPARED:
            self.enter(new, telling="joined")
        for combatant, (_, typed) in zip(new, entrants, strict=True):
            if typed is not None or self.encounter.state == State.PREPARED:
                self.tell(combatant, "joined")
        self.slot(new)

    def enter(self, entering: Sequence[Combatant], telling: str = "initiative") -> list[Combatant]:
        """They step into the fight. Answers those who had no initiative, and have rolled it now."""
        # The die that the enemies have serves their reinforcements too.
        unrolled = [combatant for combatant in entering if combatant.initiative is None]
        self._roll(unrolled, {}, {turns.ENEMIES: self.encounter.enemies_die}, telling)
        for combatant in entering:
            combatant.character.apply(self.log, Outcome(self.ruleset.enter(combatant.character.sheet)))
        return unrolled

    def _roll(self, rolling: Sequence[Combatant], typed: Rolls, known: Rolls, telling: str) -> None:
        sheets = [combatant.character.sheet for combatant in rolling]
        dice = turns.initiative_dice(sheets, self.ruleset.initiative_die, self.table.dice, {**known, **typed})
        for combatant, sheet, die in zip(rolling, sheets, dice, strict=True):
            roller = turns.roller(sheet)
            if roller == turns.ENEMIES:
                self.log.change(self.encounter, enemies_die=die or None)
            self.log.change(combatant, initiative=die + sheet.initiative_bonus)
            self.tell(combatant, telling, initiative=combatant.initiative, die=die, typed=bool(typed.get(roller)))

    def reroll(self, typed: Rolls) -> None:
        living = (each for each in self.combatants if not each.character.sheet.dead)
        self._roll(sorted(living, key=lambda each: not each.character.is_hero), typed, {}, "initiative")
        self.slot(self.combatants)

    def slot(self, moving: Sequence[Combatant]) -> None:
        """Put these where their initiative belongs, and leave the GM's own moves as they are."""
        order = [combatant for combatant in self.combatants if combatant not in moving]
        for combatant in moving:
            later = (index for index, other in enumerate(order) if other.rank > combatant.rank)
            order.insert(next(later, len(order)), combatant)
        self._arrange(order)

    def put(self, combatant: Combatant, index: int) -> None:
        order = [other for other in self.combatants if other is not combatant]
        self._arrange([*order[:index], combatant, *order[index:]])

    def _arrange(self, order: list[Combatant]) -> None:
        self.combatants = order
        for place, combatant in enumerate(order):
            self.log.change(combatant, place=place)

    def end_turn(self, combatant: Combatant) -> None:
        combatant.character.apply(self.log, conditions.turn_ends(combatant.character.sheet))

    def pass_to(self, still_to_act: Iterable[Combatant]) -> None:
        """To the first of these who can have a turn, or else to a new round."""
        if following := first_able(still_to_act):
            return self.give(following)
        for combatant in self.combatants:
            if combatant.delaying:
                self.log.change(combatant, delaying=False)
                self.end_turn(combatant)
            combatant.character.apply(self.log, self.ruleset.end_round(combatant.character.sheet))
        self.new_round()
        asks = bool(self.table.settings.get("reroll_initiative") and first_able(self.combatants))
        self.give(None if asks else first_able(self.combatants))
        return self.log.change(self.encounter, awaits_initiative=asks)

    def new_round(self) -> None:
        self.log.change(self.encounter, round=self.encounter.round + 1)
        self.log.tell("round", round=self.encounter.round, party=self.party())

    def give(self, combatant: Combatant | None, *, starting: bool = True) -> None:
        encounter = self.encounter
        self.log.change(
            encounter, turn_id=combatant and combatant.pk, beat=encounter.campaign.version, awaits_initiative=False
        )
        if combatant:
            self.tell(combatant, "turn")
            # The turn of someone who delayed has started once already.
            if starting and not combatant.delaying:
                combatant.character.apply(self.log, self.ruleset.start_turn(combatant.character.sheet, self.table))
            self.log.change(combatant, delaying=False)


def first_able(combatants: Iterable[Combatant]) -> Combatant | None:
    return next((each for each in combatants if turns.takes_turns(each.character.sheet)), None)
