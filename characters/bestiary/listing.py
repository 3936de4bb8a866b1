"""A creature in a few lines, for the bestiary and for an import's preview."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.attacks.attack import Attack
from engine.context import Context
from engine.fields import Field, Kind
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.words import counted

# More attacks than this are only named, and so is a list with a longer text.
_FEW_ATTACKS = 4
_SHORT_LIST = 70


@dataclass(frozen=True)
class Listing:
    sheet: Sheet
    # All but the HP.
    numbers: list[str]
    attacks: list[str]
    # The lists that are too long to stand among the numbers, by their labels.
    lists: dict[str, str]
    # What sets it apart at a glance, as in {"spells": "12 spells"}.
    highlights: dict[str, str]

    @classmethod
    def of(cls, sheet: Sheet, ruleset: Ruleset[Any], rule_context: Context) -> "Listing":
        fields, summary = ruleset.character_fields_by_name, ruleset.display.summary(sheet, rule_context)
        numbers = [f"{summary.max_armor} AP"] if summary.max_armor else []
        scores = [score.label for score in summary.scores]
        for name in dict.fromkeys(("defense", *ruleset.sheets.spawn_fields, ruleset.bestiary.graded_by)):
            if name in fields and fields[name].label not in scores and getattr(sheet, name) not in (None, ""):
                numbers.append(f"{fields[name].label} {fields[name].as_text(getattr(sheet, name))}")
        if (kind := fields.get(ruleset.bestiary.grouped_by)) and getattr(sheet, kind.name) != kind.default:
            numbers.append(kind.as_text(getattr(sheet, kind.name)))
        numbers += [f"{score.label} {score.full}" for score in summary.scores if score.full]
        lists = {}
        for field in fields.values():
            value = getattr(sheet, field.name, None)
            if field.is_compound and field.name not in ("attacks", "left_out") and value:
                if len(text := field.as_text(value)) > _SHORT_LIST:
                    lists[field.label] = text
                else:
                    numbers.append(f"{field.label}: {text}")
            elif field.kind is Kind.SWITCH and value:
                numbers.append(field.label)
        attack = fields["attacks"].item if "attacks" in fields else None
        attacks = [_attack_to_read(attack, each) for each in sheet.attacks] if attack else []
        return cls(sheet, numbers, attacks, lists, dict(_highlights(sheet)))

    @property
    def has_many_attacks(self) -> bool:
        return len(self.attacks) > _FEW_ATTACKS

    @property
    def attack_names(self) -> str:
        return ", ".join(each.name for each in self.sheet.attacks)


def _attack_to_read(field: Field, attack: Attack) -> str:
    """A line's “x0” is for typing."""
    return field.as_text(attack) if attack.times else f"{field.as_text(replace(attack, times=1))} (spare)"


def _highlights(sheet: Sheet) -> Iterator[tuple[str, str]]:
    if spells := getattr(sheet, "spells", ()):
        yield "spells", counted(len(spells), "spell")
    if legendary := sum(each.when == "legendary" for each in sheet.attacks):
        yield "legendary actions", counted(legendary, "legendary action")
    if conditions := dict.fromkeys(each.gives.lower() for each in sheet.attacks if each.gives):
        yield "conditions", ", ".join(conditions)
