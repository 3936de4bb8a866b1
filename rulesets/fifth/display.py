"""What the pages show of a fifth-edition character, and what they offer to do."""

from collections.abc import Iterator, Sequence

from engine.common_actions import common_offers
from engine.common_fields import D20, MODIFIER
from engine.context import Context
from engine.dice.percent import percent
from engine.display import Offer, Pips, Score, Summary
from engine.fields import Field, switch
from engine.rest.mending import next_gain_in_words
from engine.rest.rates import Rate
from engine.sheet.helping import helper_field
from engine.sheet.owed import owed_offer
from engine.sheet.scars import scar_offer
from engine.sheet.sheet import SCAR
from engine.text.words import listed, signed, with_sign
from rulesets.fifth.budget import CHALLENGES, xp_of
from rulesets.fifth.editions import Edition, edition_of
from rulesets.fifth.fields import regeneration_as_text
from rulesets.fifth.health.dying import TARGET, can_be_woken, medicine_test, owed_test
from rulesets.fifth.health.harm import SAVES_NEEDED
from rulesets.fifth.health.rest import hit_dice_in_words, may_spend_a_hit_die
from rulesets.fifth.rolls import d20
from rulesets.fifth.rolls.odds import able_helpers, chance_to_live
from rulesets.fifth.sheet import ABILITIES, CONCENTRATION, DEADLY_EXHAUSTION, REPEAT_SAVE, FifthSheet
from rulesets.fifth.spells.editing import casting_in_words, is_a_caster, spell_offers

AUTOMATIC = switch("automatic", "A kit or a spell: no roll", replaces_die=True)

_EXHAUSTION_STEPS = (
    "disadvantage on checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half the maximum HP",
    "no moving",
)


def summary(sheet: FifthSheet, context: Context) -> Summary:
    edition = edition_of(context)
    return Summary(
        scores=tuple(_score(sheet, name) for name in ABILITIES),
        armor=sheet.temp_hp,
        armor_name="temporary HP",
        tags=tuple(_tags(sheet, edition)),
        pips=tuple(_pips(sheet)),
        facts=tuple(_facts(sheet, context)),
        warnings=(_exhaustion(sheet, edition),) if sheet.exhaustion and not sheet.dead else (),
        peril=_peril(sheet, context) if sheet.dying else "",
    )


def _peril(sheet: FifthSheet, context: Context) -> str:
    if not all(effect.is_predictable for effect in sheet.effects):
        return "Their chances depend on their effects."
    return f"Lives {percent(chance_to_live(sheet, context))} of the time with no help."


def _score(sheet: FifthSheet, name: str) -> Score:
    modifier, save = sheet.modifier(name), getattr(sheet, f"{name}_save")
    note = with_sign(modifier) if save == modifier else f"{with_sign(modifier)}, save {with_sign(save)}"
    return Score(name.upper(), getattr(sheet, name), getattr(sheet, name), note)


def _tags(sheet: FifthSheet, edition: Edition) -> Iterator[str]:
    is_enemy = not sheet.of_the_party
    if edition.has_bloodied and is_enemy and sheet.conscious and sheet.hp * 2 <= sheet.maximum(edition):
        yield "Bloodied"
    if sheet.concentrating:
        yield f"Concentrating: {sheet.concentrating}"
    if sheet.rising:
        yield "Will rise"
    elif sheet.regeneration_stopped and not sheet.dead:
        yield "Regeneration stopped"
    if sheet.exhaustion and not sheet.dead:
        yield f"Exhaustion {sheet.exhaustion}"


def _pips(sheet: FifthSheet) -> Iterator[Pips]:
    if sheet.dying:
        yield Pips("Successes", "success", sheet.successes, SAVES_NEEDED, on_row=True, shown_empty=True)
        yield Pips("Failures", "failure", sheet.failures, SAVES_NEEDED, on_row=True, shown_empty=True)
    if not sheet.is_npc:
        yield Pips(f"Hit Dice (d{sheet.hit_die})", "die", sheet.hit_dice, sheet.level)
    if sheet.exhaustion:
        yield Pips("Exhaustion", "wound", sheet.exhaustion, DEADLY_EXHAUSTION)


