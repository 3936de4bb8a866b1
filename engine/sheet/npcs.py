"""How NPCs and minions go down."""

from engine.fields import Values
from engine.sheet.sheet import Role, S, Sheet, Status


def hp_taken(sheet: Sheet, amount: int) -> int:
    """Returns what damage takes from someone who stops at 0 HP."""
    return sheet.hp if sheet.role is Role.MINION else min(amount, sheet.hp)


def downed(sheet: S, *, spared: bool) -> S:
    """Returns an NPC or minion at 0 HP."""
    return sheet.but(status=Status.UNCONSCIOUS) if spared else sheet.killed()


def dead_if_at_zero(sheet: Sheet, values: Values) -> Values:
    """Returns a roster's values, in which an NPC or minion with 0 HP and no status is dead."""
    if sheet.is_npc and values.get("hp") == 0:
        return {"status": Status.DEAD, **values}
    return values
