"""What an archive holds. Ids count from 1 within the file, and mean nothing outside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, JsonValue, StringConstraints

from campaign.models import EnemyHealth
from characters.models import Scar as ScarRow
from characters.portraits.making import LARGEST_PORTRAIT
from combat.models import State
from engine.limits import (
    LARGEST_NUMBER,
    LONGEST_LINE,
    LONGEST_NAME,
    LONGEST_NOTES,
    LONGEST_RECAP,
    LONGEST_SUM,
    MOST_CHARACTERS,
    MOST_COMBATANTS,
    MOST_DAYS,
    MOST_SIDES,
    MOST_STAGES,
)
from engine.outcome import Event
from engine.sheet.sheet import Status
from scarbook.archive.items import Items

FORMAT = "scarbook-campaign"
VERSION = 5
MOST_EVENINGS = 10_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]
Short = Annotated[str, StringConstraints(max_length=LONGEST_NAME)]
Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE)]
Notes = Annotated[str, StringConstraints(max_length=LONGEST_NOTES)]
# A WebP, in Base64.
Picture = Annotated[str, StringConstraints(max_length=LARGEST_PORTRAIT)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Number = Annotated[int, Field(ge=-(10**9), le=10**9)]
Nights = Annotated[int, Field(ge=1, le=MOST_DAYS)]
Initiative = Annotated[float, Field(ge=-2 * LARGEST_NUMBER, le=2 * LARGEST_NUMBER)]
Time = Annotated[AwareDatetime, Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))]


def _is_fact(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_NOTES
    if isinstance(value, int):
        return abs(value) <= 10**9
    if isinstance(value, float):
        return abs(value) <= 2 * LARGEST_NUMBER
    return value is None or (isinstance(value, list) and all(map(_is_fact, value)))


def _checked_event(event: Event) -> Event:
    """As a union of types, each bad value would cost an error for every type that it is not."""
    for name, value in event.items():
        # The roll of an attack that waits for a rider's save is the only group of facts within an event.
        facts = value.values() if name == "to_hit" and isinstance(value, dict) else [value]
        if not all(map(_is_fact, facts)):
            raise ValueError(f"“{name:.40}” is not a number, a text or a list of them, or is too large")
    return event


class Part(BaseModel):
    """A key that a later version added has a default, so that earlier versions can be read and then upgraded."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Genre(Part):
    """Its other keys are its cells, which the games name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[str, StringConstraints(max_length=20)] | Nights]

    name: Name

    @property
    def cells(self) -> dict[str, Any]:
        return self.model_dump(exclude={"name"})


class Scar(Part):
    place: Name
    day: Count
    kind: ScarRow.Kind
    story: Notes
    tag: Short
    source: Short = ""
    source_secret: bool = False
    retired: bool = False


class Character(Part):
    sheet: dict[str, Any]
    hidden: bool
    met: bool = False
    retired: bool
    home: Count | None
    notes: Notes
    gm_note: Line
    secrets: Notes
    epitaph: Line
    facts: Notes = ""
    secret_facts: Notes = ""
    portrait: Picture = ""
    earlier_portrait: Picture = ""
    deleted: bool = False
    scars: Annotated[list[Scar], Field(fail_fast=True)]


class Creature(Part):
    values: dict[str, JsonValue]
    hp_dice: Annotated[str, StringConstraints(max_length=LONGEST_SUM)] = ""
    gm_note: Line
    secrets: Notes
    read_by: Count = 0
    edited: Annotated[list[Annotated[str, StringConstraints(max_length=4 * LONGEST_NAME)]], Field(fail_fast=True)] = []


class Combatant(Part):
    character: Count
    initiative: Initiative | None
    place: Count
    group: Count | None = None
    initiative_die: Annotated[int, Field(ge=1, le=MOST_SIDES)] | None = None
    initiative_total: Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] | None = None
    in_ambush: bool = False
    delaying: bool
    made: Annotated[list[Name], Field(fail_fast=True)] = []
    unseen: bool
    final_hp: Number | None = None
    final_max_hp: Annotated[int, Field(ge=1, le=10**9)] | None = None
    final_status: Status | Literal[""] = ""


class Encounter(Part):
    name: Name
    chapter: Count
    state: State
    retired: bool
    round: Annotated[int, Field(ge=0, le=10**6)]
    turn: Count | None  # a character
    done_places: Annotated[list[Count], Field(max_length=MOST_COMBATANTS)] = []
    awaits_initiative: bool
    enemies_die: Annotated[int, Field(ge=1, le=MOST_SIDES)] | None
    ended_day: Count | None = None
    numbered: dict[str, Annotated[int, Field(ge=0, le=90_000)]]
    notes: Notes
    # In the order in which they entered.
    combatants: Annotated[list[Combatant], Field(max_length=MOST_COMBATANTS)]


class Stage(Part):
    encounter: Count | None = None
    rest: Short = ""
    nights: Nights = 1
    repair: bool = False
    hours: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] = 1
    skipped: bool = False
    played_day: Count | None = None


class Adventure(Part):
    name: Name
    notes: Notes
    retired: bool
    party: Annotated[list[Count], Field(max_length=MOST_CHARACTERS)]
    stages: Annotated[list[Stage], Field(max_length=MOST_STAGES)]


class Evening(Part):
    began: Time
    title: Short
    recap: Annotated[str, StringConstraints(max_length=LONGEST_RECAP)]


class Entry(Part):
    chapter: Count
    author: Short
    created: Time
    day: Count
    undone: bool
    superseded: bool = False
    # An action may have nothing to tell, such as sorting a fight that has no initiative numbers.
    events: Annotated[list[Annotated[Event, AfterValidator(_checked_event)]], Field(fail_fast=True)]


class Head(Part):
    """All of an archive but the lists that can be long."""

    format: Literal["scarbook-campaign"]
    version: Literal[1, 2, 3, 4, 5]
    name: Name
    ruleset: str
    settings: dict[str, JsonValue]
    enemy_health: EnemyHealth
    read_only: bool
    players_take_turns: bool = True
    hour: Count
    scar_table: Notes
    genre: Count
    genres: Annotated[list[Genre], Field(max_length=1000)]
    chapter: Count
    # Whether each is a fight's.
    chapters: Annotated[list[bool], Field(fail_fast=True)]


@dataclass(frozen=True)
class Archive:
    """In the file, the head's keys stand beside the others."""

    head: Head
    characters: Items[Character]
    bestiary: Items[Creature]
    encounters: Items[Encounter]
    # An earlier version has none.
    adventures: Items[Adventure] | None
    log: Items[Entry]
    # An earlier version has none, and gets them from the times in its log.
    evenings: Items[Evening] | None


def renumbered(event: Event, characters: Mapping[int, int]) -> Event:
    """Returns the event with new ids for the characters that it names."""
    ids: Event = {key: characters[event[key]] for key in ("who", "with", "dealer") if key in event}
    if "party" in event:
        ids["party"] = [[characters[who], *health] for who, *health in event["party"]]
    return event | ids
