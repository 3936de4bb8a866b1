"""What ends with a fight, healing, rests and thrift."""

from dataclasses import replace

import pytest

from engine.sheet.sheet import Status
from tests.forecasts.adventures import NIGHT, SHORT, Walk, adventure_of, against, already, ambusher, blow, in_genre
from tests.forecasts.choosing import FIFTH, SCORES, foe, hero, slots

RAT, WAIT = against("Rat"), {"wait": 1}
STABLE = {"hp": 0, "status": Status.STABLE}


def cure(heals, **more):
    return {"name": "Cure", "heals": str(heals), **more}


def quiet(stages, ruleset=FIFTH, settings=None, **party):
    """The rat does nothing, and A kills it."""
    scores = SCORES if ruleset.startswith("osr") else {}
    cast = {"A": hero(blow(1)), **party, "Rat": foe(hp=1)}
    return adventure_of(ruleset, stages, {name: scores | each for name, each in cast.items()}, **settings or {})


@pytest.mark.parametrize(
    ("gift", "stays"),
    [
        ({"gives": "Poisoned"}, []),
        ({"gives": "Petrified"}, ["Petrified"]),
        ({"gives": "Petrified", "lasts": "9"}, []),
        ({"ongoing": True}, []),
    ],
)
def test_what_an_attack_gave_ends_with_the_fight_but_petrified(gift, stays):
    cast = {"A": hero(blow(1)), "B": hero(blow(1)), "Rat": ambusher(blow(1, **gift))}
    party = Walk(adventure_of(FIFTH, [RAT], cast)).leaves[0].values()
    assert [each.name for sheet in party for each in sheet.lasting] == stays


def test_concentration_and_what_counts_turns_end_and_what_the_gm_gave_for_good_stays():
    adventure = quiet([RAT])
    fight, [key] = adventure.fights[0], adventure.heroes
    fight = fight.perform("concentrate", [key], {"name": "A ward"}).fight
    for values in ({"name": "Cursed"}, {"name": "Dazed", "turns": 9}, {"name": "Warded", "tied_to": key}):
        fight = fight.perform("condition", [key], values).fight
    after = Walk(replace(adventure, party=(fight.sheets[key],))).leaves[0]["A"]
    assert (after.concentrating, [each.name for each in after.conditions]) == ("", ["Cursed"])


def test_what_recharges_comes_back_and_an_enemy_comes_fresh():
    cast = {"A": hero(blow(5, recharge=6)), "Rat": ambusher(blow(1, uses=1), hp=5)}
    walk = Walk(adventure_of(FIFTH, [RAT, RAT], cast))
    assert [(each["A"].hp, each["A"].recharging) for each in walk.leaves] == [(98, ()), (97, ())]


def test_the_unconscious_are_healed_first_and_then_the_fewest_hp_up_to_half():
    adventure = quiet([RAT], B=hero(cure(3), hp=10), C=hero(hp=4), D=hero(hp=20, role="npc", ally=True))
    adventure = already(already(already(adventure, "B", hp=4), "C", **STABLE), "D", hp=2)
    assert [name for _, name in Walk(adventure).cures(0)] == ["C", "D", "B", "D", "D"]


def test_healing_comes_after_the_first_fight_and_only_before_fights_and_nights():
    adventure = already(quiet([NIGHT, RAT, WAIT, SHORT, NIGHT, RAT], B=hero(cure(1, uses=1))), "A", hp=1, hit_dice=0)
    adventure = replace(adventure, has_fought=False, context=replace(adventure.context, settings=GRITTY))
    assert [len(each) for each in Walk(adventure).before] == [0, 0, 0, 0, 1, 0]


GRITTY = {"scars": False, "short_rest_hours": 8, "long_rest_nights": 7}


def test_a_cure_for_oneself_goes_to_nobody_else_and_a_free_one_comes_first():
    wind = {"name": "Wind", "heals": "50", "on": "self", "uses": 1}
    adventure = quiet([RAT], B=hero(wind, hp=10), C=hero(cure(30), {"name": "Dear", "heals": "99", "uses": 1}))
    assert Walk(already(adventure, "A", hp=30)).cures(0) == [("Cure", "A")]
    assert Walk(already(already(quiet([RAT], B=hero(wind, hp=10)), "A", hp=1), "B", hp=2)).cures(0) == [("Wind", "B")]


def test_an_area_cure_reaches_those_in_most_need():
    adventure = quiet([RAT], B=hero(cure(9, area=True, targets=2, uses=1)), C=hero())
    adventure = already(already(already(adventure, "A", hp=90), "B", hp=40), "C", hp=3)
    assert Walk(adventure).cures(0) == [("Cure", "C", "B")]


@pytest.mark.parametrize(("lasts", "hp"), [({"lasts": "3"}, 7), ({}, 99), ({"lasts": "300", "heals": "0"}, 1)])
def test_an_ongoing_cure_runs_its_course(lasts, hp):
    adventure = quiet([RAT], B=hero(cure(2, ongoing=True, uses=1, concentration=True) | lasts))
    party = Walk(already(adventure, "A", hp=1)).arrives[0]
    assert (party["A"].hp, party["A"].effects, party["B"].concentrating) == (hp, (), "")


