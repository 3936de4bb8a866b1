import pytest

from engine.text.words import in_runs


@pytest.mark.parametrize(
    ("names", "told"),
    [
        ("Wolf 8, Wolf 9, Wolf 10, Wolf 12", "Wolves 8 to 10, Wolf 12"),
        ("Grik, Wolf A, Wolf B, Wolf C, Rat D", "Grik, Wolves A to C, Rat D"),
        ("Wolf 1, Wolf 2, Rat 3, Wolf 4", "Wolf 1, Wolf 2, Rat 3, Wolf 4"),
        ("Ana, Anb, Anc", "Ana, Anb, Anc"),
    ],
)
def test_names_that_follow_on_are_told_as_a_run(names, told):
    assert ", ".join(in_runs(names.split(", "))) == told
