"""What the pages show of a Cairn character, and what they offer to do."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.common_actions import common_offers
from engine.common_fields import AMOUNT, D20
from engine.context import Context
from engine.dice.percent import percent
from engine.display import Offer, Score, Summary
from engine.fields import Field, Kind, Values
from engine.sheet.helping import stabilize_offers
from engine.sheet.owed import owed_offer
from engine.text.words import counted
from rulesets.cairn.health.recovery import NIGHTS_FOR_ATTRIBUTES, nights_to_mend, stays_deprived
from rulesets.cairn.health.scars import DOOMED, SCARS, Gain, passes, rows_to_outgrow
from rulesets.cairn.sheet import ATTRIBUTES, CairnSheet

ATTRIBUTE = Field(
    "attribute", "Attribute", Kind.CHOICE, required=True, choices=tuple((name, name.upper()) for name in ATTRIBUTES)
)
SCAR_DICE = Field("roll", "Roll", Kind.DIE)
WHICH_ATTRIBUTE = ATTRIBUTE.but(required=False, default="", placeholder="The app's d6")
WIL_SAVE = Field("save", "WIL save", low=1, high=20, takes_total=True, placeholder="d20")


def summary(sheet: CairnSheet, context: Context) -> Summary:
    facts = [("Armor", str(sheet.armor))]
    if sheet.nights:
        facts.append(("Nights toward attributes", f"{sheet.nights} of {NIGHTS_FOR_ATTRIBUTES}"))
    return Summary(
        scores=tuple(Score(name.upper(), sheet.now(name), getattr(sheet, name)) for name in ATTRIBUTES),
        tags=() if sheet.dead else tuple(_tags(sheet)),
        facts=tuple(facts),
        warnings=() if sheet.dead else tuple(_warnings(sheet)),
        peril="Can only crawl, and dies in an hour with no help." if sheet.dying else "",
        scar_notes=() if sheet.dead else tuple(_to_outgrow(sheet, row) for row in sheet.to_outgrow),
    )


def _tags(sheet: CairnSheet) -> Iterator[str]:
    for name in ATTRIBUTES:
        if sheet.lost(name):
            yield f"{name.upper()} {sheet.now(name)}/{getattr(sheet, name)}"
        elif name == "str":
            yield f"STR {sheet.str}"
    if sheet.armor:
        yield f"Armor {sheet.armor}"
    if sheet.detachment:
        yield "Detachment"
    if sheet.disabled:
        yield sheet.disabled.capitalize()
    if sheet.deprived:
        yield "Deprived"
    if sheet.doomed:
        yield "Doomed"


def _warnings(sheet: CairnSheet) -> Iterator[str]:
    if sheet.disabled:
        yield f"{sheet.disabled.capitalize()}, until a point is restored."
    if sheet.deprived:
        yield "Deprived: rest gives nothing back."
    if sheet.doomed:
        yield "Doomed: the next critical save kills if it fails."


def _to_outgrow(sheet: CairnSheet, row: int) -> str:
    when = "once a critical save is passed, " if row == DOOMED and sheet.doomed else ""
    return f"{SCARS[row].name.capitalize()}, still to outgrow: {when}{SCARS[row].outgrown}."


def time_to_recover(sheet: CairnSheet, context: Context) -> str:
    if sheet.hp == sheet.max_hp and not sheet.is_drained:
        return ""
    if stays_deprived(sheet):
        return "Healed: not while deprived"
    if sheet.is_drained:
        return f"Healed in {counted(nights_to_mend(sheet), 'night')}"
    return "Healed in 1 night" if sheet.deprived else "Healed by a short rest"


def save_odds(sheet: CairnSheet, context: Context, values: Values, others: Sequence[CairnSheet]) -> str:
    chances = (Fraction(sum(passes(die, save.facts["against"]) for die in range(1, 21)), 20) for save in sheet.owed)
    return f"Chance to pass: {', then '.join(map(percent, chances))}" if sheet.owed else ""


def offers(sheet: CairnSheet, context: Context, others: Sequence[CairnSheet]) -> Iterator[Offer]:
    if sheet.dead:
        return
    yield from stabilize_offers(sheet, others)
    if sheet.dying:
        yield Offer("abandon", urgent=True)
    if sheet.owed:
        yield owed_offer(sheet, (D20,), f": {min(sheet.owed[0].facts['against'], 19)} or under on the d20")
    if sheet.conscious:
        yield from (_outgrow(sheet, row) for row in rows_to_outgrow(sheet))
    yield Offer("heal")
    yield Offer("drain")
    if drained := tuple(choice for choice in ATTRIBUTE.choices if sheet.lost(choice[0])):
        yield Offer("restore", fields=(ATTRIBUTE.but(choices=drained), AMOUNT))
    yield Offer("deprive", "No longer deprived" if sheet.deprived else "Deprive", fixed={"off": sheet.deprived})
    yield from common_offers(sheet)


def _outgrow(sheet: CairnSheet, row: int) -> Offer:
    scar = SCARS[row]
    fields = [SCAR_DICE.but(placeholder=scar.dice_text)]
    if scar.gain is Gain.ADDED_ON_A_SAVE:
        fields.insert(0, WIL_SAVE)
    if not scar.raises:
        fields.insert(0, WHICH_ATTRIBUTE)
    note = f"{scar.name.capitalize()}: {scar.outgrown}"
    # An owed save comes first, and has the row to itself.
    urgent = scar.at_once and not sheet.owed
    # One that is open has its note to say which it is.
    label = "Outgrow the scar" if urgent else f"Outgrow the scar: {scar.name}"
    return Offer("outgrow", label, urgent=urgent, note=note, fields=tuple(fields), fixed={"scar": row})
