"""How long conditions and effects last, in every game."""

import pytest

from engine.refusal import Refusal
from engine.sheet.effects import next_amount_in_words
from engine.sheet.lasting import Effect
from rulesets import RULESETS
from tests.game import Game, without_tokens

pytestmark = pytest.mark.django_db

SCORES = {"osr": {"mighty": 9, "deft": 2, "smart": 2}, "atomic": {"body": 2, "mind": 2, "spirit": 2, "level": 1}}


def fighting(ruleset="plain"):
    hero = {"max_hp": 60} | SCORES.get(ruleset.split("-")[0], {})
    game = Game(ruleset, Korg=hero, Tam=hero, Viper=hero | {"role": "npc", "hidden": True})
    return game.do("start", initiative={"Korg": 3, "Tam": 2, "Viper": 1})


@pytest.fixture(params=RULESETS)
def game(request):
    return fighting(request.param)


def borne(game, name="Tam"):
    sheet = game.sheet(name)
    return [each.name for each in (*sheet.conditions, *sheet.effects)]


def test_until_the_start_or_the_end_of_someones_next_turn(game):
    game.do("condition", "Tam", name="Start", until="start", turn_of="Korg")
    game.do("effect", "Tam", name="End", damage=1, until="end", turn_of="Korg")
    game.do("condition", "Tam", name="Own", until="end")
    all_three = ["Start", "Own", "End"]
    assert [borne(game.do("next")) for _ in range(4)] == [all_three, ["Start", "End"], ["End"], []]


def test_bleeding_until_healed_and_regeneration_with_no_end(game):
    game.do("effect", "Tam", name="Bleeding", damage=2, until="healed").do("effect", "Korg", name="Troll", heal=1)
    for _ in range(4):
        game.do("next")
    game.expect("Tam", hp=56).do("end").do("wait", hours=1)
    assert (borne(game), borne(game, "Korg")) == (["Bleeding"], ["Troll"])
    assert borne(game.do("heal", "Tam", amount=1)) == []


def test_burning_that_grows(game):
    # A third of a d2 is always 0.
    game.do("effect", "Tam", name="Burning", damage="2+1d2/3", grows="1+1d2/3", turns=3)
    game.do("effect", "Korg", name="Rot", damage=1, grows=2)
    for _ in range(12):
        game.do("next")
    game.expect("Tam", hp=60 - 2 - 3 - 4).expect("Korg", hp=60 - 1 - 3 - 5 - 7)
    assert "2+1d2/3 + 2 × (1+1d2/3), rolled by the app: 4" in game.log()


@pytest.mark.parametrize("step", [{"do": "leave"}, {"do": "damage", "amount": 99}])
def test_a_turn_that_will_not_come_ends_what_waits_for_it(step):
    game = fighting().do("condition", "Tam", name="Held", until="end", turn_of="Viper").do(who="Viper", **step)
    assert [borne(game.do("next")) for _ in range(2)] == [["Held"], []]


def test_healing_by_an_attack_or_a_rest_ends_bleeding():
    game = Game("plain", Tam={"max_hp": 9, "attacks": [{"name": "Salve", "heals": "1"}]}).hit("Tam", 5)
    game.do("effect", "Tam", name="Bleeding", damage=2, until="healed")
    assert borne(game.do("attack", "Tam", by="Tam", **{"with": "Salve"})) == []
    assert borne(game.do("undo").do("rest", days=1)) == []


def test_the_form_keeps_dice_and_names_nobody_hidden_to_players():
    game = fighting()
    gm, until = game.client(), {"until": "start", "turn_of": game.ids["Viper"]}
    assert game.act(gm, "effect", "Tam", name="Venom", damage="1d6", **until).status_code == 302
    assert game.act(gm, "condition", "Tam", name="Held", **until).status_code == 302
    assert game.act(gm, "condition", "Tam", name="Held", turns=2, **until).status_code == 422
    assert game.act(gm, "effect", "Tam", name="Venom", damage="1d").status_code == 422
    assert "1d6 damage a turn · until the start of Viper" in gm.get(game.url("sheet", "Tam")).text
    for address in (game.url("sheet", "Tam"), game.url("console", game.fight.pk), game.url("chronicle")):
        page = without_tokens(game.client("Tam").get(address))
        assert "Held" in page and "Viper" not in page


@pytest.mark.parametrize("ruleset", ["atomic", "5e-2014"])
def test_odds_count_an_endless_effect_and_say_nothing_of_dice(ruleset):
    game = fighting(ruleset).correct("Tam", status="dying", hp=-1 if ruleset == "atomic" else 0)

    def peril():
        return game.campaign.ruleset.display.summary(game.sheet("Tam"), game.campaign.rule_context).peril

    game.do("effect", "Tam", name="Bleeding", damage=1, turns=9999)
    counted = peril()
    game.do("undo").do("effect", "Tam", name="Bleeding", damage=1)
    assert "%" in counted and peril() == counted
    game.do("effect", "Tam", name="Burning", damage="1d6")
    assert "%" not in peril()


def test_a_sheet_is_renumbered_with_whose_turn_it_waits_for(game):
    game.do("condition", "Tam", name="Held", until="end", turn_of="Korg")
    game.do("effect", "Tam", name="Venom", damage=1, until="end", turn_of="Korg")
    sheet = game.sheet("Tam").renumbered({game.ids["Korg"]: 77})
    assert (sheet.conditions[0].until.key, sheet.effects[0].until.key) == (77, 77)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"damage": "1d"}, "or a sum"),
        ({"damage": "100d100"}, "to 9,999"),
        ({"damage": 1, "until": "healed", "turn_of": 1}, "start or the end"),
    ],
)
def test_refusals(values, cause):
    with pytest.raises(Refusal, match=cause):
        RULESETS["plain"].action("effect").divide_among([], None, {"name": "Venom", **values})


def test_outside_a_fight_a_round_brings_everyones_turn():
    game = fighting().do("end").do("condition", "Tam", name="Held", until="end", turn_of="Korg")
    game.do("effect", "Tam", name="Venom", damage=2, until="end")
    assert borne(game.do("round").expect("Tam", hp=58)) == []


@pytest.mark.parametrize(
    ("formula", "grows", "grown", "words"),
    [("1d6", "1d6", 1, "1d6 + 1d6"), ("1d6", "2", 3, "1d6 + 6"), ("1", "2", 3, "7"), ("1d6", "", 0, "1d6")],
)
def test_what_an_effect_does_next(formula, grows, grown, words):
    effect = Effect(0, "Burning", 0, False, None, formula=formula, grows=grows, grown=grown)
    assert next_amount_in_words(effect) == words


def test_dice_are_rolled_anew_each_turn():
    game = fighting().do("effect", "Tam", name="Venom", damage="1d4").do("next")
    assert 56 <= game.sheet("Tam").hp <= 59 and game.sheet("Tam").effects[0].formula == "1d4"
