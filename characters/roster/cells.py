"""Reads the text of one cell as the value that its column calls for."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from characters.roster.columns import PROSE
from characters.roster.workbook import NO_RESULT
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.fields import Field, Kind
from engine.limits import LARGEST_NUMBER
from engine.refusal import Refusal

_NUMBER = re.compile(r"([+-]?[0-9]{1,12})(?:[.,]0+)?")
# A spreadsheet always writes the exponent's sign and two digits, which a name such as 1E3 does not have.
_SCIENTIFIC = re.compile(r"(?i)[+-]?[0-9]{1,3}(?:[.,][0-9]{1,20})?e[+-][0-9]{2}")
_WITH_A_POINT = re.compile(r"([+-]?[0-9]{1,12})[.,]00?")
_DECIMAL = re.compile(r"(?i)\+?([0-9]{1,12}\.?|[0-9]{0,12}\.[0-9]{1,20})(e[+-][0-9]{2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
# Any other three digits would make a fraction of it, which no column takes. In 1.500 they more likely do.
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3,9}\.?([- ]\d+)?|[^\W\d]{3,4}-\d{1,2}|\d+:\d\d.*"
)
_BLANKS = ("-", "–", "—", "n/a")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("no", "n", "false", "0")


def match_key(text: str) -> str:
    """For comparing headings and choices, whatever their letter case, spaces and punctuation."""
    return re.sub(r"[^\w/]|_", "", normalize("NFKC", text).casefold())


def read_cell(cell: str, column: Field, other_spellings: Mapping[str, str]) -> Any:
    """Returns None for an empty cell. `other_spellings` are more words for the column's choices."""
    _require_result(cell)
    if not cell or (column.kind is not Kind.TEXT and cell.casefold() in _BLANKS):
        return None
    if column in PROSE:
        return read_text(cell)
    if column.item and column.only_by_headings:
        # Whoever keeps such a list as a fact puts commas in it.
        with suppress(Refusal):
            return column.clean(read_text(cell).replace(",", ";"))
    if column.kind is Kind.TEXT or column.is_compound:
        return column.clean(read_text(cell))
    if column.kind is Kind.CHOICE:
        return _choice(cell, column, other_spellings)
    if column.kind is Kind.SWITCH:
        return _yes_or_no(cell, column)
    return column.clean(_number(cell))


def is_pair(cell: str) -> bool:
    return cell.casefold() not in _BLANKS and bool(re.fullmatch(r"[^#/]*/[^/]*", cell))


def read_pair(cell: str, pair: Sequence[Field]) -> dict[str, int]:
    """Two numbers such as 5/8, by their fields' names. A dash leaves one out."""
    values = {
        column.name: column.clean(_number(part))
        for column, part in zip(pair, cell.split("/"), strict=True)
        if part.strip() not in _BLANKS
    }
    if values.get("hp", 0) > values.get("max_hp", LARGEST_NUMBER):
        raise Refusal(f"{values['hp']} is more than the maximum of {values.get('max_hp', LARGEST_NUMBER)}.")
    return values


def read_hp_dice(cell: str) -> DiceExpression | None:
    """Returns None for a cell with no dice in it."""
    try:
        expression = read_sum(read_text(cell))
    except NotASum:
        return None
    if not expression.has_dice:
        return None
    if expression.bounds[1] > LARGEST_NUMBER:
        raise Refusal(f"“{cell:.40}” could come to more than {LARGEST_NUMBER:,}.")
    return expression


def read_text(cell: str) -> str:
    _require_result(cell)
    if "\0" in cell:
        raise Refusal("text cannot hold a NUL character.")
    return unguarded(cell).replace("\r\n", "\n")


def unguarded(cell: str) -> str:
    """Takes off the apostrophe with which an export keeps a formula from running."""
    return re.sub(r"^'(?='*[=+\-@])", "", cell)


def in_digits(cell: str) -> str:
    """Returns 3 for 3.0 or 3E+00. Any cell that is not a whole number written in such a way stays as it is."""
    if whole := _WITH_A_POINT.fullmatch(cell):
        return whole[1]
    if not _SCIENTIFIC.fullmatch(cell):
        return cell
    number = Decimal(cell.replace(",", "."))
    return str(int(number)) if number == int(number) else cell


def _require_result(cell: str) -> None:
    if NO_RESULT in cell:
        raise Refusal("this formula has no stored result. Open the file in a spreadsheet, and save it again.")


def _choice(cell: str, column: Field, other_spellings: Mapping[str, str]) -> str:
    spellings = dict(other_spellings)
    for value, label in column.choices:
        spellings |= {value: value, label: value}
    wanted = _choice_key(cell)
    for spelling, value in spellings.items():
        if _choice_key(spelling) == wanted:
            return value
    *labels, last = (label for _, label in column.choices)
    allowed = column.choices_in_words or f"{', '.join(labels)} or {last}"
    raise Refusal(
        f"“{cell:.40}” is no {column.label.lower()}. Write {allowed}, or rename the column to keep it as a note."
    )


def _choice_key(text: str) -> str | Decimal:
    """Punctuation means nothing in a word. In a number it does: neither .5 nor 1.5 nor ½ is its digits alone."""
    number = normalize("NFKC", text).removeprefix("'").replace(",", ".")
    if _DECIMAL.fullmatch(number):
        return Decimal(number)
    return match_key(text) if any(map(str.isalpha, number)) else re.sub(" ?[/⁄] ?", "/", number)


def _yes_or_no(cell: str, column: Field) -> bool:
    word = normalize("NFKC", in_digits(cell)).casefold()
    if word in _YES or word == column.label.casefold():
        return True
    if word in _NO:
        return False
    raise Refusal(f"“{cell:.40}” is neither yes nor no.")


def _number(cell: str) -> int:
    if _DATE.fullmatch(cell):
        raise Refusal(
            f"“{cell:.40}” is a date or a time. Spreadsheets make one of 5/8: format the column as text, "
            "or type an apostrophe first ('5/8), and enter it again."
        )
    cell = normalize("NFKC", cell).strip().removeprefix("'").replace("−", "-")
    if _THOUSANDS.fullmatch(cell):
        raise Refusal(f"“{cell}” could be {cell[:-4]} or {cell[:-4]}000. Write it with no separator.")
    if _GROUPED.fullmatch(cell):
        cell = cell.replace(",", "")
    if not (match := _NUMBER.fullmatch(in_digits(cell))):
        raise Refusal(f"“{cell:.40}” is not a whole number.")
    return int(match[1])
