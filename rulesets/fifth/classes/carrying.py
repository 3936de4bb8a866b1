"""Moves a stored sheet to a new level or class. What is as the class gave it follows, and the rest keeps up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.attacks.written.editing import with_attacks
from engine.counters.counter import MOST_COUNTERS, Counter
from engine.counters.spending import in_order
from engine.fields import Values
from engine.text.words import folded
from rulesets.fifth.amend import amend
from rulesets.fifth.classes.features import Features, features, is_weapon
from rulesets.fifth.classes.filling import CASTING, FIELDS, WORDS, fill, lacking, numbers_of
from rulesets.fifth.classes.own_numbers import casting_kept_up, kept_up
from rulesets.fifth.classes.table import usual_scores
from rulesets.fifth.editions import EDITION_2024, Edition
from rulesets.fifth.fields import CLASS, LEVEL
from rulesets.fifth.sheet import ABILITIES, FifthSheet


def scores_of(sheet: FifthSheet) -> dict[str, int]:
    return {name: getattr(sheet, name) for name in ABILITIES}


def scores_at(sheet: FifthSheet, class_name: str, level: int, edition: Edition) -> dict[str, int]:
    """Returns their scores, with those that are their class's usual ones brought to this class and level."""
    is_2024 = edition is EDITION_2024
    old, new = (
        usual_scores(sheet.class_name, sheet.level, is_2024=is_2024),
        usual_scores(class_name, level, is_2024=is_2024),
    )
    return {name: new[name] if score == old[name] else score for name, score in scores_of(sheet).items()}


def _features_of(sheet: FifthSheet, edition: Edition, weapons: Sequence[Attack] | None = None) -> Features:
    return features(sheet.class_name, sheet.level, scores_of(sheet), edition, weapons=weapons)


def carry_along(before: FifthSheet, after: FifthSheet, edition: Edition) -> FifthSheet:
    """`after` has the new class, level and scores. Its maximum HP are left alone."""
    after = after.but(**casting_kept_up(before, after))
    if not before.class_name:
        return with_attacks(after, tuple(kept_up(each, before, after) for each in before.attacks))
    old, new = _features_of(before, edition), _features_of(after, edition)
    old_numbers, new_numbers = numbers_of(old), numbers_of(new)
    followers = [name for name, value in old_numbers.items() if name != "max_hp" and getattr(before, name) == value]
    values: dict[str, Any] = {name: new_numbers[name] for name in followers}
    for name in (*WORDS, "spells"):
        words = _carried_words(getattr(before, name), getattr(old, name), getattr(new, name))
        values[name] = words[: FIELDS[name].most_items]
    counters = _carried_counters(before.counters, [*old.counters, *old.slots], [*new.counters, *new.slots])
    return with_attacks(after.but(**values, counters=counters), _carried_attacks(before, after, edition))


