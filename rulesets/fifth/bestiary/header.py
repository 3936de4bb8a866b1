"""The top of a stat block: armor class, hit points, abilities, resistances and challenge."""

import re
from collections.abc import Sequence
from typing import Any

from engine.bestiary.book_dice import HitPoints, read_hit_points
from engine.bestiary.book_text import BookLine, unwrapped
from rulesets.fifth.bestiary.features import classic_name, feature_name, section_of
from rulesets.fifth.bestiary.size_line import kind_in_header
from rulesets.fifth.budget import CHALLENGES, XP_BY_CHALLENGE
from rulesets.fifth.health.conditions import CONDITIONS
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.sheet import ABILITIES

# Each line's label and text. The size and type have no label.
Header = list[tuple[str, str]]

_LABEL = re.compile(
    r"(armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|gear|senses|languages|challenge"
    r"(?: rating)?|cr|proficiency bonus|(?:damage |condition )?(?:resistance|immunit|vulnerabilit)(?:s|y|ies)?"
    r"|str|xp)(?![a-z])(?:[:.=]| [-—=](?= ))? ?",
    re.IGNORECASE,
)
_ABILITY_OR_NUMBER = re.compile(rf"\b({'|'.join(ABILITIES)})\b|([+-]?) ?(\d{{1,3}})\b")
_LISTS = {"resist": "resistance", "immune": "immunit", "vulnerable": "vulnerabilit"}
_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
_AMOUNT = r"(\d{1,3}(?:[,.]\d{3}){1,2}|(?<=\()\d{1,3} \d{3}|\d{1,9})"
_XP = re.compile(rf"(?<![\d/]){_AMOUNT} ?xp\b(?!:? \d)|\bxp:? (?:0 or )?{_AMOUNT}")
_HIT_DICE = ("4", "6", "8", "10", "12", "20")


def read_header(lines: Sequence[BookLine]) -> tuple[Header, Sequence[BookLine]]:
    """Returns the header, and the lines after it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    end = len(lines)
    for index, line in enumerate(lines):
        last_label, last_texts = parts[-1]
        label = _LABEL.match(line.text) if line.text[0].isupper() else None
        is_complete = last_label.lower().startswith(("challenge", "cr", "proficiency", "xp")) and any(last_texts)
        is_open = "".join(last_texts[-2:]).count("(") > "".join(last_texts[-2:]).count(")")
        following = lines[index + 1].text if index + 1 < len(lines) else ""
        is_feature = classic_name(line, "") if label and is_complete else not label and _ends_it(line, following)
        if last_label and is_feature and not is_complete and _is_among_labels(line, lines[index + 1 : index + 6]):
            parts.append(("", [line.text]))
            continue
        if (last_label and not is_open and is_feature) or section_of(line):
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


def _is_among_labels(line: BookLine, following: Sequence[BookLine]) -> bool:
    """Whether it is a line of the header that only its author has, such as "Habitat: moors, and the woods nearby"."""
    has_label = feature_name(line, "") + ":" in line.text and "to hit" not in line.text
    return has_label and any(each.text.startswith(("Challenge", "CR", "Senses", "STR")) for each in following)


def _ends_it(line: BookLine, following: str) -> bool:
    """Whether it starts a trait or an action, and is not a line such as "Alignment: any" or a table's heading."""
    if line.is_heading:
        return not _LABEL.match(following) and not following.lower().startswith(("stat", "score", "mod"))
    name = feature_name(line, "")
    is_prose = len(re.findall(r"[a-z]{2,}", line.text[len(name) :] or following)) > 3 or "to hit" in line.text
    return bool(classic_name(line, "") or (name and is_prose))


def hit_points_of(header: Header) -> HitPoints | None:
    for label, text in header:
        # They can share a line with the AC.
        if label and (found := re.search(r"(?i)\b(?:hit points|hp)[:.=]? ?(?:[-—] )?(?=\(? ?d?\d)", f"{label} {text}")):
            return read_hit_points(found.string[found.end() :])
    return None


def values_of(header: Header) -> tuple[dict[str, Any], list[str]]:
    """Returns the values that the header gives, and doubts about the rest."""
    whole = " ".join(f"{label} {text}" for label, text in header).lower()
    values: dict[str, Any] = _abilities(whole)
    doubts = [] if values else ["The six ability scores were not found, so each is 10."]
    patterns = {
        "defense": r"\b(?:armou?r class|ac):? ?(\d{1,9})",
        "initiative_bonus": r"\binitiative:? ([+-]\d{1,9})",
        "medicine": r"\bmedicine ([+-]\d{1,9})",
    }
    for name, pattern in patterns.items():
        if found := re.search(pattern, whole):
            values[name] = int(found[1])
    if "defense" not in values:
        doubts.append("The AC was not found, so it is 10.")
    if kind := kind_in_header(" ".join(text[:500] for label, text in header if not label)):
        values["kind"] = kind
    hit_points = hit_points_of(header)
    if hit_points:
        values["max_hp"] = hit_points.number
    dice = re.match(r"([1-9]\d{0,2})d(\d+)", hit_points.dice if hit_points else "")
    if dice and dice[2] in _HIT_DICE:
        values |= {"level": int(dice[1]), "hit_die": dice[2]}
    for label, text in header:
        values |= _labelled(label.lower(), text.lower(), values)
    return values | _own_xp(whole, values.get("challenge", "")), doubts


def _own_xp(text: str, challenge: str) -> dict[str, int]:
    """XP that the challenge gives anyway are left out, so that they follow it when it is edited."""
    if "xp" not in text or not (found := _XP.search(text)):
        return {}
    xp = int(re.sub(r"\D", "", found[1] or found[2]))
    usual = [XP_BY_CHALLENGE[value] for value, label in CHALLENGES if challenge in (value, label)]
    return {} if xp in usual else {"xp": xp}


def _labelled(label: str, text: str, so_far: dict[str, Any]) -> dict[str, Any]:
    if label.startswith("sav"):
        saves = re.findall(rf"\b({'|'.join(ABILITIES)})[a-z]{{0,9}} ?([+-]) ?(\d{{1,3}})", text)
        return {f"{ability}_save": int(sign + number) for ability, sign, number in saves}
    if label.startswith(("challenge", "cr")) and (found := re.match(r"1 ?/ ?[248]\b|0,\d{1,3}|\w[\w/.]{0,9}", text)):
        return {"challenge": found[0].replace(" ", "").replace(",", ".").rstrip(".")}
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
    context = re.split(
        r"sav(?:ing|es)|skills|senses|languages|challenge|\bcr\b", text[start.start() :] if start else ""
    )
    for ability, sign, number in _ABILITY_OR_NUMBER.findall(context[0]):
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
