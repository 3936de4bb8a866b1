from django.urls import include, path

from campaign.views import campaigns, chronicle, joining, log, seats

_campaign = [
    path("", campaigns.overview, name="campaign"),
    path("rules/", campaigns.rules, name="rules"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/write/", chronicle.write, name="write"),
    path("chronicle/<int:entry_id>/", chronicle.write, name="rewrite"),
    path("undo/", log.undo, name="undo"),
    path("redo/", log.redo, name="redo"),
    path("players/", seats.players, name="players"),
    path("players/gm/", seats.invite_gm, name="invite-gm"),
    path("players/links/", seats.replace_link, name="replace-link"),
    path("players/<int:member_id>/link/", seats.relink, name="relink"),
    path("players/<int:member_id>/remove/", seats.remove, name="remove-seat"),
    path("claims/<int:claim_id>/", seats.decide, name="claim"),
    path("invite/<int:character_id>/", seats.invite, name="invite"),
    path("hand-over/<int:character_id>/", seats.hand_over, name="hand-over"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/new/", campaigns.new, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", include(_campaign)),
    path("invite-host/", seats.invite_host, name="invite-host"),
    path("invitation/<token>/", joining.invitation, name="invitation"),
    path("join/<token>/", joining.join, name="join-table"),
    path("join/<token>/hero/", joining.make_hero, name="make-hero"),
]
