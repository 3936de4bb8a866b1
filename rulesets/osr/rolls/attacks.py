"""Attacks in OSR+: an exploding d6 on each side."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from engine.attacks.rules import AttackRules, Blow, Landing, Swing, always_lands, edge_from, edge_in_words
from engine.attacks.written.fields import BYPASS, attacks_field
from engine.common_fields import SPARE
from engine.context import Context
from engine.dice.dice import Dice, Total
from engine.dice.throws import CouldBeATotal
from engine.fields import Field, Kind, choices, switch
from engine.sheet.sheet import Owed
from rulesets.osr.health.wounds import wound_check_terms
from rulesets.osr.rolls.die import Check, RollInput, can_come_to
from rulesets.osr.rolls.odds import check_chance, die_chance, needed
from rulesets.osr.rolls.roll_fields import ROLL_FIELDS
from rulesets.osr.sheet import ATTRIBUTES, KeptDefense, OsrSheet

_ATTRIBUTE = Field("attribute", "Attribute", Kind.CHOICE, "", choices=choices(*ATTRIBUTES), more=True)
ATTACKS = attacks_field(
    BYPASS,
    Field(
        "type",
        "Its damage is",
        Kind.CHOICE,
        "",
        choices=choices("subdual", "illusory"),
        placeholder="Lethal",
        more=True,
    ),
    _ATTRIBUTE.but(name="drains", label="Or it drains"),
    _ATTRIBUTE.but(name="resisted_by", label="Resisted by", placeholder="Defense"),
    Field("mends", "Mends wounds", Kind.TEXT, "", examples=("1",), more=True),
    switch("revives", "It is Revive", more=True),
    examples=(
        "Spear +5, 1d6+1",
        "Fire flask +3, 4, area, bypass, 2 uses",
        "Phantom fire +2, resisted by smart, 3, illusory",
        "Wither, after Spear, 1, drains mighty, gives Shaken, to hit -1, for 2 turns",
        "Revive, revives",
    ),
    without=(),
)

# Past this difference the chance is too near to 0 or 1 for any page to show, and only the fractions grow.
_WIDEST_GAP = 200


def _terms(swing: Swing) -> list[tuple[str, int]]:
    return [("bonus", swing.attack.bonus or 0), ("wounds", -swing.attacker.wounds), *swing.to_hit]


def _defense_bonus(swing: Swing, target: OsrSheet) -> int:
    attribute = swing.attack.resisted_by
    return (target.now(attribute) if attribute else target.defense_now(0)) - target.wounds


def _edge(swing: Swing) -> str:
    said: str = swing.values["edge"]
    return said or edge_from(*swing.causes_of_edge())


def _keeps_the_total(swing: Swing) -> bool:
    """Only Defense holds for the rest of a turn. An attribute is rolled anew each time."""
    return bool(swing.turn) and not swing.attack.resisted_by


def _known_defense(swing: Swing, target: OsrSheet) -> int | None:
    """Returns their total, if it or their die was typed, or they keep one from earlier in the turn."""
    typed, kept = swing.against.get(target.key), target.kept_defense
    if typed is None:
        return kept.total if kept and kept.turn == swing.turn and _keeps_the_total(swing) else None
    if isinstance(typed, Total):
        return typed.value
    if not can_come_to(typed):
        raise CouldBeATotal(f"An exploding d6 cannot come to {typed}.", typed, f"against{target.key}")
    return typed + _defense_bonus(swing, target)


def _roll_to_hit(swing: Swing) -> Check:
    values = swing.values
    said = RollInput(
        roll=values["roll"], fumble=values["fumble"], modifier=values["modifier"], edge=_edge(swing), tag=values["tag"]
    )
    return said.check(
        swing.attacker, swing.context.dice, _terms(swing), 0, with_other_dice=swing.total_holds_conditions_dice
    )


def land(swing: Swing) -> list[Blow]:
    if swing.attack.bonus is None:
        return always_lands(swing)
    check = _roll_to_hit(swing)
    total, facts = check.thrown.total, check.thrown.facts
    blows = []
    for target in swing.targets:
        defense, target = _defend(swing, target)
        own: dict[str, Any] = {"note": "They do not defend"} if defense is None else {"against": defense}
        hits = not check.fumble and (defense is None or total >= defense)
        if check.fumble:
            own["note"] = "A critical failure"
        elif hits and check.exploded:
            own["note"] = "A critical success, for the GM to read"
        blows.append(Blow(target, Landing.HIT if hits else Landing.MISS, facts | own))
    return blows


def _defend(swing: Swing, target: OsrSheet) -> tuple[int | None, OsrSheet]:
    """Returns their total, and them keeping it for the rest of the turn."""
    if not target.conscious:
        return None, target
    total = _known_defense(swing, target)
    if total is None:
        total = _explode(swing.context.dice) + _defense_bonus(swing, target)
    return total, target.but(kept_defense=KeptDefense(swing.turn, total)) if _keeps_the_total(swing) else target


def _explode(dice: Dice) -> int:
    total = dice(6)
    while total % 6 == 0:
        total += dice(6)
    return total


def chances(swing: Swing, target: OsrSheet) -> dict[Landing, Fraction]:
    if swing.attack.bonus is None:
        return {Landing.HIT: Fraction(1)}
    is_typed = swing.values["roll"] is not None
    chance = _chance_of_a_typed_die(swing, target) if is_typed else _chance_of_the_apps_die(swing, target)
    return {Landing.HIT: chance, Landing.MISS: 1 - chance}


def _chance_of_a_typed_die(swing: Swing, target: OsrSheet) -> Fraction:
    check = _roll_to_hit(swing)
    if check.fumble or not target.conscious:
        return Fraction(not check.fumble)
    if (defense := _known_defense(swing, target)) is not None:
        return Fraction(check.thrown.total >= defense)
    # The least that the defender's die must show. It has no critical failure.
    to_defend = check.thrown.total - _defense_bonus(swing, target) + 1
    return 1 - die_chance(min(to_defend, _WIDEST_GAP)) if to_defend > 1 else Fraction(0)


def _chance_of_the_apps_die(swing: Swing, target: OsrSheet) -> Fraction:
    edge = _edge(swing)
    if not target.conscious:
        return die_chance(1, edge)
    if (defense := _known_defense(swing, target)) is not None:
        return die_chance(min(needed(swing.attacker, _terms(swing), defense, swing.values), _WIDEST_GAP), edge)
    gap = needed(swing.attacker, _terms(swing), _defense_bonus(swing, target), swing.values)
    return _chance_to_beat_a_die(max(min(gap, _WIDEST_GAP), -_WIDEST_GAP), edge)


@lru_cache(maxsize=256)
def _chance_to_beat_a_die(gap: int, edge: str) -> Fraction:
    """Returns the chance that one exploding die shows at least another plus `gap`."""

    def after_sixes(sixes: int) -> Fraction:
        beaten = sum((die_chance(6 * sixes + face + gap, edge) for face in range(1, 6)), Fraction(0))
        return beaten * Fraction(1, 6) ** (sixes + 1)

    # Once the attacker needs a six too, each further six of the defender's makes a term 36 times smaller.
    steady = max(-gap // 6 + 2, 1)
    return sum(map(after_sixes, range(steady)), Fraction(0)) + after_sixes(steady) * Fraction(36, 35)


def _chance_to_fall_later(sheet: OsrSheet, owed: Sequence[Owed], context: Context) -> Fraction:
    checks = [roll for roll in owed if roll.kind == "wound_check"]
    return 1 - check_chance(sheet, *wound_check_terms(checks[0], context), {}) if checks else Fraction(0)


ATTACK_RULES = AttackRules(
    fields=lambda attack: (SPARE,) if attack and attack.bonus is None else (*ROLL_FIELDS, SPARE),
    targets_die=lambda attack: "" if attack.bonus is None else "d6",
    land=land,
    chances=chances,
    note=lambda swing: "" if swing.attack.bonus is None else edge_in_words(*swing.causes_of_edge()),
    hit_values=lambda attack, landing: (
        {"type": attack.type, "illusion": attack.name, "of_an_attack": True} if attack.type else {}
    ),
    chance_to_fall_later=_chance_to_fall_later,
)
