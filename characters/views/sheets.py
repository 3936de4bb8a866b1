from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, require, seat
from campaign.forms import Form
from campaign.models import Member
from campaign.pages import actor, form_view, page, revision_view
from campaign.story import history
from characters.access import former_scars, readable_character, the_party
from characters.bodymap import scar_cards
from characters.cards import Dealer
from characters.forms import CorrectionForm, GmCharacterForm, NotesForm, ScarForm, SecretsForm
from characters.models import Character, Scar
from combat.access import whose_turn
from combat.models import Combatant
from rulesets.fields import INITIATIVE, switch


@page
def sheet(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    party = the_party(viewer.campaign)
    character = next((each for each in party if each.pk == character_id), None) or readable_character(
        viewer, character_id
    )
    dealer = Dealer(viewer, party)
    controlled = viewer.controls(character)
    # From this sheet, it is this character who helps the others.
    helping = Dealer(viewer, [character])
    down = character.sheet.dead or character.sheet.dying
    context = {
        "viewer": viewer,
        "dealer": dealer,
        "card": dealer.card(character, whole=True),
        "controlled": controlled,
        "in_peril": [
            helping.card(each) for each in party if character.is_hero and each != character and each.sheet.dying
        ],
        "theirs": viewer.plays(character),
        "turn": _whose_turn(viewer, character),
        "secrets": character.secrets if viewer.is_gm else "",
        "recovery": "" if down else dealer.ruleset.time_to_recover(character.sheet, dealer.table),
        "epitaph": character.epitaph if character.sheet.dead else "",
        "scars": scar_cards(character.scar_list),
        "former_scars": scar_cards(former_scars(viewer, character)),
        "notes": character.notes,
        "log": history(viewer, character.pk),
    }
    return render(request, "characters/sheet.html", context)


def _whose_turn(viewer: Member, character: Character) -> tuple[str, bool] | None:
    """In words, and whether it is this character's."""
    if not (acting := whose_turn(viewer.campaign)):
        return None
    pk, name, hidden = acting
    if pk == character.pk and viewer.plays(character):
        return "Your turn", True
    return f"{'The GM' if hidden and not viewer.is_gm else name}'s turn", pk == character.pk


def _place(request: Request, character: Character) -> Combatant | None:
    """The place in an encounter whose row the request came from."""
    return next((each for each in character.open_places() if str(each.pk) == request.GET.get("place")), None)


def menu(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """Everything that the GM can do to one character, for the button at the end of their row."""
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    dealer = Dealer(viewer, [])
    context = {
        "viewer": viewer,
        "dealer": dealer,
        "card": dealer.card(character, whole=True),
        "title": character.name,
        "combatant": _place(request, character),
    }
    return render(request, "characters/menu.html", context)


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = GmCharacterForm(request, viewer.campaign.ruleset)

    def enter() -> None:
        secrets = {name: form.cleaned_data[name] for name in ("gm_note", "hidden")}
        Character.objects.enter(viewer.campaign, form.values, by=actor(request, viewer), **secrets)

    return form_view(request, form, enter, viewer, title="New character", submit="Add the character", previews=True)


def correct(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = CorrectionForm(request, character.sheet, viewer.campaign.ruleset.correction_fields)

    def amend() -> None:
        if form.values:
            character.correct(form.values, by=actor(request, viewer))

    lead = "Set any value. It triggers no fall, scar or check. To have a value worked out again, empty its box."
    return form_view(request, form, amend, viewer, title=f"Correct {character}", lead=lead)


def edit(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """The commonest corrections, and initiative, in place on a row."""
    viewer = gm_seat(request, campaign_id)
    campaign, character = viewer.campaign, readable_character(viewer, character_id)
    place = _place(request, character)
    specs = [spec for spec in campaign.ruleset.correction_fields if not (spec.more or spec.only_with)]
    if place:
        specs.append(INITIATIVE)
    form = CorrectionForm(request, character.sheet, specs, initiative=place and place.initiative)
    form.auto_id = f"edit{character.pk}-%s"

    def amend() -> None:
        changes, by = form.values, actor(request, viewer)
        if not changes:
            return
        with campaign.record(by):
            if place and "initiative" in changes:
                campaign.encounters.get(pk=place.encounter_id).set_initiative(
                    place.pk, changes.pop("initiative"), by=by
                )
            if changes:
                character.correct(changes, by=by)

    template = "characters/edit.html" if request.htmx else "form.html"
    return form_view(request, form, amend, viewer, title=f"Correct {character}", template=template, id=character.pk)


def notes(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    require(viewer.controls(character))
    return revision_view(request, NotesForm, character, character.write, viewer, title=f"Notes on {character}")


def gm_note(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    return revision_view(request, SecretsForm, character, character.write, viewer, title=character.name)


def scar(request: Request, campaign_id: int, character_id: int, scar_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    require(viewer.controls(character))
    mark = get_object_or_404(Scar.everyone, character=character, pk=scar_id)
    return revision_view(request, ScarForm, mark, mark.describe, viewer, title=f"Scar: {mark}")


@require_POST
def remove_scar(request: Request, campaign_id: int, character_id: int, scar_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character, by = readable_character(viewer, character_id), actor(request, viewer)
    return form_view(
        request, Form(request), lambda: character.remove_scar(scar_id, by=by), viewer, title=character.name
    )


@require_POST
def hide(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form, by = Form(request, [switch("hidden", "Hidden")]), actor(request, viewer)
    return form_view(request, form, lambda: character.hide(by=by, **form.values), viewer, title=character.name)


@require_POST
def retire(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)

    def retire() -> str:
        character.retire(by=actor(request, viewer))
        return viewer.campaign.get_absolute_url()

    return form_view(request, Form(request), retire, viewer, title=f"Retire {character}")


@require_POST
def bring_back(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = get_object_or_404(Character.everyone, campaign=viewer.campaign, pk=character_id)
    by = actor(request, viewer)
    return form_view(request, Form(request), lambda: character.bring_back(by=by), viewer, title=character.name)
