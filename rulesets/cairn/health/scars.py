"""The table of scars: what each does at once, and what getting over it gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from engine.context import Context
from engine.dice.dice import Typed, as_die, plain_die
from engine.limits import LARGEST_NUMBER
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.scars import give_scar
from engine.sheet.sheet import Status
from rulesets.cairn.sheet import ATTRIBUTES, CRITICAL_SAVE, HIGHEST_ATTRIBUTE, CairnSheet


class Gain(Enum):
    IF_HIGHER = auto()
    ADDED = auto()
    ADDED_ON_A_SAVE = auto()
    BECOMES = auto()


@dataclass(frozen=True)
class ScarRow:
    name: str
    # Where it goes on the body map. A d6 chooses between six.
    places: tuple[str, ...]
    dice: int
    # What it can raise: "max_hp", an attribute, or "" for the attribute that a d6 picks.
    raises: str
    gain: Gain = Gain.IF_HIGHER
    sides: int = 6
    # Whether outgrowing it is offered at once, rather than when the table says that it has mended.
    at_once: bool = False

    def title(self, place: str) -> str:
        """Returns what the body map calls it."""
        return f"{self.name.capitalize()} ({place})" if place else self.name.capitalize()

    @property
    def dice_text(self) -> str:
        return f"{self.dice}d{self.sides}"

    @property
    def outgrown(self) -> str:
        """What outgrowing it gives, in words."""
        what = score_name(self.raises) or "one attribute"
        return {
            Gain.IF_HIGHER: f"{self.dice_text} becomes {what}, if higher",
            Gain.ADDED: f"{self.dice_text} is added to {what}",
            Gain.ADDED_ON_A_SAVE: f"on a passed WIL save, {self.dice_text} is added to {what}",
            Gain.BECOMES: f"{self.dice_text} becomes {what}",
        }[self.gain]


WINDED, MORTAL_WOUND, DOOMED = 3, 11, 12

# By the HP that the hit took.
SCARS = {
    1: ScarRow("a lasting mark", ("neck", "hands", "eye", "chest", "legs", "ear"), 1, "max_hp", at_once=True),
    2: ScarRow("badly shaken", ("nerves",), 1, "max_hp", at_once=True),
    WINDED: ScarRow("winded", ("lungs",), 1, "max_hp", Gain.ADDED),
    4: ScarRow("a broken bone", ("leg", "leg", "arm", "arm", "rib", "skull"), 2, "max_hp"),
    5: ScarRow("an infection", ("gut",), 2, "max_hp"),
    6: ScarRow("a blow to the head", ("",), 3, "", at_once=True),
    7: ScarRow("lamed", ("leg",), 3, "dex"),
    8: ScarRow("deaf", ("ear",), 1, "wil", Gain.ADDED_ON_A_SAVE, sides=4, at_once=True),
    9: ScarRow("a changed mind", ("",), 3, "wil", at_once=True),
    10: ScarRow("a limb lost or ruined", ("",), 1, "wil", Gain.ADDED_ON_A_SAVE, at_once=True),
    MORTAL_WOUND: ScarRow("a mortal wound", ("chest",), 2, "max_hp", Gain.BECOMES),
    DOOMED: ScarRow("doomed", ("soul",), 3, "max_hp"),
}
_ROWS_BY_TITLE = {scar.title(place): row for row, scar in SCARS.items() for place in scar.places}


def score_name(score: str) -> str:
    return "maximum HP" if score == "max_hp" else score.upper()


def passes(die: int, attribute: int) -> bool:
    """A save: a d20 at or under the attribute."""
    return die == 1 or (die != 20 and die <= attribute)


def take_scar(sheet: CairnSheet, context: Context, row: int) -> Outcome[CairnSheet]:
    scar = SCARS[row]
    place = scar.places[context.dice(6) - 1] if len(scar.places) == 6 else scar.places[0]
    sheet = sheet.but(scar_rows=(*sheet.scar_rows, row), to_outgrow=(*sheet.to_outgrow, row))
    if row in (WINDED, MORTAL_WOUND):
        sheet = sheet.but(depriving_scars=(*sheet.depriving_scars, row))
    if row == MORTAL_WOUND:
        sheet = sheet.excused(CRITICAL_SAVE).but(status=Status.DYING, knocked_out=False)
    if row == DOOMED:
        sheet = sheet.but(doomed=True, doomed_again=sheet.doomed_again + 1 if sheet.doomed else 0)
    return give_scar(sheet, context, scar.title(place))


def without_scar(sheet: CairnSheet, title: str, later_titles: Sequence[str]) -> CairnSheet:
    """Ends all that a removed scar still does. Of several of one row, the newest are those that still do anything."""
    row = _ROWS_BY_TITLE.get(title, 0)
    newer = sum(_ROWS_BY_TITLE.get(each) == row for each in later_titles)
    if row == DOOMED and newer <= sheet.doomed_again and newer < sheet.to_outgrow.count(row):
        sheet = sheet.but(doomed=sheet.doomed_again > 0, doomed_again=max(sheet.doomed_again - 1, 0))
    return sheet.but(
        scar_rows=_dropping(sheet.scar_rows, row, newer),
        to_outgrow=_dropping(sheet.to_outgrow, row, newer),
        depriving_scars=_dropping(sheet.depriving_scars, row, newer),
    )


def _dropping(rows: tuple[int, ...], row: int, newer: int) -> tuple[int, ...]:
    """Returns them without the one of this row that so many others of it follow, if there is one."""
    return tuple(each for index, each in enumerate(rows) if each != row or rows[index + 1 :].count(row) != newer)


def rows_to_outgrow(sheet: CairnSheet) -> list[int]:
    """Returns each row that they could get over now, oldest first."""
    return [row for row in dict.fromkeys(sheet.to_outgrow) if row != DOOMED or not sheet.doomed]


def outgrow(
    sheet: CairnSheet, context: Context, roll: Typed, attribute: str, save: Typed, scar: int | None
) -> Outcome[CairnSheet]:
    """`scar` is its row. Without one, it is the oldest."""
    row = _row_to_outgrow(sheet, scar)
    outgrown = SCARS[row]
    roll = None if roll is None else as_die(roll)
    if roll is not None and not outgrown.dice <= roll <= outgrown.dice * outgrown.sides:
        raise Refusal(f"{outgrown.dice_text} cannot come to {roll}.", "dice", field="roll")
    sheet = _without(sheet, row)
    facts: dict[str, Any] = {"row": row}
    if outgrown.gain is Gain.ADDED_ON_A_SAVE:
        die = plain_die(20, save, context.dice, "save")
        facts |= {"save": die, "against": sheet.now("wil")}
        if not passes(die, sheet.now("wil")):
            return happened(sheet, "outgrown", **facts)
    score = outgrown.raises or attribute or ATTRIBUTES[(context.dice(6) - 1) // 2]
    total = roll or sum(context.dice(outgrown.sides) for _ in range(outgrown.dice))
    after = _grown(sheet, score, outgrown.gain, total)
    was, now = getattr(sheet, score), getattr(after, score)
    return happened(after, "outgrown", **facts, score=score, total=total, typed=roll is not None, old=was, new=now)


def _row_to_outgrow(sheet: CairnSheet, chosen: int | None) -> int:
    if not sheet.conscious:
        raise Refusal(f"{sheet.name} must be on their feet to outgrow a scar.", "scars")
    if chosen and chosen not in sheet.to_outgrow:
        raise Refusal(f"{sheet.name} has no such scar, or has outgrown it already.", "scars")
    rows = [row for row in rows_to_outgrow(sheet) if chosen in (None, row)]
    if not rows:
        cause = "must first pass a critical save" if sheet.to_outgrow else "has no scar to outgrow"
        raise Refusal(f"{sheet.name} {cause}.", "scars")
    return rows[0]


def _without(sheet: CairnSheet, row: int) -> CairnSheet:
    left = list(sheet.to_outgrow)
    left.remove(row)
    sheet = only_depriving_if_left(sheet.but(to_outgrow=tuple(left)))
    return sheet.but(deprived_by_gm=False) if row == MORTAL_WOUND else sheet


def only_depriving_if_left(sheet: CairnSheet) -> CairnSheet:
    """Returns them deprived by no more scars of a row than they have left to outgrow."""
    depriving = Counter(sheet.depriving_scars) & Counter(sheet.to_outgrow)
    return sheet.but(depriving_scars=tuple(depriving.elements()))


def _grown(sheet: CairnSheet, score: str, gain: Gain, total: int) -> CairnSheet:
    old = getattr(sheet, score)
    new = {Gain.IF_HIGHER: max(old, total), Gain.BECOMES: total}.get(gain, old + total)
    if score != "max_hp":
        return sheet.but(**{score: min(new, HIGHEST_ATTRIBUTE)})
    new = min(new, LARGEST_NUMBER)
    return sheet.but(max_hp=new, hp=min(sheet.hp + max(new - old, 0), new)).settled()
