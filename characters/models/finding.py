"""Ways to find a campaign's characters, as in `campaign.characters.living()`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from django.db.models import BigIntegerField, Q, QuerySet

from campaign.models import Campaign, Member, NotRetiredManager
from characters.models.loading import with_sheets
from characters.models.secret_names import IS_SECRET
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Status
from engine.text.words import repeated

if TYPE_CHECKING:
    from characters.models.character import Character


# `Character.in_the_party`, as a filter.
IN_THE_PARTY = Q(role=Role.HERO, hidden=False)


class CharacterQuerySet(QuerySet["Character"]):
    def roster(self) -> Self:
        return self.filter(home=None)

    def roster_and_creatures_of(self, chapter_id: int | None) -> Self:
        return self.filter(Q(home=None) | Q(home_id=chapter_id))

    def alive(self) -> Self:
        return self.exclude(status=Status.DEAD)

    def holding(self) -> Self:
        """Those who have an attack that waits for saves."""
        return self.filter(details__held__has_key="id")

    def unclaimed(self) -> Self:
        """The living heroes whom nobody plays yet."""
        return self.filter(IN_THE_PARTY, player__user=None).alive()

    def among(self, ids: Iterable[int]) -> Self:
        # An address can hold a number that no column can, which SQLite refuses in a list.
        return self.filter(pk__in=[pk for pk in ids if abs(pk) <= BigIntegerField.MAX_BIGINT])

    def names(self, home_id: int | None = None) -> list[str]:
        """Returns those in the roster, and those of one fight's own creatures."""
        return list(self.roster_and_creatures_of(home_id).values_list("name", flat=True))

    def require_free(self, names: Iterable[str], *, by: Member | None, home_id: int | None = None) -> None:
        # A refusal would tell a player of a character who is being kept from them.
        taken = self.exclude(IS_SECRET).names() if by and not by.is_gm else self.names(home_id)
        if name := repeated(names, taken):
            raise Refusal(f"This campaign has a character called {name} already.", field="name")

    def with_sheets(self) -> list["Character"]:
        """They must all be of one campaign."""
        characters = list(self)
        return with_sheets(characters[0].campaign, characters) if characters else []

    def living(self) -> list["Character"]:
        """Returns those of the roster who are alive and more than a name, heroes first."""
        alive = self.roster().alive().with_sheets()
        return sorted((each for each in alive if not each.sheet.name_only), key=lambda each: not each.is_hero)


CharacterManager = NotRetiredManager.from_queryset(CharacterQuerySet)


def heroes_with_phones(campaign: Campaign) -> set[int]:
    """Returns the ids of those whose players can answer a roll."""
    if campaign.read_only:
        return set()
    return set(campaign.characters.filter(IN_THE_PARTY, player__is_gm=False).values_list("pk", flat=True))
