"""Spells by name: the table of their numbers, a character's entries, and the attacks that those come to."""

from rulesets.fifth.spells.table import Spell, all_spells, find_spell

__all__ = ["Spell", "all_spells", "find_spell"]
