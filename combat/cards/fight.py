"""An encounter as one viewer may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse

from campaign.viewers import Viewer
from characters.cards.builder import CardBuilder
from characters.cards.card import Card
from characters.models import Character
from combat.cards.past import past_card
from combat.cards.stat_block import LegendCard, StatBlockCard, legend_cards, stat_block
from combat.models import Combatant, Encounter, State
from combat.models.creatures import lies_in_wait
from combat.models.stored_encounter import load_fight
from engine.display import Budget
from engine.fields import Field
from engine.fight.initiative import awaited_dice
from engine.sheet.sheet import Status
from engine.text.words import group_name, plural, without_mark


@dataclass(frozen=True)
class Row:
    id: int
    card: Card
    initiative: float | None
    acting: bool
    delaying: bool = False
    may_delay: bool = False
    # Where they delay, or stop delaying, if they can.
    delay_url: str = ""
    # It shows how they stood at the end, so it has no controls.
    ended: bool = False
    shows_initiative: bool = True


@dataclass(frozen=True)
class Group:
    """Creatures that share one row. It knows only of the members whom its viewer may."""

    name: str
    # Each with what tells it from the others, such as its number. The slain are left out.
    members: tuple[tuple[str, Row], ...]
    size: int

    @property
    def first(self) -> Row:
        return self.members[0][1]

    @property
    def acting(self) -> bool:
        return any(row.acting for _, row in self.members)

    @property
    def may_delay(self) -> bool:
        return any(row.may_delay for _, row in self.members)

    @property
    def standing(self) -> int:
        return sum(row.card.is_conscious for _, row in self.members)

    @property
    def hidden(self) -> bool:
        return all(row.card.hidden for _, row in self.members)

    @property
    def ally(self) -> bool:
        return all(row.card.ally for _, row in self.members)

    @property
    def defense(self) -> tuple[str, int] | None:
        """If they all have the same."""
        return self.first.card.defense if len({row.card.defense for _, row in self.members}) == 1 else None


@dataclass(frozen=True)
class FightCard:
    id: int
    name: str
    state: str
    round: int
    shown_round: int
    turn_version: int
    # The campaign's clock, or the day on which it ended.
    when: str
    rows: list[Row]
    # The same rows as they are drawn, with a group in place of its members.
    lines: list[Row | Group]
    # Dead NPCs and minions, folded away.
    slain: list[Row]
    # The acting combatant is secret from this viewer.
    gms_turn: bool
    rolls_initiative: bool
    asks_initiative: bool
    dice_wanted: list[Field]
    # Just after the end: those who are still dying or owe a roll, as they stand now.
    unsettled: list[Card]
    # For the GM: the rows of those among them who are dying enemies.
    to_finish: list[Row]
    # For the GM of a running fight: how many of their characters are hidden.
    in_ambush: int
    # For the GM of a prepared fight, in a game that has one.
    budget: Budget | None
    # For the GM, once anyone in it has an attack.
    has_forecast: bool
    stat_block: StatBlockCard | None
    legends: tuple[LegendCard, ...]
    notes: str
    cards: CardBuilder


def fight_card(viewer: Viewer, encounter: Encounter) -> FightCard:
    everyone = encounter.order()
    order = [each for each in everyone if viewer.is_gm or not each.is_secret]
    cards = CardBuilder(viewer, [each.character for each in order])
    ended = encounter.state == State.ENDED
    loaded = load_fight(encounter, everyone)
    # Only the GM of a running fight is offered what depends on the rules of turns.
    fight = loaded if viewer.is_gm and encounter.state == State.RUNNING else None
    others_to_act = fight is not None and fight.next_to_act() is not None
    rows, slain = list[Row](), list[Row]()
    acting = () if ended else loaded.acting
    for each in order:
        is_acting = each.character_id in acting
        row = _ended_row(cards, each) if ended else _row(cards, encounter, each, is_acting, others_to_act)
        if each.character.sheet.is_npc and row.card.status == Status.DEAD and not row.acting:
            slain.append(row)
        else:
            rows.append(row)
    first_acting = next((row.id for row in rows if row.acting), None)
    unsettled = _unsettled(encounter, order)
    beaten = {each.pk for each in unsettled if each.sheet.dying and not each.sheet.of_the_party and viewer.is_gm}
    return FightCard(
        id=encounter.pk,
        name=encounter.name,
        state=encounter.state,
        round=encounter.round,
        shown_round=encounter.shown_round,
        turn_version=encounter.turn_version,
        when=_when(viewer, encounter),
        rows=rows,
        lines=list(rows) if ended else list(_lines(rows, order)),
        slain=slain,
        gms_turn=bool(encounter.turn_id) and not ended and not any(row.acting for row in rows),
        rolls_initiative=bool(cards.ruleset.turns.initiative.sides(cards.rule_context)),
        asks_initiative=fight is not None and fight.awaits_initiative,
        dice_wanted=awaited_dice(fight) if fight else [],
        unsettled=[card for card in map(cards.card, unsettled) if card.urgent or card.id in beaten],
        to_finish=[row for row in rows if row.card.id in beaten],
        in_ambush=sum(lies_in_wait(each.character) for each in everyone) if fight else 0,
        budget=_budget(viewer, encounter, everyone),
        has_forecast=viewer.is_gm and any(each.character.sheet.all_attacks for each in everyone),
        stat_block=stat_block(viewer.campaign, everyone, first_acting) if viewer.is_gm and not ended else None,
        legends=legend_cards(viewer.campaign, everyone, acting) if fight else (),
        notes=encounter.notes if viewer.is_gm else "",
        cards=cards,
    )


def _lines(rows: Sequence[Row], order: Sequence[Combatant]) -> Iterator[Row | Group]:
    """`order` has those whom the viewer knows of, slain or not. To a viewer who knows of one, that is no group."""
    groups: dict[int, list[Combatant]] = {}
    for each in order:
        if each.group:
            groups.setdefault(each.group, []).append(each)
    group_of = {each.pk: members for members in groups.values() if len(members) > 1 for each in members}
    rows_by_id = {row.id: row for row in rows}
    for row in rows:
        if not (members := group_of.get(row.id)):
            yield row
            continue
        shown = [rows_by_id[each.pk] for each in members if each.pk in rows_by_id]
        if row is shown[0]:
            name = group_name([each.character.name for each in members])
            yield Group(name, tuple((_mark(each.card.name, name), each) for each in shown), len(members))


def _mark(name: str, group: str) -> str:
    """Returns “#3” for Wolf 3 of the Wolves, “C” for Wolf C, and the whole of any other name."""
    kind = without_mark(name)
    mark = name.removeprefix(f"{kind} ") if plural(kind) == group else name
    return f"#{mark}" if mark.isdecimal() else mark


