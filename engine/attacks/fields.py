"""Writing an attack: as a line such as “Claw +6, 2d6+3 slashing, x2”, or in a small form."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from engine.action import Action
from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.context import Table
from engine.dice.amounts import read_parts_in_order
from engine.dice.sums import DiceExpression
from engine.display import Offer
from engine.fields import Field, Kind, Values, list_of, switch
from engine.limits import LARGEST_NUMBER, LONGEST_DAMAGE, LONGEST_LINE, LONGEST_SUM, MOST_DICE
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import S, Sheet
from engine.text.words import counted, folded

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
_LONGEST_ATTACK = 2 * LONGEST_LINE + LONGEST_DAMAGE
_SWITCHES = ("area", "ranged", "magical", "bypass", "half")
# Says that all before the first comma is the name.
_WHOLE_NAME = "so named"
_SAVES = "(?P<save>str|dex|con|int|wis|cha)[a-z]*"
# What can follow the name, between commas.
_TERMS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<bonus>[+-]\d+)(?: to hit)?",
        r"[x×] ?(?P<times>\d+)",
        r"(?P<times>\d+) ?(?:[x×]|times)",
        r"(?P<uses>\d+) ?(?:uses?|/ ?day)",
        r"recharge (?P<recharge>\d+)(?: ?[-–] ?6)?",
        rf"{_SAVES}(?: save)?(?: dc)? (?P<dc>\d+)",
        rf"dc (?P<dc>\d+) {_SAVES}(?: save)?",
        r"heals? (?P<heals>.+)",
    )
)
# A name, and then perhaps a bonus, and perhaps dice, bare or in brackets.
_HEAD = re.compile(
    r"(?i)(?P<name>.+?):?(?:(?P<bonus> ?\+ ?\d+| [-−] ?\d+)(?: to hit)?)?"
    r"(?::? (?P<damage>\d*d[\d%].*)| ?\((?P<bracketed>\d*d\d[^()]*)\))?"
)
_SPENDS = re.compile(r"(?i)(?:spends?|costs?) (?:(?P<cost>\d+) )?(?P<spends>.+)")
# After a space, x2 is how often. With none, as in (2d6)x2, it is a product.
_TIMES_AFTER_DAMAGE = re.compile(r"(?i)(.*\S) ([x×]\d+)")


def attacks_field(
    *extra_parts: Field, types: tuple[str, ...] = (), examples: tuple[str, ...], rolls_to_hit: bool = True
) -> Field:
    """Returns the field for a game's attacks. `extra_parts` are those of an `Attack` that not every game has."""
    parts = [part if rolls_to_hit or part.name != "bonus" else part.but(hidden=True) for part in _PARTS]
    attack = Field(
        "attack",
        "An attack",
        Kind.RECORD,
        parts=(*parts, *extra_parts),
        record=partial(_checked, types, rolls_to_hit),
        read_line=read_line,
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


def read_line(line: str) -> Values:
    if len(line) > _LONGEST_ATTACK:
        raise Refusal(f"An attack's line can have at most {_LONGEST_ATTACK:,} characters.")
    head, *terms = (term.strip() for term in line.split(","))
    values: dict[str, Any] = {"name": head}
    if _WHOLE_NAME not in map(str.lower, terms) and (match := _HEAD.fullmatch(head)):
        values["name"] = match["name"]
        terms = [(match["bonus"] or "").replace(" ", ""), match["damage"] or match["bracketed"] or "", *terms]
    # A counter's name keeps its letter case.
    if spending := next(filter(None, map(_SPENDS.fullmatch, terms)), None):
        values |= spending.groupdict()
        terms.remove(spending[0])
    for term in _with_times_apart(term.lower().replace("−", "-") for term in terms if term):
        _read_term(term, values)
    return values


def _with_times_apart(terms: Iterable[str]) -> Iterator[str]:
    for term in terms:
        match = _TIMES_AFTER_DAMAGE.fullmatch(term)
        yield from match.groups() if match else [term]


def _read_term(term: str, values: dict[str, Any]) -> None:
    """Adds what one of the line's terms says to `values`."""
    name = f"{values['name']:.40}"
    if found := next(filter(None, (pattern.fullmatch(term) for pattern in _TERMS)), None):
        if values.keys() & found.groupdict().keys():
            raise Refusal(f"The attack {name} says “{term:.40}” beside another of the same kind.")
        values |= found.groupdict()
    elif term in (*_SWITCHES, "blast"):
        values["area" if term == "blast" else term] = True
    elif re.match(r"[\d(]|d[\d%]", term):
        if values.get("damage", "").isdecimal():
            raise Refusal(f"In the attack {name}, write +{values['damage']} if it is a bonus, or add it to the damage.")
        values["damage"] = f"{values['damage']} + {term}" if "damage" in values else term
    elif term != _WHOLE_NAME:
        raise Refusal(f"“{term:.40}” means nothing in the attack {name}.")


def write_line(attack: Attack) -> str:
    head = attack.name if attack.bonus is None else f"{attack.name} {attack.bonus:+}"
    match = _HEAD.fullmatch(head)
    # A name such as "Sword +1" must not be read back as a name and a bonus.
    if not match or match["name"] != attack.name:
        terms = [attack.name, _WHOLE_NAME] if attack.bonus is None else [attack.name, _WHOLE_NAME, f"{attack.bonus:+}"]
    else:
        terms = [head]
    if attack.save:
        terms.append(f"{attack.save.upper()} {attack.dc}")
    terms.append(attack.damage or f"heals {attack.heals}")
    terms += [name for name in _SWITCHES if getattr(attack, name)]
    if attack.times != 1:
        terms.append(f"x{attack.times}")
    if attack.uses:
        terms.append(counted(attack.uses, "use"))
    if attack.recharge:
        terms.append(f"recharge {attack.recharge}")
    if attack.spends:
        terms.append(f"spends {attack.cost} {attack.spends}")
    return ", ".join(terms)


def attack_actions(field: Field) -> tuple[Action, Action]:
    """Returns the actions with which whoever controls a character writes their attacks."""
    assert field.item
    item = field.item

    def add(sheet: S, table: Table, **parts: Any) -> Outcome[S]:
        # One of the same name gives way to it.
        others = [each for each in sheet.attacks if folded(each.name) != folded(parts["name"])]
        return _set_attacks(sheet, table, field.clean([*others, parts]))

    def check(parts: Values) -> None:
        item.record(**{part.name: parts.get(part.name, part.default) for part in item.parts})

    return (
        Action("attacks", "Attacks", _set_attacks, (field.but(more=False),)),
        Action("add_attack", "Add an attack", add, item.parts, check=check),
    )


def _set_attacks(sheet: S, table: Table, attacks: tuple[Attack, ...]) -> Outcome[S]:
    names = [attack.name for attack in attacks]
    after = sheet.but(
        attacks=attacks,
        spent_uses=tuple(spent for spent in sheet.spent_uses if spent[0] in names),
        recharging=tuple(name for name in sheet.recharging if name in names),
    )
    return happened(after, "attacks_written", attacks=names)


def attack_offers(sheet: Sheet, field: Field) -> Iterator[Offer]:
    yield Offer("add_attack")
    if sheet.attacks:
        yield Offer("attacks", "Edit attacks", fields=(field.but(more=False, default=sheet.attacks),))
