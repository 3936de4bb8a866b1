"""What is done to a campaign's characters together: entering them, the rules' actions, and the passing of time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Actor, Campaign, InPlay, Mention, Recording
from characters.models.scar import Scar
from rulesets.common import effects_lapse, unsettled
from rulesets.fields import DAYS, HOURS, MOST_CHARACTERS, MOST_DAYS
from rulesets.interface import Values
from rulesets.play import Dice, Outcome, Refusal, RestPlan
from rulesets.sheet import Role, Sheet, Status
from rulesets.words import repeated

if TYPE_CHECKING:
    from characters.models.character import Character

# `Character.in_the_party`, as a filter.
IN_THE_PARTY = Q(role=Role.HERO, hidden=False)
# `Character.is_secret`, as a filter.
IS_SECRET = Q(hidden=True) | (Q(met=False) & ~Q(role=Role.HERO))

Rests = list[tuple["Character", Outcome[Any]]]


def with_scars(campaign: Campaign, characters: Iterable["Character"]) -> list["Character"]:
    """Make these ready to give their sheets, in one query for them all."""
    characters = list(characters)
    scars = defaultdict(list)
    for scar in Scar.objects.filter(character__in=[character.pk for character in characters]):
        scars[scar.character_id].append(scar)
    for character in characters:
        character.campaign, character.scar_list = campaign, scars[character.pk]
    return characters


class Party(InPlay["Character"]):
    def roster(self, campaign: Campaign) -> QuerySet["Character"]:
        return self.filter(campaign=campaign, home=None)

    def of(self, campaign: Campaign) -> list["Character"]:
        return with_scars(campaign, self.roster(campaign))

    def living(self, campaign: Campaign) -> list["Character"]:
        """Those of the roster who are alive, heroes first."""
        alive = with_scars(campaign, self.roster(campaign).exclude(status=Status.DEAD))
        return sorted(alive, key=lambda each: not each.is_hero)

    def in_time(self, campaign: Campaign) -> list["Character"]:
        """Everyone for whom time passes: the living of the roster, and of fights that have begun and are not over."""
        fighting = Q(combatants__retired=False, combatants__encounter__state__in=["running", "paused"])
        alive = self.filter(Q(home=None) | fighting, campaign=campaign).exclude(status=Status.DEAD)
        return with_scars(campaign, self.filter(pk__in=alive.values("pk")))

    def these(self, campaign: Campaign, ids: Collection[int]) -> list["Character"]:
        """Each once, in the order given."""
        found = {each.pk: each for each in with_scars(campaign, self.filter(campaign=campaign, pk__in=ids))}
        if found.keys() != set(ids):
            raise Refusal("That character is no longer in the campaign.")
        return [found[pk] for pk in dict.fromkeys(ids)]

    def unclaimed(self, campaign: Campaign) -> QuerySet["Character"]:
        heroes = self.filter(IN_THE_PARTY, campaign=campaign)
        return heroes.exclude(status=Status.DEAD).exclude(player__in=campaign.members.exclude(user=None))

    def retired(self, campaign: Campaign) -> list["Character"]:
        """Those whom the GM retired, and those whose making was undone if they have notes that stand nowhere else."""
        words = ("gm_note", "secrets")
        blank = Q(notes="", gm_note="", secrets="", player=None)
        has_a_past = Exists(Mention.objects.filter(who=OuterRef("pk"), entry__undone=False))
        gone = list(self.model.everyone.filter(Q(has_a_past, home=None) | ~blank, campaign=campaign, retired=True))
        if not any(each.home_id for each in gone):
            return gone
        kept = {*campaign.bestiary.values_list(*words), *campaign.characters.values_list(*words)}
        return [each for each in gone if not each.home_id or each.notes or (each.gm_note, each.secrets) not in kept]

    def names(self, campaign: Campaign, home_id: int | None = None) -> QuerySet["Character", str]:
        """Those in the roster, and those of one fight's own creatures."""
        return self.filter(Q(home=None) | Q(home_id=home_id), campaign=campaign).values_list("name", flat=True)

    def require_free(self, campaign: Campaign, names: Iterable[str], *, by: Actor, home_id: int | None = None) -> None:
        taken: Iterable[str] = self.names(campaign, home_id)
        if by.member and not by.member.is_gm:
            # A refusal would tell a player of a character who is being kept from them.
            taken = self.roster(campaign).exclude(IS_SECRET).values_list("name", flat=True)
        if name := repeated(names, taken):
            raise Refusal(f"This campaign has a character called {name} already.", field="name")

    def require_room(self, campaign: Campaign, more: int) -> None:
        if self.roster(campaign).count() + more > MOST_CHARACTERS:
            raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters: retire some first.")

    def enter(self, campaign: Campaign, values: Values, *, by: Actor, **columns: Any) -> "Character":
        return self.enter_all(campaign, [(campaign.ruleset.new_sheet(values), columns)], by=by)[0]

    def enter_all(
        self, campaign: Campaign, newcomers: Sequence[tuple[Sheet, Values]], *, by: Actor
    ) -> list["Character"]:
        """Sheets, each with values for the character's other columns."""
        with campaign.record(by) as log:
            self.require_room(campaign, len(newcomers))
            self.require_free(campaign, [sheet.name for sheet, _ in newcomers], by=by)
            entered = [log.create(self.model.of(campaign, sheet, **columns)) for sheet, columns in newcomers]
            for character in entered:
                character.tell(log, {"kind": "created"})
        return entered

    def perform(
        self,
        campaign: Campaign,
        name: str,
        targets: Sequence[int],
        values: Values,
        *,
        by: Actor,
        shares: Mapping[int, str] | None = None,
    ) -> None:
        """One of the ruleset's actions, such as "damage" or "stabilize", on one character or several."""
        with campaign.record(by) as log:
            action = campaign.ruleset.action(name)
            characters = {each.pk: each for each in self.these(campaign, targets)}
            helper = None
            if action.helper:
                helper = self.these(campaign, [int(values[action.helper.name])])[0]
                values = {**values, action.helper.name: helper.sheet}
            for outcome in action.play([each.sheet for each in characters.values()], campaign.table, values, shares):
                characters[outcome.sheet.key].apply(log, outcome, helper)

    def wait(self, campaign: Campaign, hours: int, *, by: Actor) -> None:
        with campaign.record(by) as log:
            HOURS.clean(hours)
            waits = [(each, campaign.ruleset.wait(each.sheet, hours)) for each in self._at_ease(campaign)]
            log.tell("wait", hours=hours)
            self._pass(campaign, log, hours, waits)

    def rest(self, campaign: Campaign, days: int | None, plans: Mapping[int, RestPlan], *, by: Actor) -> None:
        """Those with a plan rest, and the others only wait. With no days given, until nobody can mend further."""
        with campaign.record(by) as log:
            days, rests = self.foresee_rest(campaign, days, plans, campaign.table.dice)
            log.tell("rest", days=days)
            self._pass(campaign, log, days * 24, rests)

    def foresee_rest(
        self, campaign: Campaign, days: int | None, plans: Mapping[int, RestPlan], dice: Dice
    ) -> tuple[int, Rests]:
        """How long a rest would last and what it would do, with these dice. It writes nothing."""
        ruleset, table = campaign.ruleset, replace(campaign.table, dice=dice)
        most = MOST_DAYS if days is None else DAYS.clean(days)
        living = self._at_ease(campaign)
        rested = {}
        for each in living:
            if each.pk in plans:
                try:
                    rested[each.pk] = ruleset.rest(each.sheet, table, most, plans[each.pk])
                except Refusal as refusal:
                    raise Refusal(str(refusal), refusal.rule, field=f"{refusal.field}{each.pk}") from None
        if not (days := days or max((used for _, used in rested.values()), default=0)):
            raise Refusal("Nobody who is resting has anything that rest can mend.", "rest")
        return days, [
            (each, rested[each.pk][0] if each.pk in rested else ruleset.wait(each.sheet, days * 24)) for each in living
        ]

    def _at_ease(self, campaign: Campaign) -> list["Character"]:
        if campaign.fighting:
            raise Refusal("An encounter is running: end or pause it first.", "time")
        characters = self.in_time(campaign)
        if who := unsettled(each.sheet for each in characters):
            raise Refusal(f"Time cannot pass while {who}. See to that first, or let a round pass.", "time")
        return characters

    def _pass(self, campaign: Campaign, log: Recording, hours: int, outcomes: Rests) -> None:
        log.change(campaign, hour=campaign.hour + hours)
        for character, outcome in outcomes:
            character.apply(log, outcome.then(effects_lapse(outcome.sheet)))
