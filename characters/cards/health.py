"""The numbers and the bar that show a character's health."""

from dataclasses import dataclass
from typing import Any

from engine.display import Summary
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


@dataclass(frozen=True)
class Span:
    """A stretch of the health bar, in percent."""

    kind: str
    start: float
    width: float


@dataclass(frozen=True)
class Health:
    hp: int
    max_hp: int
    armor: int
    max_armor: int
    armor_name: str
    bar: tuple[Span, ...]

    @property
    def edge(self) -> float:
        """Where the health on the bar ends, in percent."""
        last = next((span for span in reversed(self.bar) if span.kind != "lost-armor"), Span("hp", 0, 0))
        return last.start if last.kind == "harm" else round(last.start + last.width, 1)


def as_it_stands(sheet: Sheet, ruleset: Ruleset[Any]) -> Sheet:
    """Returns the sheet with the maximum that pages show. Even that of the dead is at least 1, to draw a bar by."""
    return sheet.but(max_hp=max(ruleset.sheets.maximum_hp(sheet), 1))


def bare_health(sheet: Sheet) -> Health:
    """Returns the HP alone, without armor or how far they can fall."""
    return health(sheet, Summary(scores=(), floor=min(sheet.hp, 0)))


def health(sheet: Sheet, summary: Summary) -> Health:
    """The bar runs from the floor, through 0, to the maximum, with the armor after the HP, and what it lacks last."""
    floor, armor, max_armor = summary.floor, summary.armor, summary.max_armor
    whole = sheet.max_hp + max(max_armor, armor) - floor
    hp = max(sheet.hp, floor)
    spans: list[tuple[str, float, float]] = [
        ("below", floor, -floor),
        ("lost-armor", sheet.max_hp + armor, max(max_armor - armor, 0)),
        ("hp" if hp > 0 else "harm", min(hp, 0), abs(hp)),
        ("armor", max(hp, 0), armor),
    ]
    # A bar that runs below 0 has a mark there.
    if floor:
        spans.insert(1, ("zero", -whole / 200, whole / 200))
    bar = tuple(
        Span(kind, round(100 * (start - floor) / whole, 1), round(100 * width / whole, 1))
        for kind, start, width in spans
        if width
    )
    return Health(sheet.hp, sheet.max_hp, armor, max_armor, summary.armor_name, bar)
