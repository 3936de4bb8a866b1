"""Four heroes of our own."""

from collections.abc import Mapping

from engine.counters.lines import COUNTERS
from engine.fields import Field, Kind, Values, choices
from engine.sheet.ready_made import ReadyMade
from engine.text.words import folded
from rulesets.osr.rolls.attacks import ATTACKS
from rulesets.osr.sheet import ATTRIBUTES

# An attack's bonus is the attribute that its line names, as the hero has it.
_HEROES: Mapping[str, Values] = {
    "warrior": {
        "mighty": 5,
        "deft": 3,
        "smart": 2,
        "max_ap": 4,
        "defense": 3,
        "attacks": ("Broadsword +{mighty}, 1d6+1", "Shield rush +{mighty}, 1d6, subdual"),
    },
    "scout": {
        "mighty": 3,
        "deft": 5,
        "smart": 2,
        "max_ap": 2,
        "defense": 5,
        "attacks": ("Bow +{deft}, 1d6", "Aimed shot, 1d4, once per turn, 3 uses"),
    },
    "mage": {
        "mighty": 2,
        "deft": 3,
        "smart": 5,
        "max_ap": 0,
        "defense": 3,
        "attacks": (
            "Spark +{smart}, 1d4",
            "Cinder storm +{smart}, 1d6, area, spends 2 MP",
            "Lull +{smart}, resisted by smart, gives Asleep, cannot act, for 1 turn, spends 1 MP",
        ),
        "counters": ("MP 6, each night",),
    },
    "healer": {
        "mighty": 3,
        "deft": 3,
        "smart": 4,
        "max_ap": 3,
        "defense": 3,
        "attacks": (
            "Staff +{mighty}, 1d6",
            "Soothe, heals 1d6, spends 1 MP",
            "Knit, mends 1 wound, spends 1 MP",
            "Revive, revives, spends 2 MP",
        ),
        "counters": ("MP 6, each night",),
    },
}
_CHOICE = Field("ready_made", "Ready-made", Kind.CHOICE, "", choices=choices(*_HEROES), placeholder="No")


def _fill(values: Values) -> Values:
    """Typed attacks and counters join the hero's own, or take the place of those of their names."""
    typed = {name: value for name, value in values.items() if name != _CHOICE.name}
    if not (chosen := _CHOICE.clean(values.get(_CHOICE.name))):
        return typed
    hero = _HEROES[chosen]
    filled = {**hero, **{name: value for name, value in typed.items() if value is not None}}
    for field in (ATTACKS, COUNTERS):
        usual = field.clean([line.format_map(filled) for line in hero.get(field.name, ())])
        both = (*usual, *field.clean(typed.get(field.name)))
        filled[field.name] = list({folded(each.name): each for each in both}.values())
    return filled


READY_MADE = ReadyMade(
    choice=_CHOICE,
    fills=(*ATTRIBUTES, "max_ap", "defense"),
    fill=_fill,
    party={"Hesk": "warrior", "Linnet": "scout", "Corvane": "mage", "Ysolde": "healer"},
)
