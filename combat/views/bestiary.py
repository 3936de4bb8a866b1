"""From the bestiary to a fight: a creature's stat block to read, and adding it to an encounter."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.access import Request, gm_seat
from campaign.models import Member
from campaign.responses import respond
from characters.bestiary.rereading import Rereader
from combat.cards.stat_block import creature_card
from combat.models import Encounter
from combat.models.combatant import OPEN
from engine.dice.sums import read_sum
from engine.fields import Field, Kind, switch
from engine.limits import MOST_COMBATANTS
from web.forms.form import Form
from web.live.pages import previous_page

_NEW = "new"
_COUNT = Field("count", "How many", default=1, required=True, low=1, high=MOST_COMBATANTS, takes_dice=True)
_HIDDEN = switch("hidden", "Hidden from the players")


@require_safe
def read(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    rereader = Rereader(viewer.campaign)
    context = {
        "viewer": viewer,
        "title": creature.name,
        "back": previous_page(request),
        "creature": creature,
        "stat_block": creature_card(creature),
        "can_read_again": rereader.would_change(rereader.outdated().filter(pk=creature.pk)),
    }
    return render(request, "combat/creature.html", context)


def add_to_encounter(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    creature = get_object_or_404(campaign.bestiary, pk=creature_id)
    encounters = {str(each.pk): each for each in campaign.encounters.filter(state__in=OPEN).order_by("-pk")}
    form = Form(request, [_COUNT, _encounter_field(encounters), _HIDDEN])
    form.fields["to"].error_messages["invalid_choice"] = "That encounter has ended or is gone. Choose another."
    if form.should_save():
        with form.showing_refusals():
            with campaign.record(viewer):
                encounter = encounters.get(form.values["to"]) or _with_the_party(viewer)
                columns = {"hidden": form.values["hidden"], "gm_note": creature.gm_note, "secrets": creature.secrets}
                hp_dice = read_sum(creature.hp_dice) if creature.hp_dice else None
                encounter.cast.spawn(creature.sheet, form.values["count"], columns, by=viewer, hp_dice=hp_dice)
            if "stay" not in request.POST:
                return redirect(encounter)
    title = f"Add {creature.name} to an encounter"
    return respond(request, form, viewer, title=title, template="combat/add_creature.html", stacked=True)


def _encounter_field(encounters: dict[str, Encounter]) -> Field:
    choices = [(key, f"{each.name} ({each.state})") for key, each in encounters.items()]
    choices.append((_NEW, "A new one, with the party in it"))
    return Field("to", "Encounter", Kind.CHOICE, choices[0][0], required=True, choices=tuple(choices))


def _with_the_party(viewer: Member) -> Encounter:
    heroes = (each.pk for each in viewer.campaign.characters.living() if each.is_hero)
    return Encounter.prepare(viewer.campaign, "", dict.fromkeys(heroes), by=viewer)
