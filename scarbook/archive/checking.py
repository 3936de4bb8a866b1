"""Checks that an archive's parts fit together, and that its rules can play what it holds."""

from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NotRequired

from pydantic import Field, StrictInt, StrictStr, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from campaign.models import Campaign, Genre
from characters.portraits.making import is_portrait
from combat.models import State
from engine.context import Context
from engine.dice.sums import read_sum
from engine.limits import LARGEST_NUMBER, MOST_CHARACTERS
from engine.refusal import Refusal
from engine.rest.rates import read_rate
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Status
from engine.sheet.validation import validate_sheet
from engine.text.describing import describe
from rulesets import RULESETS
from scarbook.archive import format
from scarbook.archive.format import MOST_EVENINGS, Archive, Head, renumbered
from scarbook.archive.items import damaged_at

_Health = tuple[StrictInt, StrictInt, Annotated[StrictInt, Field(ge=1)], Status]


class _Facts(TypedDict):
    """The facts of an event that pages read for themselves. Describing it tries the rest."""

    kind: StrictStr
    name: NotRequired[StrictStr]
    text: NotRequired[StrictStr]
    amount: NotRequired[StrictInt]
    hp: NotRequired[StrictInt]
    round: NotRequired[StrictInt]
    soaked: NotRequired[StrictInt]
    status: NotRequired[Status]
    was: NotRequired[Status | StrictInt]
    party: NotRequired[Annotated[list[_Health], Field(fail_fast=True)]]
    party_ap: NotRequired[Annotated[list[Annotated[StrictInt, Field(ge=0)]], Field(fail_fast=True)]]


_FACTS = TypeAdapter(_Facts)
# A recap follows these by their character.
_ABOUT_SOMEONE = ("hit", "turn", "scar", "level_up")


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Whatever goes wrong in trying out untrusted data means that it is damaged."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"This archive is damaged at {place}: {refusal}") from None
    except ValidationError as error:
        raise damaged_at(place, error) from None
    except KeyError as error:
        raise Refusal(f"This archive is damaged at {place}: {error!s:.40} is missing, or unknown.") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise Refusal(f"This archive is damaged at {place}: a value is missing, or is not what it must be.") from None


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise Refusal(cause)


def check_archive(archive: Archive) -> None:
    head = archive.head
    if not (ruleset := RULESETS.get(head.ruleset)):
        raise Refusal(f"This archive is for the ruleset “{head.ruleset:.40}”, which this Scarbook does not have.")
    context = _context(head, ruleset)
    fights = dict(enumerate(head.chapters, 1))
    retired = {number: each.retired for number, each in enumerate(archive.characters, 1)}
    ids = {number: number for number in retired}
    _check_characters(archive.characters, ruleset, context, ids, fights)
    _check_bestiary(archive.bestiary, ruleset, context)
    _check_encounters(archive, retired, fights)
    _check_adventures(archive, retired)
    for number, _ in enumerate(archive.evenings or (), 1):
        with _at("evenings"):
            _require(number <= MOST_EVENINGS, f"it has more than {MOST_EVENINGS:,}.")
    for index, entry in enumerate(archive.log):
        with _at(f"log.{index}"):
            _require(entry.chapter in fights, "no such chapter.")
            for event in entry.events:
                _FACTS.validate_python(renumbered(event, ids))
                _require(
                    event["kind"] != "status" or {"was", "hp", "who"} <= event.keys(),
                    "a change of status is not whole.",
                )
                _require(event["kind"] not in _ABOUT_SOMEONE or "who" in event, "it does not say whom it is about.")
                _require(_can_be_recapped(event), "it cannot be told.")
                _require(all(isinstance(text, str) for text in describe(event, ruleset).texts), "it cannot be told.")


def _can_be_recapped(event: Mapping[str, Any]) -> bool:
    """A recap reads these facts as text."""
    match event["kind"]:
        case "turn" | "status":
            return "name" in event
        case "hit":
            return isinstance(event.get("source", ""), str)
        case "scar" | "scar_removed":
            return isinstance(event.get("place", ""), str)
    return True


def _check_characters(
    characters: Iterable[format.Character],
    ruleset: Ruleset[Any],
    context: Context,
    ids: Mapping[int, int],
    fights: Mapping[int, bool],
) -> None:
    roster = 0
    for index, character in enumerate(characters):
        with _at(f"characters.{index}"):
            hero = validate_sheet(ruleset, character.sheet, context).renumbered(ids).role is Role.HERO
            _require(character.home is None or (fights[character.home] and not hero), "no such fight.")
            _require(character.retired or not character.deleted, "only a retired character can be deleted.")
            for picture in filter(None, (character.portrait, character.earlier_portrait)):
                _require(is_portrait(b64decode(picture, validate=True)), "its portrait is not one that Scarbook made.")
        roster += not (character.retired or character.home)
        with _at("characters"):
            _require(roster <= MOST_CHARACTERS, f"a campaign holds at most {MOST_CHARACTERS:,} characters.")


