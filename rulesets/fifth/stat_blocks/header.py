"""The top of a stat block: armor class, hit points, abilities, resistances and challenge."""

import re
from collections.abc import Sequence
from typing import Any

from engine.book_text import Line, unwrapped
from rulesets.fifth.conditions import CONDITIONS
from rulesets.fifth.harm import DAMAGE_TYPES
from rulesets.fifth.sheet import ABILITIES
from rulesets.fifth.stat_blocks.features import feature_name, section_of

# Each line's label and text. The size and type have no label.
Header = list[tuple[str, str]]

_LABEL = re.compile(
    r"(armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|gear|senses|languages|challenge"
    r"(?: rating)?|cr|proficiency bonus|(?:damage |condition )?(?:resistance|immunit|vulnerabilit)(?:s|y|ies)?"
    r"|str)\b ?:? ?",
    re.IGNORECASE,
)
_ABILITY_OR_NUMBER = re.compile(rf"\b({'|'.join(ABILITIES)})\b|([+-]?) ?(\d{{1,3}})\b")
_LISTS = {"resist": "resistance", "immune": "immunit", "vulnerable": "vulnerabilit"}
_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
_HIT_DICE = ("4", "6", "8", "10", "12", "20")


def read_header(lines: Sequence[Line]) -> tuple[Header, Sequence[Line]]:
    """Returns the header, and the lines after it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    end = len(lines)
    for index, line in enumerate(lines):
        last_label, last_texts = parts[-1]
        label = _LABEL.match(line.text) if line.text[0].isupper() else None
        is_complete = last_label.lower().startswith(("challenge", "cr", "proficiency")) and any(last_texts)
        is_open = "".join(last_texts[-2:]).count("(") > "".join(last_texts[-2:]).count(")")
        is_feature = last_label and not is_open and (is_complete or not label) and feature_name(line, "")
        if is_feature or section_of(line):
            end = index
            break
        if label:
            parts.append((label[1], [line.text[label.end() :]]))
        elif is_complete and not is_open and not line.text.startswith("("):
            end = index
            break
        else:
            last_texts.append(line.text)
    return [(label, unwrapped(texts).strip()) for label, texts in parts if texts], lines[end:]


def values_of(header: Header) -> tuple[dict[str, Any], list[str]]:
    """Returns the values that the header gives, and doubts about the rest."""
    whole = " ".join(f"{label} {text}" for label, text in header).lower()
    values: dict[str, Any] = _abilities(whole)
    doubts = [] if values else ["The six ability scores were not found, so each is 10."]
    patterns = {
        "defense": r"\b(?:armou?r class|ac):? (\d{1,9})",
        "max_hp": r"\b(?:hit points|hp):? (\d[\d,]{0,9})",
        "initiative_bonus": r"\binitiative:? ([+-]\d{1,9})",
        "medicine": r"\bmedicine ([+-]\d{1,9})",
    }
    for name, pattern in patterns.items():
        if found := re.search(pattern, whole):
            values[name] = int(found[1].replace(",", ""))
    if "defense" not in values:
        doubts.append("The AC was not found, so it is 10.")
    dice = re.search(r"\b(?:hit points|hp):? \d+ \( ?([1-9]\d{0,2})d(\d+)", whole)
    if dice and dice[2] in _HIT_DICE:
        values |= {"level": int(dice[1]), "hit_die": dice[2]}
    for label, text in header:
        values |= _labelled(label.lower(), text.lower(), values)
    return values, doubts


def _labelled(label: str, text: str, so_far: dict[str, Any]) -> dict[str, Any]:
    if label.startswith("sav"):
        saves = re.findall(rf"\b({'|'.join(ABILITIES)})[a-z]{{0,9}} ?([+-]) ?(\d{{1,3}})", text)
        return {f"{ability}_save": int(sign + number) for ability, sign, number in saves}
    if label.startswith(("challenge", "cr")) and (found := re.match(r"\w[\w/.]{0,9}", text)):
        return {"challenge": found[0].rstrip(".")}
    for name, word in _LISTS.items():
        if word in label:
            known = (*DAMAGE_TYPES, *CONDITIONS) if name == "immune" else DAMAGE_TYPES
            return {name: list(dict.fromkeys([*so_far.get(name, ()), *_kinds(text, known)]))}
    return {}


def _kinds(text: str, known: Sequence[str]) -> list[str]:
    kinds = []
    for part in text.split(";"):
        is_nonmagical = re.search(r"non-? ?magical", part)
        # Such as "piercing from magic weapons wielded by good creatures", which no entry can say.
        is_qualified = re.search(r"\b(?:from|while|by)\b", part)
        for word in re.findall("[a-z]+", re.sub(r"\bfrom [^,]*", "", part)):
            if word in _OF_WEAPONS and is_nonmagical:
                kinds.append(f"nonmagical {word}")
            elif word in known and not (word in _OF_WEAPONS and is_qualified):
                kinds.append(word)
    return kinds


def _abilities(text: str) -> dict[str, int]:
    """Reads the scores whether their names are above or beside them. In 2024 a modifier and a save follow each."""
    # Small capitals come out of a PDF as "S tr".
    text = re.sub(r"\b(s tr|d ex|c on|i nt|w is|c ha)\b", lambda found: found[0].replace(" ", ""), text)
    start = re.search(r"\bstr\b", text)
    values: dict[str, int] = {}
    waiting: list[str] = []
    last, numbers_since = "", 0
    table = re.split(r"sav(?:ing|es)|skills|senses|languages|challenge|\bcr\b", text[start.start() :] if start else "")
    for ability, sign, number in _ABILITY_OR_NUMBER.findall(table[0]):
        if ability:
            waiting.append(ability)
        elif waiting and not sign:
            last, numbers_since = waiting.pop(0), 0
            values[last] = int(number)
        elif last:
            numbers_since += 1
            if numbers_since == 2:
                values[f"{last}_save"] = int(sign + number)
    return values if all(name in values for name in ABILITIES) else {}
