"""Where one rule of spells meets another."""

import pytest

from tests.spells import cairn, fifth, started

TROLL = {"regeneration": "10, stopped by fire, rises"}


@pytest.mark.parametrize("step", [{"do": "end"}, {"do": "leave", "who": "Bo"}])
def test_whoever_an_attack_knocked_prone_stays_so_until_their_turn_even_out_of_the_fight(step):
    play = started(fifth("Trip, prone until its next turn")).use("Ash", "Trip", "Bo").do(**step)
    play.expect("Bo", conditions=["Prone"]).do("round").expect("Bo", conditions=[])


def test_nothing_is_given_under_a_concentration_that_a_rider_has_ended():
    play = fifth("Whip +0, 1, gives Bound, concentration", "Brand, after Whip, gives Branded, concentration")
    play.use("Ash", "Whip", "Bo", roll=10).expect("Ash", concentrating="Brand")
    play.expect("Bo", conditions=["Branded"], hp=49)


def test_withering_counts_a_resistance_that_the_hit_itself_ends():
    play = fifth("Ward, gives Warded, resists necrotic, until hurt", "Rot, 10 necrotic, withers")
    play.use("Ash", "Ward", "Bo").use("Ash", "Rot", "Bo").expect("Bo", hp=45, max_hp=45, conditions=[])


def test_temporary_hp_do_not_save_what_would_rise():
    play = fifth(bo=TROLL).hit("Bo", 99).do("temp", "Bo", amount=5).hit("Bo", 9).expect("Bo", temp_hp=5)
    play.hit("Bo", 1, type="fire").expect("Bo", status="dead")


def test_even_a_detachments_help_is_an_area():
    play = cairn("Rations, heals 2", ash={"detachment": True}).hit(["Bo", "Cy"], 5)
    play.use("Ash", "Rations", ["Bo", "Cy"]).expect("Bo", hp=47).expect("Cy", hp=47)


def test_a_hit_that_kills_withers_nothing():
    play = fifth("Rot +0, 10 necrotic, withers", cy={"max_hp": 8})
    play.use("Ash", "Rot", "Bo", roll=15).expect("Bo", hp=40, max_hp=40)
    play.use("Ash", "Rot", "Cy", roll=15).expect("Cy", status="dead", max_hp=8)
