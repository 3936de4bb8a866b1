"""Reads an attack's line as people write it, such as “Claw +6, 2d6+3 slashing, x2, prone until its next turn”."""

import re
from typing import Any

from engine.attacks.attack import RIDER
from engine.attacks.written.vocabulary import WHOLE_NAME, Vocabulary
from engine.counters.missing import LEGENDARY_ACTIONS
from engine.fields import Values
from engine.limits import LONGEST_DAMAGE, LONGEST_LINE
from engine.refusal import Refusal
from engine.sheet.change_fields import add_change

# A name, and then perhaps a bonus, and perhaps dice, bare or in brackets.
HEAD = re.compile(
    r"(?i)(?P<name>.+?):?(?:(?P<bonus> ?\+ ?\d+| [-−] ?\d+)(?: to hit)?(?: (?P<more>[x×]\d+|vs\.? \w+))?)?"
    r"(?::? (?P<damage>\d*d[\d%].*)| ?\((?P<bracketed>\d*d\d[^()]*)\))?"
)
# What a name can say of itself, as in “Breath (Recharge 5-6)”. It stays a part of the name.
HINT = re.compile(
    r"(?i)\((?:recharge (?P<recharge>[1-6])(?:[-–]6)?|(?P<uses>[1-9])/day|costs (?P<actions>[2-9]) actions)\)$"
    r"|[ (][x×](?P<times>[2-9])\)?$|^(?P<limbs>[2-9]) (?:claws|bites|fists|slams|talons|tentacles|hooves)$"
)
_LONGEST_LINE = 6 * LONGEST_LINE + 3 * LONGEST_DAMAGE
_MOST_WORDS = 100
# As in “Breath (d12, blast)”.
_TERMS_IN_BRACKETS = re.compile(r"^([^,(]+)\((\d*d\d[^(),]*,[^()]*)\)")
# The terms that hold a name, which keeps its letter case.
_NAMING = re.compile(
    r"(?i)(?:spends?|costs?|uses) (?:(?P<cost>\d+) )?(?P<spends>.+)|needs (?P<needs>.+)|after (?P<after>.+)"
)
_GIVEN = re.compile(r"(?i)gives (?P<name>.+?)(?: (?P<rest>(?:\(|for |until |save ends|and ).*))?")
_EXTRA_DICE = re.compile(r"(?i)(.+) \+(\d*d\d.*)")


def read_line(vocabulary: Vocabulary, line: str) -> Values:
    if len(line) > _LONGEST_LINE:
        raise Refusal(f"An attack's line can have at most {_LONGEST_LINE:,} characters.")
    name, *terms = _terms(line)
    hint = None
    if WHOLE_NAME not in map(str.lower, terms):
        name, *terms = _terms(_TERMS_IN_BRACKETS.sub(r"\1, \2", line))
        if head := HEAD.fullmatch(name):
            name, bonus = head["name"], (head["bonus"] or "").replace(" ", "")
            terms = [bonus, head["more"] or "", head["damage"] or head["bracketed"] or "", *terms]
        hint = HINT.search(name)
    reader = _LineReader(vocabulary, name)
    for term in filter(None, terms):
        reader.read(term)
    if hint:
        said = "times" if hint.lastgroup == "limbs" else str(hint.lastgroup)
        reader.values.setdefault(said, hint[str(hint.lastgroup)])
    return reader.finish()


def _terms(line: str) -> list[str]:
    return [term.strip() for term in line.split(",")]


