"""The checks that the GM has asked for, with their results so far, as one viewer may see them."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.models import Member
from characters.cards.card import Button
from characters.cards.controls import Controls
from characters.models import with_sheets
from engine.checks.asked_check import AskedCheck
from engine.text.words import signed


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

    @property
    def is_waiting(self) -> bool:
        return not all(answer.result for answer in self.answers)


def check_cards(viewer: Member) -> list[CheckCard]:
    controls, answering = Controls(viewer), viewer.campaign.ruleset.action("check")
    answers: dict[AskedCheck, list[CheckResult]] = defaultdict(list)
    asked = viewer.campaign.characters.filter(details__check__has_key="id")
    for each in with_sheets(viewer.campaign, asked):
        if (check := each.sheet.check) and (viewer.is_gm or each.in_the_party):
            button = controls.button_for(each, answering)
            question = check.question if viewer.is_gm else check.question_for_players
            answers[question].append(CheckResult(each.pk, check.id, each.name, _result(check), check.passed, button))
    return [CheckCard(question.title, question.stakes, given) for question, given in answers.items()]


def _result(check: AskedCheck) -> str:
    total = "" if check.total is None else signed(check.total)
    verdict = {True: "passes", False: "fails", None: ""}[check.passed]
    return " · ".join(filter(None, [total, verdict]))
