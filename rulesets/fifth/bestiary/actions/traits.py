"""Reads the traits that a sheet has a place for."""

import re

from rulesets.fifth.bestiary.actions.wording import TYPE, Parts, sentences
from rulesets.fifth.sheet import EVASION, MAGIC_RESISTANCE, PACK_TACTICS, UNDEAD_FORTITUDE

_TRAITS = (MAGIC_RESISTANCE, PACK_TACTICS, EVASION, UNDEAD_FORTITUDE)
_RESISTS_MAGIC = re.compile(r"advantage on (?:all )?saving throws against (?:all other )?spells and (?:other )?magic")
_REGAINS = re.compile(
    r"regains (\d{1,3})(?: \([^()]{1,20}\))? (?:hit points?|hp) at the (?:start|beginning) of"
    r"|at the start of [^,.]{1,30}turns?, [^,.]{1,30} regains (\d{1,3})"
)
_STOPPED = re.compile(r"(?:n't|not) (?:function|work|regenerate|taken)|\bunless\b")
_RISES = re.compile(r"(?:dies|destroyed)(?: only)? if \w+ starts \w+ turn with 0")


def trait_of(name: str, text: str) -> str:
    """Takes its name in lower case."""
    named = next((each for each in _TRAITS if each in name), "")
    return named or (MAGIC_RESISTANCE if "spells and" in text and _RESISTS_MAGIC.search(text) else "")


def regeneration_in(text: str) -> Parts:
    if "regains" not in text or not (found := _REGAINS.search(text)):
        return {}
    stopping = " ".join(each for each in sentences(text) if _STOPPED.search(each))
    return {
        "hp": int(found[1] or found[2]),
        "stopped_by": list(dict.fromkeys(re.findall(rf"\b(?:{TYPE})\b", stopping))),
        "rises": bool(_RISES.search(text)),
    }
