"""What a forecast assumes, what it could not use, and when it has too little to go on."""

from collections.abc import Iterator, Mapping

from engine.attacks.spell_attack import SpellAttack
from engine.counters.counter import TURN
from engine.counters.spending import refill
from engine.fight.fight import Fight
from engine.forecast.choosing.moves import is_played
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
    """Whether they have, or can come to have, an attack that could drop someone."""
    rested = sheet.but(recharging=(), counters=refill(sheet, [TURN]).sheet.counters)
    played = [each for each in sheet.all_attacks if is_played(each)]
    ready = [each for each in played if rested.has_ready(each)]
    given = {each.gives.casefold() for each in ready} - {""}
    ready += [each for each in played if each.needs.casefold() in given]
    if all(each.is_rider for each in ready):
        return False
    return any(each.damage or each.kills for each in ready)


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
    for sheet in living:
        if held := fight.ruleset.tactics.estimates.concentrating(sheet):
            yield f"{sheet.name}'s {held} counts only through the conditions and effects tied to it."
    by_kind: dict[str, dict[str, None]] = {}
    for sheet in living:
        only_in_the_text = fight.ruleset.tactics.only_in_the_text(sheet, texts.get(sheet.key, ""))
        names = dict.fromkeys([*sheet.left_out, *only_in_the_text, *_unplayed_attacks(sheet)])
        by_kind.setdefault(without_mark(sheet.name), {}).update(names)
    for kind, names in by_kind.items():
        if names:
            yield f"Not played for {kind}: {listed(list(names))}."


def _unplayed_attacks(sheet: Sheet) -> Iterator[str]:
    """Reactions, what needs an opening, and spells that are only names."""
    for attack in sheet.all_attacks:
        if not is_played(attack):
            is_a_strike = isinstance(attack, SpellAttack) and attack.needs
            yield f"{attack.needs} after it is cast" if is_a_strike else attack.name


def _names(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listed(names)
    return listed([*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"])


def assumptions(fight: Fight, aim: Aim, thrift: str = "Nobody saves for a later fight.") -> list[str]:
    return [
        "It knows no map, no morale and no retreat, and plays no reactions.",
        "Whoever has the turn has yet to act." if fight.round else "Initiative is rolled anew for each fight.",
        f"Everyone has an action, a bonus action and their free attacks, and takes what is worth most now. {thrift}",
        "The party helps a dying hero before anything else, and aims at the conscious enemy with the fewest HP.",
        _AIMS[aim],
        "An area catches as many as it says, or else half the foes, at random. It never catches a friend.",
        *fight.ruleset.tactics.assumptions,
        "The party is defeated once none of it is conscious, whoever gets up afterwards.",
        f"A fight that lasts {MOST_ROUNDS} rounds is stopped, and is no win.",
    ]
