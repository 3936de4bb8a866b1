"""Fills in who is met, who is done and how fights ended, and drops the undo stack, which lacks those columns."""

from typing import Any

from django.db import migrations

from combat.upgrading import OldCombatant, OldLog


def upgrade(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        encounters = list(apps.get_model("combat", "Encounter").objects.filter(campaign=campaign))
        characters = apps.get_model("characters", "Character").objects.filter(campaign=campaign)
        entries = apps.get_model("campaign", "Entry").objects.filter(campaign=campaign)
        heroes = characters.filter(role="hero").values_list("pk", flat=True)
        log = OldLog(heroes, {encounter.chapter_id: cast_of(encounter) for encounter in encounters})

        standing = entries.filter(undone=False).order_by("pk").values_list("pk", "chapter_id", "day", "events")
        marked = {pk: events for pk, chapter, day, events in standing.iterator() if log.read(chapter, day, events)}
        for pk, events in marked.items():
            entries.filter(pk=pk).update(events=events)
        for pk in log.met - log.heroes:
            characters.filter(pk=pk).update(met=True)
        for encounter in encounters:
            upgrade_encounter(encounter, log)
        entries.exclude(depth=None).update(depth=None, changes=None)


def cast_of(encounter: Any) -> list[OldCombatant]:
    combatants = encounter.combatants.filter(retired=False)
    columns = combatants.values_list("character_id", "place", "character__role", "character__status")
    return [OldCombatant(*each) for each in columns]


def upgrade_encounter(encounter: Any, log: OldLog) -> None:
    chapter = encounter.chapter_id
    if encounter.state == "ended":
        encounter.ended_day = log.ended_day(chapter)
        for each in log.casts[chapter]:
            if final := log.final_columns(chapter, each.character):
                encounter.combatants.filter(retired=False, character_id=each.character).update(**final)
    elif encounter.round and not encounter.awaits_initiative:
        encounter.done_places = log.done_places(chapter, encounter.turn.character_id if encounter.turn else None)
    encounter.save(update_fields=["ended_day", "done_places"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
        ("characters", "0002_character_met"),
        ("combat", "0002_one_turn_each_and_endings"),
    ]

    operations = [migrations.RunPython(upgrade)]
