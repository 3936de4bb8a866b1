"""What an adventure's forecast assumes, what it could not use, and when it has too little to go on."""

from collections.abc import Mapping

from engine.adventure.adventure import Adventure
from engine.forecast import caveats
from engine.forecast.playing import Aim
from engine.forecast.resting import as_if_rested
from engine.refusal import Refusal


def too_little(adventure: Adventure) -> str:
    """Returns why a figure would mean nothing, if it would. Ask before anything else."""
    if not adventure.heroes:
        return "There is no living hero in the party."
    try:
        fights = adventure.fights
    except Refusal as refusal:
        return str(refusal)
    if not fights:
        return "There is no fight ahead."
    for index, fight in fights.items():
        # One that is under way may be won already, and a rest may bring back the attacks that the party has spent.
        if not fight.round and caveats.too_little(fight) and (reason := caveats.too_little(as_if_rested(fight))):
            return f"{adventure.title_of(index)}: {reason}"
    return ""


def unused(adventure: Adventure, texts: Mapping[int, str]) -> list[str]:
    """Returns a sentence for each thing that the figures leave out. `texts` are the GM's, by key."""
    return list(dict.fromkeys(each for fight in adventure.fights.values() for each in caveats.unused(fight, texts)))


def assumptions(adventure: Adventure, aim: Aim) -> list[str]:
    """Takes one that has a fight."""
    thrift = "Until a hero falls, the party spends only this fight's share of what would not come back for a later one."
    return [
        "The party carries everything from stage to stage, its unconscious too. The first fight not won ends it.",
        "Once it has fought, it heals whoever is down or under half their HP before each fight and rest of nights.",
        *caveats.assumptions(next(iter(adventure.fights.values())), aim, thrift),
    ]
