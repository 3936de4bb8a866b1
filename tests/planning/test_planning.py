"""Building an adventure, copying it and deleting it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure, Encounter, Stage
from engine.adventure.adventure import RestStage
from engine.limits import MOST_STAGES
from tests.factories import CreatureFactory
from tests.planning.conftest import HOUND, Table

REST = "Rest, 2 nights, with repairs"


def names(road):
    return list(map(str, road.stages))


def cast(encounter):
    return sorted(map(str, encounter.order()))


def test_a_fight_has_the_party_and_its_creatures_and_is_one_undo(road):
    assert names(road) == ["Hounds", REST, "The shrine"]
    assert cast(road.stages[0].encounter) == ["Hound 1", "Hound 2", "Korg", "Nayair"]
    road.do("undo")
    assert names(road) == ["Hounds", REST] and road.campaign.encounters.count() == 1


def test_creatures_come_from_the_bestiary_and_a_refusal_leaves_no_half_fight(road):
    CreatureFactory(campaign=road.campaign, name="Wolf")
    road.post(road.at(road.stages[2], "stage-creatures"), name="3 wolves")
    assert "Wolf × 3" in " ".join(road.page.text.split())
    assert "no Ghoul" in road.refusal(road.url("add-fight", road.adventure.pk), name="Ghoul 3")
    assert len(road.stages) == road.campaign.encounters.count() + 1 == 3
    assert str(road.add("fight", name="Wolf 2", hidden="on")) == "A fight"


def test_a_move_says_where_so_a_stale_page_cannot_move_it_twice(road):
    hounds, rest, shrine = road.stages
    road.post(road.at(hounds), after=rest.pk)
    assert "there already" in road.refusal(road.at(hounds), after=rest.pk)
    road.post(road.at(shrine), before=rest.pk)
    assert names(road) == ["The shrine", REST, "Hounds"]
    road.post(road.at(rest), do="remove")
    assert "no longer" in road.refusal(road.at(rest), do="remove")
    assert "no longer" in road.refusal(road.at(hounds), before=rest.pk)
    road.do("undo").do("undo").do("undo")
    assert names(road) == ["Hounds", REST, "The shrine"]


def test_a_prepared_encounter_takes_the_party_and_is_in_one_adventure_only(road):
    loose = Encounter.prepare(road.campaign, "The ford", {road.ids["Pell"]: None}, by=road.gm)
    stage = road.add("encounter", encounter=loose.pk)
    assert cast(loose) == ["Korg", "Nayair"]
    assert "in an adventure" in road.refusal(road.url("add-encounter", road.adventure.pk), encounter=loose.pk)
    road.post(road.at(stage), do="remove")
    assert road.add("encounter", encounter=loose.pk).encounter == loose


def test_a_new_party_takes_its_place_in_the_prepared_fights(road):
    address = road.url("adventure-party", road.adventure.pk)
    assert "at least one hero" in road.refusal(address)
    road.post(address, **{f"in{road.ids['Pell']}": "on"})
    assert cast(road.stages[2].encounter) == ["Oumen", "Pell"]


def test_a_discarded_encounter_leaves_until_that_is_undone(road):
    road.post(road.url("run", road.stages[0].encounter_id), do="discard")
    assert names(road) == [REST, "The shrine"]
    road.do("undo")
    assert len(road.stages) == 3


def test_one_stage_too_many_is_refused(road):
    Stage.objects.bulk_create(Stage(adventure=road.adventure, place=9) for _ in range(MOST_STAGES - 3))
    assert f"at most {MOST_STAGES} stages" in road.refusal(road.url("add-fight", road.adventure.pk), **HOUND)
    assert road.campaign.encounters.count() == 2


@pytest.mark.parametrize("ruleset", ["5e-2024", "cairn"])
def test_each_kind_of_rest_and_one_that_the_game_has_lost(db, ruleset):
    road = Table(ruleset, Ash={"max_hp": 5})
    short = road.add("rest", rest="short_rest", nights=1)
    road.add("wait", hours=4)
    assert names(road) == ["Short rest", "Wait 4 hours"]
    road.post(road.page.context["offer"].address, **{f"rests{road.ids['Ash']}": "on"})
    assert road.shown()[0] == ("Short rest", "played")
    road.do("undo")
    road.campaign.characters.all().delete()
    Campaign.objects.update(ruleset_id="plain")
    assert road.shown() == [("A rest that this game does not have", "skipped"), ("Wait 4 hours", "ahead")]
    assert "edit it first" in road.refusal(road.at(short), do="put-back")
    road.post(road.at(short, "edit-stage"), rest="rest", nights=3)
    assert road.shown()[0] == ("Rest, 3 nights", "ahead")


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_copy_is_unplayed_and_has_its_own_unhurt_creatures(road, elsewhere):
    road.adventure.save_text(name="The road", notes="*Ash*")
    road.stages[0].encounter.chapter.creatures.first().correct({"status": "dead"}, by=road.gm)
    road.play_fight(road.stages[0])
    other = Campaign.create_with_gm("Other", "osr-track", {}, None, road.gm.user).campaign
    target = other if elsewhere else road.campaign
    road.post(road.url("copy-adventure", road.adventure.pk), name="Again", to=target.pk)
    copy = Adventure.objects.get(name="Again", campaign=target, notes="*Ash*")
    ahead, _ = LoadedAdventure(copy).road_ahead()
    assert [each.name for each in ahead.party] == ([] if elsewhere else ["Korg", "Nayair"])
    assert ahead.stages[1] == RestStage("rest", 2, True)
    hounds = [each for each in ahead.stages[0].fight.sheets.values() if not each.of_the_party]
    assert [(each.hp, each.attacks[0].name) for each in hounds] == [(8, "Bite")] * 2
    assert len(ahead.stages[0].fight.groups) == 2
    target.undo(by=None)
    assert not Adventure.objects.filter(name="Again").exists()


def test_another_game_is_no_place_for_a_copy(road):
    other = Campaign.create_with_gm("Other", "cairn", {}, None, road.gm.user).campaign
    assert road.refusal(road.url("copy-adventure", road.adventure.pk), name="Again", to=other.pk)


def test_deleting_keeps_what_was_played_and_can_be_undone(road):
    road.play_fight(road.stages[0])
    road.post(road.url("delete-adventure", road.adventure.pk))
    assert road.page.status_code == 404 and [each.name for each in road.campaign.encounters.all()] == ["Hounds"]
    road.do("undo")
    assert len(road.stages) == 3 and road.campaign.encounters.count() == 2


def test_queries_do_not_grow_with_the_stages(road):
    def counts():
        found = []
        for address in (road.adventure.get_absolute_url(), road.url("adventures"), road.url("campaign")):
            with CaptureQueriesContext(connection) as queries:
                road.browser.get(address)
            found.append(len(queries))
        with CaptureQueriesContext(connection) as queries:
            LoadedAdventure(Adventure.objects.get()).road_ahead()
        return [*found, len(queries)]

    road.play_fight(road.stages[0])
    few = counts()
    for _ in range(3):
        road.add("fight", **HOUND)
        road.add("wait", hours=1)
    road.play_fight(road.stages[2])
    assert counts() == few


def test_a_copy_takes_in_who_fled(road):
    fight = road.stages[0].encounter
    fight.start(by=road.gm)
    fight.cast.leave(fight.combatants.get(character__name="Hound 1").pk, by=road.gm)
    road.post(road.url("copy-adventure", road.adventure.pk), name="Again", to=road.campaign.pk)
    copy = Adventure.objects.get(name="Again").itinerary().stages[0].encounter
    assert [each.name for each in copy.chapter.creatures.all()] == ["Hound 1", "Hound 2"]
