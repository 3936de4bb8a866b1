"""What can be written of a fifth-edition attack, and of what its condition changes."""

from engine.attacks.attack import HIGHEST_SLOT
from engine.attacks.written.fields import attacks_field
from engine.fields import Field, Kind, choices, list_of, switch
from engine.sheet.change_fields import SAVES, changes_field
from rulesets.fifth.health.conditions import CONDITIONS
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.sheet import ABILITIES, KINDS

USUAL_CONDITIONS = tuple(name.capitalize() for name in CONDITIONS if name != "exhaustion")


def kinds_of_damage(name: str, label: str, *headings: str, conditions: tuple[str, ...] = ()) -> Field:
    entries = (*DAMAGE_TYPES, *(f"nonmagical {type}" for type in DAMAGE_TYPES), *conditions)
    in_words = f"{', '.join(DAMAGE_TYPES)}, or “nonmagical” and one of those"
    item = Field(
        "entry",
        "An entry",
        Kind.CHOICE,
        choices=tuple((entry, entry) for entry in entries),
        choices_in_words=f"{in_words}, or a condition" if conditions else in_words,
    )
    example = "poison, frightened" if conditions else "fire, nonmagical slashing"
    return list_of(name, label, item, headings=(label, *headings), placeholder=example, more=True)


CHANGES = changes_field(SAVES, kinds_of_damage("resist", "Resistances"), types=DAMAGE_TYPES).but(
    placeholder="to hit +1d4, saves +1d4",
    help="Also: AC +2, damage +1d6, resists fire, attacks with advantage, attacked with disadvantage, cannot act.",
)
KIND = Field("kind", "Kind", Kind.CHOICE, "humanoid", choices=choices(*KINDS), more=True)
ATTACKS = attacks_field(
    Field("gives", "Gives the condition", Kind.TEXT, "", suggestions=USUAL_CONDITIONS, more=True),
    CHANGES,
    switch("save_ends", "They repeat the save after each of their turns", more=True),
    Field("escape", "Escape DC", low=1, help="A grapple: a STR save ends it, and so does its holder's fall", more=True),
    switch("ends_when_hurt", "It ends when they are hurt", more=True),
    switch("ranged", "Ranged", more=True),
    switch("magical", "Magical", more=True),
    Field(
        "save",
        "The target saves with",
        Kind.CHOICE,
        "",
        choices=tuple((name, name.upper()) for name in ABILITIES),
        more=True,
    ),
    Field("dc", "Its DC", low=1, more=True),
    switch("half", "Half on a pass", more=True),
    Field("slot", "Level of its slot", low=1, high=HIGHEST_SLOT, more=True),
    Field(
        "upcast",
        "Each higher level adds",
        Kind.TEXT,
        "",
        placeholder="1d6, or shot",
        examples=("1d6", "shot"),
        more=True,
    ),
    switch("concentration", "Concentration", more=True),
    Field("temp", "Temporary HP", Kind.TEXT, "", examples=("1d4+4",), more=True),
    list_of("only", "Affects only", KIND.but(default=None), placeholder="humanoid, beast", more=True),
    Field(
        "up_to",
        "Affects only up to so many HP",
        Kind.TEXT,
        "",
        help="Dice are a pool, spent on the weakest first",
        examples=("5", "2d4"),
        more=True,
    ),
    switch("kills", "Kills whoever it affects", more=True),
    switch("withers", "Lowers their maximum HP too", more=True),
    types=DAMAGE_TYPES,
    examples=(
        "Claw +6, 2d6+3 slashing, x2",
        "Breath, DEX 13, 6d6 fire, half, area, recharge 5",
        "Hold, WIS 14, paralyzed for 10 turns, save ends, concentration",
        "Venom, after Claw, CON 12, 1d4 poison, each turn, poisoned until the end of its next turn",
        "Blessing, on friends, area, gives Blessed, to hit +1d4, saves +1d4, 2 shots, 2 uses",
    ),
    without=(),
)
