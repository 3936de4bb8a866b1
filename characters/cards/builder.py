"""Turns characters into frozen cards for one viewer. What is not on the card cannot reach that viewer's page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from campaign.links import standing_link
from campaign.models import EnemyHealth, Member
from characters.cards.health import Health, as_it_stands, bare_health, health
from characters.models import IS_SECRET, Character
from characters.models.secret_names import SecretNames, secret_names
from engine.action import Action
from engine.display import Offer, Summary
from engine.fields import Field, Kind, players_fields
from engine.sheet.durations import Lasting, until_in_words
from engine.sheet.effects import next_amount_in_words
from engine.sheet.sheet import Condition, Effect, Sheet, Status
from engine.sheet.sources import UNKNOWN
from engine.text.words import counted

# Once a page would list more helpers than this in all, each row lists only so many.
MOST_OPTIONS = 50
MOST_HELPERS = 16


@dataclass(frozen=True)
class Button:
    action: str
    label: str
    name: str  # for those who hear the page
    urgent: bool
    asks: bool
    helps: bool
    # There are more helpers than its fields list.
    others_could: bool
    note: str
    odds: str
    fields: tuple[Field, ...]
    fixed: tuple[tuple[str, str], ...]
    query: str
    url: str

    @property
    def has_die(self) -> bool:
        return any(field.kind is Kind.DIE for field in self.fields)

    @property
    def has_more(self) -> bool:
        return any(field.more for field in self.fields)


@dataclass(frozen=True)
class ConditionCard:
    name: str
    label: str
    # What it does, if the game says.
    help: str


@dataclass(frozen=True)
class EffectCard:
    name: str
    label: str
    # What it does each turn, and for how long.
    details: str


@dataclass(frozen=True, kw_only=True)
class Card:
    id: int
    name: str
    status: str
    status_words: str
    role: str = ""
    url: str = ""
    portrait: str = ""
    name_only: bool = False
    word: str = ""
    health: Health | None = None
    summary: Summary | None = None
    # The game's name for it, and its value.
    defense: tuple[str, int] | None = None
    effects: tuple[EffectCard, ...] = ()
    conditions: tuple[ConditionCard, ...] = ()
    owes: str = ""
    actions: frozenset[str] = frozenset()
    buttons: tuple[Button, ...] = ()
    hidden: bool = False
    ally: bool = False
    # The GM can reveal them: the party has not met them, and they are not one fight's own.
    unmet: bool = False
    spawned: bool = False
    gm_note: str = ""

    @property
    def name_parts(self) -> list[str]:
        """Apart from its number or letter, which must still show when a long name is cut short."""
        return re.split(r"(?= (?:[0-9]+|[A-Z]{1,2})$)", self.name)

    @property
    def is_conscious(self) -> bool:
        return self.status in (Status.STANDING, Status.VULNERABLE)

    @property
    def is_unremarkable(self) -> bool:
        """Whether there is nothing to show but their name."""
        return self.status == Status.STANDING and not (self.health or self.conditions) and self.word in ("", "Unhurt")

    @property
    def explained_conditions(self) -> list[ConditionCard]:
        return [condition for condition in self.conditions if condition.help]

    @cached_property
    def urgent(self) -> tuple[Button, ...]:
        return tuple(button for button in self.buttons if button.urgent)


class CardBuilder:
    """Builds one viewer's cards. Any of `present` that the viewer controls may be offered as a helper."""

    def __init__(self, viewer: Member, present: Sequence[Character]) -> None:
        self.viewer = viewer
        self.ruleset = viewer.campaign.ruleset
        self.rule_context = viewer.campaign.rule_context
        self.helpers = [each.sheet for each in present if each.is_controlled_by(viewer)]
        # For the party, and for its enemies.
        self._best_helpers: dict[bool, list[Sheet]] = {}

    @cached_property
    def act_url(self) -> str:
        return reverse("act", args=[self.viewer.campaign_id])

    @cached_property
    def preview_url(self) -> str:
        return reverse("preview", args=[self.viewer.campaign_id])

    @cached_property
    def hit_fields(self) -> tuple[Field, ...]:
        """The options of a hit, beside its amount."""
        return self._allowed(self.ruleset.action("damage").fields[1:])

    @cached_property
    def party_actions(self) -> list[Action]:
        """What the GM can do to the whole party with one click."""
        return [action for action in self.ruleset.actions if action.several and not action.fields]

    @cached_property
    def suggestions(self) -> dict[str, set[str]]:
        """Names already in play, such as illusions, for the text fields of a hit to offer."""
        names: dict[str, set[str]] = {field.name: set() for field in self.hit_fields if field.kind is Kind.TEXT}
        for sheet in self.helpers if names else ():
            for offer in self.ruleset.display.offers(sheet, self.rule_context, ()):
                for name in names.keys() & offer.fixed.keys():
                    names[name].add(offer.fixed[name])
        return names

    def card(self, character: Character, *, whole: bool = False) -> Card:
        """Only a whole card has the buttons that are not urgent."""
        sheet, is_gm = character.sheet, self.viewer.is_gm
        words = self.ruleset.display.status_words[sheet.status]
        conditions = tuple(map(self._condition, sheet.conditions))
        card = Card(
            id=character.pk,
            name=sheet.name,
            portrait=portrait_url(self.viewer, character),
            status=sheet.status.value,
            status_words=words,
            conditions=conditions,
        )
        if not is_gm and not character.in_the_party:
            return self._enemy(card, as_it_stands(sheet, self.ruleset))
        card = replace(
            card,
            role="" if character.is_hero else sheet.role.label,
            url=character.get_absolute_url(),
            hidden=character.hidden,
            unmet=character.is_unmet and not character.home_id,
            gm_note=character.gm_note if is_gm else "",
        )
        if sheet.name_only:
            return replace(card, name_only=True)
        helpers = self._helpers_to_list(sheet)
        summary, offers = self.ruleset.display.summary(sheet, self.rule_context), list(self._offers(character, helpers))
        # A check is answered where its results gather, and not on the row.
        shown = [offer for offer in offers if whole or (offer.urgent and offer.action != "check")]
        return replace(
            card,
            health=health(as_it_stands(sheet, self.ruleset), summary),
            summary=summary if is_gm else replace(summary, secrets=()),
            defense=self._defense(sheet),
            effects=tuple(map(self._effect, sheet.effects)),
            owes=sheet.roll_name(sheet.owed[0]) if sheet.owed else "",
            actions=frozenset(offer.action for offer in offers),
            buttons=tuple(self._button(offer, character, helpers) for offer in shown),
            ally=sheet.ally and not character.is_hero,
            spawned=bool(character.home_id),
        )

    def past_card(self, character: Character, status: str, hp: int | None, max_hp: int | None) -> Card:
        """Returns a card of how they once stood, with nothing to press. It leaves out whatever was not recorded."""
        words = self.ruleset.display.status_words[Status(status)] if status else ""
        portrait = portrait_url(self.viewer, character)
        card = Card(id=character.pk, name=character.name, portrait=portrait, status=status, status_words=words)
        numbers_known = self.viewer.is_gm or character.in_the_party
        if numbers_known:
            role = "" if character.is_hero else character.sheet.role.label
            url = "" if character.retired else character.get_absolute_url()
            card = replace(card, role=role, url=url, hidden=character.hidden)
        if not status or hp is None or max_hp is None:
            return card
        sheet = character.sheet.but(status=Status(status), hp=hp, max_hp=max_hp)
        if numbers_known:
            return replace(card, health=bare_health(sheet))
        return self._enemy(card, sheet)

    def rescue_notes(self, character: Character, party: Sequence[Character]) -> list[str]:
        """Returns how things stand for a dying hero, from numbers that the whole party knows."""
        sheets = [each.sheet for each in party]
        offers = [
            offer for offer in self.ruleset.display.offers(character.sheet, self.rule_context, sheets) if offer.note
        ]
        return [text for offer in offers for text in (offer.note, self._odds(offer, character.sheet, sheets)) if text]

    def offer_of(self, character: Character, action: Action, asked: Mapping[str, object]) -> Offer | None:
        """Returns how this action is offered for the character now, if it is. `asked` tells several offers apart."""
        for offer in self._offers(character, self.helpers):
            is_another = any(name in asked and asked[name] != str(value) for name, value in offer.fixed.items())
            if offer.action == action.name and not is_another:
                return offer
        return None

    def button_for(self, character: Character, action: Action) -> Button | None:
        offer = self.offer_of(character, action, {})
        return self._button(offer, character, self.helpers) if offer else None

    def _helpers_to_list(self, sheet: Sheet) -> Sequence[Sheet]:
        """In a crowd each row lists only the best, or a page would grow as the dying times their helpers."""
        if not (sheet.dying and self._is_a_crowd):
            return self.helpers
        if not self._best_helpers.get(sheet.of_the_party):
            # The game puts the best first, and they are much the same for everyone on one side.
            fields = (
                field
                for offer in self.ruleset.display.offers(sheet, self.rule_context, self.helpers)
                for field in offer.fields
            )
            ranked = next((field.choices for field in fields if field.kind is Kind.ACTOR), ())
            best = {key for key, _ in ranked[:MOST_HELPERS]}
            self._best_helpers[sheet.of_the_party] = [each for each in self.helpers if str(each.key) in best]
        return self._best_helpers[sheet.of_the_party]

    @cached_property
    def _is_a_crowd(self) -> bool:
        dying, able = sum(each.dying for each in self.helpers), sum(each.conscious for each in self.helpers)
        return able > MOST_HELPERS and dying * able > MOST_OPTIONS

    def _condition(self, condition: Condition) -> ConditionCard:
        help = self.ruleset.display.condition_help.get(condition.name.casefold(), "")
        return ConditionCard(condition.name, _dotted(condition.name, self._duration(condition)), help)

    def _effect(self, effect: Effect) -> EffectCard:
        duration = self._duration(effect)
        each_turn = f"{next_amount_in_words(effect)} {'healing' if effect.heals else 'damage'} a turn"
        growth = f"grows by {effect.grows}" if effect.grows else ""
        details = _dotted(each_turn, growth, f"{duration} left" if effect.turns else duration)
        name = effect.name if self.viewer.is_gm or effect.name not in self._secret_names else UNKNOWN.capitalize()
        return EffectCard(name, _dotted(name, duration), details)

    @cached_property
    def _secret_names(self) -> SecretNames:
        return secret_names(self.viewer.campaign)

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
    def _known_names(self) -> dict[int, str]:
        everyone = self.viewer.campaign.characters.all()
        return dict((everyone if self.viewer.is_gm else everyone.exclude(IS_SECRET)).values_list("pk", "name"))

    def _defense(self, sheet: Sheet) -> tuple[str, int] | None:
        if sheet.defense is None:
            return None
        return self.ruleset.character_fields_by_name["defense"].label, sheet.defense

    def _odds(self, offer: Offer, sheet: Sheet, helpers: Sequence[Sheet]) -> str:
        defaults = {field.name: field.default for field in offer.fields}
        return self.ruleset.action(offer.action).odds(sheet, self.rule_context, defaults, helpers)

    def _enemy(self, card: Card, sheet: Sheet) -> Card:
        shown = self.viewer.campaign.enemy_health
        if shown == EnemyHealth.NUMBERS:
            return replace(card, health=bare_health(sheet))
        if shown == EnemyHealth.WORDS and sheet.hp > 0 and sheet.conscious:
            hurt = "Hurt" if sheet.hp * 2 > sheet.max_hp else self.ruleset.display.half_hp_word
            return replace(card, word="Unhurt" if sheet.hp == sheet.max_hp else hurt)
        return card

    def _offers(self, character: Character, helpers: Sequence[Sheet]) -> Iterator[Offer]:
        own = character.is_controlled_by(self.viewer)
        for offer in self.ruleset.all_offers(character.sheet, self.rule_context, helpers):
            action = self.ruleset.action(offer.action)
            if (own or action.actor_field) and (self.viewer.is_gm or not action.gm_only):
                yield offer

    def _button(self, offer: Offer, character: Character, helpers: Sequence[Sheet]) -> Button:
        action = self.ruleset.action(offer.action)
        label, name = offer.label or action.label, character.name
        query = urlencode({"do": action.name, "who": character.pk, **offer.fixed})
        return Button(
            action=action.name,
            label=label,
            name=f"{label} {name}" if action.actor_field else f"{label}: {name}",
            urgent=offer.urgent,
            asks=any(field.name not in offer.fixed for field in action.fields),
            helps=bool(action.actor_field),
            note=offer.note,
            odds=self._odds(offer, character.sheet, helpers),
            others_could=bool(action.actor_field) and helpers is not self.helpers,
            fields=self._allowed(offer.fields),
            fixed=tuple((key, str(value)) for key, value in offer.fixed.items()),
            query=query,
            url=f"{self.act_url}?{query}",
        )

    def _allowed(self, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        return fields if self.viewer.is_gm else players_fields(fields)


def portrait_url(viewer: Member, character: Character) -> str:
    if not character.portrait_version:
        return ""
    if viewer.pk is None:
        return f"{standing_link(viewer.campaign, 'screen')}portraits/{character.pk}.webp?v={character.portrait_version}"
    return f"{character.get_absolute_url()}portrait.webp?v={character.portrait_version}"


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
