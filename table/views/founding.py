"""Starting a campaign, with an empty bestiary or a copy of another's."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.access import Request, host
from campaign.forms import NewCampaignForm
from campaign.models import Campaign
from campaign.responses import respond
from characters.bestiary.copying import with_bestiaries
from characters.models import Creature
from engine.fields import Field, Kind
from rulesets import RULESETS


def new_campaign(request: Request) -> HttpResponse:
    user = host(request)
    games = dict.fromkeys(ruleset.game for ruleset in RULESETS.values())
    sources = {game: found for game in games if (found := with_bestiaries(user, game))}
    boxes = {game: _bestiary_field(game, campaigns) for game, campaigns in sources.items()}
    form = NewCampaignForm(request, boxes.values())
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            gm = Campaign.create_with_gm(form.values["name"], form.ruleset.id, form.options, form.genre, user)
            game = form.ruleset.game
            if game in boxes and (chosen := form.values[boxes[game].name]):
                Creature.copy_all(sources[game][chosen], gm.campaign, by=gm)
            return redirect(gm.campaign)
    return respond(request, form, title="Start a campaign", submit="Start the campaign", stacked=True)


def _bestiary_field(game: str, campaigns: dict[str, Campaign]) -> Field:
    """The page shows that of the game that is chosen."""
    ids = [ruleset.id for ruleset in RULESETS.values() if ruleset.game == game]
    return Field(
        f"{ids[0]}-bestiary",
        "Copy the bestiary of",
        Kind.CHOICE,
        "",
        choices=tuple((key, campaign.name) for key, campaign in campaigns.items()),
        placeholder="None: start with an empty one",
        only_with=("ruleset", " ".join(ids)),
    )
