"""What one viewer may press: the hit bar, and the buttons for what the ruleset offers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from campaign.viewers import Viewer
from characters.cards.card import Button
from characters.cards.helpers import Helpers
from characters.models import Character
from engine.action import Action
from engine.common_fields import SOURCE
from engine.display import Offer
from engine.fields import Field, Kind, players_fields
from engine.sheet.sheet import Sheet


class Controls:
    """Any of `present` whom the viewer controls may be offered as a helper."""

    def __init__(self, viewer: Viewer, present: Sequence[Character] = ()) -> None:
        self.viewer = viewer
        self.ruleset = viewer.campaign.ruleset
        self.rule_context = viewer.campaign.rule_context
        self.helpers = Helpers(viewer, present)

    @cached_property
    def hit_url(self) -> str:
        return reverse("hit", args=[self.viewer.campaign_id])

    @cached_property
    def stabilize_url(self) -> str:
        return reverse("stabilize", args=[self.viewer.campaign_id])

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
    def rare_hit_fields(self) -> tuple[Field, ...]:
        """Those that the hit bar folds away."""
        return tuple(field for field in self.hit_fields if field.more or field.name == SOURCE.name)

    @cached_property
    def usual_hit_fields(self) -> tuple[Field, ...]:
        return tuple(field for field in self.hit_fields if field not in self.rare_hit_fields)

    @cached_property
    def party_actions(self) -> list[Action]:
        """What the GM can do to the whole party with one click."""
        return [action for action in self.ruleset.actions if action.several and not action.fields]

    @cached_property
    def suggestions(self) -> dict[str, set[str]]:
        """Names already in play, such as illusions, for the text fields of a hit to offer."""
        names: dict[str, set[str]] = {field.name: set() for field in self.hit_fields if field.kind is Kind.TEXT}
        for sheet in self.helpers.all if names else ():
            for offer in self.ruleset.display.offers(sheet, self.rule_context, ()):
                for name in names.keys() & offer.fixed.keys():
                    names[name].add(offer.fixed[name])
        return names

    def offers(self, character: Character, helpers: Sequence[Sheet]) -> Iterator[Offer]:
        own = character.is_controlled_by(self.viewer)
        for offer in self.ruleset.all_offers(character.sheet, self.rule_context, helpers):
            action = self.ruleset.action(offer.action)
            if (own or action.actor_field) and (self.viewer.is_gm or not action.gm_only):
                yield offer

    def button(self, offer: Offer, character: Character, helpers: Sequence[Sheet]) -> Button:
        action = self.ruleset.action(offer.action)
        label, name = offer.label or action.label, character.name
        return Button(
            action=action.name,
            label=label,
            name=f"{label} {name}" if action.actor_field else f"{label}: {name}",
            urgent=offer.urgent,
            asks=any(field.name not in offer.fixed for field in action.fields),
            helps=bool(action.actor_field),
            note=offer.note,
            odds=self._odds(offer, character.sheet, helpers),
            others_could=bool(action.actor_field) and helpers is not self.helpers.all,
            fields=self._allowed(offer.fields),
            fixed=tuple((key, str(value)) for key, value in offer.fixed.items()),
            address=self._address(action, character),
            query=urlencode({"do": action.name, "who": character.pk, **offer.fixed}),
        )

    def _address(self, action: Action, character: Character) -> str:
        if view := {"add_attack": "write-attack", "attacks": "write-attacks"}.get(action.name):
            return reverse(view, args=[self.viewer.campaign_id, character.pk])
        return {"damage": self.hit_url, "stabilize": self.stabilize_url}.get(action.name, self.act_url)

    def offer_of(self, character: Character, action: Action, asked: Mapping[str, object]) -> Offer | None:
        """Returns how this action is offered for the character now, if it is. `asked` tells several offers apart."""
        for offer in self.offers(character, self.helpers.all):
            is_another = any(name in asked and asked[name] != str(value) for name, value in offer.fixed.items())
            if offer.action == action.name and not is_another:
                return offer
        return None

    def rescue_notes(self, character: Character, party: Sequence[Character]) -> list[str]:
        """Returns how things stand for a dying hero, from numbers that the whole party knows."""
        sheets = [each.sheet for each in party]
        offers = [
            offer for offer in self.ruleset.display.offers(character.sheet, self.rule_context, sheets) if offer.note
        ]
        return [text for offer in offers for text in (offer.note, self._odds(offer, character.sheet, sheets)) if text]

    def _odds(self, offer: Offer, sheet: Sheet, helpers: Sequence[Sheet]) -> str:
        defaults = {field.name: field.default for field in offer.fields}
        return self.ruleset.action(offer.action).odds(sheet, self.rule_context, defaults, helpers)

    def _allowed(self, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        return fields if self.viewer.is_gm else players_fields(fields)
