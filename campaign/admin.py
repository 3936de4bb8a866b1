"""The owner's list of users. A campaign's own settings are in table/admin.py."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts.forms import AccountForm, AnothersPasswordForm, UsernameForm
from accounts.models import User
from campaign.models import Member

admin.site.disable_action("delete_selected")
admin.site.unregister(Group)

SWITCHES = {
    "is_active": {"label": "May sign in", "help_text": "Turn it off to shut them out. Their seats are kept."},
    "is_staff": {"label": "Runs games", "help_text": "May start campaigns."},
}


@admin.register(User)
class UsersAdmin(UserAdmin[User]):
    """Only the superuser has Django's permissions, so only the owner gets here."""

    form = UsernameForm
    add_form = AccountForm
    add_form_template = "admin/accounts/change_form.html"
    change_password_form = AnothersPasswordForm
    change_user_password_template = "accounts/anothers_password.html"
    readonly_fields = ("seated_as", "password_link")
    list_display = ("known_as", "standing", "seated_as", "last_signed_in")
    list_filter = ()
    search_fields = ("username", "seats__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        owners_seat = Member.objects.filter(campaign=OuterRef("campaign"), user_id=request.user.pk or 0)
        seats = Member.objects.select_related("campaign").annotate(at_owners_table=Exists(owners_seat))
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    @admin.display(description="User", ordering="username")
    def known_as(self, user: User) -> str:
        """A guest's username is made up, and means nothing to anyone."""
        if not user.is_guest:
            return user.username
        names = dict.fromkeys(seat.name for seat in user.seats.all())
        return f"{', '.join(names)} (guest)" if names else "A guest with no seat"

    @admin.display(description="Seats")
    def seated_as(self, user: User) -> str:
        """Other GMs' campaigns are not named, here or anywhere else in the admin."""
        seats: Any = user.seats.all()
        places = [
            f"{each} in {each.campaign}" if each.at_owners_table else f"{each} at another table" for each in seats
        ]
        return "; ".join(places) or "None"

    @admin.display(description="Role")
    def standing(self, user: User) -> str:
        if not user.is_active:
            return "Shut out"
        if user.is_superuser:
            return "Owner"
        return "Runs games" if user.is_staff else "Plays"

    @admin.display(description="Last signed in (UTC)", ordering="last_login")
    def last_signed_in(self, user: User) -> datetime | None:
        return user.last_login

    @admin.display(description="Password")
    def password_link(self, user: User) -> str:
        return format_html('<a href="{}">Set a new one</a>', reverse("admin:auth_user_password_change", args=[user.pk]))

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["username", "password1", "password2", "is_staff"]})]
        # The owner cannot shut themselves out.
        switches = [] if obj.is_superuser else list(SWITCHES)
        return [(None, {"fields": ["username", "seated_as", "password_link", *switches]})]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_dbfield(db_field, request, **kwargs | SWITCHES.get(db_field.name, {}))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Users"})

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        raise Http404

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        user = context["original"]
        context |= {"title": "Account", "subtitle": self.known_as(user)} if user else {"title": "New account"}
        return super().render_change_form(request, context, *args, **kwargs)

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().message_user(request, "The account is saved.")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            for seat in obj.seats.all():
                seat.campaign.end_streams()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Deleting a GM would orphan their campaigns; making them inactive can be taken back.
        return False
