"""Closing a check that the GM asked for, and the damage that follows it."""

from collections.abc import Mapping
from typing import Any

from engine.attacks.totals import read_total
from engine.checks.asked_check import AskedCheck
from engine.common_fields import SOURCE
from engine.dice.amounts import TypedAmount, read_parts
from engine.dice.damage_sums import damage_parts
from engine.fields import Values
from engine.fight.fight import Fight, Result
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, S

# The id of the check that a page showed on each one's sheet, by their key.
Asked = Mapping[int, int]


def close_check(sheet: S) -> Outcome[S]:
    return Outcome(sheet.but(check=None))


def roll_check(fight: Fight, asked: Asked) -> Result:
    """The app rolls for those who have yet to answer."""
    if all(check.answered for check in _open_checks(fight, asked).values()):
        raise Refusal("Everyone has rolled already.")
    return _roll_the_rest(fight, asked)


def settle_check(fight: Fight, asked: Asked, *, deal: bool, total: str = "") -> Result:
    """With `deal`, the app first rolls for those who have not, and then its damage falls, rolled once or typed."""
    rolled = _roll_the_rest(fight, asked) if deal else Result(fight)
    checks = _open_checks(rolled.fight, asked)
    closed = rolled.applying([close_check(rolled.fight.sheets[key]) for key in asked])
    check = next(iter(checks.values()))
    if shares := _shares_of_damage(checks) if deal else {}:
        return closed.then(Fight.perform, "damage", list(shares), damage_values(fight.ruleset, check, total), shares)
    is_known = any(fight.sheets[key].role is Role.HERO and not fight.sheets[key].secret for key in asked)
    event = {"kind": "check_closed", "check": check.title, "secret": not is_known}
    return Result(closed.fight, (*closed.happened, event), closed.side_effects)


def _roll_the_rest(fight: Fight, asked: Asked) -> Result:
    result = Result(fight)
    for key, check in _open_checks(fight, asked).items():
        if not check.answered:
            result = result.then(Fight.perform, "check", [key], {})
    return result


def _open_checks(fight: Fight, asked: Asked) -> dict[int, AskedCheck]:
    checks = {}
    for key, seen in asked.items():
        check = fight.sheets[key].check
        if not check or check.id != seen:
            raise Refusal("That check is closed already.")
        checks[key] = check
    return checks


def _shares_of_damage(checks: Mapping[int, AskedCheck]) -> dict[int, str]:
    """Returns who takes damage, by their key: "half" of it, or "" for all."""
    harmed = {key: check for key, check in checks.items() if check.damage and (check.half or not check.passed)}
    return {key: "half" if check.passed else "" for key, check in harmed.items()}


def damage_values(ruleset: Ruleset[Any], check: AskedCheck, total: str) -> Values:
    """Returns the values for the game's "damage". `total` is what real dice came to, if that was typed."""
    amount: TypedAmount = read_parts(check.damage, ruleset.damage_types)
    if total:
        amount = read_total(ruleset, damage_parts(check.damage, ruleset.damage_types), total)
    if check.cause and SOURCE in ruleset.action("damage").fields:
        return {"amount": amount, SOURCE.name: check.cause}
    return {"amount": amount}
