from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest
from django.shortcuts import redirect


class AdminSite(admin.AdminSite):
    site_header = site_title = "Scarbook"
    index_title = "Settings"
    index_template = "admin/settings.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return user.is_authenticated and (user.is_staff or user.seats.filter(is_gm=True).exists())

    def index(self, request: Any, extra_context: dict[str, Any] | None = None) -> Any:
        seats = request.user.seats.filter(is_gm=True, campaign__retired=False)
        return super().index(request, {"seats": seats.select_related("campaign").order_by("-campaign_id")})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")


class AdminConfig(apps.AdminConfig):
    default_site = "campaign.admin_site.AdminSite"
