"""Makes a hero of a sheet's boxes. The numbers are the sheet's, and the features those of each class."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.counters.counter import NIGHT, SHORT_REST, Counter
from engine.counters.lines import write_line
from engine.limits import LONGEST_NAME
from engine.pdf_heroes import FormFields, ReadHero
from engine.refusal import Refusal
from engine.text.words import listed
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.classes import Features, features
from rulesets.fifth.classes.adventurer import proficiency_at
from rulesets.fifth.classes.features import is_weapon
from rulesets.fifth.classes.filling import WORDS
from rulesets.fifth.editions import Edition
from rulesets.fifth.pdf.boxes import Boxes, key_of
from rulesets.fifth.pdf.levels import read_hit_die, read_levels
from rulesets.fifth.pdf.scores import read_defenses, read_max_hp, read_saves, read_scores
from rulesets.fifth.pdf.spell_pages import Listed, as_entries, read_slots, read_spells
from rulesets.fifth.pdf.weapons import WeaponRow, read_attack, rows_of
from rulesets.fifth.sheet import ABILITIES, FifthSheet, modifier_of
from rulesets.fifth.spells import find_spell
from rulesets.fifth.spells.table import spelled

_ON_BOTH_SHEETS = {"charactername", "classlevel", "str", "strmod"}
_BLAST = "Eldritch Blast"


def read_hero(fields: FormFields, edition: Edition, stored: FifthSheet | None) -> ReadHero:
    """With a `stored` hero, saves and features follow from their own level and scores where the sheet's are blank."""
    boxes = Boxes(fields)
    if not boxes.names >= _ON_BOTH_SHEETS:
        raise Refusal(
            "This is another kind of sheet or form. Scarbook reads D&D Beyond's “Export to PDF”, "
            "and the official fillable sheet of 2014."
        )
    if not read_scores(boxes) and not boxes.text("Class Level"):
        raise Refusal("This sheet is blank: it has no class and no scores. Save it after filling it in.")
    return _Reader(boxes, edition, stored).read()


