"""What the scenes of fifth edition cannot say: odds, the app's dice, the GM's word and what pages are given."""

from fractions import Fraction

import pytest

from engine.dice.amounts import read_parts
from engine.refusal import Refusal
from engine.rest.preview import rest_in_words
from rulesets import RULESETS
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.rolls.odds import chance_to_live
from tests.play import Play

ASH = {"max_hp": 10, "level": 3}


def fifth(edition="2024", settings=None, **characters):
    return Play(f"5e-{edition}", settings, **characters or {"Ash": ASH, "Bo": ASH | {"wis": 14}})


def lives(play):
    return chance_to_live(play.sheet("Ash"), play.context)


def offer(play, name, action):
    offers = play.ruleset.display.offers(play.sheet(name), play.context, list(play.sheets.values()))
    return next((each for each in offers if each.action == action), None)


def odds(play, name, action, **values):
    return play.ruleset.action(action).odds(play.sheet(name), play.context, values, list(play.sheets.values()))


def summary(play, name):
    return play.ruleset.display.summary(play.sheet(name), play.context)


@pytest.mark.parametrize("edition", ["2024", "2014"])
@pytest.mark.parametrize(
    ("successes", "failures", "chance"),
    [(0, 0, Fraction(4761, 8000)), (0, 2, Fraction(17, 80)), (2, 2, Fraction(11, 20))],
)
def test_the_chance_of_living_with_no_help(edition, successes, failures, chance):
    play = fifth(edition).hit("Ash", 10).correct("Ash", successes=successes, failures=failures)
    assert lives(play) == lives(play.do("round")) == chance


def test_exhaustion_and_ongoing_effects_change_the_chance_of_living():
    def at_two_each(edition, exhaustion):
        return fifth(edition).hit("Ash", 10).correct("Ash", successes=2, failures=2, exhaustion=exhaustion)

    assert lives(at_two_each("2024", 2)) == Fraction(7, 20)
    assert lives(at_two_each("2014", 3)) == Fraction(11, 20) ** 2
    assert lives(at_two_each("2024", 0).do("effect", "Ash", name="Acid", damage=1, turns=1)) == 0
    assert lives(at_two_each("2024", 0).do("round").do("effect", "Ash", name="Acid", damage=1, turns=1)) == Fraction(
        11, 20
    )
    assert lives(at_two_each("2024", 0).do("effect", "Ash", name="Balm", heal=1, turns=1)) == 1


def test_the_app_keeps_the_die_that_the_rules_or_the_table_say(loaded):
    play = fifth("2014").correct("Ash", exhaustion=3).hit("Ash", 10).do("round").do("round").do("round")
    assert "with disadvantage from exhaustion" in offer(play, "Ash", "roll").note
    assert offer(play, "Ash", "roll").fields[-1].default == "disadvantage"
    assert odds(play, "Ash", "roll") == "Chance to pass: 30%"
    loaded(15, 3, 3, 15, 15)
    play.do("roll", "Ash").expect("Ash", failures=1).do("roll", "Ash", edge="advantage").expect("Ash", successes=1)
    play.do("roll", "Ash", edge="straight").expect("Ash", successes=2)


def test_first_aid_starts_with_the_best_medic_and_says_what_hinders_them():
    play = fifth(Ash=ASH, Bo=ASH, Cy=ASH | {"medicine": 6}, Orc={"role": "npc", "max_hp": 5}).hit("Ash", 10)
    assert [name for _, name in offer(play, "Ash", "stabilize").fields[0].choices] == ["Cy", "Bo", "Orc"]
    play.do("condition", "Bo", name="Poisoned")
    assert odds(play, "Ash", "stabilize", by=play.sheet("Bo")) == "Bo 30% (disadvantage from being poisoned), Cy 85%"
    assert odds(play, "Ash", "stabilize", automatic=True) == "No roll is needed"


