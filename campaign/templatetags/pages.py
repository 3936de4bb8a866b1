"""Template tags that every template has without loading them."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rulesets.words import signed

register = template.Library()
register.filter(signed)


@register.simple_tag(takes_context=True)
def tokens(context: template.Context) -> SafeString:
    """What every form carries: Django's CSRF token, and ours against double taps."""
    fields = '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="token" value="{}">'
    return format_html(fields, context["csrf_token"], secrets.token_urlsafe(9))


@register.simple_tag
def posts_to(address: str) -> SafeString:
    """A form's attributes for posting with HTMX, or without it. The server does the validating."""
    return format_html('method="post" action="{0}" hx-post="{0}" novalidate autocomplete="off"', address)


@register.simple_tag
def opens(address: str) -> SafeString:
    """A link's attributes for opening a form in the dialog, or on a page of its own."""
    return format_html('href="{0}" hx-get="{0}"', address)
