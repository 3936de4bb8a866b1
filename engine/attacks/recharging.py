"""How attacks that were used come back."""

from engine.context import Context
from engine.outcome import Outcome, happened
from engine.sheet.sheet import S


def recharge(sheet: S, context: Context) -> Outcome[S]:
    """For the start of a turn: a d6 for each attack that is waiting."""
    outcome = Outcome(sheet)
    for attack in sheet.attacks if sheet.recharging and not sheet.dead else ():
        if attack.name in sheet.recharging:
            die = context.dice(6)
            ready = die >= (attack.recharge or 1)
            waiting = tuple(name for name in outcome.sheet.recharging if not ready or name != attack.name)
            after = outcome.sheet.but(recharging=waiting)
            outcome = outcome.then(happened(after, "recharge", attack=attack.name, die=die, ready=ready))
    return outcome


def after_a_rest(sheet: S, *, with_uses: bool) -> S:
    return sheet.but(recharging=(), spent_uses=() if with_uses else sheet.spent_uses)
