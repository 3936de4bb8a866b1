"""Reads what a hit or a failed save does: damage now or each turn, a condition, and withering."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rulesets.fifth.bestiary.actions.conditions import about_the_condition, conditions_in, conditions_of, ends_of
from rulesets.fifth.bestiary.actions.wording import DAMAGE, Parts, as_a_sum, damage_from, sentences

_ON_A_PASS = re.compile(r"\b(?:failure or )?success: .*?(?=\bfailure\b|$)")
_ASIDE = re.compile(r"^on a success|^those who succeed|is successful|\bis immune\b|this action again")
_LATER_STAGE = re.compile(r"\b(?:second|subsequent) failure|\bfailure by \d")
_LABEL = re.compile(r"^(?:first )?failure:? ")
_CONDITIONAL = re.compile(r"(?:if|when|whenever|should|once|after|every|unless|instead of)\b")
# These are taken to be so, since they mostly are.
_USUAL = re.compile(
    r"when hit,|if (?:the target|the creature|it)(?: creature)? (?:is|isn't) (?:an? |not an? )?"
    r"(?:tiny|small|medium|large|huge|gargantuan|creature|humanoid|living|hit|undead|construct|size)"
    r"|if (?:\w+ ){1,4}(?:isn't|doesn't|is not) (?:already )?(?:have|grappl|constrict)"
    r"|if (?:\w+ ){1,3}fails(?! by)(?: (?:th\w+|its) sav\w+(?: throw)?)?,|if the target can (?:see|hear)"
)
_UNUSUAL = re.compile(r"[^,]*(?:\bmoved\b|grappled by|surprised|wearing)")
_GOES_ON = re.compile(r"while |until th|(?:an?|the) \w+ed ")
_EACH_TURN = re.compile(r" (?:\w+ ){0,3}at the (?:start|end|beginning) of")
_TURNS_FIRST = re.compile(r"at the (?:start|end) of each [^,]*turns?,")
_NOT_NOW = re.compile(r" (?:for )?(?:every|each|per)\b| to (?:the|it)\b")
_WITHERS = re.compile(r"hit point maximum (?:is |be )?(?:reduced |decreases? )?by (?:an amount|the \w+|that)")


@dataclass
class Effects:
    damage: str = ""
    # A condition, damage each turn or both, and what ends them.
    lasting: Parts = field(default_factory=dict)
    # The conditions that come along with that one.
    lesser: list[Parts] = field(default_factory=list)
    withers: bool = False
    # It can give a condition that was not taken, such as the one after a second failure.
    gives_more: bool = False

    def __bool__(self) -> bool:
        return bool(self.damage or self.lasting or self.withers)

    @property
    def parts(self) -> Parts:
        """One attack cannot deal damage both at once and each turn."""
        if not self.damage:
            return self.lasting
        lasting = self.lasting if "gives" in self.lasting else {}
        return lasting | {"damage": self.damage, "ongoing": False, "withers": self.withers}


def is_conditional(sentence: str) -> bool:
    return bool(_CONDITIONAL.match(sentence) and (_UNUSUAL.match(sentence) or not _USUAL.match(sentence)))


def read_effects(text: str, *, has_save: bool) -> Effects:
    whole = _ON_A_PASS.sub("", text) if "success:" in text else text
    first_stage = _LATER_STAGE.split(whole, maxsplit=1)[0]
    if "by 5" in first_stage:
        first_stage = ". ".join(each for each in sentences(first_stage) if "by 5" not in each)
    certain = list(_certain(_LABEL.sub("", each) for each in sentences(first_stage) if not _ASIDE.search(each)))
    effects = Effects(withers=any("maximum" in each and _WITHERS.search(each) for each in certain))
    about = about_the_condition(certain)
    if about:
        effects.lasting, *effects.lesser = conditions_of(about, first_stage, has_save=has_save)
    if about and has_save and "second failure" in whole:
        # The first stage stands in for the second, so it lasts until they pass.
        effects.lasting |= {"save_ends": True, "lasts": "10" if "after 1 minute" in whole else ""}
    for number, sentence in enumerate(certain):
        _take_damage(effects, sentence, first_stage, is_early=number < 3, has_save=has_save)
    taken = {name for each in about for name in conditions_in(each)}
    effects.gives_more = any(name not in taken for each in sentences(whole) for name in conditions_in(each))
    return effects


def _certain(said: Iterable[str]) -> Iterator[str]:
    """Leaves out those that hang on an "if", and those that go on from them and not from what is certain."""
    depends, given = False, list[str]()
    for sentence in said:
        opening = sentence.partition(",")[0]
        goes_on = bool(_GOES_ON.match(sentence)) and not any(name.removesuffix("d") in opening for name in given)
        depends = is_conditional(sentence) or (depends and goes_on)
        if not depends:
            given += conditions_in(sentence)
            yield sentence


def _take_damage(effects: Effects, sentence: str, whole: str, *, is_early: bool, has_save: bool) -> None:
    for found in DAMAGE.finditer(sentence):
        before, after = sentence[: found.start()], sentence[found.end() :]
        if _EACH_TURN.match(after) or _TURNS_FIRST.search(before):
            ends = effects.lasting or ends_of(sentence, whole, has_save=has_save)
            if "ongoing" not in ends and ends.get("lasts") != "start":
                effects.lasting = ends | {"damage": as_a_sum([found]), "ongoing": True}
        elif is_early and not (effects.damage or _NOT_NOW.match(after) or re.search(r"dealing $|\bif\b[^,]*$", before)):
            effects.damage = damage_from(found)
