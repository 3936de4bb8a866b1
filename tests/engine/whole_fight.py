"""Plays a fight of each game to its end, prints the game's id, and fails if Django was imported. A test runs it."""

import sys

from rulesets import RULESETS, register
from tests.casts import plain_character
from tests.lanterns import LANTERNS
from tests.play import Play

register(LANTERNS)
for ruleset in RULESETS.values():
    hero, bandit = plain_character(ruleset, max_hp=99), plain_character(ruleset, "npc", max_hp=9)
    play = Play(ruleset.id, Hero=hero, Bandit=bandit).do("start", initiative={"Hero": None, "Bandit": None})
    while play.sheet("Bandit").conscious:
        play.hit("Bandit" if play.state()["turn"] == "Hero" else "Hero", 4).do("next")
        assert play.fight.round < 20
    assert play.fight.round > 1 and play.sheet("Hero").hp < 99 and "Round 2" in play.do("end").log()
    print(ruleset.id)
assert "django" not in sys.modules
