"""Puts attacks and their riders into words."""

from collections.abc import Iterator

from engine.display import Line
from engine.outcome import Event
from engine.text.describing_sheets import throw_in_words, who_rolled
from engine.text.words import counted, listed, signed

_SAVED = {"miss": "saves against", "half": "saves for half against"}


def describe_attack(event: Event) -> Line:
    """Of the GM's characters, players learn only who hit or missed whom, and how a save went."""
    name, attacker, landing = event["name"], event["attacker"], event["landing"]
    verb = {"miss": "misses", "half": "hits", "hit": "hits", "critical": "critically hits"}[landing]
    public = f"{attacker} {'misses' if landing == 'miss' else 'hits'} {name}."
    if event["by_hero"]:
        public = f"{attacker} {verb} {name}{_own_dice(event)}."
    text = f"{attacker}'s {event['attack']} {verb} {name}."
    if event.get("unaffected"):
        text, public = f"{name} is unaffected by {attacker}'s {event['attack']}.", f"{attacker} cannot affect {name}."
    elif event.get("heals") or "used_on" in event:
        verb = "casts" if event.get("is_cast") else "uses"
        text = f"{attacker} {verb} {event['attack']}{'' if event.get('used_on') == 'self' else f' on {name}'}."
        public = _use_for_players(event, text)
    elif "save" in event:
        result = _SAVED.get(landing, "fails to save against")
        text = f"{name} {result} {attacker}'s {event['attack']}."
        public = f"{name} {result} {attacker}{_own_dice(event) if event['by_hero'] else ''}."
    return Line(text, ". ".join(_attack_working(event)), "attack", for_players=public)


def _use_for_players(event: Event, text: str) -> str:
    """Of something that takes no roll. A condition that it gives has a line of its own."""
    if event.get("heals"):
        return f"{event['attacker']} heals {event['name']}."
    if event["by_hero"]:
        return text
    return f"{event['attacker']} hits {event['name']}." if event["used_on"] == "foes" else ""


def describe_rider(event: Event) -> Line:
    name, attacker, rider = event["name"], event["attacker"], event["attack"]
    text, public = (
        f"{attacker} adds {rider}.",
        f"{attacker} adds {rider}{_own_dice(event)}." if event["by_hero"] else "",
    )
    if event.get("unaffected"):
        text = f"{name} is unaffected by {attacker}'s {rider}."
    elif "save" in event:
        result = _SAVED.get(event["landing"], "fails to save against")
        text = f"{name} {result} {attacker}'s {rider}."
        public = text if event["by_hero"] else f"{name} {result} {attacker}."
    return Line(text, ". ".join(_attack_working(event)), "attack", for_players=public)


def describe_held(event: Event) -> Line:
    working = ". ".join(_attack_working(event.get("to_hit", {})))
    return Line(
        f"{event['name']}'s {event['attack']} {'hits, and ' if working else ''}waits for saves.", working, "attack"
    )


def describe_called_off(event: Event) -> Line:
    """Players learn only that they need not roll."""
    text, public = f"{event['name']}'s {event['attack']} is called off.", "The save is no longer asked for."
    return Line(text, for_players=public, for_players_if_secret=public, for_gm=event["why"])


def _own_dice(event: Event) -> str:
    """Returns what a hero's attack rolled, which tells nothing of its target."""
    dice = []
    if "die" in event and "save" not in event:
        dice.append(f"a total of {signed(event['as_total'])}" if "as_total" in event else f"a roll of {event['die']}")
    if "total" in event:
        dice.append(f"{event['total']} damage rolled")
    return f", with {listed(dice)}" if dice else ""


def _attack_working(event: Event) -> Iterator[str]:
    if "die" in event:
        terms = [term for term in event["terms"] if term[1]]
        defense = f" against {event['against']}" if "against" in event else ""
        edge = {1: " with advantage", -1: " with disadvantage"}.get(event.get("edge", 0), "")
        yield f"{who_rolled(event)}{edge}: {throw_in_words(event, terms)}{defense}"
    if event.get("note"):
        yield event["note"]
    if "spent" in event:
        counter, cost = event["spent"]
        yield f"Spends {cost} {counter}"
    if "slot" in event:
        yield f"Spends a level {event['slot']} slot"
    if "shots_left" in event:
        yield f"{counted(event['shots_left'], 'shot')} left"
    if "total" in event:
        dice = f" shows {', '.join(map(str, event['rolls']))}" if event.get("rolls") else ", typed"
        if event.get("rolls") != []:
            yield f"{event['written']}{dice}: {event['total']}"
    if "critical_adds" in event:
        yield f"The app rolls the critical's extra dice: {event['critical_adds']}"
