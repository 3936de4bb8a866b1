"""What a game says about its characters."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from engine.context import Context
from engine.fields import Field, Values
from engine.outcome import Outcome
from engine.pdf_heroes import FormFields, ReadHero
from engine.sheet.advancement import Advancement
from engine.sheet.sheet import S


@dataclass(frozen=True, kw_only=True)
class SheetRules(Generic[S]):
    """How a character is made, corrected and advanced."""

    character_fields: tuple[Field, ...]
    # The names of those that can be typed, beside HP, for a creature that is made in the middle of a fight.
    spawn_fields: tuple[str, ...] = ()
    create: Callable[[Values], S]
    # The GM's word: `amend` sets values, triggers nothing, and leaves the sheet consistent or refuses.
    correction_fields: tuple[Field, ...]
    amend: Callable[[S, Context, Values], S]
    advancement: Advancement = field(default_factory=Advancement)
    # Returns the maximum as it stands, in a game where it can be lowered for a while.
    maximum_hp: Callable[[S], int] = lambda sheet: sheet.max_hp
    # Ends what someone who leaves the campaign can no longer keep up.
    retire: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    # Ends what a scar that the GM removes still does. It is given the scar's place, and those of the later scars.
    without_scar: Callable[[S, str, Sequence[str]], S] = lambda sheet, place, later: sheet


@dataclass(frozen=True, kw_only=True)
class RosterRules(Generic[S]):
    """What a spreadsheet, or a player's own PDF, can say of a character."""

    # The columns that a spreadsheet may have beyond `character_fields`. They must take any value that play can give.
    fields: tuple[Field, ...]
    # Returns a new sheet with the values of `fields` set.
    already_hurt: Callable[[S, Values], S]
    # Given that sheet, those values and the campaign's settings, returns values for what a roster leaves unsaid.
    defaults: Callable[[S, Values, Values], Values] = lambda sheet, values, settings: {}
    # The columns whose headings people also use for other things. One is the game's only if all its cells fit.
    ambiguous: tuple[str, ...] = ()
    # The columns that hold two values, by their headings.
    pairs: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Beside HP, the columns in which 7/12 means 7 left of 12: the name of what is left, by the name of the maximum.
    current: Mapping[str, str] = field(default_factory=dict)
    # Makes a hero of a PDF's fields, or refuses a sheet of another kind.
    read_pdf: Callable[[FormFields], ReadHero] | None = None
    # The same for a stored hero, whose own numbers stand in for those that it leaves blank.
    read_newer_pdf: Callable[[FormFields, S], ReadHero] | None = None
    # Given a stored hero, the one on a newer PDF and that one's classes, takes away what came with a class they left.
    leave_old_class: Callable[[S, S, Sequence[str]], S] = lambda sheet, newer, classes: sheet

    @property
    def reads_pdfs(self) -> bool:
        return self.read_pdf is not None
