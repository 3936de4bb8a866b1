"""How the forecast plays Cairn."""

from collections.abc import Sequence

from engine.attacks.attack import Attack
from engine.forecast.choosing.estimates import Damage, Estimates, Numbers
from engine.forecast.tactics import Tactics
from rulesets.cairn import first_round
from rulesets.cairn.sheet import CairnSheet

_DETACHMENT = ("detachment",)
_IMPAIRED, _ENHANCED = Damage("", 2.5, 1, 4), Damage("", 6.5, 1, 12)


def _damage_taken(attack: Attack, damage: Damage, attacker: Numbers, target: Numbers) -> float:
    if attacker.traits and not target.traits:
        damage = _ENHANCED
    elif target.traits and not (attacker.traits or attack.area):
        damage = _IMPAIRED
    return damage.past(0 if attack.bypass else target.armor)


def _counts_as(sheet: CairnSheet, attack: Attack, types: Sequence[str], amount: float, left: float) -> float:
    """Draining drops them once all of that attribute is gone."""
    if not attack.drains:
        return amount
    score = sheet.now(attack.drains)
    return left * min(amount, score) / max(score, 1)


TACTICS = Tactics(
    estimates=Estimates(
        numbers=lambda sheet: Numbers(armor=sheet.armor, traits=_DETACHMENT if sheet.detachment else ()),
        # A failed save will drop them before all their STR is gone.
        left=lambda sheet: sheet.hp + sheet.now("str") / 2,
        counts_as=_counts_as,
        damage_taken=_damage_taken,
    ),
    costs=lambda before, after: {"STR": after.str_lost - before.str_lost},
    stabilize=lambda helper, sheet: {},
    give_up="abandon",
    sides_act_together=True,
    acts_in_first_round=first_round.acts,
    assumptions=(
        "A side acts together, on different targets while there are any. Of several on one, the highest roll counts.",
        "In the first round a hero acts only on a passed DEX save. The dying whom nobody can help die.",
    ),
)
