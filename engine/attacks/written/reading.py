"""Reads an attack's line as people write it, such as “Claw +6, 2d6+3 slashing, x2, prone until its next turn”."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from engine.attacks.attack import ONE_MORE_SHOT, RIDER
from engine.fields import Field, Values
from engine.limits import LARGEST_NUMBER, LONGEST_DAMAGE, LONGEST_LINE
from engine.refusal import Refusal
from engine.sheet.change_fields import add_change, read_change

# Says that all before the first comma is the name.
WHOLE_NAME = "so named"
# A name, and then perhaps a bonus, and perhaps dice, bare or in brackets.
HEAD = re.compile(
    r"(?i)(?P<name>.+?):?(?:(?P<bonus> ?\+ ?\d+| [-−] ?\d+)(?: to hit)?)?"
    r"(?::? (?P<damage>\d*d[\d%].*)| ?\((?P<bracketed>\d*d\d[^()]*)\))?"
)
_LONGEST_LINE = 6 * LONGEST_LINE + 3 * LONGEST_DAMAGE
_TURNS_IN_A_MINUTE = 10

# The terms that are always the same words, and what each says.
_PHRASES: dict[str, Values] = {
    "(?:an )?action": {"when": "action"},
    "(?:as )?(?:a )?bonus(?: action)?": {"when": "bonus"},
    "free(?: action)?": {"when": "free"},
    "legendary(?: action)?": {"when": "legendary"},
    "(?:as )?(?:a )?reaction": {"when": "reaction"},
    "rider|on (?:a )?hit|once (?:per|a|each) turn|1 ?/ ?turn": {"when": RIDER},
    "(?:on )?(?:them|it|my)?self": {"on": "self"},
    "on (?:a friend|friends|an ally|allies)": {"on": "friends"},
    "on (?:a foe|foes|an enemy|enemies)": {"on": "foes"},
    "area|blast": {"area": True},
    "ranged": {"ranged": True},
    "magical": {"magical": True},
    "bypass|ignores armou?r": {"bypass": True},
    "half(?: damage)?(?: on a (?:pass|save|success))?|save for half": {"half": True},
    "ongoing|each turn": {"ongoing": True},
    "concentration|conc\\.?": {"concentration": True},
    "save ends": {"save_ends": True},
    "(?:ends when|until) (?:hurt|damaged)": {"ends_when_hurt": True},
    "kills": {"kills": True},
    "withers": {"withers": True},
    "revives": {"revives": True},
    "upcast (?:one more )?shot|(?:one more|\\+ ?1) shot (?:per|a) level": {"upcast": ONE_MORE_SHOT},
    f"until ended|{WHOLE_NAME}": {},
}
# Those with a number or a word of their own. The groups are named for the attack's parts.
_PATTERNS = (
    r"(?P<bonus>[+-]\d+)(?: to hit)?",
    r"[x×] ?(?P<times>\d+)",
    r"(?P<times>\d+) ?(?:[x×]|times)",
    r"(?P<uses>\d+) ?(?:uses?|/ ?day)",
    r"recharge (?P<recharge>\d+)(?: ?[-–] ?6)?",
    r"heals? (?P<heals>.+)",
    r"(?P<targets>\d+) targets?",
    r"(?P<shots>\d+) (?:shots?|rays|darts|beams)",
    r"(?:with )?(?P<edge>advantage|disadvantage)",
    r"(?P<type>subdual|illusory)",
    r"resisted by (?P<resisted_by>\w+)",
    r"drains (?P<drains>\w+)",
    r"mends (?P<mends>.+?)(?: wounds?)?",
    r"temp(?:orary)?(?: hp)? (?P<temp>.+)",
    r"(?P<temp>.+) temp(?:orary)? (?:hp|hit points)",
    r"only (?P<only>.+)",
    r"(?P<only>[a-z ]+) only",
    r"up to (?P<up_to>.+?)(?: hp| hit points)?",
    r"(?:slot|level) (?P<slot>\d+)(?: slot| spell)?",
    r"(?P<slot>\d+)(?:st|nd|rd|th)[- ]level(?: slot| spell)?",
    r"upcast \+?(?P<upcast>.+)",
    r"\+ ?(?P<upcast>.+) (?:per|a) (?:slot )?level",
)
# Those that hold a name, which keeps its letter case.
_NAMING = re.compile(
    r"(?i)(?:spends?|costs?) (?:(?P<cost>\d+) )?(?P<spends>.+)|needs (?P<needs>.+)|after (?P<after>.+)"
)
_LEGENDARY_COST = re.compile(r"costs (\d+)(?: actions?)?")
_DURATION = (
    r"(?:(?:for|lasts) )?(?P<count>\d{1,5})(?: (?P<unit>turn|round|minute)s?)?"
    r"|(?:(?:lasts )?until (?:the )?)?(?P<mine>my )?(?P<moment>start|end)"
    r"(?: of (?P<whose>its|their|his|her|the target['’]s|my|your) next turn)?"
    r"|until (?P<plain>its|their|my|your) next turn"
)
# A condition's name, and perhaps how long it lasts.
_GIVEN = re.compile(
    r"(?i)(?P<gives>.+?)(?: (?P<lasts>(?:for \d+ \w+|until (?:the )?(?:start|end|its|their|my|your) .+)))?"
)
# After a space, x2 is how often. With none, as in (2d6)x2, it is a product.
_TIMES_AFTER_DAMAGE = re.compile(r"(?i)(.*\S) ([x×]\d+)")


def read_duration(text: str) -> str:
    """Takes lower case. Returns what an attack's `lasts` holds, or "" if this is no duration."""
    if not (found := re.fullmatch(_DURATION, text)):
        return ""
    if found["count"]:
        turns = int(found["count"]) * (_TURNS_IN_A_MINUTE if found["unit"] == "minute" else 1)
        return str(turns) if 1 <= turns <= LARGEST_NUMBER else ""
    is_mine = found["mine"] or (found["whose"] or found["plain"]) in ("my", "your")
    return f"{'my ' if is_mine else ''}{found['moment'] or 'start'}"


