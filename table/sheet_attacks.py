"""The attacks and spell slots on a sheet, grouped as a player looks for them."""

from dataclasses import dataclass, field

from campaign.models import Member
from characters.cards.attacks import AttackCard, attack_cards, is_listed, is_only_a_name, stands_under_its_level
from characters.cards.counters import CounterCard
from characters.models import Character
from combat.access import made_this_turn, usable_attacks
from combat.cards.attack_lines import TITLES, section_of
from engine.attacks.attack import HIGHEST_SLOT, RIDER, Attack
from engine.attacks.spell_attack import SpellAttack

_LEVELS = {str(level): f"Level {level} spells" if level else "Cantrips" for level in range(HIGHEST_SLOT + 1)}
_TITLES = TITLES | {RIDER: "On a hit"} | _LEVELS
# More rows of attacks and counters than this would push the HP off a phone's first screen.
_MOST_ROWS_ABOVE_HP = 4


@dataclass(frozen=True)
class AttackRow:
    card: AttackCard
    # Whether the viewer can make it now.
    usable: bool
    note: str


@dataclass(frozen=True)
class AttackGroup:
    # Plain actions alone need none.
    title: str
    rows: list[AttackRow] = field(default_factory=list)
    # The spells that are known only by name, which share a line.
    names: list[AttackRow] = field(default_factory=list)


@dataclass(frozen=True)
class SheetAttacks:
    groups: list[AttackGroup]
    # Lowest first, if any attack spends them.
    slots: list[CounterCard]
    other_counters: list[CounterCard]

    @property
    def is_long(self) -> bool:
        rows = sum(len(each.rows) + bool(each.names) + bool(each.title) for each in self.groups) + bool(self.slots)
        return rows + len(self.other_counters) > _MOST_ROWS_ABOVE_HP


def sheet_attacks(viewer: Member, character: Character, counters: list[CounterCard]) -> SheetAttacks:
    attacks = character.sheet.all_attacks
    allowed = usable_attacks(viewer, character, [each for each in attacks if not each.is_rider])
    made = made_this_turn(character) if any(each.is_rider for each in attacks) else []
    is_plain = all(_group_of(each) == "action" for each in attacks)
    groups = {name: AttackGroup("" if is_plain else title) for name, title in _TITLES.items()}
    for attack, card in zip(attacks, attack_cards(viewer.campaign.ruleset, character), strict=True):
        if is_listed(character.sheet, attack):
            group = groups[_group_of(attack)]
            rows = group.names if is_only_a_name(attack) else group.rows
            rows.append(AttackRow(card, card.ready and attack in allowed, _note(attack, made)))
    casts = any(each.slot for each in attacks)
    slots = sorted((each for each in counters if casts and each.slot_level), key=lambda each: each.slot_level)
    return SheetAttacks(
        groups=[each for each in groups.values() if each.rows or each.names],
        slots=slots,
        other_counters=[each for each in counters if each not in slots],
    )


def _group_of(attack: Attack) -> str:
    if isinstance(attack, SpellAttack) and stands_under_its_level(attack):
        return str(attack.level)
    return section_of(attack)


def _note(attack: Attack, made: list[str]) -> str:
    if attack.after:
        return f"with each hit of {attack.after}"
    if attack.is_rider:
        return "used in this turn" if attack.name in made else "once a turn"
    return "bonus action" if attack.when == "bonus" and _group_of(attack) != "bonus" else ""