def test_a_cure_that_can_do_nothing_is_not_tried_for_ever():
    assert Walk(already(quiet([RAT], B=hero(cure(5, only=["beast"]))), "A", hp=1)).cures(0) == []
    assert Walk(already(quiet([RAT], B=hero(cure(5, uses=1))), "A", hp=1)).arrives[0]["A"].hp == 6
    assert Walk(already(quiet([RAT], B=hero(cure("1d2-2"))), "A", hp=1)).arrives[0]["A"].hp == 1


def test_a_cure_that_happens_to_give_nothing_is_tried_again():
    assert Walk(already(quiet([RAT], B=hero(cure("1d2-1"))), "A", hp=1)).arrives[0]["A"].hp == 50


def test_where_healing_cannot_wake_the_stable_only_reviving_does():
    def cures(*attacks):
        adventure = quiet([RAT], "osr-mighty", {"stable_rest_only": True}, B=hero(*attacks), C=hero(hp=2))
        return Walk(already(adventure, "C", **STABLE)).cures(0)

    assert cures(cure(1)) == []
    assert cures(cure(1), {"name": "Revive", "revives": True})[0] == ("Revive", "C")


def test_a_cure_that_also_revives_is_only_for_those_who_are_down():
    adventure = quiet([RAT], "osr-mighty", B=hero(cure(2, revives=True, area=True, targets=3)), C=hero())
    assert Walk(already(already(adventure, "A", hp=1), "C", **STABLE)).cures(0) == [("Cure", "C")]


@pytest.mark.parametrize(("missing", "dice"), [(6, 0), (7, 1), (90, 3)])
def test_hit_dice_are_spent_while_an_average_roll_is_missing(missing, dice):
    adventure = quiet([SHORT, RAT], B=hero(level=3, hit_die=8, con=14))
    assert Walk(already(adventure, "B", hp=99 - missing)).leaves[0]["B"].hit_dice == 3 - dice


@pytest.mark.parametrize(("genre", "repair", "hp", "ap"), [("superhero", True, 9, 4), ("horror", False, 2, 1)])
def test_nights_go_by_the_genre_and_repair_makes_armor_whole(genre, repair, hp, ap):
    adventure = quiet([{"rest": 7, "repair": repair}, RAT], "osr-mighty", B=hero(hp=9, max_ap=4))
    after = Walk(in_genre(already(adventure, "B", hp=1, ap=1), genre)).leaves[0]["B"]
    assert (after.hp, after.ap) == (hp, ap)


def test_before_time_passes_a_dying_hero_is_helped_and_a_dying_ally_takes_their_chances():
    dying = {"hp": 0, "status": Status.DYING}
    party = {"B": hero(), "C": hero(role="villain", ally=True)}
    adventure = already(quiet([WAIT, RAT], "plain", **party), "B", **dying, countdown=3)
    for countdown in (3, 999):
        after = Walk(already(adventure, "C", **dying, countdown=countdown)).leaves[0]
        assert (after["B"].status, after["C"].status) == (Status.STABLE, Status.DEAD)
    assert not Walk(already(quiet([WAIT, RAT], **party), "C", **dying)).leaves[0]["C"].dying


def zaps(stages, terms, counters=(), settings=None, before=lambda adventure: adventure):
    """Returns how often A uses their best attack in each stage. No fight is over before it has run out."""
    zap = {"name": "Zap", "damage": "10", **terms}
    cast = {"A": hero(zap, blow(5), counters=list(counters)), "B": hero(), "Rat": foe(hp=70)}
    return Walk(before(adventure_of(FIFTH, stages, cast, **settings or {}))).uses_of("Zap")


@pytest.mark.parametrize(
    ("terms", "counters"), [({"uses": 5}, []), ({"slot": 1}, slots(5)), ({"spends": "Mana"}, ["Mana 5/5, each night"])]
)
def test_each_fight_has_its_share_until_a_night_gives_all_back(terms, counters):
    assert zaps([RAT, RAT, SHORT, RAT, NIGHT, RAT], terms, counters) == [2, 2, 0, 1, 0, 5]


@pytest.mark.parametrize(
    ("refills", "spent"),
    [
        ("", [1, 0, 1, 1, 0, 1]),
        ("night", [2, 0, 1, 1, 0, 4]),
        ("short_rest", [4, 0, 2, 2, 0, 4]),
        ("one_at_a_time", [2, 0, 2, 1, 0, 4]),
        ("turn", [7, 0, 7, 7, 0, 7]),
    ],
)
def test_a_counter_is_shared_among_the_fights_until_it_comes_back(refills, spent):
    def refilling(adventure):
        return already(adventure, "A", counters=(replace(adventure.party[0].counters[0], refills=refills),))

    assert zaps([RAT, SHORT, RAT, RAT, NIGHT, RAT], {"spends": "Mana"}, ["Mana 4/4"], before=refilling) == spent


def test_a_long_rest_of_several_nights_gives_nothing_back_before_its_last():
    stages = [RAT, NIGHT, RAT, NIGHT, RAT]
    assert zaps(stages, {"uses": 4}, settings={"long_rest_nights": 2}) == [2, 0, 2, 0, 4]


@pytest.mark.parametrize(("state", "spent"), [(STABLE, [4, 0]), ({"hp": 0, "status": Status.DEAD}, [2, 2])])
def test_thrift_is_off_once_a_living_hero_is_down(state, spent):
    assert zaps([RAT, RAT], {"uses": 4}, before=lambda adventure: already(adventure, "B", **state)) == spent
