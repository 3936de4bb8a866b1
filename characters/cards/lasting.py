"""A character's conditions and effects, and how long they last, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from campaign.viewers import Viewer
from characters.cards.card import ConditionCard, EffectCard
from characters.models import IS_SECRET, Character
from characters.models.secret_names import SecretNames, secret_names
from engine.sheet.change_fields import changes_as_text
from engine.sheet.changes import Changes
from engine.sheet.durations import Lasting, until_in_words
from engine.sheet.effects import next_amount_in_words
from engine.sheet.lasting import Condition, Effect
from engine.sheet.sources import UNKNOWN
from engine.text.words import counted, listed

# A chip counts any more than this, and its help names them.
MOST_RESISTANCES = 2


class LastingCards:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    def conditions(self, bearer: Character) -> tuple[ConditionCard, ...]:
        """Those of one name share a card."""
        by_name: dict[str, list[Condition]] = {}
        for condition in bearer.sheet.conditions:
            by_name.setdefault(condition.name.casefold(), []).append(condition)
        return tuple(self._condition(bearer, causes) for causes in by_name.values())

    def _condition(self, bearer: Character, causes: Sequence[Condition]) -> ConditionCard:
        newest = causes[-1]
        name, changes = newest.name, newest.changes if self.viewer.is_gm or bearer.in_the_party else None
        help = self.viewer.campaign.ruleset.display.condition_help.get(name.casefold(), "")
        terms = self._terms(changes) if changes else []
        if changes and len(changes.resist) > MOST_RESISTANCES:
            help = f"{help} Resists {listed(changes.resist)}.".strip()
        if len(causes) == 1:
            endings = self._endings(bearer, newest)
            how_it_ends = _dotted(*endings, self._duration(newest))
        else:
            endings, how_it_ends = [], self._how_each_ends(bearer, causes)
        if changes and _is_one_bonus(changes):
            name, terms = f"{name} {terms[0].removeprefix('to hit ')}", []
        few_words = endings[:1] or (terms if len(terms) == 1 else [])
        brief = f"{name} ({few_words[0]})" if few_words else name
        return ConditionCard(newest.name, _dotted(name, ", ".join(terms), how_it_ends), brief, help)

    def _how_each_ends(self, bearer: Character, causes: Sequence[Condition]) -> str:
        endings = ([*self._endings(bearer, each, "one"), self._duration(each)] for each in causes)
        words = "; ".join(dict.fromkeys(", ".join(filter(None, each)) or "until ended" for each in endings))
        return f"{len(causes)} causes: {words}"

    def _terms(self, changes: Changes) -> list[str]:
        if len(changes.resist) > MOST_RESISTANCES:
            changes = replace(changes, resist=(f"{len(changes.resist)} types",))
        words = changes_as_text(changes)
        if changes.defense and (field := self.viewer.campaign.ruleset.character_fields_by_name.get("defense")):
            words = words.replace("defense", field.label)
        return words.split(", ")

    def effect(self, bearer: Character, effect: Effect) -> EffectCard:
        duration, endings = self._duration(effect), self._endings(bearer, effect)
        each_turn = f"{next_amount_in_words(effect)} {'healing' if effect.heals else 'damage'} a turn"
        growth = f"grows by {effect.grows}" if effect.grows else ""
        details = _dotted(each_turn, growth, *endings, f"{duration} left" if effect.turns else duration)
        is_known = self.viewer.is_gm or not (effect.secret or effect.name in self._secret_names)
        name = effect.name if is_known else UNKNOWN.capitalize()
        return EffectCard(name, _dotted(name, *endings, duration), details)

    def _endings(self, bearer: Character, lasting: Lasting, what: str = "it") -> list[str]:
        """Players learn a DC only if the save is asked of a hero."""
        endings = []
        if lasting.save_that_ends_it:
            knows_the_dc = self.viewer.is_gm or bearer.is_hero
            endings.append(f"{lasting.save_that_ends_it if knows_the_dc else 'a save'} ends {what}")
        if lasting.damage_ends_it:
            endings.append(f"damage ends {what}")
        return endings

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


def _is_one_bonus(changes: Changes) -> bool:
    """The same to hit and to saves, which a table says as “Blessed +1d4”."""
    return bool(changes.to_hit) and changes == Changes(to_hit=changes.to_hit, saves=changes.to_hit)


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
