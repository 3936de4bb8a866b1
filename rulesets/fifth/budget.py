"""A fight's XP: against what suits the party, and as it was won. The figures are those of SRD 5.2."""

from collections.abc import Sequence

from engine.display import Budget
from engine.sheet.sheet import Role
from engine.text.words import listed
from rulesets.fifth.sheet import FifthSheet

# For each hero, by level: low, moderate and high.
_BUDGETS = (
    *((50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100)),
    *((600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100)),
    *((1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800)),
    *((3800, 6100, 9800), (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000)),
)
_MARKS = ("low", "moderate", "high")
_XP_OF_WHOLE_CHALLENGES = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000),
    *(15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000),
)
XP_BY_CHALLENGE = {"0": 10, "0.125": 25, "0.25": 50, "0.5": 100} | {
    str(challenge): xp for challenge, xp in enumerate(_XP_OF_WHOLE_CHALLENGES, 1)
}
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
# A spreadsheet would make a date of 1/4, so it is stored and exported as 0.25.
CHALLENGES = tuple((value, _FRACTIONS.get(value, value)) for value in XP_BY_CHALLENGE)


def xp_of(sheet: FifthSheet) -> int | None:
    return XP_BY_CHALLENGE.get(sheet.challenge) if sheet.xp is None else sheet.xp


def budget(sheets: Sequence[FifthSheet]) -> Budget | None:
    heroes = [sheet for sheet in sheets if sheet.role is Role.HERO and not sheet.dead]
    enemies = [sheet for sheet in sheets if not sheet.of_the_party and not sheet.dead]
    if not heroes:
        return None
    rows = [_BUDGETS[min(hero.level, len(_BUDGETS)) - 1] for hero in heroes]
    marks = tuple(zip(_MARKS, map(sum, zip(*rows, strict=True)), strict=True))
    total = sum(xp_of(enemy) or 0 for enemy in enemies)
    verdict = next((f"within the {label} budget" for label, most in marks if total <= most), "over the high budget")
    return Budget(total, "XP", marks, verdict, _not_counted(enemies))


def experience(fell: Sequence[FifthSheet], others: Sequence[FifthSheet], heroes: int) -> str:
    """Whether those who fled or gave up were beaten is the GM's to say, so it gives both sums."""
    won, more = (sum(xp_of(enemy) or 0 for enemy in enemies) for enemies in (fell, others))
    sentences = [f"{_shared(won, heroes)} for those who fell."] if won else []
    if more:
        sentences.append(f"{_shared(won + more, heroes)} if those who fled or still stand count as beaten.")
    return " ".join([*sentences, _not_counted([*fell, *others])]).strip() if sentences else ""


def _shared(xp: int, heroes: int) -> str:
    return f"{xp:,} ({xp // heroes:,} each)" if heroes > 1 else f"{xp:,}"


def _not_counted(enemies: Sequence[FifthSheet]) -> str:
    unrated = [enemy.name for enemy in enemies if xp_of(enemy) is None]
    if len(unrated) > 3:
        unrated[2:] = [f"{len(unrated) - 2} more"]
    return f"Not counted, with no challenge or XP: {listed(unrated)}." if unrated else ""
