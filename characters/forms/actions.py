"""The form for any of a ruleset's actions."""

from collections.abc import Sequence

from django import forms
from django.http import HttpRequest

from campaign.models import Campaign, Member
from characters.models import Character
from engine.action import Action
from engine.dice.amounts import SHARES
from engine.display import Offer
from engine.fields import Field, Kind, players_fields
from web.forms.fields import form_field
from web.forms.form import Form
from web.forms.number_field import give_chosen_type


class ActionForm(Form):
    do = forms.CharField(widget=forms.HiddenInput)
    who = forms.Field(widget=forms.MultipleHiddenInput, error_messages={"required": "Choose a target first."})

    def __init__(
        self, request: HttpRequest, viewer: Member, action: Action, actors: Sequence[Character], offer: Offer | None
    ) -> None:
        """An offer that has fields of its own knows better what to ask of this target."""
        specs = _action_fields(action, actors, viewer.campaign)
        if offer and offer.fields:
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
            at_hand = Character.objects.at_hand(campaign).values_list("pk", "name")
            fields.append(field.but(choices=tuple((str(pk), name) for pk, name in at_hand)))
        elif field is not action.actor_field:
            fields.append(field)
        elif names or field.required:
            fields.append(field.but(choices=names))
    return fields
