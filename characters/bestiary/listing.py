"""A creature in a few lines, for the bestiary and for an import's preview."""

from dataclasses import dataclass
from typing import Any

from engine.context import Context
from engine.fields import Kind
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


@dataclass(frozen=True)
class Listing:
    sheet: Sheet
    # All but the HP.
    numbers: list[str]
    attacks: list[str]

    @classmethod
    def of(cls, sheet: Sheet, ruleset: Ruleset[Any], rule_context: Context) -> "Listing":
        fields, summary = ruleset.character_fields_by_name, ruleset.display.summary(sheet, rule_context)
        numbers = [f"{summary.max_armor} AP"] if summary.max_armor else []
        scores = [score.label for score in summary.scores]
        for name in dict.fromkeys(("defense", *ruleset.sheets.spawn_fields, ruleset.bestiary.graded_by)):
            if name in fields and fields[name].label not in scores and getattr(sheet, name) not in (None, ""):
                numbers.append(f"{fields[name].label} {fields[name].as_text(getattr(sheet, name))}")
        numbers += [f"{score.label} {score.full}" for score in summary.scores if score.full]
        for field in fields.values():
            value = getattr(sheet, field.name, None)
            if field.is_compound and field.name != "attacks" and value:
                numbers.append(f"{field.label}: {field.as_text(value)}")
            elif field.kind is Kind.SWITCH and value:
                numbers.append(field.label)
        attack = fields["attacks"].item if "attacks" in fields else None
        return cls(sheet, numbers, [attack.as_text(each) for each in sheet.attacks] if attack else [])
