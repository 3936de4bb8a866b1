"""The GM's stat block, beside the order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.models import Campaign
from characters.models import Character, Creature
from combat.cards.attack_lines import AttackLine, LineMaker, Section, counters_of, pips_of, sections_to_read
from combat.models import Combatant
from engine.attacks.preparing import can_be_joined
from engine.display import Pips, Score
from engine.fight.group_attacks import next_attacker
from engine.sheet.helping import same_side
from engine.sheet.sheet import Sheet
from engine.text.words import signed

# In characters. Private notes hold an imported creature's text too, which is longer than this and has dice in it.
LONGEST_OWN_NOTES = 300
# While nobody in the fight has more attacks than this, the log fits under the stat block.
FEW_ATTACKS = 4
_DICE = re.compile(r"\b\d*d\d")


@dataclass(frozen=True)
class StatBlockCard:
    id: int
    name: str
    # Each a label and its text.
    facts: tuple[tuple[str, str], ...]
    # Each a label, a value and a note.
    scores: tuple[tuple[str, str, str], ...]
    # Those that no section shows.
    counters: tuple[Pips, ...]
    sections: tuple[Section, ...]
    gm_note: str
    notes: str
    imported_text: str
    # The id and name of each of their group who can attack, if it has several.
    members: tuple[tuple[int, str], ...]
    # In a game where several can attack together: each other attack of their side, as its value and label.
    joiners: tuple[tuple[str, str], ...]
    # The id and name of everyone who has a stat block to choose.
    everyone: tuple[tuple[int, str], ...]
    # The ids of the combatants who could pass a save that they fail.
    resisters: tuple[int, ...]
    # It is the same for everyone in a fight, so that the log keeps its place.
    takes_the_column: bool


@dataclass(frozen=True)
class CreatureCard:
    """The stat block of a creature in the bestiary."""

    facts: tuple[tuple[str, str], ...]
    scores: tuple[tuple[str, str, str], ...]
    counters: tuple[Pips, ...]
    sections: tuple[Section, ...]
    left_out: tuple[str, ...]
    is_imported: bool


@dataclass(frozen=True)
class LegendCard:
    """The legendary actions that someone could take in another's turn."""

    name: str
    left: tuple[Pips, ...]
    lines: tuple[AttackLine, ...]


def stat_block(
    campaign: Campaign, order: Sequence[Combatant], chosen_id: int | None, *, picked: bool = False
) -> StatBlockCard | None:
    """Returns that of the chosen combatant, or else the first that there is. A fight of names and HP has none.

    A member of a group stands for whichever of them is next to attack, unless the GM has `picked` that one.
    """
    written = [each for each in order if each.character.sheet.all_attacks or each.character.secrets]
    if not written:
        return None
    shown = next((each for each in order if each.pk == chosen_id), written[0])
    ruleset = campaign.ruleset
    rules = ruleset.attack_rules
    members = able_members(campaign, order, shown)
    candidates = [shown] if picked and shown in members else members
    character = next_member(candidates) or next(iter(candidates), shown).character
    sheet = character.sheet
    maker = LineMaker(campaign, order)
    attackers = {each.name: next_member(candidates, each.name) or character for each in sheet.all_attacks}
    sections = maker.sections(character, attackers, [each.character for each in members])
    summary = ruleset.display.summary(sheet, campaign.rule_context)
    others = [each.character.sheet for each in order if rules.can_join and each.character != character]
    is_imported = _is_imported(character.secrets)
    return StatBlockCard(
        id=character.pk,
        name=character.name,
        facts=(*_defense(campaign, sheet), *summary.facts),
        scores=tuple(map(_score, summary.scores)),
        counters=_other_counters(sheet, sections),
        sections=sections,
        gm_note=character.gm_note,
        notes="" if is_imported else character.secrets,
        imported_text=character.secrets if is_imported else "",
        members=tuple((each.character_id, each.character.name) for each in members) if len(members) > 1 else (),
        joiners=tuple(joiners(sheet, [each for each in others if rules.can_attack(each)])),
        everyone=tuple((each.character_id, each.character.name) for each in order if not each.character.sheet.dead),
        resisters=tuple(each.character_id for each in order if rules.can_resist(each.character.sheet)),
        takes_the_column=any(_is_long(each.character) for each in written),
    )


