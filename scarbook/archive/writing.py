import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import models

from campaign.models import Campaign
from characters.models import Character, Creature, Portrait, Scar, with_sheets
from combat.models import Adventure, Encounter
from scarbook.archive import format
from scarbook.archive.format import FORMAT, VERSION, renumbered
from scarbook.database.snapshot import read_snapshot


def write_archive(campaign: Campaign) -> bytes:
    """Reads the state at one moment, and then the log up to that moment. Play goes on meanwhile."""
    with read_snapshot():
        campaign.refresh_from_db()
        chapters = list(campaign.chapters.order_by("pk"))
        cast = with_sheets(campaign, Character.with_retired.filter(campaign=campaign))
        scars = defaultdict(list)
        # One that is gone is kept for its story.
        for scar in Scar.with_retired.filter(character__campaign=campaign).exclude(retired=True, story=""):
            scars[scar.character_id].append(scar)
        portraits = Portrait.objects.filter(character__campaign=campaign).in_bulk()
        genres = list(campaign.genres.all())
        encounters = list(Encounter.with_retired.filter(campaign=campaign).order_by("pk"))
        # One that is gone is kept for its notes.
        adventures = Adventure.with_retired.filter(campaign=campaign).exclude(retired=True, notes="")
        chapter_ids, ids = _numbered(chapters), _numbered(cast)
        archive = {
            "format": FORMAT,
            "version": VERSION,
            **{
                name: getattr(campaign, name)
                for name in ("name", "enemy_health", "read_only", "players_take_turns", "hour", "scar_table")
            },
            "ruleset": campaign.ruleset_id,
            "settings": campaign.options,
            "genre": _numbered(genres)[campaign.genre_id or 0],
            "genres": [{"name": genre.name, **campaign.ruleset.campaigns.filled(genre.cells)} for genre in genres],
            "chapter": chapter_ids[campaign.chapter_id or 0],
            "chapters": [chapter.is_fight for chapter in chapters],
            "characters": [
                _character(each, scars[each.pk], portraits.get(each.pk, Portrait()), ids, chapter_ids) for each in cast
            ],
            "bestiary": [_creature(creature) for creature in campaign.bestiary.order_by("pk")],
            "encounters": [_encounter(each, ids, chapter_ids) for each in encounters],
            "adventures": [_adventure(each, ids, _numbered(encounters)) for each in adventures],
            "evenings": [_like(format.Evening, each, began=each.began.isoformat()) for each in campaign.evenings.all()],
        }
        last = campaign.entries.aggregate(last=models.Max("pk"))["last"]
        # These may yet be undone or redone while the log is read.
        on_the_stack = campaign.entries.exclude(depth=None).values_list("pk", "undone", "superseded")
        stack = {pk: flags for pk, *flags in on_the_stack}
    entries = campaign.entries.filter(pk__lte=last or 0).order_by("pk")
    columns = ("pk", "chapter_id", "author", "created", "day", "events", "undone", "superseded")
    log = (
        {
            "chapter": chapter_ids[chapter],
            "author": author,
            "created": created.isoformat(),
            "day": day,
            **dict(zip(("undone", "superseded"), stack.get(pk, flags), strict=True)),
            "events": [renumbered(event, ids) for event in events],
        }
        for pk, chapter, author, created, day, events, *flags in entries.values_list(*columns).iterator()
    )
    # One entry on each line, so that the whole log is never held as objects.
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in log)
    return f'{json.dumps(archive, ensure_ascii=False, indent=1)[:-2]},\n "log": [\n{lines}\n]}}\n'.encode()


def _numbered(rows: Iterable[models.Model]) -> dict[int, int]:
    return {row.pk: number for number, row in enumerate(rows, 1)}


def _like(part: type[format.Part], row: models.Model, **others: Any) -> dict[str, Any]:
    return {name: others[name] if name in others else getattr(row, name) for name in part.model_fields}


def _character(
    character: Character, scars: Iterable[Scar], portrait: Portrait, ids: Mapping[int, int], chapters: Mapping[int, int]
) -> dict[str, Any]:
    return _like(
        format.Character,
        character,
        sheet=character.campaign.ruleset.stored(character.sheet.renumbered(ids)),
        home=chapters.get(character.home_id or 0),
        portrait=b64encode(portrait.image).decode(),
        earlier_portrait=b64encode(portrait.earlier).decode(),
        scars=[_like(format.Scar, scar) for scar in scars],
    )


def _creature(creature: Creature) -> dict[str, Any]:
    """With every value that its game has now, even one that came after it was stored."""
    return _like(format.Creature, creature, values=creature.campaign.ruleset.creation_values(creature.sheet))


def _adventure(adventure: Adventure, ids: Mapping[int, int], encounters: Mapping[int, int]) -> dict[str, Any]:
    stages = [
        _like(format.Stage, each, encounter=encounters.get(each.encounter_id or 0)) for each in adventure.stages.all()
    ]
    return _like(format.Adventure, adventure, party=[ids[pk] for pk in adventure.party], stages=stages)


def _encounter(encounter: Encounter, ids: Mapping[int, int], chapters: Mapping[int, int]) -> dict[str, Any]:
    combatants = list(encounter.combatants.order_by("pk"))
    return _like(
        format.Encounter,
        encounter,
        chapter=chapters[encounter.chapter_id],
        turn=next((ids[each.character_id] for each in combatants if each.pk == encounter.turn_id), None),
        combatants=[_like(format.Combatant, each, character=ids[each.character_id]) for each in combatants],
    )
