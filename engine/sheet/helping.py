"""One character coming to another's aid."""

from collections.abc import Iterator, Sequence

from engine.display import Offer
from engine.fields import Field, Kind
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet

HELPER = Field("by", "Helper", Kind.ACTOR, required=True)


def same_side(one: Sheet, other: Sheet) -> bool:
    return one.of_the_party == other.of_the_party


def can_help(helper: Sheet, sheet: Sheet) -> bool:
    return helper.can_act and helper.key != sheet.key


def require_helper(helper: Sheet, sheet: Sheet) -> None:
    if not can_help(helper, sheet):
        raise Refusal(f"{helper.name} is in no state to help {sheet.name}.", "refusals", field=HELPER.name)


def helper_field(sheet: Sheet, helpers: Sequence[Sheet]) -> Field:
    """Lists them in the order given, their own side first. An enemy helps only if the GM picks one."""
    helpers = sorted(helpers, key=lambda helper: not same_side(helper, sheet))
    names = tuple((str(helper.key), helper.name) for helper in helpers)
    return HELPER.but(choices=names, default=None if same_side(helpers[0], sheet) else "")


def stabilize_offers(sheet: Sheet, others: Sequence[Sheet]) -> Iterator[Offer]:
    """For a game in which stabilizing takes no roll."""
    if sheet.dying and (helpers := [other for other in others if can_help(other, sheet)]):
        yield Offer(
            "stabilize", urgent=True, note="Needs a helper, and no roll", fields=(helper_field(sheet, helpers),)
        )
