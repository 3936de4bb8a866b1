"""A combatant as they stood when their encounter ended."""

from dataclasses import replace

from campaign.viewers import Viewer
from characters.cards.builder import enemy_card, portrait_url
from characters.cards.card import Card
from characters.cards.health import bare_health
from combat.models import Combatant
from engine.sheet.sheet import Status


def past_card(viewer: Viewer, combatant: Combatant) -> Card:
    """Returns a card with nothing to press. It leaves out whatever was not recorded."""
    character, status = combatant.character, combatant.final_status
    words = viewer.campaign.ruleset.display.status_words[Status(status)] if status else ""
    portrait = portrait_url(viewer, character)
    card = Card(id=character.pk, name=character.name, portrait=portrait, status=status, status_words=words)
    numbers_known = viewer.is_gm or character.in_the_party
    if numbers_known:
        role = "" if character.is_hero else character.sheet.role.label
        url = "" if character.retired else character.get_absolute_url()
        card = replace(card, role=role, url=url, hidden=character.hidden)
    if not status or combatant.final_hp is None or combatant.final_max_hp is None:
        return card
    sheet = character.sheet.but(status=Status(status), hp=combatant.final_hp, max_hp=combatant.final_max_hp)
    if numbers_known:
        return replace(card, health=bare_health(sheet))
    return enemy_card(viewer.campaign, card, sheet)
