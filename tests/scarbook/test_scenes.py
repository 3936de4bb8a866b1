import json

import pytest

from scarbook.scenes.command import replay
from tests.server import SAMPLES, SCENES, scarbook

pytestmark = pytest.mark.django_db
KORG = (SCENES / "korg.toml").read_text()


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, as_json=True):
        file = tmp_path / "scene.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return replay([file], as_json=as_json, keep=False), *capsys.readouterr()

    return run


@pytest.mark.parametrize("file", sorted([*SCENES.glob("*.toml"), *SAMPLES.values()]), ids=lambda file: file.stem)
def test_scene(run, file):
    code, _, errors = run(file.read_text(), as_json=False)
    assert (code, errors) == (0, "")


def test_json_gives_every_field_after_every_step(run):
    step = json.loads(run(KORG)[1])["steps"][3]
    assert (step["refused"], step["round"], step["turn"]) == (True, 1, "Oumen")
    assert step["characters"]["Korg"] == {
        **{"status": "dying", "hp": 0, "owed": [], "ap": 0, "wounds": 6, "subdual_wounds": 0, "penalty": -6},
        **{"countdown": 2, "fate": 3, "mighty": 5, "deft": 3, "smart": 2, "scars": []},
        **{"conditions": [], "counters": {}},
    }


def test_a_failed_expectation_names_the_step_the_field_and_both_values_and_play_goes_on(run):
    code, out, errors = run(KORG.replace("wounds = 6, penalty", "wounds = 7, penalty").replace(", refused = true", ""))
    assert code == 1
    assert "step 3 (damage): Korg.wounds: expected 7, got 6" in errors
    assert "step 4 (heal): refused: expected false, got true" in errors
    assert len(json.loads(out)["steps"]) == 10


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("amount = 10", "ammount = 10", "step 2: unknown key “ammount”. Did you mean “amount”?"),
        ("amount = 10", 'amount = "10"', "step 2, amount: should be a valid integer, not '10'"),
        ("amount = 10", "amount = true", "step 2, amount"),
        ("amount = 10, ", "", "step 2, amount: this key is missing"),
        ("amount = 10", 'amount = 10, type = "illusory"', "step 2, illusion: Name the illusion"),
        (
            'do = "heal", who = "Korg", amount = 3',
            'do = "effect", who = "Korg", name = "X", turns = 1',
            "either damage",
        ),
        ('do = "heal"', 'do = "hael"', "step 4, do: unknown step “hael”"),
        ('do = "undo"', "", "step 8, do: this key is missing"),
        ('do = "undo"', "do = [1]", "step 8, do: unknown step"),
        ('by = "Nayair"', 'by = "Nayar"', "step 7, by: unknown name “Nayar”"),
        ('who = "Korg", by', 'who = ["Korg"], by', "step 7, who"),
        ("Oumen = 6", "Omen = 6", "step 1, initiative: unknown name “Omen”"),
        ("ap = 0", "armor = 0", "step 2, expect, Korg: unknown key “armor”"),
        ('status = "vulnerable"', 'status = "sad"', "step 2, expect, Korg, status"),
        ("mighty = 5", "mighty = -5", "characters, Korg, mighty"),
        ("mighty = 5", "body = 5", "characters, Korg: unknown key “body”"),
        ("osr-mighty", "dnd", "ruleset: should be"),
        ("steps = [", "settings = { scar = true }\nsteps = [", "settings: unknown key “scar”"),
        ("[characters]", "[characters", "at line 19"),
    ],
)
def test_a_malformed_scene_exits_2_and_names_the_place(run, old, new, message):
    code, out, errors = run(KORG.replace(old, new, 1))
    assert (code, out) == (2, "")
    assert message in errors


def test_a_scene_saved_by_notepad_plays_like_a_clean_one(run):
    assert run(KORG.replace("\n", "\r\n").encode("utf-8-sig")) == run(KORG)


def test_a_scene_in_another_encoding_is_refused_with_the_cause(run):
    assert "save it again as UTF-8" in run(KORG.encode("utf-16"))[2]


@pytest.mark.slow
def test_the_command_leaves_the_data_folder_alone_unless_asked_to_keep(tmp_path):
    done = scarbook("replay", SCENES / "korg.toml", "--data", tmp_path / "data")
    assert done.returncode == 0
    assert "Korg takes 10: 4 AP, 6 HP." in done.stdout
    assert not (tmp_path / "data").exists()
