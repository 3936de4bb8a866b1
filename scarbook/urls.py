from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from combat.views.screen import screen
from scarbook.views import keeping, trouble
from scarbook.views.sample import sample
from web.receipts import outcome

_campaign: list[URLPattern | URLResolver] = [
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("keeping/", keeping.keeping, name="keeping"),
    path("archive.json", keeping.archive, name="archive"),
    path("log.csv", keeping.log, name="log-csv"),
    path("retire/", keeping.retire, name="retire-campaign"),
    path("delete/", keeping.delete, name="delete-campaign"),
]

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("campaigns/<int:campaign_id>/", include(_campaign)),
    path("campaigns/import/", keeping.bring_in, name="import-campaign"),
    path("screen/<token>/", screen, name="screen"),
    path("sample/", sample, name="sample"),
    path("outcome/", outcome, name="outcome"),
    path("health/", trouble.health, name="health"),
    # One way to sign in, for the admin too.
    path("admin/login/", RedirectView.as_view(pattern_name="home")),
    path("admin/", admin.site.urls),
]

handler500 = trouble.server_error
