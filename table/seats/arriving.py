"""What the ways in have in common: who has a seat and a hero already, and where they go."""

from accounts.models import User
from campaign.models import Campaign, Member
from characters.models import Character
from combat.models import Encounter
from engine.common_fields import NAME

YOUR_NAME = NAME.but(name="player", label="Your name")


def landing_page(member: Member) -> str:
    """Returns where someone most wants to be: the GM at the fight, a player at their sheet."""
    if member.is_gm:
        return (Encounter.running(member.campaign) or member.campaign).get_absolute_url()
    return (next(iter(heroes_of(member)), None) or member.campaign).get_absolute_url()


def heroes_of(member: Member | None) -> list[Character]:
    """Returns the living first."""
    heroes = [each for each in member.characters.all() if each.is_played_by(member)] if member else []
    return sorted(heroes, key=lambda hero: hero.sheet.dead)


def needs_no_hero(member: Member) -> bool:
    return member.is_gm or any(not hero.sheet.dead for hero in heroes_of(member))


def seat_of(user: User | None, campaign: Campaign) -> Member | None:
    return campaign.members.filter(user=user).first() if user else None