def creature_card(creature: Creature) -> CreatureCard:
    campaign, sheet = creature.campaign, creature.sheet
    display = campaign.ruleset.display
    summary = display.summary(sheet, campaign.rule_context)
    sections = sections_to_read(sheet, display.multiattack_word)
    armor = [(summary.armor_name, str(summary.max_armor))] if summary.max_armor else []
    return CreatureCard(
        facts=(("HP", creature.hp_dice or str(sheet.max_hp)), *armor, *_defense(campaign, sheet), *summary.facts),
        scores=tuple(map(_score, summary.scores)),
        counters=_other_counters(sheet, sections),
        sections=sections,
        left_out=sheet.left_out,
        is_imported=_is_imported(creature.secrets),
    )


def legend_cards(campaign: Campaign, order: Sequence[Combatant], acting: Sequence[int]) -> tuple[LegendCard, ...]:
    """Returns what is on offer to those who are not `acting`. It stands all through a turn, so nothing waits for it."""
    maker, cards = LineMaker(campaign, order), []
    for character in (each.character for each in order if acting and each.character_id not in acting):
        sheet = character.sheet
        ready = [each for each in sheet.all_attacks if each.when == "legendary" and sheet.has_ready(each)]
        if ready and campaign.ruleset.attack_rules.can_attack(sheet):
            left = counters_of(sheet, ready)
            cards.append(LegendCard(character.name, left, tuple(maker.line(character, each) for each in ready)))
    return tuple(cards)


def able_members(campaign: Campaign, order: Sequence[Combatant], one: Combatant) -> list[Combatant]:
    """Returns those of this combatant's group who can attack. There are none for someone who stands alone."""
    group = (each for each in order if one.group and each.group == one.group)
    return [each for each in group if campaign.ruleset.attack_rules.can_attack(each.character.sheet)]


def next_member(members: Sequence[Combatant], attack: str | None = None) -> Character | None:
    made = {each.character_id: tuple(each.made) for each in members}
    sheet = next_attacker([each.character.sheet for each in members], made, attack)
    return next((each.character for each in members if sheet and each.character_id == sheet.key), None)


def joiners(attacker: Sheet, others: Sequence[Sheet]) -> Iterator[tuple[str, str]]:
    """Yields the first ordinary attack of each on the attacker's side."""
    for sheet in others:
        ordinary = (each for each in sheet.attacks if can_be_joined(each) and not each.is_rider)
        attack = next(filter(sheet.has_ready, ordinary), None)
        if attack and same_side(sheet, attacker):
            yield f"{sheet.key} {attack.name}", f"{sheet.name}'s {attack.name}"


def _other_counters(sheet: Sheet, sections: Sequence[Section]) -> tuple[Pips, ...]:
    in_sections = {pips.label for section in sections for pips in section.counters}
    return tuple(pips_of(each) for each in sheet.counters if each.name not in in_sections)


def _is_imported(notes: str) -> bool:
    return len(notes) > LONGEST_OWN_NOTES and bool(_DICE.search(notes))


def _is_long(character: Character) -> bool:
    attacks = character.sheet.all_attacks
    is_a_legend = any(each.when == "legendary" for each in attacks)
    return len(attacks) > FEW_ATTACKS or is_a_legend or _is_imported(character.secrets)


def _defense(campaign: Campaign, sheet: Sheet) -> Iterator[tuple[str, str]]:
    if sheet.defense is not None:
        yield campaign.ruleset.character_fields_by_name["defense"].label, str(sheet.defense_now(0))


def _score(score: Score) -> tuple[str, str, str]:
    if score.note:
        value, _, note = score.note.partition(", ")
        return score.label, value, note
    return score.label, signed(score.now), "" if score.now == score.full else f"of {signed(score.full)}"
