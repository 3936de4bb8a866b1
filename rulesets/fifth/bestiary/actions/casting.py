"""Makes an attack of an action that casts a spell, where an entry in the list of spells would not say when."""

from collections.abc import Iterable
from dataclasses import fields

from engine.attacks.attack import Attack
from engine.fields import Values
from rulesets.fifth.bestiary.actions.attacks import ReadAction
from rulesets.fifth.editions import Edition
from rulesets.fifth.spells.casting import Caster, cast
from rulesets.fifth.spells.entries import SpellEntry

_BLANK = Attack(name="")
_OWN_PARTS = [each.name for each in fields(Attack) if each.name not in ("name", "when", "routine", "times")]


def best_spell(entries: Iterable[SpellEntry], numbers: Values, edition: Edition) -> ReadAction | None:
    """Returns the one with most damage, or None if Scarbook plays none of them in one step."""
    caster = Caster(numbers["spell_bonus"], max(numbers["spell_dc"], 1), numbers["spell_mod"], numbers.get("level", 1))
    actions = []
    for entry in entries:
        attack, *goes_on = cast(entry, caster, edition)
        if not (attack.is_only_a_name or attack.is_rider or goes_on):
            parts = {
                name: getattr(attack, name) for name in _OWN_PARTS if getattr(attack, name) != getattr(_BLANK, name)
            }
            actions.append(ReadAction(parts, name=entry.name))
    return max(actions, key=lambda action: action.worth, default=None)
