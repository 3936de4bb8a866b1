"""In a fight's first round a hero acts only on a passed DEX save.

It is asked as a check and not owed, so that it holds up neither the turns nor a rest.
"""

from engine.checks.asked_check import AskedCheck
from engine.dice.dice import Dice
from engine.outcome import Outcome, happened
from engine.sheet.sheet import Role
from rulesets.cairn.health.scars import passes
from rulesets.cairn.sheet import CairnSheet

_NAME = "DEX save to act in round 1"


def ask(sheet: CairnSheet) -> Outcome[CairnSheet]:
    # A sheet has room for one check, and the GM's own must not be lost.
    is_busy = sheet.check and not _own_save(sheet) and (sheet.check.damage or not sheet.check.answered)
    if sheet.role is not Role.HERO or not sheet.conscious or is_busy:
        return Outcome(sheet)
    asked = sheet.but(check=AskedCheck(id=sheet.serial, score="dex", name=_NAME), serial=sheet.serial + 1)
    return happened(asked, "check_asked", check=_NAME, stakes="")


def lapse(sheet: CairnSheet) -> Outcome[CairnSheet]:
    return Outcome(sheet.but(check=None) if _own_save(sheet) else sheet)


def acts(sheet: CairnSheet, dice: Dice) -> bool:
    """For the forecast, which keeps to a save that the table has rolled."""
    if (save := _own_save(sheet)) and save.answered:
        return bool(save.passed)
    return sheet.role is not Role.HERO or passes(dice(20), sheet.now("dex"))


def _own_save(sheet: CairnSheet) -> AskedCheck | None:
    return sheet.check if sheet.check and sheet.check.name == _NAME else None
