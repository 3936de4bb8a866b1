"""What a forecast assumes, what it could not use, and when it has too little to go on."""

from collections.abc import Iterator, Mapping

from engine.fight.fight import Fight
from engine.forecast.fighter import as_played, attacks_of_a_turn, is_played
from engine.forecast.playing import MOST_ROUNDS, Aim
from engine.sheet.sheet import Role, Sheet
from engine.text.words import listed, without_mark

_AIMS = {
    Aim.SPREAD: "Each enemy attack goes to one of the party who is conscious, at random.",
    Aim.FOCUS: "The enemies aim at the conscious member of the party with the fewest HP.",
    Aim.FINISH: "The enemies attack the fallen first, and otherwise at random. They spare no defeated hero.",
}
_MOST_NAMES = 6


def _can_harm(sheet: Sheet) -> bool:
    return bool(attacks_of_a_turn(as_played(sheet).but(recharging=())))


def too_little(fight: Fight) -> str:
    """Returns why a figure would mean nothing, if it would."""
    living = [sheet for sheet in fight.sheets.values() if not sheet.dead]
    party = [sheet for sheet in living if sheet.of_the_party]
    enemies = [sheet for sheet in living if not sheet.of_the_party and sheet.conscious]
    if not any(sheet.role is Role.HERO for sheet in party):
        return "There is no living hero in it."
    if not enemies:
        # What becomes of the dying is still worth knowing.
        return "" if any(sheet.dying for sheet in party) else "There is no enemy to fight."
    if not any(map(_can_harm, party)):
        return "Nobody in the party has an attack that the forecast can play. Write some on their sheets."
    if not any(map(_can_harm, enemies)):
        return "No enemy has an attack that the forecast can play. Write some on their sheets."
    return ""


def unused(fight: Fight, texts: Mapping[int, str]) -> Iterator[str]:
    """Yields a sentence for each thing in this fight that the figures leave out. `texts` are the GM's, by key."""
    sheets = [fight.sheets[key] for key in fight.order]
    living = [sheet for sheet in sheets if not sheet.dead]
    if unarmed := [sheet.name for sheet in living if not sheet.all_attacks]:
        yield f"{_names(unarmed)} {'has' if len(unarmed) == 1 else 'have'} no attacks."
    if harmless := [sheet.name for sheet in living if sheet.all_attacks and not _can_harm(sheet)]:
        yield f"No attack that does harm is ready for {_names(harmless)}."
    if left_out := [
        f"{without_mark(sheet.name)}'s {each.name}"
        for sheet in living
        for each in sheet.all_attacks
        if not is_played(each)
    ]:
        yield f"Left out, since the forecast cannot play all that they do: {listed(list(dict.fromkeys(left_out)))}."
    if spare := [f"{sheet.name}'s {name}" for sheet in living for name in _spare_weapons(sheet)]:
        yield f"Spare weapons are not used: {_names(spare)}."
    known = fight.ruleset.display.condition_help
    if reminders := {
        each.name
        for sheet in living
        for each in sheet.conditions
        if each.name.casefold() not in known and not each.changes
    }:
        yield f"These conditions change no roll: {_names(sorted(reminders))}."
    if dead := [sheet.name for sheet in sheets if sheet.dead and sheet.role is Role.HERO]:
        yield f"Those who are dead already are not counted: {_names(dead)}."
    yield from dict.fromkeys(
        f"Not played for {without_mark(sheet.name)}: {listed(sheet.left_out)}." for sheet in living if sheet.left_out
    )
    unplayed = fight.ruleset.tactics.unplayed
    yield from dict.fromkeys(each for sheet in living for each in unplayed(sheet, texts.get(sheet.key, "")))


def _spare_weapons(sheet: Sheet) -> list[str]:
    return [each.name for each in as_played(sheet).attacks if each.damage and not each.times and not each.is_limited]


def _names(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listed(names)
    return listed([*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"])


def assumptions(fight: Fight, aim: Aim) -> list[str]:
    return [
        "It knows no map, no morale, no retreat, and no spells but those written as plain attacks.",
        "Whoever has the turn has yet to act." if fight.round else "Initiative is rolled anew for each fight.",
        "The party helps a dying hero before anything else, and aims at the conscious enemy with the fewest HP.",
        _AIMS[aim],
        "An attack with uses or a recharge is used as soon as it is ready. An area catches half the foes, at random.",
        *fight.ruleset.tactics.assumptions,
        "The party is defeated once none of it is conscious, whoever gets up afterwards.",
        f"A fight that lasts {MOST_ROUNDS} rounds is stopped, and is no win.",
    ]
