"""What time gives back: subdual damage by the hour, wounds or HP by the night."""

from rulesets.dice import Cup
from rulesets.osr.sheet import OsrSheet, recovered
from rulesets.play import Outcome, Rate, RestPlan, Table, happened
from rulesets.sheet import Status


def wait(sheet: OsrSheet, hours: int) -> Outcome[OsrSheet]:
    return _told(sheet, _after_hours(sheet, hours), [], 0)


def rest(sheet: OsrSheet, table: Table, days: int, plan: RestPlan) -> tuple[Outcome[OsrSheet], int]:
    cup = Cup.holding(plan.rolls, table.dice)
    after, used = sheet, 0
    while used < days and (after.subdual_hp or after.subdual_wounds or _out_cold(after) or _open_tracks(after, table)):
        after = _after_a_night(_after_hours(after, 24), table, plan.focus, cup)
        used += 1
    return _told(sheet, after, cup.rolled, len(plan.rolls) - len(cup.typed)), used


def mendable(sheet: OsrSheet) -> dict[str, int]:
    return {
        "HP": sheet.hp,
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


def _open_tracks(sheet: OsrSheet, table: Table) -> dict[str, tuple[int, Rate]]:
    """The tracks that a night can go to: what is missing on each, and its rate."""
    tracks = {"wounds": (sheet.wounds, table.wound_rate), "hp": (sheet.max_hp - sheet.hp, table.hp_rate)}
    return {track: (missing, rate) for track, (missing, rate) in tracks.items() if missing and not rate.never}


def _after_a_night(sheet: OsrSheet, table: Table, focus: str, cup: Cup) -> OsrSheet:
    if not (tracks := _open_tracks(sheet, table)):
        return sheet
    wanted = focus or ("wounds" if sheet.conscious else "hp")
    track = wanted if wanted in tracks else next(iter(tracks))
    missing, rate = tracks[track]
    count = {"wounds": "wound_nights", "hp": "hp_nights"}[track]
    nights = getattr(sheet, count) + 1
    if nights < rate.nights:
        return sheet.but(**{count: nights})
    amount = missing if rate.everything else rate.plus + sum(cup(rate.sides) for _ in range(rate.count))
    return recovered(sheet.but(**{count: 0}), **{track: amount})


def _told(before: OsrSheet, after: OsrSheet, rolls: list[int], typed: int) -> Outcome[OsrSheet]:
    if after == before:
        return Outcome(after)
    return happened(
        after,
        "recovered",
        hp=after.hp - before.hp,
        wounds=before.wounds - after.wounds,
        subdual_wounds=before.subdual_wounds - after.subdual_wounds,
        rolls=rolls,
        typed=typed,
    )
