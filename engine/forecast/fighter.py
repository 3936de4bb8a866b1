"""What one character can do in a simulated fight."""

from engine.attacks.attack import Attack
from engine.fight.fight import Fight
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet


def attacks_of_a_turn(sheet: Sheet) -> list[Attack]:
    """Returns the first limited attack that is ready, or else each other one as many times as it says."""
    harmful = [attack for attack in sheet.attacks if attack.damage]
    ready = [attack for attack in harmful if attack.is_limited and sheet.has_ready(attack)]
    return ready[:1] or [attack for attack in harmful if not attack.is_limited for _ in range(attack.times)]


def healing_of(sheet: Sheet) -> Attack | None:
    return next((attack for attack in sheet.attacks if attack.heals and sheet.has_ready(attack)), None)


def can_be_healed(fight: Fight, sheet: Sheet) -> bool:
    try:
        fight.ruleset.action("heal").rule(sheet, fight.context, amount=1)
    except Refusal:
        return False
    return True
