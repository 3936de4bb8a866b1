"""The owner's list of users. A campaign's own settings are in table/admin.py."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.models import User

admin.site.disable_action("delete_selected")
admin.site.unregister(Group)


@admin.register(User)
class UsersAdmin(UserAdmin[User]):
    """Only the superuser has Django's permissions, so only the owner gets here."""

    fieldsets = ((None, {"fields": ("username", "password", "is_active", "is_staff")}),)
    list_display = ("username", "is_active", "is_staff", "last_login")
    list_filter = ()

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("is_active", "is_staff") if obj and obj.is_superuser else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "is_staff":
            kwargs |= {"label": "Runs games", "help_text": "May start campaigns."}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            for seat in obj.seats.all():
                seat.campaign.end_streams()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Deleting a GM would orphan their campaigns; making them inactive can be taken back.
        return False
