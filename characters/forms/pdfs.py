"""The form under a preview of PDFs, with which they are stored."""

from collections.abc import Iterator, Sequence
from copy import copy

from django import forms
from django.http import HttpRequest

from campaign.models import Member
from characters.models import CampaignRoster, Character
from characters.pdfs.previews import HeroPreview
from characters.roster.storing import recording_an_import
from engine.common_fields import NAME
from engine.fields import Field, switch
from engine.text.words import listed
from web.forms.form import Form


class PreviewForm(Form):
    """It asks for a new hero's name, and whether an old one keeps the weapons that their PDF lacks."""

    def __init__(self, request: HttpRequest, previews: Sequence[HeroPreview], *others: Field) -> None:
        self.previews, self.others = previews, others
        specs, initial = [], request.GET.dict()
        for index, preview in enumerate(previews):
            if not preview.hero:
                specs.append(NAME.but(name=f"name{index}", label="The hero's name"))
                initial[f"name{index}"] = preview.name
            elif lacking := preview.weapons_lacking():
                specs.append(switch(f"keep{index}", f"Keep {listed(lacking)}, which this PDF lacks"))
        super().__init__(request, [*others, *specs], initial)
        # The request that brings the files has not filled this in.
        self.is_bound = "understood" in request.POST

    def sections(self) -> Iterator[tuple[HeroPreview, list[forms.BoundField]]]:
        for index, preview in enumerate(self.previews):
            yield preview, [self[name] for name in (f"name{index}", f"keep{index}") if name in self.fields]

    def other_fields(self) -> list[forms.BoundField]:
        return [self[each.name] for each in self.others]

    def save(self, *, by: Member, player: Member | None = None) -> list[Character]:
        """All of it is one action, and one undo."""
        heroes = []
        with recording_an_import(by.campaign, by):
            for index, preview in enumerate(self.previews):
                if preview.hero:
                    preview.require_up_to_date()
                    # If a later one is refused, the preview is shown again with the hero as they were.
                    hero = copy(preview.hero)
                    hero.renew(preview.read, keep_weapons=self.values.get(f"keep{index}", False), by=by)
                    heroes.append(hero)
                else:
                    values = {**preview.read.values, "name": self.values[f"name{index}"]}
                    heroes.append(CampaignRoster(by.campaign).add_one(values, player=player, by=by))
        return heroes
