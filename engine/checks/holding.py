"""Holds an attack, unpaid, while heroes roll their own saves against it. Then it lands whole, or not at all."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any
from zlib import crc32

from engine.attacks.making import make_attack, roll_to_hit
from engine.attacks.rules import Landing, Swing
from engine.checks.asked_check import AskedCheck
from engine.checks.asking import numbered
from engine.checks.held_attack import AskedSave, HeldAttack, RollToHit
from engine.dice.dice import Total, worst
from engine.fight.fight import Fight, Result
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


def saves_to_ask(ruleset: Ruleset[Any], swing: Swing, among: Collection[int]) -> dict[int, AskedCheck]:
    """Returns the save that each of these would roll, by their key. Of several riders' saves, it is the first."""
    saves = {}
    for target in swing.targets:
        if target.key not in among or target.key in swing.against:
            continue
        if not ruleset.attack_rules.affects(swing.attack, target):
            continue
        for attack in (swing.attack, *(swing.for_rider(rider, target).attack for rider in swing.riders)):
            save = ruleset.checks.save_against(attack)
            if save and ruleset.attack_rules.affects(attack, target) and _rolls(ruleset, target, save):
                saves[target.key] = save
                break
    return saves


def _rolls(ruleset: Ruleset[Any], sheet: Sheet, save: AskedCheck) -> bool:
    return not (sheet.dead or ruleset.checks.fails_with_no_roll(sheet, save.score))


def hold(fight: Fight, swing: Swing, among: Collection[int]) -> Result:
    """Asks these heroes for their saves. If none of them has one to roll, the attack is made at once."""
    if not (saves := saves_to_ask(fight.ruleset, swing, among)):
        return make_attack(fight, swing)
    _require_free(swing.attacker, [fight.sheets[key] for key in saves])
    to_hit = roll_to_hit(fight, swing) if swing.riders else None
    if to_hit and to_hit.landing == Landing.MISS:
        return make_attack(fight, swing, to_hit)
    # Typed dice that cannot be are refused now, while whoever typed them can still mend them.
    unlucky = replace(fight.context, dice=worst)
    make_attack(fight.but(context=unlucky), swing.but(context=unlucky), to_hit)
    result = fight.apply([_holding(swing, to_hit)])
    return result.applying([_asked(result.fight.sheets[key], swing.attacker.key, save) for key, save in saves.items()])


def _require_free(attacker: Sheet, asked: Iterable[Sheet]) -> None:
    if attacker.held:
        raise Refusal(
            f"{attacker.name}'s {attacker.held.name} still waits for saves: let it land or call it off first."
        )
    for sheet in asked:
        if sheet.save:
            raise Refusal(f"Another attack at {sheet.name} still waits for saves: let it land or call it off first.")


def _holding(swing: Swing, to_hit: RollToHit | None) -> Outcome[Any]:
    attacker, targets = swing.attacker, tuple(each.key for each in swing.targets)
    held = HeldAttack(
        # Undo takes the serial back too, and a button from before it must not land another attack.
        id=crc32(f"{attacker.serial} {swing.attack.name} {targets}".encode()) // 2,
        name=swing.attack.name,
        targets=targets,
        against=tuple((key, typed) for key, typed in swing.against.items() if key in targets),
        rolls=tuple(swing.rolls),
        typed_total=swing.typed_total,
        adding=tuple(swing.adding),
        level=next((use.level for use in (swing.use, *swing.riders) if use.level), None),
        resist=swing.resist,
        spare=bool(swing.values.get("spare")),
        to_hit=to_hit,
    )
    facts = {"to_hit": to_hit.facts} if to_hit else {}
    return happened(attacker.but(held=held, serial=attacker.serial + 1), "attack_held", attack=held.name, **facts)


def _asked(sheet: Sheet, holder: int, save: AskedCheck) -> Outcome[Any]:
    asked = sheet.but(save=AskedSave(holder=holder, check=numbered(sheet, save)), serial=sheet.serial + 1)
    return happened(asked, "check_asked", check=save.title, stakes="")


