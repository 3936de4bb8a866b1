"""The GM's word on a Cairn character."""

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet.corrections import with_changes
from engine.sheet.sheet import Status
from rulesets.cairn.health.scars import only_depriving_if_left
from rulesets.cairn.sheet import ATTRIBUTES, CRITICAL_SAVE, CairnSheet

_CAPS = (("hp", "max_hp"), *((f"{name}_lost", name) for name in ATTRIBUTES))


def amend(before: CairnSheet, changes: Values) -> CairnSheet:
    sheet = only_depriving_if_left(with_changes(before, _as_stored(before, changes), _CAPS))
    if sheet.dead:
        return sheet.killed().settled()
    if sheet.str_lost and not sheet.now("str"):
        raise Refusal(f"At 0 STR {sheet.name} is dead: give them some back.", "corrections", field="str_now")
    if sheet.is_npc and sheet.status in (Status.DYING, Status.STABLE):
        raise Refusal(f"An NPC or minion is never {sheet.status}.", "corrections", field="status")
    if "status" in changes:
        return _with_typed_status(before, sheet)
    return sheet.on_their_feet().settled() if sheet.hp > before.hp else sheet.settled()


def _as_stored(sheet: CairnSheet, changes: Values) -> Values:
    """The GM types what an attribute is now, and the sheet keeps what is lost."""
    stored = dict(changes)
    for name in ATTRIBUTES:
        if (now := stored.pop(f"{name}_now", None)) is not None:
            full = stored.get(name, getattr(sheet, name))
            if now > full:
                raise Refusal(
                    f"That is more than {sheet.name}'s maximum of {full}.", "corrections", field=f"{name}_now"
                )
            stored[f"{name}_lost"] = full - now
    if not stored.get("doomed", True):
        stored["doomed_again"] = 0
    if "deprived" in stored:
        stored["deprived_by_gm"] = stored.pop("deprived")
        if not stored["deprived_by_gm"]:
            stored["depriving_scars"] = ()
    return stored


def _with_typed_status(before: CairnSheet, sheet: CairnSheet) -> CairnSheet:
    if sheet.conscious and sheet.disabled:
        raise Refusal(f"{sheet.name} is {sheet.disabled}: restore a point first.", "corrections", field="status")
    if sheet.dying:
        sheet = sheet.excused(CRITICAL_SAVE)
    knocked_out = sheet.status is Status.UNCONSCIOUS and (before.knocked_out or not sheet.disabled)
    return sheet.but(knocked_out=knocked_out).settled()


def already_hurt(sheet: CairnSheet, values: Values) -> CairnSheet:
    if values.get("str_now") == 0 and sheet.str:
        values = {"status": Status.DEAD, **values}
    return amend(sheet, values)
