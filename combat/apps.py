from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from characters.models.stored_fight import StoredFight
        from combat.models import Encounter

        # A hit typed on a sheet is played in the running fight, whose rules may ask whose turn it is.
        StoredFight.of_running_encounter = Encounter.running_fight
