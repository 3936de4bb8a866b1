"""Who needs help, and whom a healing or reviving attack can give it to."""

from engine.fight.fight import Fight
from engine.forecast.board import Board
from engine.forecast.choosing.fighter import Fighter
from engine.forecast.choosing.moves import Move
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet


def patients(board: Board) -> list[Sheet]:
    """Returns the dying heroes, or with none, those who are stable or unconscious."""
    down = [each for each in board.lying(of_the_party=True) if each.role is Role.HERO and not each.conscious]
    return [each for each in down if each.dying] or down


def would_raise(fight: Fight, move: Move, sheet: Sheet) -> bool:
    """Returns whether it would do anything for someone who is not conscious. The rules are asked."""
    attack, ruleset = move.attack, fight.ruleset
    if not (move.is_a_cure and ruleset.attack_rules.affects(attack, sheet)) or is_under(move, sheet):
        return False
    name, values = ("revive", {}) if attack.revives else ("heal", {"amount": 1})
    try:
        return ruleset.action(name).rule(sheet, fight.context, **values).sheet.status is not sheet.status
    except Refusal:
        return False


def is_under(move: Move, sheet: Sheet) -> bool:
    """Whether they bear its ongoing effect already."""
    return move.attack.ongoing and any(each.given_by == move.name for each in sheet.effects)


def best_cure(
    board: Board, helper: Fighter, when: str, patient: Sheet, *, slot: bool
) -> tuple[Move, int | None] | None:
    """Returns the one that gives back most HP, and the lowest level that pays for it. `slot`: one may be spent."""
    fight, best, most = board.fight, None, -1.0
    for move in helper.profile.repertoire.cures[when]:
        levels = helper.levels_for(move) if slot or not move.attack.slot else []
        if levels and would_raise(fight, move, patient):
            friends = (*board.standing(of_the_party=True), *board.lying(of_the_party=True))
            others = sorted((each.max_hp - each.hp for each in friends if each is not patient), reverse=True)
            missing = [patient.max_hp, *others[: move.catches(len(friends)) - 1]]
            healed = sum(min(move.amount("heals", levels[0]), each) for each in missing)
            if healed > most:
                best, most = (move, levels[0]), healed
    return best
