"""Whom a page, a card or a line of the log is made for."""

from dataclasses import dataclass

from campaign.models import Campaign, Member


@dataclass(frozen=True)
class Onlooker:
    """A viewer with no seat, such as the shared screen. They know what the whole table knows, and can do nothing."""

    campaign: Campaign
    is_gm = False
    has_seat = False
    may_act = False

    @property
    def campaign_id(self) -> int:
        return self.campaign.pk


Viewer = Member | Onlooker