def read_line(parts: Mapping[str, Field], line: str) -> Values:
    """`parts` are the game's own, by their names."""
    if len(line) > _LONGEST_LINE:
        raise Refusal(f"An attack's line can have at most {_LONGEST_LINE:,} characters.")
    name, *terms = (term.strip() for term in line.split(","))
    if WHOLE_NAME not in map(str.lower, terms) and (head := HEAD.fullmatch(name)):
        name = head["name"]
        terms = [(head["bonus"] or "").replace(" ", ""), head["damage"] or head["bracketed"] or "", *terms]
    reader = _LineReader(parts, name)
    for term in filter(None, terms):
        reader.read(term)
    return reader.values


class _LineReader:
    def __init__(self, parts: Mapping[str, Field], name: str) -> None:
        self.values: dict[str, Any] = {"name": name}
        self.name = f"{name:.40}"
        self.conditions = {each.lower() for each in parts["gives"].suggestions}
        self.patterns = list(_PATTERNS)
        self.save = ""
        if "save" in parts:
            self.save = f"(?P<save>{'|'.join(value for value, _ in parts['save'].choices)})[a-z]*"
            self.patterns += [rf"{self.save}(?: save)?(?: dc)? (?P<dc>\d+)", rf"dc (?P<dc>\d+) {self.save}(?: save)?"]

    def read(self, term: str) -> None:
        if cost := _LEGENDARY_COST.fullmatch(term.lower()):
            self._take(term, {"spends": "Legendary actions", "cost": cost[1]})
        elif named := _NAMING.fullmatch(term):
            self._take(term, {name: value for name, value in named.groupdict().items() if value})
        elif term.lower().startswith("gives "):
            self._take(term, _given(term[len("gives ") :]))
        else:
            for each in _run_together(term.lower().replace("−", "-")):
                self._read_plain(each)

    def _read_plain(self, term: str) -> None:
        """After a condition, “+2 to hit” is what the condition changes."""
        if "gives" in self.values and (change := read_change(term)):
            add_change(self.values.setdefault("changes", {}), change)
        elif (said := self._meaning_of(term)) is not None:
            self._take(term, said)
        elif read_change(term):
            raise Refusal(f"In the attack {self.name}, put “{term:.40}” after a condition, such as “gives Blessed”.")
        elif re.match(r"[\d(]|d[\d%]", term):
            self._add_damage(term)
        else:
            raise Refusal(f"“{term:.40}” means nothing in the attack {self.name}.")

    def _meaning_of(self, term: str) -> Values | None:
        for phrase, said in _PHRASES.items():
            if re.fullmatch(phrase, term):
                return said
        for pattern in self.patterns:
            if found := re.fullmatch(pattern, term):
                return found.groupdict()
        # A bare number is damage.
        if not term.isdecimal() and (lasts := read_duration(term)):
            return {"lasts": lasts}
        given = _given(re.sub(r"^(?:or )?(?:be |is |knocked )*", "", term))
        if given["gives"] in self.conditions or ("lasts" in given and given["gives"].isalpha()):
            return {**given, "gives": given["gives"].capitalize()}
        return None

    def _take(self, term: str, said: Values) -> None:
        said = dict(said)
        if "only" in said:
            said["only"] = [kind.removesuffix("s") for kind in re.split(" or | and ", said["only"])]
        if any(
            self.values.get(name, value) != value or (name == "bonus" and name in self.values)
            for name, value in said.items()
        ):
            raise Refusal(f"The attack {self.name} says “{term:.40}” beside another of the same kind.")
        # What follows from it, unless the line says otherwise.
        if "after" in said:
            self.values.setdefault("when", RIDER)
        if "targets" in said:
            said["area"] = True
        self.values |= said

    def _add_damage(self, term: str) -> None:
        earlier = self.values.get("damage", "")
        if earlier.isdecimal():
            raise Refusal(f"In the attack {self.name}, write +{earlier} if it is a bonus, or add it to the damage.")
        self.values["damage"] = f"{earlier} + {term}" if earlier else term


def _given(text: str) -> dict[str, str]:
    found = _GIVEN.fullmatch(text)
    if found and found["lasts"] and (lasts := read_duration(found["lasts"].lower())):
        return {"gives": found["gives"], "lasts": lasts}
    return {"gives": text}


def _run_together(term: str) -> Iterator[str]:
    """Yields the terms that people write with no comma between them, as in “WIS 14 or paralyzed (save ends)”."""
    if found := re.fullmatch(r"(.*\d(?: \w+)?(?: save)?) (or .+)|(.+) \((save ends)\)", term):
        for each in filter(None, found.groups()):
            yield from _run_together(each)
    elif found := _TIMES_AFTER_DAMAGE.fullmatch(term):
        yield from found.groups()
    else:
        yield term
