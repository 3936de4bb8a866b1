"""A total typed in place of the die."""

import pytest

from engine.attacks.odds import attack_odds
from engine.common_fields import D20
from engine.dice.dice import Total, fair, plain_die
from engine.dice.throws import CouldBeATotal, throw
from engine.fight import initiative, turns
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import plain_character
from tests.play import Play
from tests.spells import fifth, started

D20_GAMES = ["5e-2014", "5e-2024", "atomic", "plain"]


def duel(ruleset, ash=None, **bo):
    hero, villain = (plain_character(RULESETS[ruleset], role, max_hp=50) for role in ("hero", "villain"))
    return Play(ruleset, Ash=hero | {"attacks": ["Axe +5, 3"]} | (ash or {}), Bo=villain | bo)


def blessed(play, who="Ash", **changes):
    return play.do("condition", who, name="Bless", changes=changes or {"to_hit": "1d4"})


def landing(play):
    return [event for event in play.events if event["kind"] == "attack"][-1]["landing"]


def chance_to_land(play, values, **said):
    swing = play.everyone.swing(1, "Axe", [2], values, **said)
    return attack_odds(play.ruleset, swing, play.sheet("Bo")).hit


@pytest.mark.parametrize(("total", "die"), [(25, 20), (6, 1), (5, None), (26, None), (-1, None)])
def test_the_die_is_the_total_less_what_is_added_if_it_can_show_that(total, die):
    thrown = throw(20, Total(total), fair, [("bonus", 5)])
    assert (thrown.die, thrown.total) == (die, total)


def test_a_field_for_a_die_takes_a_total_within_limits():
    assert [D20.clean(each) for each in ("=23", "= -1", Total(7), 7)] == [Total(23), Total(-1), Total(7), 7]
    assert D20.as_text(Total(23)) == "=23"
    for wrong in ("=", "=x", Total(10**9)):
        with pytest.raises(Refusal, match="Roll must be a whole number"):
            D20.clean(wrong)


def test_where_nothing_is_added_a_total_is_the_die_and_none_is_offered():
    assert plain_die(12, Total(7), fair) == 7
    with pytest.raises(Refusal, match="A d12 cannot show 13") as refusal:
        plain_die(12, Total(13), fair)
    assert not isinstance(refusal.value, CouldBeATotal)


@pytest.mark.parametrize(
    ("ruleset", "roll"), [*((each, 23) for each in D20_GAMES), ("osr-mighty", 12), ("osr-mighty", 0)]
)
def test_a_number_that_the_die_cannot_show_is_refused_as_a_possible_total(ruleset, roll):
    refusal = duel(ruleset).attempt("attack", "Bo", by="Ash", roll=roll, **{"with": "Axe"})
    assert (refusal.total, refusal.field) == (Total(roll), "roll")


@pytest.mark.parametrize("ruleset", D20_GAMES)
def test_a_total_to_hit_is_held_against_defense_and_the_odds_follow_it(ruleset):
    play = duel(ruleset, defense=23)
    assert [chance_to_land(play, {"roll": each}) for each in ("=22", "=23")] == [0, 1]
    play.use("Ash", "Axe", "Bo", roll="=22").expect("Bo", hp=50).use("Ash", "Axe", "Bo", roll="=23").expect("Bo", hp=47)
    assert "Typed total: 18 + bonus 5 = 23 against 23" in play.log()


@pytest.mark.parametrize("ruleset", ["5e-2024", "atomic"])
def test_a_total_is_critical_only_if_it_tells_of_a_20(ruleset):
    play = duel(ruleset)
    assert landing(play.use("Ash", "Axe", "Bo", roll="=25")) == "critical"
    assert landing(play.use("Ash", "Axe", "Bo", roll="=26")) == "hit"
    assert "Typed total: 26 against" in play.log()
    assert landing(blessed(play).use("Ash", "Axe", "Bo", roll="=25")) == "hit"
    assert "Typed total: 25 against" in play.log()
    assert landing(play.use("Ash", "Axe", "Bo", roll="=28", conditions_roll=3)) == "critical"
    assert "Typed total: 20 + bonus 5 + Bless 3 = 28" in play.log()


