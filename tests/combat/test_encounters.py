import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Encounter
from engine.refusal import Refusal
from tests.casts import DRONE, GUARD, JAX, KORG, NAYAIR
from tests.factories import EncounterFactory
from tests.game import Game

pytestmark = pytest.mark.django_db
ALL = {"Oumen": 6, "Korg": 4, "Nayair": 2}


def turn(game):
    state = game.state()
    return state["round"], state["turn"]


def test_the_app_rolls_for_each_hero_and_once_for_all_enemies(loaded):
    game = Game(A=GUARD, Korg=KORG | {"initiative_bonus": 2}, B=GUARD | {"initiative_bonus": 1}, Nayair=NAYAIR)
    left = loaded(1, 6, 3)
    EncounterFactory(campaign=game.campaign, entrants=dict.fromkeys(game.ids.values()), running=True)
    assert [(str(c), c.initiative) for c in game.fight.order()] == [("Nayair", 6), ("B", 4), ("Korg", 3), ("A", 3)]
    assert left == []


def test_atomic_initiative_is_the_reaction_score():
    game = Game("atomic", Jax=JAX | {"initiative_bonus": 4}, Drone=DRONE | {"initiative_bonus": 7})
    EncounterFactory(campaign=game.campaign, entrants=dict.fromkeys(game.ids.values()), running=True)
    assert [combatant.initiative for combatant in game.fight.order()] == [7, 4]


def test_a_new_round_asks_for_its_dice_before_its_first_turn(loaded):
    game = Game(settings={"reroll_initiative": True}).do("start", initiative=ALL).do("next").do("next")
    game.fight.next_turn(by=game.gm)
    assert turn(game) == (2, None)
    assert "initiative comes first" in game.refuses("next")
    client, address = game.client(), game.url("initiative", game.fight.pk)
    assert "A d6 cannot show 7" in client.post(address, {"enemies": 7}).text
    loaded(3)
    client.post(address, {"enemies": 1, f"hero{game.ids['Nayair']}": 5})
    assert (game.order(), turn(game)) == (["Nayair", "Korg", "Oumen"], (2, "Nayair"))


def test_the_turn_skips_the_dead_and_fallen_npcs_but_not_fallen_heroes():
    game = Game(Korg=KORG, A=GUARD, B=GUARD, Nayair=NAYAIR).do("start", initiative={"Korg": 4, "A": 3, "B": 2})
    game.do("join", "Nayair", initiative=1).hit("A", 9).hit("B", 9, spare=True).hit("Nayair", 3, 2)
    assert turn(game.do("next")) == (1, "Nayair")


def test_with_nobody_to_act_passing_ends_the_round():
    game = Game(A=GUARD, B=GUARD).do("start", initiative={"A": 1}).hit("A", 9)
    assert turn(game) == (1, "A")
    assert turn(game.do("next").do("join", "B", initiative=9)) == (2, None)
    assert turn(game.do("next")) == (3, "B")


def test_a_round_passes_only_for_those_outside_the_fight(game):
    game.hit(["Korg", "Nayair"], 10, 6).do("start", initiative={"Korg": 1}).do("round")
    game.expect("Korg", countdown=2).expect("Nayair", countdown=1)


def test_the_gm_moves_combatants_and_gives_the_turn_without_effects(game):
    game.do("start", initiative=ALL).do("effect", "Nayair", name="Fire", damage=1, turns=3)
    game.fight.turn_order.move(game.place("Nayair"), earlier=True, by=game.gm)
    game.fight.turn_order.give_turn(game.place("Nayair"), by=game.gm)
    game.fight.turn_order.set_initiative(game.place("Oumen"), 0, by=game.gm)
    assert (game.order(), turn(game)) == (["Nayair", "Korg", "Oumen"], (1, "Nayair"))
    assert "Nayair moves up the order" in game.expect("Nayair", hp=3).log()
    with pytest.raises(Refusal, match="last already"):
        game.fight.turn_order.move(game.place("Oumen"), earlier=False, by=game.gm)


