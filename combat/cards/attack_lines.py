"""A stat block's attacks, in a book's order, each with what the attack bar must know of it."""

import collections
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from campaign.models import Campaign
from characters.cards.attacks import (
    fields_for_attack,
    fields_for_multiattack,
    is_at_will,
    is_listed,
    is_only_a_name,
    numbers_in_words,
    recharge_in_words,
    stands_under_its_level,
    total_label,
    verb_for,
)
from characters.models import Character
from combat.models import Combatant
from engine.attacks.attack import Attack
from engine.attacks.preparing import riders_after, riders_to_add
from engine.attacks.spell_attack import SpellAttack
from engine.checks.held_attack import made_or_held
from engine.counters.counter import Counter
from engine.display import Pips
from engine.fight.group_attacks import attacks_due, routine
from engine.sheet.sheet import Sheet
from engine.text.words import counted, folded, group_name, listed, with_sign

MULTIATTACK_KEY, GROUP_KEY, NUMBER_KEYS = "0", "g", "123456789"
# By an attack's `when`, except that spells stand together.
TITLES = {
    "action": "Actions",
    "bonus": "Bonus actions",
    "free": "Free actions",
    "spell": "Spells",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
}


@dataclass(frozen=True)
class AttackLine:
    name: str
    # What it does and what it costs.
    words: str
    cost: str = ""
    left: Pips | None = None
    # How often it has been made in this turn.
    made: int = 0
    is_rider: bool = False
    is_several: bool = False
    # A spell that is only paid for and logged. Such spells share a line.
    is_only_a_name: bool = False
    is_ready: bool = True
    key: str = ""
    # For one that can be chosen: the address of its own form, and the data attributes that set the bar up.
    url: str = ""
    data: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    counters: tuple[Pips, ...]
    lines: tuple[AttackLine, ...]


def pips_of(counter: Counter) -> Pips:
    return Pips(counter.name, "left", counter.value, counter.maximum or 0)


def counters_of(sheet: Sheet, attacks: Sequence[Attack]) -> tuple[Pips, ...]:
    """Returns what is left of the counters that these attacks spend from."""
    spent = [sheet.counter_for(each) for each in attacks]
    return tuple(pips_of(each) for each in sheet.counters if each in spent)


