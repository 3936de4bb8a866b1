"""The inputs that a ruleset asks for. Forms, the admin and scene files are all made from these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from rulesets.play import Refusal
from rulesets.sheet import Role, Status

MOST = 9_999
MOST_DAYS = 3_650
MOST_CHARACTERS = 2_000
LONGEST_NAME = 80
LONGEST_NOTES = 20_000
_UNSEEN = " \u200b\u200c\u200d\u2060\ufeff"

Choices = tuple[tuple[str, str], ...]


class Kind(Enum):
    NUMBER = auto()
    DECIMAL = auto()  # a number that need not be whole
    DIE = auto()  # a number that the app rolls when it is left out
    AMOUNT = auto()  # a number, or a sum that the action rolls and shows the working of
    SWITCH = auto()
    CHOICE = auto()
    TEXT = auto()
    HELPER = auto()  # another character: the rule gets their sheet


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Kind = Kind.NUMBER
    default: Any = None
    required: bool = False
    low: int = 0
    high: int = MOST
    choices: Choices = ()
    suggestions: tuple[str, ...] = ()
    help: str = ""
    placeholder: str = ""
    headings: tuple[str, ...] = ()  # what spreadsheets call it, beside its name and label; exports use the first
    takes_dice: bool = False  # dice typed for a number are rolled once, as the form is saved
    more: bool = False  # seldom needed, so folded away
    hidden: bool = False  # filled in by the page
    gm_only: bool = False
    gm_choices: tuple[str, ...] = ()
    only_with: tuple[str, str] | None = None  # matters only while that field has that value

    def but(self, **changes: Any) -> "Field":
        return replace(self, **changes)

    def clean(self, value: Any) -> Any:
        if isinstance(value, str):
            value = " ".join(value.split())
            value = value if value.strip(_UNSEEN) else None
        if value is None:
            if self.required:
                raise Refusal(f"{self.label} is needed.", field=self.name)
            return self.default
        if self.is_number and not self.low <= value <= self.high:
            raise Refusal(self.range, field=self.name)
        if self.kind is Kind.TEXT and len(value) > LONGEST_NAME:
            raise Refusal(f"{self.label} can have at most {LONGEST_NAME} characters.", field=self.name)
        if self.kind is Kind.TEXT and "\0" in value:
            raise Refusal(f"{self.label} cannot hold a NUL character.", field=self.name)
        return value

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.DECIMAL, Kind.DIE, Kind.AMOUNT)

    @property
    def keyboard(self) -> str:
        """A phone's number pad has no minus sign, and no d."""
        if self.kind in (Kind.TEXT, Kind.AMOUNT) or self.low < 0 or self.takes_dice:
            return "text"
        return "numeric"

    @property
    def range(self) -> str:
        number = "a number" if self.kind is Kind.DECIMAL else "a whole number"
        sums = ", or a sum such as 2d6+1" if self.kind is Kind.AMOUNT or self.takes_dice else ""
        return f"{self.label} must be {number} from {self.low:,} to {self.high:,}{sums}."


def clean(fields: Iterable[Field], values: Mapping[str, Any]) -> dict[str, Any]:
    """Every field's value, checked, with the defaults filled in."""
    cleaned = {field.name: field.clean(values.get(field.name)) for field in fields}
    if unknown := sorted(values.keys() - cleaned.keys()):
        raise Refusal(f"This game has no “{unknown[0]}”.")
    return cleaned


def for_players(fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(
        field.but(choices=tuple(choice for choice in field.choices if choice[0] not in field.gm_choices))
        for field in fields
        if not field.gm_only
    )


def choices(*values: str) -> Choices:
    return tuple((str(value), value.capitalize()) for value in values)


def switch(name: str, label: str, **details: Any) -> Field:
    return Field(name, label, Kind.SWITCH, default=False, **details)


def status_field(*statuses: Status) -> Field:
    return Field("status", "Status", Kind.CHOICE, required=True, choices=choices(*statuses))


NAME = Field("name", "Name", Kind.TEXT, required=True, headings=("Name", "Character", "Character name"))
ROLE = Field(
    "role",
    "Role",
    Kind.CHOICE,
    "hero",
    choices=tuple((role.value, role.label) for role in Role),
    headings=("Role", "Type"),
)
CREATURE_ROLE = ROLE.but(default="npc", required=True, choices=ROLE.choices[1:])
MAX_HP = Field("max_hp", "Maximum HP", low=1, takes_dice=True, headings=("Max HP", "HP", "Hit points"))
CURRENT_HP = Field("hp", "Current HP")
DEFENSE = Field("defense", "Defense", headings=("Defense", "Defence"))
AMOUNT = Field("amount", "Amount", Kind.AMOUNT, required=True)
SPARE = switch("spare", "Spare NPCs", more=True, gm_only=True)
MODIFIER = Field("modifier", "Modifier", default=0, low=-MOST, placeholder="0", more=True)
OWED = Field("owed", "Owed roll", high=2**31, hidden=True)
DAYS = Field("days", "Days", required=True, low=1, high=MOST_DAYS)
HOURS = Field("hours", "Hours", required=True, low=1, takes_dice=True)
INITIATIVE = Field("initiative", "Initiative", Kind.DECIMAL, low=-MOST, takes_dice=True)
