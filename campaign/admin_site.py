from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest


class AdminSite(admin.AdminSite):
    site_header = site_title = "Scarbook"
    index_title = "Settings"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return user.is_authenticated and (user.is_staff or user.seats.filter(is_gm=True).exists())


class AdminConfig(apps.AdminConfig):
    default_site = "campaign.admin_site.AdminSite"
