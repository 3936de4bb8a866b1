"""What Scarbook writes out, it reads back."""

import pytest

from campaign.models import Campaign
from engine.counters.counter import Counter
from engine.limits import LONGEST_NAME
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from scarbook.scenes.command import replay
from tests.game import Game
from tests.scarbook.archive.test_round_trips import through_spreadsheets

pytestmark = pytest.mark.django_db


def test_a_secret_counter_and_its_namesake_come_back_when_counters_share_a_column(monkeypatch):
    monkeypatch.setattr("characters.roster.exporting.MOST_OTHER_COLUMNS", 1)
    game = Game("plain", Pell={"max_hp": 3, "counters": ["Debt 1", "Doom 4, GM only"]})
    game.character("Pell").write_counter(Counter(name="Debt", value=2, secret=True), by=game.gm)
    assert through_spreadsheets(game).campaign.characters.get().sheet.counters == game.sheet("Pell").counters


def test_a_kept_adventure_numbers_a_creature_with_the_longest_name(tmp_path):
    name, scene, book = "W".ljust(LONGEST_NAME, "w"), tmp_path / "scene.toml", tmp_path / "book.txt"
    book.write_text(f"{name}\n3 HP, bite (d6)\n")
    scene.write_text(
        f'title = "T"\nruleset = "cairn"\nsteps = []\nadventure = [{{ fight = ["{name}", "{name}"] }}]\n'
        "[characters]\nAda = { max_hp = 3 }\n"
    )
    assert replay([scene], as_json=False, keep=True, book=book) == 0
    archive = read_archive(write_archive(Campaign.objects.get()))
    assert [each.sheet["name"][-3:] for each in archive.characters] == ["Ada", "www", "w 1"]
