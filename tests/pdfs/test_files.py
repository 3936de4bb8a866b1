"""Getting the fields out of a file, whatever it is."""

import io
import json
from threading import BoundedSemaphore

import pytest
from pypdf.generic import NameObject

from characters.pdfs import reading
from engine.refusal import Refusal
from rulesets import RULESETS
from tests.pdfs import beyond, pdf, widget
from tests.server import scarbook


def hero(data, ruleset="5e-2024"):
    return reading.read_hero(io.BytesIO(data), RULESETS[ruleset]).values


def test_pages_are_walked_in_order_in_a_file_that_only_its_owner_may_change():
    shown_twice = widget()
    shown_twice[NameObject("/Parent")] = widget("Init", "+9")
    first = [*beyond("Wizard 3", spells=[(2, "2 Slots OO")]), shown_twice]
    values = hero(pdf(first, [("CharacterName", "Other"), ("spellName0", "Jim’s Coin")], password=""))
    assert (values["name"], values["initiative_bonus"], values["spells"]) == ("Asta", 9, ["Jim's Coin, level 2"])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pdf([]), "has no fields"),
        (lambda: pdf(beyond(), password="secret"), "is locked"),
        (lambda: pdf(beyond())[:900], "is damaged"),
        (lambda: b"Name,HP", "not a PDF"),
        (lambda: pdf(beyond()) + b" " * reading.LARGEST_PDF, "at most 10 MB"),
        (lambda: pdf(*[[]] * 51), "at most 50 pages"),
        (lambda: pdf([NameObject("/A")] * 10_001), "at most 10,000 fields"),
        (lambda: pdf([("a" * 400, "b" * 400)] * 626), "more time or memory"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_message_that_says_why(make, message):
    with pytest.raises(Refusal, match=message):
        hero(make())


def test_another_game_says_that_it_reads_none():
    with pytest.raises(Refusal, match="no PDF sheets for Cairn"):
        hero(pdf(beyond()), "cairn")


def test_a_file_that_takes_too_long_is_stopped_and_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_WAIT", 0.001)
    monkeypatch.setattr(reading, "_PLACES", places := BoundedSemaphore(1))
    with pytest.raises(Refusal, match="more time or memory"):
        hero(pdf(beyond()))
    with places, pytest.raises(Refusal, match="reading other PDFs"):
        hero(pdf(beyond()))


@pytest.mark.slow
def test_the_command_prints_the_hero_as_a_rosters_row(tmp_path):
    (file := tmp_path / "asta.pdf").write_bytes(pdf(beyond(AC="")))
    done = scarbook("roster", file, "--ruleset", "5e-2014")
    (row,) = json.loads(done.stdout)
    assert (row["name"], row["max_hp"], row["attacks"][0]["damage"]) == ("Asta", 44, "1d8+3 slashing")
    assert "AC is blank" in done.stderr and "Realname" not in done.stdout
