"""Rolls the damage of an attack that has landed, and of its riders, and says so in events."""

from collections.abc import Sequence
from typing import Any

from engine.attacks import damage
from engine.attacks.attack import Attack
from engine.attacks.damage import NOTHING, Roll
from engine.attacks.landing import land, rolled_once
from engine.attacks.rules import Blow, Landing, Swing, Use
from engine.attacks.spell_attack import SpellAttack
from engine.attacks.striking import Landed, strike
from engine.dice.amounts import Amount, Part
from engine.dice.damage_sums import DamageParts
from engine.dice.dice import Dice, worst
from engine.outcome import Event, Outcome
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet
from engine.sheet.sources import with_source


def roll_and_strike(
    ruleset: Ruleset[Any], swing: Swing, blows: Sequence[Blow], dice: Dice, costs: Sequence[Event]
) -> list[Outcome[Any]]:
    """Dice are rolled once for all targets, unless the game says otherwise. `costs` are told with the first."""
    attacker, attack = swing.attacker, swing.attack
    outcomes: list[Outcome[Any]] = []
    rolls: list[Roll] = []
    gifts: dict[str, int] = {}
    for blow in blows:
        event = _event("attack", attacker, attack, blow)
        if not outcomes:
            event |= costs[0]
        if blow.landing is Landing.MISS:
            outcomes.append(Outcome(blow.target, (event,)))
            continue
        if not rolls or (attack.damage and ruleset.attack_rules.rolls_for_each):
            rolls = _roll_damage(ruleset, swing, blow.target, blows, dice)
            gifts = rolled_gifts(ruleset, swing, dice) if attack.temp or attack.mends else {}
        own, extra, facts = _own_damage(ruleset, swing, blow, rolls)
        target, events, riders = blow.target, [event | facts], []
        for place, rider in enumerate(swing.riders, 1):
            target, landed, event = _ride(ruleset, swing, rider, blow.on(target), dice)
            riders.append(landed)
            events.append(event | costs[place])
        struck = strike(ruleset, swing, target, Landed(swing.use, blow.landing, own), riders, extra, gifts)
        struck = with_source(target, struck, {"source": attacker.name, "source_secret": attacker.secret}, attacker.key)
        outcomes.append(Outcome(struck.sheet, (*events, *struck.events), struck.scar, struck.others))
    return outcomes


def _roll_damage(ruleset: Ruleset[Any], swing: Swing, target: Sheet, blows: Sequence[Blow], dice: Dice) -> list[Roll]:
    """Returns the attack's own roll, and then that of the attacker's conditions if they bear any."""
    if swing.total:
        # It stands for these dice, so none of them is really rolled.
        dice = worst
    doubling = ruleset.attack_rules.critical_dice == "double" and Landing.CRITICAL in [each.landing for each in blows]
    rolls = [damage.own_sums(ruleset, swing, target).roll(dice, doubling=doubling)]
    if swing.attacker.conditions:
        rolls.append(damage.conditions_sums(ruleset, swing).roll(dice, doubling=doubling))
    return rolls


def rolled_gifts(ruleset: Ruleset[Any], swing: Swing, dice: Dice) -> dict[str, int]:
    """Returns what the attack's `temp` and `mends` come to."""
    return {name: rolled_once(ruleset, swing, name, dice) for name in ("temp", "mends") if getattr(swing.attack, name)}


def _event(kind: str, attacker: Sheet, attack: Attack, blow: Blow) -> Event:
    event = {
        "kind": kind,
        "attacker": attacker.name,
        "attack": attack.name,
        "landing": str(blow.landing),
        **blow.facts,
        "with": attacker.key,
        "by_hero": attacker.role is Role.HERO,
        "heals": bool(attack.heals),
    }
    if attack.bonus is None and not (attack.save or attack.deals_ordinary_damage):
        event["used_on"] = "self" if blow.target.key == attacker.key else attack.side
    if isinstance(attack, SpellAttack) and not attack.needs:
        event["is_cast"] = True
    return event


def _critical_dice(ruleset: Ruleset[Any], blow: Blow) -> str:
    return ruleset.attack_rules.critical_dice if blow.landing is Landing.CRITICAL else ""


def _is_typed(swing: Swing, critical_dice: str) -> bool:
    return bool(swing.total) and critical_dice != "highest"


def _own_damage(ruleset: Ruleset[Any], swing: Swing, blow: Blow, rolls: Sequence[Roll]) -> tuple[Amount, Amount, Event]:
    """Returns the attack's own damage or healing, what conditions add to it, and the facts of both for the log."""
    if not rolls[0].parts:
        return NOTHING, NOTHING, {}
    critical_dice = _critical_dice(ruleset, blow)
    if not _is_typed(swing, critical_dice):
        own = rolls[0].amount(critical_dice)
        if len(rolls) == 1:
            return own, NOTHING, _rolled_facts(rolls[0].parts, own.parts)
        extra = rolls[1].amount(critical_dice)
        return own, extra, _rolled_facts(rolls[0].parts + rolls[1].parts, own.parts + extra.parts)
    parts, typed = damage.parts_in_a_total(ruleset, swing), damage.typed_amount(swing)
    facts: Event = {"written": damage.parts_in_words(parts), "total": typed.total}
    if blow.unforeseen and critical_dice == "double":
        typed = Amount(typed.parts + _dice_alone(parts, swing.context.dice).parts)
        facts |= {"critical_adds": typed.total - facts["total"]}
    return typed, NOTHING, facts


def _dice_alone(parts: DamageParts, dice: Dice) -> Amount:
    return Amount(
        tuple(Part(max(int(each.total(dice) - each.total(lambda sides: 0)), 0), type) for type, each in parts)
    )


def _rolled_facts(written: DamageParts, rolled: Sequence[Part]) -> Event:
    total, rolls = 0, list[int]()
    for part in rolled:
        total += part.amount
        rolls += part.rolls
    return {"written": damage.parts_in_words(written), "total": total, "rolls": rolls}


def _ride(ruleset: Ruleset[Any], swing: Swing, rider: Use, blow: Blow, dice: Dice) -> tuple[Sheet, Landed, Event]:
    """Returns the target after any save, how the rider lands, and its event. Its dice are taken even if it fails."""
    [own_blow] = land(ruleset, swing.for_rider(rider, blow.target), dice)
    event, amount = _event("rider", swing.attacker, rider.attack, own_blow), NOTHING
    sums, critical_dice = damage.rider_sums(ruleset, swing, rider), _critical_dice(ruleset, blow)
    if sums.written and not (_is_typed(swing, critical_dice) and damage.is_in_a_total(swing, rider.attack)):
        critical_dice = "" if rider.attack.save else critical_dice
        amount = sums.roll(dice, doubling=critical_dice == "double").amount(critical_dice)
        event |= _rolled_facts(sums.parts, amount.parts)
    return own_blow.target, Landed(rider, own_blow.landing, amount), event
