"""The form for one attack: its targets, and any dice that the table rolled."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Member
from characters.cards.attacks import fields_for_attack
from characters.models import Character
from combat.cards.stat_block import joiners
from combat.forms.rest import RollsField
from engine.attacks.attack import Attack
from engine.fields import Field, Kind, players_fields
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from web.forms.fields import form_field
from web.forms.form import Form

TOTAL = Field("total", "Damage rolled", Kind.TEXT, "", placeholder="damage")
ROLLS = Field("rolls", "Or each damage die", Kind.TEXT, "", placeholder="3 5 2", more=True)


def attack_bar_fields(ruleset: Ruleset[Any]) -> tuple[Field, ...]:
    """Returns the boxes of the console's bar, which serves every attack."""
    return (*(field for field in ruleset.attack_rules.fields(None) if not field.hidden), TOTAL, ROLLS)


class AttackForm(Form):
    def __init__(
        self, request: HttpRequest, viewer: Member, attacker: Character, attack: Attack, targets: Sequence[Character]
    ) -> None:
        ruleset = viewer.campaign.ruleset
        specs = [*fields_for_attack(ruleset, attack), TOTAL.but(label="Healing rolled") if attack.heals else TOTAL]
        super().__init__(request, specs if viewer.is_gm else players_fields(specs))
        self.attacker, self.attack, self.ruleset = attacker, attack, ruleset
        self.fields["total"].widget.attrs["placeholder"] = attack.heals or attack.damage
        self.fields = {"who": _targets_field(attack, targets), **self.fields}
        # A player's dice are all checked before the roll to hit, so that no refusal can tell them of a hit.
        if viewer.is_gm:
            self._add_gms_fields(targets)

    def _add_gms_fields(self, targets: Sequence[Character]) -> None:
        rules = self.ruleset.attack_rules
        self.fields["rolls"] = RollsField(label=ROLLS.label, required=False, max_length=2000)
        self.folded = {"rolls", "joined_by"}
        if rules.can_join and self.attack.damage and not self.attack.area:
            others = [each.sheet for each in targets if each != self.attacker and rules.can_attack(each.sheet)]
            self.fields["joined_by"] = forms.MultipleChoiceField(
                label="Joined by",
                required=False,
                choices=list(joiners(self.attacker.sheet, others)),
                widget=forms.CheckboxSelectMultiple,
            )
        if die := self.attack.damage and rules.targets_die(self.attack):
            for target in targets:
                name = f"against{target.pk}"
                self.fields[name] = form_field(Field(name, f"{target.name}'s {die}", placeholder=die))
                self.folded.add(name)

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
        }


class _TargetsField(forms.TypedMultipleChoiceField):
    """Gives a list even for an attack with one target, whose widget is a set of radio buttons."""

    def to_python(self, value: Any) -> Any:
        return super().to_python([value] if isinstance(value, str) else value)


def _targets_field(attack: Attack, targets: Sequence[Character]) -> forms.Field:
    return _TargetsField(
        label="Targets" if attack.area else "Target",
        choices=[(each.pk, each.name) for each in targets],
        coerce=int,
        widget=forms.CheckboxSelectMultiple if attack.area else forms.RadioSelect,
        error_messages={"required": "Choose a target first.", "invalid_choice": "They cannot be a target now."},
    )
