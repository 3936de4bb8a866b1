"""Rules that the games share: ongoing effects, owed rolls, NPCs going down, and the passing of time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rulesets.conditions import CONDITION_ACTIONS, timed_conditions_lapse, turn_starts
from rulesets.display import Offer
from rulesets.fields import OWED, Field, Kind
from rulesets.interface import Action, Values
from rulesets.play import Outcome, Refusal, S, happened
from rulesets.sheet import Effect, Owed, Role, Sheet, Status
from rulesets.words import counted, listed

# The label of the one owed roll that can wait, as events store it.
SCAR_ROLL = "scar roll"


def hp_taken(sheet: Sheet, amount: int) -> int:
    """What damage takes from someone who stops at 0 HP."""
    return sheet.hp if sheet.role is Role.MINION else min(amount, sheet.hp)


def downed(sheet: S, *, spared: bool) -> S:
    """An NPC or minion at 0 HP."""
    return sheet.but(status=Status.UNCONSCIOUS) if spared else sheet.killed()


def oldest_owed(sheet: S, seen: int | None) -> tuple[Owed, S]:
    """The roll to answer, and the sheet without it. `seen` is the roll that the page showed."""
    if not sheet.owed:
        raise Refusal(f"{sheet.name} owes no roll.", "owed")
    if seen not in (None, sheet.owed[0].id):
        raise Refusal("That roll has been answered already.", "owed")
    return sheet.owed[0], sheet.but(owed=sheet.owed[1:])


def dismiss(sheet: S, table: object, owed: int | None) -> Outcome[S]:
    roll, sheet = oldest_owed(sheet, owed)
    return happened(sheet, "dismissed", roll=roll.label)


def add_effect(sheet: S, table: object, name: str, turns: int, damage: int | None, heal: int | None) -> Outcome[S]:
    effect = Effect(sheet.serial, name, damage or heal or 0, heal is not None, turns)
    sheet = sheet.but(effects=(*sheet.effects, effect), serial=sheet.serial + 1)
    return happened(sheet, "effect", effect=name, amount=effect.amount, heals=effect.heals, turns=turns)


def end_effect(sheet: S, table: object, effect: int) -> Outcome[S]:
    for ending in sheet.effects:
        if ending.id == effect:
            left = tuple(other for other in sheet.effects if other is not ending)
            return happened(sheet.but(effects=left), "effect_ended", effect=ending.name)
    raise Refusal("That effect has ended already.", "effects")


def run_effects(sheet: S, harm: Callable[[S, int], Outcome[S]], heal: Callable[[S, int], Outcome[S]]) -> Outcome[S]:
    """The start of a turn: all harm, then all healing, each oldest first."""
    left = tuple(replace(effect, turns=effect.turns - 1) for effect in sheet.effects if effect.turns > 1)
    outcome = Outcome(turn_starts(sheet).but(effects=left))
    for effect in sorted(sheet.effects, key=lambda effect: effect.heals):
        if outcome.sheet.dead:
            break
        with suppress(Refusal):
            step = (heal if effect.heals else harm)(outcome.sheet, effect.amount)
            outcome = outcome.then(Outcome(step.sheet, tuple(e | {"source": effect.name} for e in step.events)))
    return outcome


def effects_lapse(sheet: S) -> Outcome[S]:
    events = tuple({"kind": "effect_ended", "effect": effect.name} for effect in sheet.effects)
    return Outcome(sheet, events).then(timed_conditions_lapse(sheet.but(effects=())))


def unsettled(sheets: Iterable[Sheet]) -> str:
    """Who keeps time from passing, and why. A scar can wait."""
    reasons = []
    for sheet in sheets:
        checks = [roll for roll in sheet.owed if roll.kind != "scar"]
        if sheet.dying:
            reasons.append(f"{sheet.name} is dying")
        elif checks:
            reasons.append(f"{sheet.name} owes a {checks[0].label}")
    return listed(reasons)


def common_offers(sheet: Sheet) -> Iterator[Offer]:
    yield Offer("damage")
    yield Offer("condition")
    for condition in sheet.conditions:
        yield Offer("end_condition", f"End {condition.name}", fixed={"condition": condition.id})
    yield Offer("effect")
    for effect in sheet.effects:
        yield Offer("end_effect", f"End {effect.name}", fixed={"effect": effect.id})
    for roll in sheet.owed[:1]:
        yield Offer("dismiss", f"Dismiss the {roll.label}", fixed={"owed": roll.id})


def owed_offer(sheet: Sheet, fields: tuple[Field, ...], hint: str = "") -> Offer:
    roll, waiting = sheet.owed[0], len(sheet.owed) - 1
    note = f"Owes a {roll.label}{hint}" + (f" ({counted(waiting, 'more roll')} after it)" if waiting else "")
    return Offer("roll", "Enter", urgent=True, note=note, fields=fields, fixed={"owed": roll.id})


def _damage_or_healing(values: Values) -> None:
    if (values.get("damage") is None) == (values.get("heal") is None):
        raise Refusal("An effect needs either damage or healing, and not both.", "effects", field="damage")


_EFFECT = (
    Field("name", "Name", Kind.TEXT, required=True, placeholder="Bleeding"),
    Field("turns", "Turns", required=True, low=1, takes_dice=True),
    Field("damage", "Damage each turn"),
    Field("heal", "Or healing each turn"),
)

COMMON_ACTIONS = (
    Action("effect", "Add an effect", add_effect, _EFFECT, gm_only=True, check=_damage_or_healing),
    Action("end_effect", "End an effect", end_effect, (OWED.but(name="effect", required=True),), gm_only=True),
    Action("dismiss", "Dismiss the roll", dismiss, (OWED,), gm_only=True),
    *CONDITION_ACTIONS,
)
