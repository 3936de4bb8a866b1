"""How the forecast plays OSR+."""

from engine.fields import Values
from engine.forecast.tactics import LastResort, Tactics
from rulesets.osr.health.door import cannot_help, past_help
from rulesets.osr.rolls.estimates import ESTIMATES
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet


def _stabilize(helper: OsrSheet, sheet: OsrSheet) -> Values | None:
    if past_help(sheet) or cannot_help(helper, sheet):
        return None
    return {"attribute": max(ATTRIBUTES, key=helper.now)}


def _costs(before: OsrSheet, after: OsrSheet) -> dict[str, int]:
    return {
        "armor": before.ap - after.ap,
        "fate points": before.fate - after.fate,
        "wounds": after.wounds - before.wounds,
    }


TACTICS = Tactics(
    estimates=ESTIMATES,
    costs=_costs,
    stabilize=_stabilize,
    last_resort=LastResort("fate", "fate point", lambda sheet: sheet.fate > 0 and not past_help(sheet)),
    assumptions=(
        "A hero on death's door spends a fate point at once, and never on anything else.",
        "Helpers stabilize with their best attribute and no skill. A critical success on an attack does nothing more.",
    ),
    after_the_turn=lambda sheet: sheet.but(kept_defense=None),
)
