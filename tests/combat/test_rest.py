import re

import pytest

from campaign.models import Campaign
from combat.models import Clock
from engine.rest.rules import RestPlan
from tests.casts import GUARD, NAYAIR
from tests.factories import CharacterFactory
from tests.game import Game, snapshot

pytestmark = pytest.mark.django_db


def rest(game, *resting, **data):
    data = {name.rstrip("_") + (str(game.ids["Korg"]) if name.endswith("_") else ""): v for name, v in data.items()}
    return game.client().post(game.url("rest"), {f"rests{game.ids[name]}": "on" for name in resting} | data)


def test_someone_left_out_of_a_rest_only_waits(game):
    game.hit(["Korg", "Nayair"], 1, bypass=True).hit("Nayair", 1, type="subdual")
    rest(game, "Korg", days=3)
    game.expect("Korg", hp=6).expect("Nayair", hp=2)
    game.campaign.lock()
    assert game.campaign.day == 4


def test_until_everyone_is_healed_lasts_as_long_as_the_slowest_needs(game):
    game.hit("Korg", 10, 2).hit("Nayair", 1)
    rest(game, "Korg", "Nayair", healed="on")
    assert "rests for 8 days" in game.expect("Korg", hp=6, wounds=0).log()
    assert "anything that rest can mend" in rest(game, "Korg", healed="on").text


def test_the_preview_gives_the_range_of_the_dice_and_writes_nothing():
    game = Game(genre="high-fantasy").hit("Korg", 10, 1)
    before = snapshot(game.campaign)
    assert "HP 0 → 1 to 6, Wounds 1 → 0" in rest(game, "Korg", days=2, preview=1).text
    assert "HP 0 → 5<" in rest(game, "Korg", days=2, preview=1, focus_="hp", rolls_="2, 3").text
    assert snapshot(game.campaign) == before


def test_a_bad_die_is_refused_beside_its_owner():
    game = Game(genre="high-fantasy").hit("Korg", 10)
    for typed in ("7", "two"):
        assert list(rest(game, "Korg", days=1, rolls_=typed).context["form"].errors) == [f"rolls{game.ids['Korg']}"]


def test_rest_is_refused_while_anyone_is_dying_and_offers_to_let_a_round_pass(game):
    text = rest(game.hit("Korg", 10, 6), "Nayair", days=1).text
    assert "while Korg is dying" in text and "Let a round pass" in text


def test_nights_are_forgotten_once_nothing_is_missing():
    game = Game(genre="horror").hit("Nayair", 1).do("rest", days=6).do("heal", "Nayair", amount=1)
    game.hit("Nayair", 1).do("rest", days=6).expect("Nayair", hp=2).do("rest", days=1).expect("Nayair", hp=3)


def gains(response):
    return {each.name: each.gains for each in response.context["form"].preview()["rows"]}


def test_the_preview_counts_the_nights_that_are_banked():
    game = Game(genre="horror").correct("Korg", wounds=1).hit("Nayair", 1)
    assert gains(rest(game, "Korg", days=21, preview=1))["Korg"] == "Nights toward wounds 0 → 21"
    assert gains(rest(game, "Nayair", days=4, preview=1))["Nayair"] == "Nights toward HP 0 → 4"


def test_the_preview_says_who_wakes_and_what_ends_even_for_those_who_only_wait(game):
    game.correct("Korg", status="unconscious").do("effect", "Oumen", name="Bleeding", damage=1, turns=3)
    game.do("condition", "Oumen", name="Prone", turns=2).do("condition", "Oumen", name="Cursed")
    expected = {"Korg": "Wakes", "Nayair": "No change", "Oumen": "Bleeding ends, Prone ends"}
    assert gains(rest(game, "Korg", days=1, preview=1)) == expected


def test_the_preview_includes_the_creatures_of_a_paused_fight(game):
    fight = game.do("start", initiative={"Korg": 1}).fight
    fight.cast.spawn(game.campaign.ruleset.new_sheet({"name": "Rat", "role": "npc", "max_hp": 5}), 2, {}, by=game.gm)
    rat = fight.chapter.creatures.first()
    rat.take_damage(2, {"type": "subdual"}, by=game.gm)
    fight.pause(by=game.gm)
    text = rest(game, "Korg", days=1, preview=1).text
    assert "Rat 1" in text and "HP 3 → 5" in text and "Rat 2" not in text


def test_a_hero_added_since_the_form_was_opened_is_ticked_and_an_unticked_one_stays_so(game):
    listed = re.findall(r'name="listed" value="(\d*)"', game.client().get(game.url("rest")).text)
    tam = CharacterFactory(campaign=game.campaign, name="Tam", values=NAYAIR)
    CharacterFactory(campaign=game.campaign, name="Guard", values=GUARD)
    game.ids["Tam"] = tam.pk
    answer = rest(game.correct("Tam", hp=2), "Korg", days=1, preview=1, listed=listed)
    assert re.findall(r'name="rests(\d+)"[^>]* checked', answer.text) == [str(game.ids["Korg"]), str(tam.pk)]
    assert gains(answer)["Tam"] == "HP 2 → 3" and f'<li id="sleeper-{tam.pk}">' in answer.text


def test_a_rest_sent_twice_counts_once_and_a_cancelled_one_never(game):
    game.hit("Korg", 10)
    assert [rest(game, "Korg", days=1, token="press-1").status_code for _ in range(2)] == [302, 302]
    game.client().post("/outcome/", {"token": "press-2"})
    assert rest(game, "Korg", days=1, token="press-2").status_code == 409
    game.expect("Korg", hp=1)


def test_a_rest_is_rolled_again_if_anything_happened_while_it_was_being_rolled(game):
    game.hit("Korg", 7)
    clock, plans = Clock(Campaign.objects.get(pk=game.campaign.pk)), {game.ids["Korg"]: RestPlan()}
    rolled = clock.preview_rest("rest", 1, plans, clock.campaign.rule_context.dice)
    game.hit("Korg", 2)
    clock.rest("rest", 1, plans, by=game.gm, rolled=rolled)
    game.expect("Korg", hp=2)
