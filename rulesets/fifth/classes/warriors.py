"""What the classes that fight with weapons gain. A forecast makes free attacks last, so a boon that costs no action
but must come before the blows, such as Reckless Attack, is a bonus action here."""

from rulesets.fifth.classes.adventurer import Adventurer, Gains, blow_with, plus
from rulesets.fifth.sheet import ABILITIES, EVASION


def barbarian(hero: Adventurer, gains: Gains) -> None:
    damage = hero.by_level({1: 2, 9: 3, 16: 4})
    rage = (
        f"Rage, self, bonus action, gives Raging, damage +{damage}, resists bludgeoning and piercing and slashing, "
        f"for {100 if hero.is_2024 else 10} turns"
    )
    if hero.level == 20 and not hero.is_2024:
        gains.attacks.append(rage)
    else:
        rages = hero.by_level({1: 2, 3: 3, 6: 4, 12: 5, 17: 6})
        gains.attacks.append(f"{rage}, spends 1 Rage")
        gains.counters.append(f"Rage {rages}, {'one each short rest' if hero.is_2024 else 'each night'}")
    if hero.level >= 2:
        gains.attacks.append(
            "Reckless Attack, self, bonus action, gives Reckless, attacks with advantage, attacked with advantage, "
            "until my next turn"
        )
    if hero.level >= 3 and hero.is_2024:
        gains.attacks.append(f"Frenzy, {damage}d6, once per turn, needs Raging")
    elif hero.level >= 3 and hero.best_weapon:
        gains.attacks.append(f"Frenzy, {blow_with(hero.best_weapon)}, bonus action, needs Raging")
    if hero.level >= 14 and hero.is_2024:
        gains.attacks.append(
            f"Intimidating Presence, WIS {hero.dc('str')}, area, frightened for 10 turns, save ends, bonus action, "
            "1 use"
        )


def fighter(hero: Adventurer, gains: Gains) -> None:
    gains.attacks.append(f"Second Wind, self, heals 1d10+{hero.level}, bonus action, spends 1 Second Wind")
    if hero.is_2024:
        gains.counters.append(f"Second Wind {hero.by_level({1: 2, 4: 3, 10: 4})}, one each short rest")
    else:
        gains.counters.append("Second Wind 1, each short rest")
    if hero.level >= 2:
        gains.counters.append(f"Action Surge {hero.by_level({2: 1, 17: 2})}, each short rest")
        if weapon := hero.best_weapon:
            shots = max(weapon.times, 1)
            gains.attacks.append(f"Action Surge, {blow_with(weapon)}, free, {shots} shots, spends 1 Action Surge")
    if hero.level >= 9:
        gains.counters.append(f"Indomitable {hero.by_level({9: 1, 13: 2, 17: 3})}, each night")


def martial_arts_die(hero: Adventurer) -> int:
    return hero.by_level({1: 4, 5: 6, 11: 8, 17: 10}) + (2 if hero.is_2024 else 0)


def monk(hero: Adventurer, gains: Gains) -> None:
    die, points, dc = f"1d{martial_arts_die(hero)}", "Focus Points" if hero.is_2024 else "Ki", hero.dc("wis")
    type = "bludgeoning"
    if hero.level >= 6:
        type = "force" if hero.is_2024 else "bludgeoning, magical"
    strike = f"{hero.to_hit('dex'):+}, {plus(die, hero.modifier('dex'))} {type}, bonus action"
    gains.attacks.append(f"Martial Arts, {strike}")
    if hero.level >= 2:
        blows = 3 if hero.is_2024 and hero.level >= 10 else 2
        gains.counters.append(f"{points} {hero.level}, each short rest")
        gains.attacks += [
            f"Flurry of Blows, {strike}, {blows} shots, spends 1 {points}",
            "Patient Defense, self, bonus action, gives Dodging, attacked with disadvantage, until my next turn, "
            f"spends 1 {points}",
        ]
    if hero.level >= 3:
        gains.attacks.append(
            f"Open Hand Technique, after Flurry of Blows, DEX {dc}, prone until the start of its next turn"
        )
    if hero.level >= 5:
        until = f"until the {'start' if hero.is_2024 else 'end'} of my next turn"
        gains.attacks.append(f"Stunning Strike, once per turn, CON {dc}, stunned {until}, spends 1 {points}")
    if hero.level >= 6 and hero.is_2024:
        heals, uses = plus(die, hero.modifier("wis")), hero.at_least_one("wis")
        gains.attacks.append(f"Wholeness of Body, self, heals {heals}, bonus action, {uses} uses")
    elif hero.level >= 6:
        gains.attacks.append(f"Wholeness of Body, self, heals {3 * hero.level}, 1 use")
    if hero.level >= 7:
        gains.traits.append(EVASION)
    if hero.level >= 10 and not hero.is_2024:
        gains.immune += ["poison", "poisoned"]
    if hero.level >= 14:
        gains.saves += ABILITIES


