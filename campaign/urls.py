from django.urls import include, path

from campaign.views import campaigns, log, seats

_campaign = [
    path("", campaigns.overview, name="campaign"),
    path("rules/", campaigns.rules, name="rules"),
    path("chronicle/", log.chronicle, name="chronicle"),
    path("undo/", log.undo, name="undo"),
    path("redo/", log.redo, name="redo"),
    path("invite/<int:character_id>/", seats.invite, name="invite"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/new/", campaigns.new, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", include(_campaign)),
    path("invitation/<token>/", seats.invitation, name="invitation"),
]
