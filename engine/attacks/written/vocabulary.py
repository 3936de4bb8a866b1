"""What each term of an attack's line says, in the many ways that people put it."""

import re
from collections.abc import Mapping

from engine.attacks.attack import APART, JOINS, ONE_MORE_SHOT, RIDER, SITUATIONAL
from engine.attacks.written.durations import read_duration
from engine.dice.damage_sums import damage_parts
from engine.fields import Field, Values
from engine.refusal import Refusal
from engine.sheet.change_fields import read_change

# Says that all before the first comma is the name.
WHOLE_NAME = "so named"
# Says that a legendary action spends nothing.
AT_NO_COST = "at no cost"

_FEET = r"\d+(?:/\d+)?[- ]?(?:ft\.?|feet|foot|m|')"
_SUM = r"(?:[\d(]|d[\d%])[\dd%+\-*x×/() ]*?"
_HP = "(?:hp|hit points)"
_TAKES = "(?:as |costs |takes )?(?:an? |1 )?"
_EACH_TURN = "(?:at the end of )?(?:each|every)(?: of its| of their)? turns?"
_SAVE = "(?:save|saving throw)"

# The terms that are always the same words, and what each says. Beside an attack's parts there are `on_hit`, which
# makes a rider of what has no bonus, and `actions`, the legendary actions that it takes.
_PHRASES: dict[str, Values] = {
    "(?:as )?(?:an )?action": {"when": "action"},
    f"{_TAKES}bonus(?: action)?": {"when": "bonus"},
    "free(?: action)?|no action": {"when": "free"},
    f"{_TAKES}legendary(?: action)?": {"when": "legendary"},
    f"{_TAKES}reaction": {"when": "reaction"},
    "rider|once (?:per|a|each) turn|1 ?/ ?turn": {"when": RIDER},
    "(?:on|after) (?:a )?hit": {"on_hit": True},
    "joins(?: the routine)?|(?:in|part of) (?:the |its |a )?multiattack": {"routine": JOINS},
    "apart|by itself": {"routine": APART},
    "situational": {"routine": SITUATIONAL},
    AT_NO_COST: {"actions": "0"},
    "(?:on )?(?:them|it|my|your)?self(?: only)?": {"on": "self"},
    "(?:on )?(?:(?:a|1) friend|friends|(?:an|1) ally|allies)(?: only)?": {"on": "friends"},
    "(?:on )?(?:(?:a|1) foe|foes|(?:an|1) enemy|enemies)(?: only)?": {"on": "foes"},
    f"area(?: of effect)?|aoe|blast|(?:{_FEET}[- ])?(?:cone|line|radius|sphere|cube|cylinder|emanation)": {
        "area": True
    },
    "ranged(?: weapon)?(?: attack)?": {"ranged": True},
    "ranged spell(?: attack)?": {"ranged": True, "magical": True},
    "magic(?:al)?|cantrip|(?:melee )?spell(?: attack)?": {"magical": True},
    "bypass|(?:ignores|bypasses) armou?r": {"bypass": True},
    "(?:(?:save )?for )?half(?: damage| as much)?(?: on (?:a )?(?:pass|success|(?:successful )?save))?|save halves": {
        "half": True
    },
    "ongoing|(?:each|every|per) (?:turn|round)": {"ongoing": True},
    "(?:needs |requires )?(?:concentration|conc\\.?)": {"concentration": True},
    f"save ends|repeats? (?:the )?save(?: {_EACH_TURN})?|save {_EACH_TURN}": {"save_ends": True},
    "(?:ends (?:when|if|on)|until) (?:hurt|damaged?|it takes damage)": {"ends_when_hurt": True},
    "kills|dies?": {"kills": True},
    f"withers|(?:reduces|lowers) max(?:imum)? {_HP}": {"withers": True},
    "revives?": {"revives": True},
    "non-?lethal": {"type": "subdual"},
    "illusion": {"type": "illusory"},
    "(?:mends|heals) a wound": {"mends": "1"},
    "twice": {"times": "2"},
    "once (?:per|a) (?:day|night|long rest)": {"uses": "1"},
    "upcast (?:1 more )?shot|(?:1 more|\\+ ?1) (?:shot|ray|dart) (?:per|a) (?:slot )?level": {"upcast": ONE_MORE_SHOT},
    # These are so already, or matter only on a map.
    f"until ended|{WHOLE_NAME}|at will|(?:always|auto)[- ]hits?|on (?:a )?(?:fail|failure|failed save)": {},
    f"melee(?: weapon)?(?: attack)?|reach {_FEET}|(?:single|a) target": {},
}
# Those with a number or a word of their own. The groups are named for what they say.
_PATTERNS = (
    r"(?:attack |to hit )?(?P<bonus>[+-]\d+)(?: to hit)?",
    r"[x×] ?(?P<times>\d+)",
    r"(?P<times>\d+) ?(?:[x×]|times|attacks?)",
    r"(?P<uses>\d+)(?: ?uses?| charges?|(?:x| times| uses?)?(?: ?/ ?| per | a )(?:day|night|long rest))",
    r"recharges? (?:on )?(?:a )?(?P<recharge>\d+)(?: ?(?:[-–]|or) ?6|\+)?",
    r"(?:costs )?(?P<actions>\d+) (?:legendary )?actions?",
    r"costs (?P<actions>\d+)",
    rf"(?:heals?|restores|regains?) (?P<heals>{_SUM})(?: {_HP})?",
    rf"(?P<heals>{_SUM}) healing",
    r"(?:up to )?(?P<targets>\d+) (?:targets?|creatures?|foes|enemies)",
    r"(?:up to )?(?P<targets>\d+) (?P<on>friends|allies)",
    r"(?P<shots>\d+) (?:shots?|rays|darts|beams|missiles)",
    r"escape(?: dc)? ?(?P<escape>\d+)",
    r"(?:with )?(?P<edge>advantage|disadvantage)",
    rf"(?:(?P<damage>{_SUM}) )?(?P<type>subdual|illusory)(?: damage)?",
    rf"mends (?P<mends>{_SUM})",
    rf"(?:mends|heals) (?P<mends>{_SUM}) wounds?",
    rf"temp(?:orary)?(?: hp)? (?P<temp>{_SUM})",
    rf"(?:gives |grants |gains? )?(?P<temp>{_SUM}) (?:temp(?:orary)? {_HP}|thp)",
    rf"up to (?P<up_to>{_SUM})(?: {_HP})?",
    r"(?:(?:spends|costs|uses) a )?(?:slot|level|lvl) (?P<slot>\d+)(?: spell)?(?: slot)?",
    r"(?:(?:spends|costs|uses) a )?(?P<slot>\d+)(?:st|nd|rd|th)[- ]level(?: spell)?(?: slot)?",
    rf"upcast \+?(?P<upcast>{_SUM})",
    rf"\+ ?(?P<upcast>{_SUM}) (?:per|a) (?:higher |slot )?level",
    r"(?P<cost>\d+) (?P<spends>mp|ki|mana|(?:magic|ki|focus|sorcery) points?)",
)
_KINDS = r"[a-z]+(?: (?:or|and) [a-z]+)*"
_RANGE = re.compile(rf"range (?:{_FEET}|\d+(?:/\d+)?)")
# As a book prints it, with its average first.
_AVERAGED = re.compile(r"(?<![\d+*/x-])\d+ \((\d*d\d[^()]*)\)")
_DAMAGE = re.compile(r"(?:(?:deals|takes?|extra|damage) |\+ ?(?=\d*d\d))?((?:[\d(]|d[\d%]).*?)(?: damage| dmg)?")
_SPAN = re.compile(r"([1-9]\d{0,2})[-–](\d{1,3})")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "ten": "10"}
_SPELLINGS = {"paralysed": "paralyzed"}
# Beside the game's own. Any other word needs “gives” before it, or a duration after it.
_OTHER_CONDITIONS = "asleep bleeding blessed burning cursed dazed entangled hasted marked raging slowed weakened"
_JOINING = ("and", "or", "plus", "then", "be", "is", "are", "knocked", "falls", "the", "target")
# The most that are tried as terms run together, and as one of those terms.
_MOST_WORDS, _LONGEST_TERM = 24, 12


