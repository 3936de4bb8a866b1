"""What holds for any run of play in OSR+."""

import pytest
from hypothesis import strategies as st

from engine.sheet.sheet import Status
from rulesets import RULESETS
from tests.lives import birth, live
from tests.matrix import usually
from tests.strategies import for_all, lives

OSR = ["osr-mighty", "osr-track"]
pytestmark = pytest.mark.parametrize("ruleset", [RULESETS[each] for each in OSR], ids=OSR)


@pytest.mark.slow
def test_no_osr_value_leaves_its_range(ruleset):
    seen = set()

    @for_all(lives(ruleset), examples=usually(48, with_all=150))
    def check(script):
        for _, _, outcome in live(script):
            s = outcome.sheet
            seen.add(s.status)
            assert 0 <= s.hp <= s.max_hp and 0 <= s.ap <= s.max_ap
            assert min(s.wounds, s.subdual_wounds, s.subdual_hp, s.fate) >= 0
            assert all(0 <= s.now(name) <= getattr(s, name) for name in ("mighty", "deft", "smart"))
            assert s.subdual_hp + sum(t.hp for t in s.illusions) <= s.max_hp - s.hp
            assert sum(t.ap for t in s.illusions) <= s.max_ap - s.ap and sum(t.wounds for t in s.illusions) <= s.wounds
            assert bool(s.countdown) == s.dying
            assert s.hp or s.status is not Status.STANDING
            assert not s.hp or s.status not in (Status.VULNERABLE, Status.STABLE)
            assert not (s.dead and (s.owed or s.effects))
            assert not (s.is_npc and (s.wounds or s.subdual_wounds or s.dying))

    assert seen == set(Status)


@pytest.mark.slow
def test_subdual_damage_alone_never_puts_anyone_on_deaths_door(ruleset):
    seen = set()

    @for_all(st.tuples(lives(ruleset, 0), st.lists(st.integers(0, 9), min_size=15, max_size=15)), examples=150)
    def check(drawn):
        script, amounts = drawn
        context, sheet = birth(script)
        for amount in amounts:
            name, values = ("roll", {}) if sheet.owed else ("damage", {"amount": amount, "type": "subdual"})
            sheet = ruleset.action(name).apply_to(sheet, context, values).sheet
            assert not sheet.dying
            seen.add(sheet.status)

    assert seen == {Status.STANDING, Status.VULNERABLE, Status.UNCONSCIOUS}


@pytest.mark.slow
def test_disbelief_gives_back_exactly_what_one_illusion_took(ruleset):
    checked = []
    attacks = st.lists(st.lists(st.integers(1, 5), min_size=1, max_size=5), min_size=5, max_size=5)

    @for_all(st.tuples(lives(ruleset), attacks), examples=usually(24, with_all=60))
    def check(drawn):
        script, attacks = drawn
        for number, (context, start, _) in enumerate(live(script)):
            sheet = start
            for amount in attacks[number % len(attacks)] if start.conscious else ():
                hit = {"amount": amount, "type": "illusory", "illusion": "Ghost"}
                sheet = sheet if sheet.dead else ruleset.action("damage").apply_to(sheet, context, hit).sheet
            if sheet.tally("Ghost") and not sheet.dead:
                sheet = ruleset.action("disbelieve").apply_to(sheet, context, {"illusion": "Ghost"}).sheet
                assert (sheet.ap, sheet.hp, sheet.wounds) == (start.ap, start.hp, start.wounds)
                assert not sheet.dying or sheet.drained
                checked.append(sheet)

    assert len(checked) > 300
