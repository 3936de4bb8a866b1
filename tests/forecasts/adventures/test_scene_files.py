"""A scene's `adventure`, and `scarbook forecast` on it."""

import json
import tomllib

import pytest

from engine.forecast.playing import Aim
from engine.limits import MOST_STAGES
from scarbook.scenes import forecasting
from scarbook.scenes.casting import Casting
from scarbook.scenes.checking import Malformed
from scarbook.scenes.forecasting import Options, forecast_scene
from scarbook.scenes.format import parse_scene
from scarbook.scenes.stages import SceneFight
from tests.forecasts import FOLDER, fight_of
from tests.forecasts.adventures import against
from tests.forecasts.choosing import foe, hero
from tests.server import scarbook

ROAD = FOLDER / "ashen-road.toml"
FIGHT = against("Oumen")


@pytest.mark.parametrize(
    ("stages", "error"),
    [
        ([], "adventure: it needs at least one fight"),
        ([FIGHT] * (MOST_STAGES + 1), f"adventure: An adventure has at most {MOST_STAGES} stages"),
        ([FIGHT, {"rets": 1}], "adventure, stage 2: unknown key “rets”. Did you mean “rest”"),
        ([{"rest": 1, "wait": 1}], "stage 1: give exactly one of"),
        ([{"wait": 1, "repair": True}], "stage 1: unknown key “repair”"),
        ([{"rest": 0}], "stage 1, rest: "),
        ([{"rest": True}], "stage 1, rest: should be a valid integer"),
        ([{"wait": 10**6}], "stage 1, wait: "),
        ([{"short_rest": False}], "stage 1, short_rest: should be true"),
        ([{"short_rest": True}], "stage 1: OSR. has no “short_rest”"),
        ([{"fight": "Oumen"}], "stage 1, fight: should be a valid list"),
        ([against()], "stage 1, fight: name from 1 to 200 enemies"),
        ([against(" ")], "stage 1, fight: "),
        ([against("Korg")], "stage 1, fight: Korg is of the party"),
    ],
)
def test_a_malformed_stage_is_named(stages, error):
    with pytest.raises(Malformed, match=error):
        parse_scene(tomllib.loads(ROAD.read_text()) | {"adventure": stages})


def cast(*enemies, with_a_book=True):
    fight = fight_of("plain", {"Ada": hero(), "Wolf 2": foe(hp=7), "Wolf": foe(hp=3), "Unit 7": foe()}, started=False)
    ada, own, *creatures = fight.sheets.values()
    book = {each.name: each for each in creatures} if with_a_book else None
    casting = Casting(fight.ruleset, fight.context, [ada, own], book, lambda sides: sides)
    return casting.adventure([SceneFight("Here", enemies)]).fights[0]


@pytest.mark.parametrize(
    ("written", "groups"),
    [
        (["wolf", "Unit 7"], [["Wolf"], ["Unit 7"]]),
        (["Wolf 3"], [["Wolf 1", "Wolf 2", "Wolf 3"]]),
        (["Wolf 2", "2 wolves", "Wolf x1d2"], [["Wolf 2"], ["Wolf 1", "Wolf 3"], ["Wolf 4", "Wolf 5"]]),
    ],
)
def test_a_name_that_is_no_character_is_a_group_from_the_book(written, groups):
    fight = cast(*written)
    members = dict.fromkeys(fight.members(key) for key in fight.initiatives)
    assert [[fight.sheets[key].name for key in each] for each in members] == [["Ada"], *groups]


@pytest.mark.parametrize(
    ("written", "with_a_book", "error"),
    [
        (["Wolf 3"], False, "stage 1: “Wolf 3” is none of .* Did you mean “Wolf 2”. .* --bestiary BOOK"),
        (["Grey owl 3"], True, "“Grey owl 3” is neither"),
        (["Wolf 0"], True, "Add at least one"),
        (["Wolf 9999"], True, "at most 200 combatants"),
        (["Wolf 2", "Wolf 2"], True, "Wolf 2 is in this encounter already"),
    ],
)
def test_enemies_who_cannot_come_are_named(written, with_a_book, error):
    with pytest.raises(Malformed, match=error):
        cast(*written, with_a_book=with_a_book)


@pytest.fixture
def command(db, capsys):
    def run(file, **options):
        usual = {"fights": 45, "aim": Aim.SPREAD, "seed": 1, "as_json": True}
        return forecast_scene(file, Options(**usual | options)), *capsys.readouterr()

    return run


def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores(command, monkeypatch):
    figures = []
    for cores in (1, 2):
        monkeypatch.setattr(forecasting, "cores", lambda cores=cores: cores)
        figures.append(json.loads(command(ROAD)[1]) | {"seconds": 0})
    assert figures[0] == figures[1]
    stages = figures[0]["stages"]
    assert [each.keys() for each in stages] == [{"reached", "wins", "anyone_dies", "hp_before"}] * 3
    assert figures[0]["wins"] == pytest.approx(stages[-1]["reached"] * stages[-1]["wins"])


def test_an_adventure_needs_no_encounter_running_and_a_book_that_can_be_read(command, tmp_path):
    scene = tmp_path / "road.toml"
    scene.write_text(ROAD.read_text().replace("steps = []", 'steps = [{ do = "start", initiative = { Korg = 1 } }]'))
    for file, book, error in (
        (scene, None, "an encounter is running"),
        (ROAD, tmp_path / "none.md", "No such file"),
        (ROAD, ROAD, "No stat block was found"),
    ):
        status, out, err = command(file, book=book)
        assert (status, out) == (2, "") and error in err


def test_the_command_takes_a_genre_and_a_book(tmp_path):
    scene, book = tmp_path / "rats.toml", tmp_path / "book.txt"
    book.write_text("## Rat\nAC 9 [10], HD 1 (1hp), Att 1 × bite (3), THAC0 0 [+19]")
    scene.write_text(
        'title = "Rats"\nruleset = "plain"\ngenre = "superhero"\nsteps = []\n'
        'adventure = [{ fight = ["Rat 2"] }, { rest = 1 }, { fight = ["Rat 9"], name = "The nest" }]\n'
        '[characters]\nAda = { max_hp = 10, initiative_bonus = -99, attacks = [{ name = "Sword", damage = "1" }] }'
    )
    done = scarbook("forecast", scene, "--fights", 40, "--seed", 0, "--genre", "horror", "--bestiary", book)
    assert done.returncode == 0, done.stderr
    [nest] = [line.split() for line in done.stdout.splitlines() if line.startswith("  The nest")]
    assert int(nest[3].removesuffix("%")) < 50
    assert "It most often goes wrong at “The nest”" in done.stdout


def test_replay_takes_a_scene_with_an_adventure():
    done = scarbook("replay", ROAD, FOLDER / "dragon-day.toml")
    assert (done.returncode, done.stderr) == (0, "")
