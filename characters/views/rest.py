"""Rest, with what it would give shown beforehand, and waiting."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict

from campaign.access import Request, gm_seat
from campaign.forms import Form, form_field
from campaign.models import Campaign
from campaign.pages import actor, form_view
from characters.models import Character
from rulesets.fields import DAYS, HOURS, Field, Kind, switch
from rulesets.play import Refusal, RestPlan
from rulesets.rest_preview import rest_in_words
from rulesets.words import counted


class Rolls(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;+]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
            raise forms.ValidationError("Type each die's result, such as 3 5 2.")
        return tuple(map(int, words))


@dataclass(frozen=True)
class Sleeper:
    id: int
    name: str
    fields: list[forms.BoundField]
    gains: str


class RestForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        days = DAYS.but(default=1, required="healed" not in request.POST)
        super().__init__(request, [days, switch("healed", "Until everyone is healed")])
        self.campaign = campaign
        self.living = Character.objects.living(campaign)
        ruleset, table = campaign.ruleset, campaign.table
        focus = Field("focus", "Nights go to", Kind.CHOICE, "", choices=ruleset.rest_focus, placeholder="As needed")
        for each in self.living:
            self.fields[f"rests{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=each.is_hero)
            if ruleset.rest_focus:
                self.fields[f"focus{each.pk}"] = form_field(focus)
            if ruleset.uses_genres and (table.wound_rate.count or table.hp_rate.count):
                box = forms.TextInput({"placeholder": "Dice, such as 3 5 2"})
                self.fields[f"rolls{each.pk}"] = Rolls(label="Dice", required=False, max_length=2000, widget=box)
        if "listed" in request.POST:
            self._tick_newcomers(request.POST)

    def _tick_newcomers(self, sent: QueryDict) -> None:
        """A browser sends nothing for an unticked box, so only `listed` tells one from a box that it never showed."""
        listed, data = set(sent.getlist("listed")), sent.copy()
        for each in self.living:
            if each.is_hero and str(each.pk) not in listed:
                data[f"rests{each.pk}"] = "on"
        self.data = data

    def choices(self) -> tuple[int | None, dict[int, RestPlan]]:
        self.is_valid()
        data = self.cleaned_data if self.is_bound else {name: self[name].initial for name in self.fields}
        plans = {
            each.pk: RestPlan(data.get(f"focus{each.pk}") or "", data.get(f"rolls{each.pk}") or ())
            for each in self.living
            if data.get(f"rests{each.pk}")
        }
        return None if data.get("healed") else data.get("days") or 1, plans

    def foresight(self) -> dict[str, Any]:
        """The rest as it would go with the worst dice and with the best."""
        gains: dict[Character, str] = {}
        try:
            slow, worst = Character.objects.foresee_rest(self.campaign, *self.choices(), dice=lambda sides: 1)
            quick, best = Character.objects.foresee_rest(self.campaign, *self.choices(), dice=lambda sides: sides)
        except Refusal as refusal:
            news = {"obstacle": str(refusal)}
        else:
            days = counted(slow, "day")
            news = {"length": days if quick == slow else f"{quick} to {days}"}
            for (each, low), (_, high) in zip(worst, best, strict=True):
                gains[each] = rest_in_words(self.campaign.ruleset, each.sheet, low.sheet, high.sheet)
        sleepers = [self._sleeper(each, gains.get(each)) for each in self.living]
        # Time also passes for the creatures of a paused fight, who cannot rest.
        sleepers += (self._sleeper(each, text) for each, text in gains.items() if text and each.home_id)
        return news | {"sleepers": sleepers}

    def _sleeper(self, character: Character, gains: str | None) -> Sleeper:
        """`gains` is None when the rest would be refused."""
        names = (f"{part}{character.pk}" for part in ("rests", "focus", "rolls"))
        fields = [self[name] for name in names if name in self.fields]
        return Sleeper(character.pk, character.name, fields, "" if gains is None else gains or "No change")


def rest(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = RestForm(request, viewer.campaign)

    def sleep() -> None:
        Character.objects.rest(viewer.campaign, *form.choices(), by=actor(request, viewer))

    pressed = not viewer.campaign.fighting and any(each.sheet.dying for each in form.living)
    template = "characters/rest.html"
    return form_view(request, form, sleep, viewer, title="Rest", template=template, previews=True, pressed=pressed)


def wait(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = Form(request, [HOURS.but(default=1)])

    def wait() -> None:
        Character.objects.wait(viewer.campaign, form.values["hours"], by=actor(request, viewer))

    return form_view(request, form, wait, viewer, title="Wait", submit="Wait", lead="The clock moves, and effects end.")
