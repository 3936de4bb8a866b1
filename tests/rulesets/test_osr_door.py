import pytest

from tests.play import Play

HELP = {"by": "Nayair", "attribute": "smart", "skill": True}


@pytest.fixture
def dying(play):
    return play.hit("Korg", 10, 6)


@pytest.mark.parametrize(
    ("critical", "status", "wounds"), [("usual", "stable", 5), ("wake", "vulnerable", 6), ("none", "stable", 6)]
)
def test_the_gm_reads_a_critical_success(dying, critical, status, wounds):
    dying.do("stabilize", "Korg", roll=8, critical=critical, **HELP).expect("Korg", status=status, wounds=wounds)
    assert "Nayair: 8 + Smart 3 + skill 2 = 13 against 13." in dying.log()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"roll": 12}, "explodes"), ({"roll": 0}, "cannot show"), ({"roll": 2, "fumble": True}, "Only a 1")],
)
def test_a_roll_that_the_die_cannot_show_is_refused(dying, keys, cause):
    assert cause in dying.refuses("stabilize", "Korg", **keys, **HELP)


@pytest.mark.parametrize(
    ("dice", "edge", "working"),
    [
        ([6, 6, 2], {}, "Nayair: 14 +"),
        ([1, 1, 1], {}, "critical failure"),
        ([1, 1, 2], {}, "= 6 against 13. Rolled by the app."),
        ([2, 6, 3], {"edge": "advantage"}, "Nayair: 9 +"),
        ([6, 2], {"edge": "disadvantage"}, "Nayair: 2 +"),
    ],
)
def test_the_apps_die_explodes_and_fumbles(dying, loaded, dice, edge, working):
    left = loaded(*dice)
    assert working in dying.do("stabilize", "Korg", **HELP, **edge).log()
    assert left == []


def test_the_helpers_own_wounds_count_and_an_attribute_of_0_gives_no_skill(dying):
    dying.correct("Nayair", wounds=1, smart_lost=3).do("stabilize", "Korg", roll=5, **HELP)
    assert "Nayair: 5 + Smart 0 − wounds 1 = 4 against 13." in dying.log()


def test_a_helper_who_failed_may_try_again_at_the_next_fall(dying):
    dying.do("stabilize", "Korg", roll=2, **HELP)
    assert "tried and failed" in dying.refuses("stabilize", "Korg", roll=11, **HELP)
    dying.do("fate", "Korg").hit("Korg", 1).do("stabilize", "Korg", roll=11, **HELP).expect("Korg", status="stable")


def test_a_helper_is_someone_else_and_conscious(dying):
    assert "themselves" in dying.refuses("stabilize", "Korg", **HELP | {"by": "Korg"})
    assert "not conscious" in dying.hit("Nayair", 3, 2).refuses("stabilize", "Korg", **HELP)


def test_a_weakness_that_the_gm_invokes_costs_2(dying):
    dying.give_weakness("Nayair", "Limp").do("stabilize", "Korg", roll=8, tag="Limp", **HELP)
    assert "− Limp 2 = 11 against 13" in dying.expect("Korg", status="dying").log()


def test_a_scar_is_a_plain_die_with_no_modifier(dying):
    assert "d12 cannot show 13" in dying.refuses("roll", "Korg", roll=13)
    dying.do("roll", "Korg", roll=12, modifier=-3).expect("Korg", scars=["Mind"], owed=[])
    assert dying.refuses("roll", "Korg") == "Korg owes no roll."


def test_stable_rest_only_leaves_waking_to_time_and_revive():
    play = Play(settings={"stable_rest_only": True}).hit("Korg", 10, 6).do("fate", "Korg")
    assert "only rest or Revive" in play.refuses("heal", "Korg", amount=0)
    play.do("rest", days=1).expect("Korg", hp=1, wounds=6, status="standing")


def test_fate_is_given_spent_and_refreshed_without_losing_extra_points(play):
    play.do("spend_fate", "Korg").do("give_fate", "Nayair").do("refresh_fate", ["Korg", "Nayair"])
    play.expect("Korg", fate=3).expect("Nayair", fate=4)
    assert "not on death's door" in play.refuses("fate", "Korg")


def test_a_failed_wound_check_fells_even_someone_healed_since():
    play = Play("osr-track").hit("Korg", 10, 1).do("heal", "Korg", amount=3).do("mend", "Korg", amount=1)
    play.do("roll", "Korg", roll=4).expect("Korg", hp=3, status="dying")


def test_the_flat_wound_check_is_against_7():
    play = Play("osr-track", {"flat_wound_check": True}).hit("Korg", 10, 1).do("roll", "Korg", roll=4)
    assert "4 + Mighty 5 − damage 1 − wounds 1 = 7 against 7" in play.expect("Korg", status="vulnerable").log()


def test_subdual_hits_on_the_track_count_both_kinds_and_knock_out():
    play = Play("osr-track").hit("Korg", 10, 1, 1).hit("Korg", 9, type="subdual").expect("Korg", status="vulnerable")
    play.hit("Korg", 1, type="subdual").expect("Korg", subdual_wounds=2, status="unconscious", owed=["wound_check"] * 3)


def test_disbelief_cancels_only_that_illusions_checks():
    play = Play("osr-track").hit("Korg", 10, 1).hit("Korg", 1, type="illusory", illusion="Wolf")
    play.do("disbelieve", "Korg", illusion="Wolf").expect("Korg", wounds=1, owed=["wound_check"])
    assert "Korg owes a wound check" in play.refuses("rest", days=1)
    play.do("dismiss", "Korg").do("rest", days=1)


def test_a_correction_triggers_nothing(play):
    play.correct("Korg", hp=0, wounds=9).expect("Korg", status="vulnerable", owed=[])
    play.correct("Korg", status="dying").expect("Korg", countdown=2, owed=[])
    play.correct("Korg", countdown=1, beyond_saving=True).expect("Korg", countdown=1)
    play.correct("Korg", status="dead").correct("Korg", status="stable").correct("Korg", hp=2)
    play.expect("Korg", status="standing", countdown=None)


def test_any_fate_point_spent_on_deaths_door_stabilizes(dying):
    dying.do("spend_fate", "Korg").expect("Korg", status="stable", fate=2)


def test_wounds_from_the_gm_are_real_wounds(play):
    play.hit("Nayair", 3, 2, type="illusory", illusion="Wolf").correct("Nayair", wounds=5)
    play.do("disbelieve", "Nayair", illusion="Wolf").expect("Nayair", wounds=3, hp=3, status="dying")
    play.correct("Nayair", status="stable").expect("Nayair", status="standing")


def test_time_wakes_someone_whom_the_gm_knocked_out_at_full_hp(play):
    play.correct("Korg", status="unconscious").do("rest", days=1).expect("Korg", status="standing")
