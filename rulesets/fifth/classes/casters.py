"""What the classes that fight with spells gain, beside their spells."""

from rulesets.fifth.classes.adventurer import Adventurer, Gains, plus


def bard(hero: Adventurer, gains: Gains) -> None:
    die = hero.by_level({1: 6, 5: 8, 10: 10, 15: 12})
    refills = "each short rest" if hero.level >= 5 else "each night"
    gains.counters.append(f"Bardic Inspiration {hero.at_least_one('cha')}, {refills}")
    gains.attacks.append(
        f"Bardic Inspiration, on friends, bonus action, gives Inspired, to hit +1d{die}, "
        "until the end of its next turn, spends 1 Bardic Inspiration"
    )


def cleric(hero: Adventurer, gains: Gains) -> None:
    if hero.level >= 2:
        _channel_divinity(hero, gains)
    if dice := hero.by_level({7 if hero.is_2024 else 8: 1, 14: 2}):
        gains.attacks.append(f"Divine Strike, {dice}d8 radiant, once per turn")


def _channel_divinity(hero: Adventurer, gains: Gains) -> None:
    dc, cost = hero.dc("wis"), "magical, spends 1 Channel Divinity"
    turn = f"Turn Undead, WIS {dc}, area, only undead, gives Turned, cannot act, for 10 turns, until hurt, {cost}"
    if hero.is_2024:
        spark = plus(f"{hero.by_level({2: 1, 7: 2, 13: 3, 18: 4})}d8", hero.modifier("wis"))
        gains.counters.append(f"Channel Divinity {hero.by_level({2: 2, 6: 3, 18: 4})}, one each short rest")
        gains.attacks += [
            f"{turn}, {hero.at_least_one('wis')}d8 radiant" if hero.level >= 5 else turn,
            f"Divine Spark, CON {dc}, {spark} radiant, half, {cost}",
            f"Healing Spark, heals {spark}, {cost}",
        ]
    else:
        gains.counters.append(f"Channel Divinity {hero.by_level({2: 1, 6: 2, 18: 3})}, each short rest")
        gains.attacks.append(turn)
    if hero.level >= (3 if hero.is_2024 else 2):
        gains.attacks.append(f"Preserve Life, heals {5 * hero.level}, {cost}")


def druid(hero: Adventurer, gains: Gains) -> None:
    if hero.level >= 3 and hero.is_2024:
        dice = hero.by_level({3: 2, 10: 3, 14: 4})
        gains.counters.append(f"Wild Shape {hero.by_level({2: 2, 6: 3, 17: 4})}, one each short rest")
        gains.attacks.append(
            f"Land's Aid, CON {hero.dc('wis')}, {dice}d6 necrotic, half, area, 2 targets, magical, spends 1 Wild Shape"
        )
    if hero.level >= 7 and hero.is_2024:
        gains.attacks.append(f"Primal Strike, {hero.by_level({7: 1, 15: 2})}d8 thunder, once per turn")
    if hero.level >= 10:
        gains.immune += ["poisoned"] if hero.is_2024 else ["poison", "poisoned"]
        gains.resist += ["fire"] if hero.is_2024 else []


def has_dragons_scales(hero: Adventurer) -> bool:
    return hero.level >= 3 or not hero.is_2024


def sorcerer(hero: Adventurer, gains: Gains) -> None:
    if hero.is_2024:
        gains.attacks.append(
            "Innate Sorcery, self, bonus action, gives Innate Sorcery, attacks with advantage, for 10 turns, 2 uses"
        )
    if has_dragons_scales(hero):
        gains.extra_hp = hero.level
    if hero.level >= 2:
        gains.counters.append(f"Sorcery Points {hero.level}, each night")
    if hero.level >= 6 and hero.is_2024:
        gains.resist.append("fire")


def warlock(hero: Adventurer, gains: Gains) -> None:
    """Eldritch Blast is written out, since a spell by name could not have Agonizing Blast in it."""
    beams = 1 + sum(hero.total_level >= level for level in (5, 11, 17))
    damage = plus("1d10", hero.modifier("cha") if hero.level >= 2 else 0)
    gains.attacks.append(f"Eldritch Blast, {hero.to_hit('cha'):+}, {damage} force, ranged, magical, {beams} shots")
    # Hex is only in the later SRD, and the earlier one's patron comes at level 1.
    gains.spells.append("Hex" if hero.is_2024 else "Burning Hands")
    if hero.level >= 14 and hero.is_2024:
        gains.attacks.append(
            f"Hurl Through Hell, once per turn, CHA {hero.dc('cha')}, 8d10 psychic, "
            "incapacitated until the end of my next turn, 1 use"
        )
    elif hero.level >= 14:
        gains.attacks.append("Hurl Through Hell, once per turn, 10d10 psychic, 1 use")


def wizard(hero: Adventurer, gains: Gains) -> None:
    gains.counters.append("Arcane Recovery 1, each night")
