"""The spells that Scarbook plays, for the rules page."""

from collections.abc import Iterator

from engine.display import ListedSpell
from rulesets.fifth.editions import Edition
from rulesets.fifth.spells.table import all_spells

_IN_WORDS = {"hit": "spell attack", "dc": "save", "mod": " + modifier", "amount": "the modifier in", "n": "N"}


def listed_spells(edition: Edition) -> Iterator[ListedSpell]:
    for spell in all_spells():
        version = spell.version(edition)
        if version.is_played:
            terms = f"{version.terms}. Its strike: {version.then}" if version.then else version.terms
            yield ListedSpell(spell.name, spell.level, terms.format(name=spell.name, **_IN_WORDS), version.note)
