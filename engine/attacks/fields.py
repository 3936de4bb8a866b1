"""Writing an attack: as a line such as “Claw +6, 2d6+3 slashing, x2”, or in a small form."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.attacks.line import read_line, write_line
from engine.dice.amounts import read_parts_in_order
from engine.dice.sums import DiceExpression
from engine.fields import Field, Kind, list_of, switch
from engine.limits import LARGEST_NUMBER, LONGEST_DAMAGE, LONGEST_SUM, MOST_DICE
from engine.refusal import Refusal

DamageParts = tuple[tuple[str, DiceExpression], ...]

BYPASS = switch("bypass", "Ignores armor", more=True)

_PARTS = (
    Field("name", "Name", Kind.TEXT, required=True, placeholder="Claw"),
    Field("bonus", "To hit", low=-LARGEST_NUMBER, placeholder="Always hits"),
    Field("damage", "Damage", Kind.TEXT, "", placeholder="2d6+3", examples=("2d6+3", "d4"), longest=LONGEST_DAMAGE),
    Field("heals", "Or heals", Kind.TEXT, "", examples=("d4",), longest=LONGEST_DAMAGE),
    Field("times", "Times a turn", default=1, high=MOST_ATTACKS),
    switch("area", "Can have several targets", more=True),
    Field("uses", "Uses", low=1, help="Until a night's rest", more=True),
    Field("recharge", "Recharges on", low=1, high=6, help="This or more on a d6", more=True),
    Field("spends", "Spends from", Kind.TEXT, "", placeholder="Arrows", help="One of their counters", more=True),
    Field("cost", "How many", default=1, low=1, more=True),
)


def attacks_field(
    *extra_parts: Field, types: tuple[str, ...] = (), examples: tuple[str, ...], rolls_to_hit: bool = True
) -> Field:
    """Returns the field for a game's attacks. `extra_parts` are those of an `Attack` that not every game has."""
    parts = [part if rolls_to_hit or part.name != "bonus" else part.but(hidden=True) for part in _PARTS]
    saves = tuple(value for part in extra_parts if part.name == "save" for value, _ in part.choices)
    attack = Field(
        "attack",
        "An attack",
        Kind.RECORD,
        parts=(*parts, *extra_parts),
        record=partial(_checked, types, rolls_to_hit),
        read_line=partial(read_line, saves),
        write_line=write_line,
        examples=examples,
    )
    help = f"One on each line, such as “{'” or “'.join(examples)}”."
    return list_of("attacks", "Attacks", attack, most_items=MOST_ATTACKS, help=help, more=True)


@lru_cache(maxsize=4096)
def damage_parts(text: str, types: tuple[str, ...]) -> DamageParts:
    return tuple(read_parts_in_order(text, types))


def _checked(types: tuple[str, ...], rolls_to_hit: bool, **values: Any) -> Attack:
    attack = Attack(**values if rolls_to_hit else values | {"bonus": None})
    if bool(attack.damage) == bool(attack.heals):
        raise Refusal(f"{attack.name} needs either damage or healing, and not both.", field="damage")
    if bool(attack.save) != (attack.dc is not None):
        raise Refusal(f"{attack.name} needs both a save and its DC, or neither.", field="dc")
    if attack.save and attack.bonus is not None:
        raise Refusal(f"{attack.name} can have a bonus to hit or a save, but not both.", field="bonus")
    if not attack.spends:
        attack = replace(attack, cost=1)
    if attack.damage:
        return replace(attack, damage=checked_damage(attack.name, attack.damage, types))
    return replace(attack, heals=checked_damage(attack.name, attack.heals, (), field="heals"))


def checked_damage(name: str, text: str, types: tuple[str, ...], field: str = "damage") -> str:
    """Returns the sum as it is stored, or refuses it. `name` is what deals it."""
    try:
        parts = damage_parts(text, types)
    except Refusal as refusal:
        raise Refusal(f"{name}: “{text:.80}” cannot be read. {refusal}", field=field) from None
    if sum(expression.bounds[1] for _, expression in parts) > LARGEST_NUMBER:
        raise Refusal(f"{name} could come to more than {LARGEST_NUMBER:,}.", field=field)
    if sum(count for _, expression in parts for count, _ in expression.dice) > MOST_DICE:
        raise Refusal(f"{name} can roll at most {MOST_DICE} dice.", field=field)
    stored = _tidied(parts)
    # Parts of one type are added up into one sum when they are dealt.
    if len(stored) > LONGEST_DAMAGE or len("+".join(expression.text for _, expression in parts)) > LONGEST_SUM:
        raise Refusal(f"{name} has too long a sum. Write it in fewer parts.", field=field)
    return stored


def _tidied(parts: DamageParts) -> str:
    """Returns the one spelling that is stored, which reads back the same from a line."""
    texts = []
    for type, expression in parts:
        written = f"0{expression.text}" if expression.text.startswith(("+", "-")) else expression.text
        texts.append(f"{written} {type}".strip())
    return " + ".join(texts)
