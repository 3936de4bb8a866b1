"""Any dice that someone rolls into the log."""

from engine.dice.dice import Dice
from engine.dice.sums import NotASum, read_sum
from engine.limits import LARGEST_IN_PLAY
from engine.outcome import Event
from engine.refusal import Refusal


def roll_dice(text: str, purpose: str, dice: Dice) -> Event:
    try:
        expression = read_sum(text)
    except NotASum:
        raise Refusal("Type some dice, such as d20 or 2d6+3.", field="dice") from None
    except Refusal as refusal:
        raise Refusal(str(refusal), field="dice") from None
    if not expression.has_dice:
        raise Refusal(f"There is nothing to roll in “{expression.text}”. Type dice, such as d20.", field="dice")
    if max(map(abs, expression.bounds)) > LARGEST_IN_PLAY:
        raise Refusal(f"That could come to more than {LARGEST_IN_PLAY:,}.", field="dice")
    total, shown = expression.term.roll(dice)
    working = shown if " " in shown else ""
    return {"kind": "dice", "dice": expression.text, "purpose": purpose, "total": total, "working": working}
