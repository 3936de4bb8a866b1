import pytest

from tests.casts import GUARD, NAYAIR
from tests.play import Play

WOLF = {"type": "illusory", "illusion": "Wolf"}


def test_the_hit_that_takes_the_last_hp_never_wounds(play):
    play.hit("Korg", 9999).expect("Korg", ap=0, hp=0, wounds=0, status="vulnerable")


@pytest.mark.parametrize("amount", [-1, 10_000])
def test_amounts_run_from_0_to_9999(play, amount):
    assert "0 to 9,999" in play.refuses("damage", "Korg", amount=amount)


def test_the_soak_count_ignores_other_hits_and_starts_afresh_in_an_encounter():
    play = Play(Bram=NAYAIR | {"soak": 2, "max_hp": 9})
    play.hit("Bram", 1, 3, 0).expect("Bram", hp=8).hit("Bram", 2).expect("Bram", hp=7)
    play.hit("Bram", 2).do("start", initiative={"Bram": 1}).hit("Bram", 2).expect("Bram", hp=7)


def test_armor_with_no_ap_gives_no_soak_and_ap_absorb_at_0_hp():
    play = Play(Bram=NAYAIR | {"max_ap": 1, "armor_soak": 2})
    play.hit("Bram", 3).expect("Bram", ap=0, hp=3).hit("Bram", 3).expect("Bram", hp=0)
    play.do("repair", "Bram", amount=9).hit("Bram", 3).expect("Bram", ap=0, wounds=0)


def test_a_minion_drops_to_anything_past_soak_and_keeps_its_ap():
    play = Play(Rat=GUARD | {"role": "minion", "max_ap": 5, "soak": 1})
    play.hit("Rat", 1).expect("Rat", hp=4).hit("Rat", 2, spare=True).expect("Rat", hp=0, ap=5, status="unconscious")
    play.hit("Rat", 2).expect("Rat", status="dead")


def test_the_limit_is_never_less_than_1():
    Play(Imp=NAYAIR | {"mighty": 0}).hit("Imp", 1).expect("Imp", status="vulnerable").hit("Imp", 1).expect(
        "Imp", status="dying"
    )


def test_lethal_and_subdual_wounds_together_knock_out(play):
    play.hit("Korg", 10, 3).hit("Korg", 2, type="subdual").expect("Korg", status="unconscious", penalty=-3)
    play.hit("Korg", 2).expect("Korg", status="dying")


def test_a_hit_on_the_dying_brings_no_new_countdown_or_scar(play):
    play.hit("Nayair", 3, 2).do("round").hit("Nayair", 1).expect("Nayair", wounds=3, countdown=1, owed=["scar"])


def test_losing_mighty_fells_nobody_until_the_next_hit(play):
    play.hit("Korg", 10, 3).do("drain", "Korg", attribute="mighty", amount=3).expect("Korg", status="vulnerable")
    play.do("heal", "Korg", amount=1).hit("Korg", 1).expect("Korg", status="dying", wounds=3)


def test_a_character_born_with_no_attributes_is_not_drained():
    play = Play(Blob={"mighty": 0, "deft": 0, "smart": 0})
    play.do("drain", "Blob", attribute="deft", amount=1).hit("Blob", 1, 1).do("fate", "Blob")
    play.expect("Blob", status="stable")


def test_an_npc_dies_of_losing_every_attribute():
    play = Play(Guard=GUARD)
    for attribute in ("mighty", "deft", "smart"):
        play.do("drain", "Guard", attribute=attribute, amount=9)
    play.expect("Guard", status="dead", hp=4)


def test_real_wounds_since_the_fall_keep_the_victim_of_an_illusion_dying(play):
    play.hit("Nayair", 3, 2, **WOLF).hit("Nayair", 2).do("disbelieve", "Nayair", illusion="wolf")
    play.expect("Nayair", hp=3, wounds=2, status="dying")


def test_an_illusion_that_made_up_the_limit_saves_even_beyond_saving(play):
    play.hit("Nayair", 3).hit("Nayair", 1, **WOLF).hit("Nayair", 1)
    play.do("stabilize", "Nayair", by="Korg", attribute="smart", roll=1, fumble=True)
    play.do("disbelieve", "Nayair", illusion="Wolf").expect("Nayair", wounds=1, status="stable", owed=["scar"])


def test_healing_mends_real_loss_first_then_subdual_then_the_oldest_illusion():
    play = Play(Ox=NAYAIR | {"max_hp": 10})
    play.hit("Ox", 2, **WOLF).hit("Ox", 2, type="illusory", illusion="Mist").hit("Ox", 2, type="subdual").hit("Ox", 2)
    play.do("heal", "Ox", amount=5).do("wait", hours=9).expect("Ox", hp=7)
    play.do("disbelieve", "Ox", illusion="Wolf").expect("Ox", hp=8)
    assert "No illusion" in play.refuses("disbelieve", "Ox", illusion="Wolf")


def test_the_last_subdual_wound_wakes_someone_at_0_hp(play):
    play.hit("Nayair", 3).hit("Nayair", 2, type="subdual").do("wait", hours=1).expect("Nayair", status="unconscious")
    play.do("wait", hours=1).expect("Nayair", status="vulnerable", hp=0)


def test_effects_ignore_armor_and_refused_healing_uses_its_turn(play):
    play.do("effect", "Korg", name="Balm", heal=1, turns=2).do("effect", "Korg", name="Fire", damage=6, turns=1)
    play.do("round").expect("Korg", ap=4, hp=1).hit("Korg", 5, 5).do("round").expect("Korg", hp=0, status="dying")
    assert play.sheet("Korg").effects == ()


def test_time_ends_effects_and_so_can_the_gm(play):
    play.do("effect", "Korg", name="Fire", damage=1, turns=9).do("effect", "Korg", name="Acid", damage=2, turns=9)
    play.do("end_effect", "Korg", effect=1).do("round").expect("Korg", hp=5)
    assert "ended already" in play.refuses("end_effect", "Korg", effect=1)
    play.do("wait", hours=1).do("round").expect("Korg", hp=5)
