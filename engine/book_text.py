"""A book's text as lines without their Markdown, and cut into one entry for each creature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from engine.bestiary import require_few_enough
from engine.limits import LONGEST_NAME, LONGEST_NOTES, MOST_BOOK_LINES
from engine.refusal import Refusal

DICE = r"\d{0,3}[dD]\d{1,3}(?: ?[+-] ?(?:\d{0,3}[dD])?\d{1,4}){0,5}"

_PLAIN = str.maketrans(
    dict.fromkeys("−–‐‑", "-") | dict.fromkeys("*_\\\u00ad\u200b\ufeff", "") | {"|": " ", "’": "'", "⁄": "/"}
)
_LEADING_MARKS = re.compile(r"(?:[>#•·] ?|[-+] (?!\d+\b(?! HP))){1,12}")
_NAME_WITHIN = 5


@dataclass(frozen=True, slots=True)
class Line:
    raw: str
    text: str
    # Whether an empty line, or the start of the book, comes before it.
    starts_paragraph: bool

    @property
    def is_heading(self) -> bool:
        return self.raw.lstrip("> ").startswith("#")

    @property
    def is_bullet(self) -> bool:
        return self.raw.lstrip("> \t").startswith(("- ", "* ", "+ ", "•", "– "))

    @property
    def could_be_name(self) -> bool:
        is_short = len(self.text) <= LONGEST_NAME and self.text.count(" ") < 7
        return is_short and not self.is_bullet and not self.text.endswith((".", ",", ":", "!", "?"))


def plain(raw: str) -> str:
    text = " ".join(normalize("NFKC", raw[:LONGEST_NOTES]).translate(_PLAIN).split())
    marks = _LEADING_MARKS.match(text)
    return text[marks.end() :] if marks else text


def lines_of(text: str) -> list[Line]:
    """Returns the lines that have words or numbers. Each one's `raw` ends with the rules and empty lines after it."""
    raws = text.splitlines()
    if len(raws) > MOST_BOOK_LINES:
        raise Refusal(f"A book can have at most {MOST_BOOK_LINES:,} lines. Split it into several files.")
    texts = [plain(raw) for raw in raws]
    starts = [index for index, each in enumerate(texts) if each.strip("-:= `")]
    return [
        Line("\n".join(raws[start:end]), texts[start], start == 0 or not texts[start - 1])
        for start, end in zip(starts, [*starts[1:], len(raws)], strict=False)
    ]


def name_above(lines: Sequence[Line], anchor: int, floor: int, *, described: bool = False) -> int:
    """Returns the line that names the creature whose numbers are at `anchor`, or `anchor` if there is none.

    `floor` is the first line that it can be. If `described`, a line of description usually comes between the two.
    """
    candidates = []
    for index in range(anchor - 1, max(floor, anchor - _NAME_WITHIN) - 1, -1):
        if lines[index].is_heading:
            return index
        if lines[index].is_bullet:
            break
        if lines[index].could_be_name:
            candidates.append(index)
            if not described or index < anchor - 1:
                break
    return candidates[-1] if candidates else anchor


def entries(lines: Sequence[Line], starts: Sequence[int]) -> Iterator[tuple[Sequence[Line], str]]:
    """Yields each creature's lines, and their text as it was written. A lone creature keeps what came before it."""
    require_few_enough(len(starts))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        written = lines[start:end] if len(starts) > 1 else lines
        yield _first_pages(lines[start:end]), "\n".join(line.raw for line in written).strip()


def _first_pages(lines: Sequence[Line]) -> Sequence[Line]:
    """No more is read than notes can hold."""
    length = 0
    for index, line in enumerate(lines):
        length += len(line.text)
        if length > LONGEST_NOTES:
            return lines[: index + 1]
    return lines


def unwrapped(texts: Sequence[str]) -> str:
    """Joins lines that a page had wrapped, and the words that it had split."""
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=\d-)\n", "", "\n".join(texts)).replace("\n", " ")


def with_line_breaks(text: str) -> str:
    """Markdown would run together lines that have no empty line between them."""
    return "  \n".join(line.rstrip() for line in text.splitlines()).replace("  \n  \n", "\n\n")
