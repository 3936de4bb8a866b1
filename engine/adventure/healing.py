"""Between fights, the party uses its healing attacks."""

from engine.attacks.attack import Attack
from engine.fight.fight import Fight
from engine.forecast.board import Board
from engine.forecast.choosing.fighter import repertoire
from engine.forecast.choosing.helping import is_under, would_raise
from engine.forecast.choosing.moves import Move
from engine.forecast.playing import MOST_ROUNDS
from engine.refusal import Refusal
from engine.rest.passing_time import pass_round
from engine.sheet import durations
from engine.sheet.sheet import Sheet

# A cure that costs nothing may also give nothing.
MOST_CURES = 1000


def heal_the_party(board: Board) -> None:
    """Takes a board that holds the party alone, outside any fight."""
    if not _patients(board.fight):
        return
    cures = [(key, move) for key, sheet in board.fight.sheets.items() for move in _cures_of(board.fight, sheet)]
    for _ in range(MOST_CURES):
        if not _cure_someone(board, cures):
            return


def _cures_of(fight: Fight, sheet: Sheet) -> list[Move]:
    moves = repertoire(fight.ruleset, sheet).by_name.values()
    return [each for each in moves if (each.attack.heals or each.attack.revives) and not each.attack.is_rider]


def _patients(fight: Fight) -> list[Sheet]:
    """Returns those who are not conscious, and then those under half their HP, the fewest first."""
    living = [each for each in fight.sheets.values() if not each.dead]
    hurt = [each for each in living if not each.conscious or each.hp < _missing(fight, each)]
    return sorted(hurt, key=lambda each: (each.conscious, each.hp))


def _missing(fight: Fight, sheet: Sheet) -> int:
    return fight.ruleset.sheets.maximum_hp(sheet) - sheet.hp


def _cure_someone(board: Board, cures: list[tuple[int, Move]]) -> bool:
    """Returns False if nobody can do anything for anyone."""
    fight = board.fight
    ready = [(key, move) for key, move in cures if _can_use(fight, fight.sheets[key], move.attack)]
    for patient in _patients(fight):
        if useful := [(key, move) for key, move in ready if _would_help(fight, key, move, patient)]:
            key, move = max(useful, key=lambda each: _rank(fight, fight.sheets[each[0]], each[1], patient))
            targets = _targets(fight, key, move, patient)
            board.attack(key, move.attack, targets)
            if move.attack.ongoing:
                _let_it_run(board, key, move, targets)
            return True
    return False


def _can_use(fight: Fight, healer: Sheet, attack: Attack) -> bool:
    return fight.ruleset.attack_rules.can_attack(healer) and healer.has_ready(attack)


def _would_help(fight: Fight, healer: int, move: Move, sheet: Sheet) -> bool:
    if move.attack.side == "self" and sheet.key != healer:
        return False
    if not sheet.conscious and would_raise(fight, move, sheet):
        return True
    # One that revives is refused on anyone else, even if it also heals.
    if move.attack.revives or not fight.ruleset.attack_rules.affects(move.attack, sheet):
        return False
    try:
        return bool(fight.ruleset.action("heal").rule(sheet, fight.context, amount=1).sheet.hp > sheet.hp)
    except Refusal:
        return False


def _rank(fight: Fight, healer: Sheet, move: Move, patient: Sheet) -> tuple[bool, float, int]:
    """What is free or paid for comes first, then what gives back most, and then the lowest slot."""
    healed = min(move.amount("heals", move.attack.slot), _missing(fight, patient))
    return move.is_free or bool(healer.shots_of(move.attack)), healed, -(move.attack.slot or 0)


def _targets(fight: Fight, healer: int, move: Move, patient: Sheet) -> list[int]:
    """An area reaches as many as it would in a fight, those in most need first."""
    if not move.attack.area:
        return [patient.key]
    living = [each for each in fight.sheets.values() if not each.dead]
    others = [each for each in living if each is not patient and _would_help(fight, healer, move, each)]
    others.sort(key=lambda each: (each.conscious, each.hp >= _missing(fight, each), each.hp))
    return [each.key for each in (patient, *others)][: move.catches(len(living))]


def _let_it_run(board: Board, healer: int, move: Move, targets: list[int]) -> None:
    """Rounds pass for those who bear its effect, until that ends or they are whole."""
    for key in targets:
        for _ in range(MOST_ROUNDS):
            fight, sheet = board.fight, board.fight.sheets[key]
            if not (is_under(move, sheet) and _missing(fight, sheet)):
                break
            board.take(fight.apply(pass_round(fight.ruleset, fight.context, sheet, ())))
        over = durations.end_where(board.fight.sheets[key], lambda each: each.given_by == move.name)
        board.take(board.fight.apply([over]))
    board.take(board.fight.apply([board.fight.ruleset.tactics.after_the_fight(board.fight.sheets[healer])]))
