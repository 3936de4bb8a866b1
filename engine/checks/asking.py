"""The GM asks some of the party for a roll, and each answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from engine.action import Action
from engine.attacks.attack import Attack
from engine.checks.asked_check import OTHER, AskedCheck
from engine.common_fields import D20, MODIFIER, OWED
from engine.context import Context
from engine.dice.damage_sums import checked_damage
from engine.dice.dice import Typed
from engine.dice.throws import Terms, Throw, added, throw
from engine.display import Offer
from engine.fields import Choices, Field, Kind, Values, switch
from engine.outcome import Event, Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import S, Sheet
from engine.text.words import with_sign


@dataclass(frozen=True)
class CheckRoll:
    # None if a typed total does not tell it.
    die: int | None
    terms: Terms = ()
    # Only where the total against the target number does not say.
    passed: bool | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class CheckRules:
    """What a game says about a roll that the GM asks for."""

    # What can be asked for.
    scores: Choices
    # Without this, the game itself says what passes.
    has_target: bool = True
    # What whoever rolls can say. `roll` gets their values.
    fields: tuple[Field, ...] = (D20, MODIFIER)
    roll: Callable[[Any, Context, AskedCheck, Values], CheckRoll]
    # Returns what they will roll, such as "d6 +4".
    hint: Callable[[Any, Context, AskedCheck], str]
    fails_with_no_roll: Callable[[Any, str], bool] = lambda sheet, score: not sheet.conscious
    # Returns the save that an attack calls for, in a game whose attacks have saves.
    save_against: Callable[[Attack], AskedCheck | None] = lambda attack: None


SOMETHING_ELSE = (OTHER, "Something else")


def die_with(die: str, terms: Terms) -> str:
    bonus = added(terms)
    return f"{die} {with_sign(bonus)}" if bonus else die


def d20_checks(*scores: str) -> CheckRules:
    """Returns the rules of a plain d20, plus one of these scores as it stands."""

    def terms(sheet: Sheet, check: AskedCheck) -> Terms:
        return [] if check.score == OTHER else [(check.name, sheet.now(check.score))]

    def roll(sheet: Sheet, context: Context, check: AskedCheck, values: Values) -> CheckRoll:
        thrown = throw(20, values["roll"], context.dice, [*terms(sheet, check), ("modifier", values["modifier"])])
        return CheckRoll(thrown.die, thrown.terms)

    return CheckRules(
        scores=(*((score, score.capitalize()) for score in scores), SOMETHING_ELSE),
        roll=roll,
        hint=lambda sheet, context, check: die_with("d20", terms(sheet, check)),
    )


def check_actions(rules: CheckRules, damage_types: tuple[str, ...]) -> tuple[Action, Action]:
    """Returns the actions of asking and of answering."""

    def ask(sheet: S, context: Context, score: str, name: str, damage: str, **details: Any) -> Outcome[S]:
        if sheet.check and sheet.check.damage:
            raise Refusal(f"{sheet.name}'s {sheet.check.title} is still open: deal its damage or close it first.")
        check = AskedCheck(
            id=0,
            score=score,
            name=(name or "A roll") if score == OTHER else dict(rules.scores)[score],
            damage=checked_damage("The check", damage, damage_types) if damage else "",
            **details,
        )
        sheet = sheet.but(check=numbered(sheet, check), serial=sheet.serial + 1)
        asked = happened(sheet, "check_asked", check=check.title, stakes=check.stakes)
        return asked.then(answer(sheet, context, None)) if rules.fails_with_no_roll(sheet, score) else asked

    def answer(sheet: S, context: Context, seen: int | None, **values: Any) -> Outcome[S]:
        if (save := sheet.save) and not save.thrown and seen == save.check.id:
            roll = rules.roll(sheet, context, save.check, values)
            thrown = Throw(roll.die, list(roll.terms), values["roll"])
            rolled, event = _answered(save.check, roll, values["roll"])
            return Outcome(sheet.but(save=replace(save, check=rolled, thrown=thrown, note=roll.note)), (event,))
        if not (check := sheet.check) or check.answered or seen not in (None, check.id):
            raise Refusal("That roll is not wanted any more.")
        if rules.fails_with_no_roll(sheet, check.score):
            failed = replace(check, answered=True, passed=False)
            return happened(sheet.but(check=failed), "check", check=check.title, passed=False)
        check, event = _answered(check, rules.roll(sheet, context, check, values), values["roll"])
        return Outcome(sheet.but(check=check), (event,))

    def agree(values: Values) -> None:
        if values.get("damage") and rules.has_target and values.get("against") is None:
            raise Refusal("Damage follows a failure, so give a number to beat.", field="against")
        if values.get("half") and not values.get("damage"):
            raise Refusal("Give the damage that a pass halves.", field="damage")

    return (
        Action(
            "ask_check", "Ask for a roll", ask, tuple(_asking_fields(rules)), gm_only=True, several=True, check=agree
        ),
        Action("check", "Answer the GM", answer, (*rules.fields, OWED.but(name="seen"))),
    )


def numbered(sheet: Sheet, check: AskedCheck) -> AskedCheck:
    """Undo takes the serial back too, and a form from before it must not answer another question."""
    return replace(check, id=crc32(f"{sheet.serial} {check.title}".encode()) // 2)


def _asking_fields(rules: CheckRules) -> Iterator[Field]:
    yield Field("score", "Roll", Kind.CHOICE, rules.scores[0][0], choices=rules.scores)
    yield Field("name", "Called", Kind.TEXT, "", placeholder="Perception", only_with=("score", OTHER))
    if rules.has_target:
        yield Field("against", "Against", placeholder="Nothing")
    yield Field("damage", "Damage on a failure", Kind.TEXT, "", placeholder="None")
    yield Field("cause", "From what", Kind.TEXT, "", placeholder="A trap")
    yield switch("half", "Half on a pass")


def _answered(check: AskedCheck, roll: CheckRoll, typed: Typed) -> tuple[AskedCheck, Event]:
    thrown = Throw(roll.die, roll.terms, typed)
    total, passed = thrown.total, roll.passed
    if passed is None and check.against is not None:
        passed = total >= check.against
    facts = thrown.facts | {"total": total, "passed": passed, "note": roll.note}
    return replace(check, answered=True, total=total, passed=passed), {"kind": "check", "check": check.title, **facts}


def check_offers(rules: CheckRules, sheet: Sheet, context: Context) -> list[Offer]:
    """A save comes first, since an attack waits for it."""
    asked = (sheet.save.check if sheet.save else None, sheet.check)
    return [_offer(rules, sheet, context, check) for check in asked if check and not check.answered]


def _offer(rules: CheckRules, sheet: Sheet, context: Context, check: AskedCheck) -> Offer:
    fields, hint = rules.fields, rules.hint(sheet, context, check)
    if check.score == OTHER:
        # Empty, so that its placeholder says what it is.
        modifier = MODIFIER.but(more=False, default=None, placeholder="Mod.")
        fields = tuple(modifier if field is MODIFIER else field for field in fields)
        hint += " and the modifier"
    return Offer("check", "Enter", urgent=True, note=f"{check.title}: {hint}", fields=fields, fixed={"seen": check.id})
