"""Fills in whatever was not typed of a character who has a class."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.counters.counter import MOST_COUNTERS, Counter
from engine.fields import Values
from engine.limits import MOST_ITEMS
from engine.refusal import Refusal
from engine.text.words import folded
from rulesets.fifth.classes.adventurer import HIGHEST_LEVEL
from rulesets.fifth.classes.features import Features, features, is_weapon
from rulesets.fifth.classes.table import usual_scores
from rulesets.fifth.editions import EDITION_2024, Edition
from rulesets.fifth.fields import CHARACTER_FIELDS, CLASS, LEVEL
from rulesets.fifth.sheet import ABILITIES, BONUSES

Named = TypeVar("Named", Attack, Counter)

CASTING = ("spell_bonus", "spell_dc", "spell_mod")
# Lists of words, to which a class adds its own.
WORDS = ("traits", "resist", "immune", "left_out")
# A copy, or a row of an exported roster, has all of these.
_NUMBERS = ("max_hp", "defense", "hit_die", *ABILITIES, *BONUSES)
FILLED = (*_NUMBERS, *CASTING, *WORDS, "spells", "attacks", "counters")
FIELDS = {each.name: each for each in CHARACTER_FIELDS}


def fill(values: Values, edition: Edition) -> Values:
    """Someone whose every number is given is whole already, and stays as they are."""
    given = {name: values[name] for name in FILLED if values.get(name) not in (None, "")}
    if given.keys() >= set(_NUMBERS) or not (class_name := CLASS.clean(values.get(CLASS.name))):
        return values
    if (level := LEVEL.clean(values.get(LEVEL.name))) > HIGHEST_LEVEL:
        raise Refusal(f"A class has {HIGHEST_LEVEL} levels.", field=LEVEL.name)
    typed = {name: FIELDS[name].clean(value) for name, value in given.items()}
    scores = usual_scores(class_name, level, is_2024=edition is EDITION_2024)
    scores |= {name: typed[name] for name in ABILITIES if name in typed}
    own_attacks = typed.get("attacks", ())
    gained = features(class_name, level, scores, edition, weapons=list(filter(is_weapon, own_attacks)) or None)

    filled = {**scores, **numbers_of(gained), "spells": gained.spells}
    if typed.keys() & set(CASTING):
        # The others follow from the one that was typed.
        filled |= dict.fromkeys(CASTING)
    filled |= typed
    for name in WORDS:
        filled[name] = tuple(dict.fromkeys([*typed.get(name, ()), *getattr(gained, name)]))[:MOST_ITEMS]
    filled["attacks"] = _attacks(own_attacks, gained)
    filled["counters"] = _counters(typed.get("counters", ()), gained)
    return {**values, **filled}


def numbers_of(gained: Features) -> dict[str, Any]:
    return {
        "max_hp": gained.max_hp,
        "defense": gained.armor_class,
        "hit_die": gained.hit_die,
        **{f"{name}_save": bonus for name, bonus in gained.saves.items()},
        **{name: getattr(gained, name) for name in CASTING},
    }


def _attacks(typed: Sequence[Attack], gained: Features) -> list[Attack]:
    """Typed weapons take the place of the usual ones, and gain Extra Attack."""
    weapons = {each.name: each for each in gained.weapons}
    own = [weapons.get(each.name, each) if is_weapon(each) else each for each in typed]
    return [*own, *lacking(own, [*gained.weapons, *gained.attacks])][:MOST_ATTACKS]


def _counters(typed: Sequence[Counter], gained: Features) -> list[Counter]:
    slots = () if any(each.is_pact for each in typed) and any(each.is_pact for each in gained.slots) else gained.slots
    return [*typed, *lacking(typed, [*gained.counters, *slots])][:MOST_COUNTERS]


def lacking(own: Iterable[Named], offered: Iterable[Named]) -> list[Named]:
    """Returns those on offer whose names they have none of, and of two with one name the first."""
    found = {folded(each.name): each for each in own}
    known = len(found)
    for each in offered:
        found.setdefault(folded(each.name), each)
    return list(found.values())[known:]
