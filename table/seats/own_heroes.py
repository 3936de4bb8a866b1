"""Where a player's own sheet is, and whether they need another hero."""

from dataclasses import dataclass

from django.urls import reverse

from campaign.models import Member
from characters.models import Character
from engine.sheet.sheet import Status


@dataclass(frozen=True)
class OwnHero:
    # The address of their sheet: a living hero's, or else the newest of their dead.
    sheet: str = ""
    # The address at which they choose another, if they need one.
    choose_another: str = ""


def own_hero(viewer: Member) -> OwnHero:
    if viewer.is_gm:
        return OwnHero()
    theirs = Character.objects.filter(player=viewer).only("campaign", "role", "status", "hidden")
    known = [each for each in theirs if each.in_the_party]
    if living := [each for each in known if each.status != Status.DEAD]:
        return OwnHero(living[0].get_absolute_url())
    sheet = known[-1].get_absolute_url() if known else ""
    # An offer would tell them what has become of a hero who is hidden.
    if any(each.hidden for each in theirs):
        return OwnHero(sheet)
    return OwnHero(sheet, reverse("join-table", args=[viewer.campaign_id]))
