"""Makes the changes that Aim for offered for an adventure."""

from campaign.models import Member
from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure
from combat.models.stored_encounter import load_fight
from engine.adventure import aim_for
from engine.forecast.aim_for.changes import fingerprint
from engine.refusal import Refusal


def make_changes(adventure: Adventure, code: str, *, seen: int, by: Member) -> None:
    """They are one undo. `seen` is the fingerprint of the adventure that they were worked out for."""
    with adventure.campaign.record(by):
        adventure.refresh_from_db(fields=["party"])
        loaded = LoadedAdventure(adventure)
        ahead, stage_ids = loaded.road_ahead()
        if seen != aim_for.fingerprint(ahead) or not (changes := aim_for.changes_called(code, ahead)):
            raise Refusal("The adventure has changed since that was worked out. Look at the forecast again.")
        for each in changes:
            stage = loaded.itinerary.stage(stage_ids[each.stage])
            if isinstance(each, aim_for.RestChange):
                adventure.change_stage(stage.pk, nights=each.rest.nights, by=by)
            elif encounter := stage.encounter:
                as_it_is = fingerprint(load_fight(encounter, encounter.order()))
                encounter.cast.make_changes([each.change], seen=as_it_is, by=by)
