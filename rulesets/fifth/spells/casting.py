"""The attacks that an entry comes to, for one caster."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.attacks.attack import HIGHEST_SLOT, ONE_MORE_SHOT
from engine.attacks.spell_attack import SpellAttack
from rulesets.fifth.areas import SHAPES, targets_in
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.editions import Edition
from rulesets.fifth.sheet import KINDS
from rulesets.fifth.spells.entries import SpellEntry
from rulesets.fifth.spells.table import Version, find_spell

_AREA = re.compile(rf"(\d+) ft ({'|'.join(SHAPES)})")
_EVERY_SECOND_LEVEL = "per 2 levels"
_SPARED = re.compile(r", not ([a-z ]+)")
_NO_FIRST_SAVE = ", no first save"
_GOES_ON = re.compile(r", goes on for (\d+) turns")
_CANTRIPS_GROW_AT = (5, 11, 17)


class Caster(NamedTuple):
    """The numbers of a sheet that its spells follow."""

    bonus: int
    dc: int
    modifier: int
    level: int


def cast(entry: SpellEntry, caster: Caster, edition: Edition, last_cast_at: int = 0) -> tuple[SpellAttack, ...]:
    """Returns one attack, or two. The second is at the level at which the spell was last cast, if that was higher."""
    spell = find_spell(entry.name)
    own_level = spell.level if spell else entry.level or 0
    version = spell.version(edition) if spell else Version()
    first = _raised(_attack(entry.name, version.terms, own_level, caster), entry.level or own_level)
    first = replace(first, note=version.note, uses=entry.uses, recharge=entry.recharge)
    first = replace(first, slot=first.level) if first.level and entry.takes_a_slot else replace(first, upcast="")
    if not version.then:
        return (first,)
    second = _attack(entry.name, version.then, own_level, caster)
    second = replace(second, name=f"{entry.name} strike", needs=entry.name, note=version.note)

    def strike_at(level: int) -> SpellAttack:
        return replace(_raised(second, min(max(level, own_level), HIGHEST_SLOT)), upcast="")

    return replace(first, then=strike_at(first.level), then_upcast=second.upcast), strike_at(last_cast_at)


@lru_cache(maxsize=1024)
def _attack(name: str, terms: str, level: int, caster: Caster) -> SpellAttack:
    """Reads the table's terms as any attack's line is read. Nothing pays for it yet."""
    own: dict[str, Any] = {"name": name, "spell": name, "level": level, "magical": True, "routine": "apart"}
    if not Version(terms).is_played:
        when = "bonus" if "bonus action" in terms else "reaction" if "reaction" in terms else "action"
        return SpellAttack(**own, on="self", when=when, concentration="concentration" in terms)
    if goes_on := _GOES_ON.search(terms):
        own["goes_on_for"], terms = int(goes_on[1]), terms.replace(goes_on[0], "")
    if spared := _SPARED.search(terms):
        own["spared"], terms = tuple(spared[1].split(" or ")), terms.replace(spared[0], "")
        own["only"] = tuple(kind for kind in KINDS if kind not in own["spared"])
    if _EVERY_SECOND_LEVEL in terms:
        own["upcast_every"], terms = 2, terms.replace(_EVERY_SECOND_LEVEL, "per level")
    terms = _AREA.sub(lambda area: f"area, {targets_in(area[2], int(area[1]))} targets", terms).format(
        name=name,
        hit=f"{caster.bonus:+}",
        dc=caster.dc,
        mod=f"{caster.modifier:+}" if caster.modifier else "",
        amount=max(caster.modifier, 1),
        n=1 + sum(caster.level >= each for each in _CANTRIPS_GROW_AT),
    )
    assert ATTACKS.item
    written = ATTACKS.item.clean(f"{name}, so named, {terms.replace(_NO_FIRST_SAVE, '')}, level {level or 1}")
    if _NO_FIRST_SAVE in terms:
        own |= {"save": "", "later_save": written.save}
    if goes_on and written.concentration:
        own["lasts"] = written.lasts or goes_on[1]
    return SpellAttack(**vars(written) | own | {"slot": None})


def _raised(attack: SpellAttack, level: int) -> SpellAttack:
    """Returns it with what a higher level adds written in."""
    times = (level - attack.level) // attack.upcast_every
    changes: dict[str, Any] = {"level": level}
    if attack.upcast == ONE_MORE_SHOT:
        changes["shots"] = attack.shots + times
    elif attack.upcast:
        # More dice join the first dice, and a plain number joins the last number.
        more, _, sides = attack.upcast.partition("d")
        changes[attack.main_sum] = re.sub(
            rf"^\d+(?=d{sides})" if sides else r"\d+$",
            lambda number: str(int(number[0]) + times * int(more)),
            getattr(attack, attack.main_sum),
        )
    return replace(attack, **changes)
