"""Copies an adventure as it was planned: nothing is played, and its creatures are unhurt."""

from campaign.models import Member
from characters.models import Character, load_character
from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure, Combatant, Encounter
from combat.models.creatures import by_group, create_twin
from combat.models.stored_encounter import StoredEncounter
from engine.refusal import Refusal


def copy_adventure(adventure: Adventure, name: str, *, by: Member) -> Adventure:
    """The copy is in the campaign of the seat `by`. In another campaign, it is for all the heroes there."""
    campaign = by.campaign
    if campaign.ruleset.game != adventure.campaign.ruleset.game:
        raise Refusal(f"{campaign} plays another game.")
    with campaign.record(by) as log:
        loaded, at_home = LoadedAdventure(adventure), campaign == adventure.campaign
        copy = Adventure.create(campaign, name, adventure.party if at_home else [], by=by)
        Adventure.objects.filter(pk=copy.pk).update(notes=adventure.notes)
        told = len(log.events)
        for stage in loaded.itinerary.stages:
            if stage.encounter:
                cast = stage.encounter.cast.with_those_who_left(loaded.casts[stage.pk])
                cast = [each for each in cast if not each.character.is_hero]
                cast = [each for each in cast if not (at_home and adventure.includes(each.character))]
                _fill(copy.add_fight(stage.encounter.name, by=by), stage.encounter, cast)
            elif not stage.rest:
                copy.add_wait(stage.hours, by=by)
            elif stage.is_playable:
                copy.add_rest(stage.rest, stage.nights, repair=stage.repair, by=by)
        del log.events[told:]
    return copy


def _fill(copy: Encounter, original: Encounter, cast: list[Combatant]) -> None:
    stored = StoredEncounter(copy)
    stored.log.change(copy, numbered=original.numbered)
    Encounter.objects.filter(pk=copy.pk).update(notes=original.notes)
    groups = {each.character_id: each.group for each in cast if each.group}
    in_ambush = {each.character_id for each in cast if each.in_ambush}
    for group, members in by_group((each.character for each in cast), groups):
        entrants = [(_stand_in(stored, each, hidden=each.hidden or each.pk in in_ambush), None) for each in members]
        stored.admit(entrants, together=group is not None)


def _stand_in(stored: StoredEncounter, character: Character, *, hidden: bool) -> Character:
    """Someone of this campaign's roster comes in person if they still can. Anyone else is copied."""
    campaign = stored.campaign
    if character.campaign_id == campaign.pk and not (character.home_id or character.retired or character.sheet.dead):
        return load_character(campaign, character.pk)
    return create_twin(stored, character, hidden=hidden)
