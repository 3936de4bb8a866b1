"""How the rest of Scarbook asks for a hero of a class."""

from functools import partial

from engine.sheet.ready_made import ReadyMade
from rulesets.fifth.classes.adventurer import HIGHEST_LEVEL
from rulesets.fifth.classes.carrying import fill_stored
from rulesets.fifth.classes.filling import FILLED, fill
from rulesets.fifth.editions import Edition
from rulesets.fifth.fields import CLASS, LEVEL


def ready_made(edition: Edition) -> ReadyMade:
    return ReadyMade(
        choice=CLASS,
        details=(LEVEL.but(high=HIGHEST_LEVEL, required=True),),
        fills=FILLED,
        fill=partial(fill, edition=edition),
        party={"Brannock": "fighter", "Maren": "cleric", "Quill": "rogue", "Sabeth": "wizard"},
        fill_stored=partial(fill_stored, edition=edition),
    )
