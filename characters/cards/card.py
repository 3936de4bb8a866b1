"""A character as one viewer may see them. What is not on the card cannot reach that viewer's page."""

import re
from dataclasses import dataclass
from functools import cached_property

from characters.cards.health import Health
from engine.display import Pips, Summary
from engine.fields import Field, Kind
from engine.sheet.sheet import Status


@dataclass(frozen=True)
class Button:
    action: str
    label: str
    name: str  # for those who hear the page
    urgent: bool
    asks: bool
    helps: bool
    # There are more helpers than its fields list.
    others_could: bool
    note: str
    odds: str
    fields: tuple[Field, ...]
    fixed: tuple[tuple[str, str], ...]
    # Where its form is sent, and what to add to that address to open the whole form.
    address: str
    query: str

    @property
    def url(self) -> str:
        return f"{self.address}?{self.query}"

    @property
    def has_die(self) -> bool:
        return any(field.kind is Kind.DIE for field in self.fields)

    @property
    def has_more(self) -> bool:
        return any(field.more for field in self.fields)


@dataclass(frozen=True)
class ConditionCard:
    name: str
    # With what it changes and what ends it. The brief one is for the shared screen.
    label: str
    brief: str
    # What it does, if the game says.
    help: str


@dataclass(frozen=True)
class EffectCard:
    name: str
    label: str
    # What it does each turn, and for how long.
    details: str


@dataclass(frozen=True, kw_only=True)
class Card:
    id: int
    name: str
    status: str
    status_words: str
    role: str = ""
    url: str = ""
    portrait: str = ""
    name_only: bool = False
    word: str = ""
    health: Health | None = None
    summary: Summary | None = None
    # The game's name for it, and its value.
    defense: tuple[str, int] | None = None
    # What is left of their legendary actions, for the GM.
    legendary: Pips | None = None
    effects: tuple[EffectCard, ...] = ()
    conditions: tuple[ConditionCard, ...] = ()
    owes: str = ""
    actions: frozenset[str] = frozenset()
    buttons: tuple[Button, ...] = ()
    hidden: bool = False
    ally: bool = False
    # The GM can reveal them: the party has not met them, and they are not one fight's own.
    unmet: bool = False
    spawned: bool = False
    gm_note: str = ""

    @property
    def name_parts(self) -> list[str]:
        """Apart from its number or letter, which must still show when a long name is cut short."""
        return re.split(r"(?= (?:[0-9]+|[A-Z]{1,2})$)", self.name)

    @property
    def is_conscious(self) -> bool:
        return self.status in (Status.STANDING, Status.VULNERABLE)

    @property
    def is_unremarkable(self) -> bool:
        """Whether there is nothing to show but their name."""
        return self.status == Status.STANDING and not (self.health or self.conditions) and self.word in ("", "Unhurt")

    @property
    def conditions_in_brief(self) -> str:
        """For one row of the shared screen, which has room for only the names of more than two."""
        return ", ".join(each.name if len(self.conditions) > 2 else each.brief for each in self.conditions)

    @property
    def explained_conditions(self) -> list[ConditionCard]:
        return [condition for condition in self.conditions if condition.help]

    @cached_property
    def urgent(self) -> tuple[Button, ...]:
        return tuple(button for button in self.buttons if button.urgent)
