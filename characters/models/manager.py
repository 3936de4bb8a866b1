"""What is done to several of a campaign's characters together: finding them, adding them, and acting on them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet

from campaign.models import Campaign, Member, Mention, NotRetiredManager, Recording
from characters.models.scar import Scar
from characters.models.secret_names import IS_SECRET
from characters.models.stored_fight import playing
from engine.checks.settling import roll_check, settle_check
from engine.dice.free_rolls import roll_dice
from engine.fields import Values
from engine.limits import MOST_CHARACTERS
from engine.outcome import Event
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet, Status
from engine.text.words import repeated

if TYPE_CHECKING:
    from characters.models.character import Character

# `Character.in_the_party`, as a filter.
IN_THE_PARTY = Q(role=Role.HERO, hidden=False)


def with_sheets(campaign: Campaign, characters: Iterable["Character"]) -> list["Character"]:
    """Returns these ready to give their sheets, with one query for all their scars.

    Within a recorded action, a character that was read before is returned as the same object.
    """
    characters = list(characters)
    loaded = campaign.recording.loaded if campaign.recording else {}
    if new := {each.pk: each for each in characters if each.pk not in loaded}:
        for character in new.values():
            character.campaign, character.scar_list = campaign, []
        for scar in Scar.objects.filter(character__in=new):
            new[scar.character_id].scar_list.append(scar)
        loaded |= new
    return [loaded[each.pk] for each in characters]


class CharacterManager(NotRetiredManager["Character"]):
    def roster(self, campaign: Campaign) -> QuerySet["Character"]:
        return self.filter(campaign=campaign, home=None)

    def roster_with_sheets(self, campaign: Campaign) -> list["Character"]:
        return with_sheets(campaign, self.roster(campaign))

    def living(self, campaign: Campaign) -> list["Character"]:
        """Returns those of the roster who are alive and more than a name, heroes first."""
        alive = with_sheets(campaign, self.roster(campaign).exclude(status=Status.DEAD))
        return sorted((each for each in alive if not each.sheet.name_only), key=lambda each: not each.is_hero)

    def at_hand(self, campaign: Campaign) -> QuerySet["Character"]:
        """Returns the living of the roster and of the running fight. It includes those who are secret."""
        return self.filter(Q(home=None) | Q(home_id=campaign.chapter_id), campaign=campaign).exclude(status=Status.DEAD)

    def among(self, campaign: Campaign, ids: Collection[int]) -> list["Character"]:
        """Returns those of the campaign that have one of these ids."""
        # An address can hold a number that no column can, which SQLite refuses in a list.
        return list(campaign.characters.filter(pk__in=[pk for pk in ids if abs(pk) <= BigIntegerField.MAX_BIGINT]))

    def load(self, campaign: Campaign, ids: Collection[int]) -> list["Character"]:
        """Returns each once, in the order given, and refuses if one is gone."""
        found = campaign.recording.loaded if campaign.recording else {}
        if missing := set(ids) - found.keys():
            found |= {each.pk: each for each in with_sheets(campaign, self.among(campaign, missing))}
        if any(pk not in found or found[pk].retired for pk in ids):
            raise Refusal("That character is no longer in the campaign.")
        return [found[pk] for pk in dict.fromkeys(ids)]

    def load_one(self, campaign: Campaign, pk: int) -> "Character":
        return self.load(campaign, [pk])[0]

    def unclaimed(self, campaign: Campaign) -> QuerySet["Character"]:
        heroes = self.filter(IN_THE_PARTY, campaign=campaign)
        return heroes.exclude(status=Status.DEAD).exclude(player__in=campaign.members.exclude(user=None))

    def retired(self, campaign: Campaign) -> list["Character"]:
        """Returns those whom the GM retired, and those whose making was undone if nothing else has their notes."""
        words = ("gm_note", "secrets")
        blank = Q(notes="", facts="", secret_facts="", gm_note="", secrets="", portrait_version="", player=None)
        has_a_past = Exists(Mention.objects.filter(who=OuterRef("pk"), entry__undone=False))
        retired = self.model.with_retired.filter(campaign=campaign, retired=True, deleted=False)
        gone = list(retired.filter(Q(has_a_past, home=None) | ~blank))
        if not any(each.home_id for each in gone):
            return gone
        kept = {*campaign.bestiary.values_list(*words), *campaign.characters.values_list(*words)}
        return [each for each in gone if not each.home_id or each.notes or (each.gm_note, each.secrets) not in kept]

    def names(self, campaign: Campaign, home_id: int | None = None) -> QuerySet["Character", str]:
        """Returns those in the roster, and those of one fight's own creatures."""
        return self.filter(Q(home=None) | Q(home_id=home_id), campaign=campaign).values_list("name", flat=True)

    def require_free(
        self, campaign: Campaign, names: Iterable[str], *, by: Member | None, home_id: int | None = None
    ) -> None:
        taken: Iterable[str] = self.names(campaign, home_id)
        if by and not by.is_gm:
            # A refusal would tell a player of a character who is being kept from them.
            taken = self.roster(campaign).exclude(IS_SECRET).values_list("name", flat=True)
        if name := repeated(names, taken):
            raise Refusal(f"This campaign has a character called {name} already.", field="name")

    def require_room(self, campaign: Campaign, more: int) -> None:
        if self.roster(campaign).count() + more > MOST_CHARACTERS:
            raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters: retire some first.")

    def add_one(self, campaign: Campaign, values: Values, *, by: Member | None, **columns: Any) -> "Character":
        return self.add_all(campaign, [(campaign.ruleset.new_sheet(values), columns)], by=by)[0]

    def add_all(
        self, campaign: Campaign, newcomers: Sequence[tuple[Sheet, Values]], *, by: Member | None
    ) -> list["Character"]:
        """Takes sheets, each with values for the character's other columns."""
        with campaign.record(by) as log:
            self.require_room(campaign, len(newcomers))
            self.require_free(campaign, [sheet.name for sheet, _ in newcomers], by=by)
            rows = [self.model.from_sheet(campaign, sheet, **columns) for sheet, columns in newcomers]
            added = log.create_all(rows)
            for character in added:
                character.add_event(log, {"kind": "created"})
        return added

    def roll_dice(self, by: Member, text: str, purpose: str, *, secret: bool, as_id: int | None = None) -> None:
        """Rolls any dice into the log, as one of the characters or else in the member's own name."""
        campaign = by.campaign
        with campaign.record(by) as log:
            event: Event = roll_dice(text, purpose, campaign.rule_context.dice) | {"secret": secret}
            if as_id:
                self.load_one(campaign, as_id).add_event(log, event)
            else:
                log.add_event(**event, roller=by.name)

    def settle_check(
        self, campaign: Campaign, asked: Mapping[int, int], *, deal: bool, total: str = "", by: Member | None
    ) -> None:
        """Closes a check, and with `deal` deals its damage. `asked` has its id on each one's sheet, by theirs."""
        with playing(campaign, asked, by) as stored:
            stored.store(settle_check(stored.fight, asked, deal=deal, total=total))

    def roll_check(self, campaign: Campaign, asked: Mapping[int, int], *, by: Member | None) -> None:
        with playing(campaign, asked, by) as stored:
            stored.store(roll_check(stored.fight, asked))

    def fit_to_ruleset(self, campaign: Campaign, log: Recording) -> None:
        """After a move between a game's rulesets, makes each sheet agree with the new one."""
        ruleset, rule_context = campaign.ruleset, campaign.rule_context
        for character in with_sheets(campaign, self.model.with_retired.filter(campaign=campaign)):
            outcome = ruleset.correct(character.sheet, rule_context, {})
            if outcome.sheet != character.sheet:
                character.store(log, outcome)
