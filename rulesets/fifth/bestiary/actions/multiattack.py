"""Reads from a Multiattack how often each action is used. Of its choices, the one with most damage is taken."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.fifth.bestiary.actions.attacks import ReadAction
from rulesets.fifth.bestiary.actions.wording import COUNT, NUMBERS, sentences

_VERB = re.compile(r"\b(?:makes?|uses?|throws?|attacks(?= (?:once|twice|thr|fou)))\b")
_ALTERNATIVE = re.compile(
    rf"\bor (?=(?:it |he |she |they |the \w+ )?(?:can |makes?|uses?|casts?|throws?)|(?:{COUNT}|twice)\b)"
)
_TOTAL = re.compile(rf"\b({COUNT}) ((?:(?:melee|ranged|or|weapon|other) )*)attacks?\b")
_SWAP = re.compile(r"\b(?:replaces?|in place of|instead of|substitutes?)\b")
_DEPENDS = re.compile(r"\b(?:if|while|when)\b(?![^,.]*\b(?:available|able|drawn|can|grappling)\b)")
_COUNTS = NUMBERS | {"once": 1, "twice": 2, "thrice": 3}


@dataclass
class _Step:
    count: int
    # Indices of the actions among which it chooses.
    choices: list[int]


class Routine:
    """`actions` are those that it could be made of, and `unread` the names of any others."""

    def __init__(self, actions: Sequence[ReadAction], unread: Sequence[str]) -> None:
        self.actions = actions
        self.names = [_stems(name) for name in (*(each.name for each in actions), *unread)]
        self.first_words = {word for name in self.names for word in (name[:1] + name[-1:])}

    def times(self, text: str, whole_block: str) -> dict[int, int]:
        """Returns the counts by each action's index."""
        if "as many" in text and (heads := re.search(rf"has ({COUNT}) heads", whole_block)):
            text = text.replace("as many", heads[1])
        best: Counter[int] = Counter()
        joining: set[int] = set()
        for sentence in sentences(text):
            said, swap = _cut_at_a_swap(sentence)
            options = list(self._options(said, may_depend=not best))
            chosen = max(options, key=self._worth, default=Counter())
            is_more = re.search(r"\b(?:also|then|in addition)\b", said) and not re.search(
                "instead|alternativ", sentence
            )
            if is_more:
                best += chosen
            elif not best or self._worth(chosen) > self._worth(best):
                joining |= self._limited(best) if not self._worth(best) else set()
                best = chosen
            elif not self._worth(chosen) and not re.match("or |alternativ", said):
                joining |= self._limited(chosen)
            if swap:
                joining |= self._swap(best, swap)
        counts = {index: count for index, count in best.items() if index < len(self.actions) and count > 0}
        return counts | dict.fromkeys(joining | self._limited(best), 1)

    def named_in(self, text: str) -> list[int]:
        return [
            index
            for step in self._steps(f"one {text} combination")
            for index in step.choices
            if index < len(self.actions)
        ]

    def best_in(self, text: str) -> Counter[int]:
        """Returns what a sentence such as "It makes one claw or tail attack" comes to."""
        best = max(self._options(text, may_depend=False), key=self._worth, default=Counter())
        return Counter({index: count for index, count in best.items() if index < len(self.actions)})

    def _limited(self, times: Counter[int]) -> set[int]:
        return {index for index in times if index < len(self.actions) and self.actions[index].is_limited}

    def _worth_of(self, index: int) -> float:
        """What is limited cannot be counted on, and what was not read comes last."""
        if index >= len(self.actions):
            return -0.01
        return 0 if self.actions[index].is_limited else self.actions[index].worth

    def _worth(self, times: Counter[int]) -> float:
        return sum(max(self._worth_of(index), 0) * count for index, count in times.items())

    def _options(self, sentence: str, *, may_depend: bool) -> Iterator[Counter[int]]:
        verb = _VERB.search(sentence)
        if not verb or "can't" in sentence[: verb.start()]:
            return
        if _DEPENDS.search(sentence[: verb.start()]) and not may_depend:
            return
        for number, clause in enumerate(_ALTERNATIVE.split(sentence[verb.start() :])):
            if not (number and _DEPENDS.search(clause)) and (times := self._of_clause(clause)):
                yield times

    def _of_clause(self, clause: str) -> Counter[int]:
        total = _TOTAL.search(clause)
        times = self._chosen(clause[: total.start()] if total else clause)
        if not total:
            return times
        rest, wanted = clause[total.end() :], NUMBERS[total[1]]
        # As in "two melee attacks", or "two attacks, only one of which can be a bite".
        named = self._chosen(
            rest if re.match(r"\W*(?:only |and )|.{0,4}\b(?:one|tw|thr|fo|fi|si)", rest) else f"{wanted} {rest}"
        )
        spare = [index for index, each in enumerate(self.actions) if index not in named and self._worth_of(index) > 0]
        spare.sort(key=lambda index: (self._is_unfit(self.actions[index], total[2]), -self._worth_of(index)))
        missing = wanted - (0 if re.match(r"\W*and ", rest) else named.total())
        if "different" in rest:
            named.update(spare[: max(missing, 0)])
        elif missing > 0 and (spare or named):
            named[spare[0] if spare else next(iter(named))] += missing
        return times + named

    def _is_unfit(self, action: ReadAction, kinds: str) -> tuple[bool, bool]:
        is_ranged = bool(action.parts.get("ranged"))
        is_other_kind = ("melee" in kinds) != ("ranged" in kinds) and is_ranged != ("ranged" in kinds)
        return "bonus" not in action.parts, is_other_kind

    def _chosen(self, clause: str) -> Counter[int]:
        times: Counter[int] = Counter()
        for step in self._steps(clause):
            times[max(step.choices, key=self._worth_of)] += step.count
        return times

    def _steps(self, clause: str) -> list[_Step]:
        """Gives each number to the next action that is named. One that is named with no number is a choice."""
        words, steps = _stems(clause), list[_Step]()
        count, skip_to = 0, 0
        for position, word in enumerate(words):
            if position < skip_to:
                continue
            if (
                steps
                and position == skip_to
                and (word in ("once", "twice") or "time" in words[position + 1 : position + 2])
            ):
                steps[-1].count = _number(word) or 1
            elif number := _number(word):
                count = number
            elif word in ("use", "a", "an"):
                count = count or 1
            elif (named := self._named(words[position : position + 6])) is not None:
                name = self.names[named]
                is_choice = "combination" in words or "or" in words[skip_to:]
                skip_to = position + (len(name) if words[position : position + len(name)] == name else 1)
                if count or (steps and not is_choice and words[position - 1] == "and"):
                    steps.append(_Step(count or 1, [named]))
                elif steps and is_choice:
                    steps[-1].choices.append(named)
                count = 0
        return steps

    def _named(self, words: list[str]) -> int | None:
        if words[0] not in self.first_words:
            return None
        whole = [index for index, name in enumerate(self.names) if name and words[: len(name)] == name]
        # "With its crossbow" means the Heavy Crossbow.
        in_part = [index for index, name in enumerate(self.names) if name[-1:] == words[:1] and words[0] != "attack"]
        return max(whole, key=lambda index: len(self.names[index])) if whole else next(iter(in_part), None)

    def _swap(self, times: Counter[int], sentence: str) -> set[int]:
        """Makes the swap if it adds damage. Returns the limited action that it offers, if it does."""
        first, last = _SWAP.split(sentence, maxsplit=1)
        old, new = last, first
        if not re.search("in place of|instead of", sentence):
            old, _, new = last.partition(" with ")
        offered = self.named_in(new)
        if limited := [index for index in offered if self.actions[index].is_limited]:
            return {max(limited, key=lambda index: self.actions[index].worth)}
        given_up = [index for index in self.named_in(old) or times if times[index]]
        if offered and given_up and not _DEPENDS.search(sentence):
            better, worse = max(offered, key=self._worth_of), min(given_up, key=self._worth_of)
            taken = times[worse] if re.search(r"\b(?:any|each|two|both)\b", f"{first} {old}") else 1
            gained = 1 if re.search(r"\b(?:two|both)\b", old) else taken
            if self._worth_of(better) * gained > self._worth_of(worse) * taken:
                times.update({worse: -taken, better: gained})
        return set()


def _cut_at_a_swap(sentence: str) -> tuple[str, str]:
    """Returns what the sentence says outright, and what it says of one action taking another's place."""
    if not (swap := _SWAP.search(sentence)):
        return sentence, ""
    which = re.search(r", (?:\w+ of which|and (?:it )?can)", sentence[: swap.start()])
    return (sentence[: which.start()], sentence[which.start() :]) if which else ("", sentence)


def _number(word: str) -> int:
    if not word[:1].isdecimal():
        return _COUNTS.get(word, 0)
    if dice := re.fullmatch(r"(\d)d(\d\d?)", word):
        return int(dice[1]) * (int(dice[2]) + 1) // 2
    return int(word) if re.fullmatch(r"\d\d?", word) else 0


def _stems(text: str) -> list[str]:
    text = text.lower().replace("hooves", "hoof")
    return [word.removesuffix("s") for word in re.findall(r"\w+", re.sub(r"(?<=[cs]h)es\b", "", text))]
