"""What forms, rosters and scenes ask of a fifth-edition character."""

import re

from engine.common_fields import ALLY, CURRENT_HP, DEFENSE, LEFT_OUT, MAX_HP, NAME, ROLE, status_field
from engine.counters.lines import COUNTERS
from engine.fields import Field, Kind, Values, choices, list_of, switch
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from rulesets.fifth.amend import HIGHEST_BONUS
from rulesets.fifth.attack_fields import ATTACKS, KIND, kinds_of_damage
from rulesets.fifth.budget import CHALLENGES
from rulesets.fifth.classes import CLASSES
from rulesets.fifth.health.conditions import CONDITIONS
from rulesets.fifth.health.harm import DAMAGE_TYPES, SAVES_NEEDED
from rulesets.fifth.sheet import (
    ABILITIES,
    ABILITY_NAMES,
    DEADLY_EXHAUSTION,
    EVASION,
    MAGIC_RESISTANCE,
    PACK_TACTICS,
    UNDEAD_FORTITUDE,
    Regeneration,
)
from rulesets.fifth.spells.entries import CASTING_NUMBERS, SPELLS

STATUSES = (Status.STANDING, Status.DYING, Status.STABLE, Status.UNCONSCIOUS, Status.DEAD)


def _bonus(name: str, label: str, *headings: str) -> Field:
    return Field(name, label, low=-HIGHEST_BONUS, high=HIGHEST_BONUS, headings=(label, *headings), more=True)


def _read_regeneration(line: str) -> Values:
    found = re.fullmatch(r"(\d+)(?: hp)?(?:,? (?:stopped by|unless) (.+?))?(,? (?:and )?rises)?", line.lower())
    if not found:
        raise Refusal("Write regeneration as in “10, stopped by fire or acid, rises”.", field="regeneration")
    return {
        "hp": found[1],
        "stopped_by": re.split(",? or |,? and |, ", found[2]) if found[2] else [],
        "rises": bool(found[3]),
    }


def regeneration_as_text(regeneration: Regeneration) -> str:
    stopped_by = f", stopped by {' or '.join(regeneration.stopped_by)}" if regeneration.stopped_by else ""
    return f"{regeneration.hp}{stopped_by}{', rises' if regeneration.rises else ''}"


_REGENERATION = Field(
    "regeneration",
    "Regeneration",
    Kind.RECORD,
    parts=(
        Field("hp", "HP", required=True, low=1),
        list_of("stopped_by", "Stopped by", Field("type", "A type", Kind.CHOICE, choices=choices(*DAMAGE_TYPES))),
        switch("rises", "Rises"),
    ),
    record=Regeneration,
    read_line=_read_regeneration,
    write_line=regeneration_as_text,
    examples=("2, stopped by fire or acid, rises", "1"),
    placeholder="10, stopped by fire, rises",
    more=True,
)
_TRAIT = Field(
    "trait", "A trait", Kind.CHOICE, choices=choices(MAGIC_RESISTANCE, PACK_TACTICS, EVASION, UNDEAD_FORTITUDE)
)
# A new character who has a class can do without.
_MAX_HP = MAX_HP.but(required=True)
_AC = DEFENSE.but(label="AC", default=10, headings=("AC", "Armor class", "Armour class", "Defense"))
CLASS = Field(
    "class",
    "Class",
    Kind.CHOICE,
    "",
    choices=choices(*CLASSES),
    placeholder="None",
    help="Fills in the rest",
    headings=("Ready-made class",),
    only_by_headings=True,
    kept_as="class_name",
)
LEVEL = Field("level", "Level", default=1, low=1, high=999, headings=("Level", "Lvl"))
_HIT_DIE = Field(
    "hit_die", "Hit Die", Kind.CHOICE, "8", choices=tuple((str(sides), f"d{sides}") for sides in (4, 6, 8, 10, 12, 20))
)
_SCORES = tuple(
    Field(name, name.upper(), default=10, high=99, headings=(name.upper(), long_name))
    for name, long_name in zip(ABILITIES, ABILITY_NAMES, strict=True)
)
_DETAILS = (
    *(
        _bonus(f"{name}_save", f"{name.upper()} save", f"{long_name} save")
        for name, long_name in zip(ABILITIES, ABILITY_NAMES, strict=True)
    ),
    _bonus("medicine", "Medicine"),
    _bonus("initiative_bonus", "Initiative bonus", "Initiative", "Init"),
    kinds_of_damage("resist", "Resistances", "Damage resistances", "Resistance"),
    kinds_of_damage("immune", "Immunities", "Damage immunities", "Immunity", conditions=CONDITIONS),
    kinds_of_damage("vulnerable", "Vulnerabilities", "Damage vulnerabilities", "Vulnerability"),
    KIND,
    list_of(
        "traits",
        "Traits",
        _TRAIT,
        placeholder="pack tactics, evasion",
        help="Or magic resistance, or undead fortitude",
        more=True,
    ),
    _REGENERATION,
    Field(
        "challenge",
        "Challenge",
        Kind.CHOICE,
        "",
        choices=CHALLENGES,
        choices_in_words="0, 1/8, 1/4, 1/2, or a whole number up to 30",
        headings=("CR", "Challenge rating"),
        more=True,
    ),
    Field("xp", "XP", high=999_999, help="What beating them is worth, if not their challenge's", more=True),
    LEFT_OUT,
    SPELLS,
    *CASTING_NUMBERS,
)
CHARACTER_FIELDS = (NAME, ROLE, CLASS, LEVEL, MAX_HP, _AC, _HIT_DIE, *_SCORES, *_DETAILS, ALLY, ATTACKS, COUNTERS)

_TEMP_HP = Field("temp_hp", "Temp HP", default=0, headings=("Temp HP", "Temporary HP", "THP"))
_EXHAUSTION = Field("exhaustion", "Exhaustion", default=0, high=DEADLY_EXHAUSTION)
_HIT_DICE = Field("hit_dice", "Hit Dice left", high=LEVEL.high)
_WITHERED = Field("withered", "Lost from the maximum", default=0, headings=("Withered",))
_COUNTS = tuple(
    Field(name, name.capitalize(), default=0, high=SAVES_NEEDED - 1, only_with=("status", "dying"))
    for name in ("successes", "failures")
)

CORRECTION_FIELDS = (
    Field("hp", "HP", required=True),
    _TEMP_HP,
    status_field(*STATUSES),
    _AC,
    _EXHAUSTION,
    *_COUNTS,
    *(field.but(more=True) for field in (NAME, ROLE, _MAX_HP, _WITHERED, LEVEL, _HIT_DIE, _HIT_DICE, *_SCORES)),
    *_DETAILS,
    ALLY,
    Field("nights", "Nights toward a long rest", default=0, more=True),
)
ROSTER_FIELDS = (CURRENT_HP, _TEMP_HP, status_field(*STATUSES).but(required=False), _EXHAUSTION, _HIT_DICE, _WITHERED)
