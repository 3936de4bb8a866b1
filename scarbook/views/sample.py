from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import Request, host
from campaign.responses import respond
from engine.fields import Field, Kind, choices, switch
from engine.refusal import Refusal
from rulesets import DEFAULT_RULESET, RULESETS
from table.seats.arriving import landing_page
from web.forms.form import Form


@require_POST
def sample(request: Request) -> HttpResponse:
    # Most servers never need these, and they would add to their memory.
    from scarbook.scenes.format import read_scene
    from scarbook.scenes.keeping import keep_adventure
    from scarbook.scenes.player import ScenePlayer

    user = host(request)
    form = Form(
        request,
        [Field("ruleset", "Ruleset", Kind.CHOICE, choices=choices(*RULESETS)), switch("adventure", "The adventure")],
    )
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            ruleset = RULESETS[form.values["ruleset"] or DEFAULT_RULESET.id]
            if not ruleset.sample.exists():
                raise Refusal(f"{ruleset.label} has no sample.")
            scene = read_scene(ruleset.sample if form.values["adventure"] else ruleset.sample_fight)
            player = ScenePlayer(scene, user)
            for step in scene.steps:
                player.play(step)
            adventure = keep_adventure(scene, player.gm) if scene.adventure else None
            if adventure and not player.campaign.fighting:
                # Its page then offers the sample fight too.
                request.session["sample_adventure"] = adventure.pk
                return redirect(adventure)
            return redirect(landing_page(player.gm))
    return respond(request, form, title="Try a sample")
