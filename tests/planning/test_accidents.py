"""What befalls an adventure and its party between one stage and the next."""

import re

import pytest

from campaign.models import Campaign
from characters.models import CampaignRoster, load_character
from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure, Clock, Encounter
from tests.casts import GUARD, KORG, NAYAIR
from tests.planning.conftest import HOUND, Table


def cast(stage):
    return sorted(map(str, stage.encounter.order()))


def creatures(road):
    return [[each.name for each in stage.creatures] for stage in road.page.context["stages"] if stage.encounter]


def party(road):
    return [each.name for each in LoadedAdventure(Adventure.objects.get(pk=road.adventure.pk)).party]


def tick(road, *names):
    road.post(road.url("adventure-party", road.adventure.pk), **{f"in{road.ids[name]}": "on" for name in names})


def test_a_dead_hero_who_is_replaced_leaves_the_fights_ahead_and_can_retire(road):
    road.play_fight(road.stages[0])
    road.correct("Korg", status="dead")
    tick(road, "Nayair", "Pell")
    assert cast(road.stages[2]) == ["Nayair", "Oumen", "Pell"]
    road.post(road.url("retire", "Korg"))


def test_a_hero_who_is_raised_is_of_the_party_still(road):
    road.correct("Korg", status="dead")
    tick(road, "Nayair", "Pell")
    road.correct("Korg", status="standing", hp=1)
    assert party(road) == ["Korg", "Nayair", "Pell"]


def test_a_played_fight_does_not_list_the_earlier_party_among_its_creatures(road):
    road.play_fight(road.stages[0])
    tick(road, "Pell")
    assert creatures(road) == [["Hound"], ["Oumen"]]


def test_the_other_groups_dead_do_not_come_with_a_prepared_encounter(road):
    loose = Encounter.prepare(road.campaign, "The ford", {road.ids["Pell"]: None}, by=road.gm)
    road.correct("Pell", status="dead")
    assert cast(road.add("encounter", encounter=loose.pk)) == ["Korg", "Nayair"]


@pytest.mark.parametrize(("who", "change"), [("Guide", {"ally": False}), ("Nayair", {"role": "villain"})])
def test_whoever_changes_sides_is_of_the_party_no_more(db, who, change):
    road = Table(Korg=KORG, Nayair=NAYAIR, Guide=GUARD | {"ally": True})
    tick(road, "Korg", "Nayair", "Guide")
    road.add("fight", **HOUND)
    road.correct(who, **change)
    assert who not in party(road) and creatures(road) == [[who, "Hound"]]
    assert who not in cast(road.add("fight", **HOUND))


def test_a_hit_that_lands_while_a_stages_rest_is_rolled_is_not_lost(road, monkeypatch):
    roll, hits = Clock.preview_rest, [2]

    def rolled_during_a_hit(*args):
        rolled = roll(*args)
        if hits:
            korg = load_character(Campaign.objects.get(), road.ids["Korg"])
            korg.take_damage(hits.pop(), by=road.gm)
        return rolled

    road.hit("Korg", 7)
    monkeypatch.setattr(Clock, "preview_rest", rolled_during_a_hit)
    road.post(road.url("rest", stage=road.stages[1].pk), days=1, **{f"rests{road.ids['Korg']}": "on"})
    road.expect("Korg", hp=2)


@pytest.mark.parametrize("repairs", [False, True])
def test_a_played_rest_says_whether_armor_was_really_repaired(road, repairs):
    stage, korg = road.add("rest", rest="rest", nights=1, repair="" if repairs else "on"), road.ids["Korg"]
    road.hit("Korg", 2)
    road.post(road.url("rest", stage=stage.pk), days=1, **{f"rests{korg}": "on", f"extra{korg}": "on" * repairs})
    assert road.stages[-1].repair is repairs


def test_a_copy_numbers_a_creature_afresh_whose_name_is_taken_there(road):
    other = Campaign.create_with_gm("Other", "osr-mighty", {}, None, road.gm.user)
    CampaignRoster(other.campaign).add_one(KORG | {"name": "Hound 1"}, by=other)
    road.post(road.url("copy-adventure", road.adventure.pk), name="Again", to=other.campaign.pk)
    assert cast(Adventure.objects.get(name="Again").itinerary().stages[0]) == ["Hound 1", "Hound 2", "Hound 3"]


def test_after_the_last_hero_dies_an_empty_party_is_for_those_to_come(db):
    road = Table(Korg=KORG).correct("Korg", status="dead")
    tick(road)
    CampaignRoster(road.campaign).add_one(NAYAIR | {"name": "Nayair"}, by=road.gm)
    assert party(road) == ["Nayair"]


def test_a_fight_does_not_start_when_its_whole_party_is_dead(road):
    road.correct("Korg", status="dead").correct("Nayair", status="dead")
    assert "Nobody of the party is alive" in road.refusal(road.at(road.stages[0]), do="start")
    assert cast(road.stages[0]) == ["Hound 1", "Hound 2", "Korg", "Nayair"]
    road.stages[0].encounter.cast.join({road.ids["Pell"]: None}, by=road.gm)
    road.post(road.at(road.stages[0]), do="start")


@pytest.mark.parametrize("typed", [{"max_hp": 8}, {"attacks": "Bite +6, 2"}, {"count": 3}, {"called": "Fang"}])
def test_what_is_typed_for_a_creature_with_no_name_is_not_dropped(road, typed):
    assert "Name the creature" in road.refusal(road.url("add-fight", road.adventure.pk), title="Gate", **typed)
    assert len(road.stages) == 3
    assert cast(road.add("fight", title="Gate", role="npc")) == ["Korg", "Nayair"]


def test_a_page_from_before_a_fight_started_does_not_change_its_creatures(road):
    def one_fewer():
        address, do = re.search(
            r'action="([^"]+)"(?:(?!action=).)*value="(\w+)">One Hound', road.page.text, re.S
        ).groups()
        return {"address": address, "do": do}

    stage = road.stages[0]
    road.post(**one_fewer())
    stale = one_fewer()
    road.post(road.at(stage), do="start")
    assert "is running" in road.refusal(**stale)
    assert "is running" in road.refusal(road.at(stage, "stage-creatures"), name="Wight", max_hp=9)
    assert cast(stage) == ["Hound 1", "Korg", "Nayair"]
