"""Goes through a creature's traits and actions, and gives each to the reader that can take it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.attacks.attack import JOINS, MOST_ATTACKS, RIDER, SITUATIONAL
from engine.bestiary.bestiary import left_out_names, unread
from engine.counters.counter import NIGHT, TURN
from engine.counters.missing import LEGENDARY_ACTIONS
from engine.fields import Values
from engine.text.words import folded, listed
from rulesets.fifth.bestiary.actions.attacks import IS_ATTACK, ReadAction, read_action, read_extra
from rulesets.fifth.bestiary.actions.casting import best_spell
from rulesets.fifth.bestiary.actions.left_out import changes_a_fight, does_more
from rulesets.fifth.bestiary.actions.multiattack import Routine
from rulesets.fifth.bestiary.actions.paragraphs import Paragraph, paragraphs_of
from rulesets.fifth.bestiary.actions.spellcasting import Spellbook, spells_cast_in
from rulesets.fifth.bestiary.actions.traits import regeneration_in, trait_of
from rulesets.fifth.bestiary.actions.wording import DAMAGE, Parts
from rulesets.fifth.bestiary.features import Feature
from rulesets.fifth.editions import EDITION_2014, EDITION_2024
from rulesets.fifth.spells import find_spell
from rulesets.fifth.spells.entries import SpellEntry

_USUAL_LEGENDARY = 3
_LEGENDARY_USES = re.compile(r"(?:take|has) ([1-9]) legendary actions|legendary action uses: ([1-9])")
_CHARGE = re.compile(r"if [^.]{0,80}\b(?:moves|moved|dives|jumps|is flying)\b[^.]{0,120}\bhits\b")
_ONCE_A_TURN = re.compile(r"1/turn|once per turn|once on each of")
_AURA = re.compile(r"(?:starts?|ends?|begins?) (?:its|their) turns?|at the (?:start|end|beginning) of [^,.]{1,40}turn")
_ON_DEATH = re.compile(r"\bwhen [^,.]{1,40}(?:dies|is destroyed|drops to 0|is reduced to 0)")


def read_actions(features: Sequence[Feature], header: Values) -> tuple[dict[str, Any], list[str]]:
    """Returns values for its sheet, and doubts. `header` has those that were read from the top of the block."""
    reader = _Reader(features, header)
    return reader.values(), reader.doubts


class _Reader:
    def __init__(self, features: Sequence[Feature], header: Values) -> None:
        self.header = header
        self.whole = " ".join(each.text for each in features).lower()
        self.sheet: dict[str, Any] = {}
        self.actions: list[ReadAction] = []
        self.extras: list[Parts] = []
        self.counters: dict[str, Parts] = {}
        self.book = Spellbook()
        self.left_out: list[str] = []
        self.doubts: list[str] = []
        self.names: set[str] = set()
        self.multiattack = ""
        self._read(list(paragraphs_of(features)))

    def _read(self, paragraphs: list[Paragraph]) -> None:
        rest = [each for each in paragraphs if not (self._take_aside(each) or self._take(each))]
        usable = [each for each in self.actions if "when" not in each.parts][:MOST_ATTACKS]
        routine = Routine(usable, [each.name for each in rest if each.when == "action"][:MOST_ATTACKS])
        for each in rest:
            if not (self._take_a_spell(each) or self._take_a_copy(each, routine)):
                self._leave_out(each)
        self._set_times(routine)
        if any(each.when == "legendary" for each in paragraphs):
            found = _LEGENDARY_USES.search(self.whole)
            self._count(LEGENDARY_ACTIONS, int(found[1] or found[2]) if found else _USUAL_LEGENDARY, TURN)
        sharing = [each.name for each in paragraphs if each.shares_a_limit and folded(each.name) in self.names]
        if len(sharing) > 1:
            self.doubts.append(f"{listed(sharing[:5])} share one limit in the book. Here each has its own.")

    def _count(self, name: str, maximum: int, refills: str) -> None:
        self.counters.setdefault(name, {"name": name, "maximum": maximum, "refills": refills})

    def _take_aside(self, paragraph: Paragraph) -> bool:
        """Takes what is not an attack. Returns whether there is no more to read in it."""
        name, text = paragraph.name.lower(), paragraph.text
        if paragraph.when in ("lair", "mythic") or re.search(r"\blair\b", name):
            self.left_out.append("mythic actions" if paragraph.when == "mythic" else "lair actions")
        elif not name:
            if IS_ATTACK.search(text) or (paragraph.when == "action" and read_action(text, "")):
                self.doubts.append(unread(paragraph.written))
        elif re.fullmatch("multi-? ?attacks?", name):
            self.multiattack = self.multiattack or text
        elif name.startswith("legendary resistance"):
            self._count("Legendary resistance", paragraph.limit.get("uses") or _USUAL_LEGENDARY, NIGHT)
        elif "cast" in text and paragraph.when != "legendary" and self.book.read_lists(paragraph.written.lower()):
            self.book.read_numbers(text)
            self._add_spells(paragraph, text.partition(":")[0])
        elif paragraph.may_be_a_trait and (trait := trait_of(name, text)):
            self.sheet["traits"] = list(dict.fromkeys([*self.sheet.get("traits", ()), trait]))
            self.left_out += [] if name == trait else [f"part of {paragraph.name}"]
        elif paragraph.may_be_a_trait and (regeneration := regeneration_in(text)):
            self.sheet["regeneration"] = regeneration
        else:
            return False
        return True

    def _add_spells(self, paragraph: Paragraph, text: str) -> None:
        for entry in spells_cast_in(text):
            self.book.add(replace(entry, **paragraph.limit, at_will=not paragraph.limit))

    def _take(self, paragraph: Paragraph) -> bool:
        """Returns whether it is an attack with numbers of its own."""
        text, when = paragraph.text, paragraph.when
        if paragraph.may_be_a_trait and not IS_ATTACK.match(text) and self._take_an_extra(paragraph):
            return True
        if when == "trait" and not IS_ATTACK.match(text):
            if not _AURA.search(text.partition("damage")[0][:300]):
                return False
            when = "free"
        if when == "action" and "aura" in paragraph.name.lower() and not paragraph.limit and _AURA.search(text):
            when = "free"
        if paragraph.name.lower().startswith("swallow") or _ON_DEATH.search(text[:200].partition("dc ")[0]):
            return False
        action = read_action(text, paragraph.name)
        if not action or (paragraph.when == "trait" and when == "free" and not action.parts.get("area")):
            return False
        if text.count("hit:") > 1 and len(re.findall(r"\d to hit|attack roll: ", text)) > 1:
            action.doubts.append("has a second attack in its text, which was not read.")
        if action.gives_more or does_more(text, [action.parts, *action.riders]):
            self.left_out.append(f"part of {paragraph.name}")
        if action.needs:
            self.left_out.append(f"{paragraph.name}'s need for a {action.needs} target")
        self.doubts += [f"“{paragraph.name}” {each}" for each in action.doubts]
        if "bonus" in action.parts and "attacks are magical" in self.whole:
            action.parts["magical"] = True
        self._add(action, replace(paragraph, when=when))
        return True

    def _take_an_extra(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        is_a_charge = bool(_CHARGE.match(text))
        if not (is_a_charge or _ONCE_A_TURN.search(f"{paragraph.title.lower()} {text}")) or "included" in text:
            return False
        riders = read_extra(text)
        for rider in riders:
            name = f"{paragraph.name} ({rider['name']})" if rider["name"] else paragraph.name
            limit = paragraph.limit or ({"uses": 1} if is_a_charge else {})
            self.extras.append(rider | limit | {"name": self._free(name), "when": RIDER})
        if riders and "bonus action" in text:
            self.left_out.append(f"part of {paragraph.name}")
        return bool(riders)

    def _add(self, action: ReadAction, paragraph: Paragraph) -> None:
        is_taken = folded(paragraph.name) in self.names and paragraph.when != "action"
        action.name = self._free(f"{paragraph.name} ({paragraph.when})" if is_taken else paragraph.name)
        if paragraph.limit:
            action.parts = {name: value for name, value in action.parts.items() if name != "uses"} | paragraph.limit
        if paragraph.when not in ("action", "trait"):
            action.parts["when"] = paragraph.when
        if paragraph.when == "legendary":
            action.parts |= {"spends": LEGENDARY_ACTIONS, "cost": paragraph.cost}
        if "this action again until" in paragraph.text and not action.is_limited:
            # Any roll brings it back as its turn starts.
            action.parts["recharge"] = 1
        action.parts["times"] = 0
        self.actions.append(action)

    def _free(self, wanted: str) -> str:
        """Riders refer to an attack by its name, so no two may have the same."""
        name, number = wanted, 1
        while folded(name) in self.names:
            number += 1
            name = f"{wanted} ({number})"
        self.names.add(folded(name))
        return name

    def _take_a_spell(self, paragraph: Paragraph) -> bool:
        text, entries = paragraph.text, spells_cast_in(paragraph.text)
        is_legendary = paragraph.when == "legendary"
        if paragraph.when == "trait" and "spellcasting" not in f"{paragraph.name.lower()} {text}":
            return False
        if entries:
            self.book.read_numbers(text)
        is_twice = bool(re.search(r"\btwice\b", text))
        if entries and not (is_legendary or is_twice or self._is_quickened(paragraph, entries)):
            self._add_spells(paragraph, text)
            return True
        choices = [replace(each, at_will=True) for each in entries]
        if is_legendary and not entries and (kind := re.search(r"casts? (?:an?|one) [^.]{0,30}?(cantrip|spell)", text)):
            choices = [each for each in self.book.entries.values() if _fits(each, kind[1], text)]
            self.left_out.append(f"part of {paragraph.name}")
        if not choices:
            return False
        edition = EDITION_2024 if re.search("attack roll:|saving throw:", self.whole) else EDITION_2014
        numbers = {"spell_bonus": 0, "spell_dc": 10, "spell_mod": 0} | self.book.values(self.header)
        if not (action := best_spell(choices, numbers, edition)):
            self._add_spells(paragraph, text)
            return not is_legendary
        if is_twice:
            action.parts["shots"] = 2 * action.parts.get("shots", 1)
        self._add(action, paragraph if entries else replace(paragraph, name=f"{paragraph.name} ({action.name})"))
        return True

    def _is_quickened(self, paragraph: Paragraph, entries: list[SpellEntry]) -> bool:
        """A spell in the list takes as long as it always does."""
        return paragraph.when == "bonus" and all(
            (spell := find_spell(each.name)) and spell.is_played for each in entries
        )

    def _take_a_copy(self, paragraph: Paragraph, routine: Routine) -> bool:
        """As in "The dragon makes a tail attack"."""
        if paragraph.when not in ("legendary", "bonus", "reaction") or "immediately after" in paragraph.text:
            return False
        if paragraph.when == "bonus" and re.search(r"\b(?:if|when|after)\b", paragraph.text):
            return False
        text = paragraph.text.rpartition("response: ")[2]
        if not (chosen := routine.best_in(text)):
            return False
        index, count = chosen.most_common(1)[0]
        model = routine.actions[index]
        shots = {"shots": count} if count > 1 else {}
        self._add(ReadAction(model.parts | shots, model.riders, needs=model.needs), paragraph)
        return True

    def _leave_out(self, paragraph: Paragraph) -> None:
        text = paragraph.text
        if paragraph.has_options or not changes_a_fight(paragraph.name, text):
            return
        self.left_out.append(paragraph.name)
        has_dice = any(found["dice"] for found in DAMAGE.finditer(text))
        if paragraph.when != "trait" and (IS_ATTACK.search(text) or has_dice):
            self.doubts.append(unread(paragraph.name))

    def _set_times(self, routine: Routine) -> None:
        for entry in spells_cast_in(self.multiattack):
            self.book.raise_to(entry)
        times = routine.times(self.multiattack, self.whole)
        ordinary = [index for index, each in enumerate(routine.actions) if each.worth and not each.is_limited]
        if self.multiattack and not times.keys() & ordinary:
            self.doubts.append("Its Multiattack was not understood, so it attacks once a turn.")
        elif re.search(r"\bhits?\b[^.]{0,80} can make", self.multiattack):
            self.doubts.append("The attack that its Multiattack allows only after a hit is not counted.")
        if ordinary and not times.keys() & ordinary:
            unconditional = [index for index in ordinary if not routine.actions[index].needs] or ordinary
            times[min(unconditional, key=lambda index: "bonus" not in routine.actions[index].parts)] = 1
        for index, count in times.items():
            action = routine.actions[index]
            action.parts |= {"times": count} | ({"routine": JOINS} if action.is_limited else {})

    def _attacks(self) -> Iterator[Parts]:
        for action in self.actions:
            # A Multiattack that names one mostly has the grapple that it needs, too.
            only_at_times = {"routine": SITUATIONAL} if action.needs and not action.parts["times"] else {}
            yield action.parts | only_at_times | {"name": action.name}
            for rider in action.riders:
                if "after" not in rider or "when" not in action.parts:
                    name = self._free(f"{action.name} ({rider['name']})")
                    yield {"after": action.name} | rider | {"name": name, "when": RIDER}
            if action.other_use and not action.is_limited:
                name = self._free(f"{action.name} ({action.other_use['name']})")
                yield action.other_use | only_at_times | {"name": name, "times": 0}
        yield from self.extras

    def values(self) -> dict[str, Any]:
        if len(set(self.book.dcs)) > 1:
            self.doubts.append(f"It has more than one DC for spells, and all use {max(self.book.dcs)}.")
        return self.sheet | self.book.values(self.header) | {
            "attacks": list(self._attacks()),
            "counters": [*self.counters.values(), *self.book.counters()],
            "left_out": left_out_names([*self.left_out, *self.book.unknown]),
        }  # fmt: skip


def _fits(entry: SpellEntry, kind: str, text: str) -> bool:
    """Whether it is among those that "casts a cantrip" or "casts a spell" offers."""
    if not (spell := find_spell(entry.name)):
        return False
    if kind == "cantrip" or re.search("at[- ]will", text):
        return not spell.level or (entry.at_will and kind != "cantrip")
    highest = re.search(r"([1-9])\w\w[- ]level or lower", text)
    return not (entry.uses or entry.recharge) and spell.level <= int(highest[1] if highest else 9)
