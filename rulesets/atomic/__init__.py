"""The Atomic RPG System."""

from pathlib import Path

from engine.action import Action
from engine.attacks.rules import Landing, d20_against_defense
from engine.attacks.written.editing import attack_actions
from engine.attacks.written.fields import attacks_field
from engine.campaign_rules import CampaignRules
from engine.checks.asking import d20_checks
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import (
    ALLY,
    AMOUNT,
    CURRENT_HP,
    DAMAGE,
    DEFENSE,
    MAX_HP,
    NAME,
    OWED,
    ROLE,
    SOURCE,
    SPARE,
    status_field,
)
from engine.counters.lines import COUNTERS
from engine.display import Display
from engine.fields import Field, switch
from engine.fight.rules import TurnRules
from engine.forecast.tactics import Tactics
from engine.limits import LARGEST_IN_PLAY, LARGEST_NUMBER
from engine.rest.rules import Rest, TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.advancement import Advancement
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.sheet import Status
from rulesets.atomic import display, odds, rules
from rulesets.atomic.bestiary import BESTIARY
from rulesets.atomic.sheet import (
    HIGHEST_DYING_RATE,
    HIGHEST_SCORE,
    TRAITS,
    WORKED_OUT,
    AtomicSheet,
    after_a_level,
    create,
)

_STATUSES = (Status.STANDING, Status.UNCONSCIOUS, Status.DYING, Status.DEAD)

_TRAIT_LOSS = Field(
    "raise_dead_trait_loss",
    "Traits lost to Raise Dead",
    default=2,
    help="Raise Dead lowers each Trait by this much, until a Full Rest.",
)
_SCORES = (
    *(Field(trait, trait.capitalize(), required=True, high=HIGHEST_SCORE) for trait in TRAITS),
    Field("level", "Level", required=True, low=1, high=HIGHEST_SCORE),
)
_VALUES = (
    MAX_HP.but(help="Sum of Traits × level unless typed"),
    Field("dying_rate", "Dying Rate", high=HIGHEST_DYING_RATE, help="Sum of Traits × level ÷ 10 unless typed"),
    Field("revived_hp", "Revived HP", low=1, help="Maximum HP ÷ 4 unless typed"),
    Field("death_limit", "Death Limit", low=-LARGEST_NUMBER, help="Minus half the maximum unless typed"),
    Field("revive_bonus", "Revive bonus", default=0, low=-99, high=99),
    Field("initiative_bonus", "Reaction", default=0, low=-LARGEST_NUMBER, help="Their initiative"),
)
_CORRECTIONS = (
    Field("hp", "HP", required=True, low=-LARGEST_NUMBER),
    status_field(*_STATUSES),
    DEFENSE,
    *(field.but(more=True) for field in (NAME, ROLE, *_SCORES, *_VALUES, ALLY)),
    *(Field(f"{trait}_lost", f"{trait.capitalize()} lost", default=0, more=True) for trait in TRAITS),
)
_HIT = (DAMAGE, switch("area", "Area damage", gm_only=True), SPARE, SOURCE)
_ATTACKS = attacks_field(examples=("Rifle +4, 2d8", "Medkit, heals 2d6, 3 uses"))


def _landing(die: int | None, is_enough: bool) -> Landing:
    if die == 20:
        return Landing.CRITICAL
    return Landing.HIT if is_enough else Landing.MISS


ATOMIC = Ruleset(
    id="atomic",
    label="Atomic RPG System",
    game="Atomic",
    blurb="HP go below 0, with a d20 each turn to revive. Below the Death Limit is death.",
    folder=Path(__file__).parent,
    sheet=AtomicSheet,
    campaigns=CampaignRules(settings=(_TRAIT_LOSS,)),
    sheets=SheetRules(
        character_fields=(NAME, ROLE, *_SCORES, *_VALUES, DEFENSE, ALLY, _ATTACKS, COUNTERS),
        spawn_fields=("defense",),
        create=create,
        correction_fields=_CORRECTIONS,
        amend=rules.amend,
        advancement=Advancement(raised=("level", *TRAITS), worked_out=WORKED_OUT, follow=after_a_level),
    ),
    roster=RosterRules(
        fields=(CURRENT_HP.but(low=-LARGEST_IN_PLAY), status_field(*_STATUSES).but(required=False)),
        already_hurt=rules.already_hurt,
    ),
    bestiary=BESTIARY,
    actions=(
        Action("damage", "Damage", rules.hit, _HIT, several=True, passes_over=rules.left_alone),
        Action("heal", "Heal", rules.heal, (AMOUNT,), several=True),
        Action("roll", "Answer the Revive Check", rules.answer, (*display.CHECK, OWED), odds=odds.check_odds),
        Action("risk", "Risk a Revive Check", rules.risk, display.CHECK, odds=odds.check_odds),
        Action("raise", "Raise Dead", rules.raise_dead, gm_only=True, on_the_dead=True),
        *attack_actions(_ATTACKS),
        *COMMON_ACTIONS,
    ),
    attack_rules=d20_against_defense(
        _landing, critical_dice="highest", hit_values=lambda attack, landing: {"area": attack.area}
    ),
    checks=d20_checks(*TRAITS),
    tactics=Tactics(assumptions=("Nobody at exactly 0 HP risks a Revive Check.",)),
    turns=TurnRules(start_turn=rules.start_turn),
    time=TimeRules(
        rests=(Rest("rest", "Rest", rules.full_rest),),
        mendable=lambda sheet: {"HP": sheet.hp} | {trait.capitalize(): sheet.now(trait) for trait in TRAITS},
        time_to_recover=display.time_to_recover,
    ),
    display=Display(
        status_words={status: status.value for status in _STATUSES},
        offers=display.offers,
        summary=display.summary,
        describe=display.describe,
    ),
    scenes=SceneRules(
        reported=dict.fromkeys(TRAITS, int), report=lambda sheet: {trait: sheet.now(trait) for trait in TRAITS}
    ),
)
