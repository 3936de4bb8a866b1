from combat.models.adventure import Adventure
from combat.models.clock import Clock
from combat.models.combatant import Combatant, State
from combat.models.encounter import Encounter
from combat.models.stage import Progress, Stage

__all__ = ["Adventure", "Clock", "Combatant", "Encounter", "Progress", "Stage", "State"]
