"""Turns characters into frozen cards for one viewer."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.links import standing_link
from campaign.models import Campaign, EnemyHealth
from campaign.viewers import Onlooker, Viewer
from characters.cards.card import Card
from characters.cards.controls import Controls
from characters.cards.health import as_it_stands, bare_health, health
from characters.cards.lasting import LastingCards
from characters.models import Character
from engine.display import Pips
from engine.sheet.sheet import Sheet


class CardBuilder:
    """Builds one viewer's cards. Any of `present` that the viewer controls may be offered as a helper."""

    def __init__(self, viewer: Viewer, present: Sequence[Character]) -> None:
        self.viewer = viewer
        self.ruleset = viewer.campaign.ruleset
        self.rule_context = viewer.campaign.rule_context
        self.controls = Controls(viewer, present)
        self._lasting = LastingCards(viewer)

    def card(self, character: Character, *, whole: bool = False) -> Card:
        """Only a whole card has the buttons that are not urgent."""
        sheet, is_gm = character.sheet, self.viewer.is_gm
        words = self.ruleset.display.status_words[sheet.status]
        card = Card(
            id=character.pk,
            name=sheet.name,
            portrait=portrait_url(self.viewer, character),
            status=sheet.status.value,
            status_words=words,
            conditions=self._lasting.conditions(character),
        )
        if not is_gm and not character.in_the_party:
            return enemy_card(self.viewer.campaign, card, as_it_stands(sheet, self.ruleset))
        card = replace(
            card,
            role="" if character.is_hero else sheet.role.label,
            url=character.get_absolute_url(),
            hidden=character.hidden,
            unmet=character.is_unmet and not character.home_id,
            gm_note=character.gm_note if is_gm else "",
        )
        if sheet.name_only:
            return replace(card, name_only=True)
        helpers = self.controls.helpers.to_list_for(sheet)
        summary = self.ruleset.display.summary(sheet, self.rule_context)
        offers = list(self.controls.offers(character, helpers))
        # A check is answered where its results gather, and not on the row.
        shown = [offer for offer in offers if whole or (offer.urgent and offer.action != "check")]
        return replace(
            card,
            health=health(as_it_stands(sheet, self.ruleset), summary),
            summary=summary if is_gm else replace(summary, secrets=()),
            defense=self._defense(sheet),
            legendary=_legendary(sheet) if is_gm else None,
            effects=tuple(self._lasting.effect(character, each) for each in sheet.effects),
            owes=sheet.roll_name(sheet.owed[0]) if sheet.owed else "",
            actions=frozenset(offer.action for offer in offers),
            buttons=tuple(self.controls.button(offer, character, helpers) for offer in shown),
            ally=sheet.ally and not character.is_hero,
            spawned=bool(character.home_id),
        )

    def _defense(self, sheet: Sheet) -> tuple[str, int] | None:
        if sheet.defense is None:
            return None
        return self.ruleset.character_fields_by_name["defense"].label, sheet.defense_now(0)


def _legendary(sheet: Sheet) -> Pips | None:
    counter = sheet.legendary_actions
    return Pips(counter.name, "left", counter.value, counter.maximum or 0) if counter and not sheet.dead else None


def enemy_card(campaign: Campaign, card: Card, sheet: Sheet) -> Card:
    """Adds as much of their health as the campaign shows its players."""
    if campaign.enemy_health == EnemyHealth.NUMBERS:
        return replace(card, health=bare_health(sheet))
    if campaign.enemy_health == EnemyHealth.WORDS and sheet.hp > 0 and sheet.conscious:
        hurt = "Hurt" if sheet.hp * 2 > sheet.max_hp else campaign.ruleset.display.half_hp_word
        return replace(card, word="Unhurt" if sheet.hp == sheet.max_hp else hurt)
    return card


def portrait_url(viewer: Viewer, character: Character) -> str:
    if not character.portrait_version:
        return ""
    if isinstance(viewer, Onlooker):
        return f"{standing_link(viewer.campaign, 'screen')}portraits/{character.pk}.webp?v={character.portrait_version}"
    return f"{character.get_absolute_url()}portrait.webp?v={character.portrait_version}"
