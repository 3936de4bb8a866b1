"""A hero as their player's own PDF has them, and bringing a stored hero up to date from a newer one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.attacks.attack import Attack
from engine.attacks.written.editing import with_attacks
from engine.context import Context
from engine.counters.counter import MOST_COUNTERS, Counter
from engine.counters.spending import find_counter, in_order
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.advancement import gains
from engine.sheet.sheet import S, Sheet
from engine.text.words import folded

if TYPE_CHECKING:
    from engine.ruleset import Ruleset

# The name and the value of each field of a PDF's form, in the order of its pages.
FormFields = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class ReadHero:
    # For the game's `character_fields`, as JSON.
    values: Values
    # The names of those that the file left blank. They are guesses, which never replace what a hero has.
    guessed: Sequence[str] = ()
    # The names of the lists that the file does not have whole, which only add to what a hero has.
    partial: Sequence[str] = ()
    # What was doubted or left out, in sentences.
    doubts: Sequence[str] = ()
    # Those of its classes that the game knows.
    classes: Sequence[str] = ()


def weapons_lacking(sheet: Sheet, newer: Sheet) -> list[Attack]:
    """Returns those of their attacks with a bonus to hit that the newer sheet does not have."""
    names = {folded(each.name) for each in newer.attacks}
    return [each for each in sheet.attacks if each.bonus is not None and folded(each.name) not in names]


def renew(ruleset: "Ruleset[S]", sheet: S, context: Context, read: ReadHero, *, keep_weapons: bool) -> Outcome[S]:
    """Their name and role stay, and so does all that play has done: they are as many HP down as they were."""
    newer = ruleset.new_sheet(read.values)
    kept = ruleset.roster.leave_old_class(sheet, newer, read.classes)
    stated = read.values.keys() - {"name", "role", *read.guessed}
    changes = {each.name: read.values[each.name] for each in ruleset.sheets.correction_fields if each.name in stated}
    changes |= {name: list(dict.fromkeys([*getattr(kept, name), *read.values[name]])) for name in read.partial}
    after = ruleset.correct(kept, context, changes).sheet
    if sheet.hp > 0:
        gain = ruleset.sheets.maximum_hp(after) - ruleset.sheets.maximum_hp(sheet)
        after = ruleset.sheets.amend(after, context, {"hp": max(sheet.hp + gain, 1), "status": sheet.status})
    attacks = ruleset.character_fields_by_name["attacks"].clean(_attacks(kept, newer, keep_weapons))
    after = with_attacks(after, attacks).but(counters=_counters(kept, newer))
    return happened(after, "renewed", changes=gains(ruleset, sheet, after))


def _attacks(sheet: Sheet, newer: Sheet, keep_weapons: bool) -> list[Attack]:
    """What is no weapon stays, since no PDF lists what was written by hand. A weapon that is kept becomes a spare."""
    lacking = weapons_lacking(sheet, newer)
    spares = [replace(each, times=0) if each.when == "action" else each for each in lacking] if keep_weapons else []
    gone = set() if keep_weapons else {folded(each.name) for each in lacking}
    replaced = {folded(each.name) for each in (*newer.attacks, *lacking)}
    others = [each for each in sheet.attacks if folded(each.name) not in replaced and folded(each.after) not in gone]
    return [*newer.attacks, *spares, *others]


def _counters(sheet: Sheet, newer: Sheet) -> tuple[Counter, ...]:
    """What was spent stays spent. Their other counters stay too, but for slots that the newer sheet's replace."""
    earlier = {new: _earlier_counter(sheet, new) for new in newer.counters}
    has_slots = any(each.slot_level for each in newer.counters)
    counters = [
        each
        for each in sheet.counters
        if each.secret or not (each in earlier.values() or (has_slots and each.slot_level))
    ]
    for new, old in earlier.items():
        spent = old.maximum - old.value if old and old.maximum else 0
        counters.append(replace(new, value=max(new.value - spent, 0)))
    if len(counters) > MOST_COUNTERS:
        raise Refusal(f"{sheet.name} would have more than {MOST_COUNTERS} counters. Remove some first.")
    return in_order(counters)


def _earlier_counter(sheet: Sheet, new: Counter) -> Counter | None:
    if new.is_pact:
        # Their level rises, and with it their name.
        return next((each for each in sheet.counters if each.is_pact and not each.secret), None)
    return find_counter(sheet, new.name, secret=False)
