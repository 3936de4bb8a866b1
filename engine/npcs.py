"""How NPCs and minions go down."""

from engine.sheet import Role, S, Sheet, Status


def hp_taken(sheet: Sheet, amount: int) -> int:
    """Returns what damage takes from someone who stops at 0 HP."""
    return sheet.hp if sheet.role is Role.MINION else min(amount, sheet.hp)


def downed(sheet: S, *, spared: bool) -> S:
    """Returns an NPC or minion at 0 HP."""
    return sheet.but(status=Status.UNCONSCIOUS) if spared else sheet.killed()
