"""Refuses an attack that makes no sense as it is written, and gives any other the one spelling that is stored."""

from collections.abc import Iterator
from typing import Any

from engine.attacks.attack import HIGHEST_SLOT, ONE_MORE_SHOT, Attack
from engine.attacks.written.durations import read_duration
from engine.dice.damage_sums import checked_damage, damage_parts
from engine.refusal import Refusal


def checked_attack(types: tuple[str, ...], dropped: tuple[str, ...], /, **values: Any) -> Attack:
    attack = _tidied(Attack(**{name: value for name, value in values.items() if name not in dropped}), types)
    for is_at_fault, field, fault in _faults(attack, types):
        if is_at_fault:
            raise Refusal(f"{attack.name} {fault}.", field=field)
    if attack.ongoing and attack.upcast_adds_to_a_sum:
        # An effect keeps all of it as one sum.
        highest = [attack.upcast] * (HIGHEST_SLOT - (attack.slot or 0)) + [attack.damage or attack.heals]
        checked_damage(attack.name, "+".join(highest), types, field="upcast")
    return attack


def _tidied(attack: Attack, types: tuple[str, ...]) -> Attack:
    tidy: dict[str, Any] = {}
    for name in ("damage", "heals", "temp", "mends", "up_to", "upcast"):
        text = getattr(attack, name)
        if name == "upcast" and text.lower() == ONE_MORE_SHOT:
            tidy[name] = ONE_MORE_SHOT
        elif text:
            tidy[name] = checked_damage(attack.name, text, types if name == "damage" else (), field=name)
    if attack.lasts:
        if not (lasts := read_duration(attack.lasts.lower())):
            example = "3, or “until the end of its next turn”"
            raise Refusal(
                f"{attack.name} cannot last “{attack.lasts:.40}”. Write turns, such as {example}.", field="lasts"
            )
        tidy["lasts"] = lasts
    if attack.on and attack.on == attack.but(on="").side:
        tidy["on"] = ""
    tidy["cost"] = attack.cost if attack.spends else 1
    tidy["magical"] = attack.magical or bool(attack.slot)
    tidy["save_ends"] = attack.save_ends or bool(attack.escape)
    return attack.but(**tidy)


def _faults(attack: Attack, types: tuple[str, ...]) -> Iterator[tuple[object, str, str]]:
    """Yields whether it has each fault, the field to blame, and the fault in words."""
    does_something = attack.damage or attack.helps or attack.kills or attack.gives
    yield not does_something, "damage", "needs damage, healing, a condition or something else to do"
    yield attack.damage and attack.heals, "damage", "needs either damage or healing, and not both"
    yield attack.kills and attack.helps, "kills", "cannot both kill and help"
    yield attack.revives and attack.damage, "revives", "cannot both revive and deal damage"
    yield bool(attack.save) != (attack.dc is not None), "dc", "needs both a save and its DC, or neither"
    yield (
        attack.save and attack.bonus is not None,
        "bonus",
        f"can have a bonus to hit or a save, but not both. Make the save an attack of its own, “after {attack.name}”",
    )
    yield attack.resisted_by and attack.bonus is None, "bonus", "needs a bonus to hit, for its target to resist"
    yield attack.targets and not attack.area, "targets", "catches several only if it can have several targets"
    for name in ("type", "drains", "withers"):
        yield getattr(attack, name) and not attack.damage, name, "needs damage for that"
        yield getattr(attack, name) and attack.ongoing, name, "can deal only ordinary damage each turn"
    yield attack.type and attack.drains, "drains", f"cannot drain with {attack.type} damage"
    yield attack.upcast and not attack.slot, "upcast", "needs a slot to be cast with a higher one"
    yield attack.upcast_adds_to_a_sum and not attack.main_sum, "upcast", "has no dice to add those to"
    yield from _faults_in_what_lasts(attack, types)
    yield attack.after and not attack.is_rider, "after", "can come after another attack only if it is added to a hit"
    if attack.is_rider:
        yield attack.bonus is not None, "bonus", "rides on another attack's hit, so it has no bonus to hit"
        yield attack.area or attack.on == "self", "when", "rides on a hit, so it has that attack's one target"
        yield attack.helps, "when", "rides on a hit, so it cannot help its target"


def _faults_in_what_lasts(attack: Attack, types: tuple[str, ...]) -> Iterator[tuple[object, str, str]]:
    leaves_something = attack.gives or attack.ongoing
    yield attack.changes and not attack.gives, "gives", "needs a condition, for that to change anything"
    yield attack.lasts and not (leaves_something or attack.concentration), "lasts", "gives nothing that could last"
    for name in ("escape", "save_ends", "ends_when_hurt"):
        yield getattr(attack, name) and not leaves_something, name, "gives nothing that could end"
    yield attack.save_ends and not (attack.save or attack.escape), "save_ends", "needs a save, for that save to end it"
    if attack.ongoing:
        yield not (attack.damage or attack.heals), "ongoing", "needs damage or healing to give each turn"
        yield attack.lasts == "start", "lasts", "would end at the start of the turn, before it did anything"
        yield (
            attack.damage and len(damage_parts(attack.damage, types)) > 1,
            "damage",
            "can deal only one type each turn",
        )
