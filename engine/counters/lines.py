"""Writing a counter: as a line such as “Magic points 7/12, each night”, or in a small form."""

import re
from typing import Any

from engine.counters.counter import HIGHEST_COUNT, MOST_COUNTERS, NIGHT, ONE_AT_A_TIME, SHORT_REST, TURN, Counter
from engine.fields import Field, Kind, Values, list_of, switch
from engine.limits import LONGEST_LINE
from engine.refusal import Refusal

REFILLS_IN_WORDS = {
    TURN: "each turn",
    SHORT_REST: "each short rest",
    NIGHT: "each night",
    ONE_AT_A_TIME: "one each short rest",
}
_SECRET = "GM only"

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}"
_COUNT = (
    rf"(?P<value>{_NUMBER})(?: ?(?:/|of) ?(?P<maximum>{_NUMBER}))?"
    r"(?:,? \(?(?:each |per |a )?"
    r"(?:(?P<turn>turn|round)|(?P<short_rest>short rest)|(?P<night>night|day|long rest)|"
    r"(?P<one_at_a_time>(?:one|1) (?:each|per|a) short rest)|never)\)?)?"
    rf"(?P<secret>, {_SECRET})?"
)
_COUNT_ALONE = re.compile(_COUNT, re.IGNORECASE)
_LINE = re.compile(rf"(?P<name>.+?)[:,]? {_COUNT}", re.IGNORECASE)


def _checked(**values: Any) -> Counter:
    name, maximum = values["name"], values["maximum"]
    if values["value"] is None:
        values["value"] = maximum or 0
    if maximum and values["value"] > maximum:
        raise Refusal(f"{name} cannot be above its maximum of {maximum:,}.", field="value")
    if values["refills"] and not maximum:
        raise Refusal(f"{name} needs a maximum to refill to.", field="maximum")
    return Counter(**values)


def _values(match: re.Match[str]) -> dict[str, Any]:
    numbers = {name: int(match[name].replace(",", "")) for name in ("value", "maximum") if match[name]}
    refills = next((name for name in REFILLS_IN_WORDS if match[name]), "")
    if refills:
        numbers.setdefault("maximum", numbers["value"])
    return {**numbers, "refills": refills, "secret": bool(match["secret"])}


def read_line(line: str) -> Values:
    if len(line) > LONGEST_LINE or not (match := _LINE.fullmatch(line)):
        raise Refusal(f"“{line:.40}” needs a name and then a number, such as “Arrows 20” or “Ki 3/3, each night”.")
    return {"name": match["name"], **_values(match)}


def read_count(text: str) -> Values | None:
    """Reads what follows a counter's name, such as “7/12”. Returns None for any other text."""
    match = _COUNT_ALONE.fullmatch(" ".join(text.split()))
    return _values(match) if match else None


def count_as_text(counter: Counter) -> str:
    """With “of”, because a spreadsheet would make a date of 7/12."""
    count = f"{counter.value} of {counter.maximum}" if counter.maximum else str(counter.value)
    return f"{count}, {REFILLS_IN_WORDS[counter.refills]}" if counter.refills else count


def write_line(counter: Counter) -> str:
    line = f"{counter.name}: {count_as_text(counter)}"
    return f"{line}, {_SECRET}" if counter.secret else line


REFILLS = Field(
    "refills",
    "Refills",
    Kind.CHOICE,
    "",
    choices=tuple((name, words.capitalize()) for name, words in REFILLS_IN_WORDS.items()),
    placeholder="Never",
)
COUNTER = Field(
    "counter",
    "A counter",
    Kind.RECORD,
    parts=(
        Field("name", "Name", Kind.TEXT, required=True, placeholder="Magic points"),
        Field("value", "Now", high=HIGHEST_COUNT, takes_dice=True),
        Field("maximum", "Maximum", low=1, high=HIGHEST_COUNT, placeholder="None"),
        REFILLS,
        switch("secret", "For the GM alone", gm_only=True),
    ),
    record=_checked,
    read_line=read_line,
    write_line=write_line,
    examples=("Magic points 7/12, each night", "Arrows 20"),
)
COUNTERS = list_of(
    "counters",
    "Counters",
    COUNTER,
    most_items=MOST_COUNTERS,
    help=f"One on each line, such as “{'” or “'.join(COUNTER.examples)}”.",
    more=True,
)
