from characters.models.character import Character
from characters.models.creature import Creature
from characters.models.party import with_scars
from characters.models.scar import Scar

__all__ = ["Character", "Creature", "Scar", "with_scars"]
