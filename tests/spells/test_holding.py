"""An attack that waits for the heroes' own saves."""

from dataclasses import replace

import pytest

from engine.checks import holding
from engine.dice.dice import Total, best, worst
from engine.fight.group_attacks import next_attacker
from engine.refusal import Refusal
from engine.sheet.validation import validate_sheet
from tests.play import Play
from tests.spells import caster

STORM = "Storm, DEX 15, 8 cold, half, area, slot 1"
HOLD = "Hold, WIS 15, paralyzed, concentration, slot 1, only humanoid"
BITE = ("Bite +5, 1d6", "Venom, after Bite, CON 15, 10 poison")


class Table(Play):
    """The Hag has the attacks and an imp. Ash and Bo have phones."""

    dice = staticmethod(worst)

    def __init__(self, *attacks, ash=None):
        hag = caster(*attacks, role="villain", counters=["Level 1 slots 1/1", "Level 2 slots 1/1"])
        super().__init__("5e-2024", Hag=hag, Imp=caster(*BITE, role="npc"), Ash=caster(**ash or {}), Bo=caster())

    @property
    def context(self):
        return replace(super().context, dice=self.dice)

    def hold(self, name, *who, by="Hag", values=None, **dice):
        swing = self.everyone.swing(self.ids[by], name, [self.ids[each] for each in who], values or {}, **dice)
        self._keep(holding.hold(self.everyone, swing, {self.ids["Ash"], self.ids["Bo"]}))
        return self

    def answer(self, who, roll=None, **values):
        return self.do("check", who, seen=self.sheet(who).save.check.id, roll=roll, **values)

    def step(self, rule, who="Hag", *args):
        self._keep(rule(self.everyone, self.ids[who], *args))
        return self

    def land(self):
        return self.step(holding.land_held)

    def tidy(self):
        self._keep(holding.drop_what_has_lapsed(self.everyone))
        return self

    def offers(self, who):
        return [each.note for each in self.ruleset.all_offers(self.sheet(who), self.context, []) if each.urgent]

    @property
    def waiting(self):
        return [each.name for each in self.sheets.values() if each.held or each.save]

    def slots(self):
        return [each.value for each in self.sheet("Hag").counters]


def test_it_is_unpaid_until_it_lands_with_the_heroes_dice_and_the_apps():
    table = Table(STORM).hold("Storm", "Ash", "Bo", "Imp").expect("Imp", hp=50)
    assert (table.waiting, table.slots()) == (["Hag", "Ash", "Bo"], [1, 1])
    assert table.offers("Ash") == ["Dexterity save against 15: d20"]
    table.answer("Ash", 15).land().expect("Ash", hp=46).expect("Bo", hp=42).expect("Imp", hp=42)
    assert (table.waiting, table.slots()) == ([], [0, 1])


def test_only_the_last_answer_completes_it():
    table = Table(STORM).hold("Storm", "Ash", "Bo")
    assert holding.awaiting_saves(table.answer("Ash", 3).everyone) == {table.ids["Hag"]}
    assert holding.awaiting_saves(table.answer("Bo", 3).everyone) == set()
    assert "not wanted" in table.refuses("check", "Ash", seen=table.sheet("Ash").save.check.id, roll=20)


@pytest.mark.parametrize(("roll", "hp"), [(9, 46), (8, 42), (Total(15), 46), (Total(14), 42)])
def test_a_conditions_dice_and_a_modifier_count_once(roll, hp):
    table = Table(STORM).do("condition", "Ash", name="Blessed", changes={"saves": "1d4"}).hold("Storm", "Ash")
    table.dice = best
    table.answer("Ash", roll, modifier=2).dice = worst
    table.land().expect("Ash", hp=hp)


def test_the_apps_die_has_its_advantage_and_stays_the_apps():
    table = Table(STORM, ash={"traits": ["magic resistance"]}).hold("Storm", "Ash")
    assert "with advantage from magic resistance" in table.offers("Ash")[0]
    dice = iter([2, 17])
    table.dice = lambda sides: next(dice)
    table.answer("Ash").land().expect("Ash", hp=46)
    assert "Hag's Storm. Rolled by the app: 17 against 15. With advantage" in table.log()


def test_nobody_is_asked_who_has_no_roll_to_make():
    table = Table(STORM).do("condition", "Ash", name="Stunned")
    table.hold("Storm", "Ash", "Bo", against={table.ids["Bo"]: 20}).expect("Ash", hp=42).expect("Bo", hp=46)
    assert Table(HOLD, ash={"kind": "fey"}).hold("Hold", "Ash").waiting == []
    assert Table("Jab, 3").hold("Jab", "Ash").expect("Ash", hp=47).waiting == []


def test_what_the_gm_typed_is_kept_and_what_cannot_be_is_refused_at_once():
    table = Table("Storm, DEX 15, 2d6, half, area, slot 1, upcast 1d6")
    with pytest.raises(Refusal, match="cannot show 9"):
        table.hold("Storm", "Ash", rolls=[9])
    table.hold("Storm", "Ash", "Bo", rolls=[6, 5, 3], level=2, against={table.ids["Bo"]: 20}).land()
    assert table.expect("Ash", hp=36).expect("Bo", hp=43).slots() == [1, 0]


