from combat.models.clock import Clock
from combat.models.combatant import Combatant, State
from combat.models.encounter import Encounter

__all__ = ["Clock", "Combatant", "Encounter", "State"]
