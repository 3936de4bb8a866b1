"""Counters: their lines, spending and refilling, and attacks that draw on them."""

from dataclasses import replace

import pytest

from engine.counters import spending
from engine.counters.counter import MOST_COUNTERS, Counter
from engine.counters.lines import COUNTER, COUNTERS, read_count
from engine.refusal import Refusal
from engine.rest.preview import rest_in_words
from engine.sheet.validation import validate_sheet
from engine.text.describing import describe
from tests.casts import KORG, NAYAIR
from tests.forecasts import fight_of
from tests.forecasts.test_playing import foe, hero, sure, told
from tests.play import Play

MAGE = NAYAIR | {"counters": ["MP 3/12, each night", "Arrows 2"], "attacks": ["Bolt, 1, spends 2 MP"]}


def values(play, name="Nayair"):
    return {each.name: each.value for each in play.sheet(name).counters}


def words(play, outcome):
    lines = (describe(event | {"name": "Nayair"}, play.ruleset) for event in outcome.events)
    return [f"{line.text} {line.working}".strip() for line in lines]


@pytest.mark.parametrize(
    ("line", "counter"),
    [
        ("Arrows 20", Counter(name="Arrows", value=20)),
        ("Gold: 1,250", Counter(name="Gold", value=1250)),
        ("Slots 1 3/4, long rest", Counter(name="Slots 1", value=3, maximum=4, refills="night")),
        ("Ki 2 of 3 (Short Rest)", Counter(name="Ki", value=2, maximum=3, refills="short_rest")),
        ("Rage 3 per day", Counter(name="Rage", value=3, maximum=3, refills="night")),
        ("Debt 9 / 10, never, GM only", Counter(name="Debt", value=9, maximum=10, secret=True)),
    ],
)
def test_a_line_reads_as_people_type_it_and_comes_back_the_same(line, counter):
    assert COUNTER.clean(line) == counter == COUNTER.clean(COUNTER.as_text(counter))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Arrows", "needs a name and then a number"),
        ("MP 13/12", "above its maximum of 12"),
        ("MP 1; mp 2", "two called mp"),
        ([{"name": "MP", "refills": "night"}], "needs a maximum"),
    ],
)
def test_a_bad_counter_is_refused_with_its_cause(given, cause):
    with pytest.raises(Refusal, match=cause):
        COUNTERS.clean(given)


def test_a_counter_with_no_value_starts_full_and_text_is_no_count():
    assert COUNTER.clean({"name": "MP", "maximum": 4}).value == 4
    assert (read_count("7/12")["maximum"], read_count("7 apples")) == (12, None)


def test_counting_stays_within_its_bounds_and_says_what_is_left():
    play = Play(Nayair=MAGE)
    sheet = play.sheet("Nayair")
    arrows, mp = sheet.counters
    assert words(play, spending.count(sheet, mp, -3)) == ["Nayair spends 3 MP. 0 of 12 MP left"]
    assert words(play, spending.count(sheet, arrows, 1500)) == ["Nayair gains 1,500 Arrows. 1,502 Arrows left"]
    assert words(play, spending.count(sheet, arrows, 0)) == ["Nayair still has 2 Arrows."]
    for change, cause in ((-4, "has 3 MP left"), (10, "at most 12 MP")):
        with pytest.raises(Refusal, match=cause):
            spending.count(sheet, mp, change)
    with pytest.raises(Refusal, match="no counter called “Gold”"):
        spending.require_counter(sheet, "Gold", False)


def test_writing_adds_renames_and_removes():
    play = Play(Nayair=MAGE)
    sheet = play.sheet("Nayair")
    arrows = spending.require_counter(sheet, "arrows", False)
    renamed = spending.write_counter(sheet, arrows, Counter(name="Quarrels", value=5))
    assert ([each.name for each in renamed.sheet.counters], words(play, renamed)) == (
        ["MP", "Quarrels"],
        ["Nayair has 5 Quarrels."],
    )
    assert "gains 3" in words(play, spending.write_counter(sheet, arrows, Counter(name="Arrows", value=5)))[0]
    assert words(play, spending.remove_counter(sheet, arrows)) == ["Nayair no longer counts Arrows."]
    with pytest.raises(Refusal, match="called mp already"):
        spending.write_counter(sheet, None, Counter(name="mp", value=1))
    assert spending.write_counter(sheet, None, Counter(name="MP", value=1, secret=True)).events[0]["secret"]
    full = sheet.but(counters=tuple(Counter(name=str(number), value=0) for number in range(MOST_COUNTERS)))
    with pytest.raises(Refusal, match="at most 30 counters"):
        spending.write_counter(full, None, arrows)


