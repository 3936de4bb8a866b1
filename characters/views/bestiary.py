from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.forms import Form
from campaign.pages import actor, form_view, page
from campaign.story import recent_log
from characters.access import readable_character
from characters.forms import CreatureForm
from characters.models import Creature


@page
def bestiary(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    ruleset, table = viewer.campaign.ruleset, viewer.campaign.table
    sheets = {creature: creature.sheet for creature in viewer.campaign.bestiary.all()}
    creatures = [(creature, sheet, ruleset.summary(sheet, table)) for creature, sheet in sheets.items()]
    log = recent_log(viewer, viewer.campaign.entries.all())
    return render(request, "characters/bestiary.html", {"viewer": viewer, "creatures": creatures, "log": log})


def new(request: Request, campaign_id: int, character_id: int | None = None) -> HttpResponse:
    """A blank page of the bestiary, or one filled in from a character."""
    viewer = gm_seat(request, campaign_id)
    campaign, initial = viewer.campaign, {}
    if character_id:
        model = readable_character(viewer, character_id)
        name = model.name.rstrip("0123456789").strip() if model.home_id else model.name
        initial = vars(model) | campaign.ruleset.likeness(model.sheet) | {"name": name}
    form = CreatureForm(request, campaign.ruleset, initial)

    def keep() -> None:
        prose = {name: form.cleaned_data[name] for name in form.declared_fields}
        Creature.keep(campaign, [(form.sheet, prose | {"hp_dice": form.hp_dice})], by=actor(request, viewer))

    lead = "An NPC or a minion needs only a name and HP. Dice for HP are rolled for each one."
    return form_view(request, form, keep, viewer, title="New creature", lead=lead, previews=True)


def revise(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    shown = vars(creature) | creature.values | {"max_hp": creature.hp_dice or creature.values["max_hp"]}
    form = CreatureForm(request, viewer.campaign.ruleset, shown)

    def save() -> None:
        with viewer.campaign.holding(creature):
            creature.revise(form.sheet, form.hp_dice, form.over(vars(creature)), by=actor(request, viewer))

    return form_view(request, form, save, viewer, title=creature.name)


@require_POST
def remove(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    by = actor(request, viewer)
    return form_view(request, Form(request), lambda: creature.remove(by=by), viewer, title=creature.name)
