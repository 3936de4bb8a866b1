"""Writing attacks, and typing what their dice came to."""

import pytest
from hypothesis import strategies as st

from engine.attacks.attack import Attack
from engine.attacks.totals import read_total
from engine.dice.damage_sums import damage_parts
from engine.refusal import Refusal
from engine.rest.preview import rest_in_words
from rulesets import RULESETS
from tests.play import Play
from tests.strategies import for_all

FIFTH = RULESETS["5e-2024"]
ATTACKS = FIFTH.character_fields_by_name["attacks"]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("Claw +6, 2d6+3 slashing, x2", {"bonus": 6, "damage": "2d6+3 slashing", "times": 2}),
        (
            "Claw: −1 to hit, D8 + 1 Piercing, 1d6 fi, 2x",
            {"bonus": -1, "damage": "d8+1 piercing + 1d6 fire", "times": 2},
        ),
        ("Claw+6, 2d6+3 x2", {"bonus": 6, "damage": "2d6+3", "times": 2}),
        ("Claw + 6, (2d6)x2", {"bonus": 6, "damage": "(2d6)*2"}),
        ("Claw (d8), blast", {"damage": "d8", "area": True}),
        ("Claw +6 2d6", {"bonus": 6, "damage": "2d6"}),
        ("Claw, heals 1d4+3, 2/day", {"heals": "1d4+3", "uses": 2}),
        (
            "Claw, DC 13 Dexterity save, 6, half, Recharge 5–6",
            {"save": "dex", "dc": 13, "damage": "6", "half": True, "recharge": 5},
        ),
    ],
)
def test_a_line_as_people_write_it(line, values):
    assert ATTACKS.clean(line) == (Attack(name="Claw", **values),)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Claw, 6, 2d6", "if it is a bonus"),
        ("Claw +6, 2d6, +3", "another of the same kind"),
        ("Claw +6", "needs damage, healing, a condition"),
        ("Claw, 1d6, sharp", "“sharp” means nothing"),
        ("Claw, 1d6 sonic", "no sonic damage"),
        ("Claw +1, DEX 10, 1d6", "not both"),
        ("Claw, 1d6, bypass", "no “bypass” in this game"),
        ("Claw, 1\nclaw, 2", "two called claw"),
        ("Claw, 9999+d4", "more than 9,999"),
        ("Claw, 60d4 fire + 60d4 cold", "at most 100 dice"),
        ("Claw" + ", area" * 600, "at most 3,600 characters"),
        ("\n".join(f"Claw {n}, 1" for n in range(31)), "at most 30"),
        ([{"name": "Claw", "damage": "1", "save": "dex"}], "both a save and its DC"),
        ([{"name": ["Claw"], "damage": "1"}], "must be text"),
        ([7], "needs name"),
        (7, "must be a list"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(written, cause):
    with pytest.raises(Refusal, match=cause):
        ATTACKS.clean(written)


def test_any_attack_reads_back_from_its_line():
    names = st.sampled_from(["Claw", "Sword +1", "Wand d6", "Bite:", "x2", "−1 Axe −1"])
    attacks = st.fixed_dictionaries(
        {"name": names, "damage": st.sampled_from(["-1+d4 fire", "(2d6+1)x2", "3 cold + 2"])},
        optional={"bonus": st.integers(-2, 9), "times": st.integers(0, 3), "uses": st.just(1), "area": st.booleans()},
    )

    @for_all(attacks, examples=64)
    def check(values):
        cleaned = ATTACKS.clean([values])
        assert ATTACKS.clean(ATTACKS.as_text(cleaned)) == cleaned


def test_any_text_is_read_or_refused():
    pieces = st.sampled_from(
        [*"+-,;:x()/*% 0179", "d", "Claw", "heals ", "dc ", "dex", " fire", "uses", "9" * 12, "²", "٣"]
    )

    @for_all(st.lists(pieces, min_size=6, max_size=30).map("".join), examples=200)
    def check(text):
        for line in (text, f"Claw, {text}"):
            try:
                attacks = ATTACKS.clean(line)
            except Refusal:
                continue
            assert ATTACKS.clean(ATTACKS.as_text(attacks)) == attacks


@pytest.mark.parametrize("typed", ["9 + 3", "9, 3", "3 fire + 9 p"])
def test_a_total_for_each_type_in_order_or_by_name(typed):
    assert read_total(FIFTH, damage_parts("d10 piercing + d6 fire", FIFTH.damage_types), typed) == {
        "piercing": 9,
        "fire": 3,
    }


@pytest.mark.parametrize(
    ("typed", "cause"), [("12", "such as 5 piercing"), ("d6, 1", "came to"), ("1 sonic", "no sonic")]
)
def test_a_total_that_is_unclear_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_total(FIFTH, damage_parts("d10 piercing + d6 fire", FIFTH.damage_types), typed)


def test_attacks_are_added_replaced_and_recharged(loaded):
    play = Play("plain", Ash={"max_hp": 9, "attacks": ["Axe, 1"]}, Bo={"max_hp": 9})
    play.do("add_attack", "Ash", name="Roar", damage="1").do("add_attack", "Ash", name="Roar", damage="d4", recharge=5)
    play.do("attack", "Bo", by="Ash", total={"": 3}, **{"with": "roar"}).expect("Bo", hp=6)
    spent = play.sheet("Ash")
    loaded(4, 5)
    assert play.do("round").sheet("Ash").recharging == ("Roar",) and not play.do("round").sheet("Ash").recharging
    assert "Ash's attacks are Axe and Roar." in play.log() and "Roar does not come back" in play.log()
    assert rest_in_words(play.ruleset, spent, play.sheet("Ash"), play.sheet("Ash")) == "Attacks come back"
    assert [offer.action for offer in play.ruleset.all_offers(spent, play.context, [])][-2:] == [
        "add_attack",
        "attacks",
    ]


def test_a_total_can_add_damage_of_another_type():
    assert read_total(FIFTH, damage_parts("d8 slashing", FIFTH.damage_types), "8s + 9 rad") == {
        "slashing": 8,
        "radiant": 9,
    }


def test_a_typed_total_does_not_cancel_an_atomic_critical():
    play = Play("atomic").do("add_attack", "Drone", name="Zap", bonus=0, damage="2d6")
    play.do("attack", "Jax", by="Drone", roll=20, total={"": 3}, **{"with": "Zap"}).expect("Jax", hp=24)


def test_resting_until_healed_lasts_until_uses_come_back():
    play = Play("5e-2024", {"long_rest_nights": 7}, Ash={"max_hp": 9, "attacks": ["Balm, heals 1, 1 use"]})
    play.do("attack", "Ash", by="Ash", **{"with": "Balm"}).do("rest")
    assert (play.hour // 24, play.sheet("Ash").spent_uses) == (7, ())


def test_a_defense_is_not_kept_into_the_turn_that_a_leaver_passes_on():
    fighter = {"mighty": 3, "deft": 3, "smart": 3, "attacks": ["Jab +0, 1"]}
    play = Play(A=fighter, B=fighter, C=fighter).do("start", initiative={"A": 3, "C": 2, "B": 1})
    play.do("attack", "B", by="A", roll=2, against={"B": 29}, **{"with": "Jab"}).do("leave", "A")
    play.do("attack", "B", by="C", roll=29, **{"with": "Jab"})
    assert play.sheet("B").kept_defense.turn == "1 C"
