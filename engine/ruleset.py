"""All that the rest of Scarbook knows about a game. See docs/rulesets.md."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from engine.action import Action
from engine.attacks.fields import attack_offers
from engine.attacks.rules import AttackRules
from engine.bestiary.bestiary import Bestiary
from engine.checks.asking import CheckRules, check_actions, check_offer, d20_checks
from engine.context import Table
from engine.counters.spending import for_a_copy, in_order
from engine.display import Budget, Line, Offer, Summary
from engine.fields import Field, Kind, Values, clean
from engine.forecast.tactics import Tactics
from engine.outcome import Event, Outcome, happened
from engine.refusal import Refusal
from engine.rest.rates import GenreTable
from engine.sheet.advancement import Advancement
from engine.sheet.owed import dying_or_owing
from engine.sheet.sheet import Role, S, Sheet, Status

if TYPE_CHECKING:
    from pydantic import TypeAdapter


@dataclass(frozen=True)
class Roller:
    """Whose initiative die it is. Combatants with the same key share one."""

    key: str
    label: str
    # Whether those who join later use the same result. A fight keeps one such die.
    kept: bool = False


def own_die(sheet: Sheet) -> Roller:
    return Roller(f"{sheet.role}{sheet.key}", f"{sheet.name}'s die")


@dataclass(frozen=True, kw_only=True)
class Initiative:
    """How a game orders a fight: by a die plus a bonus, highest first."""

    # Returns the die's sides, or 0 if the bonus alone decides.
    sides: Callable[[Table], int] = lambda table: 0
    bonus: Callable[[Any], int] = lambda sheet: sheet.initiative_bonus
    # Returns 1 if the app keeps the higher of two dice for them, or -1 for the lower.
    edge: Callable[[Any], int] = lambda sheet: 0
    roller: Callable[[Any], Roller] = own_die
    each_round: Callable[[Table], bool] = lambda table: False
    # Without this, pages neither ask for an initiative nor show one.
    has_numbers: bool = True


@dataclass(frozen=True)
class RestPlan:
    """What one player chose for a rest, and the dice that they rolled for it."""

    focus: str = ""
    rolls: tuple[int, ...] = ()
    # Whether they take what `Rest.extra` offers.
    extra: bool = False


@dataclass(frozen=True)
class Rest:
    """A kind of rest: `rule(sheet, table, days, plan)` returns the outcome, and how many of the days did any good."""

    name: str
    label: str
    rule: Callable[[Any, Table, int, RestPlan], tuple[Outcome[Any], int]]
    # Returns how long it takes. Without this, it takes as many days as the GM says.
    hours: Callable[[Table], int] | None = None
    # What each who rests may choose between.
    focus: Field | None = None
    # Returns the label of something more that they could have done meanwhile, such as "Repair armor".
    extra: Callable[[Any], str] = lambda sheet: ""
    # For a rest in which dice can matter: returns whether its form asks for them.
    takes_dice: Callable[[Table], bool] | None = None
    # Returns whether so many days of it give back attacks' uses and nightly counters. One that takes hours never does.
    gives_back_uses: Callable[[Any, Table, int], bool] = lambda sheet, table, days: True
    # Returns a line for the top of its form.
    hint: Callable[[Table], str] = lambda table: ""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S]):
    id: str
    label: str
    # Rulesets of one game share a sheet, so a campaign can move between them.
    game: str
    # One line, for choosing between the games.
    blurb: str = ""
    sheet: type[S]
    status_words: Mapping[Status, str]

    # What a GM sets for the campaign. With genres or a scar table, it starts with copies of them to edit.
    settings: tuple[Field, ...] = ()
    # Those that the form for a new campaign asks for, each with the default that the form shows.
    first_settings: tuple[Field, ...] = ()
    genres: Mapping[str, GenreTable] = field(default_factory=dict)
    # Which of a genre's rates the game uses.
    recovers: tuple[str, ...] = ()
    scar_table: str = ""
    # What a scar's weakness tag costs on a roll, in a game that has them.
    weakness: str = ""

    character_fields: tuple[Field, ...]
    # The names of those that can be typed, beside HP, for a creature that is made in the middle of a fight.
    spawn_fields: tuple[str, ...] = ()
    create: Callable[[Values], S]
    # The GM's word: `amend` sets values, triggers nothing, and leaves the sheet consistent or refuses.
    correction_fields: tuple[Field, ...]
    amend: Callable[[S, Table, Values], S]
    # The columns that a spreadsheet may have beyond `character_fields`. They must take any value that play can give.
    roster_fields: tuple[Field, ...]
    # Returns a new sheet with the values of `roster_fields` set.
    already_hurt: Callable[[S, Values], S]
    # Given that sheet, those values and the campaign's settings, returns values for what a roster leaves unsaid.
    roster_defaults: Callable[[S, Values, Values], Values] = lambda sheet, values, settings: {}
    # The columns that hold two values, by their headings.
    roster_pairs: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Beside HP, the columns in which 7/12 means 7 left of 12: the name of what is left, by the name of the maximum.
    roster_current: Mapping[str, str] = field(default_factory=dict)
    bestiary: Bestiary = field(default_factory=Bestiary)

    actions: tuple[Action, ...]
    attack_rules: AttackRules = field(default_factory=AttackRules)
    checks: CheckRules = field(default_factory=d20_checks)
    advancement: Advancement = field(default_factory=Advancement)
    tactics: Tactics = field(default_factory=Tactics)
    # Given a sheet before and after any rule, returns what then happens to everyone, if anything does.
    side_effect: Callable[[S, S], Callable[[S], Outcome[S]] | None] = lambda before, after: None
    # Ends what someone who leaves the campaign can no longer keep up.
    retire: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    # Ends what a scar that the GM removes still does. It is given the scar's place, and those of the later scars.
    without_scar: Callable[[S, str, Sequence[str]], S] = lambda sheet, place, later: sheet

    initiative: Initiative = Initiative()
    enter_fight: Callable[[S], S] = lambda sheet: sheet
    # After that, for those who are there from the start or join in the first round.
    enter_first_round: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    # For a combatant whom a rule has just made conscious again. It is told whether the turn is their own.
    wake_in_fight: Callable[[S, Table, bool], Outcome[S]] = lambda sheet, table, own_turn: Outcome(sheet)
    # For someone who leaves a fight that has started, and for everyone when it ends.
    leave_fight: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    start_turn: Callable[[S, Table], Outcome[S]]
    end_turn: Callable[[S, Table], Outcome[S]] = lambda sheet, table: Outcome(sheet)
    end_round: Callable[[S, Table], Outcome[S]] = lambda sheet, table: Outcome(sheet)

    # Returns why time cannot pass for someone, such as "is dying".
    stops_time: Callable[[S], str] = dying_or_owing
    wait: Callable[[S, Table, int], Outcome[S]] = lambda sheet, table, hours: Outcome(sheet)
    rests: tuple[Rest, ...]
    # Returns the numbers that rest can move, by their labels.
    mendable: Callable[[S], dict[str, int]] = lambda sheet: {"HP": sheet.hp}
    time_to_recover: Callable[[S, Table], str] = lambda sheet, table: ""

    offers: Callable[[S, Table, Sequence[S]], Iterator[Offer]]
    summary: Callable[[S, Table], Summary]
    describe: Callable[[Event], Line | None]
    # Returns the maximum as it stands, in a game where it can be lowered for a while.
    maximum_hp: Callable[[S], int] = lambda sheet: sheet.max_hp
    # What players are told of an enemy at half HP or fewer.
    half_hp_word: str = "Badly hurt"
    # What each condition does, by its name in lower case.
    condition_help: Mapping[str, str] = field(default_factory=dict)
    # Returns how a prepared fight measures up to the party, in a game that has a measure.
    budget: Callable[[Sequence[S]], Budget | None] = lambda sheets: None
    # The fields that a scene can expect, with their types, and their values for a sheet.
    reported: Mapping[str, Any] = field(default_factory=dict)
    report: Callable[[S], dict[str, Any]] = lambda sheet: {}

    @cached_property
    def json(self) -> "TypeAdapter[S]":
        # A third of the time in which the forecast's worker starts would go to this import, which it does not need.
        from pydantic import TypeAdapter

        return TypeAdapter(self.sheet)

    @cached_property
    def actions_by_name(self) -> dict[str, Action]:
        """The game's own, and those that the engine makes of its `checks`."""
        return {action.name: action for action in (*check_actions(self.checks, self.damage_types), *self.actions)}

    @cached_property
    def rests_by_name(self) -> dict[str, Rest]:
        return {rest.name: rest for rest in self.rests}

    @cached_property
    def character_fields_by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.character_fields}

    @cached_property
    def damage_types(self) -> tuple[str, ...]:
        return next(action.fields[0].types for action in self.actions if action.name == "damage")

    def action(self, name: str) -> Action:
        if name not in self.actions_by_name:
            raise Refusal(f"{self.game} has no “{name}”.")
        return self.actions_by_name[name]

    def rest(self, name: str) -> Rest:
        if name not in self.rests_by_name:
            raise Refusal(f"{self.game} has no “{name}”.")
        return self.rests_by_name[name]

    def settings_from(self, options: Values) -> dict[str, Any]:
        """Returns a value for each of its own settings, and for no other."""
        return {setting.name: setting.clean(options.get(setting.name)) for setting in self.settings}

    def all_offers(self, sheet: S, table: Table, others: Sequence[S]) -> Iterator[Offer]:
        """The game's own, a check that was asked for, and in a game with attacks those for writing them."""
        if sheet.name_only:
            return
        yield from self.offers(sheet, table, others)
        if check := check_offer(self.checks, sheet, table):
            yield check
        if "attacks" in self.actions_by_name and not sheet.dead:
            yield from attack_offers(sheet, self.character_fields_by_name["attacks"])

    def fields_for(self, role: object) -> tuple[Field, ...]:
        """Returns what a new character is asked for. An NPC or minion can do without the game's own scores."""
        if role not in (Role.NPC, Role.MINION):
            return self.character_fields
        fields = []
        for each in self.character_fields:
            is_score = each.required and each.kind is Kind.NUMBER and each.name != "max_hp"
            fields.append(each.but(required=False, default=each.low) if is_score else each)
        return tuple(fields)

    def new_sheet(self, values: Values) -> S:
        sheet = self.create(clean(self.fields_for(values.get("role")), values))
        return sheet.but(counters=in_order(sheet.counters))

    def is_only_a_name(self, values: Values) -> bool:
        """Returns whether these are the values of an NPC who was given nothing but a name."""
        blanks = {each.name: (None, "", each.default) for each in self.character_fields}
        given = {name for name, value in values.items() if value not in blanks.get(name, (None,))}
        return values.get("role") == Role.NPC and given <= {"name", "role"}

    def new_character(self, values: Values) -> S:
        """Like `new_sheet`, for someone whom the GM adds to the roster, who may be only a name."""
        if self.is_only_a_name(values):
            return self.blank_sheet(values.get("name")).but(name_only=True)
        return self.new_sheet(values)

    def blank_sheet(self, name: str | None) -> S:
        return self.new_sheet({"name": name, "role": Role.NPC, "max_hp": 1})

    def from_roster(self, values: Values, options: Values | None = None) -> S:
        """`options` are the campaign's settings. With no campaign, they are the usual ones."""
        if self.is_only_a_name(values):
            return self.new_character(values)
        hurt = {each.name: values[each.name] for each in self.roster_fields if each.name in values}
        unhurt = self.new_sheet({name: value for name, value in values.items() if name not in hurt})
        defaults = self.roster_defaults(unhurt, hurt, self.settings_from(options or {}))
        return self.already_hurt(unhurt, {**defaults, **hurt})

    def stored(self, sheet: S) -> dict[str, Any]:
        values: dict[str, Any] = self.json.dump_python(sheet, mode="json", exclude={"key", "secret", "tags"})
        return values

    def creation_values(self, sheet: S) -> dict[str, Any]:
        """Returns the values that would make an unhurt copy, as JSON."""
        stored = self.stored(sheet.but(counters=for_a_copy(sheet.counters)))
        # Of something that is spent, the copy has the maximum.
        return {each.name: stored.get(f"max_{each.name}", stored[each.name]) for each in self.character_fields}

    def correct(self, sheet: S, table: Table, values: Values) -> Outcome[S]:
        """The GM's word. Its event lists all that moved."""
        changes = clean((each for each in self.correction_fields if each.name in values), values)
        after = self.amend(sheet, table, changes)
        return happened(after, "corrected", changes=self.differences(sheet, after))

    def differences(self, sheet: S, after: S) -> list[list[Any]]:
        """Returns the label, the old value and the new of each that moved."""
        moved = []
        for each in self.correction_fields:
            old, new = getattr(sheet, each.name), getattr(after, each.name)
            if each.is_compound:
                old, new = each.as_text(old), each.as_text(new)
            if old != new and each.name != "status":
                moved.append([each.label, old, new])
        return moved
