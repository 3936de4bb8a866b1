"""The changes that Aim for tries on an adventure."""

from dataclasses import replace

from engine.adventure.adventure import Adventure, FightStage, RestStage, WaitStage
from engine.adventure.aim_for import changed, changes_called, easier, fights_to_change, fingerprint, harder
from engine.adventure.tally import AdventureTally, ByStage, StageTally
from engine.fight import turns
from engine.forecast.aim_for.changes import code_of
from engine.limits import MOST_DAYS
from tests.forecasts import fight_of
from tests.forecasts.test_aim_for import against, ends, fighter

LAIR = against(Wolf=fighter(4))


def road(*stages, fight=LAIR):
    """A string is a fight of that name."""
    stages = tuple(FightStage(each, fight) if isinstance(each, str) else each for each in stages)
    return Adventure(ruleset=fight.ruleset, context=fight.context, party=(fight.sheets[1],), stages=stages)


def test_a_fight_is_tried_with_the_rest_before_it():
    adventure = road("Ford", RestStage(nights=2), WaitStage(1), "Lair", "Den", RestStage())
    assert ends(easier(adventure, [3, 4, 0])) == [
        ("Give Wolf 3 HP, not 4 (Lair)", "Give Wolf 2 HP, not 4 (Lair)"),
        ("Give Wolf 3 HP, not 4 (Den)", "Give Wolf 2 HP, not 4 (Den)"),
        ("Give Wolf 3 HP, not 4 (Ford)", "Give Wolf 2 HP, not 4 (Ford)"),
        ("Rest 3 nights before Lair, not 2", "Rest 32 nights before Lair, not 2"),
    ]
    assert ends(harder(adventure, [3]))[-1] == "Rest 1 night before Lair, not 2"
    sizes = [[each.size for each in ladder] for ladder in easier(adventure, [3])]
    assert sizes == [sorted(each) for each in sizes]


def test_no_rest_is_offered_that_cannot_be_taken():
    hero = {"max_hp": 9, "attacks": ["Axe +1, 1"]}
    fifth = fight_of("5e-2024", {"Ada": hero, "Wolf": hero | {"role": "npc"}}, started=False)
    ladders = [
        *easier(road(RestStage("short_rest"), "Lair", fight=fifth), [1]),
        *easier(road(RestStage(nights=MOST_DAYS), "Lair"), [1]),
        *harder(road(RestStage(nights=1), "Lair"), [1]),
    ]
    assert ladders and not any("nights" in ladder[0].code for ladder in ladders)


def test_a_new_sheet_shows_in_every_fight_and_a_newcomer_only_in_its_own():
    adventure = road("Ford", RestStage(), "Lair")
    changes = changes_called("2-number-2-2 0-hp-2-3 1-nights-4", adventure)
    assert code_of(changes) == "2-number-2-2 0-hp-2-3 1-nights-4"
    after = changed(adventure, changes)
    assert [[each.max_hp for each in fight.sheets.values()] for fight in after.fights.values()] == [[9, 3], [9, 3, 4]]
    assert after.stages[1].nights == 4
    assert len({fingerprint(changed(adventure, changes[:count])) for count in range(4)}) == 4
    assert changes_called("1-nights-4 2-hp-2-1", adventure) == []


def test_it_tries_where_it_goes_wrong_and_never_a_fight_under_way():
    adventure = road(FightStage("Now", turns.start(LAIR).fight), "A", "B", "C", "D")
    troubles = {0: (9, 9), 1: (0, 1), 2: (0, 5), 3: (2, 2), 4: (0, 0)}
    stages = {index: StageTally({}, 9, goes_wrong=a, anyone_falls=b) for index, (a, b) in troubles.items()}
    assert fights_to_change(adventure, AdventureTally({}, stages=ByStage(stages))) == [3, 2, 1]
    assert adventure.is_in_a_fight and not road("A").is_in_a_fight and changes_called("0-hp-2-3", adventure) == []


def test_the_genre_matters_only_if_time_passes_before_a_fight():
    assert road("A", WaitStage(1), "B").time_passes_before_a_fight
    assert not road("A", "B", RestStage()).time_passes_before_a_fight


def test_a_party_can_set_out_as_if_rested():
    hurt = replace(road("A"), party=(LAIR.sheets[1].but(hp=2),))
    assert [each.fights[0].sheets[1].hp for each in (hurt, hurt.as_if_rested())] == [2, 9]
