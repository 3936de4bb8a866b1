from pathlib import Path

from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, host
from campaign.forms import Form
from campaign.pages import form_view
from campaign.views.joining import landing
from rulesets import DEFAULT_RULESET, RULESETS
from rulesets.fields import Field, Kind
from scarbook.scenes.format import read_scene
from scarbook.scenes.stage import Stage

SAMPLES = Path(__file__).parent.parent / "samples"
_RULESET = Field("ruleset", "Ruleset", Kind.CHOICE, choices=tuple((id, id) for id in RULESETS))


@require_POST
def sample(request: Request) -> HttpResponse:
    user = host(request)
    form = Form(request, [_RULESET])

    @transaction.atomic
    def play() -> str:
        scene = read_scene(SAMPLES / f"{form.cleaned_data['ruleset'] or DEFAULT_RULESET}.toml")
        stage = Stage(scene, user)
        for step in scene.steps:
            stage.play(step)
        return landing(stage.gm)

    return form_view(request, form, play, title="Try the sample fight")
