"""Spending, writing and refilling counters."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.counters.counter import HIGHEST_COUNT, MOST_COUNTERS, NIGHT, ONE_AT_A_TIME, SHORT_REST, Counter
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import Role, S, Sheet
from engine.text.words import folded


def in_order(counters: Iterable[Counter]) -> tuple[Counter, ...]:
    """A sheet keeps them by name, so that spell slots stand together and a roster gives back the same."""
    return tuple(sorted(counters, key=lambda each: (folded(each.name), each.secret)))


def find_counter(sheet: Sheet, name: str, secret: bool) -> Counter | None:
    return next((each for each in sheet.counters if (folded(each.name), each.secret) == (folded(name), secret)), None)


def require_counter(sheet: Sheet, name: str, secret: bool) -> Counter:
    if not (counter := find_counter(sheet, name, secret)):
        raise Refusal(f"{sheet.name} has no counter called “{name:.80}”.")
    return counter


def count(sheet: S, counter: Counter, change: int) -> Outcome[S]:
    """Spends from it if `change` is below 0, and otherwise adds to it."""
    value = counter.value + change
    if value < 0:
        raise Refusal(f"{sheet.name} has {counter.value or 'no'} {counter.name} left.", field="value")
    if value > (most := counter.maximum or HIGHEST_COUNT):
        raise Refusal(f"{sheet.name} can have at most {most:,} {counter.name}.", field="value")
    after = counter.but(value=value)
    return _happened(_swapped(sheet, counter, after), "counted", after, change=change)


def write_counter(sheet: S, old: Counter | None, new: Counter) -> Outcome[S]:
    """Adds a counter, or puts it in the place of `old`."""
    if find_counter(sheet, new.name, new.secret) not in (None, old):
        raise Refusal(f"{sheet.name} has a counter called {new.name} already.", field="name")
    if not old:
        if len(sheet.counters) >= MOST_COUNTERS:
            raise Refusal(f"A character can have at most {MOST_COUNTERS} counters.")
        return _happened(sheet.but(counters=in_order([*sheet.counters, new])), "counter", new)
    if replace(old, value=new.value) == new:
        return count(sheet, old, new.value - old.value)
    spenders = [each for each in sheet.attacks if sheet.counter_for(each) == old]
    attacks = tuple(replace(each, spends=new.name) if each in spenders else each for each in sheet.attacks)
    after = _swapped(sheet, old, new).but(attacks=attacks)
    if spenders and new.secret and sheet.role is Role.HERO:
        raise Refusal(f"{spenders[0].name} spends from {old.name}, so their player must see it.", field="secret")
    return _happened(after, "counter", new)


def remove_counter(sheet: S, counter: Counter) -> Outcome[S]:
    others = tuple(each for each in sheet.counters if each != counter)
    return _happened(sheet.but(counters=others), "counter_removed", counter)


def refill(sheet: S, refills: Collection[str]) -> Outcome[S]:
    """Fills the counters that come back with any of these rests."""
    outcome = Outcome(sheet)
    for counter in sheet.counters:
        if counter.value != counter.maximum and (fuller := _refilled(counter, refills)):
            outcome = outcome.then(_happened(_swapped(outcome.sheet, counter, fuller), "refilled", fuller))
    return outcome


def _refilled(counter: Counter, refills: Collection[str]) -> Counter | None:
    if counter.refills == ONE_AT_A_TIME and NIGHT not in refills:
        return replace(counter, value=counter.value + 1) if SHORT_REST in refills else None
    return _full(counter) if counter.refills in (*refills, ONE_AT_A_TIME) else None


def for_a_copy(counters: Iterable[Counter]) -> tuple[Counter, ...]:
    """Returns them as a new character would have them: those that refill are full, and no two have one name."""
    return tuple({folded(each.name): _full(each) if each.refills else each for each in counters}.values())


def _full(counter: Counter) -> Counter:
    return replace(counter, value=counter.maximum or 0)


def _swapped(sheet: S, old: Counter, new: Counter) -> S:
    counters = tuple(new if each.name == old.name and each == old else each for each in sheet.counters)
    keeps_its_place = (new.name, new.secret) == (old.name, old.secret)
    return sheet.but(counters=counters if keeps_its_place else in_order(counters))


def _happened(sheet: S, kind: str, counter: Counter, **facts: int | bool) -> Outcome[S]:
    if counter.secret:
        facts["secret"] = True
    return happened(sheet, kind, counter=counter.name, left=counter.value, maximum=counter.maximum, **facts)