def _facts(sheet: FifthSheet, context: Context) -> Iterator[tuple[str, str]]:
    long_rest = Rate(context.settings["long_rest_nights"], everything=True)
    facts = (
        ("Concentrating on", sheet.concentrating, sheet.concentrating),
        ("Class", sheet.class_name, sheet.class_name.capitalize()),
        ("Level", not sheet.is_npc and not sheet.challenge, str(sheet.level)),
        ("Challenge", sheet.challenge, dict(CHALLENGES).get(sheet.challenge, "")),
        ("XP", xp_of(sheet) is not None, f"{xp_of(sheet) or 0:,}"),
        ("Initiative", True, with_sign(sheet.initiative_bonus)),
        ("Spells", is_a_caster(sheet), casting_in_words(sheet)),
        ("Kind", sheet.kind != "humanoid", sheet.kind),
        ("Traits", sheet.traits, ", ".join(sheet.traits)),
        ("Regenerates", sheet.regeneration, regeneration_as_text(sheet.regeneration) if sheet.regeneration else ""),
        ("Resists", sheet.resist, ", ".join(sheet.resist)),
        ("Immune to", sheet.immune, ", ".join(sheet.immune)),
        ("Vulnerable to", sheet.vulnerable, ", ".join(sheet.vulnerable)),
        ("Withered", sheet.withered, f"{sheet.withered} of {sheet.max_hp} HP, until a long rest"),
        ("Long rest ends", sheet.nights, next_gain_in_words(long_rest, sheet.nights)),
    )
    return ((label, text) for label, matters, text in facts if matters)


def _exhaustion(sheet: FifthSheet, edition: Edition) -> str:
    level = sheet.exhaustion
    if edition.exhaustion_in_steps:
        return f"Exhaustion {level}: {listed(_EXHAUSTION_STEPS[:level])}."
    return (
        f"Exhaustion {level}: {signed(-edition.exhaustion_penalty * level)} on every d20, and {5 * level} feet slower."
    )


def offers(sheet: FifthSheet, context: Context, others: Sequence[FifthSheet]) -> Iterator[Offer]:
    if sheet.dead:
        yield Offer("raise")
        return
    if sheet.owed:
        yield _owed(sheet, context)
    if (sheet.dying or can_be_woken(sheet)) and (helpers := able_helpers(sheet, context, others)):
        yield _first_aid(sheet, context, helpers)
    if may_spend_a_hit_die(sheet, context):
        yield from _hit_dice(sheet)
    useful = {
        "heal": True,
        "temp": True,
        "concentrate": sheet.is_alert,
        "drop": sheet.concentrating,
        "exhaust": "exhaustion" not in sheet.immune,
        "wither": True,
        "scar": context.settings["scars"] and not sheet.is_npc,
    }
    yield from (Offer(action) for action, offered in useful.items() if offered)
    yield from common_offers(sheet)
    yield from spell_offers(sheet)


def _owed(sheet: FifthSheet, context: Context) -> Offer:
    owed = sheet.owed[0]
    if owed.kind == SCAR:
        return scar_offer(sheet, context)
    test = owed_test(sheet, context, owed)
    subject = ""
    if owed.kind == CONCENTRATION:
        subject = f" for {sheet.concentrating}"
    elif owed.kind == REPEAT_SAVE:
        subject = f" of {owed.facts['ability'].upper()} to end {owed.facts['name']}"
    hint = f"{subject}: {test.in_words} against {test.against}{test.edge_in_words}"
    return owed_offer(sheet, _roll_fields([test]), hint)


def _first_aid(sheet: FifthSheet, context: Context, helpers: Sequence[FifthSheet]) -> Offer:
    tests = [medicine_test(helper, context) for helper in helpers]
    fields = (helper_field(sheet, helpers), *_roll_fields(tests), AUTOMATIC)
    label = "Stabilize" if sheet.dying else "Wake"
    return Offer("stabilize", label, urgent=sheet.dying, note=f"Medicine against {TARGET}", fields=fields)


def _roll_fields(tests: Sequence[d20.Test]) -> tuple[Field, ...]:
    """Where it depends on who rolls, the choice is left to the rules."""
    if all(test.edge < 0 for test in tests):
        return D20, MODIFIER, d20.EDGE.but(default="disadvantage", more=False)
    return d20.ROLL_FIELDS


def _hit_dice(sheet: FifthSheet) -> Iterator[Offer]:
    die = f"d{sheet.hit_die}"
    note = f"Short rest: {hit_dice_in_words(sheet.hit_dice)} left, each {die} {with_sign(sheet.modifier('con'))}"
    yield Offer("hit_die", urgent=True, note=note, fields=(D20.but(placeholder=die),))
    yield Offer("keep_hit_dice", urgent=True)
