"""The whole of what the rest of Scarbook knows about a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from pydantic import TypeAdapter

from rulesets.display import Line, Offer, Summary
from rulesets.fields import Choices, Field, Kind, clean
from rulesets.play import Event, Outcome, Refusal, RestPlan, S, Table
from rulesets.sheet import Sheet, Status

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Action:
    """Something done to a character: `rule(sheet, table, **values)` gives the outcome or refuses."""

    name: str
    label: str
    rule: Callable[..., Outcome[Any]]
    fields: tuple[Field, ...] = ()
    gm_only: bool = False
    several: bool = False
    on_the_dead: bool = False
    # Why this action passes over a character, if it does.
    passes_over: Callable[[Sheet, Values], str] = lambda sheet, values: ""
    # Refuses values that make no sense together, whoever the target is.
    check: Callable[[Values], None] = lambda values: None

    @property
    def helper(self) -> Field | None:
        return next((field for field in self.fields if field.kind is Kind.HELPER), None)

    def play(self, targets: Sequence[Sheet], table: Table, values: Values) -> list[Outcome[Any]]:
        """One outcome for each target that is not skipped. A refusal for any of them is a refusal for all."""
        values = clean(self.fields, values)
        self.check(values)
        if not targets or (len(targets) > 1 and not self.several):
            raise Refusal("Choose a target.")
        excuses = [self._excuse(sheet, values) for sheet in targets]
        if all(excuses):
            raise Refusal(" ".join(excuses), "refusals")
        return [self.rule(sheet, table, **values) for sheet, excuse in zip(targets, excuses, strict=True) if not excuse]

    def _excuse(self, sheet: Sheet, values: Values) -> str:
        if sheet.dead and not self.on_the_dead:
            return f"{sheet.name} is dead."
        return self.passes_over(sheet, values)


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S]):
    id: str
    label: str
    game: str  # rulesets of one game share a sheet, so a campaign can move between them
    sheet: type[S]
    settings: tuple[Field, ...]
    status_words: Mapping[Status, str]
    uses_genres: bool = False
    uses_scars: bool = False
    initiative_die: int = 0  # 0: the character's initiative bonus is their initiative
    rest_focus: Choices = ()

    character_fields: tuple[Field, ...]
    create: Callable[[Values], S]
    correction_fields: tuple[Field, ...]
    amend: Callable[[S, Table, Values], S]
    actions: tuple[Action, ...]

    enter: Callable[[S], S] = lambda sheet: sheet
    start_turn: Callable[[S, Table], Outcome[S]]
    end_round: Callable[[S], Outcome[S]] = Outcome
    wait: Callable[[S, int], Outcome[S]] = lambda sheet, hours: Outcome(sheet)
    # Also answers how many of the days did any good.
    rest: Callable[[S, Table, int, RestPlan], tuple[Outcome[S], int]]
    # The numbers that rest can move, by their labels.
    mendable: Callable[[S], dict[str, int]]

    offers: Callable[[S, Table, Sequence[S]], Iterator[Offer]]
    summary: Callable[[S, Table], Summary]
    tell: Callable[[Event], Line | None]
    # The fields that a scene can expect, with their types, and their values for a sheet.
    reported: Mapping[str, Any]
    report: Callable[[S], dict[str, Any]]

    @cached_property
    def json(self) -> TypeAdapter[S]:
        return TypeAdapter(self.sheet)

    def action(self, name: str) -> Action:
        for action in self.actions:
            if action.name == name:
                return action
        raise Refusal(f"{self.game} has no “{name}”.")

    def new_sheet(self, values: Values) -> S:
        return self.create(clean(self.character_fields, values))

    def correct(self, sheet: S, table: Table, values: Values) -> Outcome[S]:
        """The GM's word: set these values, trigger nothing, and tell of all that moved."""
        changes = clean((field for field in self.correction_fields if field.name in values), values)
        after = self.amend(sheet, table, changes)
        moved = [
            [field.label, getattr(sheet, field.name), getattr(after, field.name)]
            for field in self.correction_fields
            if field.name != "status" and getattr(sheet, field.name) != getattr(after, field.name)
        ]
        return Outcome(after, ({"kind": "corrected", "changes": moved},))
