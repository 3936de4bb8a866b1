from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Campaign, Member
from characters.models import Character, Creature
from combat.models import Encounter
from engine.bestiary.naming import name_of_one, split_off_count
from engine.common_fields import ALLY, CREATURE_ROLE, INITIATIVE, NAME
from engine.dice.sums import DiceExpression, read_sum
from engine.fields import Field, Kind, choices, switch
from engine.limits import LONGEST_NAME, MOST_COMBATANTS
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet
from engine.text.words import repeated, signed
from web.forms.editing import EditForm
from web.forms.fields import LongTextField, form_field
from web.forms.form import Form
from web.forms.number_field import dice_in


def command_field(*names: str) -> Field:
    """Returns the field that says which of a form's buttons was pressed."""
    return Field("do", "What to do", Kind.CHOICE, required=True, choices=choices(*names), hidden=True)


def _dice_hint(sides: int, bonus: int) -> str:
    return f"d{sides}{bonus:+}".removesuffix("+0") if sides else signed(bonus)


class EntrantsForm(Form):
    """Who enters, each with an initiative, which is rolled later if it is left empty."""

    def __init__(
        self, request: HttpRequest, campaign: Campaign, candidates: Sequence[Character], specs: Iterable[Field] = ()
    ) -> None:
        super().__init__(request, specs)
        self.candidates = candidates
        initiative = campaign.ruleset.turns.initiative
        self.asks_initiative = initiative.has_numbers
        sides = initiative.sides(campaign.rule_context)
        for each in self.candidates:
            hint = _dice_hint(sides, initiative.bonus(each.sheet))
            self.fields[f"in{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=each.is_hero)
            self.fields[f"initiative{each.pk}"] = form_field(INITIATIVE.but(placeholder=hint))

    def tick_only(self, ticked: Callable[[Character], bool]) -> None:
        self.initial.update({f"in{each.pk}": ticked(each) for each in self.candidates})

    @property
    def rows(self) -> list[tuple[Character, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"in{each.pk}"], self[f"initiative{each.pk}"]) for each in self.candidates]

    @property
    def entrants(self) -> dict[int, float | None]:
        data = self.cleaned_data
        return {each.pk: data[f"initiative{each.pk}"] for each in self.candidates if data[f"in{each.pk}"]}


def _spawn_fields(ruleset: Ruleset[Any]) -> list[Field]:
    fields = [
        NAME.but(label="Creature"),
        Field("count", "How many", low=1, high=MOST_COMBATANTS, takes_dice=True),
        Field("max_hp", "HP", low=1, takes_dice=True),
        Field("called", "Call them", Kind.TEXT, "", more=True),
        CREATURE_ROLE.but(required=False, more=True),
    ]
    for name in ruleset.sheets.spawn_fields:
        field = ruleset.character_fields_by_name[name]
        # An empty box leaves the value to the bestiary, or to the game.
        fields.append(field.but(default="" if field.choices else None, required=False, more=True))
    if ruleset.turns.initiative.has_numbers:
        fields.append(INITIATIVE.but(more=True))
    fields.append(switch("hidden", "Hidden", more=True))
    if ALLY in ruleset.sheets.character_fields:
        fields.append(ALLY.but(label="Ally"))
    return [*fields, switch("keep", "Save to the bestiary", more=True)]


class SpawnForm(Form):
    """Creatures from the bestiary, or made on the spot from a name and HP."""

    def __init__(self, request: HttpRequest, campaign: Campaign, specs: Iterable[Field] = ()) -> None:
        super().__init__(request, specs or _spawn_fields(campaign.ruleset))
        self.campaign = campaign

    @classmethod
    def inline_specs(cls, campaign: Campaign, *, in_a_dialog: bool = False) -> list[Field]:
        """Returns the fields as the console words them, on one line where placeholders stand in for labels."""
        # The page asks for others as the GM types.
        bestiary = tuple(campaign.bestiary.values_list("name", flat=True)[:20])
        roles = (("npc", "an NPC"), ("minion", "a minion"), ("villain", "a villain"))
        wording: dict[str, dict[str, object]] = {
            "name": {"label": "Creature to add", "placeholder": "Add creatures: Goblin 6", "suggestions": bestiary},
            "count": {"placeholder": "× 1"},
            "max_hp": {"label": "HP, if it is not in the bestiary", "placeholder": "HP"},
            "role": {"label": "A new one is", "choices": roles},
        }
        if in_a_dialog:
            wording["name"] |= {"label": "Creatures", "placeholder": "Hound 2"}
            wording["max_hp"] = {"label": "HP, if it is new"}
        return [spec.but(**wording.get(spec.name, {})) for spec in _spawn_fields(campaign.ruleset)]

    def creatures(self) -> tuple[Sheet, int, Creature | None]:
        """Returns what to spawn, how many, and its page of the bestiary if it has one."""
        name, count = " ".join(self.values["name"].split()), self.values["count"]
        known = Creature.find(self.campaign, name)
        if not known and not count:
            name, count = split_off_count(name, self.campaign.rule_context.dice)
            known = Creature.find(self.campaign, name)
        if not known and count and count > 1:
            name = name_of_one(name)
        if not known and repeated([name], self.campaign.characters.names()):
            raise Refusal(f"{name} is one of your characters: bring them in with “Add…”.", field="name")
        if not known and not self.values["max_hp"]:
            raise Refusal(f"The bestiary has no {name}. Give its HP to make it on the spot.", field="max_hp")
        ruleset = self.campaign.ruleset
        typed = {
            key: self.values[key]
            for key in ("max_hp", "attacks", *ruleset.sheets.spawn_fields)
            if self.values.get(key) not in (None, "", (), [])
        }
        if dice := dice_in(self["max_hp"]):
            typed["max_hp"] = max(dice.average, 1)
        values = known.values if known else {"name": name, "role": self.values["role"] or CREATURE_ROLE.default}
        scores = {field.name: field.default for field in ruleset.fields_for(Role.NPC)}
        return ruleset.new_sheet(scores | values | typed), count or 1, known

    def spawn(self, encounter: Encounter, creatures: tuple[Sheet, int, Creature | None], *, by: Member) -> None:
        """Adds what `creatures` returned. Call both within `Campaign.record`."""
        sheet, count, known = creatures
        hp_dice = self.hp_dice(known)
        if self.values["keep"] and not known:
            page = (sheet, {"hp_dice": hp_dice.text if hp_dice else ""})
            Creature.add_all(self.campaign, [page], by=by, as_they_spawn=True)
        columns = {"hidden": self.values["hidden"]}
        if known:
            columns |= {"gm_note": known.gm_note, "secrets": known.secrets}
        initiative = self.values.get("initiative")
        encounter.cast.spawn(self.as_they_enter(sheet), count, columns, by=by, initiative=initiative, hp_dice=hp_dice)

    def as_they_enter(self, sheet: Sheet) -> Sheet:
        """With the name and the side that they have in this fight only."""
        return sheet.but(
            name=NAME.but(required=False).clean(self.values["called"]) or sheet.name,
            ally=sheet.ally or self.values.get("ally", False),
        )

    def hp_dice(self, known: Creature | None) -> DiceExpression | None:
        if known and known.hp_dice and not self.values["max_hp"]:
            return read_sum(known.hp_dice)
        return dice_in(self["max_hp"])


class NameAndNotesForm(EditForm):
    """Of an encounter or an adventure."""

    name = forms.CharField(max_length=LONGEST_NAME)
    notes = LongTextField("Private notes", help_text="Players never see these. Markdown works.")