class LineMaker:
    def __init__(self, campaign: Campaign, order: Sequence[Combatant]) -> None:
        self.campaign, self.ruleset, self.rules = campaign, campaign.ruleset, campaign.ruleset.attack_rules
        self.made = {each.character_id: made_or_held(each.made, each.character.sheet.held) for each in order}

    @cached_property
    def address(self) -> str:
        return reverse("attack", args=[self.campaign.pk])

    def sections(
        self, character: Character, attackers: Mapping[str, Character], members: Sequence[Character]
    ) -> tuple[Section, ...]:
        """`attackers` says who would make each attack now, which in a group may be another of its `members`."""
        sheet, keys = character.sheet, iter(NUMBER_KEYS)
        sections = []
        for name, attacks in _by_section(sheet).items():
            lines = list(self._multiattacks(character, members)) if name == "action" else []
            for attack in attacks:
                line = self.line(attackers[attack.name], attack)
                lines.append(line if attack.is_rider or line.is_only_a_name else replace(line, key=next(keys, "")))
            if lines:
                sections.append(Section(name, TITLES[name], _counters_in(name, sheet, attacks), tuple(lines)))
        return tuple(sections)

    def line(self, attacker: Character, attack: Attack) -> AttackLine:
        sheet = attacker.sheet
        line = _in_words(sheet, attack, self.made[attacker.pk].count(attack.name))
        line = replace(line, is_ready=self.rules.can_attack(sheet) and sheet.has_ready(attack))
        if attack.is_rider or not line.is_ready:
            return line
        url = f"{self.address}?{urlencode({'by': attacker.pk, 'with': attack.name})}"
        return replace(line, url=url, data=_without_blanks(self._data(attacker, attack)))

    def _data(self, attacker: Character, attack: Attack) -> dict[str, str]:
        sheet = attacker.sheet
        offered, riders = self._riders(sheet, [attack])
        asks = [field.name for field in fields_for_attack(self.ruleset, attack)]
        if any(each.main_sum for each in (attack, *riders)):
            asks += ["total", "rolls"]
        dice = [] if attack.bonus is None else [each for each in sheet.bonuses("to_hit") if each[1].has_dice]
        return {
            "attack": attack.name,
            "by": str(attacker.pk),
            "attacker": attacker.name,
            "verb": verb_for(attack),
            "side": attack.side,
            "area": "1" if attack.area else "",
            "asks": " ".join(asks),
            "bonus": "" if attack.bonus is None else with_sign(attack.bonus),
            "total": total_label(attack),
            "dice": getattr(attack, attack.main_sum) if attack.main_sum else "",
            "conditions": listed([name for name, _ in dice]) if dice else "",
            "conditions-dice": " ".join(each.text for _, each in dice),
            "targets-die": "" if attack.heals else self._targets_die([attack, *riders]),
            "saves": "1" if any(each.save for each in (attack, *riders)) else "",
            "riders": _riders_as_json(offered),
            "levels": _levels(sheet, [attack] if attack.slot else riders),
        }

    def _targets_die(self, attacks: Sequence[Attack]) -> str:
        return next(filter(None, map(self.rules.targets_die, attacks)), "")

    def _riders(self, sheet: Sheet, attacks: Sequence[Attack]) -> tuple[list[Attack], list[Attack]]:
        """Returns the riders that are on offer with any of these attacks, and then all that may come with a hit."""
        addable = {each.name: each for attack in attacks for each in riders_to_add(self.rules, sheet, attack)}
        offered = [each for each in addable.values() if sheet.has_ready(each) and each.name not in self.made[sheet.key]]
        return offered, [*offered, *(each for attack in attacks for each in riders_after(self.rules, sheet, attack))]

    def _multiattacks(self, character: Character, members: Sequence[Character]) -> Iterator[AttackLine]:
        sheet = character.sheet
        if self.rules.can_attack(sheet) and len(routine(sheet)) > 1 and not self.rules.can_join:
            yield self._multiattack(self.ruleset.display.multiattack_word, character, [character], MULTIATTACK_KEY)
        if len(armed := [each for each in members if routine(each.sheet)]) > 1:
            yield self._multiattack("The whole group", armed[0], armed, GROUP_KEY)

    def _multiattack(self, name: str, first: Character, attackers: Sequence[Character], key: str) -> AttackLine:
        attacks = [attack for _, attack in attacks_due([each.sheet for each in attackers], self.made)]
        words = _routine_in_words(attacks)
        if len(attacks) < sum(len(routine(each.sheet)) for each in attackers):
            words = f"the rest: {words}"
        offered, riders = self._riders(first.sheet, attacks)
        whole_group = key == GROUP_KEY
        data = {
            "attack": name,
            "by": str(first.pk),
            "attacker": group_name([each.name for each in attackers]) if whole_group else first.name,
            "all": "group" if whole_group else "own",
            "about": words,
            "verb": "Attack",
            "side": "foes",
            "asks": " ".join(field.name for field in fields_for_multiattack(self.ruleset, attacks)),
            "saves": "1" if any(each.save for each in (*attacks, *riders)) else "",
            "riders": _riders_as_json(offered),
            "levels": _levels(first.sheet, riders),
        }
        url = f"{self.address}?{urlencode({'by': first.pk, 'all': data['all']})}"
        return AttackLine(name, words, is_several=True, key=key, url=url, data=_without_blanks(data))


def sections_to_read(sheet: Sheet, multiattack_word: str) -> tuple[Section, ...]:
    """For a creature that is in no fight, so that no line can be chosen."""
    sections = []
    for name, attacks in _by_section(sheet).items():
        lines = [_in_words(sheet, attack, made=0) for attack in attacks]
        if name == "action" and len(routine(sheet)) > 1:
            lines.insert(0, AttackLine(multiattack_word, _routine_in_words(routine(sheet))))
        if lines:
            sections.append(Section(name, TITLES[name], _counters_in(name, sheet, attacks), tuple(lines)))
    return tuple(sections)


def _in_words(sheet: Sheet, attack: Attack, made: int) -> AttackLine:
    return AttackLine(
        name=attack.name,
        words=numbers_in_words(attack),
        cost=" · ".join(_terms(sheet, attack)),
        is_only_a_name=is_only_a_name(attack),
        left=_left(sheet, attack, made),
        made=0 if attack.after else made,
        is_rider=attack.is_rider,
    )


