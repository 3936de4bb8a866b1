"""The fight itself knows who has made which attack in the turn under way."""

from tests.play import Play

FIGHTER = {"max_hp": 50, "attacks": ["Bite, 1", "Claw, 1"]}


def fight():
    return Play("plain", Ash=FIGHTER, Bo=FIGHTER, Cy=FIGHTER).do("start", initiative={"Ash": 2, "Bo": 1})


def attack(play, by, name):
    return play.do("attack", "Bo", by=by, **{"with": name})


def test_they_are_kept_until_the_turn_passes():
    play = attack(attack(attack(fight(), "Ash", "Bite"), "Ash", "Claw"), "Cy", "Bite")
    assert play.fight.made == {play.ids["Ash"]: ("Bite", "Claw")}
    assert play.do("next").fight.made == {}


def test_a_delayed_turn_goes_on_where_it_was():
    play = attack(attack(fight(), "Ash", "Bite").do("delay", "Ash"), "Bo", "Claw")
    assert play.do("act_now", "Ash").fight.made == {play.ids["Ash"]: ("Bite",)}
    assert play.do("next").fight.made == {}
