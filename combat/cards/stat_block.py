"""The GM's stat block, beside the order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.models import Campaign
from characters.cards.attacks import AttackCard, attack_cards
from characters.models import Character
from combat.models import Combatant
from engine.fight.group_attacks import next_attacker
from engine.sheet.helping import same_side
from engine.sheet.sheet import Sheet


@dataclass(frozen=True)
class StatBlockCard:
    id: int
    name: str
    # Defenses and scores, a phrase each.
    numbers: tuple[str, ...]
    # Each with the id and name of who would make it now, which in a group may be another member.
    attacks: tuple[tuple[AttackCard, int, str], ...]
    gm_note: str
    notes: str
    # The id and name of each of their group who can attack, if it has several.
    members: tuple[tuple[int, str], ...]
    # In a game where several can attack together: each other attack of their side, as its value and label.
    joiners: tuple[tuple[str, str], ...]
    # The id and name of everyone who has a stat block to choose.
    everyone: tuple[tuple[int, str], ...]


def stat_block(
    campaign: Campaign, order: Sequence[Combatant], chosen_id: int | None, *, picked: bool = False
) -> StatBlockCard | None:
    """Returns that of the chosen combatant, or else the first that there is. A fight of names and HP has none.

    A member of a group stands for whichever of them is next to attack, unless the GM has `picked` that one.
    """
    written = [each for each in order if each.character.sheet.attacks or each.character.secrets]
    if not written:
        return None
    shown = next((each for each in order if each.pk == chosen_id), written[0])
    rules = campaign.ruleset.attack_rules
    able = [each for each in order if rules.can_attack(each.character.sheet)]
    members = able_members(campaign, order, shown)
    candidates = [shown] if picked and shown in members else members
    character = next_member(candidates) or next(iter(candidates), shown).character
    cards = attack_cards(campaign.ruleset, character)
    attackers = [next_member(candidates, card.name) or character for card in cards]
    others = [each.character.sheet for each in able if rules.can_join and each.character != character]
    return StatBlockCard(
        id=character.pk,
        name=character.name,
        numbers=tuple(_numbers(campaign, character.sheet)),
        attacks=tuple((card, each.pk, each.name) for card, each in zip(cards, attackers, strict=True)),
        gm_note=character.gm_note,
        notes=character.secrets,
        members=tuple((each.character_id, each.character.name) for each in members) if len(members) > 1 else (),
        joiners=tuple(joiners(character.sheet, others)),
        everyone=tuple((each.character_id, each.character.name) for each in order if not each.character.sheet.dead),
    )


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
        attack = next((each for each in sheet.attacks if each.damage and not each.area and sheet.has_ready(each)), None)
        if attack and same_side(sheet, attacker):
            yield f"{sheet.key} {attack.name}", f"{sheet.name}'s {attack.name}"


def _numbers(campaign: Campaign, sheet: Sheet) -> Iterator[str]:
    ruleset = campaign.ruleset
    summary = ruleset.display.summary(sheet, campaign.rule_context)
    if sheet.defense is not None:
        yield f"{ruleset.character_fields_by_name['defense'].label} {sheet.defense}"
    for score in summary.scores:
        yield f"{score.label} {score.note or score.now}"
    for counter in sheet.counters:
        yield f"{counter.name} {counter.value:,}"
    for label, text in summary.facts:
        yield f"{label} {text}"
