"""Who is in a campaign: adding characters, bringing back the retired, and deleting them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from campaign.models import Campaign, Member, Mention, Recording
from characters.models.character import Character
from characters.models.loading import with_sheets
from characters.models.portrait import Portrait
from characters.models.scar import Scar
from engine.fields import Values
from engine.limits import MOST_CHARACTERS
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet

_TEXTS = ("notes", "facts", "secret_facts", "gm_note", "secrets", "epitaph", "portrait_version")


class CampaignRoster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def add_one(self, values: Values, *, by: Member | None, **columns: Any) -> Character:
        return self.add_all([(self.campaign.ruleset.new_sheet(values), columns)], by=by)[0]

    def add_all(self, newcomers: Sequence[tuple[Sheet, Values]], *, by: Member | None) -> list[Character]:
        """Takes sheets, each with values for the character's other columns."""
        with self.campaign.record(by) as log:
            self.require_room(len(newcomers))
            self.campaign.characters.require_free([sheet.name for sheet, _ in newcomers], by=by)
            rows = [Character.from_sheet(self.campaign, sheet, **columns) for sheet, columns in newcomers]
            added = log.create_all(rows)
            for character in added:
                character.add_event(log, {"kind": "created"})
        return added

    def add_ready_made(self, names: Sequence[str], details: Values, *, by: Member | None) -> list[Character]:
        """Adds these of the game's typical party."""
        ruleset = self.campaign.ruleset
        if not (ruleset.ready_made and names):
            raise Refusal("Choose at least one hero.")
        with self.campaign.record(by):
            heroes = ruleset.ready_made.party_values(names, details, self.campaign.characters.names())
            return self.add_all([(ruleset.new_sheet(values), {}) for values in heroes], by=by)

    def require_room(self, more: int) -> None:
        if self.campaign.characters.roster().count() + more > MOST_CHARACTERS:
            raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters: retire some first.")

    def retired(self) -> list[Character]:
        """Returns those whom the GM retired, and those whose making was undone if nothing else has their notes."""
        words = ("gm_note", "secrets")
        blank = Q(notes="", facts="", secret_facts="", gm_note="", secrets="", portrait_version="", player=None)
        has_a_past = Exists(Mention.objects.filter(who=OuterRef("pk"), entry__undone=False))
        retired = Character.with_retired.filter(campaign=self.campaign, retired=True, deleted=False)
        gone = list(retired.filter(Q(has_a_past, home=None) | ~blank))
        if not any(each.home_id for each in gone):
            return gone
        kept = {*self.campaign.bestiary.values_list(*words), *self.campaign.characters.values_list(*words)}
        return [each for each in gone if not each.home_id or each.notes or (each.gm_note, each.secrets) not in kept]

    def bring_back(self, character: Character, *, by: Member | None) -> None:
        """Returns them to the roster, even if they were spawned for a fight."""
        with self.campaign.record(by) as log:
            current = Character.with_retired.get(pk=character.pk)
            if current.deleted:
                raise Refusal(f"{current} has been deleted for good.")
            if not current.retired:
                raise Refusal(f"{current} is not retired.")
            self.require_room(1)
            self.campaign.characters.require_free([current.name], by=by)
            log.change(current, retired=False, home_id=None)
            current.add_event(log, {"kind": "retired", "retired": False})

    @staticmethod
    def may_delete(member: Member) -> bool:
        return member.is_founder

    def delete_for_good(self, character: Character, *, by: Member | None) -> None:
        """Empties Undo, which could otherwise bring back what is left of them."""
        if by and not self.may_delete(by):
            raise Refusal("Only the GM who started this campaign can delete a character for good.")
        campaign = self.campaign
        with campaign.record(by, undoable=False) as log:
            current = Character.with_retired.get(pk=character.pk)
            if not current.retired or current.deleted:
                raise Refusal(f"{current} is {'deleted already' if current.deleted else 'not retired'}.")
            blank = campaign.ruleset.blank_sheet(current.name).but(role=Role(current.role))
            emptied = {**current.columns(blank), **dict.fromkeys(_TEXTS, ""), "player": None, "deleted": True}
            Character.with_retired.filter(pk=character.pk).update(**emptied)
            Scar.with_retired.filter(character=current).delete()
            Portrait.objects.filter(character=current).delete()
            campaign.forget_undo()
            current.add_event(log, {"kind": "deleted", "secret": True})

    def fit_to_ruleset(self, log: Recording) -> None:
        """After a move between a game's rulesets, makes each sheet agree with the new one."""
        ruleset, rule_context = self.campaign.ruleset, self.campaign.rule_context
        for character in with_sheets(self.campaign, Character.with_retired.filter(campaign=self.campaign)):
            outcome = ruleset.correct(character.sheet, rule_context, {})
            if outcome.sheet != character.sheet:
                character.store(log, outcome)
