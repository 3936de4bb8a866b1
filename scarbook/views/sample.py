from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import Request, host
from campaign.responses import respond
from engine.fields import Field, Kind, choices
from engine.refusal import Refusal
from rulesets import DEFAULT_RULESET, RULESETS
from table.views.joining import landing_page
from web.forms.form import Form


@require_POST
def sample(request: Request) -> HttpResponse:
    # Most servers never need these, and they would add to their memory.
    from scarbook.scenes.format import read_scene
    from scarbook.scenes.player import ScenePlayer

    user = host(request)
    form = Form(request, [Field("ruleset", "Ruleset", Kind.CHOICE, choices=choices(*RULESETS))])
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            scene = read_scene(_sample_file(form.values["ruleset"] or DEFAULT_RULESET.id))
            player = ScenePlayer(scene, user)
            for step in scene.steps:
                player.play(step)
            return redirect(landing_page(player.gm))
    return respond(request, form, title="Try the sample fight")


def _sample_file(ruleset_id: str) -> Path:
    for folder in settings.SAMPLE_DIRS:
        if (file := Path(folder, f"{ruleset_id}.toml")).exists():
            return file
    raise Refusal(f"{RULESETS[ruleset_id].label} has no sample fight.")
