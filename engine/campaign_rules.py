"""What a game says about a campaign as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.fields import Field
from engine.rest.rates import StandardGenre

if TYPE_CHECKING:
    pass


@dataclass(frozen=True, kw_only=True)
class CampaignRules:
    """What a GM sets for a campaign, and the tables with which one starts."""

    # What a GM sets for the campaign. With genres or a scar table, it starts with copies of them to edit.
    settings: tuple[Field, ...] = ()
    # Those that the form for a new campaign asks for, each with the default that the form shows.
    first_settings: tuple[Field, ...] = ()
    genres: Mapping[str, StandardGenre] = field(default_factory=dict)
    # Which of a genre's rates the game uses.
    recovers: tuple[str, ...] = ()
    scar_table: str = ""
    # What a scar's weakness tag costs on a roll, in a game that has them.
    weakness: str = ""
