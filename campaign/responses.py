"""How a view answers a form."""

from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from campaign.access import Request
from campaign.models import Member
from engine.refusal import Refusal
from web.forms.editing import EditForm
from web.forms.form import Form
from web.live.pages import previous_page


def respond(
    request: Request,
    form: Form,
    viewer: Member | None = None,
    *,
    title: str,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Leads back to the previous page if the form was saved. Otherwise shows the form, with any errors."""
    back = previous_page(request) or (viewer.campaign.get_absolute_url() if viewer else reverse("home"))
    if form.should_save():
        return HttpResponseRedirect(back)
    context |= {"form": form, "title": title, "viewer": viewer, "back": back}
    if not form.is_bound or form.is_preview:
        form.errors.clear()
        return render(request, template, context)
    if viewer and form.refused_by:
        context["rule"] = f"{reverse('rules', args=[viewer.campaign_id])}#{form.refused_by}"
    return render(request, "parts/errors.html" if request.htmx else template, context, status=422)


def refuse(request: Request, refusal: Refusal, viewer: Member, *, title: str) -> HttpResponse:
    """Answers in place of a form that cannot be made any more, such as that of an attack which was renamed."""
    is_sent = request.method == "POST"
    if is_sent and request.htmx:
        form = Form(request)
        form.add_error(None, str(refusal))
        return render(request, "parts/errors.html", {"form": form}, status=422)
    context = {"refusal": str(refusal), "title": title, "viewer": viewer, "back": previous_page(request)}
    return render(request, "refused.html", context, status=422 if is_sent else 200)


def edit_text(request: Request, form: EditForm, viewer: Member, row: Any, **page: Any) -> HttpResponse:
    """Shows a form of prose, or saves it with the row's `save_text`, merged with what was stored since it opened."""
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(row):
            row.save_text(**form.merged_with(vars(row)))
    return respond(request, form, viewer, **page)
