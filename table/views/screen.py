"""The shared screen: a page for a television, which needs no account and can change nothing."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import Request
from campaign.links import linked_campaign
from campaign.viewers import Onlooker
from characters.access import the_party
from characters.cards.builder import CardBuilder
from characters.cards.log import entry_texts
from characters.views.portraits import portrait_response
from combat.cards.fight import Group, Row, fight_card
from combat.models import Encounter
from table.chronicle.recap import recap_of
from web.live.pages import page

# More would be too small to read across a room.
MOST_ROWS = 30
LINES = 3
# With more of them dying, there is no room to say how each could be saved.
MOST_WITH_NOTES = 2
# A player who ticks off arrows would push the fight off the ticker.
_ONLY_A_COUNTER = Q(events__0__kind__in=("counted", "counter", "counter_removed"), events__1__isnull=True)


@login_not_required
@page
def screen(request: Request, token: str) -> HttpResponse:
    campaign = linked_campaign(token, "screen")
    viewer = Onlooker(campaign)
    if evening := campaign.previously:
        evening.campaign = campaign
        shown = {"viewer": viewer, "evening": evening, "recap": recap_of(evening)}
        return render(request, "table/screen/previously.html", shown)
    party = the_party(campaign)
    cards = CardBuilder(viewer, party)
    encounter = Encounter.running(campaign)
    fight = encounter and fight_card(viewer, encounter)
    rows: list[Row | Group] = fight.lines if fight else [Row(each.pk, cards.card(each), None, False) for each in party]
    # With too many, start from whoever is acting.
    first = next((index for index, row in enumerate(rows) if row.acting), 0) if len(rows) > MOST_ROWS else 0
    entries = campaign.entries.filter(undone=False, superseded=False).defer("changes", "words").order_by("-pk")
    latest = (entries.exclude(_ONLY_A_COUNTER) if fight else entries)[:10]
    told = [entry for entry in entry_texts(viewer, latest) if not entry.note]
    fighting = {row.card.id for row in fight.rows} if fight else {hero.pk for hero in party}
    in_the_fight = [hero for hero in party if hero.pk in fighting]
    dying = [hero for hero in party if hero.sheet.dying]
    # As on the console, only those in the fight can help someone in it.
    notes = {
        hero: cards.controls.rescue_notes(hero, in_the_fight if hero.pk in fighting else party)
        for hero in (dying if len(dying) <= MOST_WITH_NOTES else ())
    }
    context = {
        "viewer": viewer,
        "fight": fight,
        "rows": (rows[first:] + rows[:first])[:MOST_ROWS],
        "more": max(len(rows) - MOST_ROWS, 0),
        "dying": [(cards.card(hero), notes.get(hero, [])) for hero in dying],
        "lines": [" ".join(each.text for each in entry.sentences if each.tone != "round") for entry in told[:LINES]],
    }
    return render(request, "table/screen/page.html", context)


@login_not_required
@require_safe
def portrait(request: Request, token: str, character_id: int) -> HttpResponse:
    return portrait_response(Onlooker(linked_campaign(token, "screen")), character_id)
