from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.models import Member
from campaign.responses import respond
from characters.access import readable_character
from characters.bestiary.copying import gm_seats, with_bestiaries
from characters.bestiary.listing import Listing
from characters.bestiary.rereading import Rereader
from characters.bestiary.searching import CreatureSearch, completions, find, grade_field, grades_in_use, kind_field
from characters.bestiary.storing import missing_starters
from characters.cards.log import recent_log
from characters.forms.creating import CreatureForm
from characters.models import Creature
from engine.fields import Field, Kind
from engine.limits import LONGEST_NAME
from web.forms.form import Form
from web.live.pages import page

_ON_A_PAGE = 30


@page
def bestiary(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    ruleset, rule_context = campaign.ruleset, campaign.rule_context
    search = CreatureSearch(*(request.GET.get(name, "")[:LONGEST_NAME] for name in ("q", "kind", "lowest", "highest")))
    found = Paginator(find(campaign, search), _ON_A_PAGE).get_page(request.GET.get("page"))
    by_id = campaign.bestiary.in_bulk(list(found))
    creatures = [by_id[pk] for pk in found if pk in by_id]
    total, rereader = campaign.bestiary.count(), Rereader(campaign)
    context = {
        "viewer": viewer,
        "creatures": [(each, Listing.of(each.sheet, ruleset, rule_context)) for each in creatures],
        "found": found,
        "total": total,
        "search": search,
        "grouped_by": kind_field(campaign),
        "graded_by": grade_field(campaign),
        "grades": grades_in_use(campaign),
        "lacks_starters": bool(missing_starters(campaign)),
        "can_copy": bool(other_seats(viewer)),
        "can_copy_all": not total and bool(with_bestiaries(viewer.user, ruleset.game)),
        "can_read_again": rereader.would_change(rereader.outdated()),
        "log": recent_log(viewer),
    }
    return render(request, "characters/bestiary/page.html", context)


@require_safe
def names(request: Request, campaign_id: int) -> HttpResponse:
    """Returns what the GM may be typing into "Add creatures"."""
    campaign = gm_seat(request, campaign_id).campaign
    return JsonResponse({"suggestions": completions(campaign, request.GET.get("q", "")[:LONGEST_NAME])})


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


def copy(request: Request, campaign_id: int, creature_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    creature = get_object_or_404(viewer.campaign.bestiary, pk=creature_id)
    seats = other_seats(viewer)
    campaigns = tuple((key, seat.campaign.name) for key, seat in seats.items())
    form = Form(request, [Field("to", "To the bestiary of", Kind.CHOICE, required=True, choices=campaigns)])
    if form.should_save():
        with form.showing_refusals():
            seat = seats[form.values["to"]]
            creature.copy_to(seat.campaign, by=seat)
    lead = "The copy has its notes too. To take it back, use Undo in that campaign."
    return respond(request, form, viewer, title=f"Copy {creature.name}", lead=lead, submit="Copy")


def copy_all(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    sources = with_bestiaries(viewer.user, viewer.campaign.ruleset.game)
    campaigns = tuple((key, each.name) for key, each in sources.items() if each != viewer.campaign)
    form = Form(request, [Field("from", "The bestiary of", Kind.CHOICE, required=True, choices=campaigns)])
    if form.should_save():
        with form.showing_refusals():
            Creature.copy_all(sources[form.values["from"]], viewer.campaign, by=viewer)
    lead = "Every creature comes with its notes. Later changes in one campaign do not reach the other."
    return respond(request, form, viewer, title="Copy a bestiary", lead=lead, submit="Copy", stacked=True)


def other_seats(viewer: Member) -> dict[str, Member]:
    """Returns their seats as GM in other campaigns of this game, by the campaign's id."""
    seats = gm_seats(viewer.user).exclude(pk=viewer.pk)
    return {str(seat.campaign_id): seat for seat in seats if seat.campaign.ruleset.game == viewer.campaign.ruleset.game}
