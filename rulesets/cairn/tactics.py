"""How the forecast plays Cairn."""

from engine.dice import Dice
from engine.sheet import Role
from engine.tactics import Tactics
from rulesets.cairn.scars import passes
from rulesets.cairn.sheet import CairnSheet


def _acts_in_first_round(sheet: CairnSheet, dice: Dice) -> bool:
    return sheet.role is not Role.HERO or passes(dice(20), sheet.now("dex"))


TACTICS = Tactics(
    stabilize=lambda helper, sheet: {},
    give_up="abandon",
    sides_act_together=True,
    acts_in_first_round=_acts_in_first_round,
    assumptions=(
        "A side acts together, on different targets while there are any. Of several on one, the highest roll counts.",
        "In the first round a hero acts only on a passed DEX save. The dying whom nobody can help die.",
    ),
)
