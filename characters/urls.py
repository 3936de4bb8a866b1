from django.urls import include, path

from characters.views import actions, bestiary, books, characters, counters, portraits, previews, rolls, roster

_character = [
    path("correct/", characters.correct, name="correct"),
    path("notes/", characters.notes, name="notes"),
    path("facts/", characters.facts, name="facts"),
    path("level-up/", characters.level_up, name="level-up"),
    path("numbers/", characters.give_numbers, name="give-numbers"),
    path("count/", counters.count, name="count"),
    path("counter/", counters.counter, name="counter"),
    path("dice/", rolls.roll_dice, name="roll-dice-as"),
    path("portrait/", portraits.set_portrait, name="set-portrait"),
    path("portrait.webp", portraits.portrait, name="portrait"),
    path("delete/", characters.delete, name="delete-character"),
    path("gm-note/", characters.gm_note, name="gm-note"),
    path("to-bestiary/", bestiary.new, name="to-bestiary"),
    path("hide/", characters.hide, name="hide"),
    path("ally/", characters.ally, name="ally"),
    path("bring-back/", characters.bring_back, name="bring-back"),
    path("scars/<int:scar_id>/", characters.scar, name="scar"),
    path("scars/<int:scar_id>/remove/", characters.remove_scar, name="remove-scar"),
]

urlpatterns = [
    path("characters/new/", characters.new, name="new-character"),
    path("characters/<int:character_id>/", include(_character)),
    path("hit/", actions.hit, name="hit"),
    path("stabilize/", actions.stabilize, name="stabilize"),
    path("act/", actions.act, name="act"),
    path("preview/", previews.preview, name="preview"),
    path("check/", rolls.ask_check, name="ask-check"),
    path("check/settle/", rolls.settle_check, name="settle-check"),
    path("dice/", rolls.roll_dice, name="roll-dice"),
    path("roster.csv", roster.export, name="roster"),
    path("roster/", roster.preview, name="import-roster"),
    path("roster/store/", roster.store, name="store-roster"),
    path("bestiary/", bestiary.bestiary, name="bestiary"),
    path("bestiary/new/", bestiary.new, name="new-creature"),
    path("bestiary/names/", bestiary.names, name="creature-names"),
    path("bestiary/starters/", books.add_starters, name="add-starters"),
    path("bestiary/import/", books.preview, name="import-book"),
    path("bestiary/import/store/", books.store, name="store-book"),
    path("bestiary/<int:creature_id>/copy/", bestiary.copy, name="copy-creature"),
    path("bestiary/<int:creature_id>/", bestiary.edit, name="creature"),
    path("bestiary/<int:creature_id>/remove/", bestiary.remove, name="remove-creature"),
]
