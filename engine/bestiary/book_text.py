"""A book's text as lines without their Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from engine.limits import LONGEST_NAME, LONGEST_NOTES, MOST_BOOK_LINES
from engine.refusal import Refusal

_PLAIN = dict.fromkeys("−–‐‑", "-") | dict.fromkeys("*_\\\u00ad\u200b\ufeff", "") | {"|": " ", "’": "'", "⁄": "/"}
_LEADING_MARKS = re.compile(r"(?:[>#•·] ?|[-+] (?!\d+\b(?! HP))){1,12}")
# Pictures, HTML, and Homebrewery's frames, styles and page breaks.
_LAYOUT = re.compile(
    r"!\[[^\[\]]{0,200}\](?:\([^()]{0,2000}(?:\([^()]{0,99}\)[^()]{0,99})?\)|\[[^\[\]]{0,99}\])|!\[\[[^\[\]]{0,200}\]\]"
    r"|</?[a-zA-Z!][^<>]{0,2000}>|&nbsp;|\{\{[^\s{}]{0,200}|\}\}|\{(?:[#.]|[\w-]{1,30}[:=,])[^{}]{0,200}\}"
    r"|^\\(?:page|column)\w{0,8}"
)
_MAY_HAVE_LAYOUT = re.compile(r"[\[<&{}\\]")
_LINK = re.compile(r"\[([^\W\d][^\[\]]{0,200}|\d{1,3}d\d[^\[\]]{0,20})\]\([^()\s]{0,2000}\)")
_ASIDE = re.compile(
    r"^\(?(?:sources?|see|from|by|page|art|artist|image|illustration|credits?)(?::| (?!of\b))|https?://|www\.|©"
    r"|^(?:author|book|ref|reference|tags?|habitat|environment|treasure|type|size|alignment|role|notes?):"
    r"|\b(?:pp?|pg|page)(?:\. ?| )?\d|\b(?:adapted|taken|created|art) (?:from|by)\b|^\(.*\)$|^\d+$"
    r"|\b(?:bestiary|manual|handbook|compendium|srd|homebrew)\b",
    re.IGNORECASE,
)
_SMALL_WORDS = {"a", "an", "and", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


@dataclass(frozen=True, slots=True)
class BookLine:
    raw: str
    text: str
    # Whether an empty line, or the start of the book, comes before it.
    starts_paragraph: bool

    @property
    def is_heading(self) -> bool:
        is_underlined = self.raw.partition("\n")[2].startswith("===")
        return is_underlined or self.raw.lstrip("> ").startswith("#")

    @property
    def is_bullet(self) -> bool:
        return self.raw.lstrip("> \t").startswith(("- ", "* ", "+ ", "•", "– "))

    @property
    def is_bold(self) -> bool:
        return self.raw.lstrip("> ").startswith(("**", "__"))

    @property
    def is_italic(self) -> bool:
        return self.raw.lstrip("> ").startswith(("*", "_")) and not self.is_bold

    @property
    def is_title(self) -> bool:
        return is_title(self.text)

    @property
    def is_aside(self) -> bool:
        """Whether it says where the creature is from, or files it."""
        found = _ASIDE.search(self.text[:300])
        # A heading can be "Wolf (p. 12)" or "Page Turner".
        return bool(found) and (not self.is_heading or bool(re.match(r"(?i)sources?\b|\(", self.text)))

    @property
    def is_description(self) -> bool:
        is_long = self.text.count(" ") > 3
        return not self.is_title and (is_long or bool(re.search(r"^An? |, [a-z]|: ", self.text)))

    @property
    def could_be_name(self) -> bool:
        is_short = len(self.text) <= LONGEST_NAME and self.text.count(" ") < 7
        return is_short and not self.is_bullet and not self.text.endswith((".", ",", ":", "!", "?"))

    @property
    def is_odd_name(self) -> bool:
        """Whether it would do as a name where nothing better does, as "Goblin:" or "Page Turner" would."""
        return self.is_title and not re.search(r"[\d/]|: ", self.text)


def is_title(text: str) -> bool:
    words = text.partition("(")[0].split()
    return bool(words) and all(not word[0].islower() or word in _SMALL_WORDS for word in words)


def plain(raw: str) -> str:
    text = raw[:LONGEST_NOTES]
    if _MAY_HAVE_LAYOUT.search(text):
        text = _LINK.sub(r"\1", _LAYOUT.sub(" ", text))
    text = normalize("NFKC", text)
    # Several times quicker than `translate`.
    for mark, replacement in _PLAIN.items():
        if mark in text:
            text = text.replace(mark, replacement)
    text = " ".join(text.split())
    text = text.replace("::", ":").replace(" :", ":")
    marks = _LEADING_MARKS.match(text)
    return text[marks.end() :] if marks else text


def lines_of(text: str) -> list[BookLine]:
    """Returns the lines that have words or numbers. Each one's `raw` ends with the rules and empty lines after it."""
    raws = text.splitlines()
    if len(raws) > MOST_BOOK_LINES:
        raise Refusal(f"A book can have at most {MOST_BOOK_LINES:,} lines. Split it into several files.")
    texts = [raw and plain(raw) for raw in raws]
    starts = [index for index, each in enumerate(texts) if each.strip("-:= `")]
    return [
        BookLine("\n".join(raws[start:end]), texts[start], start == 0 or not texts[start - 1])
        for start, end in zip(starts, [*starts[1:], len(raws)], strict=False)
    ]


def unwrapped(texts: Sequence[str]) -> str:
    """Joins lines that a page had wrapped, and the words that it had split."""
    text = "\n".join(texts)
    if "-\n" in text:
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=\d-)\n", "", text)
    return text.replace("\n", " ")


def with_line_breaks(text: str) -> str:
    """Markdown would run together lines that have no empty line between them."""
    broken = "  \n".join(line.rstrip() for line in text.splitlines()).replace("  \n  \n", "\n\n")
    return broken if len(broken) <= LONGEST_NOTES else text
