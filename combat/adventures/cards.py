"""What the pages show of an adventure's stages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure, Combatant, Encounter, Progress, Stage, State
from combat.models.itinerary import Itinerary
from engine.sheet.sheet import Status
from engine.text.words import counted, signed, without_mark

_STATES_IN_ORDER = (State.RUNNING, State.PAUSED, State.PREPARED, State.ENDED)


@dataclass(frozen=True)
class StageOffer:
    """The way to play a stage."""

    stage: Stage
    label: str
    address: str
    # "start" posts to the address, "form" opens it, and "page" goes there.
    how: str


@dataclass(frozen=True)
class Creatures:
    """Those of one name in a fight."""

    name: str
    count: int
    ally: bool
    # The combatant who would leave if there were to be one fewer.
    last: int


@dataclass(frozen=True)
class StageCard:
    id: int
    name: str
    # "fight", "rest" or "wait".
    kind: str
    progress: Progress
    is_next: bool
    encounter: Encounter | None
    creatures: list[Creatures]
    # How it went, once it has been played.
    summary: str
    offer: StageOffer | None
    # The ids of the stages that it can change places with.
    above: int | None
    below: int | None

    @property
    def has_begun(self) -> bool:
        return self.progress in (Progress.UNDER_WAY, Progress.PLAYED)

    @property
    def has_forecast(self) -> bool:
        return self.kind == "fight" and self.progress in (Progress.UNDER_WAY, Progress.AHEAD)


def stage_cards(loaded: LoadedAdventure) -> list[StageCard]:
    itinerary, cards = loaded.itinerary, []
    stages, upcoming = itinerary.stages, itinerary.next
    for index, stage in enumerate(stages):
        cast, progress = loaded.casts.get(stage.pk, []), itinerary.progress[stage.pk]
        is_first = index == (itinerary.reached if progress is Progress.AHEAD else 0)
        cards.append(
            StageCard(
                id=stage.pk,
                name=str(stage),
                kind="fight" if stage.encounter else "rest" if stage.rest else "wait",
                progress=progress,
                is_next=stage == upcoming,
                encounter=stage.encounter,
                creatures=_creatures(stage, cast),
                summary=_summary(stage, cast) if progress is Progress.PLAYED else "",
                offer=offer(stage) if progress is Progress.AHEAD else None,
                above=None if is_first else stages[index - 1].pk,
                below=stages[index + 1].pk if index + 1 < len(stages) else None,
            )
        )
    return cards


def offer(stage: Stage) -> StageOffer | None:
    """While a fight is running, nothing else can be played."""
    campaign, encounter = stage.adventure.campaign, stage.encounter
    if encounter and stage.has_begun:
        return StageOffer(stage, "Back to the fight", encounter.get_absolute_url(), "page")
    if campaign.fighting:
        return None
    if encounter:
        return StageOffer(
            stage, "Start the fight", reverse("stage", args=[campaign.pk, stage.adventure_id, stage.pk]), "start"
        )
    if stage.rest:
        query = urlencode({"kind": stage.rest, "stage": stage.pk})
        return StageOffer(stage, "Take the rest", f"{reverse('rest', args=[campaign.pk])}?{query}", "form")
    return StageOffer(stage, "Take the wait", f"{reverse('wait', args=[campaign.pk])}?stage={stage.pk}", "form")


def next_offer(itinerary: Itinerary) -> StageOffer | None:
    return offer(itinerary.next) if itinerary.next else None


def next_offers(itineraries: Mapping[Adventure, Itinerary], most: int = 3) -> list[StageOffer]:
    """The adventures that have begun come first."""
    begun_first = sorted(itineraries.values(), key=lambda each: not each.reached)
    return list(filter(None, map(next_offer, begun_first)))[:most]


def encounters_by_adventure(
    encounters: Iterable[Encounter], itineraries: Mapping[Adventure, Itinerary]
) -> list[tuple[Adventure | None, list[Encounter]]]:
    """Each list is by state, and then in the adventure's order. Those of no adventure come last."""
    lists: dict[Adventure | None, list[Encounter]] = {
        adventure: [stage.encounter for stage in itinerary.stages if stage.encounter]
        for adventure, itinerary in itineraries.items()
    }
    staged = {each.pk for fights in lists.values() for each in fights}
    lists[None] = [each for each in encounters if each.pk not in staged]
    return [
        (adventure, sorted(fights, key=lambda each: _STATES_IN_ORDER.index(State(each.state))))
        for adventure, fights in lists.items()
        if fights
    ]


def _creatures(stage: Stage, cast: Iterable[Combatant]) -> list[Creatures]:
    """The party may have changed since a fight began, so none of its heroes is listed."""
    alike: dict[tuple[str, bool], list[Combatant]] = {}
    for each in sorted(cast, key=lambda each: each.pk):
        if not (stage.adventure.includes(each.character) or (stage.has_begun and each.character.is_hero)):
            alike.setdefault((without_mark(each.character.name), each.character.sheet.of_the_party), []).append(each)
    return [
        Creatures(name if len(members) > 1 else members[0].character.name, len(members), ally, members[-1].pk)
        for (name, ally), members in alike.items()
    ]


def _summary(stage: Stage, cast: Iterable[Combatant]) -> str:
    if not (encounter := stage.encounter):
        return f"Day {stage.played_day}."
    words = stage.adventure.campaign.ruleset.display.status_words
    heroes = []
    for each in sorted(cast, key=lambda each: each.character_id):
        if each.character.is_hero and each.final_status:
            status = Status(each.final_status)
            health = f"{signed(each.final_hp or 0)}/{each.final_max_hp} HP"
            heroes.append(f"{each} {health if status is Status.STANDING else words.get(status, status.value)}")
    lasted = f", {counted(encounter.shown_round, 'round')}" if encounter.shown_round else ""
    return f"Day {encounter.ended_day}{lasted}." + (f" At the end: {', '.join(heroes)}." if heroes else "")
