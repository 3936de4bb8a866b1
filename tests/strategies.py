"""Hypothesis strategies for any game, made only from the fields, actions, rests and settings that it declares.

Numbers are small, so that characters spend their time near death. With `extreme` they are at their fields' limits.
"""

from dataclasses import dataclass

from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

from engine.dice.sums import read_sum
from engine.fields import Kind
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from tests.casts import check_refusal, plain_character, plain_value, within
from tests.matrix import SEED

NAMES = ["Ash", "Birch", "Cedar", "Baron", "Guard", "Rat"]
ROLES = ["hero", "hero", "hero", "villain", "npc", "minion"]
names = st.sampled_from(NAMES)
_SHORT_RUN = 8
seeds = st.integers(0, 2**16)


def for_all(strategy, *, examples, shrinks=True):
    """Runs the decorated function at once, so that the test can go on to check what the examples came to.

    After its first ten examples, hypothesis spends most of a run on near copies of them. So this makes short runs.
    """

    def run(check):
        for done in range(0, examples, _SHORT_RUN):
            # Each run also begins with the simplest example, in which nothing happens.
            limit = settings(max_examples=min(examples - done, _SHORT_RUN) + 1)
            if not shrinks:
                limit = settings(limit, phases=[Phase.generate])
            seed(f"{SEED}{check.__qualname__} {done}")(limit(given(strategy)(check)))()

    return run


def weighted(*options):
    """Takes pairs of a weight and a strategy. `one_of` would give each the same chance."""
    strategies = [strategy for _, strategy in options]
    indexes = st.sampled_from([index for index, (weight, _) in enumerate(options) for _ in range(weight)])

    @st.composite
    def chosen(draw):
        return draw(strategies[draw(indexes)])

    return chosen()


def runs_of(steps, length):
    """Long runs, where `st.lists` would give short ones. A failure shrinks by blanking steps."""
    slots = st.tuples(*[weighted((1, st.none()), *steps)] * length)
    return slots.map(lambda drawn: [step for step in drawn if step is not None])


def _samples(field, extreme):
    """Returns the values to choose from, for a field that is no list or record."""
    match field.kind:
        case Kind.SWITCH:
            return [False, False, False, True]
        case Kind.CHOICE:
            return [value for value, _ in field.choices]
        case Kind.TEXT:
            return ["Wolf", "=" * LONGEST_NAME] if extreme else ["Wolf", "Mist", *field.suggestions[:2]]
        case Kind.ACTOR | Kind.CHARACTER:
            return NAMES
        case Kind.DIE:
            return [within(field, number) for number in (1, 1, 2, 5, 6, 8, 11, 20)]
    if extreme and not field.hidden:
        return [field.low, field.high, field.high, within(field, 1)]
    least = within(field, 0)
    numbers = [*range(least, within(field, max(least + 3, 4)) + 1)]
    if field.low < 0:
        numbers.append(within(field, -2))
    if field.kind is Kind.DECIMAL:
        numbers.append(within(field, least + 0.5))
    if field.is_amount:
        return [*numbers, *numbers, read_sum("1d4+1")]
    return numbers


def values_of(field, extreme=False):
    if field.examples:
        return st.sampled_from(field.examples)
    if field.kind is Kind.LIST:
        return st.lists(values_of(field.item, extreme), min_size=int(field.required), max_size=3, unique_by=repr)
    if field.kind is Kind.RECORD:
        return forms(field.parts, extreme)
    samples = st.sampled_from(_samples(field, extreme))
    if field.types:
        parts = st.dictionaries(st.sampled_from(field.types), samples, min_size=1, max_size=2)
        return samples | parts
    return samples


def _perhaps(field, extreme):
    """A value, or None for a field that is left out. One that is folded away or tied to another mostly is."""
    if field.required:
        return values_of(field, extreme)
    if field.hidden:
        return st.none()
    blanks = 4 if field.more or field.only_with else 1
    if field.is_compound or field.types:
        return weighted((blanks, st.none()), (2, values_of(field, extreme)))
    samples = _samples(field, extreme)
    return st.sampled_from([None] * blanks * len(samples) + samples * 2)


def forms(fields, extreme=False):
    """Values for all the required fields and some of the others."""
    fields = list(fields)
    return st.tuples(*(_perhaps(field, extreme) for field in fields)).map(
        lambda drawn: {field.name: value for field, value in zip(fields, drawn, strict=True) if value is not None}
    )


def game_settings(ruleset):
    def either(field):
        return st.booleans() if field.kind is Kind.SWITCH else values_of(field)

    return st.fixed_dictionaries({field.name: either(field) for field in ruleset.campaigns.settings})


def genres(ruleset):
    return st.sampled_from([*ruleset.campaigns.genres] or [None])


def characters(ruleset, role, extreme=False):
    """Values for a character, but for a name. Where the game refuses them together, plain ones stand in."""

    def accepted(drawn):
        values, max_hp = drawn
        values = values | {"role": role, "max_hp": max_hp}
        try:
            ruleset.new_sheet(values | {"name": "Ash"})
        except Refusal:
            return plain_character(ruleset, role, max_hp)
        return values

    fields = (field for field in ruleset.sheets.character_fields if field.name not in ("name", "role", "max_hp"))
    return st.tuples(forms(fields, extreme), st.sampled_from([1, 9999] if extreme else range(1, 9))).map(accepted)


