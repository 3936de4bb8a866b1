"""What the pages show of an Atomic character, what they offer to do, and the events in words."""

from collections.abc import Iterator, Sequence

from engine.common_actions import common_offers
from engine.common_fields import D20, MODIFIER
from engine.context import Context
from engine.display import Line, Offer, Score, Summary
from engine.outcome import Event
from engine.sheet.owed import owed_offer
from engine.text.describing import public_line, source
from engine.text.describing_sheets import throw_in_words, who_rolled
from engine.text.words import listed, signed
from rulesets.atomic.odds import outlook
from rulesets.atomic.rules import REVIVES_ON, may_risk
from rulesets.atomic.sheet import TRAITS, AtomicSheet

CHECK = (D20, MODIFIER)


def summary(sheet: AtomicSheet, context: Context) -> Summary:
    facts = {"Level": str(sheet.level)}
    if not sheet.is_npc:
        facts["Death Limit"] = signed(sheet.death_limit)
        facts["Dying Rate"] = str(sheet.dying_rate)
        facts["Revived HP"] = str(sheet.revived_hp)
        facts["Revive bonus"] = signed(sheet.revive_bonus)
    if sheet.deaths:
        facts["Deaths"] = listed([f"day {day}" for day in sheet.deaths])
    unconscious = ", and unconscious" if sheet.spent else ""
    weakened = f"Weakened by Raise Dead{unconscious} until a Full Rest."
    return Summary(
        scores=tuple(Score(trait.capitalize(), sheet.now(trait), getattr(sheet, trait)) for trait in TRAITS),
        floor=0 if sheet.is_npc else sheet.death_limit,
        facts=tuple(facts.items()),
        warnings=(weakened,) if any(map(sheet.lost, TRAITS)) and not sheet.dead else (),
        peril=_peril(sheet),
    )


def _peril(sheet: AtomicSheet) -> str:
    if not sheet.dying:
        return ""
    return f"At {signed(sheet.hp)} HP, and dead below {signed(sheet.death_limit)}. {outlook(sheet)}"


def time_to_recover(sheet: AtomicSheet, context: Context) -> str:
    return "Healed in 1 night" if sheet.hp < sheet.max_hp or any(map(sheet.lost, TRAITS)) else ""


def offers(sheet: AtomicSheet, context: Context, others: Sequence[AtomicSheet]) -> Iterator[Offer]:
    if sheet.dead:
        yield Offer("raise")
        return
    needs = _what_revives(sheet)
    if sheet.owed:
        yield owed_offer(sheet, CHECK, f": {needs}")
    if may_risk(sheet):
        yield Offer("risk", "Risk it", urgent=True, note=f"May risk a Revive Check: {needs}", fields=CHECK)
    yield Offer("heal")
    yield from common_offers(sheet)


def _what_revives(sheet: AtomicSheet) -> str:
    needed = REVIVES_ON - sheet.revive_bonus
    if needed > 20:
        return "no roll revives without a modifier"
    if needed == 20:
        return "20 on the d20 revives"
    return f"{max(needed, 1)} or more on the d20 revives"


def describe(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit", "amount": amount, "area": area, "was": was, "now": now}:
            hit = f"{amount} area damage" if area else amount
            return Line(
                f"{name} takes {hit}{source(event)}: {signed(was)} → {signed(now)} HP.",
                for_players=f"{name} is hit.",
                brief=f"{was - now} HP" if was != now else "",
                # An NPC stops at 0 HP, and a minion can lose more HP than the hit dealt.
                damage=min(was - now, amount),
            )
        case {"kind": "revive_check", "terms": terms, "was": was, "now": now}:
            result = "holds on"
            if now > was:
                result = f"revives with {now} HP"
            elif now < was:
                result = f"sinks to {signed(now)} HP"
            return Line(
                f"{name} {result}.",
                f"Revive Check: {throw_in_words(event, terms)}. {who_rolled(event)}.",
                rescue="their own Revive Check",
                answers="Revive Check",
            )
        case {"kind": "raised", "hp": hp, "loss": loss}:
            return public_line(f"{name} is raised from the dead.", f"{hp} HP, and each Trait lowered by {loss}")
        case {"kind": "full_rest", "hp": hp, "traits": traits}:
            return Line(f"{name} recovers {hp} HP and their Traits." if traits else f"{name} recovers {hp} HP.")
    return None
