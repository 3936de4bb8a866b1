"""The counters that a character's attacks call for, and that their sheet lacks."""

from dataclasses import dataclass

from engine.attacks.attack import Attack
from engine.counters.counter import NIGHT, TURN, Counter
from engine.sheet.sheet import Sheet
from engine.text.words import folded

LEGENDARY_ACTIONS = "Legendary actions"
_USUAL_ACTIONS, _USUAL_SLOTS, _USUAL_PAYMENTS = 3, 2, 10


@dataclass(frozen=True)
class MissingCounter:
    # The name of the first attack that calls for it.
    attack: str
    # As it usually is, for whoever makes it to change.
    counter: Counter


def missing_counters(sheet: Sheet) -> list[MissingCounter]:
    """The dead call for none."""
    found: dict[str, MissingCounter] = {}
    highest_slot = max((each.slot_level for each in sheet.spendable_counters), default=0)
    for attack in () if sheet.dead else sheet.all_attacks:
        wanted = []
        if attack.spends and not sheet.counter_for(attack):
            wanted.append(_spent_by(attack))
        if attack.slot and attack.slot > highest_slot:
            wanted.append(_full(f"Level {attack.slot} slots", _USUAL_SLOTS, NIGHT))
        for counter in wanted:
            found.setdefault(_singular(counter.name), MissingCounter(attack.name, counter))
    return list(found.values())


def _spent_by(attack: Attack) -> Counter:
    if _singular(attack.spends) == _singular(LEGENDARY_ACTIONS):
        return _full(LEGENDARY_ACTIONS, _USUAL_ACTIONS, TURN)
    return Counter(name=attack.spends, value=_USUAL_PAYMENTS * attack.cost)


def _full(name: str, maximum: int, refills: str) -> Counter:
    return Counter(name=name, value=maximum, maximum=maximum, refills=refills)


def _singular(name: str) -> str:
    return folded(name).removesuffix("s")
