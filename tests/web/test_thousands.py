"""A box takes a large number as pages show it."""

import pytest
from django.forms import ValidationError

from engine.counters.counter import Counter
from engine.fields import Field, Kind
from web.forms.fields import form_field


@pytest.mark.parametrize(("typed", "left"), [("1,500", 1500), ("+1,000,000", 1_002_000), ("-1,500", 500)])
def test_a_counter_takes_thousands(game, typed, left):
    game.character("Korg").write_counter(Counter(name="Gold", value=2000), by=game.gm)
    game.client().post(game.url("counter", "Korg", name="Gold"), {"name": "Gold", "value": typed})
    assert game.sheet("Korg").counters == (Counter(name="Gold", value=left),)


@pytest.mark.parametrize("typed", ["1,5", "1,5000", "0,500", "2d6,100", "1,000,00"])
def test_any_other_comma_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number"):
        form_field(Field("amount", "Amount", Kind.AMOUNT)).clean(typed)


def test_in_a_number_that_need_not_be_whole_a_comma_is_the_decimal_point():
    assert form_field(Field("initiative", "Initiative", Kind.DECIMAL)).clean("1,500") == 1.5
