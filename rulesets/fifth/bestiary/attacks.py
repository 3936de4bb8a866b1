"""Makes attacks of a stat block's actions."""

import re
from collections.abc import Sequence
from typing import Any

from engine.attacks.attack import MOST_ATTACKS
from engine.bestiary.bestiary import unread
from engine.bestiary.book_dice import DICE
from rulesets.fifth.bestiary.features import Feature
from rulesets.fifth.bestiary.multiattack import times_of
from rulesets.fifth.health.harm import DAMAGE_TYPES

_TYPE = "|".join(DAMAGE_TYPES)
_AMOUNT = rf"\b(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|\d{{1,4}})(?: \(\d{{1,4}}\))?)"
_DAMAGE = re.compile(
    rf"{_AMOUNT} ?(?:points of )?(?:(?:magical )?(?P<type>{_TYPE})\b(?:,? (?:or )?(?:{_TYPE})\b){{0,6}}(?: damage)?"
    r"|(?:damage|dmg)(?!: \d))"
)
# Dice that follow the roll to hit are its damage, even with no word to say so.
_UNTYPED = re.compile(
    rf"(?:\bhit[:,.]?|[,;]|\bdamage:?) (?=(?:\d{{1,4}} ?\( ?)?\d{{0,3}}d\d){_AMOUNT}(?P<type>)(?=[.,;]|$| plus)"
)
_HEALING = re.compile(rf"regains {_AMOUNT} hit points")
_IS_ATTACK = re.compile(
    r"(?:melee|ranged)(?: weapon| spell)? attack(?: roll)? ?:|^.{0,40}\d to hit|to hit: [+-]|^\+\d+,"
)
_BONUS = re.compile(r"(?:attack(?: roll)?|to hit(?=: [+-])) ?: ?([+-]? ?\d{1,3})\b|([+-] ?\d{1,3})(?: to hit|,)")
_ABILITY = r"\b(strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)"
_SAVE = re.compile(
    rf"dc ?(\d{{1,3}}) {_ABILITY} (?:or \w+ )?sav|{_ABILITY} sav(?:e|ing throw)[:,]? ?\(?dc ?(\d{{1,3}})"
)
_AREA = re.compile(r"\b(?:(?:each|any|every|all) (?:\w+ )?(?:creatures?|enemy|target)|cone|line|radius|emanation)\b")
_HALF = re.compile(r"half (?:on a|as much|damage|the damage|the \w+ damage)")
_MAGIC_WEAPONS = re.compile(r"attacks are magical")
# An action's numbers come early, and what follows is what else it does.
_READ = 1_000


def read_attacks(features: Sequence[Feature]) -> tuple[list[dict[str, Any]], list[str]]:
    """Returns the parts of each attack, and doubts about the actions that harm and were not read."""
    has_headings = any(each.section == "actions" for each in features)
    is_magical = any(_MAGIC_WEAPONS.search(each.text) for each in features)
    attacks: list[dict[str, Any]] = []
    ordinary: list[dict[str, Any]] = []
    doubts, other_names = [], []
    multiattack = ""
    shared_limit: dict[str, int] = {}
    for feature in features:
        name, text = feature.name.partition("(")[0].strip(), feature.text[:_READ].lower()
        comes_first = feature.section.removeprefix("special ") in ("", "traits")
        is_trait = has_headings and comes_first
        is_action = feature.section == "actions" or (comes_first and not has_headings)
        if re.fullmatch("multi-? ?attacks?", name.lower()):
            multiattack = multiattack or text
            continue
        if not name and (_IS_ATTACK.search(text) or (feature.section == "actions" and _parts(text))):
            doubts.append(unread(feature.text))
        if not name or (is_trait and not _IS_ATTACK.match(text)):
            continue
        limit = _limit(feature.name.lower()) or _limit(_opening_remark(text))
        # The breaths that follow "Breath Weapons (Recharge 5-6)" have no recharge of their own.
        if not limit and name.lower().endswith("breath"):
            limit = shared_limit
        else:
            shared_limit = limit
        if not (parts := _parts(text)):
            other_names.append(name)
            if _IS_ATTACK.search(text) or any(found["dice"] for found in _DAMAGE.finditer(text)):
                doubts.append(unread(name))
            continue
        if len(re.findall(r"\d to hit|attack roll: ", text)) > 1 and len(re.findall(r"\bhit:", text)) > 1:
            doubts.append(f"“{name:.60}” has a second attack in its text, which was not read.")
        if harms_after_a_save(text):
            doubts.append(f"“{name:.60}” does more damage after a saving throw, which is not part of the attack.")
        if limit and "damage" in parts and not is_action:
            # An attack with a limit takes the whole turn whenever it is ready.
            limit = {}
            doubts.append(
                f"“{name:.60}” is not an action, so it is a spare attack: "
                "the forecast does not play it, and its uses or recharge are not counted."
            )
        attack = {"name": name, "times": 0, **parts, **limit}
        if is_magical and "bonus" in parts:
            attack["magical"] = True
        attacks.append(attack)
        if not limit and "damage" in parts and is_action:
            ordinary.append(attack)
        else:
            other_names.append(name)
    ordinary.sort(key=lambda attack: "bonus" not in attack)
    times = times_of(
        multiattack, ordinary[:MOST_ATTACKS], other_names[:MOST_ATTACKS], " ".join(each.text for each in features)
    )
    if multiattack and not times:
        doubts.append("Its Multiattack was not understood, so it attacks once a turn.")
    elif re.search(r"\bhits?\b[^.]{0,80} can make", multiattack):
        doubts.append("The attack that its Multiattack allows only after a hit is not counted.")
    for index, attack in enumerate(ordinary):
        attack["times"] = times.get(index, 0) if times else int(index == 0)
    return attacks, doubts


