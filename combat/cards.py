"""An encounter as one viewer may see it."""

from dataclasses import dataclass

from campaign.models import Member
from characters.cards import Card, Dealer
from combat.forms import initiative_fields
from combat.models import Encounter, State
from rulesets.fields import Field


@dataclass(frozen=True)
class Row:
    id: int
    card: Card
    initiative: int | None
    acting: bool
    delaying: bool = False
    may_delay: bool = False


@dataclass(frozen=True)
class Fight:
    id: int
    name: str
    state: str
    round: int
    beat: int
    rows: list[Row]
    # Dead NPCs and minions, folded away.
    slain: list[Row]
    # The acting combatant is hidden from this viewer.
    gms_turn: bool
    dice_wanted: list[Field]
    notes: str
    dealer: Dealer


def fight_card(viewer: Member, encounter: Encounter) -> Fight:
    order = [each for each in encounter.order() if viewer.is_gm or not (each.character.hidden or each.unseen)]
    dealer = Dealer(viewer, [each.character for each in order])
    turn = encounter.turn_id if encounter.state != State.ENDED else None
    running = encounter.state == State.RUNNING
    rows, slain = list[Row](), list[Row]()
    for each in order:
        sheet, acting = each.character.sheet, each.pk == turn
        initiative = each.initiative if viewer.is_gm or each.character.is_hero else None
        may_delay = acting and viewer.is_gm and running and sheet.conscious and each is not order[-1]
        row = Row(each.pk, dealer.card(each.character), initiative, acting, each.delaying and running, may_delay)
        (slain if sheet.extra and sheet.dead and not acting else rows).append(row)
    asking = encounter.awaits_initiative and running and viewer.is_gm
    return Fight(
        id=encounter.pk,
        name=encounter.name,
        state=encounter.state,
        round=encounter.round,
        beat=encounter.beat,
        rows=rows,
        slain=slain,
        gms_turn=bool(turn) and not any(row.acting for row in rows),
        dice_wanted=initiative_fields(dealer.helpers, dealer.ruleset.initiative_die) if asking else [],
        notes=encounter.notes if viewer.is_gm else "",
        dealer=dealer,
    )