def _check_bestiary(bestiary: Iterable[format.Creature], ruleset: Ruleset[Any], context: Context) -> None:
    for number, creature in enumerate(bestiary, 1):
        with _at("bestiary"):
            _require(number <= MOST_CHARACTERS, f"it holds more than {MOST_CHARACTERS:,} creatures.")
            if creature.hp_dice:
                _require(read_sum(creature.hp_dice).bounds[1] <= LARGEST_NUMBER, "its dice give too many HP.")
            sheet = validate_sheet(ruleset, ruleset.stored(ruleset.new_sheet(creature.values)), context)
            _require(sheet.role is not Role.HERO, "it holds a hero.")


def _context(head: Head, ruleset: Ruleset[Any]) -> Context:
    with _at("genres"):
        genres = {number: Genre(cells=each.cells) for number, each in enumerate(head.genres, 1)}
        for each in head.genres:
            _check_genre(each.cells, ruleset)
        genre = genres[head.genre]
    with _at("settings"):
        _check_settings(head.settings, ruleset)
    with _at("scar_table"):
        return Campaign(
            ruleset_id=ruleset.id, options=head.settings, genre=genre, scar_table=head.scar_table
        ).rule_context


def _check_genre(cells: Mapping[str, Any], ruleset: Ruleset[Any]) -> None:
    """It has its own game's cells, and may have those of any other."""
    for name in ruleset.campaigns.filled({}):
        _require(name in cells, f"“{name}” is missing.")
    kinds = [kind for each in RULESETS.values() for kind in each.campaigns.rates]
    for name, value in cells.items():
        if any(name == kind.name for kind in kinds):
            read_rate(value)
        else:
            _require(any(name == kind.nights_name for kind in kinds), f"“{name:.40}” is unknown.")
            _require(isinstance(value, int), f"“{name}” must be a number.")


def _check_settings(settings: Mapping[str, Any], ruleset: Ruleset[Any]) -> None:
    own = {
        field.name: field
        for each in RULESETS.values()
        if each.game == ruleset.game
        for field in each.campaigns.settings
    }
    # In the first release, a campaign that began under another game kept that game's settings. They do nothing.
    foreign = {field.name for each in RULESETS.values() for field in each.campaigns.settings} - own.keys()
    for name, value in settings.items():
        if name not in foreign:
            own[name].clean(value)


def _check_encounters(archive: Archive, retired: Mapping[int, bool], fights: Mapping[int, bool]) -> None:
    chapters, running = [], []
    for index, encounter in enumerate(archive.encounters):
        with _at(f"encounters.{index}"):
            _check_encounter(encounter, retired)
            _require(fights[encounter.chapter], "its chapter is not a fight's.")
        chapters.append(encounter.chapter)
        if encounter.state is State.RUNNING:
            running.append(encounter.chapter)
    with _at("encounters"):
        _require(len(set(chapters)) == len(chapters), "two share a chapter.")
        expected = [archive.head.chapter] if fights[archive.head.chapter] else []
        _require(running == expected, "the running one is not the current chapter's.")


def _check_adventures(archive: Archive, characters: Mapping[int, bool]) -> None:
    if archive.adventures is None:
        return
    encounters = {number for number, each in enumerate(archive.encounters, 1) if not each.retired}
    staged: set[int] = set()
    for index, adventure in enumerate(archive.adventures):
        with _at(f"adventures.{index}"):
            _require(characters.keys() >= set(adventure.party), "one of its party is missing.")
            _require(not (adventure.retired and adventure.stages), "a deleted one has no stages.")
            for stage in adventure.stages:
                if stage.encounter is not None:
                    _require(stage.encounter in encounters, "no such encounter.")
                    _require(stage.encounter not in staged, "two stages share an encounter.")
                    _require(not stage.rest, "a fight is no rest.")
                    staged.add(stage.encounter)


def _check_encounter(encounter: format.Encounter, retired: Mapping[int, bool]) -> None:
    inside = [combatant.character for combatant in encounter.combatants]
    _require(len(set(inside)) == len(inside) and encounter.turn in (None, *inside), "its order is broken.")
    _require(encounter.state is State.PREPARED or not encounter.retired, "only a prepared one can be retired.")
    _require(encounter.state is State.PREPARED or encounter.round, "it has started, but has no round.")
    for who in inside:
        _require(
            not retired[who] or encounter.retired or encounter.state is State.ENDED,
            "a retired character is in it.",
        )
