"""A forecast's figures in words."""

from math import ceil

from engine.forecast.tally import Tally
from engine.words import counted

_PROSPECTS = (
    (0.97, "They will almost surely win."),
    (0.7, "They will probably win."),
    (0.3, "It could go either way."),
    (0.03, "They will probably lose."),
    (0, "They will almost surely lose."),
)
_ONE_IN = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 10: "ten", 15: "fifteen", 20: "twenty"}
_ONE_IN |= {30: "thirty", 50: "fifty", 100: "a hundred"}
_OFTEN = ((0.95, "Almost every time"), (0.71, "Most times"), (0.585, "Two times in three"), (0.415, "Half the time"))
_RARE = 0.0075


def percent(chance: float) -> str:
    """No number of fights shows that something is certain, or impossible."""
    if chance < 0.01:
        return "<1%"
    return ">99%" if chance > 0.99 else f"{chance:.0%}"


def margin(tally: Tally) -> str:
    return f"{tally.fights:,} fights, within {counted(ceil(tally.margin * 100), 'point')}"


def verdict(tally: Tally) -> str:
    prospect = next(words for least, words in _PROSPECTS if tally.mean(tally.wins) >= least)
    if tally.mean(tally.undecided) > 0.5:
        prospect = "Neither side is likely to finish the other."
    if (dies := tally.mean(tally.anyone_dies)) >= _RARE:
        return f"{prospect} {_how_often(dies)}, it costs a life."
    if (falls := tally.mean(tally.anyone_falls)) >= _RARE:
        return f"{prospect} {_how_often(falls)}, someone falls, but a death is unlikely."
    return f"{prospect} Nobody is likely to fall."


def _how_often(chance: float) -> str:
    for least, words in _OFTEN:
        if chance >= least:
            return words
    return f"One time in {_ONE_IN[min(_ONE_IN, key=lambda times: abs(1 / times - chance))]}"
