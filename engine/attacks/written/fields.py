"""The parts of an attack that people write, and the field that holds a character's attacks."""

from functools import partial

from engine.attacks.attack import APART, JOINS, MOST_ATTACKS, RIDER, SITUATIONAL
from engine.attacks.written.checking import checked_attack
from engine.attacks.written.reading import read_line
from engine.attacks.written.vocabulary import Vocabulary
from engine.attacks.written.writing import write_line
from engine.fields import Field, Kind, choices, list_of, switch
from engine.limits import LARGEST_NUMBER, LONGEST_DAMAGE, MOST_COMBATANTS
from engine.sheet.change_fields import EDGES
from engine.sheet.conditions import CHANGES, USUAL

BYPASS = switch("bypass", "Ignores armor", more=True)

_WHEN = (
    ("action", "An action"),
    ("bonus", "A bonus action"),
    ("free", "Free"),
    ("legendary", "A legendary action"),
    ("reaction", "A reaction"),
    (RIDER, "Added to a hit"),
)
_ROUTINES = ((JOINS, "Joins their other attacks"), (APART, "Is made by itself"), (SITUATIONAL, "Is situational"))
_CONDITIONS = tuple(USUAL.split())
_LASTS = ("3", "until the start of its next turn", "until the end of my next turn")
_PARTS = (
    Field("name", "Name", Kind.TEXT, required=True, placeholder="Claw"),
    Field("bonus", "To hit", low=-LARGEST_NUMBER, placeholder="Always hits"),
    Field("damage", "Damage", Kind.TEXT, "", placeholder="2d6+3", examples=("2d6+3", "d4"), longest=LONGEST_DAMAGE),
    Field("heals", "Heals", Kind.TEXT, "", placeholder="1d8+3", examples=("d4",), longest=LONGEST_DAMAGE),
    Field("times", "Times a turn", default=1, high=MOST_ATTACKS),
    Field("when", "It is", Kind.CHOICE, "action", choices=_WHEN, more=True),
    Field("routine", "In a turn it", Kind.CHOICE, "", choices=_ROUTINES, placeholder="As usual", more=True),
    Field(
        "after",
        "With every hit of",
        Kind.TEXT,
        "",
        help="If it is added to a hit. Empty: any one hit a turn",
        more=True,
    ),
    Field(
        "on", "Used on", Kind.CHOICE, "", choices=choices("foes", "friends", "self"), placeholder="As usual", more=True
    ),
    switch("area", "Can have several targets", more=True),
    Field("targets", "Usually catches", low=1, high=MOST_COMBATANTS, help="For the forecast", more=True),
    Field("edge", "Rolled with", Kind.CHOICE, "", choices=EDGES, more=True),
    Field("uses", "Uses", low=1, help="Until a night's rest", more=True),
    Field("recharge", "Recharges on", low=1, high=6, help="This or more on a d6", more=True),
    Field("spends", "Spends from", Kind.TEXT, "", placeholder="Arrows", help="One of their counters", more=True),
    Field("cost", "How many", default=1, low=1, more=True),
    Field("shots", "Shots", default=1, low=1, high=MOST_ATTACKS, help="How many one payment covers", more=True),
    Field("needs", "Its user must be", Kind.TEXT, "", placeholder="Raging", more=True),
    Field("gives", "Gives the condition", Kind.TEXT, "", suggestions=_CONDITIONS, more=True),
    CHANGES,
    switch("ongoing", "Deals or heals each turn, and not at once", more=True),
    Field(
        "lasts",
        "Lasts for turns",
        Kind.TEXT,
        "",
        placeholder="Until ended",
        suggestions=_LASTS,
        examples=_LASTS,
        more=True,
    ),
)


def attacks_field(
    *own_parts: Field, types: tuple[str, ...] = (), examples: tuple[str, ...], without: tuple[str, ...] = ("edge",)
) -> Field:
    """Returns the field for a game's attacks.

    `own_parts` are those of an `Attack` that not every game has, or has its own way. Those `without` which the game
    plays are not asked for, and are dropped if they are written.
    """
    parts = {part.name: part.but(hidden=True) if part.name in without else part for part in (*_PARTS, *own_parts)}
    attack = Field(
        "attack",
        "An attack",
        Kind.RECORD,
        parts=tuple(parts.values()),
        record=partial(checked_attack, types, without),
        read_line=partial(read_line, Vocabulary(parts, types)),
        write_line=write_line,
        examples=examples,
    )
    help = f"One on each line, such as “{'” or “'.join(examples[:2])}”."
    return list_of("attacks", "Attacks", attack, most_items=MOST_ATTACKS, help=help, more=True)
