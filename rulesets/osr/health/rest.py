"""What time gives back: subdual damage by the hour, wounds or HP by the night."""

from engine.context import Context
from engine.dice.dice import TypedDice
from engine.fields import Field, Kind
from engine.outcome import Outcome, happened
from engine.rest.mending import dice_for_the_log, mend, nights_to_a_gain
from engine.rest.rates import Rate, rates_in_words
from engine.rest.rules import Rest, RestPlan
from engine.sheet.sheet import Status
from rulesets.osr.health.healing import repair
from rulesets.osr.sheet import OsrSheet, recovered
from rulesets.standard import HP_RATE, WOUND_RATE

RATES = (WOUND_RATE, HP_RATE)


def wait(sheet: OsrSheet, context: Context, hours: int) -> Outcome[OsrSheet]:
    return _outcome(sheet, _after_hours(sheet, hours), [], 0)


def rest(sheet: OsrSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[OsrSheet], int]:
    dice = TypedDice(plan.rolls, context.dice)
    after, used = sheet, 0
    while used < days and _rest_would_help(after, context):
        after, nights = _after_nights(after, context, plan.focus, days - used, dice)
        used += nights
    outcome = _outcome(sheet, after, dice.results, dice.typed_count)
    if plan.extra and _repair_offer(after):
        return outcome.then(repair(after, context, after.max_ap)), max(used, 1)
    return outcome, used


def _repair_offer(sheet: OsrSheet) -> str:
    """Rest alone mends no armor, but the GM may grant that someone did."""
    return "Repair armor" if sheet.ap < sheet.max_ap else ""


def _rest_would_help(sheet: OsrSheet, context: Context) -> bool:
    return bool(sheet.subdual_hp or sheet.subdual_wounds or _out_cold(sheet) or _open_tracks(sheet, context))


def _hint(context: Context) -> str:
    hint = f"{rates_in_words(RATES, context.rates)}. A night goes to one or the other."
    if _takes_dice(context):
        hint += " Type each one's dice in the order rolled; the app rolls the rest."
    return hint


def _takes_dice(context: Context) -> bool:
    return any(rate.has_dice for rate in context.rates.values())


_FOCUS = Field(
    "focus",
    "Nights go to",
    Kind.CHOICE,
    "",
    choices=(("wounds", "Wounds first"), ("hp", "HP first")),
    placeholder="As needed",
)
NIGHTS_OF_REST = Rest(
    "rest",
    "Rest",
    rest,
    focus=_FOCUS,
    extra=_repair_offer,
    repair="Repair armor",
    takes_dice=_takes_dice,
    hint=_hint,
)


def mendable(sheet: OsrSheet) -> dict[str, int]:
    return {
        "HP": sheet.hp,
        "AP": sheet.ap,
        "Wounds": sheet.wounds,
        "Subdual wounds": sheet.subdual_wounds,
        "Nights toward wounds": sheet.wound_nights,
        "Nights toward HP": sheet.hp_nights,
    }


def _after_hours(sheet: OsrSheet, hours: int) -> OsrSheet:
    hp = min(hours, sheet.subdual_hp)
    wounds = min(hours - hp, sheet.subdual_wounds)
    sheet = recovered(sheet.but(subdual_hp=sheet.subdual_hp - hp, subdual_wounds=sheet.subdual_wounds - wounds), hp=hp)
    if wounds and not sheet.subdual_wounds and not sheet.hp and sheet.status is Status.UNCONSCIOUS:
        return sheet.but(status=Status.VULNERABLE)
    return sheet.but(status=Status.STANDING) if _out_cold(sheet) else sheet


def _out_cold(sheet: OsrSheet) -> bool:
    """Only the GM's word knocks out someone with HP, who might then have none to gain and wake by."""
    return sheet.status is Status.UNCONSCIOUS and sheet.hp > 0


def _open_tracks(sheet: OsrSheet, context: Context) -> dict[str, tuple[int, Rate]]:
    """Returns the tracks that a night can go to: what is missing on each, and its rate."""
    tracks = {"wounds": (sheet.wounds, context.rates["wounds"]), "hp": (sheet.max_hp - sheet.hp, context.rates["hp"])}
    return {track: (missing, rate) for track, (missing, rate) in tracks.items() if missing and not rate.never}


def _after_nights(sheet: OsrSheet, context: Context, focus: str, most: int, dice: TypedDice) -> tuple[OsrSheet, int]:
    """Plays a day and its night, and with them all that follow in the same way. Returns how many that made."""
    sheet = _after_hours(sheet, 24)
    if subdual := sheet.subdual_hp or sheet.subdual_wounds:
        # The day on which it runs out may wake them, or end the rest.
        most = min(most, 1 + (subdual - 1) // 24)
    if not (tracks := _open_tracks(sheet, context)):
        nights = most if subdual else 1
        return _after_hours(sheet, 24 * (nights - 1)), nights
    wanted = focus or ("wounds" if sheet.conscious else "hp")
    track = wanted if wanted in tracks else next(iter(tracks))
    missing, rate = tracks[track]
    if track == "hp":
        most = min(most, _like_nights_for_hp(sheet, rate, most))
    count = {"wounds": "wound_nights", "hp": "hp_nights"}[track]
    mended = mend(rate, missing, getattr(sheet, count), most, dice)
    sheet = _after_hours(sheet, 24 * (mended.nights_used - 1)).but(**{count: mended.nights_banked})
    return recovered(sheet, **{track: mended.amount}), mended.nights_used


def _like_nights_for_hp(sheet: OsrSheet, rate: Rate, most: int) -> int:
    """Returns how many nights can go to HP before what they give could change how the next one goes."""
    first = nights_to_a_gain(rate, sheet.hp_nights)
    if not sheet.conscious:
        # HP wake them, and then their nights may go to wounds.
        return first
    if sheet.subdual_hp:
        # HP from a night can take the place of those that the hours would have given back.
        largest_gain = int(rate.amount.bounds[1]) if rate.amount else sheet.max_hp
        return max(first, sheet.subdual_hp // (24 + largest_gain))
    return most


def _outcome(before: OsrSheet, after: OsrSheet, rolls: list[int], typed: int) -> Outcome[OsrSheet]:
    if after == before:
        return Outcome(after)
    return happened(
        after,
        "recovered",
        hp=after.hp - before.hp,
        wounds=before.wounds - after.wounds,
        subdual_wounds=before.subdual_wounds - after.subdual_wounds,
        **dice_for_the_log(rolls),
        typed=typed,
    )