def _row(cards: CardBuilder, encounter: Encounter, combatant: Combatant, acting: bool, others_to_act: bool) -> Row:
    delaying = combatant.delaying and encounter.state == State.RUNNING
    may_delay = acting and others_to_act and combatant.character.sheet.conscious
    ids = [encounter.campaign_id, encounter.pk, combatant.pk]
    return Row(
        combatant.pk,
        cards.card(combatant.character),
        _initiative(cards.viewer, combatant),
        acting,
        delaying=delaying,
        may_delay=may_delay,
        delay_url=reverse("place", args=ids) if acting or delaying else "",
        shows_initiative=cards.ruleset.turns.initiative.has_numbers,
    )


def _ended_row(cards: CardBuilder, combatant: Combatant) -> Row:
    card = past_card(cards.viewer, combatant)
    initiative, has_numbers = _initiative(cards.viewer, combatant), cards.ruleset.turns.initiative.has_numbers
    return Row(combatant.pk, card, initiative, acting=False, ended=True, shows_initiative=has_numbers)


def _initiative(viewer: Viewer, combatant: Combatant) -> float | None:
    return combatant.initiative if viewer.is_gm or combatant.character.is_hero else None


def _budget(viewer: Viewer, encounter: Encounter, order: list[Combatant]) -> Budget | None:
    if not viewer.is_gm or encounter.state != State.PREPARED:
        return None
    return viewer.campaign.ruleset.display.budget([each.character.sheet for each in order])


def _when(viewer: Viewer, encounter: Encounter) -> str:
    if encounter.state != State.ENDED:
        return viewer.campaign.clock
    return f"Day {encounter.ended_day}" if encounter.ended_day else ""


def _unsettled(encounter: Encounter, order: list[Combatant]) -> list[Character]:
    campaign = encounter.campaign
    if encounter.ended_day != campaign.day or campaign.fighting:
        return []
    present = (each.character for each in order if not each.character.retired)
    return [each for each in present if each.sheet.dying or each.sheet.owed]
