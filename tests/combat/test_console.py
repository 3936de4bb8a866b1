"""The bestiary, several targets, delaying and conditions."""

import pytest

from characters.models import Creature
from engine.refusal import Refusal
from tests.casts import KORG
from tests.factories import EncounterFactory
from tests.game import Game, snapshot, without_tokens

pytestmark = pytest.mark.django_db


@pytest.fixture
def fight(game):
    game.client().post(game.url("new-creature"), {"name": "Goblin", "role": "minion", "max_hp": 3, "gm_note": "Bites"})
    return game.do("start", initiative={"Oumen": 6, "Korg": 4, "Nayair": 2})


def spawn(game, **data):
    return game.client().post(game.url("spawn", game.fight.pk), data)


def creatures(game):
    return [name for name in game.order() if name not in game.ids]


def test_several_targets_in_full_halved_and_doubled_are_one_entry(fight, loaded):
    loaded(2, 2)
    korg, nayair, oumen = fight.ids.values()
    before = snapshot(fight.campaign)
    data = {"do": "damage", "who": [korg, nayair, oumen], f"share{nayair}": "half", f"share{oumen}": "double"}
    assert "2 HP: 1 left" in fight.client().get(fight.url("preview"), data | {"amount": 5}).text
    assert snapshot(fight.campaign) == before
    fight.client().post(fight.url("act"), data | {"amount": "2d6+1"})
    fight.expect("Korg", hp=5).expect("Nayair", hp=1).expect("Oumen", hp=10)
    assert "2d6+1, rolled by the app: 2 + 2 + 1 = 5; half" in fight.log()
    assert snapshot(fight.do("undo").campaign) == before
    assert "1 to 100 dice" in fight.act(fight.client(), "damage", "Korg", amount="101d6").text


@pytest.mark.parametrize(
    ("typed", "called", "one"),
    [("Orcs 2", "", "Orc"), ("2 Harpies", "", "Harpy"), ("wolves 2", "", "Wolf"), ("Lucas 2", "Lucas", "Lucas")],
)
def test_a_name_made_on_the_spot_is_put_in_the_singular_unless_they_are_called_by_it(fight, typed, called, one):
    spawn(fight, name=typed, called=called, max_hp=4)
    assert creatures(fight) == [f"{one} 1", f"{one} 2"]


@pytest.mark.parametrize("typed", [{"name": "goblin", "count": 2}, {"name": "Goblin 2"}, {"name": "2 goblins"}])
def test_creatures_come_from_the_bestiary_numbered(fight, typed):
    spawn(fight, **typed)
    assert creatures(fight) == ["Goblin 1", "Goblin 2"]
    assert {(each.role, each.hp, each.gm_note) for each in fight.fight.chapter.creatures.all()} == {
        ("minion", 3, "Bites")
    }


def test_a_number_never_comes_back_and_reinforcements_share_the_enemies_die(fight, loaded):
    loaded(5)
    spawn(fight, name="Goblin 3")
    fight.fight.cast.leave(next(each.pk for each in fight.fight.order() if str(each) == "Goblin 3"), by=fight.gm)
    spawn(fight, name="Goblin")
    assert fight.order() == ["Oumen", "Goblin 1", "Goblin 2", "Goblin 4", "Korg", "Nayair"]


@pytest.mark.parametrize("ruleset", ["osr-mighty", "atomic"])
def test_a_creature_made_on_the_spot_needs_only_a_name_and_hp(ruleset):
    game = Game(ruleset)
    game.do("start", initiative=dict.fromkeys(game.ids, 1))
    assert "Give its HP" in spawn(game, name="Ogre").text
    spawn(game, name="Ogre", max_hp=30, keep="on")
    assert creatures(game) == ["Ogre"]
    assert Creature.objects.get().sheet.max_hp == 30
    assert "at most 200 combatants" in spawn(game, name="Ogre", count=199).text


def test_slain_minions_fold_away_and_are_in_no_roster(fight):
    spawn(fight, name="Goblin 2")
    client, console = fight.client(), fight.fight.get_absolute_url()
    client.post(fight.url("act"), {"do": "damage", "who": fight.fight.chapter.creatures.first().pk, "amount": 1})
    assert "1 slain" in client.get(console).text
    for page in ("campaign", "memorial", "new-encounter", "rest"):
        assert "Goblin" not in without_tokens(client.get(fight.url(page))).split('id="log"')[0]


def test_a_copy_is_prepared_with_fresh_creatures_and_is_one_undo(fight):
    spawn(fight, name="Goblin 2")
    goblin = fight.fight.chapter.creatures.first()
    goblin.correct({"status": "dead", "hp": 0}, by=fight.gm)
    before = snapshot(fight.campaign)
    copy = fight.fight.copy(by=fight.gm)
    assert (copy.state, len(copy.order())) == ("prepared", 5)
    assert [(each.name, each.hp) for each in copy.chapter.creatures.all()] == [("Goblin 1", 3), ("Goblin 2", 3)]
    assert snapshot(fight.do("undo").campaign) == before


