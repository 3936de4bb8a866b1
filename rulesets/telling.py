"""Puts events into words. A game tells its own events; those that all games share are told here."""

from dataclasses import replace
from typing import Any

from rulesets.display import Line
from rulesets.interface import Ruleset
from rulesets.play import Event
from rulesets.sheet import Status
from rulesets.words import counted, listed, signed, sum_in_words

_TONES = {Status.STANDING: "good", Status.STABLE: "good", Status.DYING: "harm", Status.DEAD: "harm"}

_ENCOUNTER = {
    "prepared": "{} is prepared.",
    "started": "{} begins.",
    "paused": "{} is paused.",
    "resumed": "{} goes on.",
    "ended": "{} is over.",
    "discarded": "{} is discarded.",
}


def tell(event: Event, ruleset: Ruleset[Any]) -> Line:
    line = ruleset.tell(event) or _of_a_character(event, ruleset) or _of_the_order(event) or _of_the_campaign(event)
    if line is None:
        raise ValueError(f"No telling for {event['kind']!r}")
    return replace(line, working=f"{event['sum']}. {line.working}".strip()) if "sum" in event else line


def for_all(text: str, working: str = "", tone: str = "") -> Line:
    """A line whose text gives no number away."""
    return Line(text, working, tone, veiled=text)


def source(event: Event) -> str:
    return f" from {event['source']}" if "source" in event else ""


def whose_die(event: Event) -> str:
    return "Typed roll" if event["typed"] else "Rolled by the app"


def _of_a_character(event: Event, ruleset: Ruleset[Any]) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "status", "status": status}:
            return for_all(f"{name} is {ruleset.status_words[status]}.", tone=_TONES.get(status, ""))
        case {"kind": "owes", "roll": roll}:
            return Line(f"{name} owes a {roll}.", tone="owed")
        case {"kind": "dismissed", "roll": roll}:
            return Line(f"{name}'s {roll} is dismissed.")
        case {"kind": "healed", "amount": amount, "hp": hp}:
            working = f"{amount} offered, up to the maximum" if hp < amount else ""
            return Line(
                f"{name} heals {hp} HP{source(event)}.",
                working,
                veiled=f"{name} is healed.",
                rescue="healing",
                brief=f"+{hp} HP",
            )
        case {"kind": "effect", "effect": effect, "amount": amount, "heals": heals, "turns": turns}:
            each = f"{amount} {'healing' if heals else 'damage'} a turn, for {counted(turns, 'turn')}"
            return Line(f"{name} gains the effect {effect}.", each)
        case {"kind": "effect_ended", "effect": effect}:
            return Line(f"{effect} ends for {name}.")
        case {"kind": "condition", "condition": condition, "turns": turns}:
            return for_all(f"{name}: {condition}" + (f", for {counted(turns, 'turn')}." if turns else "."))
        case {"kind": "condition_ended", "condition": condition}:
            return for_all(f"{condition} ends for {name}.")
        case {"kind": "corrected", "changes": changes}:
            moves = [f"{label}: {_value(old)} → {_value(new)}" for label, old, new in changes]
            return Line(f"The GM corrects {name}.", "; ".join(moves), rescue="the GM's word")
        case {"kind": "scar_removed", "place": place}:
            return Line(f"The GM removes a scar of {name}'s: {place}.")
        case {"kind": "created"}:
            return Line(f"{name} enters the story.", plural="enter the story.")
        case {"kind": "hidden", "hidden": hidden}:
            return Line(f"{name} is hidden from the players.") if hidden else for_all(f"{name} is revealed.")
        case {"kind": "retired", "retired": retired}:
            return Line(f"{name} is retired." if retired else f"{name} is back from retirement.")
    return None


def _of_the_order(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "encounter", "state": state, "title": title}:
            return Line(_ENCOUNTER[state].format(title))
        case {"kind": "round", "round": number}:
            return Line(f"Round {number}", tone="round")
        case {"kind": "turn"}:
            return Line(f"{name}'s turn.", veiled=f"{name}'s turn.", masked="The GM's turn.")
        case {"kind": "joined"}:
            return Line(f"{name} joins.", _initiative_die(event), veiled=f"{name} joins.", plural="join.")
        case {"kind": "delayed"}:
            return for_all(f"{name} delays.")
        case {"kind": "left"}:
            return for_all(f"{name} leaves.")
        case {"kind": "moved", "earlier": earlier}:
            return for_all(f"{name} moves {'up' if earlier else 'down'} the order.")
        case {"kind": "initiative", "initiative": initiative}:
            return Line(
                f"{name} has initiative {signed(initiative)}.",
                _initiative_die(event),
                plural=f"have initiative {signed(initiative)}.",
            )
    return None


def _of_the_campaign(event: Event) -> Line | None:
    match event:
        case {"kind": "founded"}:
            return Line("The campaign begins.")
        case {"kind": "rest", "days": days}:
            return Line(f"The party rests for {counted(days, 'day')}.")
        case {"kind": "wait", "hours": hours}:
            return Line(f"The party waits for {counted(hours, 'hour')}.")
        case {"kind": "round_passed"}:
            return Line("A round passes for those outside any fight.")
        case {"kind": "note", "text": text}:
            return Line(text, tone="note", aside="Private" if event.get("secret") else "")
        case {"kind": "bestiary", "creatures": names, "change": change}:
            return Line(f"Bestiary: {listed(names)} {change}.")
        case {"kind": "settings", "changes": changes}:
            return Line("The GM changes the campaign's settings.", "; ".join(changes))
    return None


def _initiative_die(event: Event) -> str:
    if not event.get("die"):
        return ""
    bonus = event["initiative"] - event["die"]
    return f"{whose_die(event)}: {sum_in_words(event['die'], [('bonus', bonus)] if bonus else [])}"


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return signed(value) if isinstance(value, int) else str(value or "none")
