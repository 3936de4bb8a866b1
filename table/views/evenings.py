"""What is done with an evening: its title, and its recap."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat, seat
from campaign.responses import respond
from engine.limits import LONGEST_NAME, LONGEST_RECAP
from table.chronicle.recap import for_copying, recap_of
from web.forms.editing import EditForm
from web.forms.fields import LongTextField
from web.forms.form import Form


class TitleForm(EditForm):
    title = forms.CharField(required=False, max_length=LONGEST_NAME, help_text="The whole table reads it.")


class RecapForm(EditForm):
    recap = LongTextField(
        "Recap", LONGEST_RECAP, help_text="The whole table reads it. Markdown works: **bold**, lists and links."
    )


class PreviouslyForm(Form):
    show = forms.ChoiceField(choices=[("yes", "Put it on the screen"), ("no", "Take it off the screen")])


def set_title(request: Request, campaign_id: int, evening_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    evening = get_object_or_404(viewer.campaign.evenings, pk=evening_id)
    form = TitleForm(request, initial={"title": evening.title})
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(evening):
            evening.save_text(**form.merged_with(vars(evening)))
    return respond(request, form, viewer, title=f"Evening {evening.number}", stacked=True)


def edit_recap(request: Request, campaign_id: int, evening_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    evening = get_object_or_404(viewer.campaign.evenings, pk=evening_id)
    form = RecapForm(request, initial={"recap": recap_of(evening)})
    form.fields["recap"].widget.attrs["rows"] = 14
    # One that is saved as it was shown goes on following the log.
    if form.should_save() and form.has_changed():
        with form.showing_refusals(), viewer.campaign.locked_with(evening):
            # Only another GM's words are worth merging with: the log's may have moved on since the form was opened.
            typed = form.cleaned_data["recap"]
            evening.save_text(recap=form.merged_with(vars(evening))["recap"] if evening.recap and typed else typed)
    lead = "Once you change it, it no longer follows the log. Save it empty to have it made anew."
    return respond(request, form, viewer, title="Edit the recap", lead=lead)


@require_safe
def markdown(request: Request, campaign_id: int, evening_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    evening = get_object_or_404(viewer.campaign.evenings, pk=evening_id)
    context = {"viewer": viewer, "title": "Copy as Markdown", "what": "The recap", "text": for_copying(evening)}
    return render(request, "markdown.html", context | {"back": evening.get_absolute_url()})


@require_POST
def previously(request: Request, campaign_id: int, evening_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    evening = get_object_or_404(viewer.campaign.evenings, pk=evening_id)
    form = PreviouslyForm(request)
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(evening):
            viewer.campaign.show_previously(evening if form.cleaned_data["show"] == "yes" else None)
    return respond(request, form, viewer, title="Previously")
