"""A stat block's traits and actions, each with when it is used and how often."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.fifth.bestiary.actions.limits import limit_of
from rulesets.fifth.bestiary.actions.spellcasting import LIST_LABEL
from rulesets.fifth.bestiary.actions.wording import Parts, prepared
from rulesets.fifth.bestiary.features import Feature

_WHEN = {"actions": "action", "bonus": "bonus", "legendary": "legendary", "lair": "lair", "mythic": "mythic"}
_COST = re.compile(r"(?i)\b([1-9]) (?:legendary )?actions|costs ([1-9])")
_OFFERS_OPTIONS = re.compile(r"one of (?:the following|these)|as detailed below|\bsequence\b")
_GOES_ON = re.compile(r"On a |While |Failure|Success|Second Failure|An? \w+ed (?:creature|target)|.{0,200}repeat")
_LONGEST_NAME = 50


@dataclass(frozen=True)
class Paragraph:
    # With and without what is in its brackets.
    title: str
    name: str
    # As it was written, and prepared for reading.
    written: str
    text: str
    # "trait", "lair", "mythic", or an attack's `when`.
    when: str
    # In a block with no headings, anything may be.
    may_be_a_trait: bool
    limit: Parts
    # It only introduces the next ones, as "Breath Weapons (Recharge 5-6)" does, and they share its limit.
    has_options: bool
    shares_a_limit: bool

    @property
    def cost(self) -> int:
        found = _COST.search(self.title)
        return int(found[1] or found[2]) if found else 1


def paragraphs_of(features: Sequence[Feature]) -> Iterator[Paragraph]:
    has_headings = any(each.section == "actions" for each in features)
    shared: Parts = {}
    offered_by = ""
    for feature in _joined(features):
        name = " ".join(re.sub("[,;]", " ", feature.name.partition("(")[0]).split())[:_LONGEST_NAME].strip()
        text = prepared(feature.text)
        comes_first = feature.section.removeprefix("special ") in ("", "traits")
        when = _WHEN.get(feature.section.partition(" ")[0], "reaction")
        if comes_first:
            when = "trait" if has_headings else "action"
        if when in ("trait", "action") and (text.startswith("as a bonus action") or "(bonus" in feature.name.lower()):
            when = "bonus"
        limit = limit_of(feature.name, text)
        has_options = bool(limit and len(text) < 400 and _OFFERS_OPTIONS.search(text) and "dc " not in text)
        last_word = name.lower().rpartition(" ")[2]
        shares = bool(shared and name and not limit and (last_word in offered_by or last_word == "breath"))
        if has_options:
            shared, offered_by = limit, name.lower()
        elif limit:
            shared = {}
        if shares:
            is_in_a_sequence = re.match("(?i)first|second|third", name)
            limit, shares = ({"uses": 1}, False) if is_in_a_sequence else (shared, True)
        yield Paragraph(feature.name, name, feature.text, text, when, comes_first, limit, has_options, shares)


def _joined(features: Sequence[Feature]) -> list[Feature]:
    """An action with a save can run over several paragraphs, and so can a list of spells."""
    merged: list[Feature] = []
    for feature in features:
        line = f"{feature.name}: {feature.text}" if feature.name else feature.text
        before = merged[-1].text if merged and merged[-1].name else ""
        is_listed = LIST_LABEL.match(line[:40].lower()) and "cast" in before[:500].lower()
        if is_listed or (not feature.name and "DC" in before and _GOES_ON.match(line)):
            merged[-1] = Feature(feature.section, merged[-1].name, f"{merged[-1].text} {line}")
        else:
            merged.append(feature)
    return merged
