from django.urls import include, path

from characters.views import actions, bestiary, memorial, rest, roster, sheets

_character = [
    path("", sheets.sheet, name="sheet"),
    path("menu/", sheets.menu, name="menu"),
    path("correct/", sheets.correct, name="correct"),
    path("notes/", sheets.notes, name="notes"),
    path("gm-note/", sheets.gm_note, name="gm-note"),
    path("edit/", sheets.edit, name="edit"),
    path("epitaph/", memorial.epitaph, name="epitaph"),
    path("to-bestiary/", bestiary.new, name="to-bestiary"),
    path("hide/", sheets.hide, name="hide"),
    path("retire/", sheets.retire, name="retire"),
    path("bring-back/", sheets.bring_back, name="bring-back"),
    path("scars/<int:scar_id>/", sheets.scar, name="scar"),
    path("scars/<int:scar_id>/remove/", sheets.remove_scar, name="remove-scar"),
]

urlpatterns = [
    path("characters/new/", sheets.new, name="new-character"),
    path("characters/<int:character_id>/", include(_character)),
    path("act/", actions.act, name="act"),
    path("preview/", actions.preview, name="preview"),
    path("roster.csv", roster.export, name="roster"),
    path("roster/", roster.preview, name="import-roster"),
    path("roster/store/", roster.store, name="store-roster"),
    path("memorial/", memorial.memorial, name="memorial"),
    path("bestiary/", bestiary.bestiary, name="bestiary"),
    path("bestiary/new/", bestiary.new, name="new-creature"),
    path("bestiary/<int:creature_id>/", bestiary.revise, name="creature"),
    path("bestiary/<int:creature_id>/remove/", bestiary.remove, name="remove-creature"),
    path("rest/", rest.rest, name="rest"),
    path("wait/", rest.wait, name="wait"),
]
