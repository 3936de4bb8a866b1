"""What one character can do in a simulated fight."""

from functools import lru_cache

from engine.attacks.attack import SITUATIONAL, Attack
from engine.attacks.spell_attack import SpellAttack
from engine.fight.fight import Fight
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet

# The parts of an attack that the forecast knows how to choose by.
_KNOWN = {"name", "bonus", "damage", "heals", "times", "area", "uses", "recharge", "spends", "cost"}
_KNOWN |= {"ranged", "magical", "bypass", "save", "dc", "half", "routine", "targets"}
# What a blow does beside its damage, which needs no choosing.
_WITH_DAMAGE = {"gives", "changes", "lasts", "save_ends", "escape", "ends_when_hurt", "withers"}
_BLANK = Attack(name="")


@lru_cache(maxsize=1024)
def is_played(attack: Attack) -> bool:
    if isinstance(attack, SpellAttack) or attack.routine == SITUATIONAL:
        return False
    known = _KNOWN | _WITH_DAMAGE if attack.damage else _KNOWN
    return all(name in known or value == getattr(_BLANK, name) for name, value in vars(attack).items())


def as_played(sheet: Sheet) -> Sheet:
    """Returns them without the attacks that the forecast leaves out."""
    return sheet.but(attacks=tuple(filter(is_played, sheet.attacks)))


def attacks_of_a_turn(sheet: Sheet) -> list[Attack]:
    """Returns the first limited attack that is ready, or else each other one as many times as it says."""
    harmful = [attack for attack in sheet.all_attacks if attack.damage and not isinstance(attack, SpellAttack)]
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
