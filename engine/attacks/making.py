"""Making an attack: it is paid for, it lands, its riders are paid for, its dice are rolled, and it strikes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from engine.attacks import damage
from engine.attacks.landing import land
from engine.attacks.paying import cost_for_the_log, pay
from engine.attacks.preparing import riders_on
from engine.attacks.rolling import roll_and_strike
from engine.attacks.rules import Blow, Landing, Swing, Use
from engine.attacks.spell_attack import SpellAttack
from engine.checks.held_attack import RollToHit
from engine.dice.dice import Dice, TypedDice
from engine.outcome import Event, Outcome
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.words import listed

if TYPE_CHECKING:
    from engine.fight.fight import Fight, Result


def make_attack(fight: "Fight", swing: Swing, to_hit: RollToHit | None = None) -> "Result":
    """Takes a swing that has been prepared. Each payment is played out first, since it can end a concentration."""
    ruleset, rules = fight.ruleset, fight.ruleset.attack_rules
    dice = TypedDice(swing.rolls, swing.context.dice) if swing.rolls else swing.context.dice
    payments = []
    for sheet, attack in swing.attackers:
        payments.append(pay(rules, sheet, swing.context, Use(attack, swing.level)))
        fight = fight.having_made(sheet.key, attack.name)
    facts: Event = {}
    if swing.others:
        swing, dice, facts = _highest_of_several(ruleset, swing, dice)
    costs = [cost_for_the_log(swing.attacker, swing.use) | facts]
    result = fight.apply(payments)
    if isinstance(swing.attack, SpellAttack):
        result = result.applying([rules.begin_spell(result.fight.sheets[swing.attacker.key], swing.context, swing.use)])
    if result.happened:
        swing = _as_they_stand(swing, result.fight.sheets)
    if to_hit:
        blows = [Blow(swing.targets[0], Landing(to_hit.landing), to_hit.facts, to_hit.unforeseen)]
    else:
        blows = land(ruleset, swing, dice)
    if swing.riders and blows[0].landing is not Landing.MISS:
        result = result.applying([Outcome(blows[0].target)])
        for rider in swing.riders:
            costs.append(cost_for_the_log(result.fight.sheets[swing.attacker.key], rider))
            result = result.then(_pay_for_rider, swing.attacker.key, rider)
        swing = _as_they_stand(swing, result.fight.sheets)
        blows = [blows[0].on(swing.targets[0])]
    return result.applying(roll_and_strike(ruleset, swing, blows, dice, costs))


def roll_to_hit(fight: "Fight", swing: Swing) -> RollToHit:
    """Rolls ahead of an attack at one target, as things will stand once it is paid for."""
    paid = fight.apply([pay(fight.ruleset.attack_rules, swing.attacker, swing.context, swing.use)])
    [blow] = land(fight.ruleset, _as_they_stand(swing, paid.fight.sheets), swing.context.dice)
    return RollToHit(blow.landing.value, blow.facts, blow.unforeseen)


def _pay_for_rider(fight: "Fight", key: int, rider: Use) -> "Result":
    payment = pay(fight.ruleset.attack_rules, fight.sheets[key], fight.context, rider)
    return fight.having_made(key, rider.attack.name).apply([payment])


def _as_they_stand(swing: Swing, sheets: Mapping[int, Sheet]) -> Swing:
    return swing.but(attacker=sheets[swing.attacker.key], targets=[sheets[target.key] for target in swing.targets])


def _highest_of_several(ruleset: Ruleset[Any], swing: Swing, dice: Dice) -> tuple[Swing, Dice, Event]:
    """Returns the attack that counts, dice that show its roll again, and the others' rolls for the log."""
    if swing.total:
        return swing.but(others=()), dice, {}
    rolls = []
    for sheet, attack in swing.attackers:
        alone, own_dice = swing.but(attacker=sheet, attack=attack, others=()), TypedDice((), dice)
        total = damage.own_sums(ruleset, alone, swing.targets[0]).roll(own_dice).amount().total
        rolls.append((total, alone, own_dice.results))
    _, best, shown = max(rolls, key=lambda roll: roll[0])
    beaten = [f"{each.attacker.name} {total}" for total, each, _ in rolls if each is not best]
    if best.attacker is not swing.attacker:
        best = best.but(riders=riders_on(ruleset.attack_rules, best.but(adding=()), None))
    return best, TypedDice(shown, dice), {"note": f"Made together with {listed(beaten)}"}
