import random

import pytest

from engine.dice.sums import applied_to, read_sum
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("7+3", 10, 10),
        ("17/2", 8, 8),
        ("-7/2", -4, -4),
        ("2+3*4", 14, 14),
        ("10-3-2", 5, 5),
        ("=-9", -9, -9),
        ("4.0", 4, 4),
        ("１２＋３", 15, 15),
        ("2d6+1", 3, 13),
        (" D8 ", 1, 8),
        ("3 + 2 d 6", 5, 15),
        ("1d8 + 2d6 − 3", 0, 17),
        ("1d8-1d4", -3, 7),
        ("1d4-9", -8, -5),
        ("(2d6+3)*2", 10, 30),
        ("2 X 1d4", 2, 8),
        ("2d6÷2", 1, 6),
        ("-d4*-2", 2, 8),
        ("d%", 1, 100),
        ("100d6", 100, 600),
        ("d6+10+2", 13, 18),
    ],
)
def test_a_sum_comes_to_between_its_bounds(text, lowest, highest):
    expression = read_sum(text)
    assert expression.bounds == (lowest, highest)
    assert all(lowest <= expression.total(lambda sides: random.randint(1, sides)) <= highest for _ in range(50))


@pytest.mark.parametrize(
    ("text", "total", "working"),
    [
        ("7+3", 10, "7 + 3 = 10"),
        ("(2d6+3)*2", 30, "(2d6+3)*2, rolled by the app: (6 + 6 + 3) × 2 = 30"),
        ("1d4-2d6", 0, "1d4-2d6, rolled by the app: 4 − (6 + 6) = −8, which counts as 0"),
    ],
)
def test_a_roll_shows_its_working(text, total, working):
    assert read_sum(text).roll(lambda sides: sides) == (total, working)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "1 to 100 dice") for text in ("101d6", "60d6+41d4", "0d6", "999999999d6")),
        *((text, "2 to 100 sides") for text in ("1d1", "1d101")),
        *(
            (text, "not a sum")
            for text in ("", "lots", "1.5", "1,000", "1.000", "3 5", "2²", "7+", "2)", "1+" * 99 + "1")
        ),
        *((text, "not 0") for text in ("6/0", "6/(2-2)", "6/1d4")),
        ("1d4*1d4", "plain number"),
        ("(2+3", "not closed"),
    ],
)
def test_what_is_no_sum_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sum(text)


@pytest.mark.parametrize(("text", "total"), [("7.5", 7.5), ("7,5", 7.5), (".1+.2", 0.3), ("6.5+.5", 7)])
def test_decimals_where_they_are_wanted(text, total):
    assert repr(read_sum(text, decimals=True).bounds[0]) == repr(total)


@pytest.mark.parametrize(
    ("current", "typed", "result"),
    [(30, "+2", 32), (30, " − 9", 21), (30, "30-9", 21), (30, "=-9", -9), (30, "7", 7), (-4, "-9", -9), (-4, "+2", -2)],
)
def test_in_a_box_that_shows_a_value_a_leading_sign_is_a_change(current, typed, result):
    assert read_sum(applied_to(str(current), typed, shown=str(current))).bounds[0] == result
