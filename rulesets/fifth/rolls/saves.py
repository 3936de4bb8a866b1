"""A target's save against an attack or a rider, with evasion and legendary resistance."""

from fractions import Fraction
from typing import Any

from engine.attacks.attack import Attack
from engine.attacks.rules import Blow, Landing, Swing
from engine.counters.counter import Counter
from engine.counters.spending import count
from engine.dice.dice import Total
from engine.dice.throws import Throw
from rulesets.fifth.health.conditions import is_immune
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import EVASION, INCAPACITATING, FifthSheet


def saving_throw(swing: Swing, target: FifthSheet) -> d20.Test | None:
    """Returns None for someone who fails it with no roll."""
    attack = swing.attack
    if d20.fails_save_with_no_roll(target, attack.save):
        return None
    return d20.against_magic(
        target, d20.ability_save(target, swing.context, attack.dc or 0, attack.save, 0, ""), attack.magical
    )


def save_against(swing: Swing, target: FifthSheet) -> Blow:
    facts: dict[str, Any] = {"save": swing.attack.save}
    if test := saving_throw(swing, target):
        answer = swing.answers.get(target.key)
        if answer and answer.thrown and answer.check.score == f"{swing.attack.save}_save":
            thrown = answer.thrown
            facts |= test.facts(thrown) | {"edge": 0, "note": answer.note}
        else:
            thrown = _throw(swing, target, test)
            facts |= test.facts(thrown)
        if test.passes(thrown):
            return Blow(target, _on_a_pass(swing.attack, target), facts)
    else:
        facts["note"] = "They fail it with no roll"
    if counter := _resistance_to_spend(swing, target):
        facts["note"] = f"They fail, and pass by legendary resistance: {counter.value - 1} left"
        return Blow(count(target, counter, -1).sheet, _on_a_pass(swing.attack, target), facts)
    if _evades(swing.attack, target):
        facts["note"] = "Evasion halves it"
    return Blow(target, Landing.HIT, facts)


def _throw(swing: Swing, target: FifthSheet, test: d20.Test) -> Throw:
    return test.roll(swing.context, swing.against.get(target.key), f"against{target.key}")


def _chance_to_pass(swing: Swing, target: FifthSheet, test: d20.Test) -> Fraction:
    typed = swing.against.get(target.key)
    if typed is None:
        return test.chance
    # This also refuses a die that cannot be.
    thrown = _throw(swing, target, test)
    return Fraction(test.passes(thrown)) if isinstance(typed, Total) else test.chance_to_pass_with(typed)


def chances_of_the_save(swing: Swing, target: FifthSheet) -> dict[Landing, Fraction]:
    test, to_pass = saving_throw(swing, target), Fraction(0)
    if test:
        to_pass = _chance_to_pass(swing, target, test)
    if _resistance_to_spend(swing, target):
        to_pass = Fraction(1)
    return {Landing.HIT: 1 - to_pass, _on_a_pass(swing.attack, target): to_pass}


def _evades(attack: Attack, target: FifthSheet) -> bool:
    return EVASION in target.traits and attack.save == "dex" and attack.half and target.is_alert


def _on_a_pass(attack: Attack, target: FifthSheet) -> Landing:
    return Landing.HALF if attack.half and not _evades(attack, target) else Landing.MISS


def takes_half(attack: Attack, target: FifthSheet, landing: Landing) -> bool:
    return landing is Landing.HALF or _evades(attack, target)


def legendary_resistance(sheet: FifthSheet) -> Counter | None:
    """Returns the counter, if they have any left."""
    for each in sheet.counters:
        if each.value and each.name.casefold().removesuffix("s") == "legendary resistance":
            return each
    return None


def _resistance_to_spend(swing: Swing, target: FifthSheet) -> Counter | None:
    wanted = _would_disable(swing.attack, target) if swing.resist is None else swing.resist
    return legendary_resistance(target) if wanted else None


def _would_disable(attack: Attack, target: FifthSheet) -> bool:
    disables = attack.gives.casefold() in INCAPACITATING or bool(attack.changes and attack.changes.cannot_act)
    return disables and not is_immune(target, attack.gives)
