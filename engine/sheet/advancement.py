"""Going up a level, which is an event of the story and no correction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.context import Context
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import S

if TYPE_CHECKING:
    from engine.ruleset import Ruleset

LEVEL = "level"


@dataclass(frozen=True, kw_only=True)
class Advancement:
    """Both lists name some of the game's `correction_fields`."""

    # What a player raises. With LEVEL among them, that must go up.
    raised: tuple[str, ...] = ("max_hp",)
    # What the rules may work out anew, unless a new value is typed.
    worked_out: tuple[str, ...] = ()
    # Given the sheet and what is raised, returns the corrections that follow. A value that was typed is left out.
    follow: Callable[[Any, Values], Values] = lambda sheet, raised: {}


def level_up(ruleset: "Ruleset[S]", sheet: S, context: Context, values: Values) -> Outcome[S]:
    """`values` are for the fields of the game's `Advancement`. One that is left out stays, or is worked out."""
    if not sheet.conscious:
        raise Refusal(f"{sheet.name} must be on their feet to level up.")
    advancement = ruleset.sheets.advancement
    typed = {name: value for name, value in values.items() if value is not None}
    raised = {name: typed.get(name, getattr(sheet, name)) for name in advancement.raised}
    if LEVEL in raised and raised[LEVEL] <= getattr(sheet, LEVEL):
        raise Refusal(f"{sheet.name} is at level {getattr(sheet, LEVEL)} already.", field=LEVEL)
    after = ruleset.correct(sheet, context, {**advancement.follow(sheet, raised), **typed}).sheet
    _require_a_rise(ruleset, sheet, after, typed)
    if (gain := ruleset.sheets.maximum_hp(after) - ruleset.sheets.maximum_hp(sheet)) > 0:
        after = ruleset.sheets.amend(after, context, {"hp": after.hp + gain})
    return happened(after, "level_up", level=raised.get(LEVEL), changes=ruleset.differences(sheet, after))


def _require_a_rise(ruleset: "Ruleset[S]", sheet: S, after: S, typed: Values) -> None:
    for field in ruleset.sheets.correction_fields:
        must_not_fall = field.name in (*ruleset.sheets.advancement.raised, "max_hp") and field.name in typed
        if must_not_fall and typed[field.name] < (now := getattr(sheet, field.name)):
            raise Refusal(f"{field.label} is {now} now, and a level does not lower it.", field=field.name)
    if after == sheet:
        raise Refusal(f"Nothing on {sheet.name}'s sheet would change. Type what rises.")
