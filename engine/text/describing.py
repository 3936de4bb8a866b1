"""Puts events into words. A game describes its own events, and this module those that all games share."""

from dataclasses import replace
from typing import Any

from engine.display import Line
from engine.outcome import Event
from engine.ruleset import Ruleset
from engine.sheet.durations import until_in_words
from engine.sheet.sheet import SCAR_ROLL, Status
from engine.sheet.sources import REGENERATION
from engine.text.describing_attacks import describe_attack, describe_called_off, describe_held, describe_rider
from engine.text.describing_sheets import changes_in_words, of_a_sheet, throw_in_words, who_rolled
from engine.text.words import counted, listed, listed_briefly, signed

_TONES = {Status.STANDING: "good", Status.STABLE: "good", Status.DYING: "harm", Status.DEAD: "harm"}

_ENCOUNTER = {
    "prepared": "{} is prepared.",
    "started": "{} begins.",
    "paused": "{} is paused.",
    "resumed": "{} goes on.",
    "ended": "{} is over.",
    "discarded": "{} is discarded.",
}


def describe(event: Event, ruleset: Ruleset[Any]) -> Line:
    line = ruleset.display.describe(event) or _of_a_character(event, ruleset) or _of_the_order(event)
    line = line or of_a_sheet(event) or _of_the_campaign(event)
    if line is None:
        raise ValueError(f"No description for {event['kind']!r}")
    if "dealer" in event:
        # The attack's own line has told them.
        line = replace(line, for_players="")
    return replace(line, working=f"{event['sum']}. {line.working}".strip()) if "sum" in event else line


def public_line(text: str, working: str = "", tone: str = "", plural: str = "") -> Line:
    """Returns a line whose text gives no number away, so that players read it of anyone."""
    return Line(text, working, tone, for_players=text, plural=plural)


def source(event: Event) -> str:
    return f" from {event['source']}" if "source" in event else ""


def _of_a_character(event: Event, ruleset: Ruleset[Any]) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "status", "status": status}:
            return public_line(f"{name} is {ruleset.display.status_words[status]}.", tone=_TONES.get(status, ""))
        case {"kind": "owes", "roll": roll}:
            return Line(f"{name} owes a {roll}.", tone="owed")
        case {"kind": "dismissed", "roll": roll}:
            return Line(f"{name}'s {roll} is dismissed.")
        case {"kind": "healed", "amount": amount, "hp": hp}:
            working = f"{amount} offered, up to the maximum" if hp < amount else ""
            return Line(
                f"{name} heals {hp} HP{source(event)}.",
                working,
                for_players="" if event.get("source") == REGENERATION else f"{name} is healed.",
                rescue="healing",
                brief=f"+{hp} HP",
            )
        case {"kind": "attack"}:
            return describe_attack(event)
        case {"kind": "rider"}:
            return describe_rider(event)
        case {"kind": "attack_held"}:
            return describe_held(event)
        case {"kind": "attack_called_off"}:
            return describe_called_off(event)
        case {"kind": "attacks_written", "attacks": attacks}:
            return Line(f"{name}'s attacks are {listed(attacks)}." if attacks else f"{name} has no attacks now.")
        case {"kind": "recharge", "attack": attack, "die": die, "ready": ready}:
            return Line(f"{name}'s {attack} {'comes' if ready else 'does not come'} back.", f"d6: {die}")
        case {"kind": "stabilized", "helper": helper}:
            return Line(f"{helper} stabilizes {name}.", rescue=helper)
        case {"kind": "effect", "effect": effect, "amount": amount, "heals": heals, "turns": turns}:
            what = "healing" if heals else f"{event.get('type', '')} damage".strip()
            each = [f"{event.get('formula', amount)} {what} a turn"]
            if "grows" in event:
                each.append(f"growing by {event['grows']}")
            if turns:
                each.append(f"for {counted(turns, 'turn')}")
            return Line(f"{name} gains the effect {effect}.", ", ".join(each), for_gm=_until(event))
        case {"kind": "effect_ended", "effect": effect}:
            return Line(f"{effect} ends for {name}.")
        case {"kind": "condition", "condition": condition, "turns": turns}:
            text = f"{name}: {condition}, for {counted(turns, 'turn')}." if turns else f"{name}: {condition}."
            changes = f"{event['changes'][:1].upper()}{event['changes'][1:]}." if "changes" in event else ""
            return Line(text, changes, for_players=text, for_gm=_until(event))
        case {"kind": "condition_ended", "condition": condition, "stays": True}:
            return public_line(f"One cause of {condition} ends for {name}, and another stays.")
        case {"kind": "condition_ended", "condition": condition}:
            return public_line(f"{condition} ends for {name}.")
        case {"kind": "corrected", "changes": changes}:
            return Line(f"The GM corrects {name}.", "; ".join(changes_in_words(changes)), rescue="the GM's word")
        case {"kind": "scar", "place": place, "die": die}:
            working = f"{who_rolled(event)}: {die} on a d{event['sides']}"
            return Line(f"{name} is scarred: {place}{_scarred_by(event)}.", working, answers=SCAR_ROLL)
        case {"kind": "scar", "place": place}:
            return Line(f"{name} is scarred: {place}{_scarred_by(event)}.")
        case {"kind": "scar_removed", "place": place}:
            return Line(f"The GM removes a scar of {name}'s: {place}.")
        case {"kind": "created"}:
            return Line(f"{name} enters the story.", plural="enter the story.")
        case {"kind": "hidden", "hidden": hidden}:
            if hidden:
                return Line(f"{name} is hidden from the players.", plural="are hidden from the players.")
            return public_line(f"{name} is revealed.", plural="are revealed.")
        case {"kind": "deleted"}:
            return Line(f"{name} is deleted for good.")
        case {"kind": "finished"}:
            return public_line(f"{name} is finished off.")
        case {"kind": "retired", "retired": retired}:
            return Line(f"{name} is retired." if retired else f"{name} is back from retirement.")
    return None


