"""A forecast's figures in words."""

from math import ceil

from engine.forecast.playing import MOST_ROUNDS
from engine.forecast.tally import Tally
from engine.text.words import counted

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


def is_worth_telling(tally: Tally, count: int) -> bool:
    return tally.mean(count) >= _RARE


def verdict(tally: Tally) -> str:
    """Only a fight that is all but always won, with nobody dead, is called safe."""
    risks = {
        "it ends in a death or a defeat": tally.death_or_defeat,
        f"nobody has won after {MOST_ROUNDS} rounds": tally.undecided,
    }
    warnings = [
        f"{_how_often(tally.mean(count))}, {words}." for words, count in risks.items() if is_worth_telling(tally, count)
    ]
    return " ".join([_prospect(tally), *(warnings or [_reassurance(tally)])])


def mercy(tally: Tally) -> str:
    """Returns a warning for where the chances of dying are shown, if they leave out defeats that nobody died in."""
    if is_worth_telling(tally, tally.death_or_defeat - tally.anyone_dies):
        return "A defeated party is at its enemies' mercy. The chances of dying count only the fight itself."
    return ""


def _prospect(tally: Tally) -> str:
    for verb, count in (("win", tally.wins), ("lose", tally.defeated)):
        if tally.mean(count) >= 0.97:
            return f"They will almost surely {verb}."
        if tally.mean(count) >= 0.7:
            return f"They will probably {verb}."
    if tally.mean(tally.undecided) > 0.5:
        return "Neither side is likely to finish the other."
    return "It could go either way."


def _reassurance(tally: Tally) -> str:
    if is_worth_telling(tally, tally.anyone_falls):
        return f"{_how_often(tally.mean(tally.anyone_falls))}, someone falls, but a death is unlikely."
    return "Nobody is likely to fall."


def _how_often(chance: float) -> str:
    for least, words in _OFTEN:
        if chance >= least:
            return words
    return f"One time in {_ONE_IN[min(_ONE_IN, key=lambda times: abs(1 / times - chance))]}"
