"""What holds for any run of play in every game, on the rules alone."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import strategies as st

from engine.outcome import consequences
from engine.preview import preview_hit
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import plain_values
from tests.lives import live, with_actor
from tests.matrix import usually
from tests.strategies import action_values, for_all, lives

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)]


def test_every_sheet_can_be_stored_and_shown_and_every_event_told(ruleset):
    statuses, shapes = set(), {}
    has_scores = any(
        field.required and field.is_number and field.name != "max_hp" for field in ruleset.sheets.character_fields
    )

    @for_all(lives(ruleset), examples=usually(24, with_all=60))
    def check(script):
        for context, before, outcome in live(script):
            statuses.add(outcome.sheet.status)
            assert ruleset.json.validate_json(ruleset.json.dump_json(outcome.sheet)) == outcome.sheet
            assert ruleset.display.summary(outcome.sheet, context).scores or not has_scores
            events = [event for each in (outcome, *outcome.others) for event in each.events]
            shapes.update({(event["kind"], *event): event for event in events})
            for event in [*events, *consequences(before, outcome.sheet)]:
                assert "Ash" in describe(event | {"name": "Ash"}, ruleset).text

    assert statuses == ruleset.display.status_words.keys()
    assert_no_number_makes_a_telling_huge(ruleset, shapes.values())


def assert_no_number_makes_a_telling_huge(ruleset, events):
    """An archive can put any number into an event."""
    told = 0
    for event in events:
        for key in event:
            with suppress(AttributeError, LookupError, TypeError, ValueError):
                assert len(str(describe({"name": "Korg", **event, key: 100_000}, ruleset))) < 2000, key
                told += 1
    # A small game has few facts in all its events together.
    assert told > (30 if ruleset.game in ("OSR+", "Atomic") else len(events))


def test_what_is_offered_is_not_refused(ruleset):
    offered = set()

    @for_all(lives(ruleset), examples=usually(8, with_all=25))
    def check(script):
        for context, _, outcome in live(script):
            helper = outcome.sheet.but(key=9, status=Status.STANDING)
            for offer in ruleset.display.offers(outcome.sheet, context, [outcome.sheet, helper]):
                action = ruleset.action(offer.action)
                assert action.apply_to(outcome.sheet, context, plain_values(action, helper, offer))
                offered.add(offer.action)

    assert "damage" in offered and len(offered) > 3


def test_the_preview_equals_the_outcome(ruleset):
    action, texts = ruleset.action("damage"), set()
    hits = st.tuples(action_values(action), st.sampled_from(["", "half", "double"]))

    @for_all(st.tuples(lives(ruleset, 40), st.lists(hits, min_size=4, max_size=4)), examples=usually(16, with_all=40))
    def check(drawn):
        script, hits = drawn
        for number, (context, sheet, _) in enumerate(live(script)):
            values, share = hits[number % len(hits)]
            values, shares = with_actor(action, sheet, values), {sheet.key: share}
            # A preview's sheet, and the end of its text, are what the highest dice give.
            highest = replace(context, dice=lambda sides: sides)
            try:
                divided = action.divide_among([sheet], highest, values, shares)
                after = action.apply_to(sheet, highest, divided[sheet.key]).sheet
            except Refusal:
                with pytest.raises(Refusal):
                    preview_hit(ruleset, action, [sheet], context, values, shares)
                continue
            [preview] = preview_hit(ruleset, action, [sheet], context, values, shares)
            text = preview.text.rpartition(" … ")[2]
            assert preview.after == after
            assert (f"{sheet.hp - after.hp} HP" in text) == (after.hp < sheet.hp)
            # An NPC that lies at 0 HP is left at 1 by a hit that spares it, or by undead fortitude.
            assert (f"up to {after.hp}" in text) == (after.hp > sheet.hp)
            assert ("dies" in text) == after.dead
            texts.add(preview.text)

    assert "no harm" in texts and len(texts) > 20
