"""The other campaigns that a GM can copy creatures to or from."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from campaign.models import Campaign, Member
from characters.models import Creature


def gm_seats(user: User | None) -> QuerySet[Member]:
    seats = Member.objects.filter(user=user, is_gm=True, campaign__retired=False)
    return seats.select_related("campaign").order_by("campaign__name", "pk")


def with_bestiaries(user: User | None, game: str) -> dict[str, Campaign]:
    """Returns their campaigns of this game that have creatures, by id."""
    seats = gm_seats(user).filter(Exists(Creature.objects.filter(campaign=OuterRef("campaign"))))
    return {str(seat.campaign_id): seat.campaign for seat in seats if seat.campaign.ruleset.game == game}
