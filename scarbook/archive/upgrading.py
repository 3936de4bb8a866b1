"""Brings an archive of an earlier version up to date, as the migrations do for a database."""

from typing import TYPE_CHECKING

from combat.models import State
from combat.upgrading import OldCombatant, OldLog
from engine.refusal import Refusal
from engine.sheet import Status

if TYPE_CHECKING:
    from scarbook.archive.format import Archive, Encounter


def upgrade_version_1(archive: "Archive") -> None:
    """Fills in what version 2 added."""
    try:
        log = _read_log(archive)
        for encounter in archive.encounters:
            _upgrade_encounter(encounter, log)
    except (LookupError, TypeError, ValueError):
        # Only the archive's outline has been checked so far, and not its sheets or events.
        raise Refusal("This archive is damaged: its characters, encounters and log do not fit together.") from None
    for number, character in enumerate(archive.characters, 1):
        character.met = number in log.met and number not in log.heroes
    archive.version = 2


def _read_log(archive: "Archive") -> OldLog:
    sheets = {number: each.sheet for number, each in enumerate(archive.characters, 1)}
    casts: dict[int, list[OldCombatant]] = {}
    for encounter in archive.encounters:
        casts[encounter.chapter] = []
        for each in encounter.combatants:
            sheet = sheets[each.character]
            casts[encounter.chapter].append(OldCombatant(each.character, each.place, sheet["role"], sheet["status"]))
    log = OldLog([number for number, sheet in sheets.items() if sheet["role"] == "hero"], casts)
    for entry in archive.log:
        if not entry.undone:
            log.read(entry.chapter, entry.day, entry.events)
    return log


def _upgrade_encounter(encounter: "Encounter", log: OldLog) -> None:
    if encounter.state is State.ENDED:
        encounter.ended_day = log.ended_day(encounter.chapter)
        for combatant in encounter.combatants:
            if final := log.final_columns(encounter.chapter, combatant.character):
                combatant.final_status = Status(final["final_status"])
                combatant.final_hp, combatant.final_max_hp = final.get("final_hp"), final.get("final_max_hp")
    elif encounter.round and not encounter.awaits_initiative:
        encounter.done_places = log.done_places(encounter.chapter, encounter.turn)
