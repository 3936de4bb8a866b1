"""Tells whether what was not read would change a fight."""

import re
from collections.abc import Iterable

from engine.bestiary.book_dice import dice_in
from rulesets.fifth.bestiary.actions.wording import DAMAGE, Parts

_IN_A_FIGHT = re.compile(
    r"\b(?:damage|hit points?|attacks?|saving throws?|saves?|ac|invisible|summons?|calls|reactions?|initiative"
    r"|prone|grappled|restrained|charmed|frightened|exhaustion|spells? of|casts?)\b"
)
_OUTSIDE_A_FIGHT = re.compile(
    r"shapechange|change shape|shape-shift|restoration|rejuvenation|incorporeal|siege monster|^swarm$|regional"
    r"|false appearance|flyby|^variant|illusory appearance|demise|spirit jar|^etherealness|forbiddance|ignited illum"
    r"|^sure-footed|running water|stake to the heart|^sunlight$|hyper|^vampire weakness|^agile$|^nimble|^inscrutable"
)
_COUNTED_ALREADY = re.compile(r"included (?:in|below)|attacks are magical")
# What an attack can say and no part of one holds.
_BEYOND_AN_ATTACK = re.compile(
    r"exhaustion|swallow|engulf|attaches|score (?:is reduced|decreases)|regains? [^.]{0,30}hit points"
    r"|drops? to 0|possessed|burning|subtracts|penalty|vulnerable to|can grapple the"
    r"|more than one attack|a bonus action|'s control"
)
_ANOTHER_GRIP = re.compile(r",? or [^.]{0,50}(?:two hands|two-handed)")


def changes_a_fight(name: str, text: str) -> bool:
    if _OUTSIDE_A_FIGHT.search(name.lower()) or _COUNTED_ALREADY.search(text):
        return False
    return bool(_IN_A_FIGHT.search(text.replace("opportunity attack", "")))


def does_more(text: str, attacks: Iterable[Parts]) -> bool:
    """Whether the text has damage or an effect that these attacks, which were read from it, do not."""
    sums = " ".join(f"{each.get('damage', '')} {each.get('heals', '')}" for each in attacks)
    if text.count("damage") > bool(sums.strip()):
        written = " ".join(found[0] for found in DAMAGE.finditer(_ANOTHER_GRIP.sub("", text)))
        if set(dice_in(written)) - set(dice_in(sums)):
            return True
    beyond = (found[0] for found in _BEYOND_AN_ATTACK.finditer(text.removeprefix("as a bonus action")))
    return any(not (each.startswith("regain") and "damage" not in text) for each in beyond)