class Vocabulary:
    """That of one game. `parts` are its attacks', by their names."""

    def __init__(self, parts: Mapping[str, Field], types: tuple[str, ...]) -> None:
        self.types = types
        self.conditions = {*map(str.lower, parts["gives"].suggestions), *_OTHER_CONDITIONS.split()}
        self.phrases = [(re.compile(phrase), said) for phrase, said in _PHRASES.items()]
        self.patterns = [re.compile(pattern) for pattern in (*_PATTERNS, *_patterns_of_the_game(parts))]
        self.has_ranged = "ranged" in parts

    def meanings(self, term: str) -> list[Values] | None:
        """Reads a term, or several with no comma between them, as in “WIS 14 or paralyzed (save ends)”."""
        words = _words(term)
        # After a space, x2 is how often. With none, as in (2d6)x2, it is a product.
        if len(words) > 1 and (times := re.fullmatch(r"[x×](\d+)", words[-1])):
            before = self._meanings(words[:-1])
            return None if before is None else [*before, {"times": times[1]}]
        return self._meanings(words)

    def _meanings(self, words: list[str]) -> list[Values] | None:
        if (whole := self.meaning(" ".join(words))) is not None:
            return [whole]
        return self._run_together(words) if len(words) <= _MOST_WORDS else None

    def _run_together(self, words: list[str]) -> list[Values] | None:
        meanings = []
        while words:
            for end in range(min(len(words), _LONGEST_TERM), 0, -1):
                piece = re.sub(r"^\(([^()]+)\)$", r"\1", " ".join(words[:end]))
                # Among other words, a bare number could be anything.
                if not piece.isdecimal() and (said := self.meaning(piece)) is not None:
                    meanings.append(said)
                    break
            else:
                if words[0] not in _JOINING:
                    return None
            words = words[end:]
        return meanings

    def meaning(self, term: str) -> Values | None:
        """Takes one term in lower case. If it might be a change, as “+2 to hit” might, `change` holds that too."""
        said = self._plain_meaning(term)
        if (change := read_change(term)) and self._is_whole(change):
            return {**(said or {}), "change": change}
        return said

    def _is_whole(self, change: Values) -> bool:
        """Whether what it resists runs into no other term, such as “for 3 turns”."""
        return all(re.fullmatch(r"(?:nonmagical )?\w+", each) for each in change.get("resist", ()))

    def _plain_meaning(self, term: str) -> Values | None:
        for phrase, said in self.phrases:
            if phrase.fullmatch(term):
                return said
        for pattern in self.patterns:
            if found := pattern.fullmatch(term):
                return {name: value for name, value in found.groupdict().items() if value}
        if _RANGE.fullmatch(term):
            return {"ranged": True} if self.has_ranged else {}
        if damage := self._damage(term):
            return {"damage": damage}
        if lasts := read_duration(term):
            return {"lasts": lasts}
        name, _, rest = term.partition(" ")
        if term in self.conditions:
            return {"gives": term.capitalize()}
        if (
            name.isalpha()
            and name not in self.types
            and rest.startswith(("for ", "until "))
            and (lasts := read_duration(rest))
            and self._plain_meaning(name) is None
        ):
            return {"gives": name.capitalize(), "lasts": lasts}
        return None

    def _damage(self, term: str) -> str:
        if (span := _SPAN.fullmatch(term)) and int(span[1]) < int(span[2]):
            return _dice_for(int(span[1]), int(span[2]))
        if not (found := _DAMAGE.fullmatch(_AVERAGED.sub(r"\1", term))):
            return ""
        try:
            damage_parts(found[1], self.types)
        except Refusal:
            return ""
        return found[1]


