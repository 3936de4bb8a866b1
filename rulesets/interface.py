"""The whole of what the rest of Scarbook knows about a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from pydantic import TypeAdapter

from rulesets.dice import Handful
from rulesets.display import Line, Offer, Summary
from rulesets.fields import Choices, Field, Kind, clean
from rulesets.play import Event, Outcome, Refusal, RestPlan, S, Table
from rulesets.sheet import Role, Sheet, Status

Values = Mapping[str, Any]

# Play takes numbers such as wounds far past what may be typed. No sheet in a roster or an archive passes this.
MOST_IN_PLAY = 10**9

SHARES = {"half": 0.5, "double": 2}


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
    # Its chances in words, given the values so far and the sheets of those who might help.
    odds: Callable[[Any, Table, Values, Sequence[Any]], str] = lambda sheet, table, values, others: ""

    @property
    def helper(self) -> Field | None:
        return next((field for field in self.fields if field.kind is Kind.HELPER), None)

    def play(
        self, targets: Sequence[Sheet], table: Table, values: Values, shares: Mapping[int, str] | None = None
    ) -> list[Outcome[Any]]:
        """One outcome for each target that is not skipped. A refusal for any of them is a refusal for all.

        Dice are rolled once for them all. `shares` names, by key, those who get "half" or "double" the amount.
        """
        working = ""
        if isinstance(values.get("amount"), Handful):
            amount, working = values["amount"].roll(table.dice)
            values = {**values, "amount": amount}
        values = clean(self.fields, values)
        self.check(values)
        if not targets or (len(targets) > 1 and not self.several):
            raise Refusal("Choose a target.")
        excuses = [self._excuse(sheet, values) for sheet in targets]
        if all(excuses):
            raise Refusal(" ".join(excuses), "refusals")
        left = (sheet for sheet, excuse in zip(targets, excuses, strict=True) if not excuse)
        return [self._on(sheet, table, values, (shares or {}).get(sheet.key, ""), working) for sheet in left]

    def _on(self, sheet: Sheet, table: Table, values: Values, share: str, working: str) -> Outcome[Any]:
        if share in SHARES and "amount" in values:
            working = f"{working}; {share}" if working else f"{share.capitalize()} {values['amount']}"
            values = {**values, "amount": int(values["amount"] * SHARES[share])}
        outcome = self.rule(sheet, table, **values)
        if not working:
            return outcome
        return replace(outcome, events=(outcome.events[0] | {"sum": working}, *outcome.events[1:]))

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
    # The columns that a spreadsheet may have beyond `character_fields`. They must take any value that play can give.
    roster_fields: tuple[Field, ...]
    # The columns that hold two values, by their headings.
    roster_pairs: Mapping[str, tuple[str, str]]
    # Returns a new sheet with the values of `roster_fields` set.
    already_hurt: Callable[[S, Values], S]
    actions: tuple[Action, ...]

    enter: Callable[[S], S] = lambda sheet: sheet
    start_turn: Callable[[S, Table], Outcome[S]]
    end_round: Callable[[S], Outcome[S]] = Outcome
    wait: Callable[[S, int], Outcome[S]] = lambda sheet, hours: Outcome(sheet)
    # Also answers how many of the days did any good.
    rest: Callable[[S, Table, int, RestPlan], tuple[Outcome[S], int]]
    # The numbers that rest can move, by their labels.
    mendable: Callable[[S], dict[str, int]]

    time_to_recover: Callable[[S, Table], str]

    offers: Callable[[S, Table, Sequence[S]], Iterator[Offer]]
    summary: Callable[[S, Table], Summary]
    tell: Callable[[Event], Line | None]
    # The fields that a scene can expect, with their types, and their values for a sheet.
    reported: Mapping[str, Any]
    report: Callable[[S], dict[str, Any]]

    @cached_property
    def json(self) -> TypeAdapter[S]:
        return TypeAdapter(self.sheet)

    @cached_property
    def _actions(self) -> dict[str, Action]:
        return {action.name: action for action in self.actions}

    def action(self, name: str) -> Action:
        if name not in self._actions:
            raise Refusal(f"{self.game} has no “{name}”.")
        return self._actions[name]

    def new_sheet(self, values: Values) -> S:
        return self.create(clean(self.fields_for(values.get("role")), values))

    def from_roster(self, values: Values) -> S:
        hurt = {field.name: values[field.name] for field in self.roster_fields if field.name in values}
        return self.already_hurt(self.new_sheet({name: values[name] for name in values.keys() - hurt.keys()}), hurt)

    def stored(self, sheet: S) -> dict[str, Any]:
        values: dict[str, Any] = self.json.dump_python(sheet, mode="json", exclude={"key", "tags"})
        return values

    def fields_for(self, role: object) -> tuple[Field, ...]:
        """What a new character is asked for. An NPC or minion can do without scores."""
        if role not in (Role.NPC, Role.MINION):
            return self.character_fields
        return tuple(
            field.but(required=False, default=field.low) if field.required and field.kind is Kind.NUMBER else field
            for field in self.character_fields
        )

    def likeness(self, sheet: S) -> dict[str, Any]:
        """The values that would make an unhurt copy."""
        # Of something that is spent, such as fate, the copy has the maximum.
        values = {
            each.name: getattr(sheet, f"max_{each.name}", getattr(sheet, each.name)) for each in self.character_fields
        }
        return values | {"role": sheet.role.value}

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
