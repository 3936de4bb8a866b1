from characters.models.character import Character
from characters.models.creature import Creature
from characters.models.finding import IN_THE_PARTY
from characters.models.loading import load_character, load_characters, with_sheets
from characters.models.portrait import Portrait
from characters.models.rolls import Rolls
from characters.models.roster import CampaignRoster
from characters.models.scar import Scar
from characters.models.secret_names import IS_SECRET

__all__ = [
    "IN_THE_PARTY",
    "IS_SECRET",
    "CampaignRoster",
    "Character",
    "Creature",
    "Portrait",
    "Rolls",
    "Scar",
    "load_character",
    "load_characters",
    "with_sheets",
]
