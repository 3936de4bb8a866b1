"""A fight as a value. The functions of `turns` and `initiative` take one, and return the next with what happened."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, Self

from engine.action import Action, Shares
from engine.attacks.making import make_attack
from engine.attacks.preparing import find_attack, prepare
from engine.attacks.rules import Swing
from engine.checks.held_attack import made_or_held
from engine.context import Context
from engine.copying import Copyable
from engine.dice.dice import Total
from engine.fields import Values
from engine.outcome import Event, Outcome, as_they_fell
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet

P = ParamSpec("P")


@dataclass(frozen=True, kw_only=True)
class Fight(Copyable):
    """Characters are named by the keys of their sheets. Outside an encounter it has sheets, and no order."""

    ruleset: Ruleset[Any] = field(repr=False)
    context: Context = field(repr=False)
    # The combatants', and those of any bystanders whom an action touches.
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    # Each combatant's, in the order in which they entered, which breaks ties. None until it is typed or rolled.
    initiatives: Mapping[int, float | None] = field(default_factory=dict)
    # The number of each one's group, for creatures that were added together. They stand together in the order.
    groups: Mapping[int, int] = field(default_factory=dict)
    # 0 until the fight starts.
    round: int = 0
    # In a group's turn, any one of its members: see `acting`.
    turn: int | None = None
    # Their turn has started in this round, or has gone past them while they could not take it.
    done: frozenset[int] = frozenset()
    # They are done too, but can still step in to finish their turn.
    delaying: frozenset[int] = frozenset()
    awaits_initiative: bool = False
    # The initiative die that those who join later share: see `Roller`.
    kept_die: int | None = None
    # The initiative dice or totals that players have typed for the round that awaits them.
    typed_dice: Mapping[int, int | Total] = field(default_factory=dict)
    # The names of the attacks that each has made in this turn. Those who delay keep theirs.
    made: Mapping[int, tuple[str, ...]] = field(default_factory=dict)

    def combatant(self, key: int) -> Sheet:
        if key not in self.initiatives:
            raise Refusal("They are not in this encounter.", "turns")
        return self.sheets[key]

    def members(self, key: int) -> tuple[int, ...]:
        """Returns everyone in this combatant's group, in order. Someone who has none is alone."""
        if key not in self.groups:
            return (key,)
        return tuple(other for other in self.order if self.groups.get(other) == self.groups[key])

    @property
    def acting(self) -> tuple[int, ...]:
        """Those whose turn it is, in order: of a group, the members who can take one."""
        if self.turn is None:
            return ()
        if self.turn not in self.groups:
            return (self.turn,)
        return tuple(key for key in self.members(self.turn) if self.sheets[key].takes_turns) or (self.turn,)

    def next_to_act(self) -> int | None:
        """Returns the first in the order who is not done and can take a turn."""
        for key in self.order:
            if key not in self.done and self.sheets[key].takes_turns:
                return key
        return None

    def perform(self, name: str, targets: Sequence[int], values: Values, shares: Shares | None = None) -> "Result":
        """Takes one of the game's actions. The characters among its values are given by key."""
        action = self.ruleset.action(name)
        sheets = [self.sheets[key] for key in dict.fromkeys(targets)]
        result = Result(self)
        for key, own_values in action.divide_among(sheets, self.context, values, shares).items():
            result = result.then(Fight._perform_on, action, key, own_values)
        return result

    def _perform_on(self, action: Action, key: int, values: Values) -> "Result":
        named = {field: self.sheets[other] for field, other in action.characters_in(values).items()}
        outcome = action.apply_checked(self.sheets[key], self.context, {**values, **named})
        if action.actor_field and (actor := named.get(action.actor_field.name)):
            outcome = outcome.involving(actor)
        return self.apply([outcome])

    def swing(
        self,
        attacker: int,
        name: str,
        targets: Sequence[int],
        values: Values,
        others: Sequence[tuple[int, str]] = (),
        **dice: Any,
    ) -> Swing:
        """Returns an attack as it would be made, or refuses it.

        `others` join it, each with the name of theirs. `dice` are any more of a `Swing`'s fields.
        """
        sheets, sheet = self.sheets, self.sheets[attacker]
        swing = Swing(
            attacker=sheet,
            attack=find_attack(sheet, name),
            targets=[sheets[key] for key in dict.fromkeys(targets)],
            context=self.context,
            values=values,
            turn="" if self.turn is None else f"{self.round} {sheets[self.turn].name}",
            made=self.made_by(attacker),
            combatants=lambda: (sheets[key] for key in self.order),
            others=[(sheets[key], find_attack(sheets[key], own)) for key, own in others] if others else (),
            **dice,
        )
        return prepare(self.ruleset, swing)

    def attack(self, attacker: int, name: str, targets: Sequence[int], values: Values, **dice: Any) -> "Result":
        return make_attack(self, self.swing(attacker, name, targets, values, **dice))

    def made_by(self, key: int) -> tuple[str, ...]:
        """Returns the names of their attacks and riders in this turn, with any that wait for saves."""
        made, held = self.made.get(key, ()), self.sheets[key].held
        return made_or_held(made, held) if held and self.turn is not None and key in self.initiatives else made

    def having_made(self, key: int, attack: str) -> Self:
        if self.turn is None or key not in self.initiatives:
            return self
        return self.but(made={**self.made, key: (*self.made.get(key, ()), attack)})

    def apply(self, outcomes: Iterable[Outcome[Any]]) -> "Result":
        return Result(self).applying(outcomes)


