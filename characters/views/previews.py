"""What an action would do, while its form is being filled in."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from campaign.access import Request, seat
from campaign.models import Member
from characters.access import allowed_action
from characters.cards.health import as_it_stands, health
from characters.models import with_sheets
from engine.action import Action
from engine.fields import Values, players_fields
from engine.preview import preview_hit
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet
from engine.text.words import signed
from web.forms.fields import form_field
from web.forms.number_field import give_chosen_type


@dataclass(frozen=True)
class Output:
    """One line of a preview. The bar moves between its two ends, which are in percent."""

    character_id: int
    text: str
    tone: str = ""
    start: float = 0
    end: float = 0
    # What the page may show as their HP until the server answers.
    hp: str = ""


@require_safe
def preview(request: Request, campaign_id: int) -> HttpResponse:
    """Shows what a form that is being filled in would do, or what its chances are. It writes nothing."""
    viewer = seat(request, campaign_id)
    action, targets = allowed_action(viewer, request.GET.get("do", ""), request.GET.getlist("who"))
    sheets = [each.sheet for each in with_sheets(viewer.campaign, targets)]
    fields = {
        spec.name: form_field(spec) for spec in (action.fields if viewer.is_gm else players_fields(action.fields))
    }
    give_chosen_type(fields, request.GET)
    values = {}
    for name, field in fields.items():
        with suppress(ValidationError):
            values[name] = field.clean(request.GET.get(name))
    if action.name in ("damage", "heal"):
        outputs = _hit_outputs(request, viewer, action, sheets, values)
    else:
        outputs = _odds_outputs(request, viewer, action, sheets, values)
    html = (
        '<output data-for="{character_id}" class="{tone}" data-from="{start}" data-to="{end}" data-left="{hp}">'
        "{text}</output>"
    )
    return HttpResponse(format_html_join("", html, map(vars, outputs)))


def _hit_outputs(request: Request, viewer: Member, action: Action, sheets: list[Sheet], values: Values) -> list[Output]:
    ruleset, rule_context = viewer.campaign.ruleset, viewer.campaign.rule_context
    shares = {sheet.key: request.GET.get(f"share{sheet.key}", "") for sheet in sheets}
    if "amount" not in values:
        return []
    try:
        previews = preview_hit(ruleset, action, sheets, rule_context, values, shares)
    except Refusal:
        return []
    outputs = []
    for each in previews:
        was = ruleset.display.summary(each.before, rule_context)
        # On the same scale, even if the hit takes temporary HP off the end of the bar.
        now = replace(ruleset.display.summary(each.after, rule_context), max_armor=max(was.max_armor, was.armor))
        before = health(as_it_stands(each.before, ruleset), was).edge
        after = health(as_it_stands(each.after, ruleset), now)
        tone = "" if each.after.conscious else "harm"
        hp = signed(after.hp) if each.certain else ""
        outputs.append(Output(each.after.key, each.text, tone, min(after.edge, before), before, hp))
    return outputs


def _odds_outputs(
    request: Request, viewer: Member, action: Action, sheets: list[Sheet], values: Values
) -> list[Output]:
    needed = [spec.name for spec in action.fields if spec.required and spec is not action.actor_field]
    if not sheets or not values.keys() >= set(needed):
        return []
    chosen = request.GET.get(action.actor_field.name, "") if action.actor_field else ""
    helpers = _helpers(viewer, [*request.GET.getlist("helpers"), chosen])
    if action.actor_field:
        actor = next((each for each in helpers if str(each.key) == chosen), None)
        values = {**values, action.actor_field.name: actor}
    return [Output(sheets[0].key, action.odds(sheets[0], viewer.campaign.rule_context, values, helpers))]


def _helpers(viewer: Member, ids: list[str]) -> list[Sheet]:
    """Returns those of the page's possible helpers whose numbers are the viewer's to know."""
    named = viewer.campaign.characters.filter(pk__in=[pk for pk in ids if pk.isdecimal() and len(pk) < 18])
    return [each.sheet for each in with_sheets(viewer.campaign, named) if each.is_controlled_by(viewer)]
