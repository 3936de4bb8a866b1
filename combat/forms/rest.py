"""The form for a rest, which shows beforehand what the rest would give."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from campaign.models import Campaign
from characters.models import Character
from combat.models import Clock, Stage
from engine.common_fields import DAYS
from engine.dice import dice
from engine.dice.dice import Total
from engine.fields import switch
from engine.refusal import Refusal
from engine.rest.preview import rest_in_words
from engine.rest.rules import Rest, RestPlan
from engine.text.words import counted
from web.forms.fields import form_field
from web.forms.form import Form, refusal_in_words


class RollsField(forms.CharField):
    def clean(self, value: Any) -> tuple[int | Total, ...]:
        words = re.findall(r"[^\s,;+]+", super().clean(value))
        if not all(re.fullmatch(r"=?[0-9]{1,4}", word) for word in words):
            raise forms.ValidationError("Type each die's result, such as 3 5 2.")
        return tuple(Total(int(word[1:])) if word.startswith("=") else int(word) for word in words)


@dataclass(frozen=True)
class RestRow:
    id: int
    name: str
    fields: list[forms.BoundField]
    gains: str


class RestForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign, kind: Rest, stage: Stage | None = None) -> None:
        """It starts filled in from `stage`, if it is one of an adventure's."""
        self.starts_ticked = stage.adventure.includes if stage else lambda character: character.is_hero
        repair = bool(stage and stage.repair)
        days = DAYS.but(default=stage.nights if stage else 1, required="healed" not in request.POST)
        super().__init__(request, [] if kind.hours else [days, switch("healed", "Until everyone is healed")])
        self.campaign, self.kind = campaign, kind
        self.living = campaign.characters.living()
        self.takes_dice = bool(kind.takes_dice and kind.takes_dice(campaign.rule_context))
        self.hint = kind.hint(campaign.rule_context)
        # What is wrong with what was typed, kept here because a preview is shown without its errors.
        self.fault = ""
        for each in self.living:
            rests = self.starts_ticked(each)
            self.fields[f"rests{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=rests)
            if kind.focus:
                self.fields[f"focus{each.pk}"] = form_field(kind.focus)
            if extra := kind.extra(each.sheet):
                self.fields[f"extra{each.pk}"] = forms.BooleanField(
                    label=extra, required=False, initial=rests and repair
                )
            if self.takes_dice:
                box = forms.TextInput({"placeholder": "such as 3 5 2"})
                self.fields[f"rolls{each.pk}"] = RollsField(label="Dice", required=False, max_length=2000, widget=box)
        if "listed" in request.POST:
            self._tick_newcomers(request.POST)

    def _tick_newcomers(self, sent: QueryDict) -> None:
        """A browser sends nothing for an unticked box, so only `listed` tells one from a box that it never showed."""
        listed, data = set(sent.getlist("listed")), sent.copy()
        for each in self.living:
            if self.starts_ticked(each) and str(each.pk) not in listed:
                data[f"rests{each.pk}"] = "on"
        self.data = data

    def clean(self) -> None:
        self.fault = next((str(errors[0]) for errors in self.errors.values()), "")

    def days_and_plans(self) -> tuple[int | None, dict[int, RestPlan]]:
        self.is_valid()
        data = self.cleaned_data if self.is_bound else {name: self[name].initial for name in self.fields}
        plans = {
            each.pk: RestPlan(
                focus=data.get(f"focus{each.pk}") or "",
                rolls=data.get(f"rolls{each.pk}") or (),
                extra=bool(data.get(f"extra{each.pk}")),
            )
            for each in self.living
            if data.get(f"rests{each.pk}")
        }
        return None if data.get("healed") else data.get("days") or 1, plans

    def preview(self) -> dict[str, Any]:
        """Returns the rest as it would go with the worst dice and with the best."""
        self.is_valid()
        if self.fault:
            return self._refused(self.fault)
        clock = Clock(self.campaign)
        try:
            worst = clock.preview_rest(self.kind.name, *self.days_and_plans(), dice=dice.worst)
            best = clock.preview_rest(self.kind.name, *self.days_and_plans(), dice=dice.best)
        except Refusal as refusal:
            return self._refused(refusal_in_words(refusal))
        lows = {outcome.sheet.key: outcome.sheet for outcome in worst.outcomes}
        highs = {outcome.sheet.key: outcome.sheet for outcome in best.outcomes}
        characters = [each for each in clock.characters() if each.pk in lows and each.pk in highs]
        ruleset = self.campaign.ruleset
        gains = {each: rest_in_words(ruleset, each.sheet, lows[each.pk], highs[each.pk]) for each in characters}
        rows = [self._row(each, gains.get(each) or "No change") for each in self.living]
        # Time also passes for the creatures of a paused fight, who cannot rest.
        rows += [self._row(each, gains[each]) for each in characters if each.home_id and gains[each]]
        return {"length": self._length(best.hours, worst.hours), "rows": rows}

    def _refused(self, obstacle: str) -> dict[str, Any]:
        return {"obstacle": obstacle, "rows": [self._row(each, "") for each in self.living]}

    def _length(self, least_hours: int, most_hours: int) -> str:
        if self.kind.hours:
            return counted(most_hours, "hour") if most_hours else ""
        days = counted(most_hours // 24, "day")
        return days if least_hours == most_hours else f"{least_hours // 24} to {days}"

    def _row(self, character: Character, gains: str) -> RestRow:
        names = (f"{part}{character.pk}" for part in ("rests", "focus", "rolls", "extra"))
        return RestRow(character.pk, character.name, [self[name] for name in names if name in self.fields], gains)
