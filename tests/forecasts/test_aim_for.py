"""Aim for: kinds, the changes that are tried, and the search among them."""

from dataclasses import dataclass

import pytest

from engine.fight import turns
from engine.forecast.aim_for.changes import Resize, changed, code_of, fingerprint
from engine.forecast.aim_for.kinds import kinds
from engine.forecast.aim_for.ladders import changes_called, easier, harder
from engine.forecast.aim_for.search import Advice, LadderSearch, Settles
from engine.forecast.series import forecast
from engine.forecast.tally import Tally
from engine.limits import MOST_COMBATANTS
from tests.forecasts import STANDARD, fight_of, standard_fight


def fighter(hp, role="npc", **attacks):
    blows = [{"name": name, "damage": "1", "times": times} for name, times in (attacks or {"Bite": 1}).items()]
    return {"role": role, "max_hp": hp, "attacks": blows}


def against(**others):
    return fight_of("plain", {"Ada": fighter(9, "hero"), **others}, started=False)


def with_wolves(fight, hps):
    first, wolf = max(fight.sheets) + 1, fight.ruleset.new_sheet({"name": "Wolf", **fighter(1)})
    wolves = [wolf.but(key=key, name=f"Wolf {key}", max_hp=hp, hp=hp) for key, hp in enumerate(hps, first)]
    return turns.join(fight, [(each, None) for each in wolves], together=True).fight


def ends(ladders):
    return [(ladder[0].words, ladder[-1].words) if ladder[1:] else ladder[0].words for ladder in ladders]


def test_a_kind_added_in_two_goes_is_one_kind():
    fight = against(Rat=fighter(2), **{"Wolf 90": fighter(3) | {"ally": True}, "Wolf 91": fighter(4, Howl=1)})
    fight = with_wolves(with_wolves(fight, [16, 2]), [9])
    assert [(each.name, each.total_hp) for each in kinds(fight)] == [("Wolf", 27), ("Wolf", 4), ("Wolf", 3), ("Rat", 2)]


def test_newcomers_have_the_median_hp_and_the_last_to_enter_leave_first():
    fight = with_wolves(against(), [16, 2, 9])
    more, fewer = (Resize(key=2, words="", size=0, number=number).applied_to(fight) for number in (4, 1))
    assert [more.sheets[key].max_hp for key in more.members(2)] == [16, 2, 9, 9]
    assert kinds(fewer)[0].keys == (2,)


def test_a_boss_gets_other_hp_or_attacks_and_is_never_copied_or_left_out():
    fight = against(Dragon=fighter(178, "villain", Bite=1, Claw=2), Imp=fighter(1))
    assert ends(easier(fight)) == [
        ("Give Dragon 175 HP, not 178", "Give Dragon 90 HP, not 178"),
        "One attack fewer for Dragon: Claw × 1",
        "Leave out Imp",
    ]
    assert ends(harder(fight))[:3] == [
        ("Give Dragon 180 HP, not 178", "Give Dragon 355 HP, not 178"),
        "One attack more for Dragon: Claw × 3",
        ("2 Imps, not 1", "5 Imps, not 1"),
    ]
    fight = fight.perform("damage", [2], {"amount": 89}).fight
    dragon = changed(fight, [ladder[-1] for ladder in easier(fight)]).sheets[2]
    assert (dragon.hp, dragon.max_hp, [each.times for each in dragon.attacks]) == (45, 90, [1, 1])


def test_allies_come_from_the_partys_side_and_rolled_hp_stay():
    guard = fighter(3) | {"ally": True}
    fight = with_wolves(against(Ogre=fighter(30, Club=1, Kick=1), Guard1=guard, Guard2=guard), [4, 5])
    tam = fight.sheets[1].but(key=20, name="Tam")
    absent = [fight.sheets[2].but(key=21), tam.killed(), tam.but(attacks=()), tam]
    ladders = easier(fight, absent)
    assert ends(ladders)[1:] == [
        "One attack fewer for Ogre: no Kick",
        ("1 Wolf, not 2", "Leave out the Wolves"),
        "Bring Tam along",
        ("3 Guards, not 2", "6 Guards, not 2"),
    ]
    assert sum(each.of_the_party for each in changed(fight, [ladders[-1][0], ladders[-2][0]]).sheets.values()) == 5
    codes = [change.code for ladder in ladders + harder(fight) for change in ladder]
    assert len(codes) == len(set(codes))
    pair = [ladders[0][1], ladders[-2][0]]
    assert changes_called(code_of(pair), fight, absent) == pair
    assert changes_called(code_of(pair), fight, []) == []