def _wakes_a_combatant(fight: Fight, before: Sheet, outcome: Outcome[Any]) -> bool:
    if before.conscious or before.dead or not outcome.sheet.conscious:
        return False
    # The GM's word triggers nothing.
    is_corrected = any(event["kind"] == "corrected" for event in outcome.events)
    return fight.round > 0 and before.key in fight.initiatives and not is_corrected


def _one_by_one(outcomes: Iterable[Outcome[Any]]) -> list[Outcome[Any]]:
    """Returns outcomes for one sheet each."""
    single = []
    for outcome in outcomes:
        if outcome.others:
            single += [replace(outcome, others=()), *(other.involving(outcome.sheet) for other in outcome.others)]
        else:
            single.append(outcome)
    return single


@dataclass(slots=True)
class Result:
    """The fight afterwards, and what happened, in order: outcomes for one sheet, and events about the whole fight."""

    fight: Fight
    happened: tuple[Outcome[Any] | Event, ...] = ()
    # The rules that it played on everyone. They are for those whose sheets the fight does not hold, too.
    side_effects: tuple[Callable[[Any], Outcome[Any]], ...] = ()
    # The same for what the passing of turns did, which matters only to those with shots, conditions or effects.
    turn_effects: tuple[Callable[[Any], Outcome[Any]], ...] = ()

    def then(self, step: Callable[Concatenate[Fight, P], "Result"], *args: P.args, **kwargs: P.kwargs) -> "Result":
        return self.followed_by(step(self.fight, *args, **kwargs))

    def followed_by(self, later: "Result") -> "Result":
        return Result(
            later.fight,
            self.happened + later.happened,
            self.side_effects + later.side_effects,
            self.turn_effects + later.turn_effects,
        )

    def applying(self, outcomes: Iterable[Outcome[Any]]) -> "Result":
        """Takes each outcome's sheet, and then plays the side effects. What changed nothing is left out."""
        fight, sheets, happened = self.fight, self.fight.sheets, self.happened
        side_effects, woken = [], []
        for outcome in _one_by_one(outcomes):
            sheet = outcome.sheet
            before = sheets[sheet.key]
            if sheet is before and not outcome.events:
                continue
            if sheet.owed:
                sheet = sheet.without_lapsed_rolls()
                outcome = Outcome(sheet, outcome.events, outcome.scar)
            happened += (outcome,)
            if sheet is not before:
                sheets = {**sheets, sheet.key: sheet}
                # One ongoing effect can drop them and the next wake them, and the fall still counts.
                if rule := fight.ruleset.side_effect(before, as_they_fell(outcome) if before.effects else sheet):
                    side_effects.append(rule)
                if sheet.status is not before.status and _wakes_a_combatant(fight, before, outcome):
                    woken.append(sheet.key)
        if happened is self.happened:
            return self
        if sheets is not fight.sheets:
            fight = fight.but(sheets=sheets)
        result = Result(fight, happened, (*self.side_effects, *side_effects), self.turn_effects)
        for rule in side_effects:
            result = result.applying([rule(each) for each in result.fight.sheets.values() if not each.dead])
        for key in woken:
            sheet, is_their_turn = result.fight.sheets[key], fight.turn in fight.members(key)
            result = result.applying([fight.ruleset.turns.wake_in_fight(sheet, fight.context, is_their_turn)])
        return result
