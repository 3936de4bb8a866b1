"""The form for any of a ruleset's actions."""

from collections.abc import Sequence

from django import forms
from django.http import HttpRequest

from campaign.models import Campaign, Member
from characters.cards.controls import Controls
from characters.models import Character, with_sheets
from engine.action import Action
from engine.dice.amounts import SHARES
from engine.fields import Field, Kind, players_fields
from engine.sheet.sheet import Status
from web.forms.fields import form_field
from web.forms.form import Form
from web.forms.number_field import give_chosen_type


class ActionForm(Form):
    do = forms.CharField(widget=forms.HiddenInput, required=False)
    who = forms.Field(widget=forms.MultipleHiddenInput, error_messages={"required": "Choose a target first."})

    def __init__(self, request: HttpRequest, viewer: Member, action: Action, targets: Sequence[Character]) -> None:
        self.viewer, self.action, self.targets = viewer, action, targets
        # The ids of all the targets but the first.
        self.others = [each.pk for each in targets[1:]]
        actors = _possible_actors(viewer, action)
        specs = _action_fields(action, actors, viewer.campaign)
        self.offer = None
        if request.method == "GET" and len(targets) == 1:
            self.offer = Controls(viewer, actors).offer_of(targets[0], action, request.GET)
        # An offer that has fields of its own knows better what to ask of this target.
        if (offer := self.offer) and offer.fields:
            specs = [*offer.fields, *(each.but(hidden=True) for each in specs if each.name in offer.fixed)]
        initial = request.GET.dict() | {"who": request.GET.getlist("who")}
        super().__init__(request, specs if viewer.is_gm else players_fields(specs), initial)
        for name, spec in self.specs.items():
            if spec.kind is Kind.DIE:
                self.fields[name] = self._die(spec)
        give_chosen_type(self.fields, self.data)

    @property
    def shares(self) -> dict[int, str]:
        """Returns who takes half, or double."""
        given = {int(pk): self.data.get(f"share{pk}", "") for pk in self.cleaned_data["who"]}
        return {pk: share for pk, share in given.items() if share in SHARES}

    def _die(self, spec: Field) -> forms.Field:
        needs_no_die = any(each.replaces_die and self.data.get(each.name) for each in self.specs.values())
        field = form_field(spec.but(required="app" not in self.data and not needs_no_die))
        field.error_messages["required"] = "Type the roll, or let the app roll it."
        return field


def _action_fields(action: Action, actors: Sequence[Character], campaign: Campaign) -> list[Field]:
    """Lists the possible actors. With none, an action that can do without one does not ask."""
    names = tuple((str(actor.pk), actor.name) for actor in actors)
    fields = []
    for field in action.fields:
        if field.kind is Kind.CHARACTER:
            at_hand = campaign.characters.roster_and_creatures_of(campaign.chapter_id).alive().values_list("pk", "name")
            fields.append(field.but(choices=tuple((str(pk), name) for pk, name in at_hand)))
        elif field is not action.actor_field:
            fields.append(field)
        elif names or field.required:
            fields.append(field.but(choices=names))
    return fields


def _possible_actors(viewer: Member, action: Action) -> list[Character]:
    if not action.actor_field:
        return []
    campaign = viewer.campaign
    controlled = [each for each in campaign.characters.exclude(status=Status.DEAD) if each.is_controlled_by(viewer)]
    return [each for each in with_sheets(campaign, controlled) if action.may_act(each.sheet)]
