from django.urls import include, path

from combat.adventures import forecast_views, stage_views
from combat.adventures import views as adventures
from combat.views import attacks, bestiary, console, encounters, forecasts, own_turn, time, turns

_encounter = [
    path("", console.console, name="console"),
    path("stat-block/<int:character_id>/", attacks.show_stat_block, name="stat-block"),
    path("markdown/", console.markdown, name="markdown"),
    path("run/", encounters.run, name="run"),
    path("notes/", encounters.notes, name="encounter-notes"),
    path("bring-back/", encounters.bring_back, name="encounter-back"),
    path("spawn/", encounters.spawn, name="spawn"),
    path("typical-party/", encounters.typical_party, name="typical-party-joins"),
    path("join/", encounters.join, name="join"),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("forecast/figures/", forecasts.figures, name="forecast-figures"),
    path("forecast/one-fight/", forecasts.watch, name="forecast-watch"),
    path("forecast/choose/", forecasts.choose, name="forecast-choose"),
    path("forecast/change/", forecasts.change, name="forecast-change"),
    path("next/", turns.next_turn, name="next-turn"),
    path("initiative/", turns.initiative, name="initiative"),
    path("combatants/<int:combatant_id>/", turns.place, name="place"),
]

_adventure = [
    path("", adventures.adventure, name="adventure"),
    path("notes/", adventures.notes, name="adventure-notes"),
    path("party/", adventures.party, name="adventure-party"),
    path("copy/", adventures.copy, name="copy-adventure"),
    path("delete/", adventures.delete, name="delete-adventure"),
    path("bring-back/", adventures.bring_back, name="adventure-back"),
    path("forecast/", forecast_views.figures, name="adventure-figures"),
    path("forecast/story/", forecast_views.watch, name="adventure-watch"),
    path("forecast/choose/", forecast_views.choose, name="adventure-choose"),
    path("forecast/change/", forecast_views.change, name="adventure-change"),
    path("add-fight/", stage_views.add_fight, name="add-fight"),
    path("add-encounter/", stage_views.add_encounter, name="add-encounter"),
    path("add-rest/", stage_views.add_rest, name="add-rest"),
    path("add-wait/", stage_views.add_wait, name="add-wait"),
    path("stages/<int:stage_id>/", stage_views.stage, name="stage"),
    path("stages/<int:stage_id>/edit/", stage_views.edit, name="edit-stage"),
    path("stages/<int:stage_id>/creatures/", stage_views.add_creatures, name="stage-creatures"),
]

urlpatterns = [
    path("adventures/", adventures.adventures, name="adventures"),
    path("adventures/new/", adventures.new, name="new-adventure"),
    path("adventures/<int:adventure_id>/", include(_adventure)),
    path("fight/", console.fight, name="fight"),
    path("encounters/new/", encounters.new, name="new-encounter"),
    path("encounters/<int:encounter_id>/", include(_encounter)),
    path("bestiary/<int:creature_id>/stat-block/", bestiary.read, name="creature-stat-block"),
    path("bestiary/<int:creature_id>/add/", bestiary.add_to_encounter, name="add-to-encounter"),
    path("characters/<int:character_id>/end-turn/", own_turn.end_turn, name="end-turn"),
    path("characters/<int:character_id>/initiative/", own_turn.initiative_die, name="initiative-die"),
    path("attack/", attacks.attack, name="attack"),
    path("attack/odds/", attacks.odds, name="attack-odds"),
    path("attack/held/", attacks.settle_held_attack, name="settle-held"),
    path("rest/", time.rest, name="rest"),
    path("wait/", time.wait, name="wait"),
    path("round/", time.pass_round, name="pass-round"),
]