def test_one_encounter_runs_at_a_time_and_a_paused_one_resumes_where_it_was(game):
    first = game.do("start", initiative=ALL).do("next").fight
    second = EncounterFactory(campaign=game.campaign, name="Later", entrants={game.ids["Korg"]: None})
    with pytest.raises(Refusal, match="still running"):
        second.start(by=game.gm)
    first.pause(by=game.gm)
    game.do("rest", days=1)
    first.start(by=game.gm)
    assert turn(game) == (1, "Korg")


def test_next_turn_names_the_turn_that_was_seen(game):
    fight = game.do("start", initiative=ALL).fight
    answers = [game.client().post(game.url("next-turn", fight.pk), {"seen": fight.turn_version}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 422]
    assert turn(game) == (1, "Korg")


def test_a_hit_and_the_console_take_as_many_queries_with_50_combatants_as_with_5():
    def queries(size):
        names = [f"Hero {number}" for number in range(size)]
        game = Game(settings={"scars": True}, **dict.fromkeys(names, NAYAIR))
        game.do("start", initiative=dict.fromkeys(names, 1)).hit(names[1::2], 3, 2)
        client, console = game.client(), game.fight.get_absolute_url()
        client.get(console)
        htmx = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{console}"}
        with CaptureQueriesContext(connection) as hit:
            page = client.post(game.url("act"), {"do": "damage", "who": game.ids[names[0]], "amount": 1}, headers=htmx)
        count = len(hit)
        assert page.text.count("data-character") == size
        with CaptureQueriesContext(connection) as load:
            client.get(console)
        return count, len(load)

    assert queries(5) == queries(50)


def test_no_turn_passes_in_a_paused_encounter(game):
    fight, oumen = game.do("start", initiative=ALL).fight, game.place("Oumen")
    fight.pause(by=game.gm)
    with pytest.raises(Refusal, match="resume first"):
        fight.cast.leave(oumen, by=game.gm)


def test_starting_keeps_the_moves_made_while_preparing(game, loaded):
    ids = game.ids
    fight = EncounterFactory(campaign=game.campaign, entrants={ids["Korg"]: 20, ids["Oumen"]: 10, ids["Nayair"]: None})
    fight.turn_order.move(fight.order()[1].pk, earlier=True, by=game.gm)
    with pytest.raises(Refusal, match="take them out"):
        Encounter.retire_character(game.character("Nayair"), by=game.gm)
    loaded(3)
    fight.start(by=game.gm)
    fight.turn_order.roll_initiative({}, by=game.gm)
    assert (game.order(), game.fight.order()[2].initiative) == (["Oumen", "Korg", "Nayair"], 3)


def test_ending_a_paused_encounter_is_written_in_its_own_chapter(game):
    first = game.do("start", initiative={"Korg": 1}).fight
    first.pause(by=game.gm)
    game.do("start", initiative={"Nayair": 1})
    first.end(by=game.gm)
    assert game.campaign.entries.latest("pk").chapter == first.chapter


def test_a_turn_that_was_undone_is_never_mistaken_for_a_later_one(game):
    seen = game.do("start", initiative=ALL).do("next").fight.turn_version
    game.do("undo").fight.turn_order.give_turn(game.place("Nayair"), by=game.gm)
    with pytest.raises(Refusal, match="moved on"):
        game.fight.next_turn(by=game.gm, seen=seen)


def test_the_notes_of_an_encounter_whose_making_was_undone_can_be_brought_back(game):
    fight = game.do("start", initiative=ALL).fight
    fight.save_text(name=fight.name, notes="The bridge falls in round 3.")
    client, address = game.do("undo").hit("Korg", 1).client(), game.url("encounter-back", fight.pk)
    assert address in client.get(game.url("campaign")).text
    client.post(address)
    assert "The bridge falls" in client.get(fight.get_absolute_url()).text
