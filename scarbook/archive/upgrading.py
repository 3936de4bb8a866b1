"""Brings an archive of an earlier version up to date, as the migrations do for a database."""

from dataclasses import replace

from combat.models import State
from combat.upgrading import OldCombatant, OldLog
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from scarbook.archive.format import Archive, Character, Encounter, Entry


def upgraded_from_version_1(archive: Archive) -> Archive:
    """Fills in what version 2 added."""
    try:
        log, secrets = _read_log(archive)
        for encounter in archive.encounters:
            _upgrade_encounter(encounter, log)
    except (LookupError, TypeError, ValueError):
        # Only the archive's outline has been checked so far, and not its sheets or events.
        raise Refusal("This archive is damaged: its characters, encounters and log do not fit together.") from None

    def upgrade_character(number: int, character: Character) -> None:
        character.met = number in log.met and number not in log.heroes

    def upgrade_entry(number: int, entry: Entry) -> None:
        for index in secrets.get(number, ()):
            entry.events[index]["secret"] = True

    characters = replace(archive.characters, amend=upgrade_character)
    encounters = replace(archive.encounters, amend=lambda number, encounter: _upgrade_encounter(encounter, log))
    return replace(archive, characters=characters, encounters=encounters, log=replace(archive.log, amend=upgrade_entry))


def _read_log(archive: Archive) -> tuple[OldLog, dict[int, list[int]]]:
    """Also returns which events are secret, by the number of each entry in which that changes."""
    cast = {number: (each.sheet["role"], each.sheet["status"]) for number, each in enumerate(archive.characters, 1)}
    casts: dict[int, list[OldCombatant]] = {}
    for encounter in archive.encounters:
        casts[encounter.chapter] = [
            OldCombatant(each.character, each.place, *cast[each.character]) for each in encounter.combatants
        ]
    log = OldLog([number for number, (role, _) in cast.items() if role == "hero"], casts)
    secrets = {}
    for number, entry in enumerate(archive.log, 1):
        if not entry.undone and log.read(entry.chapter, entry.day, entry.events):
            secrets[number] = [index for index, event in enumerate(entry.events) if event.get("secret")]
    return log, secrets


def _upgrade_encounter(encounter: Encounter, log: OldLog) -> None:
    if encounter.state is State.ENDED:
        encounter.ended_day = log.ended_day(encounter.chapter)
        for combatant in encounter.combatants:
            if final := log.final_columns(encounter.chapter, combatant.character):
                combatant.final_status = Status(final["final_status"])
                combatant.final_hp, combatant.final_max_hp = final.get("final_hp"), final.get("final_max_hp")
    elif encounter.round and not encounter.awaits_initiative:
        encounter.done_places = log.done_places(encounter.chapter, encounter.turn)