def test_nothing_is_offered_past_a_limit():
    assert len(harder(against(Hydra=fighter(5, "villain", Bite=30)))) == 1
    assert len(harder(with_wolves(against(), [1] * (MOST_COMBATANTS - 2)))[0]) == 1


@pytest.mark.parametrize("ruleset", STANDARD)
def test_every_change_can_be_played_in_every_game(ruleset):
    fight = standard_fight(ruleset, started=False)
    ladders = easier(fight) + harder(fight)
    assert len(ladders) >= 4
    for ladder in ladders:
        after = ladder[-1].applied_to(fight)
        assert fingerprint(after) != fingerprint(fight)
        assert forecast(after, 1, seed=0).fights == 1


@dataclass(frozen=True)
class Step:
    name: str
    points: int
    size: float


def ladder(name, *points, size=1):
    return [Step(name, each, size * rung) for rung, each in enumerate(points, 1)]


def advise(now, *ladders, known=None):
    """Aims for 20%. Each step moves the risk by its points."""

    def risk_of(steps):
        risk = (now + sum(each.points for each in steps)) / 100
        if known is None or steps in known:
            return risk
        asked.add(steps)
        return None

    asked = set()
    down, up = ([each for each in ladders if sign * each[0].points > 0] for sign in (-1, 1))
    advice = LadderSearch(0.2, risk_of).advice(down, up)
    return advice if known is None else (advice, asked)


def told(advice):
    return [("+".join(step.name for step in each.changes), round(each.risk * 100)) for each in advice.options]


def test_the_smallest_that_come_near_are_first_and_then_those_that_go_past():
    fine, coarse = ladder("hp", *range(-2, -60, -2)), ladder("count", -37, -55)
    advice = advise(60, fine, ladder("ally", -58, size=0.1), coarse, ladder("weak", -5), ladder("up", 9))
    assert advice.reached and told(advice) == [("count", 23), ("hp", 20), ("ally", 2)]


def test_a_far_deadlier_fight_is_offered_only_if_nothing_comes_near():
    assert told(advise(2, ladder("count", 5, 60), ladder("hp", 9, 19, 29))) == [("hp", 21)]
    assert told(advise(2, ladder("count", 26), ladder("hp", 19))) == [("hp", 21), ("count", 28)]
    advice = advise(2, ladder("count", 5, 60))
    assert advice.overshoots and told(advice) == [("count", 62)]


def test_two_changes_are_tried_only_if_no_one_is_enough():
    assert told(advise(99, ladder("hp", -20, -50), ladder("count", -10, -30, -40))) == [("hp+count", 19)]


def test_it_says_when_it_is_right_already_and_when_nothing_small_reaches_it():
    assert advise(23, ladder("hp", -3)) == Advice(())
    assert advise(99) == advise(99, ladder("hp", -1)) == Advice((), reached=False)
    advice = advise(99, ladder("hp", -20), ladder("ally", -10))
    assert not advice.reached and told(advice) == [("hp+ally", 69)]


def test_it_bisects_and_can_wait_for_its_risks():
    ladders = ladder("hp", *range(-1, -51, -1)), ladder("count", *range(-1, -51, -1))
    known, advice = set(), None
    while not advice:
        advice, asked = advise(99, *ladders, known=known)
        known |= asked
    assert advice == advise(99, *ladders) and len(known) <= 10


@pytest.mark.slow
def test_the_hounds_are_brought_to_one_in_twenty():
    fight = standard_fight("osr-mighty", started=False)

    def risk_of(changes):
        return forecast(changed(fight, changes), 120, seed=1).death_or_defeat / 120

    advice = LadderSearch(0.05, risk_of).advice(easier(fight)[:1], [])
    assert advice.options[0].changes[0].words == "2 H, not 3"
    assert advice.options[0].risk < 0.08 < risk_of(())


def test_few_fights_settle_a_risk_that_is_far_from_the_target():
    def settles(fights, percent):
        return Settles(0.2)(Tally({}, fights=fights, death_or_defeat=fights * percent // 100))

    assert settles(40, 90) and settles(40, 0) and settles(600, 20)
    assert not (settles(20, 100) or settles(40, 40) or settles(300, 20))
