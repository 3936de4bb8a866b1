"""A sheet, with all that the forecast asks of it worked out once."""

from typing import Any

from engine.attack import Attack
from engine.fight import takes_turns
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet import Role, Sheet
from engine.table import Table


class Fighter:
    """It never changes: a new sheet is a new fighter."""

    def __init__(self, ruleset: Ruleset[Any], table: Table, sheet: Sheet) -> None:
        self.sheet = sheet
        self.key, self.hp, self.status = sheet.key, sheet.hp, sheet.status
        self.conscious, self.of_the_party, self.is_hero = sheet.conscious, sheet.of_the_party, sheet.role is Role.HERO
        self.is_dying_hero = self.is_hero and sheet.dying
        self.takes_turns = takes_turns(sheet)
        self.can_act = ruleset.attack_rules.can_attack(sheet)
        self.healing = next((each for each in sheet.attacks if each.heals and sheet.has_ready(each)), None)
        self.attacks = attacks_of_a_turn(sheet)
        # False only if it is known that no turn or round that passes can change them.
        self.restless = True
        # The name of the action that they take at once, whoever's turn it is.
        self.due = "roll" if sheet.owed else ""
        resort = ruleset.tactics.last_resort
        if self.is_dying_hero and resort and resort.is_open_to(sheet):
            self.due = resort.action
        self.can_be_healed = self.is_dying_hero and _allows_healing(ruleset, table, sheet)


def _allows_healing(ruleset: Ruleset[Any], table: Table, sheet: Sheet) -> bool:
    try:
        ruleset.action("heal").rule(sheet, table, amount=1)
    except Refusal:
        return False
    return True


def attacks_of_a_turn(sheet: Sheet) -> list[Attack]:
    """Returns the first limited attack that is ready, or else each other one as many times as it says."""
    harmful = [attack for attack in sheet.attacks if attack.damage]
    ready = [attack for attack in harmful if attack.is_limited and sheet.has_ready(attack)]
    return ready[:1] or [attack for attack in harmful if not attack.is_limited for _ in range(attack.times)]
