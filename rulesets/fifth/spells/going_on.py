"""A spell that goes on after it is cast, as a second attack."""

from engine.attacks.rules import Use
from engine.attacks.spell_attack import SpellAttack
from engine.context import Context
from engine.outcome import Outcome
from rulesets.fifth.health.conditions import givers
from rulesets.fifth.sheet import FifthSheet


def begin_spell(sheet: FifthSheet, context: Context, use: Use) -> Outcome[FifthSheet]:
    """Once it is paid for, its caster has what the second attack needs, at the level that was paid."""
    attack = use.attack
    assert isinstance(attack, SpellAttack)
    if not attack.then:
        return Outcome(sheet)
    sheet = sheet.but(cast_at=tuple((dict(sheet.cast_at) | {attack.spell: use.level or attack.level}).items()))
    if not attack.goes_on_for:
        return Outcome(sheet)
    add_condition, _ = givers(sheet, attack, "")
    return add_condition(sheet, context, name=attack.spell, turns=attack.goes_on_for, given_by=attack.spell)
