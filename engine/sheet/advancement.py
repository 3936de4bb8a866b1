"""Going up a level, which is an event of the story and no correction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.attacks.attack import Attack
from engine.attacks.written.writing import what_it_does
from engine.context import Context
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import S, Sheet
from engine.text.words import with_sign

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
    # Given the same, returns any of `raised` that rise by themselves.
    rise_too: Callable[[Any, Values], Values] = lambda sheet, raised: {}
    # Given the sheet before and after, returns it with all else that the level brings, such as attacks.
    carry_along: Callable[[Any, Any], Any] = lambda before, after: after


def level_up(ruleset: "Ruleset[S]", sheet: S, context: Context, values: Values) -> Outcome[S]:
    """`values` are for the fields of the game's `Advancement`. One that is left out stays, or is worked out."""
    if not sheet.conscious:
        raise Refusal(f"{sheet.name} must be on their feet to level up.")
    advancement = ruleset.sheets.advancement
    typed = {name: value for name, value in values.items() if value is not None}
    raised = {name: typed.get(name, getattr(sheet, name)) for name in advancement.raised}
    if LEVEL in raised and raised[LEVEL] <= getattr(sheet, LEVEL):
        raise Refusal(f"{sheet.name} is at level {getattr(sheet, LEVEL)} already.", field=LEVEL)
    risen = advancement.rise_too(sheet, raised)
    corrections = {**advancement.follow(sheet, {**raised, **risen}), **typed, **risen}
    after = advancement.carry_along(sheet, ruleset.correct(sheet, context, corrections).sheet)
    _require_a_rise(ruleset, sheet, after, typed)
    if (gain := ruleset.sheets.maximum_hp(after) - ruleset.sheets.maximum_hp(sheet)) > 0:
        after = ruleset.sheets.amend(after, context, {"hp": after.hp + gain})
    return happened(after, "level_up", level=raised.get(LEVEL), changes=gains(ruleset, sheet, after))


def fill_in(ruleset: "Ruleset[S]", sheet: S, values: Values) -> Outcome[Any]:
    """Gives a stored character what a ready-made one has. `values` are for the game's choice and its details."""
    if not (ruleset.ready_made and ruleset.ready_made.fill_stored):
        raise Refusal(f"{ruleset.game} has nothing to fill a sheet in with.")
    if sheet.name_only or not sheet.conscious:
        raise Refusal(f"{sheet.name} must have numbers, and be on their feet, to be filled in.")
    after = ruleset.ready_made.fill_stored(sheet, values)
    if after == sheet:
        raise Refusal(f"Nothing on {sheet.name}'s sheet would change.")
    return happened(
        after, "filled_in", choice=values[ruleset.ready_made.choice.name], changes=gains(ruleset, sheet, after)
    )


def gains(ruleset: "Ruleset[Any]", sheet: Sheet, after: Sheet) -> list[list[Any]]:
    """Returns all that moved and that their player may know of. Of a list it gives only what went and what came."""
    fields = {each.label: each for each in ruleset.sheets.correction_fields}
    moved = []
    for label, old, new in ruleset.differences(sheet, after):
        field = fields[label]
        if field.gm_only:
            continue
        if field.item:
            had, has = getattr(sheet, field.name), getattr(after, field.name)
            went, came = [each for each in had if each not in has], [each for each in has if each not in had]
            moved.append([label, field.as_text(went), field.as_text(came)])
        else:
            # An empty text would read as a list's.
            moved.append([label, None if old == "" else old, None if new == "" else new])
    earlier, later = _attacks_and_counters(sheet), _attacks_and_counters(after)
    names = (name for name in earlier | later if earlier.get(name) != later.get(name))
    return moved + [[name, earlier.get(name), later.get(name)] for name in names]


def _attacks_and_counters(sheet: Sheet) -> dict[str, Any]:
    maximums = {f"{each.name} (maximum)": each.maximum for each in sheet.counters if not each.secret}
    return {each.name: _in_brief(each) for each in sheet.attacks} | maximums


def _in_brief(attack: Attack) -> str:
    terms = [with_sign(attack.bonus)] if attack.bonus is not None else []
    terms += what_it_does(attack)
    if (times := attack.times * attack.shots) > 1:
        terms.append(f"x{times}")
    return ", ".join(terms)


def _require_a_rise(ruleset: "Ruleset[S]", sheet: S, after: S, typed: Values) -> None:
    for field in ruleset.sheets.correction_fields:
        must_not_fall = field.name in (*ruleset.sheets.advancement.raised, "max_hp") and field.name in typed
        if must_not_fall and typed[field.name] < (now := getattr(sheet, field.name)):
            raise Refusal(f"{field.label} is {now} now, and a level does not lower it.", field=field.name)
    if after == sheet:
        raise Refusal(f"Nothing on {sheet.name}'s sheet would change. Type what rises.")
