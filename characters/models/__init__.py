from characters.models.character import Character
from characters.models.creature import Creature
from characters.models.manager import IN_THE_PARTY, with_sheets
from characters.models.portrait import Portrait
from characters.models.scar import Scar
from characters.models.secret_names import IS_SECRET

__all__ = ["IN_THE_PARTY", "IS_SECRET", "Character", "Creature", "Portrait", "Scar", "with_sheets"]
