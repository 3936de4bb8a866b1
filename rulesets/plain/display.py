"""What the pages show of a character with plain hit points, and the events in words."""

from collections.abc import Iterator, Sequence

from engine.common_actions import common_offers
from engine.context import Context
from engine.display import Line, Offer, Summary
from engine.outcome import Event
from engine.rest.mending import more_dice_in_words, next_gain_in_words
from engine.rest.recovery import nights_in_words, nights_to_heal
from engine.sheet.helping import stabilize_offers
from engine.sheet.scars import scar_offer
from engine.text.describing import public_line, source
from engine.text.words import rounds_left
from rulesets.plain.sheet import PlainSheet


def summary(sheet: PlainSheet, context: Context) -> Summary:
    nights = ("HP next come back", next_gain_in_words(context.rates["hp"], sheet.hp_nights))
    return Summary(
        scores=(),
        facts=(nights,) if sheet.hp_nights else (),
        peril=rounds_left(sheet.countdown) if sheet.countdown else "",
    )


def time_to_recover(sheet: PlainSheet, context: Context) -> str:
    return nights_in_words(nights_to_heal((sheet.max_hp - sheet.hp, context.rates["hp"], sheet.hp_nights)))


def offers(sheet: PlainSheet, context: Context, others: Sequence[PlainSheet]) -> Iterator[Offer]:
    if sheet.dead:
        yield Offer("raise")
        return
    yield from stabilize_offers(sheet, others)
    if sheet.owed:
        yield scar_offer(sheet, context)
    yield Offer("heal")
    if context.settings["scars"] and not sheet.is_npc:
        yield Offer("scar")
    yield from common_offers(sheet)


def describe(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit", "amount": amount, "hp": hp, "countdown": countdown}:
            loss = f"{hp} HP" if hp else ""
            if countdown:
                loss = f"countdown {countdown}"
            return Line(
                f"{name} takes {amount}{source(event)}.",
                loss.capitalize() if countdown else "",
                for_players=f"{name} is hit.",
                brief=loss,
                damage=min(hp, amount),
            )
        case {"kind": "countdown", "left": left}:
            return Line(f"{name}'s countdown is {left}.", tone="harm")
        case {"kind": "raised"}:
            return public_line(f"{name} is raised from the dead.")
        case {"kind": "rested", "hp": hp, "rolls": rolls}:
            working = f"Dice: {', '.join(map(str, rolls))}{more_dice_in_words(event)}" if rolls else ""
            return Line(f"{name} regains {hp} HP." if hp else f"{name} rests.", working)
    return None
