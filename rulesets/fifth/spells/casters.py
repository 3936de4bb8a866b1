"""A sheet in each edition. They store the same, and differ only in what their spells come to."""

from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from engine.attacks.attack import Attack
from engine.text.words import folded
from rulesets.fifth.editions import EDITION_2014, EDITION_2024, Edition
from rulesets.fifth.sheet import FifthSheet, modifier_of
from rulesets.fifth.spells.casting import Caster, cast
from rulesets.fifth.spells.entries import read_entry


class Sheet2024(FifthSheet):
    EDITION: ClassVar[Edition] = EDITION_2024

    @property
    def all_attacks(self) -> tuple[Attack, ...]:
        if not self.spells:
            return self.attacks
        return _all_attacks(self.EDITION, self.attacks, self.spells, caster_of(self), self.cast_at)


class Sheet2014(Sheet2024):
    EDITION = EDITION_2014


SHEETS = {each.EDITION: each for each in (Sheet2024, Sheet2014)}


def caster_of(sheet: FifthSheet) -> Caster:
    best_score = max(sheet.int, sheet.wis, sheet.cha)
    return _caster(sheet.spell_bonus, sheet.spell_dc, sheet.spell_mod, sheet.level, sheet.challenge, best_score)


@lru_cache(maxsize=256)
def _caster(bonus: int | None, dc: int | None, modifier: int | None, level: int, challenge: str, score: int) -> Caster:
    """A number that was not typed follows from those that were, and else from the best score and their proficiency."""
    rank = int(challenge) if challenge.isdecimal() else 1 if challenge else min(level, 20)
    proficiency = 2 + max(rank - 1, 0) // 4
    if bonus is None and dc is not None:
        bonus = dc - 8
    if modifier is None:
        modifier = modifier_of(score) if bonus is None else bonus - proficiency
    if bonus is None:
        bonus = modifier + proficiency
    return Caster(bonus, dc or max(bonus + 8, 1), modifier, level)


@lru_cache(maxsize=256)
def _all_attacks(
    edition: Edition,
    written: tuple[Attack, ...],
    spells: tuple[str, ...],
    caster: Caster,
    cast_at: tuple[tuple[str, int], ...],
) -> tuple[Attack, ...]:
    """A written attack takes the place of the spell of its name. A spell that is listed twice gets two names."""
    attacks = {folded(each.name): each for each in written}
    overruled = set(attacks)
    for entry in map(read_entry, dict.fromkeys(spells)):
        if folded(entry.name) in overruled:
            continue
        first, *others = cast(entry, caster, edition, dict(cast_at).get(entry.name, 0))
        if folded(first.name) in attacks:
            first = replace(first, name=f"{first.name} ({' '.join(entry.terms) or 'with a slot'})")
        for attack in (first, *others):
            attacks.setdefault(folded(attack.name), attack)
    return tuple(attacks.values())