def paladin(hero: Adventurer, gains: Gains) -> None:
    _lay_on_hands(hero, gains)
    if hero.level >= 2:
        gains.attacks.append("Divine Smite, 2d8 radiant, once per turn, level 1, +1d8 per level")
        if hero.is_2024:
            # As a rider of its own, it could be added in the same turn as Divine Smite.
            gains.counters.append("Paladin's Smite 1, each night")
    if hero.level >= 3:
        sacred = f"Sacred Weapon, self, gives Sacred Weapon, to hit +{hero.at_least_one('cha')}"
        if hero.is_2024:
            gains.counters.append(f"Channel Divinity {hero.by_level({3: 2, 11: 3})}, one each short rest")
            gains.attacks.append(f"{sacred}, for 100 turns, bonus action, spends 1 Channel Divinity")
        else:
            gains.counters.append("Channel Divinity 1, each short rest")
            gains.attacks += [
                f"{sacred}, for 10 turns, spends 1 Channel Divinity",
                f"Turn the Unholy, WIS {hero.dc('cha')}, area, only fiend or undead, gives Turned, cannot act, "
                "for 10 turns, until hurt, spends 1 Channel Divinity",
            ]
    if hero.level >= 6:
        gains.save_bonus = hero.at_least_one("cha")
    if hero.level >= 7:
        gains.immune.append("charmed")
    if hero.level >= 9 and hero.is_2024:
        gains.attacks.append(
            f"Abjure Foes, WIS {hero.dc('cha')}, area, {hero.at_least_one('cha')} targets, frightened for 10 turns, "
            "until hurt, spends 1 Channel Divinity"
        )
    if hero.level >= 10:
        gains.immune.append("frightened")
    if hero.level >= 11 and hero.best_weapon:
        name = "Radiant Strikes" if hero.is_2024 else "Improved Divine Smite"
        gains.attacks.append(f"{name}, 1d8 radiant, after {hero.best_weapon.name}")


def _lay_on_hands(hero: Adventurer, gains: Gains) -> None:
    """An attack spends a fixed amount, so there is one for 5 HP and one for about half the pool."""
    when = "bonus action" if hero.is_2024 else "action"
    gains.counters.append(f"Lay on Hands {5 * hero.level}, each night")
    gains.attacks.append(f"Lay on Hands, heals 5, {when}, spends 5 Lay on Hands")
    if hero.level >= 4:
        half = 5 * (hero.level // 2)
        gains.attacks.append(f"Greater Lay on Hands, heals {half}, {when}, spends {half} Lay on Hands")


def ranger(hero: Adventurer, gains: Gains) -> None:
    if hero.is_2024:
        gains.spells.append(f"Hunter's Mark, {hero.by_level({1: 2, 5: 3, 9: 4, 13: 5, 17: 6})} uses")
    elif hero.level >= 2:
        gains.spells.append("Hunter's Mark")
    if hero.level >= 3:
        gains.attacks.append("Colossus Slayer, 1d8, once per turn")
    uses = hero.at_least_one("wis")
    if hero.level >= 10 and hero.is_2024:
        gains.attacks.append(f"Tireless, self, {plus('1d8', hero.modifier('wis'))} temp HP, {uses} uses")
    if hero.level >= 14 and hero.is_2024:
        gains.attacks.append(f"Nature's Veil, self, bonus action, invisible until the end of my next turn, {uses} uses")
    if hero.level >= 15 and not hero.is_2024:
        gains.traits.append(EVASION)


def rogue(hero: Adventurer, gains: Gains) -> None:
    gains.attacks.append(f"Sneak Attack, {(hero.level + 1) // 2}d6, once per turn")
    if hero.level >= 3 and hero.is_2024:
        gains.attacks.append("Steady Aim, self, bonus action, gives Aiming, attacks with advantage, until my next turn")
    if hero.level >= 7:
        gains.traits.append(EVASION)
    if hero.level >= 15:
        gains.saves += ["wis", "cha"] if hero.is_2024 else ["wis"]
