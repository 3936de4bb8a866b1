"""How the forecast plays fifth edition."""

from engine.context import Context
from engine.forecast.tactics import Tactics
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.concentration import end_concentration
from rulesets.fifth.health.rest import may_spend_a_hit_die
from rulesets.fifth.rolls.estimates import ESTIMATES
from rulesets.fifth.sheet import PACK_TACTICS, FifthSheet


def _only_in_the_text(sheet: FifthSheet, text: str) -> list[str]:
    """A creature that was typed in, or imported before 0.5.0, has no list of what was left out."""
    if sheet.left_out:
        return []
    on_the_sheet = {
        "legendary actions": sheet.legendary_actions,
        "lair actions": False,
        "spellcasting": sheet.spells or sheet.spell_dc,
        "regeneration": sheet.regeneration,
        PACK_TACTICS: PACK_TACTICS in sheet.traits,
    }
    # A shapechanger is said to keep its lair actions, whether or not it has any.
    text = text.lower().replace(", lair actions,", "")
    return [name for name, is_there in on_the_sheet.items() if not is_there and name in text]


def _slots_left(sheet: FifthSheet) -> int:
    return sum(each.value for each in sheet.counters if each.slot_level)


def _after_a_rest(sheet: FifthSheet, context: Context) -> str:
    """They spend Hit Dice for as long as they are missing an average roll's worth."""
    average = (sheet.hit_die + 1) / 2 + sheet.modifier("con")
    missing = sheet.maximum(edition_of(context)) - sheet.hp
    return "hit_die" if may_spend_a_hit_die(sheet, context) and missing >= average else ""


TACTICS = Tactics(
    estimates=ESTIMATES,
    costs=lambda before, after: {"spell slots": _slots_left(before) - _slots_left(after)},
    stabilize=lambda helper, sheet: {},
    first_aid_can_wait=lambda sheet: not sheet.failures,
    is_out=lambda sheet: sheet.has("petrified"),
    assumptions=(
        "Helpers stabilize with a Medicine check, once a hero has failed a death save or the fight is decided.",
        "Nobody spends more than one slot in a turn, smites aside. Whoever is Petrified is out of the fight.",
    ),
    only_in_the_text=_only_in_the_text,
    after_the_fight=end_concentration,
    outlasts_a_fight=("petrified",),
    after_a_rest=_after_a_rest,
)
