from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from combat.views.screen import screen
from scarbook import views

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("campaigns/<int:campaign_id>/", include("characters.urls")),
    path("campaigns/<int:campaign_id>/", include("combat.urls")),
    path("screen/<token>/", screen, name="screen"),
    path("sample/", views.sample, name="sample"),
    # One way to sign in, for the admin too.
    path("admin/login/", RedirectView.as_view(pattern_name="home")),
    path("admin/", admin.site.urls),
]
