"""A hit, from soak to wounds; attribute damage; and seeing through an illusion."""

from dataclasses import replace

from rulesets.common import downed, hp_taken
from rulesets.osr.door import fall, stabilized
from rulesets.osr.sheet import OsrSheet, Tally, recovered
from rulesets.osr.wounds import Blow, wound_rule
from rulesets.play import Outcome, Refusal, Table, happened
from rulesets.sheet import Role, Status


def hit(
    sheet: OsrSheet, table: Table, amount: int, type: str, illusion: str, bypass: bool, spare: bool
) -> Outcome[OsrSheet]:
    subdual = type == "subdual"
    known = sheet.tally(illusion)
    illusion = (known.name if known else illusion) if type == "illusory" else ""
    armored = sheet.ap > 0 and not sheet.armor_too_heavy and not bypass

    left = max(amount - max(sheet.soak, sheet.armor_soak * armored), 0)
    if amount and not left:
        left = int(sheet.graze_due)
        sheet = sheet.but(graze_due=not sheet.graze_due)
    after = sheet
    if left:
        ap = min(left, sheet.ap) if armored and not subdual and sheet.role is not Role.MINION else 0
        after = _tallied(sheet.but(ap=sheet.ap - ap), illusion, ap=ap)
        after = _struck(after, table, Blow(left - ap, subdual, illusion, spare))
    return _told(sheet, after, amount=amount, soaked=amount - left, subdual=subdual, illusion=illusion, bypass=bypass)


def ongoing_damage(sheet: OsrSheet, table: Table, amount: int) -> Outcome[OsrSheet]:
    after = _struck(sheet, table, Blow(amount))
    return _told(sheet, after, amount=amount, soaked=0, subdual=False, illusion="", bypass=False)


def _told(before: OsrSheet, after: OsrSheet, **facts: object) -> Outcome[OsrSheet]:
    wounds = after.wounds - before.wounds + after.subdual_wounds - before.subdual_wounds
    return happened(after, "hit", ap=before.ap - after.ap, hp=before.hp - after.hp, wounds=wounds, **facts)


def _struck(sheet: OsrSheet, table: Table, blow: Blow) -> OsrSheet:
    if not blow.amount:
        return sheet
    after = _bled(sheet, blow) if sheet.hp or sheet.extra else _wounded(sheet, table, blow)
    if after.hp:
        return after
    if after.extra:
        return downed(after, spared=blow.spare or blow.subdual)
    if after.status is Status.STANDING:
        after = after.but(status=Status.VULNERABLE)
    return wound_rule(table).judge(sheet, after, table, blow)


def _bled(sheet: OsrSheet, blow: Blow) -> OsrSheet:
    hp = hp_taken(sheet, blow.amount)
    return _tallied(sheet.but(hp=sheet.hp - hp, subdual_hp=sheet.subdual_hp + hp * blow.subdual), blow.illusion, hp=hp)


def _wounded(sheet: OsrSheet, table: Table, blow: Blow) -> OsrSheet:
    wounds = wound_rule(table).wounds_from(sheet, blow)
    if blow.subdual:
        return sheet.but(subdual_wounds=sheet.subdual_wounds + wounds)
    if wounds and sheet.door and not _same(sheet.door.felled_by, blow.illusion):
        sheet = sheet.but(door=replace(sheet.door, felled_by=""))
    return _tallied(sheet.but(wounds=sheet.wounds + wounds), blow.illusion, wounds=wounds)


def _tallied(sheet: OsrSheet, illusion: str, *, ap: int = 0, hp: int = 0, wounds: int = 0) -> OsrSheet:
    if not illusion:
        return sheet
    tallies = {tally.name: tally for tally in sheet.illusions}
    old = tallies.get(illusion, Tally(illusion))
    tallies[illusion] = Tally(illusion, old.ap + ap, old.hp + hp, old.wounds + wounds)
    return sheet.but(illusions=tuple(tallies.values()))


def disbelieve(sheet: OsrSheet, table: Table, illusion: str) -> Outcome[OsrSheet]:
    if not (tally := sheet.tally(illusion)):
        raise Refusal(f"No illusion called “{illusion}” has hurt {sheet.name}.", "illusions", field="illusion")
    sheet = sheet.but(
        illusions=tuple(other for other in sheet.illusions if other is not tally),
        owed=tuple(roll for roll in sheet.owed if roll.facts.get("illusion") != tally.name),
    )
    sheet = recovered(sheet, ap=tally.ap, hp=tally.hp, wounds=tally.wounds)
    if sheet.door and not sheet.drained:
        to_blame = any(_same(name, tally.name) for name in sheet.door.wounded_by)
        if _same(sheet.door.felled_by, tally.name) or (to_blame and sheet.wounds < wound_rule(table).limit(sheet)):
            sheet = stabilized(sheet)
    return happened(sheet, "disbelieved", illusion=tally.name, ap=tally.ap, hp=tally.hp, wounds=tally.wounds)


def _same(illusion: str, other: str) -> bool:
    return illusion.casefold() == other.casefold()


def drain(sheet: OsrSheet, table: Table, attribute: str, amount: int) -> Outcome[OsrSheet]:
    points = min(amount, sheet.now(attribute))
    sheet = sheet.losing(attribute, points)
    if points and sheet.drained:
        sheet = sheet.killed() if sheet.extra else fall(sheet, table)
    return happened(sheet, "drained", attribute=attribute, points=points, now=sheet.now(attribute))
