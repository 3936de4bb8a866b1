"""Going up a level, and those who are only a name."""

import pytest

from engine.fight import turns
from engine.fight.fight import Fight
from engine.refusal import Refusal
from engine.sheet.advancement import level_up
from engine.sheet.validation import validate_sheet
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import JAX, KORG
from tests.play import Play, context_for


def levelled(play, who, **values):
    """Returns the new sheet, and the log's line."""
    outcome = level_up(play.ruleset, play.sheet(who), play.context, values)
    line = describe(outcome.events[0] | {"name": who}, play.ruleset)
    return outcome.sheet, f"{line.text} {line.working}"


def test_korg_is_as_whole_after_a_level_as_before_it():
    sheet, line = levelled(Play(Korg=KORG), "Korg", mighty=6)
    assert (sheet.hp, sheet.max_hp, line) == (7, 7, "Korg levels up. HP: 6 → 7; Mighty: 5 → 6; Maximum HP: 6 → 7")
    sheet, _ = levelled(Play(Korg=KORG).correct("Korg", hp=2), "Korg", mighty=6, max_hp=9)
    assert (sheet.hp, sheet.max_hp) == (5, 9)


def test_a_value_that_was_typed_stays():
    sheet, _ = levelled(Play(Korg=KORG | {"max_hp": 10}), "Korg", mighty=6, max_hp=None)
    assert (sheet.mighty, sheet.hp, sheet.max_hp) == (6, 10, 10)
    sheet, line = levelled(Play("atomic", Jax=JAX | {"dying_rate": 9}).hit("Jax", 6), "Jax", level=4, body=6)
    assert (sheet.hp, sheet.max_hp, sheet.dying_rate, sheet.revived_hp, sheet.death_limit) == (46, 52, 9, 13, -26)
    assert line.startswith("Jax reaches level 4.")


def test_fifth_edition_adds_the_fixed_hit_points_and_keeps_up_proficiency():
    fighter = {"max_hp": 36, "level": 4, "hit_die": 10, "con": 15, "con_save": 4, "wis_save": 1}
    sheet, _ = levelled(Play("5e-2024", Ash=fighter), "Ash", level=5, con=16)
    # 6 + 3 for the new level, and 1 for each of the four before it.
    assert (sheet.hp, sheet.max_hp, sheet.hit_dice, sheet.con_save, sheet.wis_save) == (49, 49, 5, 6, 1)


def test_nobody_gains_one_level_twice_or_while_down():
    with pytest.raises(Refusal, match="at level 3 already"):
        levelled(Play("atomic", Jax=JAX), "Jax", level=3)
    with pytest.raises(Refusal, match="on their feet"):
        levelled(Play("plain").hit("Korg", 6), "Korg", max_hp=9)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_someone_who_is_only_a_name_takes_no_part_in_the_rules(ruleset):
    sheet, context = ruleset.from_roster({"name": "Marta", "role": "npc"}), context_for(ruleset)
    assert sheet.name_only and list(ruleset.all_offers(sheet, context, [])) == []
    assert not ruleset.new_character({"name": "Rat", "role": "npc", "max_hp": 1}).name_only
    with pytest.raises(Refusal, match="only a name"):
        ruleset.action("damage").apply_to(sheet, context, {"amount": 1})
    with pytest.raises(Refusal, match="only a name"):
        turns.join(Fight(ruleset=ruleset, context=context), [(sheet, 1)])
    with pytest.raises(Refusal, match="only an NPC"):
        validate_sheet(ruleset, ruleset.stored(sheet) | {"role": "hero"}, context)


def test_rest_repairs_armor_only_for_those_who_ask():
    play = Play().hit("Korg", 5)
    play.do("rest", days=1).expect("Korg", hp=6, ap=0).do("rest", extra=True).expect("Korg", ap=4)
    assert "rests for 1 day.\nKorg's armor regains 4 AP." in play.log()


def test_only_a_drained_attribute_is_offered_and_a_healed_illusion_leaves_no_tag():
    play = Play().do("drain", "Nayair", attribute="deft", amount=5).hit("Nayair", 1, type="illusory", illusion="Mirage")
    offers = {each.action: each for each in play.ruleset.display.offers(play.sheet("Nayair"), play.context, [])}
    assert [[name for name, _ in offers[action].fields[0].choices] for action in ("restore", "drain")] == [
        ["deft"],
        ["mighty", "smart"],
    ]
    assert "has lost no Smart" in play.refuses("restore", "Nayair", attribute="smart", amount=1)
    assert play.ruleset.display.summary(play.sheet("Nayair"), play.context).secrets == ("Mirage: 1 HP",)
    assert play.ruleset.display.summary(play.do("heal", "Nayair", amount=1).sheet("Nayair"), play.context).secrets == ()
    assert "has lost no WIL" in Play("cairn").refuses("restore", "Korg", attribute="wil", amount=1)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({}, "Nothing on Korg's sheet"), ({"mighty": 3}, "Mighty is 5 now"), ({"mighty": 6, "max_hp": 2}, "HP is 6 now")],
)
def test_a_level_raises_something_and_lowers_nothing(values, cause):
    with pytest.raises(Refusal, match=cause):
        levelled(Play(Korg=KORG), "Korg", **values)


def test_a_list_is_told_by_what_it_gains_or_loses():
    gains = [["Spells", "", "Web"], ["Traits", "Evasion", ""], ["Immune", "fire", "cold"], ["Smite", None, "2d8"]]
    line = describe({"kind": "level_up", "name": "Ash", "level": 3, "changes": gains}, RULESETS["5e-2024"])
    assert line.working == "Spells: gains Web; Traits: loses Evasion; Immune: fire → cold; Smite: none → 2d8"
    _, told = levelled(Play("5e-2024", Ash={"class": "wizard", "level": 4}), "Ash", level=5)
    assert "Spells: gains Fireball" in told