def harms_after_a_save(text: str) -> bool:
    """Whether it is a roll to hit with dice of damage that hang on a save, as a spider's poison does."""
    text = text[:_READ].lower()
    first = _DAMAGE.search(text)
    save = re.search(r"saving throw|\bsave\b", text)
    if not (first and save and _IS_ATTACK.search(text)):
        return False
    return any("d" in _amount(found) for found in _DAMAGE.finditer(text, max(first.end(), save.end())))


def _opening_remark(text: str) -> str:
    """A limit can come after the name's full stop."""
    found = re.match(r"\([^()]{1,100}\)|recharge[^.]{1,60}|\d{1,2} ?/ ?day", text)
    return f"({found[0]}" if found else ""


def _limit(name: str) -> dict[str, int]:
    if found := re.search(
        r"recharges?:? (?:on )?(?:a )?(?:roll of )?\(?([1-6])\b(?! ?/| (?:short|long|rest|day))", name
    ):
        return {"recharge": int(found[1])}
    period = r"(?:day|encounter|(?:short |long |short or long )?rest|[sl]r)\b"
    if found := re.search(
        rf"(\d{{1,2}}|once|twice)(?:x| times| uses?)?(?: ?/ ?| per | a ){period}|(\d{{1,2}}) uses?\b", name
    ):
        count = found[1] or found[2]
        return {"uses": {"once": 1, "twice": 2}.get(count) or int(count)}
    return {"uses": 1} if re.search(r"recharges? after|\(.*\b(?:recharges?|rest|daily)\b", name) else {}


def _parts(text: str) -> dict[str, Any]:
    if _IS_ATTACK.search(text):
        return _rolled_to_hit(text)
    if save := _SAVE.search(text):
        return _saved_against(text, save)
    if (healing := _HEALING.search(text)) and "damage" not in text:
        return {"heals": _amount(healing)}
    return {}


def _rolled_to_hit(text: str) -> dict[str, Any]:
    bonus, first = _BONUS.search(text), _DAMAGE.search(text) or _UNTYPED.search(text)
    # Damage that comes only with a failed save, or on a later turn, is not the hit's.
    if not bonus or not first or re.search(r"saving throw|\buntil\b|escape dc", text[: first.start()]):
        return {}
    return {
        "bonus": int((bonus[1] or bonus[2]).replace(" ", "")),
        "damage": _damage(text, first),
        "ranged": "ranged" in text[: bonus.end()] and "melee" not in text[: bonus.end()],
        "magical": "spell attack" in text[: bonus.end()],
    }


def _saved_against(text: str, save: re.Match[str]) -> dict[str, Any]:
    first = _DAMAGE.search(text, save.end())
    if not first or re.match(r" at the (?:start|end) of", text[first.end() :]):
        return {}
    return {
        "save": (save[2] or save[3])[:3],
        "dc": int(save[1] or save[4]),
        "damage": _damage(text, first),
        "half": bool(_HALF.search(text, first.end())),
        "area": bool(_AREA.search(text, 0, first.start())),
    }


def _damage(text: str, first: re.Match[str]) -> str:
    """Returns the first damage, with what the same sentence adds to it whatever happens."""
    rest = re.split(r"\.|saving throw|, and (?:the|if|it)\b", text[first.end() :], maxsplit=1)[0]
    parts = [first]
    for found in _DAMAGE.finditer(rest):
        is_added = rest[: found.start()].endswith(("plus ", "and "))
        if is_added and not re.match(r" (?:if|while|when|against|to|at the)\b", rest[found.end() :]):
            parts.append(found)
    return " + ".join(f"{_amount(part)} {part['type'] or ''}".strip() for part in parts)


def _amount(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"]).replace(" ", "")
