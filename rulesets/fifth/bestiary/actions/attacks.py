"""Makes an attack, with its riders, of the text of one action."""

import re
from dataclasses import dataclass, field

from rulesets.fifth.bestiary.actions.conditions import duration_in
from rulesets.fifth.bestiary.actions.effects import Effects, is_conditional, read_effects
from rulesets.fifth.bestiary.actions.targets import AREA, area_in, only_in, prerequisite_in
from rulesets.fifth.bestiary.actions.wording import (
    AMOUNT,
    COUNT,
    DAMAGE,
    NUMBERS,
    Parts,
    amount,
    as_a_sum,
    average,
    damage_from,
    find_save,
    save_parts,
    sentence_start,
    sentences,
)

IS_ATTACK = re.compile(
    r"(?:melee|ranged)(?: weapon| spell)? attack(?: roll)? ?:|^.{0,50}\d to hit(?! with spell)|to hit: [+-]|^\+\d+,"
)
# Dice that follow the roll to hit are its damage, even with no word to say so.
_UNTYPED = re.compile(
    rf"(?:\bhit[:,.]?|[,;]|\bdamage:?) (?=(?:\d{{1,4}} ?\( ?)?\d{{0,3}}d\d){AMOUNT}(?P<type>)(?=[.,;]|$| plus)"
)
_BONUS = re.compile(r"(?:attack(?: roll)?|to hit(?=: [+-])) ?: ?([+-]? ?\d{1,3})\b|([+-] ?\d{1,3})(?: to hit|,)")
_NOT_THE_HITS = re.compile(r"saving throw|\buntil\b|escape dc|\bhit: the [^.]*\. ")
_HALF = re.compile(
    r"half (?:on a|as much|(?:the |that )?(?:\w+ )?damage)|\bhalve[sd]? (?:the d|by)|damage (?:by|to) half|for half"
)
# As in "takes 7 (2d6) fire damage, or half with a successful DC 12 Dexterity save".
_SAVE_COMES_LAST = re.compile(r"(?:\bwith|\bby|;|^|\. |making|that makes?|unless [^,.]{1,30}) ?an? (?:successful )?$")
_SLAYS = re.compile(r"(\d{1,3}) hit points or (?:fewer|less), [^.]{0,90}\b(?:it dies|or die)\b")
_ONCE_HELD = re.compile(r"^when [^,.]*, |if the attack hits, ")
_PROOF = re.compile(r"immune to [^.]{0,90}(?:24 hours|day)")
_BOLTS = re.compile(rf"\b({COUNT}) (?:bolts|rays|beams)\b")
_HEALING = re.compile(rf"regains {AMOUNT} hit points")
_TEMPORARY = re.compile(rf"gains {AMOUNT} temporary hit points")
_WARD = re.compile(r"gains a \+(\d) bonus to (?:its )?ac\b|\bac increases by (\d)")


@dataclass
class ReadAction:
    """Its parts have no name yet. A rider's `name` is a word or two for what it does."""

    parts: Parts
    riders: list[Parts] = field(default_factory=list)
    # Another way to use it, as a bow that slays the weak has.
    other_use: Parts = field(default_factory=dict)
    # Each ends a sentence that starts with its name.
    doubts: list[str] = field(default_factory=list)
    gives_more: bool = False
    # A condition that its target must have, which no attack can ask for.
    needs: str = ""
    name: str = ""

    @property
    def worth(self) -> float:
        """Roughly the damage of one hit."""
        riders = sum(average(each.get("damage", "")) / 2 for each in self.riders if "uses" not in each)
        return average(self.parts.get("damage", "")) * int(self.parts.get("shots", 1)) + riders

    @property
    def is_limited(self) -> bool:
        return "uses" in self.parts or "recharge" in self.parts


def read_action(text: str, name: str) -> ReadAction | None:
    if IS_ATTACK.search(text):
        return _rolled_to_hit(text)
    if save := find_save(text):
        return _saved_against(text, save) or _holding(text)
    return _holding(text) or _unavoidable(text) or _helpful(text, name)


