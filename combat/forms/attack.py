"""The form for one attack: its targets, and any dice that the table rolled."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Member
from characters.cards.attacks import fields_for_attack, total_label
from characters.models import Character
from combat.access import made_this_turn
from combat.cards.stat_block import joiners
from combat.forms.attack_choices import LEVELS, RESIST, ConditionsRollField, level_field, resist_field, riders_field
from combat.forms.rest import RollsField
from engine.attacks.attack import Attack
from engine.attacks.damage import parts_in_words
from engine.attacks.offering import parts_before_aiming
from engine.attacks.preparing import riders_after, riders_to_add
from engine.dice.damage_sums import DamageParts
from engine.fields import Field, Kind, players_fields
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from web.forms.fields import form_field
from web.forms.form import Form

TOTAL = Field("total", "Damage rolled", Kind.TEXT, "")
# In letters: the most that a phone's box for the total is sure to show.
_LONGEST_HINT = 18
ROLLS = Field("rolls", "Or each die", Kind.TEXT, "", placeholder="3 5 2", more=True)
CONDITIONS_ROLL = Field("conditions_roll", "Their conditions' dice")


def attack_bar_fields(ruleset: Ruleset[Any]) -> tuple[Field, ...]:
    """Returns the boxes of the console's bar, which serves every attack."""
    own = (field for field in ruleset.attack_rules.fields(None) if not field.hidden)
    # The boxes for dice stand together, next to the button.
    return (RESIST, *sorted(own, key=lambda field: field.kind is Kind.DIE), CONDITIONS_ROLL, TOTAL, ROLLS)


class AttackForm(Form):
    """A box that is of no use now is hidden and still read, so that the rules say why they refuse what it holds."""

    def __init__(
        self, request: HttpRequest, viewer: Member, attacker: Character, attack: Attack, targets: Sequence[Character]
    ) -> None:
        ruleset, sheet = viewer.campaign.ruleset, attacker.sheet
        specs = [*fields_for_attack(ruleset, attack), TOTAL.but(label=total_label(attack))]
        super().__init__(request, specs if viewer.is_gm else players_fields(specs))
        self.attacker, self.attack, self.ruleset = attacker, attack, ruleset
        addable = riders_to_add(ruleset.attack_rules, sheet, attack)
        made = made_this_turn(attacker) if addable else []
        self.offered_riders = [each for each in addable if sheet.has_ready(each) and each.name not in made]
        # All that may come with a hit.
        self.riders = [*self.offered_riders, *riders_after(ruleset.attack_rules, sheet, attack)]
        choices = {
            "who": _targets_field(attack, targets),
            "adding": riders_field(sheet, self.offered_riders),
            "level": level_field(sheet, [attack] if attack.slot else self.riders),
        }
        total = self.fields.pop(TOTAL.name)
        self.fields = choices | self.fields
        if "spare" in self.fields and not any(each.damage for each in (attack, *self.riders)):
            self.fields["spare"].widget = forms.HiddenInput()
        if attack.bonus is not None and (dice := [each for each in sheet.bonuses("to_hit") if each[1].has_dice]):
            self.fields["conditions_roll"] = ConditionsRollField(dice)
        self.fields[TOTAL.name] = total
        total.widget.attrs["placeholder"] = words = self.total_in_words
        total.help_text = words if self.riders or len(words) > _LONGEST_HINT else ""
        if not self.has_dice_to_total:
            total.widget = forms.HiddenInput()
        # A player's dice are all checked before the roll to hit, so that no refusal can tell them of a hit.
        if viewer.is_gm:
            self._add_gms_fields(targets)

    @property
    def total_in_words(self) -> str:
        """All that a typed total stands for, with the riders and the slot that are chosen."""
        level = str(self["level"].value())
        adding = self["adding"].value() or ()
        return parts_in_words(self._parts_in_a_total(adding, int(level) if level in LEVELS else None))

    @property
    def has_dice_to_total(self) -> bool:
        parts = self._parts_in_a_total([each.name for each in self.offered_riders], None)
        return any(expression.has_dice for _, expression in parts)

    def _parts_in_a_total(self, adding: Sequence[str], level: int | None) -> DamageParts:
        context = self.attacker.campaign.rule_context
        return parts_before_aiming(self.ruleset, context, self.attacker.sheet, self.attack, adding, level)

    def _add_gms_fields(self, targets: Sequence[Character]) -> None:
        rules, attack = self.ruleset.attack_rules, self.attack
        self.folded = {"rolls", "joined_by"}
        if any(each.main_sum for each in (attack, *self.riders)):
            self.fields["rolls"] = RollsField(label=ROLLS.label, required=False, max_length=2000)
        if rules.can_join and attack.damage and not attack.area:
            others = [each.sheet for each in targets if each != self.attacker and rules.can_attack(each.sheet)]
            self.fields["joined_by"] = forms.MultipleChoiceField(
                label="Joined by",
                required=False,
                choices=list(joiners(self.attacker.sheet, others)),
                widget=forms.CheckboxSelectMultiple,
            )
        if die := not attack.heals and next(filter(None, map(rules.targets_die, (attack, *self.riders))), ""):
            for target in targets:
                name = f"against{target.pk}"
                self.fields[name] = form_field(Field(name, f"{target.name}'s {die}", placeholder=die, takes_total=True))
                self.folded.add(name)
        if any(each.save for each in (attack, *self.riders)) and any(rules.can_resist(each.sheet) for each in targets):
            self.fields["resist"] = resist_field()
            self.folded.add("resist")

    @property
    def target_ids(self) -> list[int]:
        return list(self.cleaned_data.get("who", ()))

    def rule_values(self) -> dict[str, Any]:
        """Returns what was said of the roll. A die that was typed counts, even after "Roll for me"."""
        return {name: self.cleaned_data.get(name) for name in self.specs if name != TOTAL.name}

    def dice(self) -> dict[str, Any]:
        """Returns the rest of what `Character.attack` takes."""
        data = self.cleaned_data
        if data.get("total") and data.get("rolls"):
            raise Refusal("Type the damage or its dice, and not both.", field="rolls")
        joined = (value.split(" ", 1) for value in data.get("joined_by", ()))
        return {
            "against": {pk: data[f"against{pk}"] for pk in self.target_ids if data.get(f"against{pk}") is not None},
            "rolls": data.get("rolls") or (),
            "typed_total": data.get("total") or "",
            "others": [(int(pk), name) for pk, name in joined],
            "adding": data.get("adding") or (),
            "level": data.get("level"),
            "resist": data.get("resist"),
            "conditions_roll": data.get("conditions_roll"),
        }


class _TargetsField(forms.TypedMultipleChoiceField):
    """Gives a list even for an attack with one target, whose widget is a set of radio buttons."""

    def to_python(self, value: Any) -> Any:
        return super().to_python([value] if isinstance(value, str) else value)


def _targets_field(attack: Attack, targets: Sequence[Character]) -> forms.Field:
    if attack.side == "self":
        return _TargetsField(
            required=False,
            choices=[(each.pk, each.name) for each in targets],
            coerce=int,
            widget=forms.MultipleHiddenInput,
            error_messages={"invalid_choice": f"{attack.name} is only for whoever uses it."},
        )
    return _TargetsField(
        label="Targets" if attack.area else "Target",
        choices=[(each.pk, each.name) for each in targets],
        coerce=int,
        widget=forms.CheckboxSelectMultiple if attack.area else forms.RadioSelect,
        error_messages={"required": "Choose a target first.", "invalid_choice": "They cannot be a target now."},
    )
