import re
from collections.abc import Iterable, Sequence

from django import forms
from django.http import HttpRequest

from campaign.forms import Form, Prose, Revision, form_field
from campaign.models import Campaign
from campaign.numbers import dice_in
from characters.models import Character, Creature
from rulesets import initiative
from rulesets.fields import CREATURE_ROLE, DEFENSE, INITIATIVE, LONGEST_NAME, NAME, Field, switch
from rulesets.fight import MOST_COMBATANTS, Fight
from rulesets.play import Refusal
from rulesets.sheet import Role, Sheet
from rulesets.sums import DiceExpression, NotASum, read_sum
from rulesets.words import repeated, signed

_SUM = r"(?:[0-9(]|d[0-9%])(?:[0-9d%+*/()-]|(?<=[+-]) | (?=[+-])|(?<=[0-9])D)*"
_COUNT_FIRST = re.compile(rf"(?P<count>{_SUM})[x×]? (?P<name>.+)")
_COUNT_LAST = re.compile(rf"(?P<name>.+?),? [x×]?(?P<count>{_SUM})")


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
            Field("count", "How many", low=1, high=MOST_COMBATANTS, takes_dice=True),
            Field("max_hp", "HP", low=1, takes_dice=True),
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
        if not known and not count:
            name, count = self._split_off_count(name)
            known = Creature.called(self.campaign, name)
        if not known and repeated([name], Character.objects.names(self.campaign)):
            raise Refusal(f"{name} is one of your characters: bring them in with “Add…”.", field="name")
        if not known and not self.values["max_hp"]:
            raise Refusal(f"The bestiary has no {name}. Give its HP to make it on the spot.", field="max_hp")
        typed = {key: self.values[key] for key in ("max_hp", "defense") if self.values[key] is not None}
        if dice := dice_in(self["max_hp"]):
            typed["max_hp"] = max(dice.average, 1)
        values = known.values if known else {"name": name, "role": self.values["role"] or CREATURE_ROLE.default}
        ruleset = self.campaign.ruleset
        scores = {field.name: field.default for field in ruleset.fields_for(Role.NPC)}
        return ruleset.new_sheet(scores | values | typed), count or 1, known

    def hp_dice(self, known: Creature | None) -> DiceExpression | None:
        if known and known.hp_dice and not self.values["max_hp"]:
            return read_sum(known.hp_dice)
        return dice_in(self["max_hp"])

    def _split_off_count(self, text: str) -> tuple[str, int]:
        """Returns the name and the count of a line such as “Goblin 6”, “6 goblins” or “1d4 Bat”."""
        match = _COUNT_LAST.fullmatch(text) or _COUNT_FIRST.fullmatch(text)
        if not match:
            return text, 1
        try:
            count = read_sum(match["count"])
        except NotASum:
            return text, 1
        if count.bounds[1] < 1:
            raise Refusal("Add at least one.", field="name")
        return match["name"], count.roll(self.campaign.table.dice, least=1)[0]


class NotesForm(Revision):
    name = forms.CharField(max_length=LONGEST_NAME)
    notes = Prose("Private notes", help_text="Players never see these.")
