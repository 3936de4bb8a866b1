"""An attack as one line, such as “Claw +6, 2d6+3 slashing, x2”."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from engine.attacks.attack import Attack
from engine.fields import Values
from engine.limits import LONGEST_DAMAGE, LONGEST_LINE
from engine.refusal import Refusal
from engine.text.words import counted

_SWITCHES = ("area", "ranged", "magical", "bypass", "half")
# Says that all before the first comma is the name.
_WHOLE_NAME = "so named"
# What can follow the name, between commas.
_TERMS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<bonus>[+-]\d+)(?: to hit)?",
        r"[x×] ?(?P<times>\d+)",
        r"(?P<times>\d+) ?(?:[x×]|times)",
        r"(?P<uses>\d+) ?(?:uses?|/ ?day)",
        r"recharge (?P<recharge>\d+)(?: ?[-–] ?6)?",
        r"heals? (?P<heals>.+)",
    )
)
# A name, and then perhaps a bonus, and perhaps dice, bare or in brackets.
_HEAD = re.compile(
    r"(?i)(?P<name>.+?):?(?:(?P<bonus> ?\+ ?\d+| [-−] ?\d+)(?: to hit)?)?"
    r"(?::? (?P<damage>\d*d[\d%].*)| ?\((?P<bracketed>\d*d\d[^()]*)\))?"
)
_SPENDS = re.compile(r"(?i)(?:spends?|costs?) (?:(?P<cost>\d+) )?(?P<spends>.+)")
# After a space, x2 is how often. With none, as in (2d6)x2, it is a product.
_TIMES_AFTER_DAMAGE = re.compile(r"(?i)(.*\S) ([x×]\d+)")


def read_line(saves: tuple[str, ...], line: str) -> Values:
    """`saves` are the game's own, each by the first letters of its name."""
    if len(line) > _LONGEST_ATTACK:
        raise Refusal(f"An attack's line can have at most {_LONGEST_ATTACK:,} characters.")
    head, *terms = (term.strip() for term in line.split(","))
    values: dict[str, Any] = {"name": head}
    if _WHOLE_NAME not in map(str.lower, terms) and (match := _HEAD.fullmatch(head)):
        values["name"] = match["name"]
        terms = [(match["bonus"] or "").replace(" ", ""), match["damage"] or match["bracketed"] or "", *terms]
    # A counter's name keeps its letter case.
    if spending := next(filter(None, map(_SPENDS.fullmatch, terms)), None):
        values |= spending.groupdict()
        terms.remove(spending[0])
    for term in _with_times_apart(term.lower().replace("−", "-") for term in terms if term):
        _read_term(term, values, (*_TERMS, *_save_terms(saves)))
    return values


def _save_terms(saves: tuple[str, ...]) -> list[re.Pattern[str]]:
    save = f"(?P<save>{'|'.join(saves)})[a-z]*"
    patterns = (rf"{save}(?: save)?(?: dc)? (?P<dc>\d+)", rf"dc (?P<dc>\d+) {save}(?: save)?")
    return [re.compile(pattern) for pattern in patterns] if saves else []


def _with_times_apart(terms: Iterable[str]) -> Iterator[str]:
    for term in terms:
        match = _TIMES_AFTER_DAMAGE.fullmatch(term)
        yield from match.groups() if match else [term]


def _read_term(term: str, values: dict[str, Any], patterns: Iterable[re.Pattern[str]]) -> None:
    """Adds what one of the line's terms says to `values`."""
    name = f"{values['name']:.40}"
    if found := next(filter(None, (pattern.fullmatch(term) for pattern in patterns)), None):
        if values.keys() & found.groupdict().keys():
            raise Refusal(f"The attack {name} says “{term:.40}” beside another of the same kind.")
        values |= found.groupdict()
    elif term in (*_SWITCHES, "blast"):
        values["area" if term == "blast" else term] = True
    elif re.match(r"[\d(]|d[\d%]", term):
        if values.get("damage", "").isdecimal():
            raise Refusal(f"In the attack {name}, write +{values['damage']} if it is a bonus, or add it to the damage.")
        values["damage"] = f"{values['damage']} + {term}" if "damage" in values else term
    elif term != _WHOLE_NAME:
        raise Refusal(f"“{term:.40}” means nothing in the attack {name}.")


def write_line(attack: Attack) -> str:
    head = attack.name if attack.bonus is None else f"{attack.name} {attack.bonus:+}"
    match = _HEAD.fullmatch(head)
    # A name such as "Sword +1" must not be read back as a name and a bonus.
    if not match or match["name"] != attack.name:
        terms = [attack.name, _WHOLE_NAME] if attack.bonus is None else [attack.name, _WHOLE_NAME, f"{attack.bonus:+}"]
    else:
        terms = [head]
    if attack.save:
        terms.append(f"{attack.save.upper()} {attack.dc}")
    terms.append(attack.damage or f"heals {attack.heals}")
    terms += [name for name in _SWITCHES if getattr(attack, name)]
    if attack.times != 1:
        terms.append(f"x{attack.times}")
    if attack.uses:
        terms.append(counted(attack.uses, "use"))
    if attack.recharge:
        terms.append(f"recharge {attack.recharge}")
    if attack.spends:
        terms.append(f"spends {attack.cost} {attack.spends}")
    return ", ".join(terms)


_LONGEST_ATTACK = 2 * LONGEST_LINE + LONGEST_DAMAGE
