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


@dataclass(frozen=True)
class Fight:
    id: int
    name: str
    state: str
    round: int
    beat: int
    rows: list[Row]
    # The acting combatant is hidden from this viewer.
    gms_turn: bool
    dice_wanted: list[Field]
    notes: str
    dealer: Dealer


def fight_card(viewer: Member, encounter: Encounter) -> Fight:
    order = [each for each in encounter.order() if viewer.is_gm or not each.character.hidden]
    dealer = Dealer(viewer, [each.character for each in order])
    turn = encounter.turn_id if encounter.state != State.ENDED else None
    rows = []
    for each in order:
        initiative = each.initiative if viewer.is_gm or each.character.is_hero else None
        rows.append(Row(each.pk, dealer.card(each.character), initiative, each.pk == turn))
    asking = encounter.awaits_initiative and encounter.state == State.RUNNING and viewer.is_gm
    return Fight(
        id=encounter.pk,
        name=encounter.name,
        state=encounter.state,
        round=encounter.round,
        beat=encounter.beat,
        rows=rows,
        gms_turn=bool(turn) and not any(row.acting for row in rows),
        dice_wanted=initiative_fields(dealer.helpers, dealer.ruleset.initiative_die) if asking else [],
        notes=encounter.notes if viewer.is_gm else "",
        dealer=dealer,
    )
