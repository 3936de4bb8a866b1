"""Playing an adventure, by its plan and off it."""

import json

import pytest

from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure, Encounter
from engine.refusal import Refusal
from scarbook.archive.reading import read_archive
from scarbook.archive.storing import storing
from scarbook.archive.unfinished import finish
from scarbook.archive.writing import write_archive


def progress(road):
    return [state for _, state in road.shown()]


def offered(road):
    return [str(each.stage) for each in road.browser.get(road.url("campaign")).context["offers"]]


def ahead(road):
    return LoadedAdventure(Adventure.objects.get()).road_ahead()


def test_from_the_first_fight_through_the_rest(road):
    hounds, rest, shrine = road.stages
    assert offered(road) == ["Hounds"]
    assert road.post(road.at(hounds), do="start").url == hounds.encounter.get_absolute_url()
    assert progress(road)[0] == "under way" and "has begun already" in road.refusal(road.at(hounds), do="start")
    road.hit("Korg", 7).fight.end(by=road.gm)
    assert "Korg 3/6 HP" in road.page.context["stages"][0].summary
    value, ids = ahead(road)
    assert ids == (rest.pk, shrine.pk) and value.has_fought and value.party[0].hp == 3

    offer = road.browser.get(hounds.encounter.get_absolute_url()).context["offer"]
    form = road.browser.get(offer.address).context["form"]
    filled = {name: form[name].initial for name in form.fields if form[name].initial and "focus" not in name}
    korg, nayair = road.ids["Korg"], road.ids["Nayair"]
    assert filled == {"days": 2, f"rests{korg}": True, f"extra{korg}": True, f"rests{nayair}": True}
    road.post(offer.address, **filled | {"days": 3})
    assert road.shown()[1] == ("Rest, 3 nights, with repairs", "played") and offered(road) == ["The shrine"]
    assert "played already" in road.refusal(offer.address, **filled) and road.campaign.day == 4
    road.do("undo")
    assert road.shown()[1] == ("Rest, 2 nights, with repairs", "ahead") and road.campaign.day == 1


def test_the_other_group_is_not_ticked_to_join_a_fight(road):
    form = road.browser.get(road.url("join", road.stages[0].encounter_id)).context["form"]
    assert [(str(each), box.initial) for each, box, _ in form.rows] == [("Pell", False)]


def test_a_wait_is_played_once(road):
    road.add("wait", hours=4)
    address = road.page.context["stages"][-1].offer.address
    assert road.browser.get(address).context["form"]["hours"].initial == 4
    road.post(address, hours=4)
    assert "played already" in road.refusal(address, hours=4) and road.campaign.hour == 4


def test_skipping_and_going_off_the_plan(road):
    hounds, rest, shrine = road.stages
    road.post(road.at(hounds), do="skip")
    assert ahead(road)[1] == (rest.pk, shrine.pk)
    road.do("start", initiative={"Pell": 1})
    assert offered(road) == [] and "still running" in road.refusal(road.at(shrine), do="start")
    road.do("end").play_fight(shrine)
    assert progress(road) == ["skipped", "skipped", "played"] and offered(road) == []
    road.post(road.at(hounds), do="put-back")
    assert road.shown()[1:] == [("The shrine", "played"), ("Hounds", "ahead")]
    assert "cannot go before" in road.refusal(road.at(hounds), before=shrine.pk)


def test_the_dead_and_the_retired_stay_out(road):
    road.post(road.url("retire", "Nayair"))
    assert [each.name for each in ahead(road)[0].party] == ["Korg"]
    road.post(road.url("bring-back", "Nayair"))
    road.correct("Korg", status="dead")
    assert road.ids["Korg"] not in ahead(road)[0].fights[0].sheets
    road.post(road.at(road.stages[0]), do="start")
    assert sorted(road.order()) == ["Hound 1", "Hound 2", "Nayair"]


def test_encounters_are_listed_by_adventure_and_then_by_state(road):
    Encounter.prepare(road.campaign, "Loose", {}, by=road.gm)
    road.play_fight(road.stages[0])

    def listed(client):
        groups = client.get(road.url("campaign")).context["encounters"]
        return [(adventure and adventure.name, [each.name for each in fights]) for adventure, fights in groups]

    assert listed(road.browser) == [("The road", ["The shrine", "Hounds"]), (None, ["Loose"])]
    assert listed(road.client("Korg")) == [(None, ["Hounds"])]
    told = road.log(road.seat("Korg"))
    assert "Hounds begins." in told and "road" not in told and "shrine" not in told


def test_it_comes_through_an_archive_and_goes_with_its_campaign(road):
    road.adventure.save_text(name="The road", notes="*Ash*")
    road.play_fight(road.stages[0])
    road.post(road.at(road.stages[1]), do="skip")
    data = write_archive(road.campaign)
    with storing(read_archive(data)) as campaign:
        gm = finish(campaign, road.gm.user)
    assert write_archive(campaign) == data
    loaded = LoadedAdventure(campaign.adventures.get(notes="*Ash*"))
    assert [each.name for each in loaded.party] == ["Korg", "Nayair"] and str(loaded.itinerary.next) == "The shrine"
    campaign.retire(True)
    campaign.destroy(campaign.name, by=gm)
    assert Adventure.with_retired.count() == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda adventure: adventure["party"].append(99), "party"),
        (lambda adventure: adventure["stages"][0].update(encounter=99), "no such encounter"),
        (lambda adventure: adventure["stages"][0].update(encounter=2), "two stages"),
        (lambda adventure: adventure["stages"][1].update(nights=0), "nights"),
    ],
)
def test_a_damaged_one_is_refused(road, change, cause):
    archive = json.loads(write_archive(road.campaign))
    change(archive["adventures"][0])
    with pytest.raises(Refusal, match=cause):
        read_archive(json.dumps(archive).encode())
