"""The named paragraphs of a stat block: its traits and its actions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.book_text import Line, plain, unwrapped

_SECTION = re.compile(r"(?:special )?traits|(?:(?:bonus|legendary|lair|mythic) )?actions|reactions", re.IGNORECASE)
_BOLD_NAME = re.compile(r"[> ]{0,4}(?:\*\*|__)[*_]?([^*_]{1,120})[*_]{2,3}(\.?)")
_NAME = re.compile(r"([A-Z][^.:;,()\d]{0,50}(?:\([^()]{1,100}\) ?){0,2})(?:\.(?: |$)|: (?=Melee|Ranged))")
_OPENS_AN_ATTACK = re.compile(r" ?(?:Melee|Ranged|[A-Z][a-z]{4,12} Saving Throw)")
_SPELL_LIST = re.compile(r"(?i)/day|at will|slots?\)")
_SMALL_WORDS = {"a", "an", "and", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


@dataclass(frozen=True)
class Feature:
    # In lower case, and empty before the first heading.
    section: str
    # Empty for a heading, and for a paragraph that has no name.
    name: str
    text: str

    @property
    def markdown(self) -> str:
        if self.name:
            return f"***{self.name}.*** {self.text}"
        return f"### {self.text}" if self.text.lower() == self.section else self.text


def section_of(line: Line) -> str:
    return line.text.rstrip(":").lower() if _SECTION.fullmatch(line.text.rstrip(":")) else ""


def feature_name(line: Line, next_text: str) -> str:
    """Returns the name with which this line starts, if it does. The name can run on into the next line."""
    bold = _BOLD_NAME.match(line.raw)
    if bold and (bold[2] or bold[1].rstrip().endswith(".")):
        return plain(bold[1]).removesuffix(".")
    if found := _NAME.match(f"{line.text[:300]} {next_text[:100]}" if "(" in line.text[:52] else line.text):
        words = found[1].partition("(")[0].split()
        if len(words) <= 6 and all(word[0].isupper() or word in _SMALL_WORDS for word in words):
            return found[1]
    return ""


def read_features(lines: Sequence[Line]) -> list[Feature]:
    paragraphs: list[tuple[str, str, list[str]]] = []
    section, is_open = "", False
    for index, line in enumerate(lines):
        if heading := section_of(line):
            section, is_open = heading, False
            paragraphs.append((section, "", [line.text.rstrip(":")]))
            continue
        name = feature_name(line, lines[index + 1].text if index + 1 < len(lines) else "")
        if name and is_open and not _breaks_off(paragraphs[-1][2], line, name):
            name = ""
        is_prose = line.is_heading or (line.starts_paragraph and is_open and _is_finished(paragraphs[-1][2], line))
        if name or is_prose or not is_open:
            paragraphs.append((section, name, []))
        paragraphs[-1][2].append(line.text)
        is_open = True
    return [_feature(*paragraph) for paragraph in paragraphs]


def _breaks_off(before: list[str], line: Line, name: str) -> bool:
    """Whether what looks like a name is one, and not the end of a wrapped sentence such as "Long Rest."."""
    if line.starts_paragraph or line.raw.startswith(("**", "__")) or before[-1].endswith((".", ":", ".)")):
        return True
    return bool(_OPENS_AN_ATTACK.match(line.text[len(name) + 1 :]) or any(map(_SPELL_LIST.search, before[-3:])))


def _is_finished(before: list[str], line: Line) -> bool:
    goes_on = line.text.startswith(("Hit:", "Failure", "Success")) or not line.text[0].isupper()
    return before[-1].endswith(".") and not goes_on


def _feature(section: str, name: str, texts: list[str]) -> Feature:
    text = unwrapped(texts)
    return Feature(section, name, text[len(name) :].lstrip(".: ") if name else text)
