"""Lanterns: a made-up game that uses the parts of the seam which the real games may not. See docs/rulesets.md."""

from pathlib import Path

from engine.action import Action
from engine.campaign_rules import CampaignRules
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import AMOUNT, CURRENT_HP, DAMAGE, DEFENSE, MAX_HP, NAME, OWED, ROLE, status_field
from engine.display import Display
from engine.fields import Field, Kind, choices, list_of
from engine.fight.rules import Initiative, TurnRules
from engine.rest.rules import Rest, TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.sheet import Status
from tests.lanterns import display, rules
from tests.lanterns.sheet import Keepsake, LanternSheet, create

STATUSES = (Status.STANDING, Status.UNCONSCIOUS, Status.DEAD)
ELEMENTS = ("flame", "frost")

NIGHT = Field(
    "night", "The night is", Kind.CHOICE, "mild", choices=choices("mild", "cruel"), help="A cruel night kills at 0 HP."
)
WARDS = list_of("wards", "Wards", Field("ward", "A ward", Kind.CHOICE, choices=choices(*ELEMENTS)))
KEEPSAKE = Field(
    "keepsake",
    "A keepsake",
    Kind.RECORD,
    parts=(Field("name", "Name", Kind.TEXT, required=True), Field("worth", "Worth", default=0)),
    record=Keepsake,
)
SHEET = (
    NAME,
    ROLE,
    MAX_HP.but(required=True),
    DEFENSE,
    WARDS,
    list_of("keepsakes", "Keepsakes", KEEPSAKE, more=True),
)

LANTERNS = Ruleset(
    id="lanterns",
    label="Lanterns",
    game="Lanterns",
    folder=Path(__file__).parent,
    sheet=LanternSheet,
    campaigns=CampaignRules(settings=(NIGHT,), first_settings=(NIGHT,)),
    sheets=SheetRules(
        character_fields=SHEET,
        create=create,
        correction_fields=(CURRENT_HP.but(required=True), status_field(*STATUSES), *(f.but(more=True) for f in SHEET)),
        amend=lambda sheet, context, changes: rules.amend(sheet, changes),
    ),
    roster=RosterRules(fields=(CURRENT_HP, status_field(*STATUSES).but(required=False)), already_hurt=rules.amend),
    actions=(
        Action("damage", "Damage", rules.hit, (DAMAGE.but(types=ELEMENTS),), several=True),
        Action("heal", "Heal", rules.heal, (AMOUNT,), several=True),
        Action("roll", "Answer the roll", rules.answer, (display.D6, OWED)),
        # OSR+ has a "drain" too, which asks for other things.
        Action("drain", "Drain", rules.drain, (display.ACTOR, AMOUNT)),
        Action("shelter", "Shelter", rules.shelter, (display.ACTOR,)),
        *COMMON_ACTIONS,
    ),
    side_effect=rules.shelter_fails,
    turns=TurnRules(
        initiative=Initiative(sides=lambda context: 8), start_turn=rules.start_turn, end_turn=rules.end_turn
    ),
    time=TimeRules(
        rests=(Rest("doze", "Doze", rules.doze, hours=lambda context: 2), Rest("rest", "Rest", rules.sleep))
    ),
    display=Display(
        status_words={status: status.value for status in STATUSES},
        offers=display.offers,
        summary=display.summary,
        describe=display.describe,
    ),
    scenes=SceneRules(reported={"sheltered": bool}, report=lambda sheet: {"sheltered": sheet.sheltered_by is not None}),
)
