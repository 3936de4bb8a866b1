"""Finds the creatures in a JSON file of 5e-bits or of Improved Initiative."""

import json
import re
from collections.abc import Iterator
from typing import Any

from engine.bestiary import StatBlock, require_few_enough
from engine.refusal import Refusal
from rulesets.fifth.stat_blocks import five_e_bits, improved_initiative

_EXPORTED = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\.")


def read_json(text: str) -> Iterator[StatBlock]:
    if text.lstrip().startswith("```"):
        text = text.strip().partition("\n")[2].removesuffix("```")
    if not re.match(r'\s*(?:\{\s*["}]|\[\s*[{\]])', text):
        return
    found = list(_creatures(_loaded(text)))
    if not found:
        raise Refusal("This JSON has no creatures in the form of 5e-bits or of Improved Initiative.")
    require_few_enough(len(found))
    for number, (creature, is_hero) in enumerate(found, 1):
        try:
            if "name" in creature or "hit_points" in creature:
                yield five_e_bits.read(creature)
            else:
                yield improved_initiative.read(creature, is_hero=is_hero)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError):
            name = creature.get("name") or creature.get("Name") or "no name"
            raise Refusal(f"Creature {number} ({name!s:.80}) has a value of the wrong kind.") from None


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
        if each.keys() & {"name", "hit_points", "Name", "HP", "StatBlock"}:
            yield each, "StatBlock" in each
        for key, value in each.items():
            if kind := _EXPORTED.match(key):
                # A browser's storage holds each as JSON of its own.
                creature = _loaded(value) if isinstance(value, str) else value
                if isinstance(creature, dict):
                    yield creature, kind[1] != "Creatures"
