"""Scenes with an adventure, kept as campaigns."""

import pytest
from django.urls import reverse

from combat.adventures.loading import LoadedAdventure
from combat.models import Adventure
from engine.adventure import caveats
from engine.adventure.series import forecast
from scarbook.scenes.command import replay
from tests.server import SAMPLE_ADVENTURES

SCENE = """
title = "Twice"
ruleset = "5e-2024"
steps = []
adventure = [{ fight = ["Imp"] }, { wait = 4 }, { rest = 2 }, { fight = ["Imp", "%s"] }]
[characters]
Ash = { max_hp = 9 }
Imp = { role = "npc", max_hp = 4, hidden = true }
Bat = { role = "npc", max_hp = 2 }
"""


def sample(game, ruleset):
    client = game.client()
    page = client.post(reverse("sample"), {"ruleset": ruleset, "adventure": "on"}, follow=True)
    return client, page, LoadedAdventure(page.context["adventure"]).road_ahead()[0]


@pytest.mark.parametrize("ruleset", SAMPLE_ADVENTURES)
@pytest.mark.slow
def test_one_click_leads_to_an_adventure_and_one_more_to_a_fallen_hero(game, ruleset):
    client, page, adventure = sample(game, ruleset)
    assert len(adventure.fights) == 3 and not caveats.too_little(adventure)
    assert "Try the sample fight" in page.text
    console = client.post(reverse("sample"), {"ruleset": ruleset}, follow=True)
    heroes = console.context["viewer"].campaign.characters.living()
    assert any(each.is_hero and each.sheet.dying for each in heroes)


@pytest.mark.slow
def test_the_sample_is_deadlier_in_each_grittier_genre(game):
    _, page, adventure = sample(game, "osr-mighty")
    genres = page.context["viewer"].campaign.genres.all()
    risks = [forecast(adventure.in_genre(genre.rates), 100).risk for genre in genres]
    assert risks == sorted(set(risks)) and risks[-1] - risks[0] > 0.3


def test_an_enemy_of_two_fights_is_kept_fresh_in_each(db, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(SCENE % "Bat")
    assert replay([scene], as_json=True, keep=True) == 0
    loaded = LoadedAdventure(Adventure.objects.get())
    assert list(map(str, loaded.itinerary.stages)) == ["Imp", "Wait 4 hours", "Long rest, 2 nights", "Imp and Bat"]
    imps = [each.character for cast in loaded.casts.values() for each in cast if str(each) == "Imp"]
    assert len(set(imps)) == 2 and all(each.hidden for each in imps)


def test_a_book_gives_a_group_and_without_it_nothing_is_kept(db, tmp_path, capsys):
    (scene := tmp_path / "scene.toml").write_text(SCENE % "Mudling 3")
    (book := tmp_path / "book.md").write_text("Mudling\nSmall ooze, unaligned\nArmor Class 9\nHit Points 7\n")
    assert replay([scene], as_json=True, keep=True) == 2
    assert "--bestiary" in capsys.readouterr().err and not Adventure.objects.exists()
    assert replay([scene], as_json=True, keep=True, book=book) == 0
    assert len(LoadedAdventure(Adventure.objects.get()).road_ahead()[0].fights[3].groups) == 3
