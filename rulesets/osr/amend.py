"""The GM's word on an OSR+ sheet."""

from dataclasses import replace

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet.corrections import with_changes
from engine.sheet.sheet import Status
from rulesets.osr.health.door import on_deaths_door
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet, settled

_CAPS = (("hp", "max_hp"), ("ap", "max_ap"), *((f"{name}_lost", name) for name in ATTRIBUTES))
_OF_THE_DOOR = ("countdown", "beyond_saving")


def amend(before: OsrSheet, changes: Values) -> OsrSheet:
    values = {name: value for name, value in changes.items() if name not in _OF_THE_DOOR}
    if values.get("max_hp", 1) is None:
        values["max_hp"] = values.get("mighty", before.mighty) + 1
    sheet = with_changes(before, values, _CAPS)
    status = _checked_status(before, sheet) if "status" in changes else _following_status(before, sheet)
    if sheet.is_npc and (sheet.wounds or sheet.subdual_wounds):
        raise Refusal("NPCs and minions take no wounds.", "npcs", field="wounds")
    if sheet.is_npc and status in (Status.VULNERABLE, Status.DYING, Status.STABLE):
        raise Refusal(f"NPCs and minions are never {status}: at 0 HP they are down.", "npcs", field="status")

    sheet = settled(sheet.but(status=status, owed=() if sheet.is_npc else sheet.owed))
    if sheet.dead:
        sheet = sheet.killed()
    elif not sheet.dying:
        sheet = sheet.but(door=None)
    elif not sheet.door:
        sheet = on_deaths_door(sheet)
    elif sheet.wounds > before.wounds:
        sheet = _with_door(sheet, {"felled_by": ""})
    return _with_door(sheet, {name: changes[name] for name in _OF_THE_DOOR if changes.get(name) is not None})


def after_a_level(sheet: OsrSheet, raised: Values) -> Values:
    """A maximum that is not Mighty + 1 was typed, and stays."""
    return {"max_hp": None} if sheet.max_hp == sheet.mighty + 1 else {}


def _checked_status(before: OsrSheet, sheet: OsrSheet) -> Status:
    if sheet.status is Status.STANDING and not sheet.hp:
        raise Refusal(f"{sheet.name} needs at least 1 HP to be standing.", "corrections", field="status")
    if sheet.status in (Status.VULNERABLE, Status.STABLE) and sheet.hp:
        if before.dying:
            return Status.STANDING
        raise Refusal(f"{sheet.name} can be {sheet.status} only at 0 HP.", "corrections", field="status")
    return sheet.status


def _following_status(before: OsrSheet, sheet: OsrSheet) -> Status:
    if sheet.dead or sheet.dying:
        return sheet.status
    if sheet.hp > before.hp:
        return Status.STANDING
    if sheet.conscious and not sheet.hp:
        return Status.UNCONSCIOUS if sheet.is_npc else Status.VULNERABLE
    return sheet.status


def _with_door(sheet: OsrSheet, changes: Values) -> OsrSheet:
    if sheet.door:
        return sheet.but(door=replace(sheet.door, **changes))
    for name, value in changes.items():
        if value:
            raise Refusal(f"{sheet.name} is not on death's door.", "corrections", field=name)
    return sheet
