"""What the pages show of an OSR+ character, and what they offer to do."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.common_actions import common_offers
from engine.common_fields import AMOUNT
from engine.context import Context
from engine.dice.throws import added
from engine.display import Offer, Pips, Score, Summary
from engine.fields import Field, Kind
from engine.rest.mending import next_gain_in_words
from engine.sheet.helping import helper_field
from engine.sheet.owed import owed_offer
from engine.sheet.scars import scar_offer
from engine.sheet.sheet import SCAR
from engine.text.words import rounds_left, signed
from rulesets.osr.actions import ATTRIBUTE, CRITICAL, SKILL
from rulesets.osr.describing import losses
from rulesets.osr.health import door
from rulesets.osr.health.healing import unhealable
from rulesets.osr.health.wounds import wound_check_terms, wound_rule
from rulesets.osr.rolls.roll_fields import ROLL_FIELDS, TAG
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet

REPORTED = {
    **dict.fromkeys(("ap", "wounds", "subdual_wounds", "penalty", "countdown", "fate", *ATTRIBUTES), int),
    "scars": list[str],
}


def report(sheet: OsrSheet) -> dict[str, Any]:
    stored = {name: getattr(sheet, name) for name in ("ap", "wounds", "subdual_wounds", "countdown", "fate")}
    return stored | {"penalty": -sheet.wounds} | {name: sheet.now(name) for name in ATTRIBUTES}


def summary(sheet: OsrSheet, context: Context) -> Summary:
    return Summary(
        scores=tuple(Score(name.capitalize(), sheet.now(name), getattr(sheet, name)) for name in ATTRIBUTES),
        armor=sheet.ap,
        max_armor=sheet.max_ap,
        pips=tuple(_pips(sheet, context)),
        facts=tuple(_facts(sheet, context)),
        warnings=tuple(_warnings(sheet)),
        peril=_peril(sheet),
        secrets=tuple(_illusions(sheet)),
    )


def _illusions(sheet: OsrSheet) -> Iterator[str]:
    for tally in sheet.illusions:
        if taken := losses(tally.ap, tally.hp, tally.wounds):
            yield f"{tally.name}: {taken}"


def _pips(sheet: OsrSheet, context: Context) -> Iterator[Pips]:
    if not sheet.is_npc:
        penalty = signed(-sheet.wounds) if sheet.wounds else ""
        yield Pips("Wounds", "wound", sheet.wounds, wound_rule(context).limit(sheet), penalty, on_row=True)
    if sheet.subdual_wounds:
        yield Pips("Subdual wounds", "subdual", sheet.subdual_wounds, sheet.subdual_wounds, on_row=True)
    if sheet.fate or sheet.max_fate:
        yield Pips("Fate", "fate", sheet.fate, max(sheet.fate, sheet.max_fate))


def _facts(sheet: OsrSheet, context: Context) -> Iterator[tuple[str, str]]:
    facts = (
        ("Penalty", sheet.wounds, f"{signed(-sheet.wounds)} to every check"),
        ("Subdual damage", sheet.subdual_hp, f"{sheet.subdual_hp} HP, back at 1 an hour"),
        ("Armor soak", sheet.armor_soak, str(sheet.armor_soak)),
        ("Natural soak", sheet.soak, str(sheet.soak)),
        ("Armor needs", sheet.armor_mighty, f"Mighty {sheet.armor_mighty}"),
        ("Wounds next heal", sheet.wound_nights, next_gain_in_words(context.rates["wounds"], sheet.wound_nights)),
        ("HP next come back", sheet.hp_nights, next_gain_in_words(context.rates["hp"], sheet.hp_nights)),
    )
    return ((label, text) for label, matters, text in facts if matters)


def _warnings(sheet: OsrSheet) -> Iterator[str]:
    for name in ATTRIBUTES:
        if not sheet.now(name):
            spells = "no spells, and " if name == "smart" else ""
            yield f"{name.capitalize()} 0: {spells}no skill bonus or tactics with it."
    if sheet.max_ap and sheet.armor_too_heavy:
        yield f"Armor too heavy: its AP and soak do nothing below Mighty {sheet.armor_mighty}."


def _peril(sheet: OsrSheet) -> str:
    if not sheet.door:
        return ""
    return f"{rounds_left(sheet.door.countdown)} {door.past_help(sheet)}".strip()


def offers(sheet: OsrSheet, context: Context, others: Sequence[OsrSheet]) -> Iterator[Offer]:
    if sheet.dead:
        return
    savable = not door.past_help(sheet)
    if sheet.dying and savable:
        yield from _stabilize(sheet, others)
        if sheet.fate:
            yield Offer("fate", f"Spend a fate point ({sheet.fate})", urgent=True)
    if savable and not sheet.conscious:
        yield Offer("revive", urgent=sheet.dying)
    if sheet.owed:
        yield _owed(sheet, context)
    for tally in sheet.illusions:
        yield Offer("disbelieve", f"Disbelieve {tally.name}", urgent=sheet.dying, fixed={"illusion": tally.name})
    useful = {
        "heal": not unhealable(sheet, context),
        "mend": sheet.wounds and not sheet.dying,
        "repair": sheet.ap < sheet.max_ap,
        "spend_fate": sheet.fate and not sheet.dying,
        "give_fate": not sheet.is_npc,
        "refresh_fate": sheet.fate < sheet.max_fate,
        "scar": not sheet.is_npc,
    }
    yield from (Offer(action) for action, offered in useful.items() if offered)
    for action, has_points in (("drain", sheet.now), ("restore", sheet.lost)):
        if attributes := tuple(choice for choice in ATTRIBUTE.choices if has_points(choice[0])):
            yield Offer(action, fields=(ATTRIBUTE.but(choices=attributes), AMOUNT))
    yield from common_offers(sheet)


def _stabilize(sheet: OsrSheet, others: Sequence[OsrSheet]) -> Iterator[Offer]:
    helpers = [other for other in others if not door.cannot_help(other, sheet)]
    if not helpers:
        return
    helpers.sort(key=lambda helper: helper.wounds - helper.now("smart"))
    fields = (
        helper_field(sheet, helpers),
        ATTRIBUTE.but(default="smart"),
        SKILL,
        *_roll_fields(helpers),
        CRITICAL,
    )
    yield Offer("stabilize", urgent=True, note=f"Target number {door.target_number(sheet)}", fields=fields)


def _owed(sheet: OsrSheet, context: Context) -> Offer:
    if sheet.owed[0].kind == SCAR:
        return scar_offer(sheet, context)
    terms, target = wound_check_terms(sheet.owed[0], context)
    bonus = added(terms)
    return owed_offer(sheet, _roll_fields([sheet]), f": d6 {'−' if bonus < 0 else '+'} {abs(bonus)} against {target}")


def _roll_fields(rollers: Sequence[OsrSheet]) -> tuple[Field, ...]:
    tags = tuple((tag, f"{tag} ({roller.name})") for roller in rollers for tag in roller.tags)
    fields = tuple(field for field in ROLL_FIELDS if field is not TAG)
    return (*fields, TAG.but(kind=Kind.CHOICE, choices=tags)) if tags else fields
