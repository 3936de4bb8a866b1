"""A character's conditions and effects, and how long they last, as one viewer may see them."""

from functools import cached_property

from campaign.viewers import Viewer
from characters.cards.card import ConditionCard, EffectCard
from characters.models import IS_SECRET
from characters.models.secret_names import SecretNames, secret_names
from engine.sheet.durations import Lasting, until_in_words
from engine.sheet.effects import next_amount_in_words
from engine.sheet.sheet import Condition, Effect
from engine.sheet.sources import UNKNOWN
from engine.text.words import counted


class LastingCards:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    def condition(self, condition: Condition) -> ConditionCard:
        help = self.viewer.campaign.ruleset.display.condition_help.get(condition.name.casefold(), "")
        return ConditionCard(condition.name, _dotted(condition.name, self._duration(condition)), help)

    def effect(self, effect: Effect) -> EffectCard:
        duration = self._duration(effect)
        each_turn = f"{next_amount_in_words(effect)} {'healing' if effect.heals else 'damage'} a turn"
        growth = f"grows by {effect.grows}" if effect.grows else ""
        details = _dotted(each_turn, growth, f"{duration} left" if effect.turns else duration)
        name = effect.name if self.viewer.is_gm or effect.name not in self._secret_names else UNKNOWN.capitalize()
        return EffectCard(name, _dotted(name, duration), details)

    def _duration(self, lasting: Lasting) -> str:
        """Says nothing of the turn of someone whom the viewer may not know of."""
        until = lasting.until
        if not until:
            return counted(lasting.turns, "turn") if lasting.turns else ""
        if until.key is None:
            return until_in_words(until.moment, "")
        if until.key not in self._known_names:
            return ""
        name = self._known_names[until.key]
        return f"until the end of {name}'s turn" if until.begun else until_in_words(until.moment, name)

    @cached_property
    def _secret_names(self) -> SecretNames:
        return secret_names(self.viewer.campaign)

    @cached_property
    def _known_names(self) -> dict[int, str]:
        everyone = self.viewer.campaign.characters.all()
        return dict((everyone if self.viewer.is_gm else everyone.exclude(IS_SECRET)).values_list("pk", "name"))


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
