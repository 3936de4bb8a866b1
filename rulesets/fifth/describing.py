"""Fifth edition's events in words."""

from engine.display import Line
from engine.outcome import Event
from engine.text.describing import public_line, source
from engine.text.describing_sheets import throw_in_words, who_rolled
from engine.text.words import counted
from rulesets.fifth.health.rest import hit_dice_in_words


def describe(event: Event) -> Line | None:
    if event["kind"] == "spells_written":
        name, spells = event["name"], "; ".join(event["spells"])
        return Line(f"{name}'s spells are set.", spells) if spells else Line(f"{name} has no spells now.")
    return _of_harm(event) or _of_concentration(event) or _of_recovery(event)


def _of_harm(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit"}:
            return _hit(event)
        case {"kind": "death_save"}:
            return _death_save(event)
        case {"kind": "first_aid", "helper": helper, "waking": waking, "passed": passed}:
            verb = "wake" if waking else "stabilize"
            text = f"{helper} {verb}s {name}." if passed else f"{helper} fails to {verb} {name}."
            return Line(text, _working(event) if "die" in event else "No roll was needed.", rescue=helper)
        case {"kind": "repeat_save", "condition": condition, "passed": passed}:
            text = f"{name} {'passes' if passed else 'fails'} a save to end {condition}."
            return Line(text, _working(event), answers="repeat save")
        case {"kind": "fortitude", "passed": passed}:
            text = f"{name} passes a fortitude save, and stays up." if passed else f"{name} fails a fortitude save."
            return Line(text, _working(event), answers="fortitude save")
        case {"kind": "regeneration_stopped"}:
            return Line(f"{name} does not regenerate this turn.")
        case {"kind": "exhausted", "level": level}:
            return Line(f"{name} has exhaustion {level}.")
        case {"kind": "withered", "amount": amount, "left": left}:
            return Line(f"{name}'s maximum HP fall by {amount}.", f"{left} left")
    return None


def _hit(event: Event) -> Line:
    name, parts = event["name"], event["parts"]
    dealt = " + ".join(f"{amount} {type}".strip() for type, amount, _, _ in parts)
    defenses = [f"{amount} {type} {cause} → {taken}" for type, amount, taken, cause in parts if cause]
    losses = [f"{event[key]} {label}" for key, label in (("temp", "temporary"), ("hp", "HP")) if event[key] > 0]
    if failures := event.get("failures"):
        losses.append(counted(failures, "failure"))
    working = ["Critical"] if event["critical"] else []
    working += defenses
    if "left_over" in event:
        working.append(f"{event['left_over']} left over is at least their maximum")
    causes = ", ".join(f"{type} {cause}" for type, _, _, cause in parts if cause)
    result = ", ".join(losses) or ("no harm" if not event["amount"] else "")
    text = f"{name} takes {dealt}{source(event)}"
    goes_without_saying = result in ("", f"{sum(amount for _, amount, _, _ in parts)} HP")
    return Line(
        f"{text}." if goes_without_saying else f"{text}: {result}.",
        "; ".join(working),
        for_players=f"{name} is hit.",
        brief=f"{result} ({causes})".strip() if causes else ", ".join(losses),
        damage=min(event["temp"] + max(event["hp"], 0), event["amount"]),
    )


def _death_save(event: Event) -> Line:
    name, die = event["name"], event["die"]
    if die == 20:
        text = f"{name} rolls a 20 on a death save, and has 1 HP."
    elif die == 1:
        text = f"{name} rolls a 1 on a death save: two failures."
    else:
        text = f"{name} {'passes' if event['passed'] else 'fails'} a death save."
    working = _working(event)
    if event["successes"] or event["failures"]:
        working += f" Passed {event['successes']}, failed {event['failures']}."
    return Line(text, working, rescue="their own death saves", answers="death save")


def _working(event: Event) -> str:
    edge = {1: ", with advantage", 0: "", -1: ", with disadvantage"}[event["edge"]]
    return f"{throw_in_words(event, event['terms'])} against {event['against']}. {who_rolled(event)}{edge}."


def _of_concentration(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "concentrating", "on": on}:
            return Line(f"{name} concentrates on {on}.")
        case {"kind": "concentration_ended", "on": on}:
            return Line(f"{name}'s concentration on {on} ends.", cancels="concentration save")
        case {"kind": "concentration_save", "passed": passed}:
            text = f"{name} {'passes' if passed else 'fails'} a concentration save."
            return Line(text, _working(event), answers="concentration save")
    return None


def _of_recovery(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "temp_hp", "amount": amount, "now": now}:
            working = f"{amount} offered, and the higher is kept" if amount < now else ""
            return Line(f"{name} has {now} temporary HP.", working)
        case {"kind": "raised"}:
            return public_line(f"{name} is raised from the dead.")
        case {"kind": "came_round"}:
            return Line(f"{name} comes round with 1 HP.")
        case {"kind": "hit_die", "hp": hp, "bonus": bonus, "left": left}:
            total = throw_in_words(event, [("CON", bonus)] if bonus else [])
            return Line(f"{name} spends a Hit Die, and heals {hp} HP.", f"{total}. {who_rolled(event)}. {left} left.")
        case {"kind": "kept_hit_dice", "left": left}:
            return Line(f"{name} keeps {hit_dice_in_words(left)}.")
        case {"kind": "long_rest", "hp": hp, "hit_dice": hit_dice, "exhaustion": exhaustion}:
            gains = (
                (hp, f"{hp} HP back"),
                (hit_dice, f"{hit_dice_in_words(hit_dice)} back"),
                (exhaustion, f"{exhaustion} less exhaustion"),
            )
            return Line(f"{name} finishes a long rest.", ", ".join(text for amount, text in gains if amount))
    return None
