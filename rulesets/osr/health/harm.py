"""A hit, from soak to wounds; attribute damage; and seeing through an illusion."""

from dataclasses import replace

from engine.context import Context
from engine.dice.amounts import Amount
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.npcs import downed, hp_taken
from engine.sheet.sheet import Role, Status
from rulesets.osr.health.door import fall, stabilized
from rulesets.osr.health.wounds import Injury, wound_rule
from rulesets.osr.sheet import IllusionTally, OsrSheet, recovered


def hit(
    sheet: OsrSheet,
    context: Context,
    amount: Amount,
    type: str,
    illusion: str,
    bypass: bool,
    spare: bool,
    of_an_attack: bool = False,
) -> Outcome[OsrSheet]:
    damage, subdual = amount.total, type == "subdual"
    if type != "illusory":
        illusion = ""
    elif tally := sheet.tally(illusion):
        # However it was spelled this time.
        illusion = tally.name
    armor_works = sheet.ap > 0 and not sheet.armor_too_heavy and not bypass

    soak = max(sheet.soak, sheet.armor_soak) if armor_works else sheet.soak
    left = max(damage - soak, 0)
    if damage and not left:
        left = 1 if sheet.graze_due else 0
        sheet = sheet.but(graze_due=not sheet.graze_due)
    after = sheet
    if left:
        ap = min(left, sheet.ap) if armor_works and not subdual and sheet.role is not Role.MINION else 0
        after = _add_to_tally(sheet.but(ap=sheet.ap - ap) if ap else sheet, illusion, ap=ap)
        after = _take_injury(after, context, Injury(left - ap, subdual, illusion, spare))
    if of_an_attack:
        marked = (replace(each, of_an_attack=True) if each.name == illusion else each for each in after.illusions)
        after = after.but(illusions=tuple(marked))
    return _outcome(
        sheet, after, amount=damage, soaked=damage - left, subdual=subdual, illusion=illusion, bypass=bypass
    )


def ongoing_damage(sheet: OsrSheet, context: Context, amount: int) -> Outcome[OsrSheet]:
    after = _take_injury(sheet, context, Injury(amount))
    return _outcome(sheet, after, amount=amount, soaked=0, subdual=False, illusion="", bypass=False)


def _outcome(before: OsrSheet, after: OsrSheet, **facts: object) -> Outcome[OsrSheet]:
    wounds = after.wounds - before.wounds + after.subdual_wounds - before.subdual_wounds
    return happened(after, "hit", ap=before.ap - after.ap, hp=before.hp - after.hp, wounds=wounds, **facts)


def _take_injury(sheet: OsrSheet, context: Context, injury: Injury) -> OsrSheet:
    if not injury.amount:
        return sheet
    after = _lose_hp(sheet, injury) if sheet.hp or sheet.is_npc else _take_wounds(sheet, context, injury)
    if after.hp:
        return after
    if after.is_npc:
        return downed(after, spared=injury.spare or injury.subdual)
    if after.status is Status.STANDING:
        after = after.but(status=Status.VULNERABLE)
    return wound_rule(context).judge(sheet, after, context, injury)


def _lose_hp(sheet: OsrSheet, injury: Injury) -> OsrSheet:
    hp = hp_taken(sheet, injury.amount)
    if injury.subdual:
        return sheet.but(hp=sheet.hp - hp, subdual_hp=sheet.subdual_hp + hp)
    return _add_to_tally(sheet.but(hp=sheet.hp - hp), injury.illusion, hp=hp)


def _take_wounds(sheet: OsrSheet, context: Context, injury: Injury) -> OsrSheet:
    wounds = wound_rule(context).wounds_from(sheet, injury)
    if injury.subdual:
        return sheet.but(subdual_wounds=sheet.subdual_wounds + wounds)
    if wounds and sheet.door and not _same(sheet.door.felled_by, injury.illusion):
        sheet = sheet.but(door=replace(sheet.door, felled_by=""))
    return _add_to_tally(sheet.but(wounds=sheet.wounds + wounds), injury.illusion, wounds=wounds)


def _add_to_tally(sheet: OsrSheet, illusion: str, *, ap: int = 0, hp: int = 0, wounds: int = 0) -> OsrSheet:
    if not illusion:
        return sheet
    tallies = {tally.name: tally for tally in sheet.illusions}
    old = tallies.get(illusion, IllusionTally(illusion))
    tallies[illusion] = replace(old, ap=old.ap + ap, hp=old.hp + hp, wounds=old.wounds + wounds)
    return sheet.but(illusions=tuple(tallies.values()))


def disbelieve(sheet: OsrSheet, context: Context, illusion: str) -> Outcome[OsrSheet]:
    if not (tally := sheet.tally(illusion)):
        raise Refusal(f"No illusion called “{illusion}” has hurt {sheet.name}.", "illusions", field="illusion")
    sheet = sheet.but(
        illusions=tuple(other for other in sheet.illusions if other is not tally),
        owed=tuple(roll for roll in sheet.owed if roll.facts.get("illusion") != tally.name),
    )
    sheet = recovered(sheet, ap=tally.ap, hp=tally.hp, wounds=tally.wounds)
    if sheet.door and not sheet.drained:
        to_blame = any(_same(name, tally.name) for name in sheet.door.wounded_by)
        if _same(sheet.door.felled_by, tally.name) or (to_blame and sheet.wounds < wound_rule(context).limit(sheet)):
            sheet = stabilized(sheet)
    facts = {"of_an_attack": True} if tally.of_an_attack else {}
    return happened(sheet, "disbelieved", illusion=tally.name, ap=tally.ap, hp=tally.hp, wounds=tally.wounds, **facts)


def _same(illusion: str, other: str) -> bool:
    return illusion.casefold() == other.casefold()


def drain(sheet: OsrSheet, context: Context, attribute: str, amount: int) -> Outcome[OsrSheet]:
    points = min(amount, sheet.now(attribute))
    sheet = sheet.losing(attribute, points)
    if points and sheet.drained:
        sheet = sheet.killed() if sheet.is_npc else fall(sheet, context)
    return happened(sheet, "drained", attribute=attribute, points=points, now=sheet.now(attribute))
