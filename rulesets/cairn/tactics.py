"""How the forecast plays Cairn."""

from engine.forecast.tactics import Tactics
from rulesets.cairn import first_round

TACTICS = Tactics(
    costs=lambda before, after: {"STR": after.str_lost - before.str_lost},
    stabilize=lambda helper, sheet: {},
    give_up="abandon",
    sides_act_together=True,
    acts_in_first_round=first_round.acts,
    assumptions=(
        "A side acts together, on different targets while there are any. Of several on one, the highest roll counts.",
        "In the first round a hero acts only on a passed DEX save. The dying whom nobody can help die.",
    ),
)
