"""Short named lines on a sheet, such as “Class: Thief”. They are stored as text, one on each line."""

from collections import Counter

from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from engine.text.words import folded

MOST_FACTS = 50
LONGEST_FACT = 300


def read_facts(text: str) -> list[tuple[str, str]]:
    """Returns each one's name and text."""
    lines = dict.fromkeys(" ".join(line.split()) for line in text.splitlines())
    return [(name.strip(), rest.strip()) for name, _, rest in (line.partition(":") for line in lines if line)]


def tidy_facts(text: str) -> str:
    """Returns them as they are stored, or refuses them."""
    facts = read_facts(text)
    if len(facts) > MOST_FACTS:
        raise Refusal(f"A sheet holds at most {MOST_FACTS} facts. The notes have room for more.")
    for name, rest in facts:
        if not (name and rest):
            raise Refusal(f"“{name or rest:.40}” needs a name, a colon and some text, such as “Class: Thief”.")
        if len(name) > LONGEST_NAME or len(rest) > LONGEST_FACT:
            raise Refusal(f"“{name:.40}” is too long: a fact has up to {LONGEST_FACT} characters after its name.")
    return "\n".join(f"{name}: {rest}" for name, rest in facts)


def merge_facts(shown: str, mine: str, theirs: str) -> str:
    """Returns the facts with both people's changes to those that were shown, or refuses them."""
    before, my_facts, their_facts = map(_by_name, (shown, mine, theirs))
    keys = dict.fromkeys([*my_facts, *their_facts])
    lines = (_merged_line(before.get(key, ""), my_facts.get(key, ""), their_facts.get(key, "")) for key in keys)
    return tidy_facts("\n".join(lines))


def _by_name(text: str) -> dict[tuple[str, int], str]:
    """Returns each line by its name, and by which of that name it is."""
    seen: Counter[str] = Counter()
    lines = {}
    for name, rest in read_facts(text):
        seen[folded(name)] += 1
        lines[folded(name), seen[folded(name)]] = f"{name}: {rest}"
    return lines


def _merged_line(shown: str, mine: str, theirs: str) -> str:
    """An empty line is a fact that is not there. Where both changed one, it is merged as a list between commas."""
    if mine == shown:
        return theirs
    if theirs == shown:
        return mine
    if not (mine and theirs):
        return mine or theirs
    before, my_items, their_items = (Counter(line.partition(": ")[2].split(", ")) for line in (shown, mine, theirs))
    added = (their_items - before) | (my_items - before)
    items = (before & my_items & their_items) + added
    return f"{mine.partition(': ')[0]}: {', '.join(items.elements())}" if items else ""
