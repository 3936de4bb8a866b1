"""How a game asks to be shown. Pages draw these, and know nothing else about the game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from engine.context import Context
from engine.fields import Field
from engine.outcome import Event
from engine.sheet.sheet import S, Status


@dataclass(frozen=True)
class Line:
    """One event in words, for each kind of reader."""

    text: str
    working: str = ""
    tone: str = ""
    # What players read in place of the text and its working, of a character whose numbers are the GM's alone.
    for_players: str = ""
    # What they read of a character whom they may not know of at all.
    for_players_if_secret: str = ""
    # Added for the character's own player, and the GM.
    for_own_player: str = ""
    # Added for the GM alone.
    for_gm: str = ""
    plural: str = ""  # what follows the names, when several in a row have this same line
    brief: str = ""  # what a hit takes, for its preview
    rescue: str = ""  # who or what is to thank, if this ends someone's dying
    rescue_for_gm: str = ""  # in its place, for the GM alone
    damage: int = 0  # what a hit counts for in a fight's summary
    answers: str = ""  # the label of the owed roll that this is the answer to
    cancels: str = ""  # the label of the owed rolls that this cancels
    origin: str = ""  # what dealt this hit, if its harm can be taken back
    revokes: str = ""  # the origin whose harm this takes back, with the checks owed for it

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, self.working, self.for_own_player, self.for_gm


@dataclass(frozen=True)
class Pips:
    label: str
    shape: str
    filled: int
    total: int
    note: str = ""
    on_row: bool = False
    # Whether the shared screen shows them even when none is filled.
    shown_empty: bool = False

    @property
    def marks(self) -> list[bool]:
        """Whether each pip is filled. Too many to take in at a glance are left to the number."""
        count = max(self.filled, self.total)
        return [index < self.filled for index in range(count)] if count <= 8 else []


@dataclass(frozen=True)
class Score:
    label: str
    now: int
    full: int
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Summary:
    scores: tuple[Score, ...]
    floor: int = 0  # where the health bar starts
    armor: int = 0
    max_armor: int = 0
    armor_name: str = "AP"  # what stands before HP on the bar
    tags: tuple[str, ...] = ()  # a word or two each, beside the name
    pips: tuple[Pips, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()
    peril: str = ""
    secrets: tuple[str, ...] = ()  # for the GM alone
    scar_notes: tuple[str, ...] = ()  # beside the body map


@dataclass(frozen=True)
class Budget:
    """How much a fight's enemies come to, against the marks that suit the party."""

    total: int
    unit: str
    # Each mark's label and value, lowest first.
    marks: tuple[tuple[str, int], ...]
    verdict: str
    note: str = ""

    def percent(self, value: int) -> float:
        """Returns where a value lies on a bar that runs a little past the highest mark."""
        return round(100 * value / max(self.total, self.marks[-1][1] * 1.15), 1)

    @property
    def filled(self) -> float:
        return self.percent(self.total)

    @property
    def ticks(self) -> list[float]:
        return [self.percent(value) for _, value in self.marks]

    @property
    def total_in_words(self) -> str:
        return f"{self.total:,} {self.unit}"

    @property
    def marks_in_words(self) -> str:
        return ", ".join(f"{label} {value:,}" for label, value in self.marks)


@dataclass(frozen=True)
class Offer:
    """An action that makes sense for a character now. An urgent one is shown open, with `fields` to fill in."""

    action: str
    label: str = ""
    urgent: bool = False
    note: str = ""
    fields: tuple[Field, ...] = ()
    fixed: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ListedSpell:
    name: str
    level: int
    how_it_is_played: str
    note: str


@dataclass(frozen=True, kw_only=True)
class Display(Generic[S]):
    """How a game is shown and told."""

    status_words: Mapping[Status, str]
    offers: Callable[[S, Context, Sequence[S]], Iterator[Offer]]
    summary: Callable[[S, Context], Summary]
    describe: Callable[[Event], Line | None]
    # What players are told of an enemy at half HP or fewer.
    half_hp_word: str = "Badly hurt"
    # What the game calls all the attacks of one turn.
    multiattack_word: str = "All attacks"
    # What each condition does, by its name in lower case.
    condition_help: Mapping[str, str] = field(default_factory=dict)
    # Returns the spells that it plays by name, lowest first, for its rules page.
    spells: Callable[[], Sequence[ListedSpell]] = tuple
    # Returns how a prepared fight measures up to the party, in a game that has a measure.
    budget: Callable[[Sequence[S]], Budget | None] = lambda sheets: None
    # Given the enemies who fell, the other enemies and the number of heroes, returns what a fight was worth in XP.
    experience: Callable[[Sequence[S], Sequence[S], int], str] | None = None
    # Returns the AP that they have left, for a fight's chart, in a game in which armor wears away.
    armor_points: Callable[[S], int] | None = None
    # Given a helper and someone dying, returns why the one is not offered to stabilize the other, if the game says.
    cannot_help: Callable[[S, S], str] = lambda helper, sheet: ""
