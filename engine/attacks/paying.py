"""What an attack uses up, and how that comes back."""

from engine.attacks.attack import ONE_MORE_SHOT, Attack, Shots
from engine.attacks.rules import AttackRules, Use
from engine.context import Context
from engine.counters.spending import count
from engine.outcome import Event, Outcome, happened
from engine.sheet.sheet import S, Sheet


def level_for(sheet: Sheet, attack: Attack, chosen: int | None) -> int | None:
    """Returns the level at which an attack that they have ready would be made."""
    if shots := sheet.shots_of(attack):
        return shots.level
    slot = attack.slot and sheet.slot_for(attack, chosen)
    return slot.slot_level if slot else None


def pay(rules: AttackRules, sheet: S, context: Context, use: Use) -> Outcome[S]:
    """Shots that are left are used first."""
    attack = use.attack
    if shots := sheet.shots_of(attack):
        return Outcome(_with_shots(sheet, use, shots.left - 1))
    if attack.uses:
        spent = dict(sheet.spent_uses)
        sheet = sheet.but(spent_uses=tuple((spent | {attack.name: spent.get(attack.name, 0) + 1}).items()))
    if attack.recharge:
        sheet = sheet.but(recharging=(*sheet.recharging, attack.name))
    if attack.spends and (counter := sheet.counter_for(attack)):
        sheet = count(sheet, counter, -attack.cost).sheet
    if attack.slot and (slot := sheet.slot_for(attack, use.level)):
        sheet = count(sheet, slot, -1).sheet
    paid = rules.on_paying(sheet, context, attack)
    left = attack.shots - 1 + (use.levels_above if attack.upcast == ONE_MORE_SHOT else 0)
    return paid.then(Outcome(_with_shots(paid.sheet, use, left))) if left else paid


def _with_shots(sheet: S, use: Use, left: int) -> S:
    others = tuple(each for each in sheet.shots if each.attack != use.attack.name)
    return sheet.but(shots=(*others, Shots(use.attack.name, left, use.level)) if left else others)


def cost_for_the_log(sheet: Sheet, use: Use) -> Event:
    """Takes the sheet from before it pays."""
    if shots := sheet.shots_of(use.attack):
        return {"shots_left": shots.left - 1}
    facts: Event = {"slot": use.level} if use.level else {}
    if counter := sheet.counter_for(use.attack):
        facts["spent"] = [counter.name, use.attack.cost]
    return facts


def lose_shots(sheet: S) -> Outcome[S]:
    return Outcome(sheet.but(shots=()) if sheet.shots else sheet)


def recharge(sheet: S, context: Context) -> Outcome[S]:
    """For the start of a turn: a d6 for each attack that is waiting."""
    outcome = Outcome(sheet)
    for attack in sheet.all_attacks if sheet.recharging and not sheet.dead else ():
        if attack.name in sheet.recharging:
            die = context.dice(6)
            ready = die >= (attack.recharge or 1)
            waiting = tuple(name for name in outcome.sheet.recharging if not ready or name != attack.name)
            after = outcome.sheet.but(recharging=waiting)
            outcome = outcome.then(happened(after, "recharge", attack=attack.name, die=die, ready=ready))
    return outcome


def after_a_rest(sheet: S, *, with_uses: bool) -> S:
    return sheet.but(recharging=(), spent_uses=() if with_uses else sheet.spent_uses)
