"""Reads spells.txt, when a spell is first asked for."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rulesets.fifth.editions import EDITION_2014, EDITION_2024, Edition

_EDITIONS = {"": (EDITION_2024, EDITION_2014), "2024": (EDITION_2024,), "2014": (EDITION_2014,)}
# A row for the second attack of the spell above.
_THEN = "then"
_ONLY_A_NAME = re.compile(r"(?:(?:bonus action|reaction|concentration)(?:, )?)*")
# What the game's other books call a spell, and its name in the table.
_OTHER_NAMES = {
    "Bigby's Hand": "Arcane Hand",
    "Drawmij's Instant Summons": "Instant Summons",
    "Evard's Black Tentacles": "Black Tentacles",
    "Leomund's Secret Chest": "Secret Chest",
    "Leomund's Tiny Hut": "Tiny Hut",
    "Melf's Acid Arrow": "Acid Arrow",
    "Mordenkainen's Faithful Hound": "Faithful Hound",
    "Mordenkainen's Magnificent Mansion": "Magnificent Mansion",
    "Mordenkainen's Private Sanctum": "Private Sanctum",
    "Mordenkainen's Sword": "Arcane Sword",
    "Nystul's Magic Aura": "Arcanist's Magic Aura",
    "Otiluke's Freezing Sphere": "Freezing Sphere",
    "Otiluke's Resilient Sphere": "Resilient Sphere",
    "Otto's Irresistible Dance": "Irresistible Dance",
    "Rary's Telepathic Bond": "Telepathic Bond",
    "Tasha's Hideous Laughter": "Hideous Laughter",
    "Tenser's Floating Disk": "Floating Disk",
}


@dataclass(frozen=True)
class Version:
    """A spell as one edition has it. The table's head explains the terms."""

    terms: str = ""
    note: str = ""
    # Those of its second attack, if it has one.
    then: str = ""

    @property
    def is_played(self) -> bool:
        return not _ONLY_A_NAME.fullmatch(self.terms)


@dataclass(frozen=True)
class Spell:
    name: str
    # 0 for a cantrip.
    level: int
    # By the edition's id.
    versions: dict[str, Version] = field(default_factory=dict, compare=False)

    @property
    def is_played(self) -> bool:
        """Whether Scarbook has its numbers in either edition, and not only its name."""
        return any(each.is_played for each in self.versions.values())

    def version(self, edition: Edition) -> Version:
        return self.versions[edition.id]


def find_spell(name: str) -> Spell | None:
    """Letter case, spaces and punctuation do not matter, and neither does the name of the wizard who made it."""
    return _spells().get(_key(_OTHER_NAMES.get(spelled(name), name)))


def spelled(name: str) -> str:
    """Returns a known name as the books print it, and any other as it is."""
    return known_names().get(_key(name), name)


def all_spells() -> list[Spell]:
    return list(_spells().values())


@cache
def known_names() -> dict[str, str]:
    return {_key(name): name for name in (*(each.name for each in all_spells()), *_OTHER_NAMES)}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def _spells() -> dict[str, Spell]:
    spells: dict[str, Spell] = {}
    for line in Path(__file__).with_name("spells.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        name, level, year, terms, note, *_ = (cell.strip() for cell in f"{line}|||".split("|"))
        if name != _THEN:
            spell = spells.setdefault(_key(name), Spell(name, int(level)))
            editions, version = _EDITIONS[year], Version(terms, note)
        else:
            version = Version(version.terms, version.note, then=terms)
        spell.versions.update({each.id: version for each in editions})
    return spells
