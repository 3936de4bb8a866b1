"""What is left when the GM removes one of Cairn's scars."""

import pytest

from tests.play import Play


def scarred(*rows, play=None):
    play = play or Play("cairn", Ash={"max_hp": 12})
    for row in rows:
        play.correct("Ash", hp=row, status="standing").hit("Ash", row)
    return play


def without(play, index):
    place, *later = play.scars[1][index:]
    return play.ruleset.sheets.without_scar(play.sheet("Ash"), place, later)


@pytest.mark.parametrize("row", range(1, 13))
def test_nothing_lasts_of_a_removed_scar(row):
    sheet = without(scarred(row), 0)
    assert (sheet.scar_rows, sheet.to_outgrow, sheet.deprived, sheet.doomed) == ((), (), False, False)


def test_the_other_scars_and_the_gms_deprivation_stay():
    sheet = without(scarred(12, 3, 4).do("deprive", "Ash"), 1)
    assert (sheet.scar_rows, sheet.to_outgrow, sheet.deprived, sheet.doomed) == ((12, 4), (12, 4), True, True)


@pytest.mark.parametrize("index", [0, 1])
def test_someone_who_was_doomed_twice_is_doomed_still(index):
    assert without(scarred(12, 12), index).doomed


@pytest.mark.parametrize(("index", "doomed"), [(0, True), (1, False)])
def test_a_doom_that_was_survived_dooms_no_more(index, doomed):
    survived = scarred(12, 12).hit("Ash", 1).do("roll", "Ash", roll=1)
    assert without(scarred(12, play=survived), index + 1).doomed == doomed
