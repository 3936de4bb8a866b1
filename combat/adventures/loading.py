"""Reads adventures in a number of queries that does not grow with their stages."""

from collections import defaultdict

from campaign.models import Campaign
from characters.models import with_sheets
from combat.models import Adventure, Combatant, Progress, Stage
from combat.models.itinerary import Itinerary
from combat.models.stored_encounter import load_fight
from engine.adventure import adventure as road
from engine.fight import turns


def itineraries(campaign: Campaign) -> dict[Adventure, Itinerary]:
    """Returns those of all its adventures, newest first."""
    if not (adventures := campaign.adventures.order_by("-pk").in_bulk()):
        return {}
    stages = defaultdict(list)
    for stage in Stage.objects.filter(adventure__campaign=campaign).select_related("encounter"):
        if stage.adventure_id in adventures:
            stage.adventure = adventures[stage.adventure_id]
            stages[stage.adventure_id].append(stage)
    return {adventure: Itinerary(stages[pk]) for pk, adventure in adventures.items()}


class LoadedAdventure:
    """One adventure, with its party and everyone in its fights."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure, self.itinerary = adventure, adventure.itinerary()
        self.party = adventure.living_party()
        # Each fight's order, by its stage's id.
        self.casts = self._read_casts()

    def road_ahead(self) -> tuple[road.Adventure, tuple[int, ...]]:
        """Returns what is left to play, with the party as they are now, and the id of each of its stages."""
        campaign, stages = self.adventure.campaign, self.itinerary.to_play
        played = (each for each in self.itinerary.stages if self.itinerary.progress[each.pk] is Progress.PLAYED)
        ahead = road.Adventure(
            ruleset=campaign.ruleset,
            context=campaign.rule_context,
            party=tuple(each.sheet for each in self.party),
            stages=tuple(map(self._as_a_value, stages)),
            has_fought=any(each.encounter for each in played),
        )
        return ahead, tuple(each.pk for each in stages)

    def _as_a_value(self, stage: Stage) -> road.Stage:
        if not (encounter := stage.encounter):
            return road.RestStage(stage.rest, stage.nights, stage.repair) if stage.rest else road.WaitStage(stage.hours)
        encounter.campaign, order = self.adventure.campaign, self.casts[stage.pk]
        fight = load_fight(encounter, order)
        if not stage.has_begun:
            # As at its start, the party's dead stay out.
            for each in order:
                if each.character.sheet.dead and self.adventure.includes(each.character):
                    fight = turns.leave(fight, each.character_id).fight
        return road.FightStage(encounter.name, fight)

    def _read_casts(self) -> dict[int, list[Combatant]]:
        stages = {each.encounter_id: each.pk for each in self.itinerary.stages if each.encounter_id}
        places = Combatant.objects.filter(encounter__in=stages, character__deleted=False)
        order = list(places.select_related("character").order_by("place"))
        characters = with_sheets(self.adventure.campaign, (each.character for each in order))
        casts: dict[int, list[Combatant]] = {pk: [] for pk in stages.values()}
        for combatant, character in zip(order, characters, strict=True):
            combatant.character = character
            casts[stages[combatant.encounter_id]].append(combatant)
        return casts
