"""A fifth-edition character."""

import builtins
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet.lasting import Condition, Effect, Endings
from engine.sheet.sheet import Role, Sheet, Status
from rulesets.fifth.editions import Edition

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
# The bonuses that are an ability's modifier unless they are typed, and that ability.
BONUSES = {**{f"{name}_save": name for name in ABILITIES}, "medicine": "wis", "initiative_bonus": "dex"}
DEADLY_EXHAUSTION = 6
DEATH_SAVE, CONCENTRATION, REPEAT_SAVE, FORTITUDE = "death_save", "concentration", "repeat_save", "fortitude"
MAGIC_RESISTANCE, PACK_TACTICS, EVASION = "magic resistance", "pack tactics", "evasion"
UNDEAD_FORTITUDE = "undead fortitude"
KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)

INCAPACITATING = {"incapacitated", "paralyzed", "petrified", "stunned", "unconscious"}


@dataclass(frozen=True)
class RepeatSave:
    ability: str
    against: int


@dataclass(frozen=True, kw_only=True)
class _Endings(Endings):
    """What can end a condition or an effect, beside its duration."""

    # The key of the character with whose concentration it ends.
    tied_to: int | None = None
    # That of whoever grapples them, with whose fall it ends.
    held_by: int | None = None
    save_ends: RepeatSave | None = None
    ends_when_hurt: bool = False
    magical: bool = False

    def renumbered(self, keys: Mapping[int, int]) -> Self:
        return replace(self, tied_to=self.tied_to and keys[self.tied_to], held_by=self.held_by and keys[self.held_by])

    @property
    def is_brief(self) -> bool:
        return super().is_brief or bool(self.save_ends)

    @property
    def save_that_ends_it(self) -> str:
        return f"{self.save_ends.ability.upper()} {self.save_ends.against}" if self.save_ends else ""

    @property
    def damage_ends_it(self) -> bool:
        return self.ends_when_hurt


@dataclass(frozen=True)
class TiedCondition(_Endings, Condition):
    @property
    def cause(self) -> tuple[object, ...]:
        return *super().cause, self.tied_to, self.held_by


@dataclass(frozen=True)
class TiedEffect(_Endings, Effect):
    type: str = ""

    @property
    def cause(self) -> tuple[object, ...]:
        return *super().cause, self.tied_to, self.held_by


@dataclass(frozen=True)
class Regeneration:
    hp: int
    # Types of damage.
    stopped_by: tuple[str, ...] = ()
    # An NPC gets up from 0 HP unless it is stopped.
    rises: bool = False


@dataclass(frozen=True, kw_only=True)
class _Abilities:
    """A class of their own, in which `str` and `int` can be Strength and Intelligence."""

    str: builtins.int
    dex: builtins.int
    con: builtins.int
    int: builtins.int
    wis: builtins.int
    cha: builtins.int


@dataclass(frozen=True, kw_only=True)
class FifthSheet(_Abilities, Sheet):
    """`max_hp` is the full maximum. `maximum` returns it as it stands."""

    ROLL_NAMES = {
        DEATH_SAVE: "death save",
        CONCENTRATION: "concentration save",
        REPEAT_SAVE: "repeat save",
        FORTITUDE: "fortitude save",
    }

    class_name: str = ""
    level: int
    hit_die: int
    str_save: int
    dex_save: int
    con_save: int
    int_save: int
    wis_save: int
    cha_save: int
    medicine: int
    resist: tuple[str, ...] = ()
    # Kinds of damage, and conditions.
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    challenge: str = ""
    xp: int | None = None
    kind: str = "humanoid"
    traits: tuple[str, ...] = ()
    regeneration: Regeneration | None = None
    # Entries such as "Fireball, 2 uses". Of the three numbers, one that is None is worked out.
    spells: tuple[str, ...] = ()
    spell_bonus: int | None = None
    spell_dc: int | None = None
    spell_mod: int | None = None

    temp_hp: int = 0
    successes: int = 0
    failures: int = 0
    exhaustion: int = 0
    # What withering has taken off the maximum.
    withered: int = 0
    hit_dice: int
    # True from a short rest until they say that they are done, or something else happens.
    spending_hit_dice: bool = False
    # Toward the next long rest.
    nights: int = 0
    # The hours until they gain 1 HP, once the app has rolled them.
    wakes_in: int | None = None
    concentrating: str = ""
    # Counts up with each new thing that they concentrate on, which may have the name of the last.
    times_concentrated: int = 0
    # It is on an attack that lasts so many turns, so even a short rest or a wait ends it.
    concentrating_briefly: bool = False
    # The level at which each spell that has a second attack was last cast.
    cast_at: tuple[tuple[str, int], ...] = ()
    # Damage has stopped their next regeneration.
    regeneration_stopped: bool = False
    # They are down at 0 HP until they regenerate.
    rising: bool = False
    conditions: tuple[TiedCondition, ...] = ()
    effects: tuple[TiedEffect, ...] = ()

    def maximum(self, edition: Edition) -> int:
        full = self.max_hp - self.withered
        if full and edition.exhaustion_in_steps and self.exhaustion >= 4:
            return max(full // 2, 1)
        return full

    def modifier(self, ability: str) -> int:
        return modifier_of(getattr(self, ability))

    @property
    def incapacitated(self) -> bool:
        return bool(self.conditions) and not INCAPACITATING.isdisjoint(self.condition_names)

    @property
    def is_alert(self) -> bool:
        """Whether they can concentrate, and evade. A condition that only keeps them from acting leaves them so."""
        return self.conscious and not self.incapacitated

    @property
    def can_act(self) -> bool:
        return super().can_act and not self.incapacitated if self.conditions else self.conscious

    @property
    def takes_turns(self) -> bool:
        return super().takes_turns or self.rising

    @property
    def lasting(self) -> tuple[TiedCondition | TiedEffect, ...]:
        return *self.conditions, *self.effects

    def with_status(self, status: Status) -> Self:
        """Returns them with no death saves counted or owed, and no hours toward waking."""
        return self.excused(DEATH_SAVE).but(status=status, successes=0, failures=0, wakes_in=None, rising=False)

    def killed(self) -> Self:
        return super().killed().with_status(Status.DEAD).but(hp=0, temp_hp=0, spending_hit_dice=False)

    def renumbered(self, keys: Mapping[int, int]) -> Self:
        sheet = super().renumbered(keys)
        return sheet.but(
            conditions=tuple(each.renumbered(keys) for each in sheet.conditions),
            effects=tuple(each.renumbered(keys) for each in sheet.effects),
        )


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def create(values: Values, sheet: type[FifthSheet] = FifthSheet) -> FifthSheet:
    if values["max_hp"] is None:
        raise Refusal("Maximum HP is needed.", field="max_hp")
    bonuses = {name: modifier_of(values[ability]) for name, ability in BONUSES.items() if values[name] is None}
    values = {**values, **bonuses, "role": Role(values["role"]), "hit_die": int(values["hit_die"])}
    values["class_name"] = values.pop("class")
    return sheet(**values, hp=values["max_hp"], hit_dice=values["level"])