def _carried_words(own: Sequence[str], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    if tuple(own) == tuple(old):
        return tuple(new)
    kept = [each for each in own if each in new or each not in old]
    return tuple(dict.fromkeys([*kept, *(each for each in new if each not in old)]))


def _carried_attacks(before: FifthSheet, after: FifthSheet, edition: Edition) -> tuple[Attack, ...]:
    """Weapons come first, since some features are made with the best of them."""
    old, new = _features_of(before, edition), _features_of(after, edition)
    had = _features_of(before, edition, list(filter(is_weapon, before.attacks)))
    given = [*old.weapons, *old.attacks, *had.attacks]
    attacks = [each if each in given else kept_up(each, before, after) for each in before.attacks]
    attacks = _swapped(attacks, old.weapons, new.weapons)
    for index, each in enumerate(attacks):
        # A weapon of their own gains Extra Attack.
        if is_weapon(each) and each.times == old.times and each not in new.weapons:
            attacks[index] = replace(each, times=new.times)
    has = _features_of(after, edition, list(filter(is_weapon, attacks)))
    return tuple(_swapped(attacks, [*old.attacks, *had.attacks], has.attacks)[:MOST_ATTACKS])


def _swapped(own: Sequence[Attack], old: Sequence[Attack], new: Sequence[Attack]) -> list[Attack]:
    """One that they had removed does not come back."""
    newer = {each.name: each for each in new}
    kept = [newer[each.name] if each in old else each for each in own if each.name in newer or each not in old]
    return [*kept, *lacking([*own, *old], new)]


def _kind_of(counter: Counter) -> str:
    """The name of pact slots changes with their level."""
    return "pact slots" if counter.is_pact else folded(counter.name)


def _carried_counters(own: Sequence[Counter], old: Sequence[Counter], new: Sequence[Counter]) -> tuple[Counter, ...]:
    """What was spent stays spent."""
    newer, counters = {_kind_of(each): each for each in new}, []
    for each in own:
        full = replace(each, value=each.maximum or 0)
        if full not in old:
            counters.append(each)
        elif grown := newer.get(_kind_of(each)):
            counters += lacking(
                [other for other in own if other is not each],
                [replace(grown, value=max(grown.value - (full.value - each.value), 0))],
            )
    known = set(map(_kind_of, [*own, *old]))
    return in_order([*counters, *(each for each in new if _kind_of(each) not in known)][:MOST_COUNTERS])


def leave_old_class(sheet: FifthSheet, newer: FifthSheet, classes: Sequence[str], edition: Edition) -> FifthSheet:
    """Gives them the class of `newer`. If theirs is not among its `classes`, what came with it alone goes."""
    if not classes:
        return sheet
    if not sheet.class_name or sheet.class_name in classes:
        return sheet.but(class_name=newer.class_name)
    old = _features_of(sheet, edition, list(filter(is_weapon, sheet.attacks)))
    values: dict[str, Any] = {name: _carried_words(getattr(sheet, name), getattr(old, name), ()) for name in WORDS}
    if old.slots or not sheet.spells:
        values |= {name: getattr(newer, name) for name in (*CASTING, "spells")}
    gone = set(map(_kind_of, [*old.counters, *old.slots])) - set(map(_kind_of, newer.counters))
    counters = tuple(each for each in sheet.counters if each.secret or _kind_of(each) not in gone)
    gone = {folded(each.name) for each in lacking(newer.attacks, old.attacks)}
    attacks = tuple(each for each in sheet.attacks if not gone & {folded(each.name), folded(each.after)})
    return with_attacks(sheet.but(**values, counters=counters, class_name=newer.class_name), attacks)


def fill_stored(sheet: FifthSheet, values: Values, edition: Edition) -> FifthSheet:
    """Gives them a class and a level, or others than they have. They are as many HP down as they were."""
    class_name = CLASS.but(required=True).clean(values.get(CLASS.name))
    level = LEVEL.clean(values.get(LEVEL.name))
    after = (_with_another_class if sheet.class_name else _with_a_first_class)(sheet, class_name, level, edition)
    if sheet.hp and (gain := after.maximum(edition) - sheet.maximum(edition)):
        return amend(after, edition, {"hp": max(sheet.hp + gain, 1), "status": sheet.status})
    return after


def _with_another_class(sheet: FifthSheet, class_name: str, level: int, edition: Edition) -> FifthSheet:
    changes = {"level": level, **scores_at(sheet, class_name, level, edition)}
    after = amend(sheet, edition, changes).but(class_name=class_name)
    if sheet.max_hp == _features_of(sheet, edition).max_hp:
        after = amend(after, edition, {"max_hp": _features_of(after, edition).max_hp})
    return carry_along(sheet, after, edition)


def _with_a_first_class(sheet: FifthSheet, class_name: str, level: int, edition: Edition) -> FifthSheet:
    """Nothing says what was typed long ago, so whatever is not a default was. A 10 among other scores was too."""
    names = ["max_hp", "defense", "hit_die", *CASTING, *WORDS, "spells", "attacks"]
    typed = {name: value for name in names if str(value := getattr(sheet, name)) != str(FIELDS[name].default)}
    if set(scores_of(sheet).values()) != {FIELDS["str"].default}:
        typed |= scores_of(sheet)
    for name in ABILITIES:
        if (save := getattr(sheet, f"{name}_save")) != sheet.modifier(name):
            typed[f"{name}_save"] = save
    filled = dict(fill({**typed, CLASS.name: class_name, LEVEL.name: level}, edition))
    attacks, counters = tuple(filled.pop("attacks")), filled.pop("counters")
    del filled[CLASS.name]
    after = amend(sheet, edition, filled).but(class_name=class_name)
    own = list(sheet.counters)
    return with_attacks(after, attacks).but(counters=in_order([*own, *lacking(own, counters)][:MOST_COUNTERS]))
