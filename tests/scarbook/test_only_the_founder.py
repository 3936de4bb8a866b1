"""What cannot be taken back is for the GM who started the campaign."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign
from characters.models import CampaignRoster
from engine.refusal import Refusal
from tests.factories import UserFactory


def second_gm(game):
    seat, client = game.campaign.add_seat("Sam", UserFactory(guest=True), is_gm=True), Client()
    client.force_login(seat.user)
    return seat, client


def test_a_second_gm_can_retire_the_campaign_but_not_delete_it(game):
    (seat, second), founder, deleting = second_gm(game), game.client(), game.url("delete-campaign")
    second.post(game.url("retire-campaign"), {"retired": "on"})
    assert [deleting in each.get(reverse("home")).text for each in (founder, second)] == [True, False]
    assert second.post(deleting, {"name": "A test"}).status_code == 403
    with pytest.raises(Refusal, match="Only the GM who started"):
        game.campaign.destroy("A test", by=seat)
    assert Campaign.objects.get().retired
    founder.post(deleting, {"name": "A test"})
    assert not Campaign.objects.exists()


def test_a_second_gm_can_retire_a_character_but_not_delete_them(game):
    (seat, second), deleting = second_gm(game), game.url("delete-character", "Nayair")
    nayair = game.character("Nayair")
    nayair.retire(by=seat)
    with pytest.raises(Refusal, match="Only the GM who started"):
        CampaignRoster(game.campaign).delete_for_good(nayair, by=seat)
    assert [deleting in each.get(game.url("campaign")).text for each in (game.client(), second)] == [True, False]
    assert second.post(deleting).status_code == 403
    second.post(game.url("bring-back", "Nayair"))
    assert game.character("Nayair").name == "Nayair"
