import pytest

from engine.refusal import Refusal
from engine.rest.rates import read_rate
from engine.sheet.scars import read_scar_table
from engine.text.describing import describe
from rulesets import RULESETS


@pytest.mark.parametrize(
    ("amount", "nights", "words"),
    [
        ("2", 1, "2 a night"),
        (" D6 ", 7, "1d6 a week"),
        ("2d4 + 1", 3, "2d4+1 every 3 nights"),
        ("All", 30, "all a month"),
        ("NEVER", 1, "never"),
    ],
)
def test_a_rate_reads_as_people_type_it(amount, nights, words):
    assert read_rate(amount, nights).in_words == words


@pytest.mark.parametrize("amount", ["", "0", "-1", "1.5", "lots", "0d6", "1d1", "101d6", "1d6-2", "10000"])
def test_a_rate_that_makes_no_sense_is_refused(amount):
    with pytest.raises(Refusal):
        read_rate(amount)


@pytest.mark.parametrize(
    "text",
    ["Face\nFace\n3rd Eye", "1-2 Face\r\n\r\n3. 3rd Eye\r\n", "1\tFace\n2) Face\n3 - 3rd Eye", "1–2: Face\n3rd Eye"],
)
def test_a_scar_table_reads_as_people_type_it(text):
    assert read_scar_table(text) == ("Face", "Face", "3rd Eye")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Face", "at least two"),
        ("1 Face\n3 Gut", "Line 2: the rolls must go on from 2"),
        ("1-2 Face\n2 Gut", "Line 2: the rolls must go on from 3"),
        ("1 Face\n2", "Line 2: name the place"),
        ("1-101 Face", "d100"),
    ],
)
def test_a_scar_table_that_makes_no_sense_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_scar_table(text)


@pytest.mark.parametrize("ruleset", RULESETS.values())
def test_an_unknown_event_is_an_error_and_not_a_blank_line(ruleset):
    with pytest.raises(ValueError, match="mystery"):
        describe({"kind": "mystery"}, ruleset)