def _until(event: Event) -> str:
    """For the GM alone, since it can name someone who is hidden."""
    return f"Lasts {until_in_words(event['until'], event.get('turn_of', ''))}." if "until" in event else ""


def _of_the_order(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "encounter", "state": state, "title": title}:
            return Line(_ENCOUNTER[state].format(title))
        case {"kind": "round", "round": number}:
            return Line(f"Round {number}", tone="round")
        case {"kind": "turn"}:
            return replace(
                public_line(f"{name}'s turn.", plural="take their turn."), for_players_if_secret="The GM's turn."
            )
        case {"kind": "joined"}:
            return Line(f"{name} joins.", _initiative_die(event), for_players=f"{name} joins.", plural="join.")
        case {"kind": "delayed"}:
            return public_line(f"{name} delays.", plural="delay.")
        case {"kind": "left"}:
            return public_line(f"{name} leaves.")
        case {"kind": "moved", "earlier": earlier}:
            where = f"{'up' if earlier else 'down'} the order."
            return public_line(f"{name} moves {where}", plural=f"move {where}")
        case {"kind": "split"}:
            return Line(f"{name} acts alone from now on.", plural="act alone from now on.")
        case {"kind": "initiative_die", "as_total": total}:
            return Line(f"{name} rolls a total of {signed(total)} for initiative.")
        case {"kind": "initiative_die", "die": die}:
            return Line(f"{name} rolls {die} for initiative.")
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
        case {"kind": "rest", "label": label}:
            return Line(f"The party takes a {label.lower()}.")
        case {"kind": "wait", "hours": hours}:
            return Line(f"The party waits for {counted(hours, 'hour')}.")
        case {"kind": "round_passed"}:
            return Line("A round passes for those outside any fight.")
        case {"kind": "note", "text": text}:
            return Line(text, tone="note", for_gm=_who_reads(event))
        case {"kind": "bestiary", "creatures": names, "change": change}:
            return Line(f"Bestiary: {listed_briefly(names)} {change}.")
        case {"kind": "adventure", "title": title, "change": change}:
            return Line(f"{title}: {change}.")
        case {"kind": "settings", "changes": changes}:
            return Line("The GM changes the campaign's settings.", "; ".join(changes))
    return None


def _who_reads(note: Event) -> str:
    if note.get("waits"):
        return "Private until the encounter starts"
    return "Private" if note.get("secret") else ""


def _scarred_by(event: Event) -> str:
    return f", by {event['source']}" if "source" in event else ""


def _initiative_die(event: Event) -> str:
    if not event.get("die") and "as_total" not in event:
        return ""
    bonus = event["initiative"] - (event["die"] or 0)
    return f"{who_rolled(event)}: {throw_in_words(event, [('bonus', bonus)] if bonus else [])}"