def _rolled_to_hit(text: str) -> ReadAction | None:
    if not (bonus := _BONUS.search(text)):
        return None
    head = text[: bonus.end()]
    action = ReadAction({"bonus": int((bonus[1] or bonus[2]).replace(" ", ""))})
    action.parts |= {"ranged": "ranged" in head and "melee" not in head, "magical": "spell attack" in head}
    first = DAMAGE.search(text) or _UNTYPED.search(text)
    # Damage that comes only with a failed save, or on a later turn, is not the hit's.
    if first and _NOT_THE_HITS.search(text, 0, first.start()):
        first = None
    start = first.end() if first else max(text.find("hit: "), bonus.end())
    end, save = len(text), find_save(text)
    if save and save.start() >= start:
        end = _add_the_save(action, text, save, start)
    if first:
        first = first.re.match(text[:end], first.start()) or first
        action.parts["damage"] = damage_from(first)
    if text[start:end].strip(". "):
        _add_what_a_hit_does(action, text[start:end])
    action.needs = prerequisite_in(text[bonus.end() : start])
    return action if action.parts.keys() & {"damage", "gives"} else None


def _add_what_a_hit_does(action: ReadAction, text: str) -> None:
    effects = read_effects(text, has_save=False)
    action.gives_more |= effects.gives_more
    if effects.withers and "damage" in action.parts:
        action.parts["withers"] = True
    if "ongoing" in effects.lasting and "damage" in action.parts:
        action.riders.insert(0, _rider(effects.lasting))
    else:
        action.parts |= effects.lasting
    # After a save they are left out: each rider would roll its own, and one could be given without the other.
    action.riders += map(_rider, effects.lesser)
    if "moved" in text and (charge := next((each for each in sentences(text) if " moved " in each), "")):
        extra = read_effects(charge.partition(", ")[2], has_save=False)
        if extra.parts:
            action.riders.append(extra.parts | {"name": "charge", "uses": 1, "after": ""})
            action.gives_more = False


def _rider(parts: Parts) -> Parts:
    word = parts.get("gives") or parts.get("damage", "").partition(" ")[2].partition(" ")[0] or "damage"
    return parts | {"name": "kills" if "kills" in parts else word.lower()}


def _add_the_save(action: ReadAction, text: str, save: re.Match[str], start: int) -> int:
    """Returns where what the hit does by itself ends."""
    opening = sentence_start(text, save.start())
    if "following" in text[max(opening - 30, 0) : opening]:
        opening = sentence_start(text, opening - 2)
    if slays := _SLAYS.search(text, start):
        action.riders.append(_rider(save_parts(save) | {"kills": True, "up_to": slays[1]}))
        return max(opening, start)
    end, effects = _failure(text, save, start)
    if is_conditional(text[opening:]) or AREA.search(text, max(opening, start), save.start()):
        action.gives_more = True
        return save.start()
    action.gives_more = effects.gives_more or not effects
    if effects.withers and not effects.damage and DAMAGE.search(text, 0, start):
        action.parts["withers"] = True
        action.doubts.append("withers with every hit, since an attack cannot do that only on a failed save.")
    if effects.parts:
        half = bool(effects.damage and _HALF.search(text, start))
        action.riders.append(_rider(effects.parts | save_parts(save) | {"half": half} | only_in(text[opening:end])))
    return end


def _failure(text: str, save: re.Match[str], floor: int) -> tuple[int, Effects]:
    """Returns what a failure does, and where the text starts to speak of that."""
    if _SAVE_COMES_LAST.search(text, max(save.start() - 60, 0), save.start()):
        later = text[save.end() :].partition(". ")[2]
        opening = sentence_start(text, save.start())
        for start in (max(opening, floor), max(sentence_start(text, opening - 2), floor)):
            if read_effects(text[start : save.start()], has_save=True):
                return start, read_effects(f"{text[start : save.start()]}. {later}", has_save=True)
    after = text[save.end() :]
    # In 2024 its targets are named between the save and the failure.
    label = re.search(r"\b(?:first )?failure:|\bfirst failure", after)
    return save.start(), read_effects(after[label.start() :] if label else after, has_save=True)


