"""How the forecast judges an attack in OSR+."""

from collections.abc import Sequence

from engine.attacks.attack import Attack
from engine.forecast.choosing.estimates import SLIGHT, Damage, Estimates, Numbers, Odds, with_edge
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet

# About the chance that one exploding d6 beats another by at least 1, 2 and so on. Each 6 more make it a sixth of that.
_TO_BEAT_BY = (0.43, 0.31, 0.22, 0.16, 0.12, 0.1)
# Blows that are soaked up deal 0 and 1 in turn.
_GRAZE = 0.5


def _numbers(sheet: OsrSheet) -> Numbers:
    return Numbers(
        defense=(sheet.defense or 0) - sheet.wounds,
        to_hit=-sheet.wounds,
        saves=tuple([(name, sheet.now(name) - sheet.wounds) for name in ATTRIBUTES]),
        soak=sheet.soak,
        armor=sheet.armor_soak if sheet.ap and not sheet.armor_too_heavy else 0,
    )


def _working_ap(sheet: OsrSheet) -> int:
    return 0 if sheet.armor_too_heavy else sheet.ap


def _left(sheet: OsrSheet) -> float:
    """Only heroes and villains go on to take wounds."""
    return _working_ap(sheet) + sheet.hp + (0 if sheet.is_npc else max(sheet.now("mighty") - sheet.wounds, 1))


def _counts_as(sheet: OsrSheet, attack: Attack, types: Sequence[str], amount: float, left: float) -> float:
    if attack.drains:
        return _draining(sheet, attack.drains, amount, left)
    skips_ap = attack.bypass or attack.type == "subdual"
    return amount * left / max(left - _working_ap(sheet), 1) if skips_ap else amount


def _draining(sheet: OsrSheet, attribute: str, amount: float, left: float) -> float:
    """It drops only those who have no other attribute left. With less Mighty, a hero's wounds tell sooner."""
    if not (lost := min(amount, sheet.now(attribute))):
        return 0
    if sheet.now(attribute) == sum(map(sheet.now, ATTRIBUTES)):
        return left * lost / sheet.now(attribute)
    return lost if attribute == "mighty" and not sheet.is_npc else SLIGHT


def _chance_to_beat_by(gap: int) -> float:
    if gap <= 0:
        return 1 - _chance_to_beat_by(1 - gap)
    sixes, rest = divmod(min(gap, 60) - 1, 6)
    return float(_TO_BEAT_BY[rest] / 6**sixes)


def _odds(attack: Attack, attacker: Numbers, target: Numbers) -> Odds:
    if attack.bonus is None:
        return Odds()
    defense = dict(target.saves)[attack.resisted_by] if attack.resisted_by else target.defense
    chance = _chance_to_beat_by(round(defense - attack.bonus - attacker.to_hit))
    return Odds(with_edge(chance, (attack.edge, *attacker.attacks, *target.attacked)))


def _damage_taken(attack: Attack, damage: Damage, attacker: Numbers, target: Numbers) -> float:
    soak = target.soak if attack.bypass else max(target.soak, target.armor)
    return max(damage.past(soak), min(damage.average, _GRAZE))


ESTIMATES = Estimates(
    numbers=_numbers,
    left=_left,
    counts_as=_counts_as,
    odds=_odds,
    damage_taken=_damage_taken,
    wounds=lambda sheet: sheet.wounds,
)
