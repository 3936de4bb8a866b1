"""The form for all the attacks of a turn. It has no dice, since the app rolls them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Member
from characters.cards.attacks import fields_for_multiattack
from characters.models import Character
from combat.access import made_this_turn
from combat.forms.attack_choices import level_field, resist_field, riders_field
from engine.attacks.preparing import riders_after, riders_to_add
from engine.fight.group_attacks import routine
from web.forms.form import Form


class MultiattackForm(Form):
    def __init__(self, request: HttpRequest, viewer: Member, attacker: Character, targets: Sequence[Character]) -> None:
        ruleset, sheet = viewer.campaign.ruleset, attacker.sheet
        rules, attacks, made = ruleset.attack_rules, routine(sheet), made_this_turn(attacker)
        super().__init__(request, fields_for_multiattack(ruleset, attacks))
        addable = dict.fromkeys(rider for each in attacks for rider in riders_to_add(rules, sheet, each))
        offered = [each for each in addable if sheet.has_ready(each) and each.name not in made]
        riders = [*offered, *(rider for each in attacks for rider in riders_after(rules, sheet, each))]
        who = forms.TypedChoiceField(
            label="Target",
            choices=[(each.pk, each.name) for each in targets],
            coerce=int,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a target first.", "invalid_choice": "They cannot be a target now."},
        )
        choices = {"who": who, "adding": riders_field(sheet, offered), "level": level_field(sheet, riders)}
        self.fields = choices | self.fields
        if any(each.save for each in (*attacks, *riders)) and any(rules.can_resist(each.sheet) for each in targets):
            self.fields["resist"] = resist_field()

    def choices(self) -> dict[str, Any]:
        """Returns the rest of what `Character.multiattack` takes."""
        return {name: self.cleaned_data.get(name) for name in ("adding", "level", "resist")}