def linked_to(sheet: Sheet) -> set[int]:
    """Returns the keys of those whose sheets the functions below need beside this one."""
    keys = set(sheet.held.targets) if sheet.held else set()
    return keys | {sheet.save.holder} if sheet.save else keys


def _saves_for(fight: Fight, holder: int) -> dict[int, AskedSave]:
    return {key: sheet.save for key, sheet in fight.sheets.items() if sheet.save and sheet.save.holder == holder}


def awaiting_saves(fight: Fight) -> set[int]:
    """Returns the keys of those whose attacks still lack someone's answer."""
    return {sheet.save.holder for sheet in fight.sheets.values() if sheet.save and not sheet.save.thrown}


def _held_by(fight: Fight, holder: int, seen: int | None = None) -> HeldAttack:
    held = fight.sheets[holder].held
    if not held or seen not in (None, held.id):
        raise Refusal("That attack is not waiting any more.")
    return held


def land_held(fight: Fight, holder: int, seen: int | None = None) -> Result:
    """The app rolls the saves that are missing. `seen` is the id of the attack that a page showed."""
    held = _held_by(fight, holder, seen)
    answers = {key: save for key, save in _saves_for(fight, holder).items() if save.thrown}
    try:
        return _release(fight, holder).then(_make, holder, held, answers)
    except Refusal as refusal:
        # The turn must pass, whatever has become of the attack.
        return call_off(fight, holder, why=str(refusal))


def _make(fight: Fight, holder: int, held: HeldAttack, answers: dict[int, AskedSave]) -> Result:
    thrown = {key: save.thrown for key, save in answers.items() if save.thrown}
    dice = {key: Total(each.total) if each.die is None else each.die for key, each in thrown.items()}
    swing = _swing(fight, holder, held).but(against=dict(held.against) | dice, answers=answers)
    return make_attack(fight, swing, held.to_hit)


def _swing(fight: Fight, holder: int, held: HeldAttack) -> Swing:
    if not (targets := [key for key in held.targets if key in fight.sheets]):
        raise Refusal("It has no target left.")
    said = {name: getattr(held, name) for name in ("rolls", "typed_total", "adding", "level", "resist")}
    return fight.swing(holder, held.name, targets, {"spare": held.spare}, **said)


def _release(fight: Fight, holder: int) -> Result:
    excused = fight.apply([Outcome(fight.sheets[key].but(save=None)) for key in _saves_for(fight, holder)])
    return excused.applying([Outcome(excused.fight.sheets[holder].but(held=None))])


def call_off(fight: Fight, holder: int, seen: int | None = None, why: str = "") -> Result:
    held, released = _held_by(fight, holder, seen), _release(fight, holder)
    return released.applying([happened(released.fight.sheets[holder], "attack_called_off", attack=held.name, why=why)])


def withdraw(fight: Fight, key: int) -> Result:
    """For someone who leaves: their own attack is called off, and they are no longer a target of anyone's."""
    result = call_off(fight, key) if fight.sheets[key].held else Result(fight)
    for sheet in result.fight.sheets.values():
        if sheet.held and key in sheet.held.targets:
            targets = tuple(other for other in sheet.held.targets if other != key)
            result = result.applying([Outcome(sheet.but(held=replace(sheet.held, targets=targets)))])
    if (sheet := result.fight.sheets[key]).save:
        result = result.applying([Outcome(sheet.but(save=None))])
    return result.then(drop_what_has_lapsed)


def drop_what_has_lapsed(fight: Fight) -> Result:
    """For after any action: calls off what can no longer be made, and excuses whoever has no roll to make."""
    result = Result(fight)
    for key, sheet in fight.sheets.items():
        if sheet.held:
            try:
                _swing(_release(fight, key).fight, key, sheet.held)
            except Refusal as refusal:
                result = result.then(call_off, key, why=str(refusal))
    sheets = result.fight.sheets.values()
    return result.applying([Outcome(each.but(save=None)) for each in sheets if _is_excused(result.fight, each)])


def _is_excused(fight: Fight, sheet: Sheet) -> bool:
    if not (save := sheet.save):
        return False
    holder = fight.sheets.get(save.holder)
    return not (holder and holder.held and (save.thrown or _rolls(fight.ruleset, sheet, save.check)))
