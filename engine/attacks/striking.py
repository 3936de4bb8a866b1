"""What an attack does to one target, once all its dice are known."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.attacks.damage import NOTHING, first_type_of, sums_of
from engine.attacks.rules import Landing, Swing, Use
from engine.dice.amounts import Amount, Part
from engine.fields import Values
from engine.outcome import Outcome
from engine.ruleset import Ruleset
from engine.sheet.durations import after_healing
from engine.sheet.sheet import Sheet


@dataclass(slots=True)
class Landed:
    """How an attack, or a rider on it, has landed on one target."""

    use: Use
    landing: Landing
    # Its own damage or healing, before any halving.
    amount: Amount = NOTHING

    @property
    def in_full(self) -> bool:
        return self.landing in (Landing.HIT, Landing.CRITICAL)


def strike(
    ruleset: Ruleset[Any],
    swing: Swing,
    target: Sheet,
    own: Landed,
    riders: Sequence[Landed] = (),
    extra: Amount = NOTHING,
    gifts: Mapping[str, int] | None = None,
) -> Outcome[Any]:
    """Help comes first, then one hit with all the damage, then what follows a hit, and last what is left on them.

    `extra` is the damage that the attacker's conditions add, and `gifts` what the attack's `temp` and `mends` came to.
    """
    outcome = _help(ruleset, swing, target, own, gifts or {}) if own.use.attack.helps else Outcome(target)
    parts: tuple[Part, ...] = ()
    following, leaving = [], []
    for each in (own, *riders):
        attack, amount = each.use.attack, each.amount
        if each.landing is Landing.MISS:
            continue
        if ruleset.attack_rules.takes_half(attack, target, each.landing):
            amount = amount.by_type().shared("half")
        if attack.deals_ordinary_damage:
            parts += amount.parts
        if attack.drains or attack.kills or attack.withers:
            following.append((each, amount))
        if (attack.gives or attack.ongoing) and each.in_full:
            leaving.append(each.use)
    if parts:
        outcome = outcome.then(hit(ruleset, swing, outcome.sheet, own.landing, Amount(parts + extra.parts)))
    for each, amount in following:
        if not outcome.sheet.dead:
            outcome = outcome.then(_after_the_hit(ruleset, swing, outcome.sheet, each, amount))
    for use in leaving:
        if not outcome.sheet.dead:
            outcome = outcome.then(_leave_on_them(ruleset, swing, outcome.sheet, use))
    return outcome


def hit_values(ruleset: Ruleset[Any], swing: Swing, landing: Landing) -> Values:
    """Returns the values for the game's own "damage", but for the amount. The attack decides them, and no rider."""
    values = {**ruleset.action("damage").defaults, **ruleset.attack_rules.hit_values(swing.attack, landing)}
    if "bypass" in values:
        values["bypass"] = swing.attack.bypass
    if swing.values.get("spare"):
        values["spare"] = True
    return values


def hit(ruleset: Ruleset[Any], swing: Swing, target: Sheet, landing: Landing, amount: Amount) -> Outcome[Any]:
    return ruleset.action("damage").rule(target, swing.context, amount=amount, **hit_values(ruleset, swing, landing))


def _help(ruleset: Ruleset[Any], swing: Swing, target: Sheet, own: Landed, gifts: Mapping[str, int]) -> Outcome[Any]:
    outcome = Outcome(target)
    for action, values in _helpful_actions(own, gifts) if own.in_full else ():
        outcome = outcome.then(ruleset.action(action).rule(outcome.sheet, swing.context, **values))
    return after_healing(target, outcome)


def _helpful_actions(own: Landed, gifts: Mapping[str, int]) -> Iterator[tuple[str, Values]]:
    attack = own.use.attack
    if attack.revives:
        yield "revive", {}
    if attack.heals and not attack.ongoing:
        yield "heal", {"amount": own.amount.total}
    if attack.mends:
        yield "mend", {"amount": gifts["mends"]}
    if attack.temp:
        yield "temp", {"amount": gifts["temp"]}


def _after_the_hit(ruleset: Ruleset[Any], swing: Swing, target: Sheet, landed: Landed, amount: Amount) -> Outcome[Any]:
    attack = landed.use.attack
    if attack.drains:
        return ruleset.action("drain").rule(target, swing.context, attribute=attack.drains, amount=amount.total)
    if attack.kills and landed.in_full:
        return ruleset.attack_rules.kill(target)
    return ruleset.attack_rules.wither(target, swing, amount) if attack.withers else Outcome(target)


def _leave_on_them(ruleset: Ruleset[Any], swing: Swing, target: Sheet, use: Use) -> Outcome[Any]:
    attack, outcome = use.attack, Outcome(target)
    type = first_type_of(ruleset, attack) or first_type_of(ruleset, swing.attack)
    add_condition, add_effect = ruleset.attack_rules.givers(swing.attacker, attack, type)
    terms = {"given_by": attack.name, **_duration(attack.lasts, swing.attacker)}
    if attack.gives and not ruleset.attack_rules.is_immune(target, attack.gives):
        outcome = add_condition(target, swing.context, name=attack.gives, changes=attack.changes, **terms)
    if attack.ongoing:
        [(_, dice)] = sums_of(ruleset, use, attack.main_sum).parts
        each_turn = dice if dice.has_dice else max(int(dice.bounds[0]), 0)
        damage, heal = (each_turn, None) if attack.damage else (None, each_turn)
        terms |= {"name": attack.name, "secret": swing.attacker.secret or not swing.attacker.of_the_party}
        outcome = outcome.then(add_effect(outcome.sheet, swing.context, damage=damage, heal=heal, **terms))
    return outcome


def _duration(lasts: str, user: Sheet) -> Values:
    if not lasts or lasts.isdecimal():
        return {"turns": int(lasts) if lasts else None}
    whose, _, moment = lasts.rpartition(" ")
    return {"turns": None, "until": moment, "turn_of": user if whose else None}
