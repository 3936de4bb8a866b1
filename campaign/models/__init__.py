from campaign.models.campaign import Campaign, EnemyHealth
from campaign.models.genre import Genre
from campaign.models.log import Chapter, Entry, Mention
from campaign.models.recording import Actor, InPlay, Played, Recording
from campaign.models.seats import Claim, Invitation, Member

__all__ = [
    "Actor",
    "Campaign",
    "Chapter",
    "Claim",
    "EnemyHealth",
    "Entry",
    "Genre",
    "InPlay",
    "Invitation",
    "Member",
    "Mention",
    "Played",
    "Recording",
]
