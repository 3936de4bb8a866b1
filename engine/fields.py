"""The inputs that a ruleset asks for. Forms, the admin and scene files are all made from these."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from enum import Enum, auto
from typing import Any

from engine.copying import Copyable
from engine.dice.dice import Total
from engine.dice.sums import DiceExpression, read_sum
from engine.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_ITEMS
from engine.refusal import Refusal
from engine.text.words import repeated

_INVISIBLE = " \u200b\u200c\u200d\u2060\ufeff"

# Each choice's value and label.
Choices = tuple[tuple[str, str], ...]
# What was given for some fields, by their names.
Values = Mapping[str, Any]


class Kind(Enum):
    NUMBER = auto()
    DECIMAL = auto()  # a number that need not be whole
    DIE = auto()  # a die's result, or a `Total`. The app rolls it when it is left out
    AMOUNT = auto()  # a number, or a sum that the action rolls and shows the working of
    DAMAGE = auto()  # an amount in parts, each of one of `types`: the rule gets an `Amount`
    FORMULA = auto()  # a number, or a sum with dice that the rule keeps: it gets an int or a `DiceExpression`
    SWITCH = auto()
    CHOICE = auto()
    TEXT = auto()
    LIST = auto()  # any number of `item`: the rule gets a tuple
    RECORD = auto()  # a value for each of `parts`: the rule gets `record(**values)`
    ACTOR = auto()  # the character who acts, when that is not the target: the rule gets their sheet
    CHARACTER = auto()  # any other character that the action names: the rule gets their sheet


@dataclass(frozen=True)
class Field(Copyable):
    name: str
    label: str
    kind: Kind = Kind.NUMBER
    default: Any = None
    required: bool = False
    low: int = 0
    high: int = LARGEST_NUMBER
    choices: Choices = ()
    choices_in_words: str = ""  # for an error, where there are too many to list
    examples: tuple[str, ...] = ()  # of a text or a line that has a grammar of its own
    suggestions: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    item: "Field | None" = None
    parts: tuple["Field", ...] = ()
    record: Callable[..., Any] = dict
    # For a record that has a line of its own, rather than its parts between commas.
    read_line: Callable[[str], Values] | None = None
    write_line: Callable[[Any], str] | None = None
    most_items: int = MOST_ITEMS
    longest: int = LONGEST_NAME  # of a text
    help: str = ""
    placeholder: str = ""
    headings: tuple[str, ...] = ()  # what spreadsheets call it, beside its name and label; exports use the first
    only_by_headings: bool = False  # under its name or label, people keep facts of their own
    kept_as: str = ""  # its name on a sheet, where Python cannot have its own
    takes_dice: bool = False  # dice typed for a number are rolled once, as the form is saved
    takes_total: bool = False  # a die, like a `DIE`, but whose form has no “Roll for me”
    replaces_die: bool = False  # a switch with which nothing is rolled
    more: bool = False  # seldom needed, so folded away
    hidden: bool = False  # filled in by the page
    gm_only: bool = False
    gm_choices: tuple[str, ...] = ()
    only_with: tuple[str, str] | None = None  # matters only while that field has that value

    def clean(self, value: Any) -> Any:
        """Returns the value, checked, or the default for none. A list or a record may also be given as text."""
        if isinstance(value, str):
            if self.item:
                value = value.replace("\n", ";")
            value = " ".join(value.split())
            if not value.strip(_INVISIBLE):
                value = None
        if value is None:
            if self.required:
                raise self._refusal("is needed")
            return self.default
        if self.kind is Kind.FORMULA:
            return self._clean_formula(value)
        if self.is_die:
            return self._clean_die(value)
        if self.is_number:
            return self._clean_number(value)
        if self.kind is Kind.TEXT:
            return self._clean_text(value)
        if self.kind is Kind.CHOICE:
            return self._clean_choice(value)
        if self.item:
            return self._clean_list(self.item, value)
        if self.parts:
            return self._clean_record(value)
        if self.kind is Kind.SWITCH and not isinstance(value, bool):
            raise self._refusal("must be on or off")
        return value

    def as_text(self, value: Any) -> str:
        """Returns a cleaned value as a person would type it."""
        if self.item:
            return f"{self.item.separator} ".join(map(self.item.as_text, value or ()))
        if value is None:
            return ""
        if self.write_line:
            return self.write_line(self._clean_record(value) if isinstance(value, Mapping) else value)
        if self.parts:
            values = value if isinstance(value, Mapping) else vars(value)
            return ", ".join(part.as_text(values[part.name]) for part in self.parts).rstrip(", ")
        if self.kind is Kind.SWITCH:
            return "on" if value else "off"
        return dict(self.choices).get(str(value), str(value))

    def _refusal(self, fault: str) -> Refusal:
        return Refusal(f"{self.label} {fault}.", field=self.name)

    def _clean_number(self, value: Any) -> Any:
        # Text comes only from within a list or a record.
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", value):
            value = int(value)
        allowed = (int, float) if self.kind is Kind.DECIMAL else (int,)
        if type(value) not in allowed or not self.low <= value <= self.high:
            raise Refusal(self.range, field=self.name)
        return value

    def _clean_die(self, value: Any) -> Any:
        if isinstance(value, str) and value.startswith("="):
            return Total(self.for_a_total._clean_number(value[1:].strip()))
        if isinstance(value, Total):
            return Total(self.for_a_total._clean_number(value.value))
        return self._clean_number(value)

    def _clean_formula(self, value: Any) -> Any:
        if isinstance(value, str):
            try:
                value = read_sum(value)
            except Refusal:
                raise Refusal(self.range, field=self.name) from None
        if not isinstance(value, DiceExpression):
            return self._clean_number(value)
        highest = self._clean_number(int(value.bounds[1]))
        return value if value.has_dice else highest

    def _clean_text(self, text: Any) -> str:
        if type(text) not in (str, int):
            raise self._refusal("must be text")
        text = str(text)
        if len(text) > self.longest:
            raise self._refusal(f"can have at most {self.longest} characters")
        if "\0" in text:
            raise self._refusal("cannot hold a NUL character")
        return str(text)

    def _clean_choice(self, given: object) -> str:
        wanted = str(given).removesuffix(".0").casefold()
        for value, label in self.choices:
            if wanted in (value.casefold(), label.casefold()):
                return value
        allowed = self.choices_in_words or ", ".join(label for _, label in self.choices)
        raise self._refusal(f"cannot be “{given!s:.40}”. It can be {allowed}")

    def _clean_list(self, item: "Field", given: Any) -> tuple[Any, ...]:
        if isinstance(given, str):
            given = [text for text in re.split(f"[;{item.separator}]", given) if text.strip()]
        if not isinstance(given, list | tuple):
            raise self._refusal("must be a list")
        if len(given) > self.most_items:
            raise self._refusal(f"can have at most {self.most_items} items")
        needed = item.but(required=True)
        items = tuple(self._clean_within(needed, each) for each in given)
        if name := repeated(each.name for each in items if hasattr(each, "name")):
            raise self._refusal(f"cannot have two called {name}")
        return items

    def _clean_record(self, given: Any) -> Any:
        names = dict.fromkeys([part.name for part in self.parts])
        if isinstance(given, str) and self.read_line:
            given = self.read_line(given)
        elif isinstance(given, str):
            texts = given.split(",")
            if len(texts) > len(names):
                raise self._refusal(f"is written as {', '.join(part.label for part in self.parts)}")
            given = dict(zip(names, texts, strict=False))
        values = vars(given) if is_dataclass(given) else given
        if not isinstance(values, Mapping):
            raise self._refusal(f"needs {', '.join(names)}")
        if unknown := [name for name, value in values.items() if value and name not in names]:
            raise self._refusal(f"has no “{unknown[0]:.40}” in this game")
        # Most parts of an attack are as by default, and a book has thousands of attacks.
        cleaned = {}
        for part in self.parts:
            value = values.get(part.name)
            is_default = (value is None or value is part.default) and not part.required
            cleaned[part.name] = part.default if is_default else self._clean_within(part, value)
        return self.record(**cleaned)

    def _clean_within(self, part: "Field", given: Any) -> Any:
        try:
            value = part.clean(given)
        except Refusal as refusal:
            raise Refusal(f"{self.label}: {refusal}", field=self.name) from None
        # It could not be read back from its text.
        if part.kind is Kind.TEXT and value and re.search("[,;]", value):
            raise self._refusal("cannot hold a comma or a semicolon within one of its values")
        return value

    @property
    def attribute(self) -> str:
        return self.kept_as or self.name

    @property
    def for_a_total(self) -> "Field":
        """A die's total can be far from its faces, and below 0."""
        return self.but(low=-LARGEST_NUMBER, high=LARGEST_NUMBER)

    @property
    def separator(self) -> str:
        """What stands between several of these in text."""
        return ";" if self.parts else ","

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.DECIMAL, Kind.DIE, Kind.FORMULA) or self.is_amount

    @property
    def is_die(self) -> bool:
        return self.kind is Kind.DIE or self.takes_total

    @property
    def is_amount(self) -> bool:
        return self.kind in (Kind.AMOUNT, Kind.DAMAGE)

    @property
    def is_compound(self) -> bool:
        return self.kind in (Kind.LIST, Kind.RECORD)

    @property
    def keyboard(self) -> str:
        """A phone's number pad has no minus sign, and no d."""
        if not self.is_number or self.is_amount or self.low < 0 or self.takes_dice:
            return "text"
        return "numeric"

    @property
    def range(self) -> str:
        number = "a number" if self.kind is Kind.DECIMAL else "a whole number"
        sums = ", or a sum such as 2d6+1" if self.is_amount or self.takes_dice else ""
        if self.types:
            sums += f". A part can end in its type: {', '.join(self.types)}"
        return f"{self.label} must be {number} from {self.low:,} to {self.high:,}{sums}."


def clean(fields: Iterable[Field], values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns every field's value, checked, with the defaults filled in."""
    cleaned = {}
    for field in fields:
        is_default = field.name not in values and not field.required
        cleaned[field.name] = field.default if is_default else field.clean(values.get(field.name))
    if values and (unknown := sorted(values.keys() - cleaned.keys())):
        raise Refusal(f"This game has no “{unknown[0]}”.")
    return cleaned


def players_fields(fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(
        field.but(choices=tuple(choice for choice in field.choices if choice[0] not in field.gm_choices))
        for field in fields
        if not field.gm_only
    )


def choices(*values: str) -> Choices:
    return tuple((str(value), value.capitalize()) for value in values)


def switch(name: str, label: str, **details: Any) -> Field:
    return Field(name, label, Kind.SWITCH, default=False, **details)


def list_of(name: str, label: str, item: Field, **details: Any) -> Field:
    return Field(name, label, Kind.LIST, default=(), item=item, **details)
