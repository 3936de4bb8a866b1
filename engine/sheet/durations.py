"""How long conditions and effects last, and their ending at someone's turn or with healing."""

from collections.abc import Callable, Collection, Iterable
from itertools import filterfalse

from engine.fields import Field, Kind, Values
from engine.outcome import Event, Outcome
from engine.refusal import Refusal
from engine.sheet.lasting import Condition, Effect, Moment, Until
from engine.sheet.sheet import S, Sheet

Lasting = Condition | Effect

_MOMENTS = (
    (Moment.START.value, "a turn starts"),
    (Moment.END.value, "a turn ends"),
    (Moment.HEALED.value, "they are healed"),
)
TURNS = Field("turns", "Turns", low=1, takes_dice=True, placeholder="Until ended")
UNTIL = Field("until", "Or until", Kind.CHOICE, "", choices=_MOMENTS, more=True)
TURN_OF = Field("turn_of", "Whose next turn", Kind.CHARACTER, "", placeholder="Their own", more=True)


def require_one_duration(values: Values) -> None:
    if values.get("turns") and values.get("until"):
        raise Refusal("Give a number of turns or what ends it, but not both.", "conditions", field="turns")
    if values.get("turn_of") and values.get("until") not in (Moment.START, Moment.END):
        raise Refusal("Say whether it ends at the start or the end of that turn.", "conditions", field="until")


def chosen(bearer: Sheet, until: str, turn_of: Sheet | None) -> tuple[Until | None, Event]:
    """Returns what was chosen in the fields `UNTIL` and `TURN_OF`, and the facts of it for an event."""
    if not until:
        return None, {}
    if until == Moment.HEALED:
        return Until(Moment.HEALED), {"until": until}
    whose = turn_of or bearer
    return Until(Moment(until), whose.key), {"until": until, "turn_of": whose.name}


def until_in_words(moment: str, name: str) -> str:
    return "until healed" if moment == Moment.HEALED else f"until the {moment} of {name}'s next turn"


def end_where(sheet: S, is_over: Callable[[Lasting], bool]) -> Outcome[S]:
    if not (sheet.conditions or sheet.effects):
        return Outcome(sheet)
    conditions = list(filter(is_over, sheet.conditions))
    effects = list(filter(is_over, sheet.effects))
    if not conditions and not effects:
        return Outcome(sheet)
    after = sheet.but(
        conditions=tuple(filterfalse(is_over, sheet.conditions)), effects=tuple(filterfalse(is_over, sheet.effects))
    )
    events: list[Event] = [{"kind": "effect_ended", **each.in_an_event} for each in effects]
    for name in dict.fromkeys(each.name for each in conditions):
        stays = {"stays": True} if after.has(name.casefold()) else {}
        events.append({"kind": "condition_ended", "condition": name, **stays})
    return Outcome(after, tuple(events))


def whose_turn(lasting: Lasting) -> int | None:
    """Returns the key of the character with whose next turn it ends, if there is one."""
    return lasting.until.key if lasting.until else None


def waiting_for_a_turn(sheets: Iterable[S]) -> list[S]:
    """Returns those who bear something that ends with a turn of someone's."""
    return [sheet for sheet in sheets if (sheet.conditions or sheet.effects) and any(map(whose_turn, sheet.lasting))]


def turns_start(sheet: S, keys: Collection[int]) -> Outcome[S]:
    """What the start of these characters' turns does to this sheet, which may be anyone's."""

    def marked(lasting: Lasting) -> Lasting:
        if lasting.until and lasting.until.key in keys:
            return lasting.but(until=Until(lasting.until.moment, lasting.until.key, begun=True))
        return lasting

    if not any(whose_turn(each) in keys for each in sheet.lasting):
        return Outcome(sheet)
    sheet = sheet.but(conditions=tuple(map(marked, sheet.conditions)), effects=tuple(map(marked, sheet.effects)))
    return end_where(sheet, lambda each: each.until == Until(Moment.START, whose_turn(each), begun=True))


def turns_end(sheet: S, keys: Collection[int]) -> Outcome[S]:
    """A turn that was under way already is not the next one."""
    return end_where(sheet, lambda each: bool(each.until and each.until.key in keys and each.until.begun))


def turns_missed(sheet: S, has_missed: Callable[[int], bool]) -> Outcome[S]:
    """What waits for a turn does not outlast one that could not be taken."""
    return end_where(sheet, lambda each: (key := whose_turn(each)) is not None and has_missed(key))


def after_healing(before: Sheet, outcome: Outcome[S]) -> Outcome[S]:
    """Ends what lasts until its bearer is healed, if they gained HP or were given healing that they had no room for."""
    after = outcome.sheet
    if not (after.conditions or after.effects):
        return outcome
    if after.hp > before.hp or any(event["kind"] == "healed" and event["amount"] for event in outcome.events):
        return outcome.then(end_where(after, lambda each: each.until == Until(Moment.HEALED)))
    return outcome


def time_passes(sheet: S) -> Outcome[S]:
    """Ends all that is measured in turns."""
    return end_where(sheet, lambda each: each.is_brief)
