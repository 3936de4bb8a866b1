from django.urls import URLPattern, URLResolver, include, path

from table.views import chronicle, evenings, founding, invitations, joining, memorial, overview, screen, seats, sheets

_character = [
    path("", sheets.sheet, name="sheet"),
    path("menu/", sheets.menu, name="menu"),
    path("edit/", sheets.edit_in_row, name="edit"),
    path("retire/", sheets.retire, name="retire"),
    path("epitaph/", memorial.epitaph, name="epitaph"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="campaign"),
    path("characters/<int:character_id>/", include(_character)),
    path("memorial/", memorial.memorial, name="memorial"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/write/", chronicle.write_note, name="write"),
    path("chronicle/<int:entry_id>/", chronicle.edit_note, name="rewrite"),
    path("evenings/<int:evening_id>/title/", evenings.set_title, name="evening-title"),
    path("evenings/<int:evening_id>/recap/", evenings.edit_recap, name="recap"),
    path("evenings/<int:evening_id>/markdown/", evenings.markdown, name="recap-markdown"),
    path("evenings/<int:evening_id>/previously/", evenings.previously, name="previously"),
    path("players/", seats.players, name="players"),
    path("players/gm/", seats.invite_gm, name="invite-gm"),
    path("players/links/", seats.replace_link, name="replace-link"),
    path("players/<int:member_id>/link/", seats.relink, name="relink"),
    path("players/<int:member_id>/remove/", seats.remove, name="remove-seat"),
    path("claims/<int:claim_id>/", seats.decide, name="claim"),
    path("invite/<int:character_id>/", seats.invite, name="invite"),
    path("hand-over/<int:character_id>/", seats.hand_over, name="hand-over"),
]

_joining = [
    path("", joining.join, name="join-table"),
    path("pick/", joining.pick_hero, name="pick-hero"),
    path("new/", joining.begin_hero, name="begin-hero"),
    path("hero/", joining.make_hero, name="make-hero"),
    path("pdf/", joining.preview_pdf, name="bring-pdf"),
    path("pdf/store/", joining.store_pdf, name="join-with-pdf"),
    path("ask/", joining.ask_for_seat, name="ask-for-seat"),
    path("unlisted/", joining.ask_for_unlisted_seat, name="ask-for-unlisted-seat"),
    path("waiting/", joining.wait_for_seat, name="wait-for-seat"),
    path("withdraw/", joining.stop_waiting, name="stop-waiting"),
]

urlpatterns = [
    path("campaigns/new/", founding.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", include(_campaign)),
    path("invite-host/", seats.invite_host, name="invite-host"),
    path("invitation/<token>/", invitations.invitation, name="invitation"),
    path("join/<token>/", include(_joining)),
    path("screen/<token>/", screen.screen, name="screen"),
    path("screen/<token>/portraits/<int:character_id>.webp", screen.portrait, name="screen-portrait"),
]
