"""Lists, records and typed damage."""

import pytest

from engine.common_fields import DAMAGE
from engine.dice.amounts import Part, extremes, read_parts, roll_amount
from engine.fields import Field, Kind, choices, clean, list_of, switch
from engine.limits import MOST_ITEMS
from engine.refusal import Refusal
from rulesets import RULESETS

WARD = Field("ward", "Ward", Kind.CHOICE, choices=choices("flame", "frost"))
WARDS = list_of("wards", "Wards", WARD)
PARTS = (Field("name", "Name", Kind.TEXT, required=True), Field("worth", "Worth"), switch("lit", "Lit"))
LAMP = Field("lamp", "Lamp", Kind.RECORD, parts=PARTS[:2])
LAMPS = list_of("lamps", "Lamps", LAMP)
TYPED = DAMAGE.but(types=("flame", "frost"))


@pytest.mark.parametrize(
    ("field", "given", "value", "text"),
    [
        (WARDS, "FROST; flame,", ("frost", "flame"), "Frost, Flame"),
        (WARDS, ["flame"], ("flame",), "Flame"),
        (WARDS, " ", (), ""),
        (LAMP, "Brass, +2", {"name": "Brass", "worth": 2}, "Brass, 2"),
        (LAMP, None, None, ""),
        (LAMPS, "Brass, 2; Tin", ({"name": "Brass", "worth": 2}, {"name": "Tin", "worth": None}), "Brass, 2; Tin"),
        (PARTS[2], True, True, "on"),
        (PARTS[2], None, False, "off"),
    ],
)
def test_a_value_is_cleaned_and_written_as_text(field, given, value, text):
    assert (field.clean(given), field.as_text(value)) == (value, text)


@pytest.mark.parametrize(
    ("field", "given", "cause"),
    [
        (WARDS, "acid", "Wards: Ward cannot be “acid”"),
        (WARDS, ["flame"] * (MOST_ITEMS + 1), "at most 50 items"),
        (LAMP, "Brass, 2, 3", "is written as Name, Worth"),
        (LAMP, "Brass, lots", "Lamp: Worth must be a whole number"),
        (LAMPS, [{"worth": 1}], "Name is needed"),
        (LAMPS, [{"name": "Brass; bent"}], "comma or a semicolon"),
        (PARTS[0], "a\0b", "NUL"),
        (PARTS[2], "yes", "on or off"),
    ],
)
def test_a_bad_value_is_refused_with_the_cause_and_the_field(field, given, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        field.clean(given)
    assert refusal.value.field == field.name


def test_typed_parts_keep_their_dice_and_those_of_one_type_add_up():
    typed = read_parts("2d6+3 Flame + 4 frost, 1 flame + 2", TYPED.types)
    amount = roll_amount(TYPED, typed, lambda sides: 5)
    assert amount.parts == (Part(14, "flame", (5, 5)), Part(4, "frost"), Part(2))
    assert extremes(typed) == ({"flame": 6, "frost": 4, "": 2}, {"flame": 16, "frost": 4, "": 2})
    assert [part.amount for part in amount.shared("half").parts] == [7, 2, 1]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: read_parts("5 flame - 2 frost", TYPED.types), "cannot be taken away"),
        (lambda: roll_amount(TYPED, {"acid": 1}, max), "no acid damage"),
        (lambda: roll_amount(TYPED, {"flame": 9999, "frost": 1}, max), "can end in its type: flame, frost"),
    ],
)
def test_bad_parts_are_refused(attempt, cause):
    with pytest.raises(Refusal, match=cause):
        attempt()


def test_a_key_or_a_rest_that_the_game_does_not_have_is_refused():
    with pytest.raises(Refusal, match="no “luck”"):
        clean([WARDS], {"luck": 1})
    with pytest.raises(Refusal, match="no “nap”"):
        RULESETS["atomic"].rest("nap")
