from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import respond
from characters.access import readable_character
from characters.forms import CreatureForm
from characters.log_reader import recent_log
from characters.models import Creature
from web.forms import Form
from web.pages import page


@page
def bestiary(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    ruleset, table = viewer.campaign.ruleset, viewer.campaign.table
    sheets = {creature: creature.sheet for creature in viewer.campaign.bestiary.all()}
    creatures = [(creature, sheet, ruleset.summary(sheet, table)) for creature, sheet in sheets.items()]
    log = recent_log(viewer, viewer.campaign.entries.all())
    return render(request, "characters/bestiary.html", {"viewer": viewer, "creatures": creatures, "log": log})


def new(request: Request, campaign_id: int, character_id: int | None = None) -> HttpResponse:
    """Shows a blank page of the bestiary, or one filled in from a character."""
    viewer = gm_seat(request, campaign_id)
    campaign, initial = viewer.campaign, {}
    if character_id:
        model = readable_character(viewer, character_id)
        name = model.name.rstrip("0123456789").strip() if model.home_id else model.name
        initial = vars(model) | campaign.ruleset.creation_values(model.sheet) | {"name": name}
    form = CreatureForm(request, campaign.ruleset, initial)
    if form.should_save():
        with form.showing_refusals():
            texts = {name: form.cleaned_data[name] for name in form.declared_fields}
            Creature.add_all(campaign, [(form.sheet, texts | {"hp_dice": form.hp_dice})], by=viewer)
    lead = "An NPC or a minion needs only a name and HP. Dice for HP are rolled for each one."
    return respond(request, form, viewer, title="New creature", lead=lead, previews=True)


def edit(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    shown = vars(creature) | creature.values | {"max_hp": creature.hp_dice or creature.values["max_hp"]}
    form = CreatureForm(request, viewer.campaign.ruleset, shown)
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(creature):
            creature.edit(form.sheet, form.hp_dice, form.merged_with(vars(creature)), by=viewer)
    return respond(request, form, viewer, title=creature.name)


@require_POST
def remove(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            creature.remove(by=viewer)
    return respond(request, form, viewer, title=creature.name)