def test_each_rest_refills_its_own():
    lines = ["Ki 0/3, short rest", "Slots 0/2, night", "Wand 1/7"]
    play = Play("5e-2024", {"long_rest_nights": 7}, Nayair={"max_hp": 8, "counters": lines})
    before = play.sheet("Nayair")
    assert values(play.do("wait", hours=30)) == {"Ki": 0, "Slots": 0, "Wand": 1}
    assert values(play.do("short_rest")) == {"Ki": 3, "Slots": 0, "Wand": 1}
    assert values(play.do("rest", days=3)) == {"Ki": 3, "Slots": 0, "Wand": 1}
    # With no days given, a rest lasts until there is nothing more to gain.
    assert values(play.do("rest")) == {"Ki": 3, "Slots": 2, "Wand": 1}
    assert "rests for 4 days.\nNayair is back to 2 Slots." in play.log()
    after = play.sheet("Nayair")
    assert rest_in_words(play.ruleset, before, after, after) == "Ki 0 → 3, Slots 0 → 2"


def test_an_attack_spends_from_a_counter_until_there_is_too_little():
    play = Play(Nayair=MAGE, Korg=KORG).do("attack", "Korg", by="Nayair", **{"with": "Bolt"})
    assert (values(play)["MP"], "Spends 2 MP" in play.log()) == (1, True)
    assert play.refuses("attack", "Korg", by="Nayair", **{"with": "Bolt"}) == "Bolt spends 2 MP, and Nayair has 1."


def test_an_attack_finds_its_counter_in_the_singular_but_never_a_heros_secret_one():
    attacks = ["Bow, 1, costs Arrow", "Bribe, 1, spends 1 Debt"]
    play = Play(Nayair=NAYAIR | {"counters": ["Arrows 2", "Debt 1, GM only"], "attacks": attacks}, Korg=KORG)
    for name in ("Bow", "Bribe"):
        play.do("attack", "Korg", by="Nayair", **{"with": name})
    assert values(play) == {"Arrows": 1, "Debt": 1}
    field = play.ruleset.character_fields_by_name["attacks"]
    assert field.clean(field.as_text(play.sheet("Nayair").attacks)) == play.sheet("Nayair").attacks


@pytest.mark.parametrize("ruleset", ["plain", "cairn"])
def test_the_forecast_runs_out_of_arrows(ruleset):
    archer = hero(5, sure(1, times=2, spends="Arrows"), counters=["Arrows 3"])
    story = told(fight_of(ruleset, {"Ash": archer, "Ox": foe(50, sure(2))}))
    assert sum(line.startswith("Ash's") and "hits" in line for line in story) == 3


def test_a_copy_has_full_counters_and_a_damaged_one_is_refused():
    play = Play(Nayair=MAGE)
    ruleset, sheet = play.ruleset, play.sheet("Nayair")
    assert [each.value for each in ruleset.new_sheet(ruleset.creation_values(sheet)).counters] == [2, 12]
    with pytest.raises(Refusal, match="counters are not"):
        validate_sheet(ruleset, ruleset.stored(sheet) | {"counters": [{"name": " x", "value": 1}]}, play.context)


def test_an_attack_follows_its_counter_to_a_new_name_but_not_out_of_sight():
    sheet = Play(Nayair=NAYAIR | {"counters": ["Arrows 2"], "attacks": ["Bow, 1, costs Arrow", "Fist, 1"]}).sheet(
        "Nayair"
    )
    [arrows] = sheet.counters
    renamed = spending.write_counter(sheet, arrows, replace(arrows, name="Bolts")).sheet
    assert [each.spends for each in renamed.attacks] == ["Bolts", ""]
    with pytest.raises(Refusal, match="Bow spends from Arrows"):
        spending.write_counter(sheet, arrows, replace(arrows, secret=True))
