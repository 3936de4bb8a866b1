"""All that the rest of Scarbook knows about a game. See docs/rulesets.md."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from engine.action import Action
from engine.attacks.rules import AttackRules
from engine.attacks.written.editing import attack_offers
from engine.bestiary.bestiary import Bestiary
from engine.campaign_rules import CampaignRules
from engine.checks.asking import CheckRules, check_actions, check_offers, d20_checks
from engine.context import Context
from engine.counters.spending import for_a_copy, in_order
from engine.display import Display, Offer
from engine.fields import Field, Kind, Values, clean
from engine.fight.rules import TurnRules
from engine.forecast.tactics import Tactics
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.rules import Rest, TimeRules
from engine.sheet.ready_made import ReadyMade
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.sheet import Role, S

if TYPE_CHECKING:
    from pydantic import TypeAdapter


@dataclass(frozen=True, kw_only=True)
class SceneRules(Generic[S]):
    """What a scene file can expect of a character."""

    # The fields that a scene can expect, with their types, and their values for a sheet.
    reported: Mapping[str, Any] = field(default_factory=dict)
    report: Callable[[S], dict[str, Any]] = lambda sheet: {}

    def state_of(self, sheet: S) -> dict[str, Any]:
        """Returns the fields of every game, and then its own."""
        return {
            "status": sheet.status.value,
            "hp": sheet.hp,
            "owed": [roll.kind for roll in sheet.owed],
            "conditions": sorted({each.name.casefold(): each.name for each in sheet.conditions}.values()),
            "counters": {each.name: each.value for each in sheet.counters},
            **self.report(sheet),
        }


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S]):
    id: str
    label: str
    # Rulesets of one game share a sheet, so a campaign can move between them.
    game: str
    # One line, for choosing between the games.
    blurb: str = ""
    # The game's package, which holds templates/rules/<id>.html and samples/<id>.toml.
    folder: Path
    sheet: type[S]

    campaigns: CampaignRules = field(default_factory=CampaignRules)
    sheets: SheetRules[S]
    ready_made: ReadyMade | None = None
    roster: RosterRules[S]
    bestiary: Bestiary = field(default_factory=Bestiary)

    actions: tuple[Action, ...]
    attack_rules: AttackRules = field(default_factory=AttackRules)
    checks: CheckRules = field(default_factory=d20_checks)
    tactics: Tactics = field(default_factory=Tactics)
    # Given a sheet before and after any rule, returns what then happens to everyone, if anything does.
    side_effect: Callable[[S, S], Callable[[S], Outcome[S]] | None] = lambda before, after: None
    turns: TurnRules[S]
    time: TimeRules[S]

    display: Display[S]
    scenes: SceneRules[S] = field(default_factory=SceneRules)

    @property
    def sample(self) -> Path:
        """A short adventure, or else a fight under way."""
        return self.folder / "samples" / f"{self.id}.toml"

    @property
    def sample_fight(self) -> Path:
        fight = self.folder / "samples" / "fights" / f"{self.id}.toml"
        return fight if fight.exists() else self.sample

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
        return {rest.name: rest for rest in self.time.rests}

    @cached_property
    def character_fields_by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.sheets.character_fields}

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
        return {setting.name: setting.clean(options.get(setting.name)) for setting in self.campaigns.settings}

    def all_offers(self, sheet: S, context: Context, others: Sequence[S]) -> Iterator[Offer]:
        """The game's own, a check that was asked for, and in a game with attacks those for writing them."""
        if sheet.name_only:
            return
        yield from self.display.offers(sheet, context, others)
        yield from check_offers(self.checks, sheet, context)
        if "attacks" in self.actions_by_name and not sheet.dead:
            yield from attack_offers(sheet, self.character_fields_by_name["attacks"])

    def fields_for(self, role: object) -> tuple[Field, ...]:
        """Returns what a new character is asked for. An NPC or minion can do without the game's own scores."""
        if role not in (Role.NPC, Role.MINION):
            return self.sheets.character_fields
        fields = []
        for each in self.sheets.character_fields:
            is_score = each.required and each.kind is Kind.NUMBER and each.name != "max_hp"
            fields.append(each.but(required=False, default=each.low) if is_score else each)
        return tuple(fields)

    def new_sheet(self, values: Values) -> S:
        if self.ready_made:
            values = self.ready_made.fill(values)
        sheet = self.sheets.create(clean(self.fields_for(values.get("role")), values))
        return sheet.but(counters=in_order(sheet.counters))

    def is_only_a_name(self, values: Values) -> bool:
        """Returns whether these are the values of an NPC who was given nothing but a name."""
        blanks = {each.name: (None, "", each.default) for each in self.sheets.character_fields}
        given = {name for name, value in values.items() if value not in blanks.get(name, (None, ""))}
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
        hurt = {each.name: values[each.name] for each in self.roster.fields if each.name in values}
        unhurt = self.new_sheet({name: value for name, value in values.items() if name not in hurt})
        defaults = self.roster.defaults(unhurt, hurt, self.settings_from(options or {}))
        return self.roster.already_hurt(unhurt, {**defaults, **hurt})

    def stored(self, sheet: S) -> dict[str, Any]:
        values: dict[str, Any] = self.json.dump_python(sheet, mode="json", exclude={"key", "secret", "tags"})
        return values

    def creation_values(self, sheet: S) -> dict[str, Any]:
        """Returns the values that would make an unhurt copy, as JSON."""
        stored = self.stored(sheet.but(counters=for_a_copy(sheet.counters)))
        # Of something that is spent, the copy has the maximum.
        fields = self.sheets.character_fields
        return {each.name: stored.get(f"max_{each.name}", stored[each.attribute]) for each in fields}

    def correct(self, sheet: S, context: Context, values: Values) -> Outcome[S]:
        """The GM's word. Its event lists all that moved."""
        changes = clean((each for each in self.sheets.correction_fields if each.name in values), values)
        after = self.sheets.amend(sheet, context, changes)
        return happened(after, "corrected", changes=self.differences(sheet, after))

    def differences(self, sheet: S, after: S) -> list[list[Any]]:
        """Returns the label, the old value and the new of each that moved."""
        moved = []
        for each in self.sheets.correction_fields:
            old, new = getattr(sheet, each.name), getattr(after, each.name)
            if each.is_compound:
                old, new = each.as_text(old), each.as_text(new)
            if old != new and each.name != "status":
                moved.append([each.label, old, new])
        return moved