def _routine_in_words(attacks: Sequence[Attack]) -> str:
    times = collections.Counter(each.name for each in attacks)
    return ", ".join(f"{each} × {count}" if count > 1 else each for each, count in times.items())


def _by_section(sheet: Sheet) -> dict[str, list[Attack]]:
    by_section: dict[str, list[Attack]] = {name: [] for name in TITLES}
    for attack in _with_their_riders(sorted(sheet.all_attacks, key=_place_among_spells)):
        if is_listed(sheet, attack):
            by_section[_section_in_the_block(sheet, attack)].append(attack)
    return by_section


def _place_among_spells(attack: Attack) -> tuple[bool, int]:
    """Spells by name follow what is written, lowest first, and those that are only names come last."""
    return (attack.is_only_a_name, attack.level) if isinstance(attack, SpellAttack) else (False, -1)


def _with_their_riders(attacks: Sequence[Attack]) -> list[Attack]:
    """A rider follows the attack that it comes with. Those that can be added to any come last."""
    places = {folded(each.name): place for place, each in enumerate(attacks) if not each.is_rider}

    def place(attack: Attack) -> tuple[int, bool]:
        return places.get(folded(attack.after if attack.is_rider else attack.name), len(attacks)), attack.is_rider

    return sorted(attacks, key=place)


def section_of(attack: Attack) -> str:
    if stands_under_its_level(attack):
        return "spell"
    return "spell" if attack.slot and attack.when in ("action", "bonus", "free") else attack.when


def _section_in_the_block(sheet: Sheet, attack: Attack) -> str:
    if attack.is_rider:
        bearers = (each for each in sheet.all_attacks if not each.is_rider)
        bearer = next((each for each in bearers if folded(each.name) == folded(attack.after)), None)
        return _section_in_the_block(sheet, bearer) if bearer else "action"
    return section_of(attack)


def _counters_in(section: str, sheet: Sheet, attacks: Sequence[Attack]) -> tuple[Pips, ...]:
    if section == "spell":
        slots = sorted((each for each in sheet.counters if each.slot_level), key=lambda each: each.slot_level)
        return tuple(map(pips_of, slots))
    return counters_of(sheet, attacks) if section == "legendary" else ()


def _terms(sheet: Sheet, attack: Attack) -> Iterator[str]:
    if attack.is_rider:
        yield "on each hit" if attack.after else "on one hit a turn"
    if attack.slot:
        yield f"level {attack.slot}"
    if is_at_will(attack):
        yield "at will"
    if _section_in_the_block(sheet, attack) == "spell" and attack.when == "bonus":
        yield "bonus action"
    if attack.needs and not isinstance(attack, SpellAttack):
        yield f"needs {attack.needs}"
    if shots := sheet.shots_of(attack):
        yield f"{counted(shots.left, 'shot')} paid for"
    if attack.recharge:
        yield recharge_in_words(attack.recharge)
    if counter := sheet.counter_for(attack):
        yield f"costs {attack.cost}" + ("" if attack.when == "legendary" else f" {counter.name}")
    elif attack.spends:
        yield f"no counter called {attack.spends}"


def _left(sheet: Sheet, attack: Attack, made: int) -> Pips | None:
    if attack.uses:
        return Pips("Uses left", "left", sheet.uses_left(attack) or 0, attack.uses)
    if attack.recharge:
        return Pips("Uses left", "left", int(attack.name not in sheet.recharging), 1)
    if attack.times > 1:
        return Pips("Left in this turn", "left", max(attack.times - made, 0), attack.times)
    return None


def _levels(sheet: Sheet, attacks: Sequence[Attack]) -> str:
    """Returns the levels of slot to choose from, if there is a choice."""
    levels = {slot.slot_level for each in attacks if not sheet.shots_of(each) for slot in sheet.slots_for(each)}
    return " ".join(map(str, sorted(levels))) if len(levels) > 1 else ""


def _riders_as_json(riders: Sequence[Attack]) -> str:
    """Each one's name, and whether it starts ticked."""
    return json.dumps([[each.name, each.is_free] for each in riders]) if riders else ""


def _without_blanks(data: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in data.items() if value)
