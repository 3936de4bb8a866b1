"""What a fight's summary and its Markdown count, and what they leave out."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaign.links import standing_link
from campaign.models import Entry, Mention
from combat.summary.summary import summarize
from tests.casts import DRONE, GUARD, JAX, KORG, NAYAIR
from tests.game import Game

pytestmark = pytest.mark.django_db

WOLF = {"type": "illusory", "illusion": "Wolf"}


def start(game, *names):
    return game.do("start", initiative=dict.fromkeys(names or game.ids, 1)).fight


def summary(game, fight, player=None):
    return game.client(player).get(fight.get_absolute_url()).context["summary"]


def facts(game, fight, player=None):
    return {label: text for label, text in summary(game, fight, player).facts if label != "Lasted"}


def chart(game, fight, name):
    [curve] = [curve for curve in summary(game, fight).curves if curve.name == name]
    places = [point.x for point in curve.points]
    assert places == sorted(set(places)) and places[0] >= 0 and places[-1] <= 100
    return [(point.hp, point.status) for point in curve.points]


def markdown(game, fight):
    return game.client().get(game.url("markdown", fight.pk)).context["text"]


@pytest.mark.parametrize("ended_first", [False, True])
def test_a_death_that_the_gm_corrects_did_not_happen(game, ended_first):
    fight = start(game)
    game.correct("Korg", status="dead")
    if ended_first:
        game.do("end").correct("Korg", status="standing")
    else:
        game.correct("Korg", status="standing").do("end")
    assert facts(game, fight) == facts(game, fight, "Nayair") == {}
    assert chart(game, fight, "Korg") == [(6, "standing"), (6, "standing")]
    assert "Died" not in markdown(game, fight)


def test_someone_who_dies_twice_is_listed_once():
    game = Game("atomic")
    fight = start(game)
    game.hit("Drone", 6).correct("Drone", status="standing", hp=1).hit("Drone", 1)
    game.hit("Jax", 60).do("raise", "Jax").hit("Jax", 60).do("end").do("raise", "Jax")
    assert facts(game, fight)["Died"] == "Drone and Jax"


def test_the_chart_keeps_every_fall_and_death_of_a_round():
    game = Game("atomic", Jax=JAX, Kit=JAX)
    fight = start(game, "Jax")
    game.hit("Jax", 60).do("raise", "Jax").hit("Jax", 10).do("heal", "Jax", amount=5)
    game.do("join", "Kit", initiative=1).hit("Kit", 60).do("leave", "Kit").do("end")
    assert chart(game, fight, "Jax") == [(36, "standing"), (-24, "dead"), (-1, "dying"), (5, "standing")]
    assert chart(game, fight, "Kit") == [(-24, "dead")]


def test_hits_made_while_paused_count_unless_another_fight_has_taken_them(game):
    fight = start(game)
    fight.pause(by=game.gm)
    game.hit("Korg", 3).hit("Korg", 4).do("undo")
    other = start(game, "Korg")
    game.hit("Korg", 1).hit("Nayair", 2).do("end")
    assert "- Korg takes 3: 3 AP." in markdown(game, fight)
    fight.start(by=game.gm)
    game.hit("Korg", 2).do("end")
    assert facts(game, fight) == {"Damage taken": "Korg: 5; Nayair: 2"}
    assert facts(game, other) == {"Damage taken": "Korg: 1"}


def test_a_rescue_and_a_scar_after_the_end_count_but_later_troubles_do_not(game):
    fight = start(game)
    game.hit("Korg", 10, 5).do("end").do("stabilize", "Korg", by="Nayair", attribute="deft", roll=7, critical="none")
    game.do("rest", days=20).hit("Korg", 6, 5).do("scar", "Korg", place="Ear").do("fate", "Korg")
    game.do("roll", "Korg", roll=1).do("roll", "Korg", roll=2)
    assert facts(game, fight) == {
        "Damage taken": "Korg: 15",
        "Fell": "Korg",
        "Saved": "Korg, by Nayair",
        "Scars won": "Korg, Face",
    }
    assert chart(game, fight, "Korg")[-2:] == [(0, "dying"), (0, "stable")]
    text = markdown(game, fight)
    assert "- Nayair stabilizes Korg." in text and "scarred: Face" in text and "Head" not in text


def test_a_death_after_the_end_counts_unless_it_is_undone(game):
    fight = start(game)
    game.hit("Korg", 10, 5).do("end").do("round").do("round")
    assert facts(game, fight)["Died"] == "Korg"
    assert chart(game, fight, "Korg")[-1] == (0, "dead")
    assert "Died" not in facts(game.do("undo"), fight)


def test_another_fight_takes_over_someone_who_is_dying(game):
    first = start(game)
    second = start(game.hit("Korg", 10, 5).do("end"), "Korg")
    game.do("next").do("end").do("round")
    assert ("Died" in facts(game, first), facts(game, second)) == (False, {"Died": "Korg"})


def test_someone_saved_in_another_fight_is_not_followed_past_the_end_of_this_one(game):
    fight = start(game)
    game.hit("Korg", 10, 5).fight.pause(by=game.gm)
    start(game, "Korg")
    game.do("revive", "Korg").do("end")
    fight.end(by=game.gm)
    assert facts(game.hit("Korg", 1), fight) == {"Damage taken": "Korg: 15", "Fell": "Korg"}


def test_a_check_left_owed_is_followed_to_the_fall_and_its_scar():
    game = Game("osr-track", {"scars": True})
    fight = start(game)
    game.hit("Nayair", 3, 4, 1).do("end").do("roll", "Nayair", roll=1).do("fate", "Nayair").do("roll", "Nayair", roll=1)
    game.hit("Nayair", 1).do("roll", "Nayair", roll=1).do("round").do("round").expect("Nayair", status="dead")
    assert facts(game, fight) == {
        "Damage taken": "Nayair: 8",
        "Fell": "Nayair",
        "Saved": "Nayair, by a fate point",
        "Scars won": "Nayair, Face",
    }


@pytest.mark.parametrize(
    ("do", "keys"), [("disbelieve", {"illusion": "wolf"}), ("dismiss", {}), ("roll", {"roll": 17})]
)
def test_a_later_check_is_not_mistaken_for_one_that_is_settled(do, keys):
    game = Game("osr-track")
    fight = start(game)
    game.hit("Nayair", 3).hit("Nayair", 1, **WOLF).do("end")
    game.character("Nayair").perform(do, keys, by=game.gm)
    game.hit("Nayair", 1).do("roll", "Nayair", roll=1).expect("Nayair", status="dying")
    assert facts(game, fight) == {"Damage taken": "Nayair: 4"}


def test_a_revive_check_after_the_end_counts():
    game = Game("atomic")
    fight = start(game, "Jax")
    game.hit("Jax", 40).do("next").do("end").do("roll", "Jax", roll=20).hit("Jax", 10).do("round")
    game.do("roll", "Jax", roll=20)
    assert facts(game, fight) == {"Damage taken": "Jax: 40", "Fell": "Jax", "Saved": "Jax, by their own Revive Check"}


def test_someone_who_left_or_never_joined_takes_no_damage_in_it(game):
    fight = start(game, "Korg", "Oumen")
    game.do("join", "Nayair", initiative=1).do("undo").hit("Nayair", 1)
    game.hit("Oumen", 2).do("leave", "Oumen").hit("Oumen", 4).do("end")
    assert facts(game, fight) == {"Damage taken": "Oumen: 2"}


def test_damage_past_the_last_hp_is_lost():
    game = Game(Korg=KORG, Guard=GUARD, Rat=GUARD | {"role": "minion"})
    fight = start(game)
    game.hit("Korg", 30, 2).hit("Guard", 30, 30, spare=True).hit("Rat", 1).do("end")
    assert facts(game, fight)["Damage taken"] == "Korg: 12; Guard: 4; Rat: 1"

    game = Game("atomic", Jax=JAX, Drone=DRONE)
    fight = start(game)
    assert facts(game.hit(["Jax", "Drone"], 40).do("end"), fight)["Damage taken"] == "Jax: 40; Drone: 6"


def test_only_the_gm_is_told_that_disbelief_saved_someone(game):
    fight = start(game)
    game.hit("Nayair", 1, **WOLF).do("heal", "Nayair", amount=1).hit("Korg", 10, 5, **WOLF)
    game.do("disbelieve", "Korg", illusion="Wolf").do("disbelieve", "Nayair", illusion="Wolf")
    screen = game.client().get(standing_link(game.campaign, "screen")).context["lines"]
    assert screen[0] == "Nayair recovers."
    game.do("end")
    assert facts(game, fight)["Saved"] == "Korg, by disbelieving Wolf"
    assert facts(game, fight, "Nayair")["Saved"] == "Korg"
    assert "- **Saved:** Korg\n" in markdown(game, fight)


def test_what_becomes_of_someone_hidden_to_the_end_does_not_put_them_in_the_fight():
    game = Game(Korg=KORG, Viper=NAYAIR | {"role": "villain", "hidden": True})
    fight = start(game)
    game.hit("Viper", 3, 2).do("end").character("Viper").hide(False, by=game.gm)
    game.do("round").do("round")
    assert facts(game, fight)["Died"] == "Viper"
    assert facts(game, fight, "Korg") == {} and "Viper" not in markdown(game, fight)


def test_a_summary_does_not_read_on_through_the_log_once_all_is_settled(game):
    fight = start(game)
    game.hit("Korg", 10, 5).correct("Oumen", status="dead").do("end").do("fate", "Korg").do("roll", "Korg", roll=1)
    hit = game.hit("Korg", 0).campaign.entries.latest("pk")

    def queries_with_more(count):
        copies = [Entry(campaign=game.campaign, chapter=hit.chapter, day=1, events=hit.events) for _ in range(count)]
        Mention.objects.bulk_create(
            Mention(entry=each, who=game.ids["Korg"]) for each in Entry.objects.bulk_create(copies)
        )
        with CaptureQueriesContext(connection) as queries:
            assert dict(summarize(game.gm, fight).facts)["Scars won"] == "Korg, Face"
        return len(queries)

    assert queries_with_more(100) >= queries_with_more(500)


def test_the_charts_caption_gives_only_the_changes(game):
    fight = start(game, "Korg", "Nayair")
    game.hit("Korg", 5).do("next").do("next").do("next").do("next").do("end")
    words = " ".join(strip_tags(game.client().get(fight.get_absolute_url()).text).split())
    assert "Korg 6 → 5 AP 4 → 0 Nayair 3 " in words


def test_the_chart_shows_lost_armor_where_the_log_has_it(game):
    fight = start(game, "Korg", "Nayair")
    game.hit("Korg", 3).do("next").do("next").hit("Korg", 7, 5).do("end")

    def armor():
        return {curve.name: [point.ap for point in curve.armor] for curve in summary(game, fight, "Nayair").curves}

    assert armor() == {"Korg": [4, 1, 0], "Nayair": []}
    assert "- **Korg's AP:** 4, 1, 0" in markdown(game, fight)
    for entry in game.campaign.entries.all():
        entry.events = [{key: each[key] for key in each if key != "party_ap"} for each in entry.events]
        entry.save()
    assert armor() == {"Korg": [], "Nayair": []}


def test_the_gm_alone_is_told_the_xp():
    hero, goblin = {"max_hp": 9}, {"role": "npc", "max_hp": 5, "challenge": "0.25"}
    enemies = {"Gob": goblin, "Hob": goblin | {"xp": 1001}, "Nob": goblin, "Rat": {"role": "npc", "max_hp": 1}}
    game = Game("5e-2024", Ash=hero, Bo=hero, Pal=goblin | {"ally": True}, **enemies)
    fight = start(game)
    game.hit(["Gob", "Hob", "Pal"], 5).do("leave", "Gob").do("leave", "Nob").do("leave", "Bo").do("end")
    assert facts(game, fight)["XP"] == (
        "1,051 (525 each) for those who fell. 1,101 (550 each) if those who fled or still stand count as beaten. "
        "Not counted, with no challenge or XP: Rat."
    )
    assert "XP" not in facts(game, fight, "Ash") and "XP" not in markdown(game, fight)


def test_ongoing_damage_is_credited_to_whoever_gave_it():
    ash, viper = {"max_hp": 30, "attacks": ["Acid, 2, each turn"]}, {"attacks": ["Venom, 3, each turn"], "hidden": True}
    game = Game("plain", Ash=ash, Ogre={"role": "npc", "max_hp": 30}, Viper=viper | {"role": "npc", "max_hp": 5})
    fight = game.do("start", initiative={"Ash": 3, "Ogre": 2, "Viper": 1}).fight
    game.use("Ash", "Acid", "Ogre").use("Viper", "Venom", "Ash").do("effect", "Ash", name="Bleeding", damage=1)
    game.do("next").do("next").do("next").character("Viper").hide(False, by=game.gm)
    assert facts(game.do("end"), fight)["Damage dealt"] == "Viper: 3; Ash: 2; Bleeding: 1"
    assert facts(game, fight, "Ash")["Damage dealt"] == "something: 3; Bleeding: 1"
