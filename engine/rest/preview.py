"""What a rest would change for one character, in words."""

from typing import Any

from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


def rest_in_words(ruleset: Ruleset[Any], now: Sheet, worst: Sheet, best: Sheet) -> str:
    """Takes the sheets that the worst dice and the best would leave. Returns "" if nothing would change."""
    changes = []
    lows, highs = ruleset.time.mendable(worst), ruleset.time.mendable(best)
    for label, was in ruleset.time.mendable(now).items():
        least, most = sorted((lows[label], highs[label]))
        if least != most:
            changes.append(f"{label} {was} → {least} to {most}")
        elif least != was:
            changes.append(f"{label} {was} → {least}")
    if not now.conscious and (worst.conscious or best.conscious):
        changes.append("Wakes" if worst.conscious and best.conscious else "May wake")
    if (now.spent_uses, now.recharging) != (worst.spent_uses, worst.recharging):
        changes.append("Attacks come back")
    for before, after in zip(now.counters, worst.counters, strict=True):
        if before != after:
            changes.append(f"{before.name} {before.value} → {after.value}")
    changes += (f"{each.name} ends" for each in now.effects if each not in best.effects)
    changes += (f"{each.name} ends" for each in now.conditions if each not in best.conditions)
    return ", ".join(changes)
