"""Finds the creatures in a JSON file of 5e-bits, Open5e or Improved Initiative."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.bestiary.bestiary import StatBlock, require_few_enough
from engine.bestiary.book_dice import dice_in
from engine.refusal import Refusal
from engine.text.words import listed
from rulesets.fifth.bestiary import five_e_bits, improved_initiative, open5e

_KEYS = {"name", "hit_points", "Name", "HP", "StatBlock"}
_EXPORTED = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\.")
# An id or an address can look like dice, and a recharge's d6 is implied.
_NO_DICE = re.compile(r"(?i)^(?:id|index|slug|usage)$|url|image|img")
_MORE_PAGES = "This file is one page of a longer list. Import the next too, or ask Open5e for all with ?limit=2000."


def read_json(text: str) -> Iterator[StatBlock]:
    if text.lstrip().startswith("```"):
        text = text.strip().partition("\n")[2].removesuffix("```")
    if not re.match(r'\s*(?:\{\s*["}]|\[\s*[{\]])', text):
        return
    data = _loaded(text)
    found, is_one_page = list(_creatures(data)), isinstance(data, dict) and data.get("next")
    if not any(creature.keys() & _KEYS for creature, _ in found):
        raise Refusal("This JSON has no creatures in the form of 5e-bits, Open5e or Improved Initiative.")
    require_few_enough(len(found))
    for number, (creature, is_hero) in enumerate(found, 1):
        try:
            if "name" in creature and creature.keys() & open5e.OWN_KEYS:
                block = open5e.read(creature)
            elif "name" in creature or "hit_points" in creature:
                block = five_e_bits.read(creature)
            else:
                block = improved_initiative.read(creature, is_hero=is_hero)
            if number == 1 and is_one_page:
                block = replace(block, doubts=(*block.doubts, _MORE_PAGES))
            yield _with_lost_dice_flagged(block, creature)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError):
            name = creature.get("name") or creature.get("Name") or "no name"
            raise Refusal(f"Creature {number} ({name!s:.80}) has a value of the wrong kind.") from None


def _with_lost_dice_flagged(block: StatBlock, creature: dict[str, Any]) -> StatBlock:
    """A key that no reader knows is not even in the notes."""
    kept = set(dice_in(block.text))
    lost = [each for each in dict.fromkeys(dice_in(" ".join(_texts(creature)))) if each not in kept]
    doubt = f"The file has dice for it that are not in its notes or attacks: {listed(lost[:9])}." if lost else ""
    return replace(block, doubts=(*block.doubts, doubt)) if doubt else block


def _texts(value: Any) -> Iterator[str]:
    waiting = [value]
    for each in waiting:
        if isinstance(each, str):
            yield each
        elif isinstance(each, list):
            waiting += each
        elif isinstance(each, dict):
            waiting += [
                part for key, part in each.items() if type(part) is not int and part and not _NO_DICE.search(key)
            ]


def _loaded(text: str) -> Any:
    try:
        return json.loads(text, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This JSON is broken or cut short at {place}: {error.msg.removesuffix(' at')}.") from None
    except (ValueError, RecursionError):
        raise Refusal("This JSON is nested too deeply, or has a number that is too long.") from None


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _creatures(data: Any) -> Iterator[tuple[dict[str, Any], bool]]:
    """Yields each, with whether it was listed as a hero."""
    for each in data if isinstance(data, list) else [data]:
        if not isinstance(each, dict):
            continue
        if isinstance(page := each.get("results"), list):
            yield from ((creature, False) for creature in page if isinstance(creature, dict))
            continue
        # Anything else in a list of creatures is reported as one with no name.
        if each.keys() & _KEYS or not any(map(_EXPORTED.match, each)):
            yield each, "StatBlock" in each
        for key, value in each.items():
            if kind := _EXPORTED.match(key):
                # A browser's storage holds each as JSON of its own.
                creature = _loaded(value) if isinstance(value, str) else value
                if isinstance(creature, dict):
                    yield creature, kind[1] != "Creatures"
