"""What the table can say of one roll."""

from engine.common_fields import MODIFIER
from engine.fields import Field, Kind, choices, switch

ROLL = Field("roll", "Roll", Kind.DIE, placeholder="d6")
TAG = Field("tag", "Weakness, −2", Kind.TEXT, "", more=True, gm_only=True)
ROLL_FIELDS = (
    ROLL,
    MODIFIER,
    switch("fumble", "A 1, then double ones", more=True),
    Field("edge", "The app rolls with", Kind.CHOICE, "", choices=choices("advantage", "disadvantage"), more=True),
    TAG,
)
