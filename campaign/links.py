"""The table's standing links, for joining and for the shared screen."""

from contextlib import suppress

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.models import Campaign
from campaign.not_found import BadJoinLink, BadScreenLink, CampaignRetired

_VIEWS = {"join": "join-table", "screen": "screen"}


def _token(campaign: Campaign, kind: str) -> str:
    """Worked out, not stored, so that the GM can show it every week and the database alone does not hold it."""
    facts = f"{campaign.salt} {getattr(campaign, f'{kind}_serial')}"
    return f"{campaign.pk}-{salted_hmac(f'scarbook.{kind}', facts, algorithm='sha256').hexdigest()[:32]}"


def standing_link(campaign: Campaign, kind: str) -> str:
    return reverse(_VIEWS[kind], args=[_token(campaign, kind)])


def linked_campaign(token: str, kind: str) -> Campaign:
    with suppress(ValueError, Campaign.DoesNotExist):
        campaign = Campaign.objects.select_related("genre", "chapter").get(pk=int(token.partition("-")[0]))
        if constant_time_compare(token, _token(campaign, kind)):
            if campaign.retired:
                raise CampaignRetired
            return campaign
    raise BadScreenLink if kind == "screen" else BadJoinLink
