"""Reads the condition that a hit or a failed save gives, and what ends it."""

import re
from collections.abc import Sequence

from engine.limits import LARGEST_NUMBER
from rulesets.fifth.bestiary.actions.wording import COUNT, NUMBERS, Parts, average

# An attack gives one condition, so of several it gives the first of these.
_GRAVEST_FIRST = (
    *("petrified", "paralyzed", "unconscious", "stunned", "incapacitated", "restrained", "blinded", "frightened"),
    *("confused", "poisoned", "charmed", "grappled", "weakened", "slowed", "prone", "deafened", "cursed", "diseased"),
)
_NAMES = "|".join(_GRAVEST_FIRST)
_ANY = re.compile(f"{_NAMES}|asleep|confus|disadvantage|one attack|either an action|d8")
_GIVEN = re.compile(
    r"(?:\b(?:be|is|it's|are|becomes?|falls?|knocked|knocks? (?:it|them|the \w+)|and|also|\w+ly|ha(?:s|ve) the)|^or|,)"
    rf" ({_NAMES})\b(?! (?:creature|target))"
)
# What is said in other words than a condition's name.
_DESCRIBED = {
    "unconscious": re.compile(r"falls? asleep"),
    "confused": re.compile(r"confusion\b|d8 (?:to determine|and consult)"),
    "slowed": re.compile(r"more than one attack|either an action or a bonus action"),
    "weakened": re.compile(r"disadvantage on (?:all |its |\w+-based )?(?:attack rolls(?! against)|d20 test)"),
}
_CHANGES = {"confused": {"cannot_act": True}, "weakened": {"attacks": "disadvantage"}}
_NOT_GIVEN = re.compile(
    r"\b(?:while|until|if|unless|when|whenever|as long as|provided|that (?:is|has|are|was)|already"
    r"|isn't|aren't|is not|no longer|can't be|prevents?|negates?|ends any|immune to)\b[^,.;]*|\brepeat.*"
)
_GOES_ON = re.compile(r"\b(?:until th\w+ (?:grapple|poison)|(?:in )?this way|(?:swallow|engulf|envelop)ed)\b")
_UNTIL = re.compile(r"until (?:the (start|beginning|end) of )?([^,.;]{1,40}?) (?:next )?turn\b")
_THE_BEARER = re.compile(r"its|their|his or her|th\w+ (?:\w+ )?(?:target|creature|victim)'s?")
_FOR = re.compile(
    rf"\b(?:for|lasts?) (?:up to |the next )?(\d{{1,2}}(?:d\d{{1,2}}(?: ?\+ ?\d)?)?|{COUNT}|an?) "
    r"(round|turn|minute|hour|day)"
)
_LASTS = re.compile(r"^(?:this|these|the) (?:effects?|condition|poison|paralysis|charm|blindness) lasts? ")
_TURNS_IN = {"minute": 10, "hour": 600, "day": 14_400}
_REPEATS = re.compile(
    r"(?:repeats? th\w+|another|a new) (?:\w+ ){0,3}sav[^.]{0,60}\bend of|end of [^.]{0,80}repeats? th\w+ sav"
)
_WAKES = re.compile(
    r"\b(?:(?:ends|wakes|awakens)\b[^.]{0,50}\b(?:if|when)|until) [^.]{0,40}takes (?:any )?damage"
    r"|takes (?:any )?damage[^.]{0,50}(?:effect ends|wakes)"
)
_REPEATS_WHEN_HURT = re.compile(
    r"(?:takes damage|harmful)[^.]{0,70}repeats? the sav|repeats? the sav[^.]{0,30}takes damage"
)
_ESCAPE = re.compile(r"escape dc:? ?(\d{1,2})|dc (\d{1,2}) to escape")
_BREAKS_FREE = re.compile(
    r"dc (\d{1,2}) (?:strength|dexterity)[^.]{0,50}? check|escape [^.]{0,60}dc (\d{1,2}) (?:str|dex)"
)


def conditions_in(sentence: str) -> list[str]:
    if not _ANY.search(sentence):
        return []
    said = _NOT_GIVEN.sub("", sentence.replace(" and rolls ", ", rolls "))
    return [*_GIVEN.findall(said), *(name for name, pattern in _DESCRIBED.items() if pattern.search(said))]


def about_the_condition(sentences: Sequence[str]) -> list[str]:
    """Returns the first that gives a condition, and those that go on to say more of it."""
    about: list[str] = []
    given: list[str] = []
    for sentence in sentences:
        if not given or any(name in sentence for name in given) or _GOES_ON.search(sentence) or _LASTS.match(sentence):
            given += conditions_in(sentence)
            about += [sentence] if given else []
    return about


def conditions_of(about: Sequence[str], whole: str, *, has_save: bool) -> list[Parts]:
    """Returns them with the gravest first. `whole` is all that is said of the hit or the failure."""
    names = sorted({name for each in about for name in conditions_in(each)}, key=_GRAVEST_FIRST.index)
    return [_condition(name, about, whole, has_save=has_save) for name in names]


def _condition(name: str, about: Sequence[str], whole: str, *, has_save: bool) -> Parts:
    parts: Parts = {"gives": name.capitalize()} | ({"changes": _CHANGES[name]} if name in _CHANGES else {})
    if name == "prone":
        return parts | {"lasts": "start"}
    text = ". ".join(about)
    can_break_free = name in ("grappled", "restrained", "blinded")
    escape = _ESCAPE.search(text) or (can_break_free and (_ESCAPE.search(whole) or _BREAKS_FREE.search(whole)))
    if escape and name == "grappled" and not has_save:
        # Any duration in the text is that of something else.
        return parts | {"escape": _dc_of(escape)}
    ends = ends_of(text[max(text.find(name), 0) :], whole, has_save=has_save)
    if "lasts" not in ends and (lasts := duration_in(text)):
        ends["lasts"] = lasts
    if escape and "save_ends" not in ends:
        ends["escape"] = _dc_of(escape)
    wakes = name != "poisoned" and _WAKES.search(whole)
    if wakes or ("save_ends" not in ends and _REPEATS_WHEN_HURT.search(whole)):
        ends["ends_when_hurt"] = True
    if not ends and has_save and name in ("restrained", "grappled"):
        # It lasts until a web is cut or the like, for which the save stands in.
        ends["save_ends"] = True
    if not ends and name == "confused":
        ends["lasts"] = "end"
    return parts | ends


def _dc_of(escape: re.Match[str]) -> int:
    return max(int(escape[escape.lastindex or 1]), 1)


def ends_of(text: str, whole: str, *, has_save: bool) -> Parts:
    ends: Parts = {}
    if lasts := duration_in(text) or (
        "10" if "after 1 minute, it succ" in whole or "closes after 1 m" in whole else ""
    ):
        ends["lasts"] = lasts
    if has_save and _REPEATS.search(whole):
        ends["save_ends"] = True
    return ends


def duration_in(text: str) -> str:
    until, count = _UNTIL.search(text), _FOR.search(text)
    if count and not (until and until.start() < count.start()):
        number = NUMBERS.get(count[1]) or average(count[1].replace(" ", "")) or 1
        return str(min(int(number * _TURNS_IN.get(count[2], 1) + 0.5), LARGEST_NUMBER))
    if not until:
        return ""
    return f"{'' if _THE_BEARER.fullmatch(until[2]) else 'my '}{'end' if until[1] == 'end' else 'start'}"
