"""A campaign's settings, lethality tables and scar table, on one page for its GMs."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminIntegerFieldWidget, AdminTextInputWidget
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.access import seat
from campaign.models import Campaign, Genre
from campaign.models.genre import validate_amount
from characters.models import CampaignRoster, Character
from combat.models import Clock
from engine.limits import MOST_DAYS
from engine.ruleset import Ruleset
from engine.text.words import folded
from rulesets import RULESETS
from table.lethality import lethality
from web.forms.editing import keep_untouched
from web.forms.fields import CompoundField, LongTextField, form_field

TIED_TO_ITS_GAME = "A campaign with characters cannot move to another game: their sheets would not fit it."


def _possible_rulesets(campaign: Campaign) -> list[Ruleset[Any]]:
    """Its characters' sheets, retired ones too, tie a campaign to their game."""
    tied = Character.with_retired.filter(campaign=campaign).exists() or campaign.bestiary.exists()
    return [ruleset for ruleset in RULESETS.values() if not tied or ruleset.game == campaign.ruleset.game]


class HeadedBox(forms.BoundField):
    """A phone does not show the columns' headings, so each box carries its own."""

    def __str__(self) -> SafeString:
        return format_html('<span class="heading" aria-hidden="true">{}</span>{}', self.label, super().__str__())