def _saved_against(text: str, save: re.Match[str]) -> ReadAction | None:
    _, effects = _failure(text, save, 0)
    label = re.search(r"\bfailure\b", text[save.end() :]) if save[3] else None
    aim = text[: save.end() + (label.start() if label else 0)]
    if not effects.damage and (earlier := _unavoidable(text[: save.start()])):
        effects.damage, effects.gives_more = earlier.parts["damage"], True
    if not effects.parts:
        return None
    common = save_parts(save) | area_in(aim) | only_in(aim) | {"magical": "magic" in text[: save.end() + 30]}
    action = ReadAction(common | effects.parts, gives_more=effects.gives_more)
    action.parts["half"] = bool(effects.damage and _HALF.search(text))
    if _PROOF.search(text):
        action.parts["uses"] = 1
    if (bolts := _BOLTS.search(aim)) and "area" not in common:
        action.parts["shots"] = NUMBERS[bolts[1]]
    if slays := _SLAYS.search(text):
        action.other_use = _rider(common | {"kills": True, "up_to": slays[1]})
    action.needs = prerequisite_in(aim)
    return action


def _unavoidable(text: str) -> ReadAction | None:
    """Damage with neither a roll nor a save, such as an aura's."""
    if "take" not in text or not (found := DAMAGE.search(text)):
        return None
    opening = sentence_start(text, found.start())
    lead = text[opening : found.start()]
    if not re.search(r"takes? $", lead) or re.search(r"\b(?:if|touch\w*|hits?|strikes?|diseased?)\b", lead):
        return None
    if re.match(r" (?:for )?(?:every|each|per)\b", text[found.end() :]):
        return None
    condition = prerequisite_in(lead)
    if not (AREA.search(lead) or (condition and lead.startswith("one "))):
        return None
    area = {} if lead.startswith("one ") else area_in(lead)
    if area and "targets" not in area:
        area = area_in(text[: found.start()])
    return ReadAction({"damage": damage_from(found)} | area, needs=condition)


def _holding(text: str) -> ReadAction | None:
    """It engulfs or pins someone with no roll, and they can break free."""
    if "dc" not in text:
        return None
    effects = read_effects(_ONCE_HELD.sub("", text), has_save=False)
    if "escape" not in effects.lasting:
        return None
    return ReadAction(
        effects.parts,
        gives_more=effects.gives_more or "attack hits" in text,
        needs=prerequisite_in(text.partition(". ")[0]) or "held",
    )


def _helpful(text: str, name: str) -> ReadAction | None:
    parts: Parts = {}
    if (healing := _HEALING.search(text)) and "damage" not in text:
        parts["heals"] = amount(healing)
    if temporary := _TEMPORARY.search(text):
        parts["temp"] = amount(temporary)
    if (ward := _WARD.search(text)) and (lasts := duration_in(text)):
        parts |= {"gives": name, "changes": {"defense": int(ward[1] or ward[2])}, "lasts": lasts}
    if not parts or is_conditional(text):
        return None
    is_for_others = re.search(r"\b(?:targets?|creatures?|ally|allies)\b", text)
    return ReadAction(parts | {"on": "friends" if is_for_others else "self"})


def read_extra(text: str) -> list[Parts]:
    """Returns the riders that a trait such as Charge or Sneak Attack gives, each to be added to a hit."""
    save, riders = find_save(text), []
    if (found := DAMAGE.search(text[: save.start()] if save else text)) and "extra" in text[: found.end()]:
        riders.append({"name": "", "damage": as_a_sum([found])})
    effects = read_effects(text[save.end() :], has_save=True) if save else Effects()
    if save and effects.parts:
        rider = _rider(effects.parts | save_parts(save))
        riders.append(rider if riders else rider | {"name": ""})
    return riders
