"""The attacks and spell slots on a sheet, grouped as a player looks for them."""

from dataclasses import dataclass

from campaign.models import Member
from characters.cards.attacks import AttackCard, attack_cards
from characters.cards.counters import CounterCard
from characters.models import Character
from combat.access import made_this_turn, usable_attacks
from combat.cards.attack_lines import TITLES, section_of
from engine.attacks.attack import RIDER, Attack

_TITLES = TITLES | {RIDER: "On a hit"}
# More rows of attacks and counters than this would push the HP off a phone's first screen.
_MOST_ROWS_ABOVE_HP = 4


@dataclass(frozen=True)
class AttackRow:
    card: AttackCard
    # Whether the viewer can make it now.
    usable: bool
    note: str


@dataclass(frozen=True)
class SheetAttacks:
    # Each a title and its rows. Plain actions alone need no title.
    groups: list[tuple[str, list[AttackRow]]]
    # Lowest first, if any attack spends them.
    slots: list[CounterCard]
    other_counters: list[CounterCard]

    @property
    def is_long(self) -> bool:
        rows = sum(len(rows) + bool(title) for title, rows in self.groups) + bool(self.slots)
        return rows + len(self.other_counters) > _MOST_ROWS_ABOVE_HP


def sheet_attacks(viewer: Member, character: Character, counters: list[CounterCard]) -> SheetAttacks:
    attacks = character.sheet.all_attacks
    allowed = usable_attacks(viewer, character, [each for each in attacks if not each.is_rider])
    made = made_this_turn(character) if any(each.is_rider for each in attacks) else []
    rows: dict[str, list[AttackRow]] = {group: [] for group in _TITLES}
    for attack, card in zip(attacks, attack_cards(viewer.campaign.ruleset, character), strict=True):
        rows[section_of(attack)].append(AttackRow(card, card.ready and attack in allowed, _note(attack, made)))
    is_plain = len(rows["action"]) == len(attacks)
    casts = any(each.slot for each in attacks)
    slots = sorted((each for each in counters if casts and each.slot_level), key=lambda each: each.slot_level)
    return SheetAttacks(
        groups=[("" if is_plain else _TITLES[group], own) for group, own in rows.items() if own],
        slots=slots,
        other_counters=[each for each in counters if each not in slots],
    )


def _note(attack: Attack, made: list[str]) -> str:
    if attack.after:
        return f"with each hit of {attack.after}"
    if attack.is_rider:
        return "used in this turn" if attack.name in made else "once a turn"
    return "bonus action" if attack.slot and attack.when == "bonus" else ""
