from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from scarbook.views import archives, trouble
from scarbook.views.genres import genre_figures
from scarbook.views.sample import sample
from web.live.receipts import outcome

_campaign: list[URLPattern | URLResolver] = [
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("genres/forecast/", genre_figures, name="genre-figures"),
    path("keeping/", archives.export_page, name="keeping"),
    path("archive.json", archives.archive, name="archive"),
    path("log.csv", archives.log, name="log-csv"),
    path("retire/", archives.retire, name="retire-campaign"),
    path("delete/", archives.delete, name="delete-campaign"),
]

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("", include("table.urls")),
    path("campaigns/<int:campaign_id>/", include(_campaign)),
    path("campaigns/import/", archives.import_archive, name="import-campaign"),
    path("sample/", sample, name="sample"),
    path("outcome/", outcome, name="outcome"),
    path("health/", trouble.health, name="health"),
    # One way to sign in and to change a password, for the admin too.
    path("admin/login/", RedirectView.as_view(pattern_name="home")),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account")),
    path("admin/password_change/done/", RedirectView.as_view(pattern_name="account")),
    path("admin/", admin.site.urls),
]

handler500 = trouble.server_error