class GenreForm(forms.ModelForm[Genre]):
    """Its declared fields are the cells of the campaign's game."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("name", *self.declared_fields):
            field = self.fields[name]
            # The columns' headings are not labels.
            field.widget.attrs["aria-label"] = field.label
            field.bound_field_class = HeadedBox
        if self.instance.pk:
            self.initial.update(self.instance.campaign.ruleset.campaigns.filled(self.instance.cells))
            keep_untouched(self)

    def save(self, commit: bool = True) -> Genre:
        self.instance.cells |= {name: self.cleaned_data[name] for name in self.declared_fields}
        return super().save(commit)


def _cell_fields(campaign: Campaign) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for kind in campaign.ruleset.campaigns.rates:
        fields[kind.name] = forms.CharField(
            label=kind.heading, max_length=20, validators=[validate_amount], widget=AdminTextInputWidget
        )
        fields[kind.nights_name] = forms.IntegerField(
            label=f"Nights for {kind.word}",
            initial=1,
            validators=[MinValueValidator(1), MaxValueValidator(MOST_DAYS)],
            widget=AdminIntegerFieldWidget,
        )
    return fields


class GenreForms(forms.BaseInlineFormSet[Genre, Campaign, forms.ModelForm[Genre]]):
    def add_fields(self, form: forms.ModelForm[Genre], index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].widget.attrs["aria-label"] = f"Delete {form.instance}"

    def clean(self) -> None:
        super().clean()
        if not all(form.instance.pk for form in self.initial_forms):
            raise forms.ValidationError("A genre has been deleted since this page was opened. Open it again.")
        deleted = [form.instance.pk for form in self.deleted_forms]
        if self.instance.genre_id in deleted:
            advice = "To delete it, choose another one above."
            raise forms.ValidationError(f"{self.instance.genre} is this campaign's genre. {advice}")
        named = [form for form in self.forms if "name" in form.changed_data and form not in self.deleted_forms]
        # Against what is stored, which may have a genre that this page never showed.
        others = self.instance.genres.exclude(pk__in=[*deleted, *(form.instance.pk or 0 for form in named)])
        names = {folded(genre.name) for genre in others}
        for form in named:
            name = folded(form.cleaned_data.get("name", ""))
            if name and name in names:
                form.add_error("name", "Another genre has this name.")
            names.add(name)


class GenreTables(admin.TabularInline[Genre, Campaign]):
    model = Genre
    max_num = 50
    template = "admin/genres.html"

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name", *_cell_fields(obj)]

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        # Without the admin's check for a genre in use. That would come before ours, speak of "protected related
        # objects", and not see that the same save chooses another.
        return forms.inlineformset_factory(
            Campaign,
            Genre,
            form=type("Cells", (GenreForm,), _cell_fields(obj)),
            formset=GenreForms,
            fields=self.get_fields(request, obj),
            widgets={"name": AdminTextInputWidget},
            extra=0,
            max_num=self.max_num,
        )

    def _to_any_gm(self, request: HttpRequest, obj: object = None) -> bool:
        # The campaign's own page has authorised them.
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission = _to_any_gm


class SettingsForm(forms.ModelForm[Campaign]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        campaign = self.instance
        self.initial.update(campaign.settings)
        self.fields["ruleset_id"] = forms.ChoiceField(
            label="Ruleset",
            choices=[(ruleset.id, ruleset.label) for ruleset in _possible_rulesets(campaign)],
            help_text=f"It can change while nobody is dying or owes a check, and empties Undo. {TIED_TO_ITS_GAME}",
            error_messages={"invalid_choice": TIED_TO_ITS_GAME},
        )
        if table := self.fields.get("scar_table"):
            self.fields["scar_table"] = prose = LongTextField("Scar table", help_text=table.help_text)
            prose.required = True
        if "genre" in self.fields:
            help_text = self.fields["genre"].help_text
            self.fields["genre"] = forms.ModelChoiceField(campaign.genres.all(), empty_label=None, help_text=help_text)
        keep_untouched(self)

    def clean_ruleset_id(self) -> str:
        chosen: str = self.cleaned_data["ruleset_id"]
        if chosen != self.instance.ruleset_id and (who := Clock(self.instance).who_stops_time()):
            raise forms.ValidationError(f"The ruleset cannot change while {who}.")
        return chosen

    def changes(self) -> Iterator[str]:
        for name in self.changed_data:
            field, value = self.fields[name], self.cleaned_data[name]
            if isinstance(value, bool):
                value = "on" if value else "off"
            elif isinstance(field, CompoundField):
                value = field.prepare_value(value) or "none"
            elif type(field) is forms.ChoiceField:
                value = dict(field.choices)[value]  # type: ignore[arg-type]
            yield f"{self[name].label}: {'edited' if name == 'scar_table' else value}"


@admin.register(Campaign)
class CampaignSettings(admin.ModelAdmin[Campaign]):
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return (
            super()
            .get_queryset(request)
            .filter(members__user_id=request.user.pk or 0, members__is_gm=True, retired=False)
        )

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Campaign:
        if not (campaign := super().get_object(request, object_id, from_field)):
            raise Http404
        # Django saves in a transaction. Hold the lock from validation on, so that nobody falls in between.
        campaign.lock_if_saving()
        return campaign

    def _to_any_gm(self, request: HttpRequest, obj: object = None) -> bool:
        # `get_queryset` keeps each to their own campaigns.
        return self.admin_site.has_permission(request)

    def _to_nobody(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_module_permission = has_view_permission = has_change_permission = _to_any_gm
    has_add_permission = has_delete_permission = _to_nobody

    def get_fieldsets(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        if obj is None:
            return []
        ruleset = obj.ruleset
        rules = ["ruleset_id"]
        if ruleset.campaigns.genres:
            rules.append("genre")
        rules += [field.name for field in ruleset.campaigns.settings]
        if ruleset.campaigns.scar_table:
            rules.append("scar_table")
        return [
            (None, {"fields": ["name"]}),
            ("Rules", {"fields": rules}),
            ("The table", {"fields": ["enemy_health", "read_only", "players_take_turns"]}),
        ]

    def get_form(self, request: HttpRequest, obj: Campaign | None = None, change: bool = False, **kwargs: Any) -> Any:
        settings = {field.name: form_field(field) for field in obj.ruleset.campaigns.settings} if obj else {}
        return super().get_form(request, obj, change, form=type("Settings", (SettingsForm,), settings), **kwargs)

    def get_inlines(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        return [GenreTables] if obj and obj.ruleset.campaigns.genres else []

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return self.admin_site.index(request)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        # The chronicle says what was changed.
        raise Http404

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        campaign = context["original"]
        context |= {"title": "Settings", "subtitle": None}
        context |= {"viewer": seat(request, campaign.pk), "lethality": lethality(campaign)}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        """Writes only what the form holds: never the clock or the version."""
        columns = [field.name for field in obj._meta.fields if field.name in form.changed_data]
        options = obj.options | {name: form.cleaned_data[name] for name in form.declared_fields}
        obj.options = {name: value for name, value in options.items() if value is not None}
        if obj.ruleset.game != RULESETS[form.initial["ruleset_id"]].game:
            # The new game may have a setting of the same name that means something else.
            obj.options = {}
        obj.save(update_fields=[*columns, "options"])
        if "ruleset_id" in columns:
            # What the old rules did must not come back under the new.
            obj.forget_undo()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        gone = [f"{genre.instance} deleted" for formset in formsets for genre in formset.deleted_forms]
        super().save_related(request, form, formsets, change)
        edited = [genre for each in formsets for genre in [*each.new_objects, *(g for g, _ in each.changed_objects)]]
        if changes := [*form.changes(), *(f"{genre}: {genre.in_words}" for genre in edited), *gone]:
            campaign = form.instance
            with campaign.record(campaign.members.get(user=request.user), undoable=False) as log:
                log.add_event("settings", changes=changes)
                if "ruleset_id" in form.changed_data:
                    CampaignRoster(campaign).fit_to_ruleset(log)

    def response_post_save_change(self, request: HttpRequest, obj: Campaign) -> HttpResponseRedirect:
        return HttpResponseRedirect(obj.get_absolute_url())

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        # Saving leads back to the campaign, whose log says what changed.
        if "_continue" in request.POST:
            super().message_user(request, "The settings are saved.")