@pytest.mark.parametrize(
    ("edition", "changes", "condition", "initiative"),
    [
        ("2024", {"exhaustion": 2}, "Deafened", 5 - 4),
        ("2024", {}, "Invisible", 17),
        ("2024", {}, "Stunned", 5),
        ("2014", {}, "Invisible", 5),
        ("2014", {"exhaustion": 1}, "Deafened", 5),
    ],
)
def test_initiative_is_a_dexterity_check(edition, changes, condition, initiative):
    play = fifth(edition).correct("Ash", **changes).do("condition", "Ash", name=condition)
    rules, sheet = play.ruleset.turns.initiative, play.sheet("Ash")
    assert (17 if rules.edge(sheet) > 0 else 5) + rules.bonus(sheet) == initiative
    assert (rules.edge(sheet) < 0) == (condition == "Stunned" or (edition == "2014" and bool(changes)))


def test_the_hours_until_the_stable_wake_are_rolled_once(loaded):
    play = fifth().hit("Ash", 10).do("stabilize", "Ash", by="Bo", automatic=True)
    loaded(3)
    play.do("wait", hours=2).expect("Ash", status="stable").do("wait", hours=1).expect("Ash", hp=1)


def test_resting_until_healed_counts_the_same_nights_for_everyone():
    play = fifth(settings={"long_rest_nights": 7}).do("rest", days=2).hit("Ash", 1).correct("Bo", nights=0)
    assert play.ruleset.time.time_to_recover(play.sheet("Ash"), play.context) == "Healed in 5 nights"
    assert (play.do("rest").hour // 24, play.sheet("Ash").nights, play.sheet("Bo").nights) == (7, 0, 5)


def test_hit_dice_are_offered_after_a_short_rest_until_something_else_happens():
    play = fifth().hit("Ash", 9).do("short_rest")
    assert offer(play, "Ash", "hit_die").note == "Short rest: 3 Hit Dice left, each d8 +0"
    assert not offer(play, "Bo", "hit_die")
    assert not offer(play.do("start", initiative={"Ash": 1}).do("end"), "Ash", "hit_die")
    assert not offer(play.do("short_rest").do("heal", "Ash", amount=1).hit("Ash", 1), "Ash", "hit_die")


def test_a_bonus_moves_with_its_ability_and_hit_dice_come_with_levels():
    play = fifth(Ash=ASH | {"con_save": 4}).correct("Ash", hit_dice=1).correct("Ash", con=14, level=4)
    assert (play.sheet("Ash").con_save, play.sheet("Ash").hit_dice) == (6, 2)
    play.correct("Ash", con_save=None, hit_dice=None)
    assert (play.sheet("Ash").con_save, play.sheet("Ash").hit_dice) == (2, 4)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hp": 11}, "maximum of 10"),
        ({"hit_dice": 4}, "level of 3"),
        ({"exhaustion": 6}, "six levels"),
        ({"withered": 10}, "maximum of 0"),
        ({"hp": 3, "status": "dying"}, "Nobody is dying at 3 HP"),
        ({"role": "npc", "status": "stable"}, "never stable"),
        ({"resist": "sonic"}, "or “nonmagical” and one of those"),
    ],
)
def test_the_gms_word_refuses_a_sheet_that_contradicts_itself(changes, cause):
    assert cause in fifth().refuses_correction("Ash", **changes)


def test_of_hp_and_status_the_one_that_was_not_typed_gives_way():
    play = fifth(settings={"scars": True}).do("concentrate", "Ash", name="Web")
    play.correct("Ash", hp=0).expect("Ash", status="dying", owed=[], concentrating="")
    play.correct("Ash", status="standing").expect("Ash", hp=1).correct("Ash", status="stable").expect("Ash", hp=0)
    play.correct("Ash", role="npc").expect("Ash", status="unconscious").correct("Ash", hp=2).expect(
        "Ash", status="standing"
    )
    assert "change their status too" in play.correct("Ash", status="dead").refuses_correction("Ash", hp=1)


