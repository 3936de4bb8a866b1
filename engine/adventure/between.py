"""What happens between fights, by the table's own rules: the end of one, rests and waits."""

from engine.adventure.adventure import RestStage, WaitStage
from engine.attacks.paying import after_a_rest, lose_shots
from engine.counters.counter import TURN
from engine.counters.spending import refill
from engine.fight import turns
from engine.forecast.board import Board
from engine.forecast.playing import MOST_ROUNDS
from engine.outcome import Outcome
from engine.rest import passing_time
from engine.rest.rules import RestPlan
from engine.sheet import durations
from engine.sheet.sheet import Sheet


def end_the_fight(board: Board) -> None:
    """Ends concentration, what is measured in turns and what attacks gave. What recharges comes back."""
    tactics = board.fight.ruleset.tactics

    def is_over(lasting: durations.Lasting) -> bool:
        return lasting.is_brief or (bool(lasting.given_by) and lasting.name.casefold() not in tactics.outlasts_a_fight)

    def recovered(sheet: Sheet) -> Outcome[Sheet]:
        outcome = durations.end_where(after_a_rest(lose_shots(sheet).sheet, with_uses=False), is_over)
        return outcome.then(refill(outcome.sheet, [TURN]))

    board.take(turns.end(board.fight))
    board.take(board.fight.apply(map(tactics.after_the_fight, board.in_order())))
    board.take(board.fight.apply(recovered(each) for each in board.in_order() if each.of_the_party and not each.dead))


def leave_to_their_fate(board: Board, key: int) -> None:
    """Rounds pass for someone who is dying and whom nobody helps. If that settles nothing, they die."""
    for _ in range(MOST_ROUNDS):
        fight = board.fight
        board.take(fight.apply(passing_time.pass_round(fight.ruleset, fight.context, fight.sheets[key], ())))
        while board.fight.sheets[key].owed:
            board.perform("roll", key)
        if not board.fight.sheets[key].dying:
            return
    board.take(board.fight.apply([Outcome(board.fight.sheets[key].killed())]))


def pass_time(board: Board, stage: RestStage | WaitStage) -> None:
    """Takes a board that holds the party alone, with nobody who stops time."""
    fight, ruleset = board.fight, board.fight.ruleset
    living = [each for each in fight.sheets.values() if not each.dead]
    if isinstance(stage, WaitStage):
        board.take(fight.apply(passing_time.wait(ruleset, fight.context, living, stage.hours).outcomes))
        return
    plans = {each.key: RestPlan(extra=stage.repair) for each in living}
    rested = passing_time.rest(ruleset, fight.context, living, ruleset.rest(stage.kind), stage.nights, plans)
    board.take(fight.apply(rested.outcomes))
    for key in plans:
        while action := ruleset.tactics.after_a_rest(board.fight.sheets[key], fight.context):
            board.perform(action, key)
