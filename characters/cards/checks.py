"""The checks that the GM has asked for, with their results so far, as one viewer may see them."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Q

from campaign.models import Member
from characters.cards.card import Button
from characters.cards.controls import Controls
from characters.models import Character, with_sheets
from engine.checks.asked_check import AskedCheck
from engine.checks.held_attack import HeldAttack
from engine.text.words import listed, signed


@dataclass(frozen=True)
class CheckResult:
    # The character's, and the check's on their sheet.
    id: int
    check_id: int
    name: str
    # Empty until they have rolled.
    result: str
    passed: bool | None
    button: Button | None


@dataclass(frozen=True)
class CheckCard:
    title: str
    # For the GM alone: the damage that follows.
    stakes: str
    answers: list[CheckResult]
    # For the GM alone: the id of whoever's attack waits for these saves, and that attack's on their sheet.
    held: tuple[int, int] | None = None

    @property
    def id(self) -> str:
        if self.held:
            return f"held-{self.held[0]}"
        return f"{self.answers[0].id}-{self.answers[0].check_id}"

    @property
    def is_waiting(self) -> bool:
        return not all(answer.result for answer in self.answers)


def check_cards(viewer: Member) -> list[CheckCard]:
    """Attacks that wait for saves come first. To a player, such a save is a check like any other."""
    has_any = Q(details__check__has_key="id") | Q(details__save__has_key="holder") | Q(details__held__has_key="id")
    found = with_sheets(viewer.campaign, viewer.campaign.characters.filter(has_any))
    known, controls = [each for each in found if viewer.is_gm or each.in_the_party], Controls(viewer)
    questions: dict[AskedCheck, list[CheckResult]] = defaultdict(list)
    saves: dict[int, list[Character]] = defaultdict(list)
    for each in known:
        if save := each.sheet.save:
            saves[save.holder].append(each)
        if check := each.sheet.check:
            question = check.question if viewer.is_gm else check.question_for_players
            questions[question].append(_answer(controls, each, check))
    if viewer.is_gm:
        cards = [_held_card(controls, each, each.sheet.held, saves[each.pk]) for each in known if each.sheet.held]
    else:
        cards = [_saves_card(controls, asked) for asked in saves.values()]
    return cards + [CheckCard(question.title, question.stakes, given) for question, given in questions.items()]


def _saves_card(controls: Controls, asked: list[Character]) -> CheckCard:
    checks = [(each, each.sheet.save.check) for each in asked if each.sheet.save]
    title = listed(list(dict.fromkeys(check.title for _, check in checks)))
    return CheckCard(title, "", [_answer(controls, each, check) for each, check in checks])


def _held_card(controls: Controls, holder: Character, held: HeldAttack, asked: list[Character]) -> CheckCard:
    card = _saves_card(controls, asked)
    return replace(card, title=f"{holder}'s {held.name} waits for saves", held=(holder.pk, held.id))


def _answer(controls: Controls, character: Character, check: AskedCheck) -> CheckResult:
    offer = controls.offer_of(character, controls.ruleset.action("check"), {"seen": str(check.id)})
    button = controls.button(offer, character, ()) if offer else None
    return CheckResult(character.pk, check.id, character.name, _result(check), check.passed, button)


def _result(check: AskedCheck) -> str:
    total = "" if check.total is None else signed(check.total)
    verdict = {True: "passes", False: "fails", None: ""}[check.passed]
    return " · ".join(filter(None, [total, verdict]))
