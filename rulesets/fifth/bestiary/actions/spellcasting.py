"""Reads a creature's spells and slots, from its lists and from the actions that cast one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from engine.counters.counter import NIGHT
from engine.fields import Values
from rulesets.fifth.bestiary.actions.wording import Parts
from rulesets.fifth.sheet import ABILITY_NAMES, modifier_of
from rulesets.fifth.spells import find_spell
from rulesets.fifth.spells.entries import SpellEntry
from rulesets.fifth.spells.table import spelled

LIST_LABEL = re.compile(
    r"(?:(?P<free>at[- ]will|constant)|(?P<cantrips>cantrips?)(?: \([^()]{1,20}\))?"
    r"|(?P<uses>[1-9])e? ?/ ?(?:day|week|(?:short |long )?rest)(?: each)?"
    r"|(?:[1-9](?:st|nd|rd|th)? ?- ?)?(?:(?P<level>[1-9])(?:st|nd|rd|th)[- ]level|level (?P<numbered>[1-9]))"
    r"(?: \((?:(?P<slots>\d{1,2}) (?P<pact>\w+-level )?slots?|(?P<unpaid>at will))\))?) ?:"
)
_CASTS = re.compile(r"\bcasts? (?:either )?(?:the )?")
_VERSION = re.compile(r"\((?:level ([1-9])|([1-9])(?:st|nd|rd|th)[- ]level)")
_ABILITY = "|".join(ABILITY_NAMES).lower()
_CASTS_WITH = re.compile(rf"(?:ability|attribute)(?: score)? is ({_ABILITY})|({_ABILITY}) as (?:the|its|h\w+) spell")
_DC = re.compile(r"save dc:? ?(\d{1,2})")
_BONUS = re.compile(r"([+-]\d{1,2}) to hit with spell")
_CASTER_LEVEL = re.compile(r"\b([1-9]\d?)(?:st|nd|rd|th)[- ]{1,2}level (?:spell)?caster|level ([1-9]\d?) spellcaster")
_MOST_WORDS, _LONGEST_LIST = 6, 600
_SMALL_WORDS = re.compile(r" (?:Of|And|The|From|With)\b|'S\b")


@dataclass
class Spellbook:
    # By the spell's name and whether it takes a slot.
    entries: dict[tuple[str, bool], SpellEntry] = field(default_factory=dict)
    slots: dict[str, int] = field(default_factory=dict)
    # The names of those that Scarbook does not know.
    unknown: list[str] = field(default_factory=list)
    dcs: list[int] = field(default_factory=list)
    bonus: int | None = None
    ability: str = ""
    caster_level: int | None = None

    def read_numbers(self, text: str) -> None:
        if (found := _CASTS_WITH.search(text)) and not self.ability:
            self.ability = (found[1] or found[2])[:3]
        if found := _DC.search(text):
            self.dcs.append(int(found[1]))
        if found := _BONUS.search(text):
            self.bonus = max(int(found[1]), self.bonus or -99)
        if found := _CASTER_LEVEL.search(text):
            self.caster_level = int(found[1] or found[2])

    def read_lists(self, text: str) -> bool:
        """Returns whether the text lists any spell."""
        labels, known = list(LIST_LABEL.finditer(text)), len(self.entries)
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
            level = int(label["level"] or label["numbered"] or 0)
            if label["slots"]:
                self.slots[f"Level {level} {'pact ' if label['pact'] else ''}slots"] = int(label["slots"])
            how = SpellEntry("", uses=int(label["uses"] or 0) or None, at_will=bool(label["free"] or label["unpaid"]))
            listed = re.split(r"(?<!ft)\. ", text[label.end() : end][:_LONGEST_LIST], maxsplit=1)[0]
            for item in re.split(r"[,;](?![^()]*\))", listed):
                self._read_item(item.strip().removeprefix("and "), how, level)
        return len(self.entries) > known

    def _read_item(self, item: str, how: SpellEntry, level: int) -> None:
        if entry := _spell_at_start(item):
            self.add(replace(how, name=entry.name, level=entry.level))
        elif found := re.fullmatch(r"([a-z][a-z'/ -]{1,40}?)[ .]*(?:\(.*)?", item):
            name = _SMALL_WORDS.sub(lambda word: word[0].lower(), found[1].title())
            self.unknown.append(name)
            self.add(replace(how, name=name, level=level if how.takes_a_slot else None))

    def add(self, entry: SpellEntry) -> None:
        if (spell := find_spell(entry.name)) and not spell.level and not (entry.uses or entry.recharge):
            entry = SpellEntry(entry.name)
        self.entries.setdefault((entry.name, entry.takes_a_slot), entry)

    def raise_to(self, cast: SpellEntry) -> None:
        """A list can leave out the level at which a Multiattack says that a spell is cast."""
        if (listed := self.entries.get((cast.name, False))) and listed.at_will and not listed.level:
            self.entries[cast.name, False] = replace(listed, level=cast.level)

    def counters(self) -> list[Parts]:
        return [{"name": name, "maximum": count, "refills": NIGHT} for name, count in self.slots.items() if count]

    def values(self, header: Values) -> dict[str, Any]:
        """A number that the block does not give is worked out from its challenge."""
        if not (self.entries or self.dcs):
            return {}
        challenge = str(header.get("challenge", ""))
        rank = int(challenge) if re.fullmatch(r"[1-9]\d?", challenge) else 1
        scores = [self.ability] if self.ability else ["int", "wis", "cha"]
        modifier = modifier_of(max(header.get(each, 10) for each in scores))
        usual = modifier + 2 + (rank - 1) // 4 if self.bonus is None else self.bonus
        dc = max(self.dcs, default=usual + 8)
        values = {"spell_bonus": dc - 8 if self.bonus is None else self.bonus, "spell_dc": dc, "spell_mod": modifier}
        spells = (find_spell(each.name) for each in self.entries.values())
        # Cantrips grow with the level, which for an innate caster is its challenge.
        if self.caster_level or any(each and each.is_played and not each.level for each in spells):
            values["level"] = self.caster_level or rank
        return values | {"spells": list(map(str, self.entries.values()))}


def spells_cast_in(text: str) -> list[SpellEntry]:
    """Returns those in a sentence such as "It casts Shield or Counterspell (level 4 version)"."""
    return list(_spells_cast_in(text)) if "cast" in text else []


def _spells_cast_in(text: str) -> Iterator[SpellEntry]:
    for found in _CASTS.finditer(text):
        rest = text[found.end() : found.end() + 300]
        while entry := _spell_at_start(rest):
            yield entry
            words = len(entry.name.split())
            joint = re.match(rf"(?:\S+ ){{{words - 1}}}[^\s,]+(?: \([^()]*\))?(?:, or |, and |, | or | and )", rest)
            rest = rest[joint.end() :] if joint else ""


def _spell_at_start(text: str) -> SpellEntry | None:
    words = re.split(r"[,.(:;]", text, maxsplit=1)[0].split()
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        name = " ".join(words[:count])
        if spell := find_spell(name):
            version = _VERSION.match(text[len(name) :].lstrip())
            level = int(version[1] or version[2]) if version else 0
            return SpellEntry(spelled(name), level if level > spell.level > 0 else None)
    return None