class _LineReader:
    def __init__(self, vocabulary: Vocabulary, name: str) -> None:
        self.vocabulary = vocabulary
        self.values: dict[str, Any] = {"name": name}
        self.name = f"{name:.40}"
        # The start of the last term, if the next may carry on its list, as in “resists fire, cold and acid”.
        self.listing = ""
        self.words = 0

    def read(self, term: str) -> None:
        self._count_words(term)
        meanings = self._meanings(term)
        if meanings is None and self.listing:
            meanings = self.vocabulary.meanings(f"{self.listing} {re.sub('^(and|or) ', '', term)}")
        if meanings is None:
            meanings = [self._as_damage(term)]
        self.listing = ""
        for said in meanings:
            self._take(term, dict(said))

    def _count_words(self, term: str) -> None:
        """Terms that run together take long to tell apart, so a line can have only so many words of them."""
        is_one_term = _NAMING.fullmatch(term) or self.vocabulary.meaning(term.lower()) is not None
        self.words += 0 if is_one_term else len(term.split())
        if self.words > _MOST_WORDS:
            raise Refusal(f"The attack {self.name} has too many words. Put a comma after each thing that it does.")

    def _meanings(self, term: str) -> list[Values] | None:
        named, given = _NAMING.fullmatch(term), _GIVEN.fullmatch(term)
        if not (named or given):
            return self.vocabulary.meanings(term)
        if (said := self.vocabulary.meaning(term.lower())) is not None:
            return [said]
        if named:
            return [{name: value for name, value in named.groupdict().items() if value}]
        assert given
        if given["rest"] and (rest := self.vocabulary.meanings(given["rest"])):
            return [{"gives": given["name"]}, *rest]
        return [{"gives": term[len("gives ") :]}]

    def _as_damage(self, term: str) -> Values:
        """What starts as damage does is left for the check of damage to find fault with."""
        advice = ""
        if "short rest" in term.lower():
            advice = " Add a counter that refills with a short rest, and write “spends 1” and its name."
        elif re.match(r"(?i)[\d(]|d[\d%]", term):
            return {"damage": term.lower()}
        elif term.isalpha():
            advice = " If it is a condition, write “gives” before it."
        raise Refusal(f"“{term:.40}” means nothing in the attack {self.name}.{advice}")

    def _take(self, term: str, said: dict[str, Any]) -> None:
        change = said.pop("change", None)
        # After a condition, “+2 to hit” is what the condition changes.
        if change and (not said or "gives" in self.values or self.values.get("on") in ("self", "friends")):
            add_change(self.values.setdefault("changes", {}), change)
            self.listing = "resists" if "resist" in change else ""
            return
        if "damage" in said:
            self._add_damage(said.pop("damage"))
        if "only" in said:
            kinds = (re.sub("ies$", "y", kind).removesuffix("s") for kind in re.split(" or | and ", said.pop("only")))
            self.values.setdefault("only", []).extend(kinds)
            self.listing = "only"
        if "on" in said:
            said["on"] = said["on"].replace("allies", "friends")
        if any(
            self.values.get(name, value) != value or (name == "bonus" and name in self.values)
            for name, value in said.items()
        ):
            raise Refusal(f"The attack {self.name} says “{term:.40}” beside another of the same kind.")
        self.values |= said

    def _add_damage(self, term: str) -> None:
        earlier = self.values.get("damage", "")
        if earlier.isdecimal():
            raise Refusal(f"In the attack {self.name}, write +{earlier} if it is a bonus, or add it to the damage.")
        self.values["damage"] = f"{earlier} + {term}" if earlier else term

    def finish(self) -> Values:
        """Returns the values, with what follows from them unless the line says otherwise."""
        values = self.values
        if (values.pop("on_hit", False) and "bonus" not in values) or "after" in values:
            values.setdefault("when", RIDER)
        if values.get("targets") == "1" and "area" not in values:
            del values["targets"]
        if "targets" in values:
            values["area"] = True
        if values.get("spends") == "mp":
            values["spends"] = "MP"
        self._spend_legendary_actions()
        if "gives" not in values:
            self._do_without_a_condition()
        return values

    def _spend_legendary_actions(self) -> None:
        values = self.values
        actions = values.pop("actions", "1")
        if actions not in ("0", "1"):
            values.setdefault("when", "legendary")
            self._take(f"costs {actions} actions", {"spends": LEGENDARY_ACTIONS, "cost": actions})
        elif values.get("when") == "legendary" and actions == "1":
            values.setdefault("spends", LEGENDARY_ACTIONS)

    def _do_without_a_condition(self) -> None:
        """A rider's “+3d6” is its damage. What only changes numbers gives a condition of its own name."""
        values = self.values
        if values.get("when") == RIDER and "damage" not in values:
            if values.get("changes", {}).keys() == {"damage"}:
                values["damage"] = values.pop("changes")["damage"]
            elif extra := _EXTRA_DICE.fullmatch(values["name"]):
                values["name"], values["damage"] = extra.groups()
        if "changes" not in values:
            return
        if "damage" in values or "bonus" in values:
            raise Refusal(f"In the attack {self.name}, put what it changes after a condition, such as “gives Blessed”.")
        values["gives"] = values["name"]
