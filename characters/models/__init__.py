from characters.models.character import Character
from characters.models.party import with_scars
from characters.models.scar import Scar

__all__ = ["Character", "Scar", "with_scars"]
