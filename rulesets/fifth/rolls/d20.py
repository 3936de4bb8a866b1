"""Saves and checks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from engine.common_fields import D20, MODIFIER
from engine.context import Context
from engine.dice.dice import Total, Typed, with_edge
from engine.dice.throws import Throw, added, throw
from engine.fields import Field, Kind
from engine.fight.rules import Initiative
from engine.sheet.changes import Bonuses, chances_of_bonuses, roll_bonuses
from engine.text.words import listed, with_sign
from rulesets.fifth.editions import Edition, edition_of
from rulesets.fifth.sheet import MAGIC_RESISTANCE, FifthSheet

EDGES = {"advantage": 1, "straight": 0, "disadvantage": -1}
EDGE = Field(
    "edge",
    "The app rolls with",
    Kind.CHOICE,
    "",
    choices=(("advantage", "Advantage"), ("straight", "One die"), ("disadvantage", "Disadvantage")),
    placeholder="What the rules give",
    more=True,
)
ROLL_FIELDS = (D20, MODIFIER, EDGE)

_FAIL_BODILY_SAVES = {"paralyzed", "petrified", "stunned", "unconscious"}


@dataclass
class Test:
    """One roll of a d20 against a number, before the die is thrown."""

    against: int
    # Each label and value that is added to the die.
    terms: tuple[tuple[str, int], ...]
    # Why the rules give it disadvantage, if they do.
    hindered_by: str = ""
    # What the table said of advantage, in place of what the rules give.
    said: str = ""
    helped_by: str = ""
    # The dice that conditions add, which `roll` makes terms of.
    bonuses: Bonuses = ()

    @property
    def edge(self) -> int:
        if self.said:
            return EDGES[self.said]
        return bool(self.helped_by) - bool(self.hindered_by)

    @property
    def bonus(self) -> int:
        return added(self.terms)

    @property
    def in_words(self) -> str:
        """Such as “d20 +4 +1d4”."""
        dice = (bonus.text if bonus.text.startswith("-") else f"+{bonus.text}" for _, bonus in self.bonuses)
        return " ".join(["d20", *([with_sign(self.bonus)] if self.bonus else []), *dice])

    @property
    def edge_in_words(self) -> str:
        if bool(self.helped_by) == bool(self.hindered_by):
            return ""
        return (
            f", with advantage from {self.helped_by}"
            if self.helped_by
            else f", with disadvantage from {self.hindered_by}"
        )

    def roll(self, context: Context, typed: Typed, field: str = "roll", *, with_other_dice: bool = False) -> Throw:
        """A typed die is the one that was kept. A typed total holds the dice that conditions add."""
        dice = with_edge(context.dice, self.edge)
        if isinstance(typed, Total):
            return throw(20, typed, dice, self.terms, field, with_other_dice=with_other_dice or bool(self.bonuses))
        terms = self.terms + roll_bonuses(self.bonuses, context.dice) if self.bonuses else self.terms
        return throw(20, typed, dice, terms, field)

    def passes(self, thrown: Throw) -> bool:
        return thrown.total >= self.against

    def facts(self, thrown: Throw) -> dict[str, Any]:
        """Returns what an event needs to show the working."""
        return thrown.facts | {"against": self.against, "edge": self.edge if thrown.typed is None else 0}

    def chance_of(self, die: int) -> Fraction:
        ways = {1: 2 * die - 1, 0: 20, -1: 41 - 2 * die}[self.edge]
        return Fraction(ways, 400)

    def chance_to_pass_with(self, die: int) -> Fraction:
        needed = self.against - die - self.bonus
        return sum((chance for more, chance in self._added.items() if more >= needed), Fraction(0))

    @cached_property
    def _added(self) -> dict[int, Fraction]:
        return chances_of_bonuses(self.bonuses)

    @property
    def chance(self) -> Fraction:
        return sum((self.chance_of(die) * self.chance_to_pass_with(die) for die in range(1, 21)), Fraction(0))


def to_hit(sheet: FifthSheet, context: Context, terms: Sequence[tuple[str, int]], modifier: int, edge: str) -> Test:
    """Against no number, since each target has their own."""
    bonus, *others = terms
    return Test(0, (*_terms(sheet, edition_of(context), bonus, modifier), *others), said=edge)


def save(sheet: FifthSheet, context: Context, against: int, bonus: tuple[str, int], modifier: int, edge: str) -> Test:
    edition, bonuses = edition_of(context), sheet.bonuses("saves")
    hindered_by = "exhaustion" if edition.exhaustion_in_steps and sheet.exhaustion >= 3 else ""
    terms = _terms(sheet, edition, bonus, modifier)
    if not bonuses:
        return Test(against, terms, hindered_by, edge)
    fixed = roll_bonuses(tuple(each for each in bonuses if not each[1].has_dice), context.dice)
    dice = tuple(each for each in bonuses if each[1].has_dice)
    return Test(against, terms + fixed, hindered_by, edge, bonuses=dice)


def against_magic(sheet: FifthSheet, test: Test, magical: bool) -> Test:
    return replace(test, helped_by=MAGIC_RESISTANCE) if magical and MAGIC_RESISTANCE in sheet.traits else test


def ability_save(sheet: FifthSheet, context: Context, against: int, ability: str, modifier: int, edge: str) -> Test:
    test = save(sheet, context, against, (f"{ability.upper()} save", getattr(sheet, f"{ability}_save")), modifier, edge)
    return replace(test, hindered_by="being restrained") if ability == "dex" and sheet.has("restrained") else test


def fails_save_with_no_roll(sheet: FifthSheet, ability: str) -> bool:
    if ability not in ("str", "dex"):
        return False
    return not sheet.conscious or not _FAIL_BODILY_SAVES.isdisjoint(sheet.condition_names)


def check(sheet: FifthSheet, context: Context, against: int, bonus: tuple[str, int], modifier: int, edge: str) -> Test:
    edition = edition_of(context)
    return Test(against, _terms(sheet, edition, bonus, modifier), _hinders_checks(sheet, edition), edge)


def _terms(sheet: FifthSheet, edition: Edition, bonus: tuple[str, int], modifier: int) -> tuple[tuple[str, int], ...]:
    return bonus, ("exhaustion", -edition.exhaustion_penalty * sheet.exhaustion), ("modifier", modifier)


def _hinders_checks(sheet: FifthSheet, edition: Edition) -> str:
    # Poison that was in them already does nothing while they are stone.
    hindering = ("frightened",) if sheet.has("petrified") else ("poisoned", "frightened")
    causes = [f"being {name}" for name in hindering if sheet.has(name)]
    if edition.exhaustion_in_steps and sheet.exhaustion:
        causes.append("exhaustion")
    return listed(causes)


def initiative_of(edition: Edition) -> Initiative:
    """Initiative is a Dexterity check."""

    def edge(sheet: FifthSheet) -> int:
        helped, hindered = False, bool(_hinders_checks(sheet, edition))
        if edition.conditions_change_initiative:
            helped, hindered = sheet.has("invisible"), hindered or not sheet.is_alert
        return helped - hindered

    return Initiative(
        sides=lambda context: 20,
        bonus=lambda sheet: sheet.initiative_bonus - edition.exhaustion_penalty * sheet.exhaustion,
        edge=edge,
    )
