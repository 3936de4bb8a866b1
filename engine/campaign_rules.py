"""What a game says about a campaign as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.fields import Field
from engine.rest.rates import Rate, RateKind, StandardGenre, rates_in_words, read_rate


@dataclass(frozen=True, kw_only=True)
class CampaignRules:
    """What a GM sets for a campaign, and the tables with which one starts."""

    # What a GM sets for the campaign. With genres or a scar table, it starts with copies of them to edit.
    settings: tuple[Field, ...] = ()
    # Those that the form for a new campaign asks for, each with the default that the form shows.
    first_settings: tuple[Field, ...] = ()
    genres: Mapping[str, StandardGenre] = field(default_factory=dict)
    # What a genre sets the pace of.
    rates: tuple[RateKind, ...] = ()
    # The columns of the chart that compares the genres: for each heading, how much is missing of each rate's kind.
    charted_harms: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # What the chart's columns have in common, such as "for a hero at 0 HP".
    charted_for: str = ""
    scar_table: str = ""
    # What a scar's weakness tag costs on a roll, in a game that has them.
    weakness: str = ""

    def filled(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        """A genre that was made under another game may lack a rate of this one's. It is then 1 a night."""
        defaults: dict[str, Any] = {}
        for kind in self.rates:
            defaults |= {kind.name: "1", kind.nights_name: 1}
        return {**defaults, **cells}

    def rates_of(self, cells: Mapping[str, Any]) -> dict[str, Rate]:
        cells = self.filled(cells)
        return {kind.name: read_rate(cells[kind.name], cells[kind.nights_name]) for kind in self.rates}

    def genre_in_words(self, cells: Mapping[str, Any]) -> str:
        return rates_in_words(self.rates, self.rates_of(cells))
