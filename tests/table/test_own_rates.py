"""A game names the rates of its genres."""

import json
from dataclasses import replace

import pytest

from engine.refusal import Refusal
from engine.rest.rates import RateKind, StandardGenre
from rulesets import RULESETS
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game
from tests.table.test_admin import address, save

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(monkeypatch):
    lanterns = RULESETS["lanterns"]
    campaigns = replace(
        lanterns.campaigns,
        rates=(RateKind(name="oil", nights_name="oil_nights", word="lamp oil", heading="Oil found"),),
        genres={"dim": StandardGenre("Dim", {"oil": "2", "oil_nights": 7}, is_default=True)},
        charted_harms={"A dry lamp": {"oil": 4}},
    )
    monkeypatch.setitem(RULESETS, "lanterns", replace(lanterns, campaigns=campaigns))
    return Game("lanterns", genre=None, Ada={"max_hp": 4})


def test_they_are_charted_edited_and_archived(game):
    page = game.client().get(address(game)).text
    assert "Oil found" in page and "Nights for lamp oil" in page and "</svg>14</td>" in page
    save(game, genres__0__oil="1d4", genres__0__oil_nights=1)
    assert "Dim: lamp oil 1d4 a night" in game.log()
    copy = import_archive(write_archive(game.campaign))
    assert copy.campaign.rule_context.rates["oil"].in_words == "1d4 a night"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"oil": "1"}, "“oil_nights” is missing"),
        ({"oil": "1", "oil_nights": 1, "wax": "1"}, "“wax” is unknown"),
        ({"oil": "1", "oil_nights": "1"}, "must be a number"),
        ({"oil": "1", "oil_nights": 0}, "damaged at genres"),
        ({"oil": 1, "oil_nights": 1}, "damaged at genres"),
    ],
)
def test_an_archive_with_bad_cells_is_refused(game, cells, cause):
    archive = json.loads(write_archive(game.campaign)) | {"genres": [{"name": "Dim", **cells}]}
    with pytest.raises(Refusal, match=cause):
        read_archive(json.dumps(archive).encode())
