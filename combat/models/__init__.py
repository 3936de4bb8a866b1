from combat.models.combatant import Combatant, State
from combat.models.encounter import Encounter

__all__ = ["Combatant", "Encounter", "State"]
