import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize(
    ("template", "played"), [("forecast/figures.html", "fight"), ("forecast/adventure/whole.html", "adventure")]
)
@pytest.mark.parametrize(
    ("context", "words"),
    [
        ({}, "Playing the {}…"),
        ({"too_little": "There is no enemy."}, "No forecast. There is no enemy."),
        ({"failed": True}, "something went wrong in playing this {}."),
        ({"too_slow": True}, "this {} takes too long"),
    ],
)
def test_a_forecast_without_figures_says_why(template, played, context, words):
    assert words.format(played) in render_to_string(template, context)