def test_initiative_is_rolled_for_everyone_in_one_go(fight, loaded):
    loaded(2, 6, 1)
    fight.fight.turn_order.reroll(by=fight.gm)
    assert (fight.order(), fight.state()["turn"]) == (["Nayair", "Korg", "Oumen"], "Oumen")
    assert [fight.do("next").state()["turn"] for _ in range(2)] == ["Nayair", "Korg"]


def test_someone_who_delays_steps_in_later_and_their_effects_run_once(fight):
    fight.do("effect", "Korg", name="Fire", damage=1, turns=9).do("next")
    fight.fight.turn_order.delay(fight.place("Korg"), by=fight.gm)
    with pytest.raises(Refusal, match="last to act"):
        fight.fight.turn_order.delay(fight.place("Nayair"), by=fight.gm)
    fight.fight.turn_order.step_in(fight.place("Korg"), by=fight.gm)
    assert (fight.order(), fight.state()["turn"]) == (["Oumen", "Nayair", "Korg"], "Korg")
    assert fight.expect("Korg", hp=5).do("next").state()["round"] == 2


def test_a_condition_lasts_whole_turns_of_its_bearer(fight):
    def labels():
        return [each.label for each in fight.sheet("Oumen").conditions]

    fight.do("condition", ["Oumen", "Korg"], name="Stunned", turns=1).do("condition", "Oumen", name="Prone")
    fight.do("next").do("next").do("next")
    assert (labels(), fight.sheet("Korg").conditions) == (["Stunned · 1 turn", "Prone"], ())
    assert "Stunned · 1 turn" in fight.client("Korg").get(fight.fight.get_absolute_url()).text
    assert fight.do("next") and labels() == ["Prone"]
    fight.do("end").do("condition", "Oumen", name="Slowed", turns=9).do("wait", hours=1)
    assert labels() == ["Prone"]
    fight.do("end_condition", "Oumen", condition=1).refuses("end_condition", "Oumen", condition=1)


def test_conditions_have_a_limit(game):
    for number in range(20):
        game.do("condition", "Korg", name=f"Curse {number}")
    assert "20 conditions" in game.do("condition", "Korg", name="curse 3").refuses("condition", "Korg", name="More")


def test_an_encounter_ends_with_a_summary(fight):
    fight.hit("Korg", 10, 6).hit("Oumen", 9).hit("Nayair", 3, 2).do("fate", "Nayair").do("undo")
    fight.do("revive", "Nayair").do("stabilize", "Korg", by="Nayair", attribute="deft", roll=11).do(
        "roll", "Korg", roll=1
    )
    address = fight.do("next").do("next").do("next").fight.get_absolute_url()
    fight.do("heal", "Korg", amount=2).do("end")
    summary = fight.client().get(address).context["summary"]
    assert dict(summary.facts) == {
        "Lasted": "2 rounds",
        "Damage taken": "Korg: 16; Oumen: 9; Nayair: 5",
        "Fell": "Korg and Nayair",
        "Saved": "Nayair, by Revive; Korg, by Nayair",
        "Scars won": "Korg, Face",
    }
    assert [[point.hp for point in curve.points] for curve in summary.curves] == [[6, 0, 0, 2], [3, 0, 1, 1]]
    assert dict(fight.client("Korg").get(address).context["summary"].facts)["Damage taken"] == "Korg: 16; Nayair: 5"


def test_a_summary_counts_its_own_combatants_once_each_whatever_they_are_called(fight):
    spawn(fight, name="Ogre", max_hp=9)
    ogre = fight.fight.chapter.creatures.get()
    fight.fight.pause(by=fight.gm)
    address = fight.do("start", initiative={"Korg": 2, "Oumen": 1}).fight.get_absolute_url()
    ogre.take_damage(9, by=fight.gm)
    fight.hit("Nayair", 1).hit("Oumen", 2).do("leave", "Oumen")
    fight.hit("Korg", 3).correct("Korg", name="Korg the Bold").hit("Korg", 4).do("end")
    facts = dict(fight.client().get(address).context["summary"].facts)
    assert facts == {"Lasted": "1 round", "Damage taken": "Korg the Bold: 7; Oumen: 2"}


def test_markdown_keeps_names_as_text_and_holds_only_what_players_know():
    game = Game(
        **{
            "1. *Star* <b>": {"mighty": 1, "deft": 1, "smart": 1},
            "Ogre": {"role": "npc", "mighty": 70, "deft": 1, "smart": 1},
        }
    )
    fight = EncounterFactory(campaign=game.campaign, entrants=dict.fromkeys(game.ids.values(), 1), running=True)
    text = game.hit("Ogre", 37).client().get(game.url("markdown", fight.pk)).context["text"]
    assert "- 1\\. \\*Star\\* \\<b\\>'s turn." in text
    assert "- Ogre is hit." in text and "37" not in text


def test_hidden_creatures_leave_no_gap_in_the_numbers_and_slips_are_refused(fight):
    spawn(fight, name="Goblin 2", hidden="on")
    spawn(fight, name="Goblin 2")
    assert creatures(fight) == ["Goblin A", "Goblin B", "Goblin 1", "Goblin 2"]
    assert "Goblin 1 and Goblin 2 join." in fight.log(fight.seat("Korg"))
    assert "at least one" in spawn(fight, name="Goblin 0").text
    assert "one of your characters" in spawn(fight, name="korg", max_hp=3).text


