"""Tells whether words that the GM typed, such as the source of a hit, name someone who is kept from the players."""

import re
from collections.abc import Iterable

from django.db.models import BooleanField, ExpressionWrapper, Q

from campaign.models import Campaign
from campaign.search_words import as_typed
from engine.sheet.sheet import Role
from engine.text.words import plural, without_mark
from web.live.cache import once_per_version

# `Character.is_secret`, as a filter.
IS_SECRET = Q(hidden=True) | (Q(met=False) & ~Q(role=Role.HERO))

# Chinese and Japanese put no spaces between words, so there each sign counts as one.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")

Words = tuple[str, ...]


class SecretNames:
    """`text in names` says whether the text has one of them. What also names someone known gives nobody away."""

    def __init__(self, cast: Iterable[tuple[str, str, bool]]) -> None:
        """Takes each character's name and role, and whether they are secret."""
        secret: set[Words] = set()
        known: set[Words] = set()
        for name, role, is_secret in cast:
            (secret if is_secret else known).update(_ways_to_call(name, role))
        self._known, self._secret = known, secret - known - {()}
        self._lengths = set(map(len, self._secret))

    def __contains__(self, text: object) -> bool:
        words = _words(str(text))
        runs = (words[start : start + length] for length in self._lengths for start in range(len(words)))
        return words not in self._known and any(run in self._secret for run in runs)


@once_per_version
def secret_names(campaign: Campaign) -> SecretNames:
    cast = campaign.characters(manager="with_retired").order_by()
    return SecretNames(cast.values_list("name", "role", ExpressionWrapper(IS_SECRET, BooleanField())).distinct())


def _ways_to_call(name: str, role: str) -> Iterable[Words]:
    """Wolf 2 is also a wolf, and one of the wolves. Count Varga is also the count, and Varga."""
    kind = without_mark(name)
    ways = [name, kind, plural(kind)]
    if role in (Role.HERO, Role.VILLAIN):
        ways += [word for word in _WORD.findall(kind) if word[0].isupper() and len(word) > 2 and word != "The"]
    return map(_words, ways)


def _words(text: str) -> Words:
    return tuple(_WORD.findall(as_typed(text)))
