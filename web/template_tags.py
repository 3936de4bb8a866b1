"""Template tags that every template has without loading them."""

import secrets
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached
from django import forms, template
from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from engine.fields import Field, Kind
from engine.text.words import signed
from web.forms.fields import inline_form_field
from web.forms.number_field import NumberField
from web.markdown import markdown

# A cached part is shared by all who see it, so each request puts in its own tokens.
_PLACE_FOR_TOKENS = mark_safe("<!-- tokens -->")

register = template.Library()
register.filter(signed)
register.filter(markdown)


@register.simple_tag
def receipt_token() -> SafeString:
    """Makes a form count once, however often it is sent."""
    return format_html('<input type="hidden" name="token" value="{}">', secrets.token_urlsafe(9))


@register.simple_tag(takes_context=True)
def tokens(context: template.Context) -> SafeString:
    """Returns the hidden fields that every form that writes carries."""
    if "csrf_token" not in context:
        return _PLACE_FOR_TOKENS
    csrf = format_html('<input type="hidden" name="csrfmiddlewaretoken" value="{}">', context["csrf_token"])
    return csrf + receipt_token()


@register.simple_tag
def posts_to(address: str) -> SafeString:
    """Returns a form's attributes for posting with HTMX, or without it. The server does the validating."""
    return format_html('method="post" action="{0}" hx-post="{0}" novalidate autocomplete="off"', address)


@register.simple_tag
def opens(address: str) -> SafeString:
    """Returns a link's attributes for opening a form in the dialog, or on a page of its own."""
    return format_html('href="{0}" hx-get="{0}"', address)


@register.simple_tag
@lru_cache
def preload_modules(names: str) -> SafeString:
    """Asks for these scripts all at once. A browser would otherwise find each only in the one that imports it."""
    addresses = ((static(f"scarbook/js/{name}.js"),) for name in names.split())
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)


@register.simple_tag
@lru_cache
def stylesheets(names: str) -> SafeString:
    """Links these files of static/scarbook/css, in this order."""
    addresses = ((static(f"scarbook/css/{name}.css"),) for name in names.split())
    return format_html_join("", '<link rel="stylesheet" href="{}">', addresses)


@register.simple_tag(takes_context=True)
def inline_field(
    context: template.Context,
    spec: Field,
    show_label: bool = False,
    suggestions: Mapping[str, Iterable[str]] | None = None,
    **attrs: str | bool,
) -> SafeString:
    """Renders a `Field` on a line with others, with the widget that a form would give it.

    `suggestions` adds to the field's own, by field name. Other arguments become attributes: data_key gives data-key.
    """
    if suggestions and spec.name in suggestions:
        more = sorted(set(suggestions[spec.name]) - set(spec.suggestions))
        spec = spec.but(suggestions=(*spec.suggestions, *more))
    # A player who has only one character to act with is not asked which.
    if spec.kind is Kind.ACTOR and len(spec.choices) == 1 and not context["viewer"].is_gm:
        spec = spec.but(hidden=True, default=spec.choices[0][0])
    try:
        hash(spec)
    except TypeError:
        # A record's default can be a dict, which cannot be a key of the cache.
        return _render_inline_field(spec, show_label, **attrs)
    return _cached_inline_field(spec, show_label, **attrs)


def _render_inline_field(spec: Field, show_label: bool, **attrs: str | bool) -> SafeString:
    field = inline_form_field(spec, {name.replace("_", "-"): value for name, value in attrs.items()})
    show_label = show_label or spec.more or spec.is_die
    return render_to_string("parts/inline_field.html", {"field": field, "show_label": show_label})


_cached_inline_field = lru_cache(maxsize=400)(_render_inline_field)


@register.filter
def sum_result(box: forms.BoundField) -> str:
    """Returns what the sum in a box for a number will come to."""
    if not isinstance(box.field, NumberField):
        return ""
    return format_html('<output id="{}-becomes" class="becomes">{}</output>', box.auto_id, box.field.result(box.data))


@register.filter
def qr(link: str) -> SafeString:
    # Few pages need it, and it would add to the server's memory.
    import segno

    svg = segno.make(link, micro=False).svg_inline(
        omitsize=True, svgclass="qr", light="#fff", title="QR code of the link"
    )
    return mark_safe(svg)


@register.simple_tag(takes_context=True)
def cached_include(context: template.Context, part: str, **frozen: Hashable) -> SafeString:
    """Like `include`, for a part that is made from these values alone. An action leaves most of a page as it was."""
    html = _rendered(part, **frozen)
    while _PLACE_FOR_TOKENS in html and "csrf_token" in context:
        html = html.replace(_PLACE_FOR_TOKENS, tokens(context), 1)
    return mark_safe(html)


# The values that a part is kept under take room too.
@cached(LRUCache(settings.CACHED_PARTS_SIZE, getsizeof=lambda html: len(html) + 1500), lock=Lock())
def _rendered(part: str, **frozen: Hashable) -> str:
    # As in base.html. Localizing its numbers would double the time.
    return template.Engine.get_default().get_template(part).render(template.Context(frozen, use_l10n=False))
