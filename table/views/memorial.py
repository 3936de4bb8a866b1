"""The dead heroes, and everyone's scars."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import Request, require, seat
from campaign.models import Entry, Member, Mention
from campaign.responses import edit_text
from characters.cards.builder import portrait_url
from characters.cards.log import LogReader, in_order
from characters.forms.prose import EpitaphForm
from characters.models import Character, Scar, with_sheets
from combat.access import known_encounters
from engine.sheet.sheet import Role, Status
from table.body_map import ScarCard, scar_cards
from web.live.pages import page

LIVING = "Scars of the living"
RETIRED = "Scars of the retired"
THE_GMS = "Scars of your characters, which players do not see"


@dataclass(frozen=True)
class MemorialCard:
    id: int
    name: str
    portrait: str
    scars: list[ScarCard]
    epitaph: str = ""
    when: str = ""
    how: str = ""
    theirs: bool = False


@page
def memorial(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    has_scars = Exists(Scar.objects.filter(character=OuterRef("pk")))
    shown = _readable(viewer).filter(Q(has_scars) | Q(role=Role.HERO, status=Status.DEAD))
    dead = []
    scarred: dict[str, list[MemorialCard]] = {LIVING: [], RETIRED: [], THE_GMS: []}
    for each in with_sheets(viewer.campaign, shown):
        if each.is_hero and each.status == Status.DEAD:
            dead.append(_dead_hero(viewer, each))
        else:
            card = MemorialCard(each.pk, each.name, portrait_url(viewer, each), scar_cards(viewer, each.scar_list))
            scarred[_heading(each)].append(card)
    sections = [(heading, cards) for heading, cards in scarred.items() if cards]
    return render(request, "table/memorial.html", {"viewer": viewer, "dead": dead, "scarred": sections})


def _readable(viewer: Member) -> QuerySet[Character]:
    """Returns those whose sheets the viewer may read, the retired too, but nobody whose making was undone."""
    has_a_past = Exists(Mention.objects.filter(who=OuterRef("pk"), entry__undone=False))
    everyone = Character.with_retired.filter(Q(retired=False) | Q(has_a_past), campaign=viewer.campaign, deleted=False)
    return everyone if viewer.is_gm else everyone.filter(role=Role.HERO, hidden=False)


def _heading(character: Character) -> str:
    if not character.is_hero:
        return THE_GMS
    return RETIRED if character.retired else LIVING


def _dead_hero(viewer: Member, hero: Character) -> MemorialCard:
    """Says how they died: the action that killed them, after the one that left them dying if there was one."""
    reader, when, how = LogReader(viewer), "", list[str]()
    for entry in in_order(Entry.objects.filter(mentions__who=hero.pk, undone=False), rising=False):
        own = [event for event in entry.events if event.get("who") == hero.pk and event["kind"] not in ("turn", "owes")]
        if not (changes := [event for event in own if event["kind"] == "status"]):
            continue
        if not reader.knows_of(changes[-1]):
            break
        if not when:
            fight = known_encounters(viewer).filter(chapter_id=entry.chapter_id).first()
            when = f"Day {entry.day}, in {fight}" if fight else f"Day {entry.day}"
        how = [sentence.text for sentence in map(reader.event_text, own) if sentence] + how
        if changes[0]["was"] != Status.DYING:
            break
    return MemorialCard(
        hero.pk,
        hero.name,
        portrait_url(viewer, hero),
        scar_cards(viewer, hero.scar_list),
        hero.epitaph,
        when,
        " ".join(how),
        hero.is_controlled_by(viewer),
    )


def epitaph(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    hero = get_object_or_404(_readable(viewer), role=Role.HERO, pk=character_id)
    require(hero.is_controlled_by(viewer))
    form = EpitaphForm(request, initial=vars(hero))
    return edit_text(request, form, viewer, hero, title=hero.name, stacked=True)
