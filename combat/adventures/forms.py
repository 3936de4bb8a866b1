from collections.abc import Callable, Iterable

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from campaign.models import Campaign, Member
from characters.models import Character
from combat.forms.encounters import SpawnForm
from combat.models import Adventure
from engine.common_fields import DAYS, NAME
from engine.fields import Field, Kind, switch
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from engine.text.words import plural
from web.forms.form import Form


class PartyForm(Form):
    """Who goes on an adventure: any of the living heroes and allies."""

    def __init__(
        self, request: HttpRequest, campaign: Campaign, ticked: Callable[[Character], bool], specs: Iterable[Field] = ()
    ) -> None:
        super().__init__(request, specs)
        self.candidates = [each for each in campaign.characters.living() if each.sheet.of_the_party]
        for each in self.candidates:
            self.fields[f"in{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=ticked(each))

    def clean(self) -> None:
        if any(each.is_hero for each in self.candidates) and not any(each.is_hero for each in self._chosen()):
            raise forms.ValidationError("Tick at least one hero.")

    @property
    def boxes(self) -> list[forms.BoundField]:
        return [self[f"in{each.pk}"] for each in self.candidates]

    @property
    def party(self) -> list[int]:
        return [each.pk for each in self._chosen()]

    def _chosen(self) -> list[Character]:
        return [each for each in self.candidates if self.cleaned_data.get(f"in{each.pk}")]


class CreaturesForm(SpawnForm):
    """As on the console, and with attacks, since a forecast can do nothing with a creature that has none."""

    def __init__(self, request: HttpRequest, campaign: Campaign, specs: Iterable[Field] = ()) -> None:
        attacks = campaign.ruleset.character_fields_by_name.get("attacks")
        own = [attacks.but(label="Attacks, if it is not in the bestiary", more=False)] if attacks else []
        super().__init__(request, campaign, [*specs, *self.inline_specs(campaign, in_a_dialog=True), *own])
        self.fields["name"].widget.attrs["data-suggestions-url"] = reverse("creature-names", args=[campaign.pk])


class FightForm(CreaturesForm):
    """A new fight and its first creatures. Either may be left for later."""

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        title = Field("title", "Name of the fight", Kind.TEXT, "", placeholder="Hounds at the gate")
        super().__init__(request, campaign, [title])
        self.fields["name"].required = False

    def save(self, adventure: Adventure, *, by: Member) -> None:
        with self.campaign.record(by):
            title = NAME.but(name="title", required=False).clean(self.values["title"])
            if not self.values["name"]:
                if self._describes_a_creature():
                    raise Refusal("Name the creature, or empty its other boxes to add it later.", field="name")
                adventure.add_fight(title or "A fight", by=by)
                return
            sheet, count, known = self.creatures()
            # The players will read its name, which must not give an ambush away.
            name = "A fight" if self.values["hidden"] else self.as_they_enter(sheet).name
            title = title or (plural(name) if count > 1 and not self.values["hidden"] else name)
            self.spawn(adventure.add_fight(title[:LONGEST_NAME], by=by), (sheet, count, known), by=by)

    def _describes_a_creature(self) -> bool:
        return any(
            value and value != self.specs[name].default for name, value in self.values.items() if name != "title"
        )


def rest_fields(campaign: Campaign) -> list[Field]:
    """Their names are a stage's columns."""
    rests = sorted(campaign.ruleset.time.rests, key=lambda each: bool(each.hours))
    kinds = tuple((each.name, each.label) for each in rests)
    fields = [
        Field("rest", "Kind", Kind.CHOICE, rests[0].name, required=True, choices=kinds, hidden=len(rests) == 1),
        DAYS.but(name="nights", label="Nights", default=1, only_with=("rest", rests[0].name)),
    ]
    if labels := [each.repair for each in rests if each.repair]:
        fields.append(switch("repair", labels[0]))
    return fields
