"""Reads whom an action is aimed at: an area and how many it catches, and the kinds of creature."""

import re

from rulesets.fifth.areas import targets_in
from rulesets.fifth.bestiary.actions.wording import COUNT, NUMBERS, Parts
from rulesets.fifth.sheet import KINDS

_KIND = f"(?:{'|'.join(KINDS)})"
_WHO = rf"(?:creature|enem[yi]e?|target|{_KIND})"
AREA = re.compile(
    rf"\b(?:(?:each|any|every|all|one or more) (?:[\w-]+ ){{0,2}}{_WHO}s?|cone|line(?! of sight)|radius|emanation"
    rf"|cube|{_WHO}s (?:with)?in|{_WHO}s that are within|(?:starts?|ends?) (?:its|their) turns? (?:with)?in)\b"
)
_FEET = r"(\d{1,3})[- ]{0,2}(?:foot|feet|ft)"
_SHAPES = (
    ("cone", re.compile(rf"{_FEET}[- ](?:long )?cone")),
    ("line", re.compile(rf"{_FEET}[- ](?:long,? [^.]{{0,20}})?line|line (?:of \w+ )?(?:that is )?{_FEET}")),
    ("cube", re.compile(rf"{_FEET}[- ](?:cube|square)")),
    ("sphere", re.compile(rf"{_FEET}[- ](?:radius|emanation|sphere|cloud)")),
)
_WITHIN = re.compile(rf"within {_FEET}")
_SEVERAL = re.compile(rf"(?:up to|targets) ({COUNT}) (?:\w+ )?{_WHO}s")
_ONLY = re.compile(rf"(?:\b(?:one|each|any|every)|the target is an?) ({_KIND}(?: or {_KIND})?)\b(?!')")
_STATE = "grappled|restrained|charmed|prone|frightened|incapacitated|unconscious|paralyzed|stunned"
_PREREQUISITE = re.compile(
    rf"\b({_STATE})(?= by (?:the|it|him|her|one)| {_WHO}| condition|, incapacitated)"
    rf"|\bthat is ({_STATE})|\bis grappling"
)
_NOT_REQUIRED = re.compile(r"\b(?:while|unless|isn't|doesn't|not|lacks|immune|with advantage)\b[^,.]*")


def area_in(text: str) -> Parts:
    if several := _SEVERAL.search(text):
        return {"area": True, "targets": NUMBERS[several[1]]}
    if not (area := AREA.search(text)):
        return {}
    for shape, pattern in _SHAPES:
        if found := pattern.search(text):
            return {"area": True, "targets": targets_in(shape, int(found[found.lastindex or 1]))}
    if found := _WITHIN.search(text, area.start()):
        return {"area": True, "targets": targets_in("emanation", int(found[1]))}
    return {"area": True} | ({"targets": 1} if " space" in text else {})


def only_in(text: str) -> Parts:
    found = _ONLY.search(text)
    return {"only": found[1].split(" or ")} if found else {}


def prerequisite_in(text: str) -> str:
    """Returns the condition that its target must have, if there is one."""
    found = _PREREQUISITE.search(_NOT_REQUIRED.sub("", text))
    return (found[1] or found[2] or "grappled") if found else ""
