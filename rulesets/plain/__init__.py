"""Plain hit points, for any other game."""

from pathlib import Path

from engine.action import Action
from engine.attacks.rules import Landing, d20_against_defense
from engine.attacks.written.editing import attack_actions
from engine.attacks.written.fields import attacks_field
from engine.campaign_rules import CampaignRules
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import (
    ALLY,
    AMOUNT,
    CURRENT_HP,
    D20,
    DAMAGE,
    DEFENSE,
    LEFT_OUT,
    MAX_HP,
    MODIFIER,
    NAME,
    OWED,
    ROLE,
    SOURCE,
    SPARE,
    status_field,
)
from engine.counters.lines import COUNTERS
from engine.display import Display
from engine.fields import Field, Kind, choices
from engine.fight.rules import Initiative, TurnRules
from engine.forecast.tactics import Tactics
from engine.limits import MOST_SIDES
from engine.rest.rules import Rest, TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.helping import HELPER
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.scars import GIVE_SCAR, SCARS
from engine.sheet.sheet import Status
from rulesets.plain import display, rules
from rulesets.plain.bestiary import BESTIARY
from rulesets.plain.sheet import PlainSheet, create
from rulesets.standard import GENRES, HP_RATE, SCAR_TABLE

_STATUSES = (Status.STANDING, Status.DYING, Status.STABLE, Status.UNCONSCIOUS, Status.DEAD)

_AT_ZERO = Field(
    "at_zero",
    "At 0 HP a hero is",
    Kind.CHOICE,
    "dying",
    choices=choices("dying", "unconscious", "dead"),
    help="The same goes for a villain. An NPC or minion dies, unless spared.",
)
_SETTINGS = (
    _AT_ZERO,
    Field("dying_rounds", "Rounds of dying", default=3, low=1, help="How many rounds' ends the dying have left."),
    SCARS,
    Field(
        "initiative_die", "Initiative die", default=20, high=MOST_SIDES, help="Its sides. With 0, the bonus decides."
    ),
)
_MAX_HP = MAX_HP.but(required=True)
_DEFENSE = DEFENSE.but(headings=("Defense", "Defence", "AC", "Armor class", "Armour class"))
_INITIATIVE = Field("initiative_bonus", "Initiative bonus", default=0, low=-99, high=99, more=True)
_CORRECTIONS = (
    Field("hp", "HP", required=True),
    status_field(*_STATUSES),
    _DEFENSE,
    Field("countdown", "Countdown", low=1, only_with=("status", "dying")),
    *(field.but(more=True) for field in (NAME, ROLE, _MAX_HP, _INITIATIVE, ALLY)),
    Field("hp_nights", "Nights toward HP", default=0, more=True),
)
_ATTACKS = attacks_field(examples=("Sword +2, 1d8", "Breath, 3d6, area, recharge 5"))


def _landing(die: int | None, is_enough: bool) -> Landing:
    return Landing.HIT if die == 20 or (is_enough and die != 1) else Landing.MISS


PLAIN = Ruleset(
    id="plain",
    label="Any game: plain hit points",
    game="Plain hit points",
    blurb="A name and HP are enough. You choose what 0 HP means, and how fast everyone heals.",
    folder=Path(__file__).parent,
    sheet=PlainSheet,
    campaigns=CampaignRules(
        settings=_SETTINGS,
        first_settings=(_AT_ZERO, SCARS),
        genres=GENRES,
        rates=(HP_RATE,),
        charted_harms={f"{hp} HP": {"hp": hp} for hp in (6, 12, 24)},
        scar_table=SCAR_TABLE,
    ),
    sheets=SheetRules(
        character_fields=(NAME, ROLE, _MAX_HP, _DEFENSE, _INITIATIVE, ALLY, _ATTACKS, COUNTERS, LEFT_OUT),
        spawn_fields=("defense",),
        create=create,
        correction_fields=_CORRECTIONS,
        amend=rules.amend,
    ),
    roster=RosterRules(
        fields=(CURRENT_HP, status_field(*_STATUSES).but(required=False)),
        already_hurt=rules.already_hurt,
        defaults=rules.roster_defaults,
    ),
    bestiary=BESTIARY,
    actions=(
        Action("damage", "Damage", rules.hit, (DAMAGE, SPARE, SOURCE), several=True),
        Action("heal", "Heal", rules.heal, (AMOUNT,), several=True),
        Action("roll", "Answer the roll", rules.answer, (D20, MODIFIER, OWED)),
        Action("stabilize", "Stabilize", rules.stabilize, (HELPER,)),
        Action("raise", "Raise from the dead", rules.raise_dead, gm_only=True, on_the_dead=True),
        GIVE_SCAR,
        *attack_actions(_ATTACKS),
        *COMMON_ACTIONS,
    ),
    attack_rules=d20_against_defense(_landing),
    tactics=Tactics(stabilize=lambda helper, sheet: {}),
    turns=TurnRules(
        initiative=Initiative(sides=lambda context: context.settings["initiative_die"]),
        start_turn=rules.start_turn,
        end_round=rules.end_round,
    ),
    time=TimeRules(
        rests=(
            Rest(
                "rest",
                "Rest",
                rules.rest,
                takes_dice=lambda context: context.rates["hp"].has_dice,
                hint=lambda context: f"HP {context.rates['hp'].in_words}.",
            ),
        ),
        mendable=lambda sheet: {"HP": sheet.hp, "Nights toward HP": sheet.hp_nights},
        time_to_recover=display.time_to_recover,
    ),
    display=Display(
        status_words={status: status.value for status in _STATUSES},
        offers=display.offers,
        summary=display.summary,
        describe=display.describe,
    ),
    scenes=SceneRules(
        reported={"countdown": int, "scars": list[str]}, report=lambda sheet: {"countdown": sheet.countdown}
    ),
)
