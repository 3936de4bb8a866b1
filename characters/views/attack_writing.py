"""Writing a character's attacks: one in its form, or all of them as lines."""

from django.http import HttpResponse
from django.urls import reverse

from campaign.access import Request, seat
from campaign.models import Member
from campaign.responses import refuse, respond
from characters.access import allowed_action
from characters.forms.attack_writing import AttackWritingForm
from characters.models import Character
from engine.fields import Field
from engine.refusal import Refusal
from web.forms.form import Form


def _load(request: Request, campaign_id: int, character_id: int) -> tuple[Member, Character, Field]:
    viewer = seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    action, [character] = allowed_action(viewer, "attacks", [str(character_id)])
    return viewer, character, action.fields[0]


def write_attack(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """Adds one, or with a name in the address changes or removes that one."""
    viewer, character, field = _load(request, campaign_id, character_id)
    name, attacks = request.GET.get("name", ""), character.sheet.attacks
    old = next((each for each in attacks if each.name == name), None)
    if name and not old:
        gone = Refusal(f"{character} has no attack called “{name:.80}”.")
        return refuse(request, gone, viewer, title=f"{character}'s attacks")
    assert field.item
    removing = old and "remove" in request.POST
    form = Form(request) if removing else AttackWritingForm(request, field.item, character.sheet, old)
    if form.should_save():
        with form.showing_refusals():
            if isinstance(form, AttackWritingForm):
                character.perform("add_attack", form.parts() | {"was": name}, by=viewer)
            else:
                character.perform("attacks", {"attacks": [each for each in attacks if each != old]}, by=viewer)
    title = f"{character}'s {name}" if old else f"A new attack for {character}"
    context = {"is_new": not old, "spells_url": "" if old else _spells_url(character)}
    return respond(request, form, viewer, title=title, template="characters/attacks/form.html", **context)


def _spells_url(character: Character) -> str:
    if "spells" not in character.campaign.ruleset.actions_by_name:
        return ""
    return f"{reverse('act', args=[character.campaign_id])}?do=spells&who={character.pk}"


def write_attacks(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer, character, field = _load(request, campaign_id, character_id)
    attacks = character.sheet.attacks
    form = Form(request, [field.but(label="Or all of them, as lines")], {"attacks": attacks})
    if form.should_save():
        with form.showing_refusals():
            character.perform("attacks", form.values, by=viewer)
    context = {"character_id": character.pk, "names": [each.name for each in attacks]}
    return respond(
        request, form, viewer, title=f"{character}'s attacks", template="characters/attacks/lines.html", **context
    )
