"""Whatever play can store, an archive takes back. The play is random, and has every kind of step."""

import random
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from characters.models import CampaignRoster, Creature, Rolls
from combat.models import Encounter
from engine.counters.counter import HIGHEST_COUNT, NIGHT, Counter
from engine.dice.sums import read_sum
from engine.limits import LARGEST_NUMBER, LONGEST_NAME, LONGEST_NOTES
from engine.refusal import Refusal
from tests.casts import plain_character
from tests.game import Game
from tests.matrix import in_games
from tests.scarbook.archive.test_round_trips import assert_archive_imports
from tests.strategies import action_steps, campaign_steps, for_all, runs_of, scripts

LONG = "é" * LONGEST_NAME


class Beyond:
    """The steps that no scene has. Each public method is one, taken for a character or a combatant by chance."""

    def __init__(self, game):
        self.game, self.campaign, self.gm = game, game.campaign, game.gm
        self.ruleset = game.campaign.ruleset

    def _someone(self, fits=lambda each: True):
        return _any([each for each in self.campaign.characters.roster().with_sheets() if fits(each)])

    def _retired(self):
        return _any(CampaignRoster(self.campaign).retired())

    def _encounter(self):
        return self.game.fight or _any(self.campaign.encounters.all())

    def _combatant(self):
        encounter = self._encounter()
        return encounter, _any(encounter.combatants.all()).pk

    def _creature(self):
        return self.ruleset.new_sheet(plain_character(self.ruleset, "npc", 5) | {"name": _any(["Bat", LONG])})

    def ask_check(self):
        damage = "+".join(f"d4 {type[:3]}" for type in self.ruleset.damage_types[:9]) or "2d6"
        values = {"damage": damage, "cause": LONG, "half": True}
        if self.ruleset.checks.has_target:
            values["against"] = random.randint(1, 20)
        self._someone().perform("ask_check", values, by=self.gm)

    def roll_check(self):
        asked = self._someone(lambda each: each.sheet.check)
        Rolls(self.campaign).roll_check({asked.pk: asked.sheet.check.id}, by=self.gm)

    def settle_check(self):
        asked = self._someone(lambda each: each.sheet.check)
        Rolls(self.campaign).settle_check({asked.pk: asked.sheet.check.id}, deal=_coin(), by=self.gm)

    def write_counter(self):
        counter = Counter(name=_any(["Gold", LONG]), value=1, maximum=HIGHEST_COUNT, refills=NIGHT, secret=_coin())
        self._someone().write_counter(counter, by=self.gm)

    def count(self):
        owner = self._someone(lambda each: each.sheet.counters)
        counter = _any(owner.sheet.counters)
        owner.count(counter.name, _any([-1, HIGHEST_COUNT - 1]), secret=counter.secret, by=self.gm)

    def remove_counter(self):
        owner = self._someone(lambda each: each.sheet.counters)
        counter = _any(owner.sheet.counters)
        owner.write_counter(None, was=counter.name, secret=counter.secret, by=self.gm)

    def attack(self):
        attacker = self._someone(lambda each: each.sheet.conscious)
        example = _any(self.ruleset.action("attacks").fields[0].item.examples)
        attacker.perform("attacks", {"attacks": [example]}, by=self.gm)
        attacker.attack(attacker.sheet.attacks[0].name, [self._someone().pk], {}, by=self.gm)

    def level_up(self):
        hero = self._someone()
        raised = {name: getattr(hero.sheet, name) + 1 for name in self.ruleset.sheets.advancement.raised}
        hero.level_up(raised, by=self.gm)

    def roll_dice(self):
        dice = _any(["d20", "100d100*100000", "d4-999999999"])
        Rolls(self.gm.campaign).roll_dice(
            dice, LONG, secret=_coin(), as_id=_any([None, self._someone().pk]), by=self.gm
        )

    def note(self):
        self.campaign.note({"kind": "note", "text": "é" * LONGEST_NOTES, "secret": _coin()}, by=self.gm)

    def hide(self):
        self._someone().hide(_coin(), by=self.gm)

    def add_a_name(self):
        sheet = self.ruleset.new_character({"name": f"Innkeeper {random.randrange(999)}", "role": "npc"})
        CampaignRoster(self.campaign).add_all([(sheet, {})], by=self.gm)

    def give_numbers(self):
        named = self._someone(lambda each: each.sheet.name_only)
        named.give_numbers(plain_character(self.ruleset, "npc", 5), by=self.gm)

    def retire(self):
        Encounter.retire_character(self._someone(lambda each: each.name not in self.game.ids), by=self.gm)

    def bring_back(self):
        CampaignRoster(self.gm.campaign).bring_back(self._retired(), by=self.gm)

    def delete(self):
        CampaignRoster(self.gm.campaign).delete_for_good(self._retired(), by=self.gm)

    def add_creature(self):
        Creature.add_all(self.campaign, [(self._creature(), {"hp_dice": "2d8+1"})], by=self.gm)

    def spawn(self):
        initiative = _any([None, LARGEST_NUMBER, -0.5])
        columns = {"hidden": _coin()}
        self._encounter().cast.spawn(
            self._creature(), 2, columns, by=self.gm, initiative=initiative, hp_dice=read_sum("d8")
        )

    def prepare(self):
        Encounter.prepare(self.campaign, LONG, {self._someone().pk: None}, by=self.gm)

    def copy(self):
        self._encounter().copy(by=self.gm)

    def start(self):
        self._encounter().start(by=self.gm)

    def pause(self):
        self._encounter().pause(by=self.gm)

    def discard(self):
        _any(self.campaign.encounters.all()).discard(by=self.gm)

    def reroll(self):
        self._encounter().turn_order.reroll(by=self.gm)

    def move(self):
        encounter, combatant = self._combatant()
        encounter.turn_order.move(combatant, earlier=_coin(), by=self.gm)

    def give_turn(self):
        encounter, combatant = self._combatant()
        encounter.turn_order.give_turn(combatant, by=self.gm)

    def undo(self):
        self.campaign.undo(by=self.gm)

    def undo_and_redo(self):
        self.campaign.undo(by=self.gm)
        self.campaign.redo(by=self.gm)


STEPS = [name for name in vars(Beyond) if not name.startswith("_")]


def _any(options):
    if not (options := list(options)):
        raise Refusal("There is nothing to choose from.")
    return random.choice(options)


def _coin():
    return random.random() < 0.5


@pytest.mark.slow
@pytest.mark.django_db
@in_games("osr-track", "5e-2024")
def test_an_archive_imports_after_every_kind_of_step(ruleset):
    taken = set()
    each_action = st.tuples(*(runs_of([(9, step)], 1) for _, step in action_steps(ruleset)))

    plays = scripts(ruleset, 100, steps=campaign_steps(ruleset, order_weight=2))

    @for_all(st.tuples(plays, each_action), examples=1, shrinks=False)
    def check(drawn):
        script, actions = drawn
        random.seed(script.seed)
        game = script.begin(Game)
        steps = [*script.steps, *(step for run in actions for step in run), *STEPS * 6]
        random.shuffle(steps)
        for number, step in enumerate(steps, 1):
            if isinstance(step, str):
                with suppress(Refusal):
                    getattr(Beyond(game), step)()
                    taken.add(step)
            else:
                game.take(**step)
            if number % 80 == 0 or number == len(steps):
                assert_archive_imports(game)

    assert set(STEPS) - taken == (set() if "attacks" in ruleset.actions_by_name else {"attack"})
