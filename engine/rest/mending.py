"""Spends many nights of rest on one thing at once, so that a long rest costs no more than its dice."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from engine.dice.dice import TypedDice
from engine.outcome import Event
from engine.rest.rates import Rate
from engine.text.words import counted

# The log lists this many of one character's dice, and counts the others.
MOST_LISTED = 100


@dataclass(frozen=True)
class Mended:
    amount: int
    # Fewer than were offered, if nothing is missing any more.
    nights_used: int
    # Those that count toward the next gain.
    nights_banked: int


def nights_to_a_gain(rate: Rate, banked: int) -> int:
    # The rate may have been quickened since those nights were banked.
    return max(rate.nights - banked, 1)


def next_gain_in_words(rate: Rate, banked: int) -> str:
    return "never" if rate.never else f"after {counted(nights_to_a_gain(rate, banked), 'more night')}"


def mend(rate: Rate, missing: int, banked: int, nights: int, dice: TypedDice) -> Mended:
    """Gives the same as one night after another would, and rolls the same dice."""
    first = nights_to_a_gain(rate, banked)
    if nights < first:
        return Mended(0, nights, banked + nights)
    later_gains, left_over = divmod(nights - first, rate.nights)
    amount, gains = _gains(rate, missing, 1 + later_gains, dice)
    if amount < missing:
        return Mended(amount, nights, left_over)
    return Mended(missing, first + (gains - 1) * rate.nights, 0)


def _gains(rate: Rate, missing: int, most: int, dice: TypedDice) -> tuple[int, int]:
    """Returns what comes back in all, and in how many gains."""
    amount = gains = 0
    has_dice = rate.has_dice
    while gains < most and amount < missing:
        all_alike = not has_dice or dice.never_vary
        each = rate.roll(dice, missing)
        times = min(most - gains, ceil((missing - amount) / each)) if all_alike else 1
        amount, gains = amount + each * times, gains + times
    return amount, gains


def dice_for_the_log(results: list[int]) -> dict[str, Any]:
    """Returns an event's facts about the dice of a rest."""
    if len(results) <= MOST_LISTED:
        return {"rolls": results}
    return {"rolls": results[:MOST_LISTED], "more_rolls": len(results) - MOST_LISTED}


def more_dice_in_words(event: Event) -> str:
    return f", and {event['more_rolls']:,} more" if "more_rolls" in event else ""
