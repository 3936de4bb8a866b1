"""Small pieces of English."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode
from unicodedata import normalize

_PLURALS = (
    (r"(ss|x|ch|sh)$", r"\1es"),
    (r"(l|ar|ie)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(?<![Hh]u)(?<![Ss]ha)man$", "men"),
    (r"([a-rt-z])$", r"\1s"),
)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[str]) -> str:
    """Returns “A, B and C”."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def listed_briefly(names: Sequence[str]) -> str:
    """Of more than a dozen, names only the first five."""
    return listed(names if len(names) <= 12 else [*names[:5], f"{len(names) - 5:,} more"])


def signed(number: float) -> str:
    """With a true minus sign, and no decimals on a whole number."""
    return str(number).removesuffix(".0").replace("-", "−")


def sum_in_words(die: int, terms: Sequence[Sequence[str | int]]) -> str:
    """The working of a roll, such as “8 + Smart 3 − wounds 1 = 10”."""
    values = [int(value) for _, value in terms]
    parts = [f"{'−' if n < 0 else '+'} {label} {abs(n)}" for (label, _), n in zip(terms, values, strict=True)]
    return " ".join([str(die), *parts, f"= {signed(die + sum(values))}"]) if terms else str(die)


def folded(name: str) -> str:
    """For comparing. An accent can be typed as part of its letter, or after it."""
    return normalize("NFC", name.casefold())


def repeated(names: Iterable[str], taken: Iterable[str] = ()) -> str:
    """The first of the names that is taken or comes twice, whatever its letter case."""
    seen = set(map(folded, taken))
    for name in names:
        if folded(name) in seen:
            return name
        seen.add(folded(name))
    return ""


def letters(index: int) -> str:
    """A for 0, and on past Z to AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def rounds_left(countdown: int) -> str:
    when = {1: "at the end of this round", 2: "at the end of next round"}.get(countdown, f"in {countdown} rounds")
    return f"Countdown {countdown}: dies {when}."


def with_sign(number: int) -> str:
    """Returns a bonus such as +2 or −1."""
    return f"{number:+}".replace("-", "−")


def plural(name: str) -> str:
    """Returns “Wolves” for “Wolf”, and “Swarms of rats” for “Swarm of rats”. One that ends in a single s is kept."""
    head, of, rest = name.partition(" of ")
    for ending, replacement in _PLURALS:
        if re.search(ending, head):
            return re.sub(ending, replacement, head) + of + rest
    return name


def without_mark(name: str) -> str:
    """Returns “Wolf” for “Wolf 3” or “Wolf C”."""
    return re.sub(r" ([0-9]+|[A-Z]{1,2})$", "", name)


def group_name(names: Sequence[str]) -> str:
    """Returns “Wolves” for Wolf 1 to 4, even if one of them has been renamed. One alone keeps their name."""
    if len(names) == 1:
        return names[0]
    return plural(mode(map(without_mark, names)))


def in_runs(names: Sequence[str]) -> Iterator[str]:
    """Yields the names, with “Wolves 1 to 4” for three or more whose numbers or letters follow on."""
    runs: list[list[str]] = []
    for name in names:
        if runs and name == _next_name(runs[-1][-1]):
            runs[-1].append(name)
        else:
            runs.append([name])
    for run in runs:
        if len(run) < 3:
            yield from run
        else:
            yield f"{group_name(run)} {run[0].split()[-1]} to {run[-1].split()[-1]}"


def _next_name(name: str) -> str | None:
    """Returns “Wolf 4” for “Wolf 3”, and “Wolf D” for “Wolf C”."""
    kind = without_mark(name)
    if kind == name:
        return None
    mark = name.split()[-1]
    return f"{kind} {int(mark) + 1}" if mark.isdigit() else name[:-1] + chr(ord(name[-1]) + 1)
