"""Stores a scene's `adventure` in the campaign that its steps were played in."""

from collections.abc import Mapping

from campaign.models import Member
from characters.models import Character, load_character
from combat.models import Adventure, Encounter
from combat.models.creatures import new_names
from combat.models.stored_encounter import StoredEncounter
from engine.adventure.adventure import FightStage, RestStage
from engine.fight.fight import Fight
from engine.sheet.sheet import Sheet
from engine.text.words import repeated
from scarbook.scenes.casting import Casting
from scarbook.scenes.checking import refusals_at
from scarbook.scenes.format import Scene


def keep_adventure(scene: Scene, gm: Member, book: Mapping[str, Sheet] | None = None) -> Adventure:
    """It is no step of the scene, so Undo leaves it alone."""
    campaign = gm.campaign
    with campaign.record(gm, undoable=False) as log, refusals_at("adventure"):
        sheets = [each.sheet for each in campaign.characters.roster().with_sheets()]
        context = campaign.rule_context
        planned = Casting(campaign.ruleset, context, sheets, book, context.dice).adventure(scene.adventure)
        adventure = Adventure.create(campaign, campaign.name, [each.key for each in planned.party], by=gm)
        for stage in planned.stages:
            if isinstance(stage, FightStage):
                _bring_enemies(adventure.add_fight(stage.name, by=gm), stage.fight, {each.key for each in sheets})
            elif isinstance(stage, RestStage):
                adventure.add_rest(stage.kind, stage.nights, repair=stage.repair, by=gm)
            else:
                adventure.add_wait(stage.hours, by=gm)
        del log.events[1:]
    return adventure


def _bring_enemies(encounter: Encounter, fight: Fight, in_the_scene: set[int]) -> None:
    stored = StoredEncounter(encounter)
    enemies = [key for key, each in fight.sheets.items() if not each.of_the_party]
    for keys in dict.fromkeys(map(fight.members, enemies)):
        characters = [load_character(stored.campaign, key) if key in in_the_scene else None for key in keys]
        own = [_as_its_own(stored, fight.sheets[key], each) for key, each in zip(keys, characters, strict=True)]
        stored.admit([(each, None) for each in own], together=len(own) > 1)


def _as_its_own(stored: StoredEncounter, sheet: Sheet, character: Character | None) -> Character:
    """One of the scene's leaves the roster for their first fight. A later one gets a copy, who comes fresh."""
    campaign, chapter = stored.campaign, stored.encounter.chapter
    if character and not character.home_id and not character.combatants.exists():
        stored.log.change(character, home_id=chapter.pk)
        return character
    hidden = bool(character and character.hidden)
    if repeated([sheet.name], campaign.characters.names(chapter.pk)):
        sheet = sheet.but(name=new_names(stored, sheet.name, 1, hidden=hidden)[0])
    return stored.log.create(Character.from_sheet(campaign, sheet, home=chapter, hidden=hidden))
