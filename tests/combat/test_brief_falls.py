"""A fall that is undone as one turn starts is told like any other."""

import pytest

from combat.summary.summary import summarize
from rulesets import RULESETS
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from table.chronicle.recap import recap_of
from tests.casts import plain_character
from tests.game import Game

pytestmark = pytest.mark.django_db


def turn_starts(ruleset, *effects, **values):
    """Returns the game once Ash's turn has started with these effects."""
    hero = plain_character(RULESETS[ruleset], max_hp=5)
    game = Game(ruleset, Bo=hero, Ash=hero | values).do("start", initiative={"Bo": 2, "Ash": 1})
    for number, effect in enumerate(effects):
        game.do("effect", "Ash", name=f"Spell {number}", **effect)
    return game.do("next")


def told(game):
    events = game.campaign.entries.latest("pk").events
    kept = (each for each in events if each["kind"] in ("hit", "healed", "status"))
    return [f"{each['was']} to {each['status']}" if "status" in each else each["kind"] for each in kept]


@pytest.mark.parametrize("ruleset", ["plain", "5e-2024"])
def test_the_log_the_summary_and_the_recap_tell_of_it(ruleset):
    game = turn_starts(ruleset, {"damage": 5}, {"heal": 2}, {"heal": 1})
    assert told(game) == ["hit", "standing to dying", "healed", "healed", "dying to standing"]
    facts = dict(summarize(game.seat("Bo"), game.fight).facts)
    assert (facts["Fell"], facts["Saved"]) == ("Ash", "Ash, by healing")
    recap = recap_of(game.campaign.evenings.get())
    assert recap.endswith("Spell 0 fells Ash. Ash is saved by healing.")
    assert read_archive(write_archive(game.campaign))


def test_a_fall_that_lasts_is_told_once():
    assert told(turn_starts("5e-2024", {"damage": 5}, {"damage": 1})) == ["hit", "hit", "standing to dying"]


def test_so_is_that_of_a_creature_that_regenerates_at_once():
    game = turn_starts("5e-2024", {"damage": 5}, role="npc", regeneration="3, rises")
    assert told(game) == ["hit", "standing to unconscious", "healed", "unconscious to standing"]