class _Reader:
    def __init__(self, boxes: Boxes, edition: Edition, stored: FifthSheet | None) -> None:
        self.boxes, self.edition, self.stored = boxes, edition, stored
        self.levels = read_levels(boxes, stored.level if stored else None)
        self.proficiency = proficiency_at(self.levels.total)
        self.guessed = [] if self.levels.is_stated else ["level"]
        self.partial: list[str] = []
        stated = read_scores(boxes)
        self.scores = {each: self._or_guess(each, each.upper(), stated.get(each), 10) for each in ABILITIES}
        self.classes = self._features(weapons=None)
        self.spells = read_spells(boxes)

    def read(self) -> ReadHero:
        values = {"name": self._name(), "level": self.levels.total, **self.scores, **self._numbers()}
        # Level up would give someone with several classes the features of one at all their levels.
        values["class"] = self.levels.only_class
        if self.classes and not self.levels.only_class:
            classes = listed([f"{name} {level}" for name, level in self.levels.by_class.items()])
            self.boxes.doubts.append(f"They have the features of {classes}. A newer PDF adds more; Level up does not.")
        slots = self._slots()
        counters = {each.name: each for of_class in self._by_level() for each in of_class.counters}
        values["attacks"] = [ATTACKS.as_text([each]) for each in self._attacks()]
        values["counters"] = [write_line(each) for each in (*counters.values(), *slots)]
        values |= self._lists() | self._casting(max((each.slot_level for each in slots), default=0))
        doubts = list(dict.fromkeys(self.boxes.doubts))
        return ReadHero(values, self.guessed, self.partial, doubts, list(self.classes))

    def _features(self, weapons: Iterable[Attack] | None) -> dict[str, Features]:
        return {
            name: features(name, level, self.scores, self.edition, total_level=self.levels.total, weapons=weapons)
            for name, level in self.levels.by_class.items()
        }

    def _by_level(self) -> list[Features]:
        """Their main class comes last, so that it wins where two give the same thing."""
        return [self.classes[name] for name in sorted(self.classes, key=self.levels.by_class.__getitem__)]

    def _or_guess(self, name: str, label: str, stated: int | None, guess: int) -> int:
        if stated is not None:
            return stated
        self.guessed.append(name)
        if self.stored:
            self.boxes.doubts.append(f"{label} is blank, and stays as it is.")
            return int(getattr(self.stored, name) or guess)
        self.boxes.doubts.append(f"{label} is blank. A new hero gets {guess}.")
        return guess

    def _name(self) -> str:
        if name := self.boxes.text("CharacterName", "CharacterName 2")[:LONGEST_NAME].strip():
            return name
        self.boxes.doubts.append("The hero's name is blank.")
        return "Unnamed hero"

    def _numbers(self) -> dict[str, Any]:
        boxes, main = self.boxes, self._by_level()[-1] if self.classes else None
        first = next(iter(self.classes.values()), None)
        usual_die = main.hit_die if main else self.stored.hit_die if self.stored else 8
        die = usual_die if self.levels.only_class else read_hit_die(boxes) or usual_die
        usual_hp = die // 2 - 1 + self.levels.total * max(die // 2 + 1 + modifier_of(self.scores["con"]), 1)
        usual_ac = main.armor_class if main else 10 + modifier_of(self.scores["dex"])
        initiative, medicine = boxes.number("Initiative", "Init"), boxes.number("Medicine")
        return {
            "max_hp": self._or_guess("max_hp", "Maximum HP", read_max_hp(boxes), usual_hp),
            "defense": self._or_guess("defense", "AC", boxes.number("AC", low=1, high=40), usual_ac),
            "hit_die": str(die),
            **read_saves(boxes, self.scores, self.proficiency, first.saves if first else None),
            "initiative_bonus": modifier_of(self.scores["dex"]) if initiative is None else initiative,
            "medicine": modifier_of(self.scores["wis"]) if medicine is None else medicine,
        }

    def _lists(self) -> dict[str, list[str]]:
        """D&D Beyond knows their real subclass, which may not resist what the ready-made one does."""
        lists = read_defenses(self.boxes)
        for name in ("traits", "left_out") if "defenses" in self.boxes.names else WORDS:
            lists[name] = list(dict.fromkeys(word for each in self.classes.values() for word in getattr(each, name)))
            self.partial.append(name)
        return lists

    def _attacks(self) -> list[Attack]:
        of_classes = {key_of(attack.name) for each in self.classes.values() for attack in each.attacks}
        rows = [row for row in rows_of(self.boxes) if key_of(row.name) not in of_classes - {key_of(_BLAST)}]
        written = [attack for row in rows if (attack := self._attack(row))]
        times = max((each.times for each in self.classes.values()), default=1)
        weapons = [replace(each, times=times) for each in written if is_weapon(each)]
        if self.classes and not rows:
            weapons = [replace(each, times=times) for each in self._by_level()[-1].weapons]
            self.boxes.doubts.append(f"No weapon is listed, so they get a {listed([each.name for each in weapons])}.")
        self.classes = self._features(weapons)
        attacks = {key_of(each.name): each for each in (*written, *weapons)}
        in_rows = {key_of(row.name) for row in rows}
        for of_class in reversed(self._by_level()):
            for each in of_class.attacks:
                if key_of(each.name) not in in_rows:
                    attacks.setdefault(key_of(each.name), each)
        if too_many := [each.name for each in attacks.values()][MOST_ATTACKS:]:
            self.boxes.doubts.append(f"A hero can have {MOST_ATTACKS} attacks. Left out: {listed(too_many)}.")
        return list(attacks.values())[:MOST_ATTACKS]

    def _attack(self, row: WeaponRow) -> Attack | None:
        """A spell among the weapons is played as that spell, unless its row adds something to a cantrip's dice."""
        name = spelled(row.name.partition("(")[0].strip())
        spell, of_that_name = find_spell(name), [each for each in self.spells if key_of(each.name) == key_of(name)]
        if not spell and not of_that_name:
            return read_attack(row, self.boxes, self.scores, self.proficiency)
        level = spell.level if spell else of_that_name[0].level
        if not of_that_name:
            self.spells.append(Listed(name, level))
        adds_something = "+" in row.damage and not level and row.bonus
        if spell and spell.is_played and not adds_something:
            return None
        terms: dict[str, Any] = {"name": name, "magical": True, "slot": level or None}
        if name == _BLAST:
            row = replace(row, damage=f"1d10+{row.damage.partition('+')[2]} force")
            terms["shots"] = 1 + sum(self.levels.total >= each for each in (5, 11, 17))
        return read_attack(row, self.boxes, self.scores, self.proficiency, ranged=name != "Shillelagh", **terms)

    def _slots(self) -> list[Counter]:
        slots, pact = read_slots(self.boxes)
        usual = [each for of_class in self._by_level() for each in of_class.slots]
        usual_pact = {each.slot_level: each.value for each in usual if each.is_pact}
        usual_slots = {each.slot_level: each.value for each in usual if not each.is_pact}
        # The fillable sheet has no place for pact slots, and warlocks fill in its boxes in every way.
        if usual_pact and not (pact or usual_slots):
            if slots != usual_pact:
                self.boxes.doubts.append("The slots are taken to be the pact slots of a warlock of that level.")
            slots = {}
        if pact:
            # They are all of one level, under however many headers they stand.
            pact = {max(usual_pact or pact): max(pact.values())}
        if usual_slots and not slots:
            self.boxes.doubts.append("The spell slots are blank, so they get their class's.")
        return [
            Counter(name=f"Level {level} {name}", value=count, maximum=count, refills=refills)
            for name, refills, counts in (
                ("slots", NIGHT, slots or usual_slots),
                ("pact slots", SHORT_REST, pact or usual_pact),
            )
            for level, count in counts.items()
        ]

    def _casting(self, highest_slot: int) -> dict[str, Any]:
        boxes, usual = self.boxes, {name: each.spells for name, each in self.classes.items()}
        spells = as_entries(self.spells, usual, highest_slot, boxes)
        if not spells:
            spells = list(dict.fromkeys(spell for each in usual.values() for spell in each))
            self.guessed.append("spells")
            if not spells:
                return {"spells": []}
            boxes.doubts.append("No spell is listed. A new hero gets the ready-made list.")
        dc = boxes.number("Spell save DC 0", "Spell save DC 2", low=1)
        bonus = boxes.number("Spell Atk Bonus 0", "Spell Atk Bonus 2")
        ability = boxes.text("Spellcasting ability 0", "Spellcasting ability 2")[:3].lower()
        of_class = next((each.spell_mod for each in reversed(self._by_level()) if each.spell_mod is not None), None)
        modifier = modifier_of(self.scores[ability]) if ability in self.scores else of_class
        if bonus is None and modifier is not None:
            bonus = modifier + self.proficiency if dc is None else dc - 8
        if dc is None and bonus is not None:
            dc = max(bonus + 8, 1)
        return {"spells": spells, "spell_bonus": bonus, "spell_dc": dc, "spell_mod": modifier}
