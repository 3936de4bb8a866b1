"""What the scenes of Cairn cannot say: previews, the app's dice, the GM's word and what pages are given."""

import pytest

from engine.fight import turns
from engine.fight.fight import Fight
from engine.preview import preview_hit
from tests.play import Play


def cairn(max_hp=6):
    return Play("cairn", Ash={"max_hp": max_hp, "armor": 1}, Wolf={"role": "npc", "max_hp": 6})


def preview(play, name, amount):
    action, sheets = play.ruleset.action("damage"), [play.sheet(name)]
    return preview_hit(play.ruleset, action, sheets, play.context, {"amount": amount}, {})[0].text


def offer(play, action):
    offers = play.ruleset.display.offers(play.sheet("Ash"), play.context, [])
    return next((each for each in offers if each.action == action), None)


def test_the_preview_says_when_a_hit_lands_on_exactly_0_and_which_scar_that_is():
    play = cairn()
    assert preview(play, "Ash", 7) == "6 HP, to exactly 0, and scar 6 (a blow to the head): vulnerable"
    assert preview(play, "Ash", 8) == "6 HP, 1 STR: vulnerable, critical save"
    assert preview(play, "Ash", 1) == "armor stops it"
    assert preview(play, "Wolf", 6) == "6 HP: vulnerable"


def test_the_apps_d6_places_a_scar_and_picks_an_attribute(loaded):
    loaded(5, 5, 6, 6, 6)
    assert cairn(max_hp=4).hit("Ash", 5).scars[1] == ["A broken bone (rib)"]
    cairn().hit("Ash", 7).do("outgrow", "Ash").expect("Ash", wil=18)


@pytest.mark.parametrize("row", range(1, 13))
def test_some_scars_are_offered_for_outgrowing_at_once(row):
    play = cairn(max_hp=row).hit("Ash", row + 1).correct("Ash", status="standing", doomed=False)
    assert offer(play, "outgrow").urgent == (row in (1, 2, 6, 8, 9, 10))
    assert len(play.ruleset.display.summary(play.sheet("Ash"), play.context).scar_notes) == 1
    assert "outgrown it already" in play.refuses("outgrow", "Ash", scar=row % 12 + 1)


def test_the_party_acts_and_then_its_enemies_with_nothing_rolled():
    play = cairn()
    entrants = [(play.sheet("Wolf"), None), (play.sheet("Ash"), None)]
    result = turns.join(Fight(ruleset=play.ruleset, context=play.context), entrants).then(turns.start)
    assert (result.fight.order, result.fight.turn) == ((1, 2), 1)
    assert "initiative" not in str([getattr(each, "events", each) for each in result.happened])


def test_the_gm_types_what_an_attribute_is_now():
    play = cairn().correct("Ash", str_now=4, dex_now=0).expect("Ash", str=4, status="unconscious")
    assert "restore a point first" in play.refuses_correction("Ash", status="standing")
    assert "maximum of 10" in play.refuses_correction("Ash", wil_now=11)
    assert "At 0 STR" in play.refuses_correction("Ash", str_now=0)
    assert "never dying" in play.refuses_correction("Wolf", status="dying")
    play.correct("Ash", dex_now=1, deprived=True).expect("Ash", status="standing", deprived=True)
    assert play.ruleset.time.time_to_recover(play.sheet("Ash"), play.context) == "Healed: not while deprived"


def test_a_roster_with_no_strength_left_is_dead():
    assert cairn().ruleset.from_roster({"name": "Ash", "max_hp": 3, "str_now": 0}).dead


def test_what_a_sheet_says_of_recovery_and_doom():
    def recovery():
        return play.ruleset.time.time_to_recover(play.sheet("Ash"), play.context)

    play = cairn(max_hp=12)
    assert recovery() == ""
    play.hit("Ash", 13)
    summary = play.ruleset.display.summary(play.sheet("Ash"), play.context)
    assert (recovery(), summary.tags[-1]) == ("Healed by a short rest", "Doomed")
    assert "once a critical save is passed" in summary.scar_notes[0] and "kills if it fails" in summary.warnings[0]
    play.hit("Ash", 4)
    assert play.ruleset.action("roll").odds(play.sheet("Ash"), play.context, {}, []) == "Chance to pass: 35%"
    play.do("roll", "Ash", roll=1).do("rest", days=2)
    assert (recovery(), play.ruleset.time.mendable(play.sheet("Ash"))["Nights toward attributes"]) == (
        "Healed in 5 nights",
        2,
    )
    assert offer(play.correct("Ash", status="dying"), "abandon") and not offer(play, "stabilize")
