"""Reads from a Multiattack how often each attack is made. Where it offers a choice, the first is taken."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.fields import Values

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for number, word in enumerate(_WORDS, 1)}
_COUNT = "|".join(_NUMBERS)
_ALTERNATIVE = re.compile(rf"\bor (?:it |he |she |they )?(?:can |makes?|uses?|casts?|(?:{_COUNT}|twice)\b)|\breplace")
_TOTAL = re.compile(rf"(?:either )?({_COUNT}) (?:(melee|ranged) )?(?:weapon )?attacks")


def times_of(text: str, attacks: Sequence[Values], other_names: Sequence[str], whole_block: str) -> dict[int, int]:
    """Returns the counts by each attack's index. `other_names` are the actions that are not among the attacks."""
    if heads := re.search(rf"has ({_COUNT}) heads", whole_block):
        text = text.replace("as many", heads[1])
    text = text.replace("once with", "one with")
    # A legendary Claw Attack is not what "two claw attacks" means.
    others = [name for name in other_names if not name.lower().endswith("attack")]
    names = [_stems(name) for name in (*(attack["name"] for attack in attacks), *others)]
    # A shapechanger has a sentence for each form, and may be listed with the attacks of only one.
    for found in re.finditer(r"\b(?:makes?|attacks(?= one with| tw| thr)) ([^.]*)", text):
        if attacks and (times := _of_sentence(_ALTERNATIVE.split(found[1])[0], attacks, names)):
            return dict(Counter(times) + Counter(_also_made(text[found.end() :], attacks, names)))
    return {}


def _also_made(text: str, attacks: Sequence[Values], names: Sequence[list[str]]) -> dict[int, int]:
    """As in "If it has a dagger drawn, it can also make a dagger attack", which is taken to be so."""
    found = re.search(r"\balso makes? ([^.]*)", text)
    if not found or re.search("instead|in place of", found[1]):
        return {}
    return _of_sentence(_ALTERNATIVE.split(re.sub(r"^an? ", "one ", found[1]))[0], attacks, names)


def _of_sentence(sentence: str, attacks: Sequence[Values], names: Sequence[list[str]]) -> dict[int, int]:
    times = _counted(_stems(sentence), names)
    if total := _TOTAL.match(sentence):
        # As in "two melee attacks", or "two attacks, only one of which can be a bite".
        spare = [index for index in range(len(attacks)) if index not in times]
        spare.sort(key=lambda index: bool(attacks[index].get("ranged")) != (total[2] == "ranged"))
        missing = _NUMBERS[total[1]] - times.total()
        if "different" in sentence:
            times.update(spare[: max(missing, 0)])
        elif missing > 0 and (spare or "only one" in sentence):
            times[spare[0] if spare else 0] += missing
    return {index: count for index, count in times.items() if index < len(attacks)}


def _counted(words: list[str], names: Sequence[list[str]]) -> Counter[int]:
    """Gives each number to the next action that is named."""
    times: Counter[int] = Counter()
    count = 0
    for position, word in enumerate(words):
        if number := _number(word):
            count = number
        elif word == "use":
            count = 2 if "twice" in words[position:] else 1
        elif count and (named := _named(words[position : position + 6], names)) is not None:
            times[named] += count
            count = 0
    return times


def _named(words: list[str], names: Sequence[list[str]]) -> int | None:
    whole = [index for index, name in enumerate(names) if name and words[: len(name)] == name]
    # "With its crossbow" means the Heavy Crossbow.
    in_part = [index for index, name in enumerate(names) if name[-1:] == words[:1] and words[0] != "attack"]
    return max(whole, key=lambda index: len(names[index])) if whole else next(iter(in_part), None)


def _number(word: str) -> int:
    if dice := re.fullmatch(r"(\d)d(\d\d?)", word):
        return int(dice[1]) * (int(dice[2]) + 1) // 2
    return int(word) if re.fullmatch(r"\d\d?", word) else (_NUMBERS | {"twice": 2}).get(word, 0)


def _stems(text: str) -> list[str]:
    return [word.replace("hooves", "hoof").removesuffix("s") for word in re.findall(r"\w+", text.lower())]
