"""A character's attacks, as pages list them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from characters.models import Character
from engine.attacks.attack import RIDER, Attack
from engine.attacks.spell_attack import SpellAttack
from engine.attacks.written.writing import what_it_does
from engine.fields import Field, Kind
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.words import counted, with_sign

_TOTAL_LABELS = {
    "heals": "Healing rolled",
    "temp": "Temporary HP rolled",
    "up_to": "HP rolled",
    "mends": "Wounds rolled",
}


@dataclass(frozen=True)
class AttackCard:
    name: str
    times: int
    # Such as "+6 · 2d6+3 slashing".
    numbers: str
    # Such as "1 of 2 left".
    state: str
    ready: bool
    url: str


def attack_cards(ruleset: Ruleset[Any], character: Character) -> tuple[AttackCard, ...]:
    sheet, rules = character.sheet, ruleset.attack_rules
    address = reverse("attack", args=[character.campaign_id]) if sheet.all_attacks else ""
    can_attack = rules.can_attack(sheet)
    return tuple(
        AttackCard(
            name=attack.name,
            times=attack.times,
            numbers=numbers_in_words(attack),
            state=_state(sheet, attack),
            ready=can_attack and sheet.has_ready(attack),
            url=f"{address}?{urlencode({'by': character.pk, 'with': attack.name})}",
        )
        for attack in sheet.all_attacks
    )


def fields_for_attack(ruleset: Ruleset[Any], attack: Attack) -> tuple[Field, ...]:
    return () if attack.heals else ruleset.attack_rules.fields(attack)


def fields_for_multiattack(ruleset: Ruleset[Any], attacks: Sequence[Attack]) -> list[Field]:
    """The app rolls all its dice."""
    fields = {field.name: field for attack in attacks for field in fields_for_attack(ruleset, attack)}
    return [field for field in fields.values() if field.kind is not Kind.DIE]


def verb_for(attack: Attack) -> str:
    if attack.heals:
        return "Heal"
    if attack.slot or (isinstance(attack, SpellAttack) and not attack.needs):
        return "Cast"
    return "Attack" if attack.side == "foes" else "Use"


def total_label(attack: Attack) -> str:
    return _TOTAL_LABELS.get(attack.main_sum, "Damage rolled")


@lru_cache(maxsize=4096)
def numbers_in_words(attack: Attack) -> str:
    bonus = [] if attack.bonus is None else [with_sign(attack.bonus)]
    marks = {
        "half": "half on a pass",
        "area": "area",
        "ranged": "ranged",
        "magical": "magical",
        "bypass": "ignores armor",
        "concentration": "concentration",
    }
    # Every spell is magical.
    is_a_spell = attack.slot or isinstance(attack, SpellAttack)
    words = (word for name, word in marks.items() if getattr(attack, name) and not (name == "magical" and is_a_spell))
    does = _what_a_spell_does(attack) if isinstance(attack, SpellAttack) else what_it_does(attack)
    return " · ".join([*bonus, *does, *words])


def _what_a_spell_does(spell: SpellAttack) -> Iterator[str]:
    """A caster has many, so a spell leaves out what goes without saying, and how many turns it lasts."""
    brief = replace(
        spell, only=() if spell.spared else spell.only, lasts="" if spell.lasts.isdecimal() else spell.lasts
    )
    yield from (each.removeprefix("gives ") for each in what_it_does(brief) if each != f"gives {spell.spell}")
    if spell.shots > 1:
        yield counted(spell.shots, "shot")
    if spell.spared:
        yield f"not {' or '.join(spell.spared)}"
    if spell.then:
        yield "then strikes again" if spell.goes_on_for else f"its strike: {numbers_in_words(spell.then)}"


def is_listed(sheet: Sheet, attack: Attack) -> bool:
    """A spell's second attack is listed only while the spell lasts."""
    return not (isinstance(attack, SpellAttack) and attack.needs) or sheet.has(attack.needs.casefold())


def is_only_a_name(attack: Attack) -> bool:
    return isinstance(attack, SpellAttack) and attack.is_only_a_name


def recharge_in_words(least: int) -> str:
    if least == 1:
        return "once a round"
    return f"recharges on {least}" + ("" if least == 6 else "–6")


def is_at_will(attack: Attack) -> bool:
    """Of a cantrip that goes without saying."""
    return isinstance(attack, SpellAttack) and bool(attack.level) and attack.is_free and not attack.needs


def stands_under_its_level(attack: Attack) -> bool:
    """Other spells by name stand with the riders, the reactions or the actions, where they are looked for."""
    if not isinstance(attack, SpellAttack) or attack.needs:
        return False
    return attack.is_only_a_name or attack.when not in ("reaction", RIDER)


def _state(sheet: Sheet, attack: Attack) -> str:
    words = [f"level {attack.slot}"] if attack.slot and not stands_under_its_level(attack) else []
    if is_at_will(attack):
        words.append("at will")
    if attack.needs and not isinstance(attack, SpellAttack):
        words.append(f"needs {attack.needs}")
    if shots := sheet.shots_of(attack):
        words.append(f"{counted(shots.left, 'shot')} paid for")
    if attack.uses:
        words.append(f"{sheet.uses_left(attack)} of {attack.uses} left")
    if attack.recharge:
        spent = "spent, " if attack.name in sheet.recharging else ""
        words.append(spent + recharge_in_words(attack.recharge))
    if counter := sheet.counter_for(attack):
        words.append(f"spends {attack.cost} {counter.name}, {counter.value:,} left")
    elif attack.spends:
        words.append(f"no counter called {attack.spends}")
    return ", ".join(words)