def test_only_an_enemy_of_2024_is_bloodied():
    cast = {"Ash": ASH, "Orc": {"role": "npc", "max_hp": 10}}
    new, old = (fifth(edition, **cast).hit(["Ash", "Orc"], 5) for edition in ("2024", "2014"))
    assert [summary(play, name).tags for play, name in ((new, "Orc"), (new, "Ash"), (old, "Orc"))] == [
        ("Bloodied",),
        (),
        (),
    ]


def test_the_budget_adds_up_the_heroes_levels_and_the_enemies_worth():
    enemies = {"Orc": {"challenge": "1/2"}, "Imp": {"challenge": 1, "xp": 250}} | {name: {} for name in "WXYZ"}
    cast = {name: values | {"role": "npc", "max_hp": 5} for name, values in enemies.items()}
    play = fifth(Ash=ASH, Bo=ASH | {"level": 1}, **cast)
    budget = play.ruleset.display.budget(list(play.sheets.values()))
    assert (budget.total_in_words, budget.marks_in_words) == ("350 XP", "low 200, moderate 300, high 500")
    assert (budget.verdict, budget.filled, budget.ticks[-1]) == ("within the high budget", 60.9, 87.0)
    assert budget.note.endswith("W, X and 2 more.")
    assert play.ruleset.display.budget([play.sheet("Orc")]) is None
    assert play.ruleset.display.budget([play.sheet("Bo"), play.sheet("Imp")]).verdict == "over the high budget"


def test_each_of_the_fifteen_conditions_explains_itself():
    for edition in ("5e-2024", "5e-2014"):
        assert len(set(RULESETS[edition].display.condition_help.values())) == 15


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("8 slashing + 3 fire", {"slashing": "8", "fire": "3"}),
        ("8s+3fi", {"slashing": "8", "fire": "3"}),
        ("2d6+1 Cold damage and 2xd4 cold, 1", {"cold": "2d6+1+2*d4", "": "1"}),
    ],
)
def test_damage_is_typed_as_it_is_said(typed, parts):
    assert {type: each.text for type, each in read_parts(typed, DAMAGE_TYPES).items()} == parts


@pytest.mark.parametrize(("typed", "cause"), [("3f", "fire or force"), ("3 sonic", "no sonic damage")])
def test_a_type_that_is_unclear_or_unknown_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_parts(typed, DAMAGE_TYPES)


def test_what_is_tied_to_a_concentration_follows_its_holder_to_a_new_key():
    play = fifth().do("concentrate", "Ash", name="Hold").do("condition", "Bo", name="Prone", tied_to="Ash")
    assert play.sheet("Bo").renumbered({1: 7}).conditions[0].tied_to == 7
    assert [play.ruleset.action("condition").may_act(play.sheet(name)) for name in ("Ash", "Bo")] == [True, False]


def test_the_odds_of_a_concentration_save_and_the_preview_of_a_rest():
    play = fifth().do("concentrate", "Ash", name="Hold")
    assert odds(play, "Ash", "roll") == ""
    assert odds(play.hit("Ash", 4), "Ash", "roll", modifier=2) == "Chance to pass: 65%"
    before = play.do("dismiss", "Ash").do("exhaust", "Ash", amount=1).sheet("Ash")
    after = play.do("rest", days=1).sheet("Ash")
    assert rest_in_words(play.ruleset, before, after, after) == "HP 6 → 10, Exhaustion 1 → 0"


def test_a_tied_condition_does_not_replace_one_from_another_cause():
    play = fifth().do("condition", "Bo", name="Restrained").do("concentrate", "Ash", name="Web")
    play.do("condition", "Bo", name="Restrained", tied_to="Ash").do("condition", "Bo", name="Restrained", tied_to="Ash")
    assert [each.tied_to for each in play.sheet("Bo").conditions] == [None, 1]
    assert [each.tied_to for each in play.do("drop", "Ash").sheet("Bo").conditions] == [None]
