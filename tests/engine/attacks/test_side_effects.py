"""Rules that reach beyond their target, as the made-up game has them."""

from dataclasses import replace

import pytest

from engine.outcome import happened
from tests.play import Play


@pytest.fixture
def play():
    return Play("lanterns", Ada={"max_hp": 4}, Bram={"max_hp": 6}, Cyn={"max_hp": 6})


def test_an_outcome_carries_each_sheet_that_changed(play):
    play.hit("Ada", 3).do("drain", "Bram", by="Ada", amount=2).expect("Ada", hp=3).expect("Bram", hp=4)


def test_a_side_effect_follows_its_cause_and_reaches_only_those_it_concerns(play):
    play.do("shelter", "Bram", by="Ada").do("shelter", "Cyn", by="Bram").hit("Ada", 4)
    play.expect("Bram", sheltered=False).expect("Cyn", sheltered=True)
    assert play.log().endswith("Ada is unconscious.\nBram has no shelter now.")


def test_a_bystander_can_act_but_takes_no_turn(play):
    play.do("start", initiative={"Ada": 2, "Bram": 1}).do("shelter", "Ada", by="Cyn").expect("Ada", sheltered=True)
    assert "not in this encounter" in play.refuses("delay", "Cyn")


def test_a_sheet_takes_no_value_that_it_does_not_have(play):
    with pytest.raises(TypeError, match="luck"):
        play.sheet("Ada").but(luck=1)


def test_a_side_effect_leaves_the_dead_alone_as_it_does_outside_a_fight(play):
    def everyone_flinches(before, after):
        return (lambda sheet: happened(sheet, "flinched")) if after.hp < before.hp else None

    fight = play.correct("Cyn", status="dead").do("start", initiative=dict.fromkeys(play.ids, 1)).fight
    result = fight.but(ruleset=replace(fight.ruleset, side_effect=everyone_flinches)).perform(
        "damage", [1], {"amount": 1}
    )
    assert [outcome.sheet.name for outcome in result.happened[1:]] == ["Ada", "Bram"]
