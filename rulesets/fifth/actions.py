"""Everything that can be done to a fifth-edition character, and what each thing asks for."""

from dataclasses import replace

from engine.action import Action
from engine.attacks.written.editing import attack_actions
from engine.common_fields import AMOUNT, D20, DAMAGE, OWED, SOURCE, SPARE
from engine.fields import Field, Kind, choices, switch
from engine.sheet.conditions import ADD_CONDITION, END_CONDITION
from engine.sheet.effects import ADD_EFFECT, END_EFFECT
from engine.sheet.helping import HELPER
from engine.sheet.owed import DISMISS
from engine.sheet.scars import GIVE_SCAR
from rulesets.fifth.attack_fields import ATTACKS, CHANGES, USUAL_CONDITIONS
from rulesets.fifth.display import AUTOMATIC
from rulesets.fifth.health import concentration, conditions, dying, harm, healing, rest
from rulesets.fifth.rolls import odds
from rulesets.fifth.rolls.d20 import ROLL_FIELDS
from rulesets.fifth.sheet import FifthSheet
from rulesets.fifth.spells.editing import EDIT_SPELLS

_TYPE = Field("type", "Type", Kind.CHOICE, "", choices=choices(*harm.DAMAGE_TYPES), placeholder="No type")
_HIT = (
    DAMAGE.but(types=harm.DAMAGE_TYPES),
    _TYPE,
    switch("magical", "Magical", more=True),
    switch("critical", "Critical", more=True),
    SPARE,
    SOURCE,
)
_TIED_TO = Field("tied_to", "Ends with the concentration of", Kind.ACTOR, "", placeholder="Nobody")
_SPELL = Field("name", "On what", Kind.TEXT, required=True, placeholder="Bless")

_CONDITION_NAME, *_DURATION, _ = ADD_CONDITION.fields
_CONDITION = (
    _CONDITION_NAME.but(
        suggestions=USUAL_CONDITIONS,
        help="For bleeding and the like, add an effect from their menu.",
    ),
    *_DURATION,
    CHANGES,
    _TIED_TO,
)


def _is_concentrating(sheet: FifthSheet) -> bool:
    return bool(sheet.concentrating)


ACTIONS = (
    Action("damage", "Damage", harm.hit, _HIT, several=True),
    Action("heal", "Heal", healing.heal, (AMOUNT,), several=True),
    Action("roll", "Answer the roll", dying.answer, (*ROLL_FIELDS, OWED), odds=odds.owed_odds),
    Action("stabilize", "Stabilize", dying.stabilize, (HELPER, *ROLL_FIELDS, AUTOMATIC), odds=odds.first_aid_odds),
    Action("temp", "Temporary HP", healing.give_temp_hp, (AMOUNT,), several=True),
    Action("concentrate", "Concentrate", concentration.concentrate, (_SPELL,)),
    Action("drop", "Drop concentration", concentration.drop),
    Action("exhaust", "Add exhaustion", harm.exhaust, (AMOUNT.but(label="Levels"),), several=True),
    Action("wither", "Lower the maximum", harm.wither, (AMOUNT,), several=True),
    Action("hit_die", "Spend a Hit Die", rest.spend_hit_die, (D20,)),
    Action("keep_hit_dice", "Keep the rest", rest.keep_hit_dice),
    Action("raise", "Raise from the dead", healing.raise_dead, gm_only=True, on_the_dead=True),
    replace(ADD_CONDITION, rule=conditions.add_condition, fields=_CONDITION, may_act=_is_concentrating),
    replace(
        ADD_EFFECT, rule=conditions.add_effect, fields=(*ADD_EFFECT.fields, _TYPE, _TIED_TO), may_act=_is_concentrating
    ),
    END_CONDITION,
    END_EFFECT,
    DISMISS,
    GIVE_SCAR,
    *attack_actions(ATTACKS),
    EDIT_SPELLS,
)
