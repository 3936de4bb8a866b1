"""Initiative, and who has a turn."""

from collections.abc import Mapping, Sequence

from rulesets.dice import plain_die
from rulesets.play import Dice
from rulesets.sheet import Role, Sheet

ENEMIES = "enemies"


def rank(sheet: Sheet, initiative: int, entered: int) -> tuple[int, bool, int]:
    """Sorts the order of turns: highest first, then heroes, then whoever entered first."""
    return -initiative, sheet.role is not Role.HERO, entered


def takes_turns(sheet: Sheet) -> bool:
    return sheet.conscious if sheet.extra else not sheet.dead


def roller(sheet: Sheet) -> str:
    """Whose die this is. Each hero has their own, and the GM rolls once for everyone else."""
    return f"hero{sheet.key}" if sheet.role is Role.HERO else ENEMIES


def initiative_dice(sheets: Sequence[Sheet], sides: int, dice: Dice, typed: Mapping[str, int | None]) -> list[int]:
    """The die for each sheet, to add to its bonus: 0 in a game that rolls none."""
    if not sides:
        return [0] * len(sheets)
    rolls = {who: plain_die(sides, typed.get(who), dice, who) for who in dict.fromkeys(map(roller, sheets))}
    return [rolls[roller(sheet)] for sheet in sheets]
