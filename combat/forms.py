import re
from collections.abc import Iterable, Sequence

from django import forms
from django.http import HttpRequest

from campaign.forms import Form, Prose, Revision, form_field
from campaign.models import Campaign
from characters.models import Character, Creature
from rulesets import initiative
from rulesets.fields import CREATURE_ROLE, DEFENSE, INITIATIVE, LONGEST_NAME, NAME, Field, switch
from rulesets.fight import MOST_COMBATANTS, Fight
from rulesets.play import Refusal
from rulesets.sheet import Role, Sheet
from rulesets.words import repeated, signed

_COUNTED = re.compile(r"(?P<name>.+?),? [x×]?(?P<count>[0-9]{1,4})|(?P<leading>[0-9]{1,4})[x×]? (?P<plural>.+)")


def _dice_hint(sides: int, bonus: int) -> str:
    return f"d{sides}{bonus:+}".removesuffix("+0") if sides else signed(bonus)


class EntrantsForm(Form):
    """Who enters, each with an initiative, which is rolled later if it is left empty."""

    def __init__(
        self, request: HttpRequest, campaign: Campaign, candidates: Sequence[Character], specs: Iterable[Field] = ()
    ) -> None:
        super().__init__(request, specs)
        self.candidates = candidates
        for each in self.candidates:
            hint = _dice_hint(campaign.ruleset.initiative_die, each.sheet.initiative_bonus)
            self.fields[f"in{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=each.is_hero)
            self.fields[f"initiative{each.pk}"] = form_field(INITIATIVE.but(placeholder=hint))

    @property
    def rows(self) -> list[tuple[Character, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"in{each.pk}"], self[f"initiative{each.pk}"]) for each in self.candidates]

    @property
    def entrants(self) -> dict[int, float | None]:
        data = self.cleaned_data
        return {each.pk: data[f"initiative{each.pk}"] for each in self.candidates if data[f"in{each.pk}"]}


def initiative_fields(fight: Fight) -> list[Field]:
    """Returns the dice that the round awaits: one for each hero, and one for all their enemies."""
    sheets = [fight.sheets[key] for key in initiative.awaited(fight)]
    rollers = {initiative.roller(sheet): f"{sheet.name}'s die" for sheet in sheets}
    if rollers.pop(initiative.ENEMIES, None):
        rollers[initiative.ENEMIES] = "The enemies' die"
    sides = fight.ruleset.initiative_die
    return [Field(key, name, low=1, high=sides, placeholder=f"d{sides}") for key, name in rollers.items()]


class SpawnForm(Form):
    """Creatures from the bestiary, or made on the spot from a name and HP."""

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        specs = [
            NAME.but(label="Creature"),
            Field("count", "How many", low=1, high=MOST_COMBATANTS),
            Field("max_hp", "HP", low=1),
            CREATURE_ROLE.but(required=False, more=True),
            DEFENSE.but(more=True),
            INITIATIVE.but(more=True),
            switch("hidden", "Hidden", more=True),
            switch("keep", "Save to the bestiary", more=True),
        ]
        super().__init__(request, specs)
        self.campaign = campaign

    def order(self) -> tuple[Sheet, int, Creature | None]:
        """What to spawn, how many, and its page of the bestiary if it has one."""
        name, count = " ".join(self.values["name"].split()), self.values["count"]
        known = Creature.called(self.campaign, name)
        # "Goblin 6" and "6 goblins" say it all in one field.
        if not known and not count and (both := _COUNTED.fullmatch(name)):
            name, count = both["name"] or both["plural"], int(both["count"] or both["leading"])
            known = Creature.called(self.campaign, name)
        if count == 0:
            raise Refusal("Add at least one.", field="name")
        if not known and repeated([name], Character.objects.names(self.campaign)):
            raise Refusal(f"{name} is one of your characters: bring them in with “Add…”.", field="name")
        if not known and not self.values["max_hp"]:
            raise Refusal(f"The bestiary has no {name}. Give its HP to make it on the spot.", field="max_hp")
        typed = {key: self.values[key] for key in ("max_hp", "defense") if self.values[key] is not None}
        values = known.values if known else {"name": name, "role": self.values["role"] or CREATURE_ROLE.default}
        ruleset = self.campaign.ruleset
        scores = {field.name: field.default for field in ruleset.fields_for(Role.NPC)}
        return ruleset.new_sheet(scores | values | typed), count or 1, known


class NotesForm(Revision):
    name = forms.CharField(max_length=LONGEST_NAME)
    notes = Prose("Private notes", help_text="Players never see these.")
