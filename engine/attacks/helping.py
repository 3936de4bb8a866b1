"""What an attack that heals or helps would do, from the rule that would then do it."""

from dataclasses import replace
from typing import Any

from engine.attacks.damage import own_sums, typed_amount
from engine.attacks.landing import affected_by
from engine.attacks.rolling import rolled_gifts
from engine.attacks.rules import Landing, Swing
from engine.attacks.striking import Landed, strike
from engine.dice.dice import Dice, TypedDice, best, worst
from engine.preview import outcome_in_words
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.describing import describe


def help_in_words(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> str:
    """Takes a swing that has been prepared. Dice that are not typed give both ends of what it could do."""
    attack = swing.attack
    if attack.damage or attack.ongoing:
        return ""
    if target not in affected_by(ruleset, swing, best):
        return "unaffected"
    try:
        low, high = (_with_dice(ruleset, swing, target, dice) for dice in (worst, best))
    except Refusal as refusal:
        return str(refusal)
    return high if low == high else f"{low} … {high}"


def _with_dice(ruleset: Ruleset[Any], swing: Swing, target: Sheet, untyped: Dice) -> str:
    swing, dice = swing.but(context=replace(swing.context, dice=untyped)), TypedDice(swing.rolls, untyped)
    attack = swing.attack
    amount = typed_amount(swing) if swing.total else own_sums(ruleset, swing, target).roll(dice).amount()
    gifts = rolled_gifts(ruleset, swing, dice)
    outcome = strike(ruleset, swing, target, Landed(swing.use, Landing.HIT, amount), gifts=gifts)
    if attack.heals:
        return outcome_in_words(ruleset, target, outcome)
    return describe(outcome.events[0] | {"name": target.name}, ruleset).text.removesuffix(".")