def _patterns_of_the_game(parts: Mapping[str, Field]) -> list[str]:
    def any_of(name: str, ending: str = "") -> str:
        return f"(?P<{name}>{'|'.join(value for value, _ in parts[name].choices)}){ending}"

    # With any word, so that a game which lacks the part can say so.
    patterns = [r"resisted by (?P<resisted_by>[a-z]+)", r"drains (?P<drains>[a-z]+)"]
    patterns += [rf"only (?P<only>{_KINDS})", rf"(?P<only>{_KINDS}) only"]
    if "save" in parts:
        save = any_of("save", "[a-z]*")
        patterns += [
            rf"{save}(?: {_SAVE})?(?: dc)? ?(?P<dc>\d+)(?: {_SAVE})?",
            rf"dc ?(?P<dc>\d+) {save}(?: {_SAVE})?",
        ]
    if "drains" in parts:
        patterns.append(rf"(?:drains )?(?P<damage>{_SUM}) {any_of('drains')}(?: damage| drain)?")
    if "resisted_by" in parts:
        patterns.append(rf"(?:vs\.?|versus|against) {any_of('resisted_by')}")
    return patterns


def _words(term: str) -> list[str]:
    words = term.lower().replace("−", "-").removesuffix(".").split()
    return [_NUMBERS.get(word) or _SPELLINGS.get(word, word) for word in words]


def _dice_for(lowest: int, highest: int) -> str:
    """Older books write 2d4 as 2-8, and 1d6+1 as 2-7."""
    if highest % lowest == 0:
        return f"{lowest}d{highest // lowest}"
    return f"1d{highest - lowest + 1}+{lowest - 1}"
