"""The dead heroes, and the scars of the living."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import Request, require, seat
from campaign.models import Entry, Member
from campaign.pages import page, revision_view
from campaign.story import Reader, in_order
from characters.bodymap import ScarCard, scar_cards
from characters.forms import EpitaphForm
from characters.models import Character, with_scars
from combat.access import known_encounters
from rulesets.sheet import Role, Status


@dataclass(frozen=True)
class Stone:
    id: int
    name: str
    scars: list[ScarCard]
    epitaph: str = ""
    when: str = ""
    how: str = ""
    theirs: bool = False


@page
def memorial(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    heroes = Character.everyone.filter(campaign=viewer.campaign, role=Role.HERO)
    known = [hero for hero in with_scars(viewer.campaign, heroes) if viewer.is_gm or not hero.hidden]
    context = {
        "viewer": viewer,
        "dead": [_stone(viewer, hero) for hero in known if hero.status == Status.DEAD],
        "scarred": [
            Stone(hero.pk, hero.name, scar_cards(hero.scar_list))
            for hero in known
            if hero.scar_list and hero.status != Status.DEAD and not hero.retired
        ],
    }
    return render(request, "characters/memorial.html", context)


def _stone(viewer: Member, hero: Character) -> Stone:
    """How they died: the action that killed them, after the one that left them dying if there was one."""
    reader, when, how = Reader(viewer), "", list[str]()
    for entry in in_order(Entry.objects.filter(mentions__who=hero.pk, undone=False), rising=False):
        own = [event for event in entry.events if event.get("who") == hero.pk and event["kind"] not in ("turn", "owes")]
        if not (changes := [event for event in own if event["kind"] == "status"]):
            continue
        if not when:
            fight = known_encounters(viewer).filter(chapter_id=entry.chapter_id).first()
            when = f"Day {entry.day}" + (f", in {fight}" if fight else "")
        how[:0] = (sentence.text for sentence in map(reader.sentence, own) if sentence)
        if changes[0]["was"] != Status.DYING:
            break
    return Stone(
        hero.pk, hero.name, scar_cards(hero.scar_list), hero.epitaph, when, " ".join(how), viewer.controls(hero)
    )


def epitaph(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    heroes = Character.everyone.filter(campaign=viewer.campaign, role=Role.HERO)
    hero = get_object_or_404(heroes if viewer.is_gm else heroes.filter(hidden=False), pk=character_id)
    require(viewer.controls(hero))
    return revision_view(request, EpitaphForm, hero, hero.write, viewer, title=hero.name, stacked=True)
