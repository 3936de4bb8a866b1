"""One simulated fight as it stands, and the moves that can be made in it."""

from collections.abc import Sequence

from engine.attacks.attack import Attack
from engine.fields import Values
from engine.fight import turns
from engine.fight.fight import Fight, Result
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet import durations
from engine.sheet.helping import HELPER
from engine.sheet.lasting import Effect
from engine.sheet.sheet import Role, Sheet


class Board:
    """Every move is one of the `Fight`'s own. Beside it, the board counts who has fallen and the scars."""

    def __init__(self, fight: Fight) -> None:
        # Whoever has the turn has yet to act.
        sheets = {key: sheet.but(shots=()) if sheet.shots else sheet for key, sheet in fight.sheets.items()}
        self.fight = fight.but(sheets=sheets, made={})
        self._is_out = fight.ruleset.tactics.is_out
        self._party = {key for key in fight.order if sheets[key].of_the_party}
        self._enemies = set(fight.order) - self._party
        # The keys of those who are out of the fight, and of all who have been at any moment.
        self.down = {key for key, sheet in sheets.items() if not self.is_up(sheet)}
        self.fallen = set(self.down)
        # Those of them who are alive.
        self._lying = {key for key in self.down if not sheets[key].dead}
        self.scars = 0
        self._turn_has_ended = False

    def is_up(self, sheet: Sheet) -> bool:
        return sheet.conscious and not self._is_out(sheet)

    def in_order(self) -> list[Sheet]:
        return [self.fight.sheets[key] for key in self.fight.order]

    def has_anyone_up(self, *, of_the_party: bool) -> bool:
        return not (self._party if of_the_party else self._enemies) <= self.down

    def standing(self, *, of_the_party: bool) -> list[Sheet]:
        """Returns those of one side who are still in the fight."""
        sheets, up = self.fight.sheets, (self._party if of_the_party else self._enemies) - self.down
        return [sheets[key] for key in self.fight.order if key in up]

    def lying(self, *, of_the_party: bool) -> list[Sheet]:
        """Returns those of one side who are out of the fight, and alive."""
        if not (self._lying and (lying := self._lying & (self._party if of_the_party else self._enemies))):
            return []
        return [self.fight.sheets[key] for key in self.fight.order if key in lying]

    def dying_heroes(self) -> list[Sheet]:
        return [sheet for sheet in self.lying(of_the_party=True) if sheet.dying and sheet.role is Role.HERO]

    def turns_between(self, key: int, later: int) -> int:
        """Returns how many turns come after one combatant's and before another's next."""
        order = [each for each in self.fight.order if each == key or self.fight.sheets[each].takes_turns]
        return (order.index(later) - order.index(key) - 1) % len(order)

    def end_turn(self) -> None:
        """Ends the turn ahead of `pass_turn`, for what comes between two turns."""
        self.take(turns.end_current_turn(self.fight))
        self._turn_has_ended = True

    def pass_turn(self) -> None:
        """Starts the fight, rolls the initiative that a round awaits, or gives the next turn."""
        fight = self.fight
        if not fight.round:
            result = turns.start(fight)
        elif fight.awaits_initiative:
            result = turns.roll_initiative(fight, {})
        else:
            result = turns.pass_turn(fight) if self._turn_has_ended else turns.next_turn(fight)
        self.take(result)
        if result.fight.sheets is not fight.sheets:
            self._note_brief_falls(result)
        self._turn_has_ended = False

    def attack(
        self,
        attacker: int,
        attack: Attack,
        targets: list[int],
        others: Sequence[tuple[int, Attack]] = (),
        *,
        adding: Sequence[str] = (),
        level: int | None = None,
    ) -> None:
        joining = [(key, own.name) for key, own in others]
        try:
            self.take(self.fight.attack(attacker, attack.name, targets, {}, others=joining, adding=adding, level=level))
        except Refusal as refusal:
            # A sheet holds only so many conditions. The table would be refused the attack too.
            if refusal.rule != "conditions":
                raise

    def perform(self, name: str, target: int, helper: int | None = None, values: Values | None = None) -> None:
        by = {} if helper is None else {HELPER.name: helper}
        self.take(self.fight.perform(name, [target], {**(values or {}), **by}))

    def end_harmful_effects(self) -> None:
        def is_harmful(lasting: durations.Lasting) -> bool:
            return isinstance(lasting, Effect) and not lasting.heals

        self.take(self.fight.apply(durations.end_where(sheet, is_harmful) for sheet in self.in_order()))

    def finish_the_heroes(self) -> None:
        living = [sheet for sheet in self.in_order() if sheet.role is Role.HERO and not sheet.dead]
        self.take(self.fight.apply(Outcome(sheet.killed()) for sheet in living))

    def hesitate(self, sheet: Sheet) -> None:
        """They lose their turn. Only a board that is being watched has anything to do."""

    def take(self, result: Result) -> None:
        self.fight = result.fight
        for each in result.happened:
            if isinstance(each, Outcome):
                if not self.is_up(each.sheet) or each.sheet.key in self.down:
                    self._note_a_fall_or_rise(each.sheet)
                if each.scar and each.sheet.role is Role.HERO:
                    self.scars += 1

    def _note_brief_falls(self, result: Result) -> None:
        """As a turn starts, one ongoing effect can drop someone and the next wake them. See `telling_a_fall`."""
        for each in result.happened:
            if isinstance(each, Outcome) and any(event["kind"] == "status" for event in each.events):
                self.fallen.add(each.sheet.key)

    def _note_a_fall_or_rise(self, sheet: Sheet) -> None:
        self.down.discard(sheet.key)
        self._lying.discard(sheet.key)
        if not self.is_up(sheet):
            self.down.add(sheet.key)
            self.fallen.add(sheet.key)
            if not sheet.dead:
                self._lying.add(sheet.key)
