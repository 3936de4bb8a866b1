"""OSR+ events in words."""

from engine.display import Line
from engine.outcome import Event
from engine.rest.mending import more_dice_in_words
from engine.text.describing import source
from engine.text.describing_sheets import throw_in_words, who_rolled
from engine.text.words import counted

_CRITICAL = {
    "": "",
    "mend": " Critical success: one wound fewer.",
    "wake": " Critical success: back in the action.",
    "beyond_saving": " Critical failure: beyond saving.",
}
_FATE = {"fate_spent": "spends a fate point", "fate_given": "gains a fate point", "fate_refreshed": "refreshes fate"}


def losses(ap: int = 0, hp: int = 0, wounds: int = 0, subdual_wounds: int = 0) -> str:
    parts = {
        f"{ap} AP": ap,
        f"{hp} HP": hp,
        counted(wounds, "wound"): wounds,
        counted(subdual_wounds, "subdual wound"): subdual_wounds,
    }
    return ", ".join(text for text, number in parts.items() if number)


def describe(event: Event) -> Line | None:
    return _of_harm(event) or _of_recovery(event)


def _of_harm(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit"}:
            return _hit(event)
        case {"kind": "drained", "attribute": attribute, "points": points, "now": now}:
            text = f"{name} loses {points} {attribute.capitalize()}, down to {now}."
            return Line(text, for_players=f"{name} is weakened.")
        case {"kind": "count", "left": left}:
            return Line(f"{name}'s countdown drops to {left}.", tone="harm")
        case {"kind": "wound_check", "success": success}:
            text = f"{name} {'passes' if success else 'fails'} a wound check."
            return Line(text, _working(event, event["name"]), answers="wound check")
    return None


def _of_recovery(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "stabilize", "helper": helper, "success": success, "result": result}:
            text = f"{helper} {'stabilizes' if success else 'fails to stabilize'} {name}."
            return Line(text + _CRITICAL[result], _working(event, helper), for_players=text, rescue=helper)
        case {"kind": kind, "left": left} if kind in _FATE:
            return Line(f"{name} {_FATE[kind]}.", f"{counted(left, 'fate point')} left", rescue="a fate point")
        case {"kind": "revived", "hp": hp, "wounds": wounds}:
            text = f"{name} is revived."
            return Line(text, f"Heals {losses(0, hp, wounds) or 'nothing'}", for_players=text, rescue="Revive")
        case {"kind": "mended", "wounds": wounds}:
            return Line(f"{name} mends {counted(wounds, 'wound')}.")
        case {"kind": "repaired", "ap": ap}:
            return Line(f"{name}'s armor regains {ap} AP.")
        case {"kind": "restored", "attribute": attribute, "points": points, "now": now}:
            return Line(f"{name} regains {points} {attribute.capitalize()}, up to {now}.")
        case {"kind": "disbelieved", "illusion": illusion, "ap": ap, "hp": hp, "wounds": wounds}:
            # The others may still believe in it, so they learn only that their friend is better.
            gains, is_unnamed = losses(ap, hp, wounds), event.get("of_an_attack")
            return Line(
                f"{name} recovers {gains}." if gains else f"{name} recovers.",
                for_own_player=f"They disbelieve {'the attack' if is_unnamed else illusion}: it was an illusion.",
                for_gm=f"Illusory: {illusion}" if is_unnamed else "",
                rescue_for_gm=f"disbelieving {illusion}",
                revokes=illusion,
            )
        case {"kind": "recovered", "hp": hp, "wounds": wounds, "subdual_wounds": subdual}:
            gains = losses(0, hp, wounds, subdual)
            return Line(f"{name} recovers {gains}." if gains else f"{name} is on the mend.", _rest_dice(event))
    return None


def _hit(event: Event) -> Line:
    name = event["name"]
    text = f"{name} takes {event['amount']}"
    if event["subdual"]:
        text += " subdual"
        working = losses(event["ap"], event["hp"], subdual_wounds=event["wounds"])
    else:
        working = losses(event["ap"], event["hp"], event["wounds"])
    if event["soaked"]:
        working = ", ".join(filter(None, [f"{event['soaked']} soaked", working]))
    if event["bypass"]:
        text += " past armor"
    text += source(event)
    goes_without_saying = working in ("", f"{event['amount']} HP")
    return Line(
        f"{text}." if goes_without_saying else f"{text}: {working}.",
        for_players=f"{name} is hit.",
        for_gm=f"Illusory: {event['illusion']}" if event["illusion"] else "",
        brief=working,
        damage=_damage_taken(event),
        origin=event["illusion"],
    )


def _damage_taken(event: Event) -> int:
    """Returns what got past soak, less what was lost past the last HP."""
    past_soak: int = event["amount"] - event["soaked"]
    # At 0 HP nothing is lost on someone who takes wounds. A hero's last hit on the track gives none, and still counts.
    if event["wounds"] or not (event["hp"] or event.get("veiled")):
        return past_soak
    taken: int = event["ap"] + event["hp"]
    # A minion can lose more HP than the hit dealt.
    return min(taken, past_soak)


def _working(event: Event, roller: str) -> str:
    total = throw_in_words(event, event["terms"])
    fumble = " Double ones: a critical failure." if event["fumble"] else ""
    edge = f", with {event['edge']}" if event["edge"] and not event["typed"] else ""
    return f"{roller}: {total} against {event['target']}.{fumble} {who_rolled(event)}{edge}."


def _rest_dice(event: Event) -> str:
    groups = {"Typed": event["rolls"][: event["typed"]], "Rolled by the app": event["rolls"][event["typed"] :]}
    shown = ". ".join(f"{who}: {', '.join(map(str, rolls))}" for who, rolls in groups.items() if rolls)
    return shown + more_dice_in_words(event)
