"""Rolls the damage of an attack that has landed, and of its riders, and says so in events."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.attacks import damage
from engine.attacks.damage import NOTHING, Roll
from engine.attacks.landing import land, rolled_once
from engine.attacks.rules import Blow, Landing, Swing, Use
from engine.attacks.spell_attack import SpellAttack
from engine.attacks.striking import Landed, Strike, strike
from engine.dice.amounts import Amount, Part
from engine.dice.damage_sums import DamageParts
from engine.dice.dice import Dice, worst
from engine.outcome import Event, Outcome
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet
from engine.sheet.sources import with_source


def roll_and_strike(
    ruleset: Ruleset[Any], swing: Swing, blows: Sequence[Blow], dice: Dice, costs: Sequence[Event]
) -> Iterator[Outcome[Any]]:
    """Dice are rolled once for all targets, unless the game says otherwise. `costs` are told with the first."""
    rules, attacker, use = ruleset.attack_rules, swing.attacker, swing.use
    # A typed total stands for these dice, so none of them is really rolled.
    damage_dice = worst if swing.total else dice
    rolls: tuple[Roll, ...] = ()
    gifts: dict[str, int] = {}
    for blow in blows:
        event = _event("attack", swing, use, blow)
        if blow is blows[0]:
            event |= costs[0]
        if blow.landing is Landing.MISS:
            yield Outcome(blow.target, (event,))
            continue
        if not rolls or (rules.rolls_for_each and swing.attack.damage):
            doubling = rules.critical_dice == "double" and Landing.CRITICAL in [each.landing for each in blows]
            rolls = (
                damage.own_sums(ruleset, swing, blow.target).roll(damage_dice, doubling=doubling),
                damage.conditions_sums(ruleset, swing).roll(damage_dice, doubling=doubling),
            )
            for name in ("temp", "mends"):
                if getattr(swing.attack, name):
                    gifts[name] = rolled_once(ruleset, swing, name, dice)
        own, extra, facts = _own_damage(ruleset, swing, blow, rolls)
        target, events, riders = blow.target, [event | facts], []
        for rider, cost in zip(swing.riders, costs[1:], strict=True):
            target, landed, event = _ride(ruleset, swing, rider, blow.on(target), dice)
            riders.append(landed)
            events.append(event | cost)
        struck = strike(ruleset, swing, target, Strike(Landed(use, blow.landing, own), tuple(riders), extra, gifts))
        struck = with_source(target, struck, {"source": attacker.name, "source_secret": attacker.secret}, attacker.key)
        yield Outcome(struck.sheet, (*events, *struck.events), struck.scar, struck.others)


def _event(kind: str, swing: Swing, use: Use, blow: Blow) -> Event:
    attacker, attack = swing.attacker, use.attack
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


def _is_typed(ruleset: Ruleset[Any], swing: Swing, blow: Blow) -> bool:
    return bool(swing.total) and _critical_dice(ruleset, blow) != "highest"


def _own_damage(ruleset: Ruleset[Any], swing: Swing, blow: Blow, rolls: Sequence[Roll]) -> tuple[Amount, Amount, Event]:
    """Returns the attack's own damage or healing, what conditions add to it, and the facts of both for the log."""
    if not rolls[0].parts:
        return NOTHING, NOTHING, {}
    if not _is_typed(ruleset, swing, blow):
        critical_dice = _critical_dice(ruleset, blow)
        own, extra = rolls[0].amount(critical_dice), rolls[1].amount(critical_dice)
        return own, extra, _rolled_facts(rolls[0].parts + rolls[1].parts, own.parts + extra.parts)
    parts, typed = damage.parts_in_a_total(ruleset, swing), damage.typed_amount(swing)
    facts: Event = {"written": damage.parts_in_words(parts), "total": typed.total}
    if blow.unforeseen and _critical_dice(ruleset, blow) == "double":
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
    event, amount = _event("rider", swing, rider, own_blow), NOTHING
    sums = damage.rider_sums(ruleset, swing, rider)
    if sums.written and not (_is_typed(ruleset, swing, blow) and damage.is_in_a_total(swing, rider.attack)):
        critical_dice = "" if rider.attack.save else _critical_dice(ruleset, blow)
        amount = sums.roll(dice, doubling=critical_dice == "double").amount(critical_dice)
        event |= _rolled_facts(sums.parts, amount.parts)
    return own_blow.target, Landed(rider, own_blow.landing, amount), event
