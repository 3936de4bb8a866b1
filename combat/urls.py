from django.urls import include, path

from combat.views import console as views

_encounter = [
    path("", views.console, name="console"),
    path("run/", views.run, name="run"),
    path("next/", views.next_turn, name="next-turn"),
    path("initiative/", views.initiative, name="initiative"),
    path("notes/", views.notes, name="encounter-notes"),
    path("bring-back/", views.bring_back, name="encounter-back"),
    path("spawn/", views.spawn, name="spawn"),
    path("markdown/", views.markdown, name="markdown"),
    path("join/", views.join, name="join"),
    path("combatants/<int:combatant_id>/", views.place, name="place"),
]

urlpatterns = [
    path("fight/", views.fight, name="fight"),
    path("round/", views.pass_round, name="pass-round"),
    path("encounters/new/", views.new, name="new-encounter"),
    path("encounters/<int:encounter_id>/", include(_encounter)),
]