def test_time_does_not_pass_over_a_creature_dying_in_a_paused_fight(fight):
    spawn(fight, name="Boss", role="villain", max_hp=5)
    fight.fight.chapter.creatures.get().correct({"status": "dying"}, by=fight.gm)
    fight.fight.pause(by=fight.gm)
    assert "Boss is dying" in fight.refuses("wait", hours=1)
    fight.do("round").do("round").do("wait", hours=1)


def test_a_copy_of_someone_has_their_fate_unspent(game):
    game.correct("Oumen", max_fate=2, fate=1)
    assert game.campaign.ruleset.creation_values(game.sheet("Oumen"))["fate"] == 2


def test_preparing_a_villain_tells_the_players_nothing(game):
    fight = EncounterFactory(campaign=game.campaign, name="Ambush", entrants={game.ids["Oumen"]: 1})
    assert "Oumen" not in game.do("condition", "Oumen", name="Invisible").log(game.seat("Korg"))
    fight.start(by=game.gm)
    assert "Oumen's turn" in game.log(game.seat("Korg"))


def test_a_lone_hidden_creature_leaves_no_gap_either(fight):
    spawn(fight, name="Goblin", hidden="on")
    spawn(fight, name="Goblin")
    assert creatures(fight) == ["Goblin", "Goblin 1"]


def test_creatures_can_be_given_their_initiative(fight):
    spawn(fight, name="Goblin 2", initiative=30)
    assert [(str(each), each.initiative) for each in fight.fight.order()[:2]] == [("Goblin 1", 30), ("Goblin 2", 30)]


def test_an_encounter_can_be_renamed_and_a_line_written_in_it_afterwards(fight):
    client, ended = fight.client(), fight.fight
    prepared = EncounterFactory(campaign=fight.do("end").campaign, name="Ambush", entrants={})
    assert "Write in the log" not in client.get(prepared.get_absolute_url()).text
    assert "Name is needed" in client.post(fight.url("encounter-notes", ended.pk), {"name": "\u200b"}).text
    client.post(fight.url("encounter-notes", ended.pk), {"name": "The ford"})
    client.post(fight.url("write", encounter=ended.pk), {"text": "It rained."})
    page = fight.client("Korg").get(ended.get_absolute_url()).text
    assert "<h1>The ford</h1>" in page and "It rained." in page


def test_the_chart_shows_a_death_that_was_undone_by_raise_dead():
    game = Game("atomic").do("start", initiative={"Jax": 1})
    address = game.hit("Jax", 60).do("raise", "Jax").fight.get_absolute_url()
    [curve] = game.do("end").client().get(address).context["summary"].curves
    assert [(point.hp, point.status) for point in curve.points] == [(36, "standing"), (-24, "dead"), (9, "standing")]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            {"name": line}
            for line in ("1d4 Bat", "D4 Bat", "1 x d4 Bat", "1 * d4 x Bat", "Bat x1D4", "d6 - 1 Bat", "Bat 1+2")
        ),
        {"name": "Bat", "count": "1d4"},
    ],
)
def test_how_many_can_be_a_sum_and_each_rolls_its_own_hp(fight, loaded, typed):
    count = {"d6 - 1 Bat": [4], "Bat 1+2": []}.get(typed["name"], [3])
    # The form checks its boxes by rolling them, before each creature rolls for itself. The last die is initiative.
    loaded(*([*count, 1] if "count" in typed else [1, *count]), 1, 4, 6, 2)
    spawn(fight, max_hp="1d6-2", **typed)
    assert [(each.name, each.hp) for each in fight.fight.chapter.creatures.all()] == [
        ("Bat 1", 1),
        ("Bat 2", 2),
        ("Bat 3", 4),
    ]


def test_the_bestiary_keeps_dice_for_hp(fight, loaded):
    fight.client().post(fight.url("new-creature"), {"name": "Wolf", "role": "npc", "max_hp": "2d8"})
    wolf = Creature.objects.get(name="Wolf")
    assert 'value="2d8"' in fight.client().get(fight.url("creature", wolf.pk)).text
    loaded(1, 2, 8, 7, 3)
    spawn(fight, name="2 wolves")
    assert (wolf.sheet.max_hp, [each.hp for each in fight.fight.chapter.creatures.all()]) == (9, [3, 15])


def test_a_page_grows_with_the_dying_and_not_with_their_helpers_too(db):
    game = Game(**{f"Hero {number}": KORG for number in range(44)} | {"Sage": KORG | {"smart": 6}})
    for number in range(4):
        game.hit(f"Hero {number}", 10, 6)
    gm = game.client()
    page = gm.get(game.url("campaign")).text
    assert (page.count("Someone else…"), page.count(">Hero 43</option>"), page.count(">Sage</option>")) == (4, 0, 4)
    assert ">Hero 43</option>" in gm.get(game.url("act", do="stabilize", who=game.ids["Hero 0"])).text
