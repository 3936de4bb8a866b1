"""A forecast's figures in words."""

from math import ceil

from engine.fight.fight import Fight
from engine.forecast.aim_for.kinds import kinds
from engine.forecast.playing import MOST_ROUNDS
from engine.forecast.series import living_heroes
from engine.forecast.tally import Tally
from engine.text.words import counted, listed_briefly, plural

_HOW_OFTEN = {
    1 / 100: "One time in a hundred",
    1 / 50: "One time in fifty",
    1 / 30: "One time in thirty",
    1 / 25: "One time in twenty-five",
    1 / 20: "One time in twenty",
    1 / 15: "One time in fifteen",
    1 / 12: "One time in twelve",
    1 / 10: "One time in ten",
    1 / 8: "One time in eight",
    1 / 7: "One time in seven",
    1 / 6: "One time in six",
    1 / 5: "One time in five",
    1 / 4: "One time in four",
    3 / 10: "Three times in ten",
    1 / 3: "One time in three",
    2 / 5: "Two times in five",
    0.45: "Nearly half the time",
    1 / 2: "Half the time",
    0.55: "Just over half the time",
    3 / 5: "Three times in five",
    2 / 3: "Two times in three",
    7 / 10: "Seven times in ten",
    3 / 4: "Three times in four",
    4 / 5: "Four times in five",
    5 / 6: "Five times in six",
    9 / 10: "Nine times in ten",
    19 / 20: "Nineteen times in twenty",
    0.99: "Almost every time",
}
_RARE = 0.0075


def percent(chance: float) -> str:
    """No number of fights shows that something is certain, or impossible."""
    if chance < 0.01:
        return "<1%"
    return ">99%" if chance > 0.99 else f"{chance:.0%}"


def amount(mean: float) -> str:
    if 0 < mean < 0.05:
        return "<0.1"
    return f"{mean:.1f}" if mean < 9.95 else f"{mean:,.0f}"


def sides(fight: Fight) -> str:
    """Returns such as “Korg and Nayair against 3 Hounds and Oumen”."""
    party, enemies = [sheet.name for sheet in living_heroes(fight).values()], list[str]()
    for kind in kinds(fight):
        name = f"{len(kind.members)} {plural(kind.name)}" if len(kind.members) > 1 else kind.members[0].name
        (party if kind.typical.ally else enemies).append(name)
    return f"{listed_briefly(party)} against {listed_briefly(enemies) or 'nobody'}"


def margin(tally: Tally, plays: str = "fights") -> str:
    return f"{tally.fights:,} {plays}, within {counted(ceil(tally.margin * 100), 'point')}"


def is_worth_telling(tally: Tally, count: int) -> bool:
    return tally.mean(count) >= _RARE


def verdict(tally: Tally, harm: str = "it ends in a death or a defeat") -> str:
    """Only a fight that is all but always won, with nobody dead, is called safe."""
    risks = {
        harm: tally.death_or_defeat,
        f"nobody has won after {MOST_ROUNDS} rounds": tally.undecided,
    }
    warnings = [
        f"{how_often(tally.mean(count))}, {words}." for words, count in risks.items() if is_worth_telling(tally, count)
    ]
    return " ".join(warnings) or _reassurance(tally)


def mercy(tally: Tally) -> str:
    """Returns a warning for where the chances of dying are shown, if they leave out defeats that nobody died in."""
    if is_worth_telling(tally, tally.death_or_defeat - tally.anyone_dies):
        return "A defeated party is at its enemies' mercy. The chances of dying count only the fight itself."
    return ""


def _reassurance(tally: Tally) -> str:
    if is_worth_telling(tally, tally.anyone_falls):
        return "A death or a defeat is unlikely, but someone may fall."
    return "A death or a defeat is unlikely, and so is a fall."


def how_often(chance: float) -> str:
    """Goes by the percentage as it is shown, so that one figure always has the same words."""
    return _HOW_OFTEN[min(_HOW_OFTEN, key=lambda share: abs(share - round(chance, 2)))]