@pytest.mark.parametrize("ruleset", ["5e-2024", "plain"])
def test_a_total_is_a_natural_1_only_if_it_tells_of_one(ruleset):
    play = duel(ruleset, defense=2)
    assert [landing(play.use("Ash", "Axe", "Bo", roll=each)) for each in ("=6", "=5")] == ["miss", "hit"]


@pytest.mark.parametrize("ruleset", [*D20_GAMES, "osr-mighty"])
def test_no_conditions_dice_are_rolled_on_top_of_a_total(ruleset):
    play, against = blessed(duel(ruleset, defense=15)), {2: Total(15)}
    assert [chance_to_land(play, {"roll": each}, against=against) for each in ("=14", "=15")] == [0, 1]
    play.use("Ash", "Axe", "Bo", roll="=14", against={"Bo": Total(15)}).expect("Bo", hp=50)


def test_players_read_a_heros_total_as_a_total():
    play = duel("plain").use("Ash", "Axe", "Bo", roll="=30")
    [event] = [each for each in play.events if each["kind"] == "attack"]
    assert "with a total of 30" in describe(event, play.ruleset).for_players


def test_a_total_that_tells_of_a_20_says_to_double_the_dice():
    play = blessed(fifth("Axe +5, 1d8"), to_hit="2")
    notes = [
        play.ruleset.attack_rules.note(play.everyone.swing(1, "Axe", [2], {"roll": each})) for each in ("=27", "=25")
    ]
    assert notes == ["A 20 is critical: double the dice, to 2d8", ""]


def test_a_targets_save_can_be_a_total_that_holds_their_conditions_dice():
    play = blessed(fifth("Axe, DEX 15, 8", bo={"dex_save": 3}), "Bo", saves="1d4")
    assert [chance_to_land(play, {}, against={2: Total(each)}) for each in (14, 15)] == [1, 0]
    play.use("Ash", "Axe", "Bo", against={"Bo": Total(14)}).expect("Bo", hp=42)
    assert "Typed total: 14 against 15" in play.log()
    assert play.attempt("attack", "Bo", by="Ash", against={"Bo": 22}, **{"with": "Axe"}).total == Total(22)


@pytest.mark.parametrize(
    ("roll", "modifier", "state"),
    [
        ("=22", 2, {"hp": 1}),
        ("=20", 2, {"hp": 0, "successes": 1}),
        ("=3", 2, {"failures": 2}),
        ("=1", 2, {"failures": 1}),
        ("=23", 0, {"hp": 0, "successes": 1}),
    ],
)
def test_a_death_save_keeps_its_20_and_its_1_when_the_total_tells_them(roll, modifier, state):
    play = fifth().hit("Ash", 50).do("round")
    play.do("roll", "Ash", roll=roll, modifier=modifier).expect("Ash", **state)


def test_concentration_and_first_aid_take_a_total():
    play = Play("5e-2024", Ash={"max_hp": 50, "con_save": 4, "medicine": 3}, Bo={"max_hp": 5})
    play.do("concentrate", "Ash", name="Bless").hit("Ash", 2).do("roll", "Ash", roll="=9")
    assert "fails a concentration save. 5 + CON save 4 = 9 against 10. Typed total." in play.log()
    play.hit("Bo", 5).do("stabilize", "Bo", by="Ash", roll="=10").expect("Bo", status="stable")


@pytest.mark.parametrize(("roll", "hp", "working"), [("=7", 17, "5 + CON 2 = 7"), ("=12", 22, "12")])
def test_a_hit_die_heals_its_total(roll, hp, working):
    play = Play("5e-2024", Ash={"max_hp": 50, "con": 14, "hit_die": 8}).hit("Ash", 40).do("short_rest")
    assert f"{working}. Typed total." in play.do("hit_die", "Ash", roll=roll).expect("Ash", hp=hp).log()


