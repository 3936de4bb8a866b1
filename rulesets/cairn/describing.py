"""Cairn's events in words."""

from engine.display import Line
from engine.outcome import Event
from engine.text.describing import public_line, source
from engine.text.describing_sheets import who_rolled
from engine.text.words import listed
from rulesets.cairn.health.scars import SCARS, score_name


def describe(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit"}:
            return _hit(event)
        case {"kind": "critical_save", "die": die, "against": against, "passed": passed, "doomed": doomed}:
            result = "passes" if passed else "fails"
            doom = ", and is doomed no more" if passed and doomed else ""
            return Line(
                f"{name} {result} the critical save{doom}.",
                f"{die} against STR {against}. {who_rolled(event)}.",
                answers="critical save",
            )
        case {"kind": "drained", "attribute": attribute, "points": points, "now": now}:
            return Line(f"{name} loses {points} {attribute.upper()}.", f"{now} left")
        case {"kind": "restored", "attribute": attribute, "points": points, "now": now}:
            return Line(f"{name} regains {points} {attribute.upper()}.", f"Now {now}")
        case {"kind": "abandoned"}:
            return public_line(f"{name} lies an hour with no help.")
        case {"kind": "deprived", "deprived": deprived}:
            return Line(f"{name} is deprived." if deprived else f"{name} is no longer deprived.")
        case {"kind": "outgrown"}:
            return _outgrown(event)
        case {"kind": "rested", "deprived": True}:
            return Line(f"{name} is deprived, and gets nothing from it.")
        case {"kind": "rested", "hp": hp, "attributes": attributes}:
            gains = [f"{hp} HP"] if hp else []
            if attributes:
                gains.append("their attributes")
            return Line(f"{name} regains {listed(gains)}." if gains else f"{name} rests.")
    return None


def _hit(event: Event) -> Line:
    name = event["name"]
    parts = [f"{event[key]} {label}" for key, label in (("hp", "HP"), ("strength", "STR")) if event[key]]
    losses = ", ".join(parts)
    brief = losses
    if event["row"]:
        brief = f"{losses}, to exactly 0, and scar {event['row']} ({SCARS[event['row']].name})"
    elif event["blocked"] and not losses:
        brief = "armor stops it"
    text = f"{name} takes {event['amount']}{source(event)}"
    goes_without_saying = losses == f"{event['amount']} HP"
    return Line(
        f"{text}." if goes_without_saying else f"{text}: {losses or 'no harm'}.",
        f"Armor takes off {event['blocked']}" if event["blocked"] else "",
        for_players=f"{name} is hit.",
        brief=brief,
        damage=min(event["hp"] + event["strength"], event["amount"]),
    )


def _outgrown(event: Event) -> Line:
    text = f"{event['name']} outgrows a scar ({SCARS[event['row']].name})"
    save = f"WIL save: {event['save']} against {event['against']}. " if "save" in event else ""
    if "score" not in event:
        return Line(f"{text}, and gains nothing.", save.strip())
    score, old, new = score_name(event["score"]), event["old"], event["new"]
    change = f"{score} stays {old}" if old == new else f"{score} {old} → {new}"
    return Line(f"{text}: {change}.", f"{save}{who_rolled(event)}: {event['total']}.")
