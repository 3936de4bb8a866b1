"""An encounter as one viewer may see it."""

from dataclasses import dataclass

from campaign.models import Member
from characters.cards import Card, CardBuilder
from combat.models import Combatant, Encounter, State
from combat.models.stored_fight import load_fight
from combat.stat_block import StatBlock, stat_block
from engine.display import Budget
from engine.fields import Field
from engine.initiative import awaited_dice
from engine.sheet import Status


@dataclass(frozen=True)
class Row:
    id: int
    card: Card
    initiative: float | None
    acting: bool
    delaying: bool = False
    may_delay: bool = False
    # It shows how they stood at the end, so it has no controls.
    ended: bool = False
    shows_initiative: bool = True


@dataclass(frozen=True)
class FightCard:
    id: int
    name: str
    state: str
    round: int
    turn_version: int
    # The campaign's clock, or the day on which it ended.
    when: str
    rows: list[Row]
    # Dead NPCs and minions, folded away.
    slain: list[Row]
    # The acting combatant is hidden from this viewer.
    gms_turn: bool
    rolls_initiative: bool
    asks_initiative: bool
    dice_wanted: list[Field]
    # Just after the end: those who are still dying or owe a roll, as they stand now.
    unsettled: list[Card]
    # For the GM of a prepared fight, in a game that has one.
    budget: Budget | None
    # For the GM, once anyone in it has an attack.
    has_forecast: bool
    stat_block: StatBlock | None
    notes: str
    cards: CardBuilder


def fight_card(viewer: Member, encounter: Encounter) -> FightCard:
    everyone = encounter.order()
    order = [each for each in everyone if viewer.is_gm or not (each.character.is_secret or each.unseen)]
    cards = CardBuilder(viewer, [each.character for each in order])
    ended = encounter.state == State.ENDED
    # Only the GM of a running fight is offered what depends on the rules of turns.
    fight = load_fight(encounter, everyone) if viewer.is_gm and encounter.state == State.RUNNING else None
    others_to_act = fight is not None and fight.next_to_act() is not None
    rows, slain = list[Row](), list[Row]()
    for each in order:
        row = _ended_row(cards, each) if ended else _row(cards, encounter, each, others_to_act)
        if each.character.sheet.is_npc and row.card.status == Status.DEAD and not row.acting:
            slain.append(row)
        else:
            rows.append(row)
    return FightCard(
        id=encounter.pk,
        name=encounter.name,
        state=encounter.state,
        round=encounter.round,
        turn_version=encounter.turn_version,
        when=_when(viewer, encounter),
        rows=rows,
        slain=slain,
        gms_turn=bool(encounter.turn_id) and not ended and not any(row.acting for row in rows),
        rolls_initiative=bool(cards.ruleset.initiative.sides(cards.table)),
        asks_initiative=fight is not None and fight.awaits_initiative,
        dice_wanted=awaited_dice(fight) if fight else [],
        unsettled=_unsettled(cards, encounter, order),
        budget=_budget(viewer, encounter, everyone),
        has_forecast=viewer.is_gm and any(each.character.sheet.attacks for each in everyone),
        stat_block=stat_block(viewer.campaign, everyone, encounter.turn_id) if viewer.is_gm and not ended else None,
        notes=encounter.notes if viewer.is_gm else "",
        cards=cards,
    )


def _row(cards: CardBuilder, encounter: Encounter, combatant: Combatant, others_to_act: bool) -> Row:
    acting = combatant.pk == encounter.turn_id
    return Row(
        combatant.pk,
        cards.card(combatant.character),
        _initiative(cards.viewer, combatant),
        acting,
        delaying=combatant.delaying and encounter.state == State.RUNNING,
        may_delay=acting and others_to_act and combatant.character.sheet.conscious,
        shows_initiative=cards.ruleset.initiative.has_numbers,
    )


def _ended_row(cards: CardBuilder, combatant: Combatant) -> Row:
    card = cards.past_card(combatant.character, combatant.final_status, combatant.final_hp, combatant.final_max_hp)
    initiative, has_numbers = _initiative(cards.viewer, combatant), cards.ruleset.initiative.has_numbers
    return Row(combatant.pk, card, initiative, acting=False, ended=True, shows_initiative=has_numbers)


def _initiative(viewer: Member, combatant: Combatant) -> float | None:
    return combatant.initiative if viewer.is_gm or combatant.character.is_hero else None


def _budget(viewer: Member, encounter: Encounter, order: list[Combatant]) -> Budget | None:
    if not viewer.is_gm or encounter.state != State.PREPARED:
        return None
    return viewer.campaign.ruleset.budget([each.character.sheet for each in order])


def _when(viewer: Member, encounter: Encounter) -> str:
    if encounter.state != State.ENDED:
        return viewer.campaign.clock
    return f"Day {encounter.ended_day}" if encounter.ended_day else ""


def _unsettled(cards: CardBuilder, encounter: Encounter, order: list[Combatant]) -> list[Card]:
    campaign = cards.viewer.campaign
    if encounter.ended_day != campaign.day or campaign.fighting:
        return []
    waiting = [each.character for each in order if each.character.sheet.dying or each.character.sheet.owed]
    return [card for card in map(cards.card, waiting) if card.urgent]
