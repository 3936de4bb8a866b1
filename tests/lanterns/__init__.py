"""Lanterns: a made-up game that uses the parts of the seam which the real games may not. See docs/rulesets.md."""

from engine.action import Action
from engine.common_actions import COMMON_ACTIONS
from engine.common_fields import AMOUNT, CURRENT_HP, DAMAGE, DEFENSE, MAX_HP, NAME, OWED, ROLE, status_field
from engine.fields import Field, Kind, choices, list_of
from engine.ruleset import Initiative, Rest, Ruleset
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
    sheet=LanternSheet,
    status_words={status: status.value for status in STATUSES},
    settings=(NIGHT,),
    first_settings=(NIGHT,),
    character_fields=SHEET,
    create=create,
    correction_fields=(CURRENT_HP.but(required=True), status_field(*STATUSES), *(f.but(more=True) for f in SHEET)),
    amend=lambda sheet, table, changes: rules.amend(sheet, changes),
    roster_fields=(CURRENT_HP, status_field(*STATUSES).but(required=False)),
    already_hurt=rules.amend,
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
    initiative=Initiative(sides=lambda table: 8),
    start_turn=rules.start_turn,
    end_turn=rules.end_turn,
    rests=(Rest("doze", "Doze", rules.doze, hours=lambda table: 2), Rest("rest", "Rest", rules.sleep)),
    offers=display.offers,
    summary=display.summary,
    describe=display.describe,
    reported={"sheltered": bool},
    report=lambda sheet: {"sheltered": sheet.sheltered_by is not None},
)
