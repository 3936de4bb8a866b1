"""Reads how often an action can be used."""

import re

from rulesets.fifth.bestiary.actions.wording import Parts

_RECHARGE = re.compile(r"recharges?:? (?:on )?(?:a )?(?:roll of )?\(?([1-6])\b(?! ?/| (?:short|long|rest|day))")
_PERIOD = r"(?:day|week|encounter|(?:short |long |short or long )?rest|[sl]r)\b"
_USES = re.compile(rf"(\d{{1,2}}|once|twice)(?:x| times| uses?)?(?: ?/ ?| per | a ){_PERIOD}|(\d{{1,2}}) uses?\b")
_AFTER_A_REST = re.compile(r"recharges? after|\(.*\b(?:recharges?|rest|daily)\b")
# A limit can come after the name's full stop.
_OPENING_REMARK = re.compile(r"\([^()]{1,100}\)|recharge[^.]{1,60}|\d{1,2} ?/ ?day")


def limit_of(title: str, text: str) -> Parts:
    """Takes a name with its brackets, and the prepared text."""
    remark = _OPENING_REMARK.match(text)
    return _limit(title.lower()) or (_limit(f"({remark[0]}") if remark else {})


def _limit(text: str) -> Parts:
    if found := _RECHARGE.search(text):
        return {"recharge": int(found[1])}
    if found := _USES.search(text):
        count = found[1] or found[2]
        return {"uses": {"once": 1, "twice": 2}.get(count) or int(count)}
    return {"uses": 1} if _AFTER_A_REST.search(text) else {}