def action_values(action, extreme=False):
    """Values that mostly pass the action's check: a field that it blames is filled in, or else left out."""

    def mended(values):
        refusal = check_refusal(action, values)
        blamed = next((field for field in action.fields if refusal and field.name == refusal.field), None)
        if not blamed or blamed.required:
            return values
        if blamed.name in values:
            return {name: value for name, value in values.items() if name != blamed.name}
        return values | {
            blamed.name: NAMES[1] if blamed.kind in (Kind.ACTOR, Kind.CHARACTER) else plain_value(blamed, text="Wolf")
        }

    return forms(action.fields, extreme).map(mended)


def _step(do, **keys):
    return st.tuples(*keys.values()).map(lambda drawn: {"do": do, **dict(zip(keys, drawn, strict=True))})


def _shared_out(weight, strategies):
    return [(max(weight // len(strategies), 1), strategy) for strategy in strategies]


def action_steps(ruleset, who=names, extreme=False):
    """Weighted steps. However many actions a game has, about a third are hits and a quarter have a die to roll."""

    def steps(action):
        targets = who
        if action.several and who is names:
            targets = weighted((4, who), (1, st.lists(who, min_size=2, max_size=2, unique=True)))
        drawn = st.tuples(targets, action_values(action, extreme))
        return drawn.map(lambda pair: {"do": action.name, "who": pair[0], **pair[1]})

    hits, rolls, others = [], [], []
    for action in ruleset.actions:
        kinds = {field.kind for field in action.fields}
        group = hits if Kind.DAMAGE in kinds else rolls if Kind.DIE in kinds else others
        group.append(steps(action))
    return [*_shared_out(46, hits), *_shared_out(30, rolls), *_shared_out(60, others)]


def attack_steps(ruleset):
    """Weighted steps, in a game with attacks. Whoever has been given one of its example attacks can make it."""
    if not (field := ruleset.character_fields_by_name.get("attacks")):
        return []
    known = st.sampled_from([attack.name for attack in field.clean(list(field.item.examples))])
    return [(20, _step("attack", by=names, who=names, **{"with": known}))]


def correction_steps(ruleset, who=names, extreme=False):
    """One or two of the GM's corrections. Those that the form shows first come more often."""

    def change(field):
        values = values_of(field, extreme)
        if extreme:
            values = weighted((2, values), (1, st.none()))
        return values.map(lambda value: (field.name, value))

    fields = [field for field in ruleset.sheets.correction_fields if field.name != "name"]
    changes = weighted(*((1 if field.more else 8, change(field)) for field in fields))
    return _step("correct", who=who, changes=st.lists(changes, min_size=1, max_size=2).map(dict))


def rest_steps(ruleset):
    def steps(rest):
        keys = {"rolls": st.sampled_from([{}, {"Ash": [1]}])}
        if not rest.hours:
            keys["days"] = st.integers(1, 9)
        if rest.focus:
            keys["focus"] = st.just({}) | values_of(rest.focus).map(lambda focus: {"Ash": focus})
        return _step(rest.name, **keys)

    return [steps(rest) for rest in ruleset.time.rests]


def campaign_steps(ruleset, extreme=False, order_weight=1):
    """Weighted steps for `Game.take` and `Play.attempt`: actions, corrections, the order of a fight, and time."""
    numbers = st.integers(0, 3)
    initiatives = st.dictionaries(names, numbers, min_size=4, max_size=4)
    return [
        *action_steps(ruleset, extreme=extreme),
        *attack_steps(ruleset),
        (80 if extreme else 32, correction_steps(ruleset, extreme=extreme)),
        (20 + 6 * order_weight, _step("next")),
        (12 * order_weight, _step("start", initiative=initiatives)),
        (6 * order_weight, _step("join", who=names, initiative=numbers)),
        (6, _step("initiative", who=names, initiative=st.sampled_from([half / 2 for half in range(7)]))),
        (6 * order_weight, _step("leave", who=names)),
        (6 * order_weight, _step("delay", who=names)),
        (4 * order_weight, _step("act_now", who=names)),
        (5, _step("end")),
        (6, _step("round")),
        (6, _step("wait", hours=st.integers(1, 30))),
        *_shared_out(8, rest_steps(ruleset)),
    ]


@dataclass(frozen=True)
class Script:
    """A campaign and what is done in it. The seed is for the app's dice."""

    ruleset: str
    settings: dict
    genre: str | None
    characters: dict
    seed: int
    steps: list

    def begin(self, kind):
        """Returns a new `Play` or `Game`, in which no step has been taken."""
        return kind(self.ruleset, self.settings, self.genre, **self.characters)


def scripts(ruleset, length, extreme=False, steps=None):
    cast = {name: characters(ruleset, role, extreme) for name, role in zip(NAMES, ROLES, strict=True)}
    return _scripts(ruleset, st.fixed_dictionaries(cast), runs_of(steps or campaign_steps(ruleset, extreme), length))


def lives(ruleset, length=80):
    """Scripts for Ash alone, which `tests.lives.live` plays."""
    ash = st.just("Ash")
    steps = [
        *action_steps(ruleset, ash),
        (24, correction_steps(ruleset, ash)),
        *_shared_out(33, [_step(name) for name in ("start_turn", "end_turn", "end_round")]),
        (7, _step("wait", hours=st.just(2))),
        *_shared_out(8, rest_steps(ruleset)),
    ]
    cast = st.one_of(characters(ruleset, role) for role in ROLES).map(lambda values: {"Ash": values})
    return _scripts(ruleset, cast, runs_of(steps, length))


def _scripts(ruleset, cast, steps):
    return st.builds(Script, st.just(ruleset.id), game_settings(ruleset), genres(ruleset), cast, seeds, steps)
