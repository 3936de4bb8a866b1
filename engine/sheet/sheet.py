"""What every game knows about a character. A game's own sheet extends this one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Self, TypeVar

from engine.attacks.attack import Attack, Shots
from engine.checks.asked_check import AskedCheck
from engine.checks.held_attack import AskedSave, HeldAttack
from engine.copying import Copyable
from engine.counters.counter import Counter
from engine.dice.sums import read_sum
from engine.sheet.changes import Bonuses, Changes
from engine.sheet.lasting import Condition, Effect, with_new_keys
from engine.text.words import folded

# The kind and the name of the one owed roll that any game can have.
SCAR, SCAR_ROLL = "scar", "scar roll"


class Role(StrEnum):
    HERO = "hero"
    VILLAIN = "villain"
    NPC = "npc"
    MINION = "minion"

    @property
    def label(self) -> str:
        return "NPC" if self is Role.NPC else self.capitalize()


class Status(StrEnum):
    STANDING = "standing"
    VULNERABLE = "vulnerable"
    DYING = "dying"
    STABLE = "stable"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


# Python 3.11 is slow to find a member of an enum, and a fight asks these of every sheet in every turn.
_CONSCIOUS, _DYING, _DEAD = (Status.STANDING, Status.VULNERABLE), Status.DYING, Status.DEAD
_NPCS, _HERO = (Role.NPC, Role.MINION), Role.HERO


@dataclass(frozen=True)
class Owed:
    """A roll that the rules called for and that nobody has made yet."""

    id: int
    kind: str
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Sheet(Copyable):
    # What the game calls each kind of owed roll. Events store these names, so they must not change.
    ROLL_NAMES: ClassVar[Mapping[str, str]] = {}

    name: str
    role: Role
    hp: int
    max_hp: int
    status: Status = Status.STANDING
    defense: int | None = None
    initiative_bonus: int = 0
    # One of the GM's characters who fights for the party.
    ally: bool = False
    attacks: tuple[Attack, ...] = ()
    # How many uses of each attack are spent, and which attacks are waiting to recharge, by their names.
    spent_uses: tuple[tuple[str, int], ...] = ()
    recharging: tuple[str, ...] = ()
    shots: tuple[Shots, ...] = ()
    counters: tuple[Counter, ...] = ()
    # The names of what their stat block has and no reader could take, such as "Swallow". For the GM alone.
    left_out: tuple[str, ...] = ()
    check: AskedCheck | None = None
    # An attack of theirs that waits for saves, and the save that someone's attack waits for from them.
    held: HeldAttack | None = None
    save: AskedSave | None = None
    # Someone such as an innkeeper. Their numbers are only stand-ins, which no rule plays and no page shows.
    name_only: bool = False
    owed: tuple[Owed, ...] = ()
    effects: tuple[Effect, ...] = ()
    conditions: tuple[Condition, ...] = ()
    # Numbers the owed rolls, checks, effects and conditions, so that a stale page cannot answer the wrong one.
    serial: int = 0
    # Given to the rules but stored elsewhere: the character's id, whether the players may not know of them, and
    # their scars' weakness tags.
    key: int = 0
    secret: bool = False
    tags: tuple[str, ...] = ()

    @property
    def conscious(self) -> bool:
        return self.status in _CONSCIOUS

    @property
    def dying(self) -> bool:
        return self.status is _DYING

    @property
    def dead(self) -> bool:
        return self.status is _DEAD

    @property
    def is_npc(self) -> bool:
        """Whether they are an NPC or a minion, who go down at once and never die slowly."""
        return self.role in _NPCS

    @property
    def of_the_party(self) -> bool:
        """Which side they are on."""
        return self.ally or self.role is _HERO

    @property
    def can_act(self) -> bool:
        """Whether they can attack and help."""
        if self.status not in _CONSCIOUS:
            return False
        return not (self.conditions and any(changes.cannot_act for changes in self.changes.values()))

    @property
    def takes_turns(self) -> bool:
        """Heroes and villains keep their turn while they are down."""
        return self.status in _CONSCIOUS if self.role in _NPCS else self.status is not _DEAD

    @property
    def lasting(self) -> tuple[Condition | Effect, ...]:
        return *self.conditions, *self.effects

    @property
    def condition_names(self) -> list[str]:
        """In lower case."""
        return [each.name.casefold() for each in self.conditions]

    def has(self, condition: str) -> bool:
        """Takes its name in lower case."""
        return bool(self.conditions) and condition in self.condition_names

    @property
    def changes(self) -> dict[str, Changes]:
        """What their conditions change, oldest first, by their names. Of several with one name, the newest counts."""
        if not self.conditions:
            return {}
        newest = {each.name.casefold(): each for each in self.conditions}
        return {
            each.name: each.changes for each in self.conditions if each.changes and newest[each.name.casefold()] is each
        }

    def bonuses(self, roll: str) -> Bonuses:
        """Returns what their conditions add to a roll: "to_hit" or "saves"."""
        if not self.conditions:
            return ()
        texts = ((name, getattr(changes, roll)) for name, changes in self.changes.items())
        return tuple((name, read_sum(text)) for name, text in texts if text)

    def defense_now(self, if_empty: int) -> int:
        defense = if_empty if self.defense is None else self.defense
        for changes in self.changes.values():
            defense += changes.defense
        return defense

    @property
    def all_attacks(self) -> tuple[Attack, ...]:
        """Their attacks as they are played, where a game makes more of them than is written."""
        return self.attacks

    def uses_left(self, attack: Attack) -> int | None:
        return max(attack.uses - dict(self.spent_uses).get(attack.name, 0), 0) if attack.uses else None

    def shots_of(self, attack: Attack) -> Shots | None:
        for each in self.shots:
            if each.attack == attack.name:
                return each
        return None

    def has_ready(self, attack: Attack) -> bool:
        return not self.obstacle_to(attack)

    def obstacle_to(self, attack: Attack, level: int | None = None) -> str:
        """Returns why they cannot make it now, if they cannot. `level` is that of the slot which they choose."""
        if attack.needs and not self.has(attack.needs.casefold()):
            return f"{attack.name} needs the condition {attack.needs}, which {self.name} does not have."
        if attack.is_free or self.shots_of(attack):
            return ""
        if attack.uses and not self.uses_left(attack):
            return f"{self.name} has no use of {attack.name} left."
        if attack.name in self.recharging:
            return f"{attack.name} has not recharged."
        if (counter := self.counter_for(attack)) and counter.value < attack.cost:
            return f"{attack.name} spends {attack.cost} {counter.name}, and {self.name} has {counter.value}."
        if attack.slot and level is not None and level < attack.slot:
            return f"{attack.name} needs a slot of level {attack.slot} or higher."
        if attack.slot and not self.slot_for(attack, level):
            return f"{self.name} has no slot of level {level or f'{attack.slot} or higher'} left."
        return ""

    def counter_for(self, attack: Attack) -> Counter | None:
        """Returns the counter that it spends from, even if one is named in the plural and the other not."""
        if not attack.spends:
            return None
        wanted = folded(attack.spends).removesuffix("s")
        for each in self.spendable_counters:
            if folded(each.name).removesuffix("s") == wanted:
                return each
        return None

    @property
    def legendary_actions(self) -> Counter | None:
        return next((each for each in self.counters if each.name.casefold().startswith("legendary action")), None)

    def slots_for(self, attack: Attack) -> list[Counter]:
        """Returns those with any left that could pay for it, in the order in which they are spent."""
        slots = [
            each for each in self.spendable_counters if each.value and attack.slot and each.slot_level >= attack.slot
        ]
        return sorted(slots, key=lambda each: (each.slot_level, not each.is_pact))

    def slot_for(self, attack: Attack, level: int | None) -> Counter | None:
        for each in self.slots_for(attack):
            if level in (None, each.slot_level):
                return each
        return None

    @property
    def spendable_counters(self) -> list[Counter]:
        """A hero's player would learn of a secret counter."""
        return [each for each in self.counters if not (each.secret and self.role is _HERO)]

    def lost(self, score: str) -> int:
        return int(getattr(self, f"{score}_lost"))

    def now(self, score: str) -> int:
        """The current value of a score. The sheet keeps the original, and `<score>_lost` beside it."""
        return int(getattr(self, score)) - self.lost(score)

    def renumbered(self, keys: Mapping[int, int]) -> Self:
        """With new keys for any other characters that the sheet remembers."""
        return self.but(
            conditions=tuple(with_new_keys(each, keys) for each in self.conditions),
            effects=tuple(with_new_keys(each, keys) for each in self.effects),
            held=self.held and self.held.renumbered(keys),
            save=self.save and replace(self.save, holder=keys[self.save.holder]),
        )

    def losing(self, score: str, points: int) -> Self:
        return self.but(**{f"{score}_lost": self.lost(score) + points})

    def owing(self, kind: str, **facts: Any) -> Self:
        return self.but(owed=(*self.owed, Owed(self.serial, kind, facts)), serial=self.serial + 1)

    def roll_name(self, roll: Owed) -> str:
        return SCAR_ROLL if roll.kind == SCAR else self.ROLL_NAMES[roll.kind]

    def owed_since(self, earlier: "Sheet") -> list[Owed]:
        return [roll for roll in self.owed if roll.id >= earlier.serial]

    def excused(self, kind: str) -> Self:
        """Returns them owing no roll of this kind."""
        return self.but(owed=tuple(roll for roll in self.owed if roll.kind != kind)) if self.owed else self

    def without_lapsed_rolls(self) -> Self:
        """A roll that is owed to be rid of some conditions or effects is cancelled once they have ended."""
        if not any("ends" in roll.facts for roll in self.owed):
            return self
        borne = {each.id for each in self.conditions} | {each.id for each in self.effects}
        owed = tuple(roll for roll in self.owed if "ends" not in roll.facts or borne.intersection(roll.facts["ends"]))
        return self if owed == self.owed else self.but(owed=owed)

    def killed(self) -> Self:
        return self.but(status=Status.DEAD, owed=(), effects=(), conditions=(), check=None)


S = TypeVar("S", bound=Sheet)
