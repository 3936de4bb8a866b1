"""The campaign's page offers the last evening's recap as the next one opens."""

from datetime import timedelta

from django import template
from django.utils import timezone

from campaign.evening_clock import GAP
from campaign.models import Campaign, Evening
from table.chronicle.recap import recap_of

register = template.Library()

# The offer stays this long into an evening, unless a fight has begun.
OPENING = timedelta(minutes=30)
# An evening with nothing to tell is passed over for the one before it.
MOST_TRIED = 3


@register.simple_tag
def evening_to_recall(campaign: Campaign) -> Evening | None:
    """Returns the evening that is on the shared screen, or else the one that the table would want there now."""
    if campaign.previously_id or not campaign.played_at:
        return campaign.previously
    now = timezone.now()
    playing = now - campaign.played_at < GAP
    if playing and campaign.fighting:
        return None
    latest = list(campaign.evenings.reverse()[:MOST_TRIED])
    if playing and latest:
        tonight = latest.pop(0)
        if now - tonight.began > OPENING:
            return None
    return next(filter(recap_of, latest), None)
