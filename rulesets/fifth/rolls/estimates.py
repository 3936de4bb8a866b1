"""How the forecast judges an attack in fifth edition."""

from collections.abc import Sequence
from operator import attrgetter

from engine.attacks.attack import Attack
from engine.forecast.choosing.estimates import (
    SLIGHT,
    Damage,
    Estimates,
    Numbers,
    Odds,
    chance_on_a_d20,
    d20_odds,
    with_edge,
)
from engine.sheet.changes import Changes
from engine.sheet.sheet import Role
from rulesets.fifth.rolls.saves import legendary_resistance
from rulesets.fifth.sheet import (
    ABILITIES,
    EVASION,
    INCAPACITATING,
    MAGIC_RESISTANCE,
    PACK_TACTICS,
    UNDEAD_FORTITUDE,
    FifthSheet,
)

_HELPLESS = Changes(cannot_act=True, attacked="advantage")
_HINDERED = Changes(attacks="disadvantage")
_HINDERED_AND_EXPOSED = Changes(attacks="disadvantage", attacked="advantage")
_CONDITIONS = {
    **dict.fromkeys(("paralyzed", "petrified", "stunned", "unconscious"), _HELPLESS),
    **dict.fromkeys(("frightened", "poisoned", "prone"), _HINDERED),
    **dict.fromkeys(("blinded", "restrained"), _HINDERED_AND_EXPOSED),
    "incapacitated": Changes(cannot_act=True),
    "invisible": Changes(attacks="advantage", attacked="disadvantage"),
}
_LEGENDARY_RESISTANCE = "legendary resistance"
# About what doubling the dice does to a hit.
_CRITICAL = 1.6
_saves_of = attrgetter(*(f"{name}_save" for name in ABILITIES))


def _numbers(sheet: FifthSheet) -> Numbers:
    return Numbers(
        defense=10 if sheet.defense is None else sheet.defense,
        saves=tuple(zip(ABILITIES, _saves_of(sheet), strict=True)),
        resist=sheet.resist,
        immune=sheet.immune,
        vulnerable=sheet.vulnerable,
        traits=(*sheet.traits, _LEGENDARY_RESISTANCE) if legendary_resistance(sheet) else sheet.traits,
    )


def _odds(attack: Attack, attacker: Numbers, target: Numbers) -> Odds:
    if attack.save:
        half = 0.5 if attack.half else 0
        evades = half and attack.save == "dex" and EVASION in target.traits and not target.cannot_act
        chance = _chance_to_fail(attack, target)
        return Odds(chance, half, 0) if evades else Odds(chance, 1, half)
    if attack.bonus is None:
        return Odds()
    edges = [attack.edge, *attacker.attacks, *target.attacked]
    if PACK_TACTICS in attacker.traits:
        edges.append("advantage")
    if "prone" in target.conditions:
        edges.append("disadvantage" if attack.ranged else "advantage")
    is_critical = not attack.ranged and ("paralyzed" in target.conditions or "unconscious" in target.conditions)
    return Odds(with_edge(d20_odds(attack, attacker, target).chance, edges), _CRITICAL if is_critical else 1)


def _chance_to_fail(attack: Attack, target: Numbers) -> float:
    disables = attack.gives.casefold() in INCAPACITATING or (attack.changes and attack.changes.cannot_act)
    if disables and _LEGENDARY_RESISTANCE in target.traits:
        # Wearing that down is better than doing nothing.
        return 0.001
    if attack.save in ("str", "dex") and any(_CONDITIONS.get(each) is _HELPLESS for each in target.conditions):
        return 1
    edges = ["advantage"] if attack.magical and MAGIC_RESISTANCE in target.traits else []
    if attack.save == "dex" and "restrained" in target.conditions:
        edges.append("disadvantage")
    return 1 - with_edge(chance_on_a_d20((attack.dc or 0) - dict(target.saves)[attack.save] - target.to_saves), edges)


def _is_listed(type: str, attack: Attack, entries: Sequence[str]) -> bool:
    return type in entries or (not attack.magical and f"nonmagical {type}" in entries)


def _damage_taken(attack: Attack, damage: Damage, attacker: Numbers, target: Numbers) -> float:
    if _is_listed(damage.type, attack, target.immune):
        return 0
    taken = damage.average / 2 if _is_listed(damage.type, attack, target.resist) else damage.average
    return taken * 2 if _is_listed(damage.type, attack, target.vulnerable) else taken


def _counts_as(sheet: FifthSheet, attack: Attack, types: Sequence[str], amount: float, left: float) -> float:
    """Stopping a regeneration adds the HP that it would give. Undead fortitude may keep the last HP."""
    regeneration = sheet.regeneration
    if amount and regeneration and not sheet.regeneration_stopped and set(types) & set(regeneration.stopped_by):
        return amount + min(regeneration.hp, sheet.max_hp - sheet.hp + amount)
    if amount >= left and UNDEAD_FORTITUDE in sheet.traits and sheet.role is Role.NPC and "radiant" not in types:
        return left - min(chance_on_a_d20(5 + amount - dict(_numbers(sheet).saves)["con"]), 1 - SLIGHT)
    return amount


def _is_immune(sheet: FifthSheet, attack: Attack, types: Sequence[str]) -> bool:
    return bool(sheet.immune) and all(_is_listed(each, attack, sheet.immune) for each in types)


ESTIMATES = Estimates(
    numbers=_numbers,
    left=lambda sheet: sheet.hp + sheet.temp_hp,
    counts_as=_counts_as,
    odds=_odds,
    damage_taken=_damage_taken,
    conditions=_CONDITIONS,
    is_immune=_is_immune,
    rises_unless=lambda sheet: sheet.regeneration.stopped_by if sheet.rising and sheet.regeneration else None,
    concentrating=lambda sheet: sheet.concentrating,
    tied_to=lambda lasting: lasting.tied_to,
    temp_hp=lambda sheet: sheet.temp_hp,
)
