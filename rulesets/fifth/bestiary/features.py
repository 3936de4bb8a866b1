"""The named paragraphs of a stat block: its traits and its actions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.bestiary.book_text import BookLine, is_title, plain, unwrapped

_SECTION = re.compile(
    r"(?:special )?traits|special abilities|features|(?:(?:bonus|legendary|lair|mythic) )?actions?|reactions?|attacks",
    re.IGNORECASE,
)
_SECTIONS = {"attacks": "actions", "action": "actions", "special abilities": "traits", "features": "traits"}
_BOLD_NAME = re.compile(r"[> ]{0,4}(?:[-*+•] )?(?:\*\*|__|[*_](?:\*\*|__))[*_]?([^*_]{1,120})[*_]{2,3}(\.?)")
_NAME = re.compile(r"([A-Z][^.:;,()\d]{0,50}(?:\([^()]{1,100}\) ?){0,2})(?:\.(?: |$)|: (?=Melee|Ranged))")
_OPENS_AN_ATTACK = re.compile(r" ?(?:Melee|Ranged|\+\d{1,2} to hit|[A-Z][a-z]{4,12} Saving Throw)")
_SPELL_LIST = re.compile(r"(?i)/day|at will|slots?\)")
_LIMITS = r"(?: ?\([^()]{1,100}\)){0,2}"
_ROLL = r"(?=Melee|Ranged|\+\d{1,2}(?: to hit|, \d{0,3}d\d))"
_TYPED_NAME = re.compile(rf"([A-Z][^.:;,()\d+]{{0,50}}?{_LIMITS})(?:(:| [-—])(?: |$)|[.,]? {_ROLL}|(?<=\))\. )")
# These are labels within an action, and a heading that starts a sidebar.
_NOT_A_NAME = re.compile(
    r"(?:(?:melee|ranged|or|weapon|spell|attack|roll|to|hit|miss|first|second|third|subsequent|failures?|success|failed"
    r"|successful|on|a|trigger|response|damage|range|reach|targets?|effect|save|recharge|at|will|cantrips?)\b ?)+"
    r"|.*saving throw|throw|failure by.*|\d.*(?:day|level).*|level \d.*|variant.*|legendary action uses.*|source",
    re.IGNORECASE,
)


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
        return f"### {self.text}" if _SECTION.fullmatch(self.text) else self.text


def section_of(line: BookLine) -> str:
    text = line.text.rstrip(":").lower()
    # A wrapped sentence can leave such a word alone on a line.
    is_heading = _SECTION.fullmatch(text) and (line.text[0].isupper() or line.is_heading or line.starts_paragraph)
    return _SECTIONS.get(text, text) if is_heading else ""


def feature_name(line: BookLine, next_text: str) -> str:
    """Returns the name with which this line starts, if it does."""
    return classic_name(line, next_text) or _typed_name(line)


def _typed_name(line: BookLine) -> str:
    """Reads a name that is a heading, or is set off by bold type, a colon or a dash."""
    name = ""
    if bold := _BOLD_NAME.match(line.raw):
        words = re.escape(plain(bold[1]).rstrip(": -—"))
        found = re.match(rf"({words}{_LIMITS})(?:[:.]| [^a-z]|$)", line.text)
        name = found[1] if found else ""
    if not name and (found := _TYPED_NAME.match(line.text)) and (is_title(found[1]) or _has_at_most(3, found[1])):
        name = found[1]
    if not name and (line.is_heading or (line.starts_paragraph and line.could_be_name and line.is_title)):
        name = line.text.rstrip(".:# ")
    return "" if _NOT_A_NAME.fullmatch(name.partition("(")[0].strip()) else name


def _has_at_most(words: int, name: str) -> bool:
    return len(name.partition("(")[0].split()) <= words


def classic_name(line: BookLine, next_text: str) -> str:
    """Reads a name as books print it, with a full stop. It can run on into the next line."""
    bold = _BOLD_NAME.match(line.raw)
    if bold and (bold[2] or bold[1].rstrip().endswith(".")):
        return plain(bold[1]).removesuffix(".")
    found = _NAME.match(f"{line.text[:300]} {next_text[:100]}" if "(" in line.text[:52] else line.text)
    return found[1] if found and _has_at_most(6, found[1]) and is_title(found[1]) else ""


def read_features(lines: Sequence[BookLine]) -> list[Feature]:
    paragraphs: list[tuple[str, str, list[str]]] = []
    section, is_open = "", False
    for index, line in enumerate(map(_unnumbered, lines)):
        if heading := section_of(line):
            section, is_open = heading, False
            paragraphs.append((section, "", [line.text.rstrip(":")]))
            continue
        next_text = lines[index + 1].text if index + 1 < len(lines) else ""
        name = feature_name(line if is_open else BookLine(line.raw, line.text, starts_paragraph=True), next_text)
        if name and is_open and not _breaks_off(paragraphs[-1][2], line, name):
            name = ""
        is_prose = line.is_heading or (line.starts_paragraph and is_open and _is_finished(*paragraphs[-1][1:], line))
        if name or is_prose or not is_open:
            paragraphs.append((section, name, []))
        paragraphs[-1][2].append(line.text)
        is_open = True
    return [_feature(*paragraph) for paragraph in paragraphs]


def _unnumbered(line: BookLine) -> BookLine:
    """Actions can be a numbered list."""
    if not (found := re.match(r"(#{1,6} )\d{1,2}[.)] |\d{1,2}[.)] (?=\*\*)", line.raw)):
        return line
    raw = (found[1] or "") + line.raw[found.end() :]
    return BookLine(raw, line.text.partition(" ")[2] or line.text, starts_paragraph=True)


def _breaks_off(before: list[str], line: BookLine, name: str) -> bool:
    """Whether what looks like a name is one, and not the end of a wrapped sentence such as "Long Rest."."""
    is_marked = line.is_bold or line.is_heading or line.is_bullet
    if line.starts_paragraph or is_marked or before[-1].endswith((".", ":", ".)")):
        return True
    return bool(_OPENS_AN_ATTACK.match(line.text[len(name) + 1 :]) or any(map(_SPELL_LIST.search, before[-3:])))


def _is_finished(name: str, before: list[str], line: BookLine) -> bool:
    goes_on = line.text.startswith(("Hit:", "Failure", "Success")) or not line.text[0].isupper()
    return before[-1].endswith(".") and not goes_on and before != [f"{name}."]


def _feature(section: str, name: str, texts: list[str]) -> Feature:
    text = unwrapped(texts)
    return Feature(section, name, text[len(name) :].lstrip(".,:-— ") if name else text)
