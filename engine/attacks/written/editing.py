"""The actions with which whoever controls a character writes their attacks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.action import Action
from engine.attacks.attack import Attack
from engine.context import Context
from engine.display import Offer
from engine.fields import Field, Kind, Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import S, Sheet
from engine.text.words import folded

# The name of the attack whose place it takes.
_WAS = Field("was", "In place of", Kind.TEXT, "", hidden=True)


def attack_actions(field: Field) -> tuple[Action, Action]:
    """Returns the actions with which whoever controls a character writes their attacks."""
    assert field.item
    item = field.item

    def add(sheet: S, context: Context, was: str, **parts: Any) -> Outcome[S]:
        if not was:
            # One of the same name gives way to it.
            others = [each for each in sheet.attacks if folded(each.name) != folded(parts["name"])]
            return _set_attacks(sheet, context, field.clean([*others, parts]))
        if was not in (each.name for each in sheet.attacks):
            raise Refusal(f"{sheet.name} has no attack called “{was}”.")
        renamed = _renamed(sheet, was, parts["name"])
        attacks = [parts if old.name == was else new for old, new in zip(sheet.attacks, renamed.attacks, strict=True)]
        return _set_attacks(renamed, context, field.clean(attacks))

    def check(parts: Values) -> None:
        item.record(**{part.name: part.but(required=False).clean(parts.get(part.name)) for part in item.parts})

    return (
        Action("attacks", "Attacks", _set_attacks, (field.but(more=False),)),
        Action("add_attack", "Add an attack", add, (*item.parts, _WAS), check=check),
    )


def _renamed(sheet: S, was: str, name: str) -> S:
    """Its riders and what it has spent follow an attack to its new name."""

    def now(old: str) -> str:
        return name if folded(old) == folded(was) else old

    return sheet.but(
        attacks=tuple(replace(each, after=now(each.after)) for each in sheet.attacks),
        spent_uses=tuple((now(attack), spent) for attack, spent in sheet.spent_uses),
        recharging=tuple(map(now, sheet.recharging)),
        shots=tuple(replace(each, attack=now(each.attack)) for each in sheet.shots),
    )


def _set_attacks(sheet: S, context: Context, attacks: tuple[Attack, ...]) -> Outcome[S]:
    return happened(with_attacks(sheet, attacks), "attacks_written", attacks=[attack.name for attack in attacks])


def with_attacks(sheet: S, attacks: tuple[Attack, ...]) -> S:
    """Forgets what was spent of those that are gone."""
    names = [attack.name for attack in sheet.but(attacks=attacks).all_attacks]
    return sheet.but(
        attacks=attacks,
        spent_uses=tuple(spent for spent in sheet.spent_uses if spent[0] in names),
        recharging=tuple(name for name in sheet.recharging if name in names),
        shots=tuple(shots for shots in sheet.shots if shots.attack in names),
    )


def attack_offers(sheet: Sheet, field: Field) -> Iterator[Offer]:
    yield Offer("add_attack")
    if sheet.attacks:
        yield Offer("attacks", "Edit attacks", fields=(field.but(more=False, default=sheet.attacks),))
