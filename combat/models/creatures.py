"""The creatures that belong to one fight: their names, their copies, and those who outlive it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef

from campaign.models import Campaign
from characters.models import Character, with_sheets
from combat.models.combatant import Combatant, State
from combat.models.stored_encounter import StoredEncounter
from engine.limits import LONGEST_NAME
from engine.outcome import happened
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from engine.text.words import folded, letters, repeated, without_mark

if TYPE_CHECKING:
    from combat.models.encounter import Encounter

MOST_SURVIVORS = 30


def lies_in_wait(character: Character) -> bool:
    """Returns whether revealing an ambush reveals them."""
    return character.hidden and not character.is_hero and not character.sheet.dead


def by_group(
    characters: Iterable[Character], groups: Mapping[int, int]
) -> Iterator[tuple[int | None, list[Character]]]:
    """Yields each group whole, and each of the others alone, oldest first."""
    lists: dict[tuple[int | None, int], list[Character]] = {}
    for each in sorted(characters, key=lambda each: each.pk):
        group = groups.get(each.pk)
        lists.setdefault((group, 0 if group else each.pk), []).append(each)
    for (group, _), members in lists.items():
        yield group, members


def new_names(stored: StoredEncounter, name: str, count: int, *, hidden: bool) -> list[str]:
    """Numbered, unless there is only ever one. No number is given twice."""
    encounter = stored.encounter
    taken = set(map(folded, encounter.campaign.characters.names(encounter.chapter_id)))
    # Hidden ones are lettered, and counted apart: a gap in the numbers would give them away.
    kind = f"{folded(name)}\n" if hidden else folded(name)
    number, names = encounter.numbered.get(kind, 0), list[str]()
    while len(names) < count:
        number += 1
        mark = letters(number - 1) if hidden else number
        alone = number == count == 1 and folded(name) not in taken
        numbered = name if alone else f"{name[: LONGEST_NAME - 6].rstrip()} {mark}"
        if folded(numbered) not in taken:
            names.append(numbered)
    stored.log.change(encounter, numbered=encounter.numbered | {kind: number})
    return names


def close_gaps_in_numbers(stored: StoredEncounter) -> None:
    """Before the party meets them. If Wolf 2 has been hidden, Wolf 3 takes its number and it gets a letter."""
    kinds: dict[str, dict[int, Character]] = defaultdict(dict)
    for each in stored.characters.values():
        kind, _, mark = each.name.rpartition(" ")
        if each.home_id and each.is_unmet and mark.isdecimal() and folded(kind) in stored.encounter.numbered:
            kinds[kind][int(mark)] = each
    for kind, creatures in kinds.items():
        if any(each.hidden for each in creatures.values()):
            _renumber(stored, kind, dict(sorted(creatures.items())))


def _renumber(stored: StoredEncounter, kind: str, creatures: Mapping[int, Character]) -> None:
    encounter, numbers = stored.encounter, list(creatures)
    shown = [each for each in creatures.values() if not each.hidden]
    hidden = [each for each in creatures.values() if each.hidden]
    names = [f"{kind} {number}" for number in numbers[: len(shown)]]
    # A lone Wolf 1 would tell of a Wolf 2.
    if names == [f"{kind} 1"] and not repeated([kind], encounter.campaign.characters.names(encounter.chapter_id)):
        names = [kind]
    _rename(stored, shown, names)
    _rename(stored, hidden, new_names(stored, kind, len(hidden), hidden=True))
    if encounter.numbered[folded(kind)] == numbers[-1]:
        stored.log.change(encounter, numbered=encounter.numbered | {folded(kind): numbers[len(shown)] - 1})


def _rename(stored: StoredEncounter, creatures: Iterable[Character], names: Iterable[str]) -> None:
    changing = [(each.sheet, name) for each, name in zip(creatures, names, strict=True) if each.name != name]
    stored.apply(
        [happened(sheet.but(name=name), "renamed", old_name=sheet.name, secret=True) for sheet, name in changing]
    )


def unhurt_twin(encounter: "Encounter", creature: Character, *, hidden: bool, name: str = "") -> Character:
    ruleset = encounter.campaign.ruleset
    sheet = ruleset.new_sheet(ruleset.creation_values(creature.sheet) | {"name": name or creature.name})
    columns = {"hidden": hidden, "gm_note": creature.gm_note, "secrets": creature.secrets}
    return Character.from_sheet(encounter.campaign, sheet, home=encounter.chapter, **columns)


def create_twin(stored: StoredEncounter, creature: Character, *, hidden: bool) -> Character:
    """Stores an unhurt twin for this encounter, with a new number if the name is taken there."""
    name = creature.name
    if repeated([name], stored.campaign.characters.names(stored.encounter.chapter_id)):
        [name] = new_names(stored, without_mark(name), 1, hidden=hidden)
    return stored.log.create(unhurt_twin(stored.encounter, creature, hidden=hidden, name=name))


def survivors(campaign: Campaign) -> list[Character]:
    """Returns the latest creatures that left a fight alive or outlived it, and are in no other."""
    places = Combatant.with_retired.filter(character=OuterRef("pk"), encounter__retired=False)
    busy = places.filter(retired=False).exclude(encounter__state=State.ENDED)
    free = campaign.characters.filter(Exists(places.filter(encounter__round__gt=0)), ~Exists(busy))
    latest = free.exclude(home=None).exclude(status=Status.DEAD).order_by("-home_id", "pk")[:MOST_SURVIVORS]
    return with_sheets(campaign, latest)


def adopt(stored: StoredEncounter, creature: Character) -> None:
    """Makes another fight's creature this one's, with a new number if its name is taken here."""
    if place := Combatant.in_open_encounters(creature).first():
        raise Refusal(f"{creature} is in {place.encounter}: take them out of it first.")
    name = creature.name
    if repeated([name], stored.encounter.campaign.characters.names(stored.encounter.chapter_id)):
        [name] = new_names(stored, without_mark(name), 1, hidden=creature.hidden)
    stored.log.change(creature, home_id=stored.encounter.chapter_id, name=name)
    creature.sheet = creature.sheet.but(name=name)
