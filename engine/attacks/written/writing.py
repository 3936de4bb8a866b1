"""Writes an attack as the line that reads back the same."""

from collections.abc import Iterator

from engine.attacks.attack import APART, JOINS, RIDER, SITUATIONAL, Attack
from engine.attacks.written.durations import duration_in_words
from engine.attacks.written.reading import HEAD, HINT
from engine.attacks.written.vocabulary import AT_NO_COST, WHOLE_NAME
from engine.sheet.change_fields import changes_as_text
from engine.text.words import counted

_WHEN = {
    "bonus": "bonus action",
    "free": "free",
    "legendary": "legendary",
    "reaction": "reaction",
    RIDER: "once per turn",
}


def write_line(attack: Attack) -> str:
    return ", ".join([*_head(attack), *what_it_does(attack), *_how_it_is_made(attack), *_what_it_costs(attack)])


def _head(attack: Attack) -> list[str]:
    head = attack.name if attack.bonus is None else f"{attack.name} {attack.bonus:+}"
    match = HEAD.fullmatch(head)
    if match and match["name"] == attack.name and not HINT.search(attack.name):
        return [head]
    # A name such as "Sword +1" must not be read back as a name and a bonus.
    return [attack.name, WHOLE_NAME] if attack.bonus is None else [attack.name, WHOLE_NAME, f"{attack.bonus:+}"]


def what_it_does(attack: Attack) -> Iterator[str]:
    terms = (
        (attack.save, f"{attack.save.upper()} {attack.dc}"),
        (attack.resisted_by, f"resisted by {attack.resisted_by}"),
        (attack.damage, attack.damage),
        (attack.heals, f"heals {attack.heals}"),
        (attack.ongoing, "each turn"),
        (attack.type, attack.type),
        (attack.drains, f"drains {attack.drains}"),
        (attack.withers, "withers"),
        (attack.temp, f"{attack.temp} temporary HP"),
        (attack.mends, f"mends {attack.mends}"),
        (attack.revives, "revives"),
        (attack.kills, "kills"),
        (attack.only, f"only {' or '.join(attack.only)}"),
        (attack.up_to, f"up to {attack.up_to} HP"),
        (attack.gives, f"gives {attack.gives}"),
        (attack.changes, changes_as_text(attack.changes)),
        (attack.lasts, duration_in_words(attack.lasts)),
        (attack.save_ends, f"escape DC {attack.escape}" if attack.escape else "save ends"),
        (attack.ends_when_hurt, "until hurt"),
    )
    return (term for applies, term in terms if applies)


def _how_it_is_made(attack: Attack) -> Iterator[str]:
    terms = (
        *((getattr(attack, name), name) for name in ("area", "ranged")),
        (attack.magical and not attack.slot, "magical"),
        *((getattr(attack, name), name) for name in ("bypass", "half")),
        (attack.targets, counted(attack.targets or 0, "target")),
        (attack.edge, f"with {attack.edge}"),
        (attack.on, f"on {attack.on}"),
        (attack.times != 1, f"x{attack.times}"),
        (attack.routine == JOINS, "in the multiattack"),
        (attack.routine == APART, "by itself"),
        (attack.routine == SITUATIONAL, "situational"),
        (attack.after, f"after {attack.after}"),
        (attack.when in _WHEN and not attack.after, _WHEN.get(attack.when, "")),
    )
    return (term for applies, term in terms if applies)


def _what_it_costs(attack: Attack) -> Iterator[str]:
    terms = (
        (attack.concentration, "concentration"),
        (attack.slot, f"level {attack.slot}"),
        (attack.upcast, f"upcast {attack.upcast}"),
        (attack.shots != 1, f"{attack.shots} shots"),
        (attack.uses, counted(attack.uses or 0, "use")),
        (attack.recharge, f"recharge {attack.recharge}"),
        (attack.spends, f"spends {attack.cost} {attack.spends}"),
        (attack.when == "legendary" and not attack.spends, AT_NO_COST),
        (attack.needs, f"needs {attack.needs}"),
    )
    return (term for applies, term in terms if applies)