def test_a_revive_check_takes_a_total():
    play = duel("atomic").hit("Ash", 50).do("risk", "Ash", roll="=30")
    assert play.sheet("Ash").hp > 0
    assert "Revive Check: 30. Typed total." in play.log()


@pytest.mark.parametrize("ruleset", [*D20_GAMES, "osr-mighty"])
def test_an_asked_check_comes_to_its_total(ruleset):
    play = duel(ruleset).do("ask_check", "Ash", score="other", against=13)
    assert "Ash fails with 12" in play.do("check", "Ash", roll="=12", modifier=2).log()
    assert "Typed total: 10 + modifier 2 = 12" in play.log()


def test_a_cairn_save_takes_a_total_as_its_die():
    play = duel("cairn", {"str": 7, "attacks": []}).do("ask_check", "Ash", score="str")
    assert "cannot show 21" in play.refuses("check", "Ash", roll="=21")
    assert "Ash passes with 7" in play.do("check", "Ash", roll="=7").log()


def test_a_scar_takes_a_total_as_its_die():
    Play(settings={"scars": True}).hit("Korg", 10, 6).do("roll", "Korg", roll="=12", modifier=3).expect(
        "Korg", scars=["Mind"]
    )
    cairn = Play("cairn", Ash={"max_hp": 6}).hit("Ash", 6)
    assert "cannot come to 19" in cairn.refuses("outgrow", "Ash", roll="=19", attribute="wil")
    cairn.do("outgrow", "Ash", roll="=17", attribute="wil").expect("Ash", wil=17)


def test_an_exploding_die_is_critical_only_if_the_total_tells_of_one():
    play, against = duel("osr-mighty"), {"Bo": Total(3)}
    assert "critical" not in play.use("Ash", "Axe", "Bo", roll="=17", against=against).log()
    assert "Typed total: 17 against 3" in play.log()
    assert (
        "8 + bonus 5 = 13 against 3. A critical success"
        in play.use("Ash", "Axe", "Bo", roll="=13", against=against).log()
    )
    assert landing(play.use("Ash", "Axe", "Bo", roll="=6", fumble=True, against=against)) == "miss"
    assert "Only a 1" in play.refuses_use("Ash", "Axe", "Bo", roll="=1", fumble=True)
    assert play.attempt("attack", "Bo", by="Ash", against={"Bo": 12}, **{"with": "Axe"}).total == Total(12)


def awaiting(ruleset):
    play = duel(ruleset, {"initiative_bonus": 3}, initiative_bonus=1)
    fight = started(play).fight
    return fight.but(initiatives=dict.fromkeys(fight.order), awaits_initiative=True, turn=None)


def lines(result):
    outcomes = [each for each in result.happened if isinstance(each, Outcome)]
    said = (
        describe(event | {"name": each.sheet.name}, result.fight.ruleset) for each in outcomes for event in each.events
    )
    return "\n".join(f"{line.text} {line.working}" for line in said)


@pytest.mark.parametrize(("total", "working"), [(23, "20 + bonus 3 = 23"), (30, "30"), (0, "0")])
def test_a_players_initiative_can_be_a_total(total, working):
    typed = initiative.type_die(awaiting("plain"), 1, Total(total))
    assert f"Ash rolls a total of {total} for initiative." in lines(typed)
    rolled = turns.roll_initiative(typed.fight, {})
    assert rolled.fight.initiatives[1] == total
    assert f"Typed total: {working}\n" in lines(rolled)


def test_a_die_that_several_share_with_their_own_bonuses_takes_a_total_as_the_die():
    fight = awaiting("osr-mighty")
    assert turns.roll_initiative(fight, {"hero1": Total(5), "enemies": Total(5)}).fight.initiatives == {1: 5, 2: 6}
    with pytest.raises(CouldBeATotal, match="A d6 cannot show 8"):
        initiative.type_die(fight, 1, 8)