def test_a_riders_save_is_asked_only_after_a_hit_which_then_stands():
    table = Table(*BITE).hold("Bite", "Ash")
    assert table.waiting == [] and "misses Ash" in table.log()
    table.dice = best
    table.hold("Bite", "Ash", typed_total="4").dice = worst
    assert "Bite hits, and waits for saves. Rolled by the app: 20" in table.log()
    # The GM could not foresee the critical, so the app adds its die.
    table.answer("Ash", 14).land().expect("Ash", hp=50 - 4 - 1 - 10)


def test_the_die_serves_a_second_riders_save_with_that_saves_own_bonus():
    table = Table(*BITE, "Dread, after Bite, WIS 15, frightened", ash={"con_save": 5})
    table.hold("Bite", "Ash", values={"roll": 10}).answer("Ash", 10).land()
    table.expect("Ash", hp=49, conditions=["Frightened"])


@pytest.mark.parametrize(
    ("accident", "why"),
    [
        (lambda table: table.correct("Hag", status="dead"), "no state to attack"),
        (lambda table: table.do("condition", "Hag", name="Paralyzed"), "no state to attack"),
        (lambda table: table.use("Hag", "Storm", "Imp"), "no slot of level 1"),
        (lambda table: table.correct("Ash", status="dead"), "Ash is dead"),
    ],
)
@pytest.mark.parametrize("then", [Table.tidy, Table.land])
def test_what_can_no_longer_be_made_is_called_off_unpaid(accident, why, then):
    table = accident(Table(STORM, HOLD).hold("Hold", "Ash"))
    slots = table.slots()
    assert then(table).expect("Ash", conditions=[]).waiting == [] and table.slots() == slots
    assert why in table.events[-1]["why"] and "Hag's Hold is called off." in table.log()


def test_a_target_who_falls_or_leaves_is_excused_and_the_rest_go_on():
    table = Table(STORM).hold("Storm", "Ash", "Bo", "Imp").do("condition", "Ash", name="Stunned").tidy()
    assert table.waiting == ["Hag", "Bo"]
    table.step(holding.withdraw, "Bo").step(holding.withdraw, "Imp").land()
    table.expect("Ash", hp=42).expect("Bo", hp=50).expect("Imp", hp=50)


@pytest.mark.parametrize("who", ["Hag", "Ash"])
def test_it_is_called_off_when_its_user_or_its_only_target_leaves(who):
    table = Table(HOLD).hold("Hold", "Ash").step(holding.withdraw, who)
    assert (table.waiting, table.slots()) == ([], [1, 1])


def test_a_second_attack_can_wait_only_for_someone_else():
    table = Table(STORM).hold("Storm", "Ash")
    with pytest.raises(Refusal, match="Hag's Storm still waits"):
        table.hold("Storm", "Bo")
    with pytest.raises(Refusal, match="Another attack at Ash"):
        table.hold("Bite", "Ash", by="Imp", values={"roll": 10})
    assert table.hold("Bite", "Bo", by="Imp", values={"roll": 10}).land().waiting == ["Imp", "Bo"]
    assert [holding.linked_to(table.sheet(each)) for each in ("Imp", "Bo")] == [{table.ids["Bo"]}, {table.ids["Imp"]}]


def test_an_open_check_stays_beside_the_save():
    table = Table(STORM).do("ask_check", "Ash", score="wis", against=9, damage="3").hold("Storm", "Ash")
    assert len(table.offers("Ash")) == 2
    assert table.answer("Ash", 20).land().offers("Ash") == ["Wisdom check against 9: d20"]


def test_a_button_for_an_earlier_attack_does_nothing():
    table = Table(STORM).hold("Storm", "Ash")
    seen = table.sheet("Hag").held.id
    table.step(holding.call_off, "Hag", seen).hold("Storm", "Ash")
    with pytest.raises(Refusal, match="not waiting any more"):
        table.step(holding.land_held, "Hag", seen)


def test_time_does_not_pass_meanwhile():
    assert "Hag has an attack that waits for saves" in Table(STORM).hold("Storm", "Ash").refuses("wait", hours=1)


def test_sheets_from_outside_are_tried_out():
    table = Table(STORM).hold("Storm", "Ash").hold("Bite", "Bo", by="Imp", values={"roll": 10}).answer("Bo", Total(40))
    stored = {name: table.ruleset.stored(table.sheet(name)) for name in table.ids}
    for name, values in stored.items():
        assert validate_sheet(table.ruleset, values, table.context) == table.sheet(name).but(key=0)
    stored["Imp"]["held"]["to_hit"]["landing"], stored["Bo"]["save"]["thrown"] = "miss", None
    for name, why in (("Imp", "has not hit"), ("Bo", "half answered")):
        with pytest.raises(Refusal, match=why):
            validate_sheet(table.ruleset, stored[name], table.context)


def test_a_group_goes_on_to_its_next_member_meanwhile():
    table = Table(*BITE).hold("Bite", "Ash", values={"roll": 10})
    assert next_attacker([table.sheet("Hag"), table.sheet("Imp")], {}, "Bite").name == "Imp"
