"""Stores an archive that has been checked, a piece at a time."""

from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.db import models

from campaign.models import Campaign, Chapter, Entry, Evening, Genre, Mention
from characters.models import Character, Creature, Portrait, Scar
from characters.models.portrait import portrait_version
from combat.models import Adventure, Combatant, Encounter, Stage
from scarbook.archive import format
from scarbook.archive.format import Archive, renumbered
from scarbook.archive.items import Items
from scarbook.archive.unfinished import piece, unfinished_campaign
from web.inserting import insert_all

# The database's id for each number in the file.
Ids = Mapping[int, int]
Row = TypeVar("Row", bound=models.Model)

_ROWS_AT_ONCE = 500


@contextmanager
def storing(archive: Archive) -> Iterator[Campaign]:
    """Yields the campaign with everything in it. It is discarded again unless the block calls `finish`."""
    head = archive.head
    columns = head.model_dump(include={"name", "enemy_health", "read_only", "players_take_turns", "hour", "scar_table"})
    with unfinished_campaign(ruleset_id=head.ruleset, options=head.settings, **columns) as campaign:
        genres = _create(Genre(campaign=campaign, name=genre.name, cells=genre.cells) for genre in head.genres)
        chapters = dict(enumerate(_create(Chapter(campaign=campaign, is_fight=each) for each in head.chapters), 1))
        campaign.genre_id, campaign.chapter_id = genres[head.genre - 1], chapters[head.chapter]
        campaign.save(update_fields=["genre", "chapter"])
        ids = _store_characters(campaign, archive.characters, chapters)
        for creatures in archive.bestiary.batches():
            _create(_creature(campaign, each) for each in creatures)
        encounters = dict(
            enumerate((_store_encounter(campaign, each, ids, chapters) for each in archive.encounters), 1)
        )
        for adventure in archive.adventures or ():
            _store_adventure(campaign, adventure, ids, encounters)
        for entries in archive.log.batches():
            _store_entries(campaign, entries, ids, chapters)
        evenings = None if archive.evenings is None else (each.model_dump() for each in archive.evenings)
        Evening.divide_log(campaign, evenings)
        yield campaign


def _create(rows: Iterable[Row]) -> list[int]:
    """Stores rows of one model, and returns their ids."""
    ids, rows = [], iter(rows)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        with piece():
            ids += [row.pk for row in insert_all(batch)]
    return ids


def _store_characters(campaign: Campaign, cast: Items[format.Character], chapters: Ids) -> Ids:
    created = []
    for batch in cast.batches():
        new = list(zip(_create(_character(campaign, each, chapters) for each in batch), batch, strict=True))
        _create(_portrait(pk, each) for pk, each in new if each.portrait or each.earlier_portrait)
        _create(Scar(character_id=pk, **scar.model_dump()) for pk, each in new for scar in each.scars)
        created += [pk for pk, _ in new]
    ids = dict(enumerate(created, 1))
    # A sheet can name characters who had no id yet when it was stored.
    for pk, each in zip(created, cast, strict=True):
        sheet = campaign.ruleset.json.validate_python(each.sheet)
        if sheet.renumbered(ids) != sheet:
            columns = Character(campaign=campaign).columns(sheet.renumbered(ids))
            with piece():
                Character.with_retired.filter(pk=pk).update(**columns)
    return ids


def _character(campaign: Campaign, part: format.Character, chapters: Ids) -> Character:
    return Character.from_sheet(
        campaign,
        campaign.ruleset.json.validate_python(part.sheet),
        home_id=chapters.get(part.home or 0),
        portrait_version=portrait_version(b64decode(part.portrait)),
        **part.model_dump(exclude={"sheet", "home", "scars", "portrait", "earlier_portrait"}),
    )


def _portrait(character_id: int, part: format.Character) -> Portrait:
    return Portrait(character_id=character_id, image=b64decode(part.portrait), earlier=b64decode(part.earlier_portrait))


def _creature(campaign: Campaign, part: format.Creature) -> Creature:
    sheet = campaign.ruleset.new_sheet(part.values)
    columns = part.model_dump() | {"values": campaign.ruleset.creation_values(sheet)}
    return Creature(campaign=campaign, name=sheet.name, **columns)


def _store_encounter(campaign: Campaign, part: format.Encounter, ids: Ids, chapters: Ids) -> int:
    columns = part.model_dump(exclude={"chapter", "turn", "combatants"})
    with piece():
        encounter = Encounter.objects.create(campaign=campaign, chapter_id=chapters[part.chapter], **columns)
        combatants = insert_all(
            Combatant(encounter=encounter, character_id=ids[each.character], **each.model_dump(exclude={"character"}))
            for each in part.combatants
        )
        encounter.turn = next((each for each in combatants if each.character_id == ids.get(part.turn or 0)), None)
        encounter.save(update_fields=["turn"])
    return encounter.pk


def _store_adventure(campaign: Campaign, part: format.Adventure, ids: Ids, encounters: Ids) -> None:
    columns = part.model_dump(exclude={"party", "stages"})
    with piece():
        adventure = Adventure.objects.create(campaign=campaign, party=[ids[each] for each in part.party], **columns)
        insert_all(
            Stage(
                adventure=adventure,
                place=place,
                encounter_id=encounters.get(each.encounter or 0),
                **each.model_dump(exclude={"encounter"}),
            )
            for place, each in enumerate(part.stages)
        )


def _store_entries(campaign: Campaign, parts: list[format.Entry], ids: Ids, chapters: Ids) -> None:
    entries = [
        Entry(
            campaign_id=campaign.pk,
            chapter_id=chapters[each.chapter],
            events=[renumbered(event, ids) for event in each.events],
            **each.model_dump(exclude={"chapter", "events"}),
        )
        for each in parts
    ]
    mentions = [mention for entry in entries for mention in entry.index(campaign.ruleset)]
    with piece():
        insert_all(entries)
        Mention.objects.bulk_create(mentions)
