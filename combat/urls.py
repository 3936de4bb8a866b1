from django.urls import include, path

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

urlpatterns = [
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
