"""The fields that most games have."""

from engine.fields import Field, Kind, choices, list_of, switch
from engine.limits import LARGEST_NUMBER, MOST_DAYS
from engine.sheet.sheet import Role, Status

NAME = Field("name", "Name", Kind.TEXT, required=True, headings=("Name", "Character", "Character name"))
ROLE = Field(
    "role",
    "Role",
    Kind.CHOICE,
    "hero",
    choices=tuple((role.value, role.label) for role in Role),
    headings=("Role", "Type"),
)
CREATURE_ROLE = ROLE.but(default="npc", required=True, choices=ROLE.choices[1:])
MAX_HP = Field("max_hp", "Maximum HP", low=1, takes_dice=True, headings=("Max HP", "HP", "Hit points"))
CURRENT_HP = Field("hp", "Current HP")
DEFENSE = Field("defense", "Defense", headings=("Defense", "Defence"))
ALLY = switch("ally", "Fights for the party", headings=("Ally",), more=True, gm_only=True)
LEFT_OUT = list_of(
    "left_out",
    "Left out",
    Field("feature", "A name", Kind.TEXT),
    placeholder="Swallow, lair actions",
    help="What they can do that is not among these numbers. The forecast names it",
    more=True,
    gm_only=True,
)
SOURCE = Field("source", "Source", Kind.TEXT, "", placeholder="From what?")
AMOUNT = Field("amount", "Amount", Kind.AMOUNT, required=True)
DAMAGE = AMOUNT.but(kind=Kind.DAMAGE)
SPARE = switch("spare", "Spare NPCs", more=True, gm_only=True)
D20 = Field("roll", "Roll", Kind.DIE, placeholder="d20")
MODIFIER = Field("modifier", "Modifier", default=0, low=-LARGEST_NUMBER, placeholder="0", more=True)
OWED = Field("owed", "Owed roll", high=2**31, hidden=True)
DAYS = Field("days", "Days", required=True, low=1, high=MOST_DAYS)
HOURS = Field("hours", "Hours", required=True, low=1, takes_dice=True)
INITIATIVE = Field("initiative", "Initiative", Kind.DECIMAL, low=-LARGEST_NUMBER, takes_dice=True)


def status_field(*statuses: Status) -> Field:
    return Field("status", "Status", Kind.CHOICE, required=True, choices=choices(*statuses))
