"""Puts into words what happens to a sheet outside a fight's rules: counters, levels, checks and free rolls."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.display import Line
from engine.outcome import Event
from engine.text.words import signed, sum_in_words


def who_rolled(event: Event) -> str:
    if "as_total" in event:
        return "Typed total"
    return "Typed roll" if event["typed"] else "Rolled by the app"


def throw_in_words(event: Event, terms: Sequence[Sequence[str | int]]) -> str:
    """The die and what was added to it, or only the total if that was typed and does not tell the die."""
    return signed(event["as_total"]) if event["die"] is None else sum_in_words(event["die"], terms)


def changes_in_words(changes: Iterable[Sequence[Any]]) -> list[str]:
    return [f"{label}: {_value(old)} → {_value(new)}" for label, old, new in changes]


def gains_in_words(gains: Iterable[Sequence[Any]]) -> list[str]:
    """Of a list, such as spells, these hold only what went and what came. Either may be an empty text."""
    words = []
    for label, old, new in gains:
        if old == "" and new:
            words.append(f"{label}: gains {new}")
        elif new == "" and old:
            words.append(f"{label}: loses {old}")
        else:
            words += changes_in_words([(label, old, new)])
    return words


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return signed(value) if isinstance(value, int) else str(value or "none")


def of_a_sheet(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "counted", "counter": counter, "change": change}:
            if not change:
                return Line(f"{name} still has {_count(event)}.")
            verb = "gains" if change > 0 else "spends"
            return Line(f"{name} {verb} {abs(change):,} {counter}.", f"{_count(event)} left")
        case {"kind": "counter"}:
            return Line(f"{name} has {_count(event)}.")
        case {"kind": "counter_removed", "counter": counter}:
            return Line(f"{name} no longer counts {counter}.")
        case {"kind": "refilled", "counter": counter, "left": left}:
            return Line(f"{name} is back to {left:,} {counter}.")
        case {"kind": "level_up", "level": level, "changes": changes}:
            text = f"{name} reaches level {level}." if level else f"{name} levels up."
            return Line(text, "; ".join(gains_in_words(changes)), "good")
        case {"kind": "renewed", "changes": changes}:
            return Line(f"{name} is brought up to date from a PDF.", "; ".join(gains_in_words(changes)))
        case {"kind": "filled_in", "choice": choice, "changes": changes}:
            return Line(f"{name} is filled in as a {choice}.", "; ".join(gains_in_words(changes)))
        case {"kind": "renamed", "old_name": old_name}:
            return Line(f"{old_name} is now {name}, so that no gap in the numbers gives anyone away.")
        case {"kind": "given_numbers"}:
            return Line(f"The GM gives {name} numbers.")
        case {"kind": "check_asked", "check": check, "stakes": stakes}:
            asked = f"asked to roll: {check}."
            return Line(f"{name} is {asked}", tone="owed", for_gm=stakes, plural=f"are {asked}")
        case {"kind": "check"}:
            return _check(event)
        case {"kind": "check_closed", "check": check}:
            return Line(f"The GM closes the check: {check}.")
        case {"kind": "dice", "dice": dice, "purpose": purpose, "total": total, "working": working}:
            text = f"{name or event['roller']} rolls {dice}{purpose and f' for {purpose}'}: {signed(total)}."
            return Line(text, working, for_gm="In secret" if event.get("secret") else "")
    return None


def _count(event: Event) -> str:
    maximum = f" of {event['maximum']:,}" if event["maximum"] else ""
    return f"{event['left']:,}{maximum} {event['counter']}"


def _check(event: Event) -> Line:
    name, check = event["name"], event["check"]
    if "die" not in event:
        return Line(f"{name} fails: {check}.", "They are in no state to roll")
    total = signed(event["total"])
    result = {True: f"passes with {total}", False: f"fails with {total}", None: f"rolls {total}"}[event["passed"]]
    working = [f"{who_rolled(event)}: {throw_in_words(event, event['terms'])}", event["note"]]
    return Line(f"{name} {result}: {check}.", ". ".join(filter(None, working)))
