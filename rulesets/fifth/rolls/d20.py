"""Saves and checks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from engine.common_fields import D20, MODIFIER
from engine.context import Context
from engine.dice.dice import plain_die, with_edge
from engine.fields import Field, Kind
from engine.fight.rules import Initiative
from engine.text.words import listed
from rulesets.fifth.editions import Edition, edition_of
from rulesets.fifth.sheet import FifthSheet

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

_FAIL_BODILY_SAVES = ("paralyzed", "petrified", "stunned", "unconscious")


@dataclass(frozen=True)
class Test:
    """One roll of a d20 against a number, before the die is thrown."""

    against: int
    # Each label and value that is added to the die.
    terms: tuple[tuple[str, int], ...]
    # Why the rules give it disadvantage, if they do.
    hindered_by: str = ""
    # What the table said of advantage, in place of that.
    said: str = ""

    @property
    def edge(self) -> int:
        if self.said:
            return EDGES[self.said]
        return -1 if self.hindered_by else 0

    @property
    def bonus(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def disadvantage_in_words(self) -> str:
        return f", with disadvantage from {self.hindered_by}" if self.hindered_by else ""

    def passes(self, die: int) -> bool:
        return die + self.bonus >= self.against

    def roll(self, context: Context, typed: int | None) -> int:
        """A typed roll is the die that was kept."""
        return plain_die(20, typed, with_edge(context.dice, self.edge))

    def facts(self, die: int, typed: int | None) -> dict[str, Any]:
        """Returns what an event needs to show the working."""
        terms = [[label, value] for label, value in self.terms if value]
        edge = self.edge if typed is None else 0
        return {"die": die, "terms": terms, "against": self.against, "typed": typed is not None, "edge": edge}

    def chance_of(self, die: int) -> Fraction:
        ways = {1: 2 * die - 1, 0: 20, -1: 41 - 2 * die}[self.edge]
        return Fraction(ways, 400)

    @property
    def chance(self) -> Fraction:
        return sum((self.chance_of(die) for die in range(1, 21) if self.passes(die)), Fraction(0))


def save(sheet: FifthSheet, context: Context, against: int, bonus: tuple[str, int], modifier: int, edge: str) -> Test:
    edition = edition_of(context)
    hindered_by = "exhaustion" if edition.exhaustion_in_steps and sheet.exhaustion >= 3 else ""
    return Test(against, _terms(sheet, edition, bonus, modifier), hindered_by, edge)


def ability_save(sheet: FifthSheet, context: Context, against: int, ability: str, modifier: int, edge: str) -> Test:
    test = save(sheet, context, against, (f"{ability.upper()} save", getattr(sheet, f"{ability}_save")), modifier, edge)
    return replace(test, hindered_by="being restrained") if ability == "dex" and sheet.has("restrained") else test


def fails_save_with_no_roll(sheet: FifthSheet, ability: str) -> bool:
    return ability in ("str", "dex") and (not sheet.conscious or any(map(sheet.has, _FAIL_BODILY_SAVES)))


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
            helped, hindered = sheet.has("invisible"), hindered or not sheet.can_act
        if helped == hindered:
            return 0
        return 1 if helped else -1

    return Initiative(
        sides=lambda context: 20,
        bonus=lambda sheet: sheet.initiative_bonus - edition.exhaustion_penalty * sheet.exhaustion,
        edge=edge,
    )
