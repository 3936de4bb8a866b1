"""Who is in an encounter: joining and leaving, groups, and those who lie in wait."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from campaign.models import Entry, Member
from characters.models import CampaignRoster, Character, load_character, load_characters, with_sheets
from combat.models.combatant import OPEN, Combatant, State
from combat.models.creatures import adopt, lies_in_wait, new_names, unhurt_twin
from combat.models.stored_encounter import StoredEncounter
from engine.dice.sums import DiceExpression
from engine.fields import Values
from engine.fight import turns
from engine.fight.fight import Result
from engine.forecast.aim_for.changes import Bring, Change, Resize, Rewrite, fingerprint
from engine.forecast.aim_for.kinds import in_group_of, kind_of
from engine.outcome import happened
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet, Status
from engine.text.words import without_mark

if TYPE_CHECKING:
    from combat.models.encounter import Encounter


# Characters by id, each with an initiative, or None to have it rolled.
Entrants = Mapping[int, float | None]


class Cast:
    def __init__(self, encounter: "Encounter") -> None:
        self.encounter = encounter

    def with_those_who_left(self, order: Sequence[Combatant]) -> list[Combatant]:
        """Returns the order, and then the places of those who fled. These are for reading: never save one."""
        encounter = self.encounter
        gone = Combatant.with_retired.filter(encounter=encounter, retired=True, character__retired=False)
        gone = gone.exclude(character__in=[each.character_id for each in order]).select_related("character")
        places = {each.character_id: each for each in gone.order_by("pk")}
        # A place is also gone if it was undone, or given up before the start. Only the log tells these apart.
        entries = Entry.objects.filter(chapter=encounter.chapter_id, undone=False, mentions__who__in=places)
        events = (event for each in entries.values_list("events", flat=True) for event in each)
        fought = {event["who"] for event in events if event["kind"] in ("turn", "left") and "who" in event}
        left = [each for who, each in places.items() if who in fought]
        groups = {(each.group, without_mark(each.character.name)): each.group for each in order}
        characters = with_sheets(encounter.campaign, (each.character for each in left))
        for place, character in zip(left, characters, strict=True):
            place.character = character
            # Once a whole group has gone, others can be given its number.
            place.group = place.group and groups.setdefault((place.group, without_mark(character.name)), -place.pk)
        return [*order, *left]

    def join(self, entrants: Entrants, *, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            characters = load_characters(stored.campaign, entrants)
            for each in characters:
                if each.home_id and each.home_id != self.encounter.chapter_id:
                    adopt(stored, each)
            stored.admit([(each, entrants[each.pk]) for each in characters])

    def add_ready_made(self, names: Sequence[str], details: Values, *, by: Member | None) -> None:
        """Adds these of the game's typical party, to the campaign too."""
        with self.encounter.playing(by, *OPEN) as stored:
            heroes = CampaignRoster(stored.campaign).add_ready_made(names, details, by=by)
            stored.admit([(each, None) for each in load_characters(stored.campaign, [hero.pk for hero in heroes])])

    def spawn(
        self,
        sheet: Sheet,
        count: int,
        columns: Values,
        *,
        by: Member | None,
        initiative: float | None = None,
        hp_dice: DiceExpression | None = None,
    ) -> None:
        """Adds creatures that belong to this fight. With `hp_dice`, each rolls its own HP."""
        with self.encounter.playing(by, *OPEN) as stored:
            turns.require_room(stored.fight, count)
            entrants = []
            for name in new_names(stored, sheet.name, count, hidden=columns.get("hidden", False)):
                values = stored.campaign.ruleset.creation_values(sheet) | {"name": name}
                if hp_dice:
                    values["max_hp"], _ = hp_dice.roll(stored.fight.context.dice, least=1)
                character = Character.from_sheet(
                    stored.campaign, stored.campaign.ruleset.new_sheet(values), home=self.encounter.chapter, **columns
                )
                entrants.append((stored.log.create(character), initiative))
            stored.admit(entrants, together=count > 1)

    def leave(self, combatant_id: int, *, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            key = stored.key(combatant_id)
            if stored.fight.acting == (key,) and self.encounter.state == State.PAUSED:
                name = stored.characters[key].name
                raise Refusal(f"It is {name}'s turn, which cannot pass while paused: resume first.", "turns")
            if self.encounter.state != State.PREPARED:
                stored.withdraw_from_held_attacks(key)
            if stored.fight.acting == (key,):
                stored.land_held_attacks()
            stored.store(turns.leave(stored.fight, key))

    def leave_before_the_start(self, combatant_id: int, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.PREPARED):
            self.leave(combatant_id, by=by)

    def make_changes(self, changes: Sequence[Change], *, seen: int, by: Member | None) -> None:
        """Makes what the forecast offered for the fight whose `fingerprint` was `seen`, and for no other."""
        with self.encounter.playing(by, State.PREPARED) as stored:
            if not changes or seen != fingerprint(stored.fight):
                raise Refusal("The encounter has changed since that was worked out. Look at the forecast again.")
            for change in changes:
                match change:
                    case Resize():
                        self._resize(stored, change)
                    case Rewrite():
                        stored.apply(change.outcomes(stored.fight))
                    case Bring():
                        stored.admit([(load_character(stored.campaign, change.key), None)])

    def _resize(self, stored: StoredEncounter, change: Resize) -> None:
        kind = kind_of(stored.fight, change.key)
        for key in kind.keys[change.number :]:
            stored.store(turns.leave(stored.fight, key))
        if kind.keys and (more := change.number - len(kind.keys)) > 0:
            turns.require_room(stored.fight, more)
            model = stored.characters[kind.typical.key]
            hidden = all(stored.characters[key].hidden for key in kind.keys)
            names = new_names(stored, kind.name, more, hidden=hidden)
            twins = [stored.log.create(unhurt_twin(self.encounter, model, hidden=hidden, name=name)) for name in names]
            stored.admit([(twin, stored.fight.initiatives[model.pk]) for twin in twins])
            stored.store(Result(in_group_of(stored.fight, model.pk, [twin.pk for twin in twins])))

    def split(self, combatant_id: int, *, whole: bool, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            stored.store(turns.split(stored.fight, stored.key(combatant_id), whole=whole))

    def hide_group(self, combatant_id: int, hidden: bool, *, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            for member in stored.group(combatant_id):
                if member.hidden != hidden:
                    member.store_hidden(stored.log, hidden)

    def mark_group(self, combatant_id: int, *, ally: bool, by: Member | None) -> None:
        with self.encounter.playing(by, *OPEN) as stored:
            fight = stored.fight
            sheets = [member.sheet for member in stored.group(combatant_id) if member.sheet.ally != ally]
            stored.apply([fight.ruleset.correct(sheet, fight.context, {"ally": ally}) for sheet in sheets])

    def reveal_ambush(self, *, by: Member | None) -> None:
        with self.encounter.playing(by, State.RUNNING) as stored:
            if not (hidden := [each for each in stored.characters.values() if lies_in_wait(each)]):
                raise Refusal("Nobody is hidden.")
            for character in hidden:
                # They may have been hidden only after they entered.
                stored.log.change(stored.combatants[character.pk], in_ambush=True)
                character.store_hidden(stored.log, False)

    def finish_off(self, combatant_id: int, *, by: Member | None) -> None:
        """Kills an enemy who was left dying at the end, as this encounter's last event."""
        campaign = self.encounter.campaign
        with self.encounter.playing(by, State.ENDED) as stored:
            key = stored.key(combatant_id)
            character = stored.characters[key]
            if character.retired or character.sheet.of_the_party or not character.sheet.dying:
                raise Refusal(f"{character} is not a dying enemy.")
            dead = campaign.ruleset.correct(character.sheet, campaign.rule_context, {"status": Status.DEAD}).sheet
            stored.log.chapter_id = self.encounter.chapter_id
            stored.apply([happened(dead, "finished")])
            stored.log.change(stored.combatants[key], final_hp=dead.hp, final_status=dead.status.value)
