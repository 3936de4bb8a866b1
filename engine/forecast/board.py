"""One simulated fight as it stands, and the moves that can be made in it."""

from collections.abc import Sequence

from engine.attacks.attack import Attack
from engine.fields import Values
from engine.fight import turns
from engine.fight.fight import Fight, Result
from engine.forecast.fighter import as_played
from engine.outcome import Outcome
from engine.sheet import durations
from engine.sheet.helping import HELPER
from engine.sheet.lasting import Effect
from engine.sheet.sheet import Role, Sheet


class Board:
    """Every move is one of the `Fight`'s own. Beside it, the board counts who has fallen and the scars."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight.but(sheets={key: as_played(sheet) for key, sheet in fight.sheets.items()})
        # The keys of all who have been out of the fight at any moment.
        self.fallen = {key for key, sheet in fight.sheets.items() if not self.is_up(sheet)}
        self.scars = 0

    def is_up(self, sheet: Sheet) -> bool:
        return sheet.conscious and not self.fight.ruleset.tactics.is_out(sheet)

    def in_order(self) -> list[Sheet]:
        return [self.fight.sheets[key] for key in self.fight.order]

    def standing(self, *, of_the_party: bool) -> list[Sheet]:
        """Returns those of one side who are still in the fight."""
        return [sheet for sheet in self.in_order() if sheet.of_the_party == of_the_party and self.is_up(sheet)]

    def dying_heroes(self) -> list[Sheet]:
        return [sheet for sheet in self.in_order() if sheet.dying and sheet.role is Role.HERO]

    def pass_turn(self) -> None:
        """Starts the fight, rolls the initiative that a round awaits, or gives the next turn."""
        fight = self.fight
        if not fight.round:
            self.take(turns.start(fight))
        elif fight.awaits_initiative:
            self.take(turns.roll_initiative(fight, {}))
        else:
            self.take(turns.next_turn(fight))

    def attack(
        self, attacker: int, attack: Attack, targets: list[int], others: Sequence[tuple[int, Attack]] = ()
    ) -> None:
        joining = [(key, own.name) for key, own in others]
        self.take(self.fight.attack(attacker, attack.name, targets, {}, others=joining))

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
                if not self.is_up(each.sheet):
                    self.fallen.add(each.sheet.key)
                if each.scar and each.sheet.role is Role.HERO:
                    self.scars += 1
