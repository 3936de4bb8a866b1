"""Checks that the GM asks for, and dice that anyone rolls into the log."""

import re

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, require, seat
from campaign.models import Campaign
from campaign.responses import respond
from characters.access import controlled_character
from characters.models import Character, Rolls, load_character
from characters.models.stored_fight import StoredFight
from engine.fields import Field, Kind, choices, players_fields, switch
from engine.refusal import Refusal
from web.forms.form import Form

_DICE = (
    Field("dice", "Dice", Kind.TEXT, required=True, placeholder="2d6+1"),
    Field("purpose", "For what", Kind.TEXT, ""),
    switch("secret", "In secret: for GMs only", gm_only=True),
)
_SETTLING = (
    Field("do", "What to do", Kind.CHOICE, required=True, choices=choices("deal", "roll", "close"), hidden=True),
    Field("total", "Damage rolled", Kind.TEXT, ""),
)


class AskForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, campaign.ruleset.action("ask_check").fields)
        at_hand = _who_can_roll(campaign)
        self.fields["who"] = forms.TypedMultipleChoiceField(
            label="Of whom",
            choices=[(each.pk, each.name) for each in at_hand],
            initial=[each.pk for each in at_hand if each.in_the_party and each.sheet.conscious],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose who rolls.", "invalid_choice": "One of them cannot roll any more."},
        )


def _who_can_roll(campaign: Campaign) -> list[Character]:
    """Returns the heroes, and then the others in the running fight, or with none the rest of the roster."""
    roster = campaign.characters.living()
    if not campaign.fighting:
        return roster
    others = StoredFight.around(campaign, ()).characters.values()
    return [each for each in roster if each.is_hero] + [
        each for each in others if not (each.is_hero or each.sheet.dead)
    ]


def ask_check(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = AskForm(request, viewer.campaign)
    if form.should_save():
        with form.showing_refusals():
            first, *others = form.cleaned_data["who"]
            load_character(viewer.campaign, first).perform("ask_check", form.values, by=viewer, others=others)
    lead = "It appears on the heroes' phones. They learn of any damage only when you deal it."
    return respond(request, form, viewer, title="Ask for a roll", submit="Ask", lead=lead)


@require_POST
def settle_check(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, form = viewer.campaign, Form(request, _SETTLING)
    if form.should_save():
        with form.showing_refusals():
            asked, do = _asked(request), form.values["do"]
            if do == "roll":
                Rolls(campaign).roll_check(asked, by=viewer)
            else:
                Rolls(campaign).settle_check(asked, deal=do == "deal", total=form.values["total"], by=viewer)
    return respond(request, form, viewer, title="The check")


def _asked(request: Request) -> dict[int, int]:
    """Returns the id of the check that the page showed for each character, by theirs."""
    pairs = [re.fullmatch("([0-9]{1,18})-([0-9]{1,18})", pair) for pair in request.POST.getlist("asked")]
    if not (asked := {int(pair[1]): int(pair[2]) for pair in pairs if pair}):
        raise Refusal("That check is closed already.")
    return asked


def roll_dice(request: Request, campaign_id: int, character_id: int | None = None) -> HttpResponse:
    viewer = seat(request, campaign_id)
    require(viewer.may_act)
    character = controlled_character(viewer, character_id) if character_id is not None else None
    form = Form(request, _DICE if viewer.is_gm else players_fields(_DICE))
    if form.should_save():
        with form.showing_refusals():
            text, purpose, secret = (form.values.get(field.name, False) for field in _DICE)
            Rolls(viewer.campaign).roll_dice(text, purpose, secret=secret, as_id=character_id, by=viewer)
    return respond(request, form, viewer, title=f"Roll for {character}" if character else "Roll dice", submit="Roll")
