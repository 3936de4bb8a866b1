"""Plays a game's rules with no database and no Django, in the words of a scene."""

import pytest

from engine.attacks.paying import lose_shots
from engine.context import Context
from engine.dice import dice
from engine.fight import initiative, turns
from engine.fight.fight import Fight
from engine.outcome import Outcome, all_events
from engine.refusal import Refusal
from engine.rest import passing_time
from engine.rest.rules import RestPlan
from engine.sheet.scars import read_scar_table
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import usual_cast


def context_for(ruleset, settings=None, genre=None, **changes):
    """Returns the table of a new campaign."""
    genres = ruleset.campaigns.genres
    chosen = genres.get(genre) or next((each for each in genres.values() if each.is_default), None)
    usual = {
        "dice": dice.fair,
        "rates": ruleset.campaigns.rates_of(chosen.cells) if chosen else {},
        "scars": read_scar_table(ruleset.campaigns.scar_table) if ruleset.campaigns.scar_table else (),
    }
    return Context(ruleset=ruleset.id, settings=ruleset.settings_from(settings or {}), **usual | changes)


class Steps:
    """The short words that `Play` and `Game` share. Each of those has `attempt`, `correct` and `state`."""

    def do(self, do, who=None, **keys):
        if refusal := self.attempt(do, who, **keys):
            raise refusal
        return self

    def refuses(self, do, who=None, **keys):
        refusal = self.attempt(do, who, **keys)
        assert refusal, f"{do} was not refused"
        return str(refusal)

    def hit(self, who, *amounts, **keys):
        for amount in amounts:
            self.do("damage", who, amount=amount, **keys)
        return self

    def use(self, by, name, who=None, **keys):
        return self.do("attack", who, by=by, **{"with": name}, **keys)

    def refuses_use(self, by, name, who=None, **keys):
        return self.refuses("attack", who, by=by, **{"with": name}, **keys)

    def refuses_correction(self, who, **changes):
        with pytest.raises(Refusal) as refusal:
            self.correct(who, **changes)
        return str(refusal.value)

    def expect(self, name, /, **fields):
        state = self.state()["characters"][name]
        assert {field: state[field] for field in fields} == fields
        return self


class Play(Steps):
    """Takes every step of a scene but undo and redo, and also "delay", "act_now" and "correct"."""

    def __init__(self, ruleset="osr-mighty", settings=None, genre="sword-and-sorcery", **characters):
        self.ruleset, self.settings, self.genre = RULESETS[ruleset], settings, genre
        characters = characters or usual_cast(self.ruleset)
        self.ids = {name: key for key, name in enumerate(characters, 1)}
        self.sheets = {
            key: self.ruleset.new_sheet(characters[name] | {"name": name}).but(key=key)
            for name, key in self.ids.items()
        }
        self.scars = {key: [] for key in self.sheets}
        self.events, self.hour = [], 0
        self._running = None

    @property
    def context(self):
        return context_for(self.ruleset, self.settings, self.genre, day=self.hour // 24 + 1)

    @property
    def fight(self):
        """The running fight, if there is one."""
        return self.everyone if self._running else None

    @property
    def everyone(self):
        fight = self._running or Fight(ruleset=self.ruleset, context=self.context)
        return fight.but(context=self.context, sheets=dict(self.sheets))

    def sheet(self, name):
        return self.sheets[self.ids[name]]

    def correct(self, who, **changes):
        return self.do("correct", who, changes=changes)

    def give_weakness(self, name, tag):
        self.sheets[self.ids[name]] = self.sheet(name).but(tags=(*self.sheet(name).tags, tag))
        return self

    def log(self):
        lines = (describe(event, self.ruleset) for event in self.events)
        return "\n".join(f"{line.text} {line.working}".strip() for line in lines)

    def state(self):
        names = {key: name for name, key in self.ids.items()}
        return {
            "round": self._running.round if self._running else None,
            "turn": names.get(self._running.turn) if self._running else None,
            "characters": {names[key]: self._report(sheet) for key, sheet in self.sheets.items()},
        }

    def _report(self, sheet):
        scars = {"scars": self.scars[sheet.key]} if "scars" in self.ruleset.scenes.reported else {}
        return self.ruleset.scenes.state_of(sheet) | scars

    def attempt(self, do, who=None, **keys):
        """Returns the refusal, if the step is refused. Then it has changed nothing."""
        before = vars(self) | {"sheets": dict(self.sheets), "scars": dict(self.scars), "events": list(self.events)}
        try:
            self._take(do, who, keys)
        except Refusal as refusal:
            vars(self).update(before)
            return refusal
        return None

    def _take(self, do, who, keys):
        match do:
            case "correct":
                self._apply([self.ruleset.correct(self.sheet(who), self.context, keys["changes"])])
            case "round":
                self._pass_round()
            case "wait":
                self._pass_time(passing_time.wait(self.ruleset, self.context, self._idle_sheets(), keys["hours"]))
            case "start":
                self._start(keys["initiative"])
            case "next" | "end" | "join" | "leave" | "initiative" | "delay" | "act_now":
                self._fight_on(do, who, keys)
            case "attack":
                self._attack(who, keys)
            case _ if do in self.ruleset.rests_by_name:
                self._rest(self.ruleset.rest(do), **keys)
            case _:
                self._act(self.ruleset.action(do), who, keys)

    def _act(self, action, who, values):
        targets = [self.ids[name] for name in dict.fromkeys([who] if isinstance(who, str) else who)]
        for field in filter(None, (action.actor_field, *action.character_fields)):
            if field.name in values:
                values[field.name] = self.ids[values[field.name]]
        if action.amount_field and "parts" in values:
            values[action.amount_field.name] = values.pop("parts")
        self._keep(self.everyone.perform(action.name, targets, values))

    def _attack(self, who, values):
        targets = [self.ids[name] for name in ([who] if isinstance(who, str) else who or ())]
        said = ("rolls", "total", "typed_total", "conditions_roll", "adding", "level", "resist")
        dice = {name: values.pop(name) for name in said if name in values}
        dice["against"] = {self.ids[name]: die for name, die in values.pop("against", {}).items()}
        self._keep(self.everyone.attack(self.ids[values.pop("by")], values.pop("with"), targets, values, **dice))

    def _pass_round(self):
        fighting = self._running.order if self._running else ()
        for key in [key for key, sheet in self.sheets.items() if not sheet.dead and key not in fighting]:
            self._apply(list(map(lose_shots, self.sheets.values())))
            self._apply(passing_time.pass_round(self.ruleset, self.context, self.sheets[key], fighting))
        self._apply([passing_time.pass_round_outside(self.sheets[key], fighting) for key in fighting])

    def _rest(self, kind, days=None, focus=None, rolls=None, extra=False):
        focus, rolls = focus or {}, rolls or {}
        plans = {
            key: RestPlan(focus.get(name, ""), tuple(rolls.get(name, ())), extra) for name, key in self.ids.items()
        }
        self._pass_time(passing_time.rest(self.ruleset, self.context, self._idle_sheets(), kind, days, plans))

    def _idle_sheets(self):
        if self._running:
            raise Refusal("An encounter is running.")
        return [sheet for sheet in self.sheets.values() if not sheet.dead]

    def _pass_time(self, passed):
        self.events.append(passed.event)
        self.hour += passed.hours
        self._apply(passed.outcomes)

    def _start(self, initiatives):
        if self._running:
            raise Refusal("An encounter is running.")
        entrants = [(self.sheet(name), number) for name, number in initiatives.items()]
        self._go_on(turns.join(self.everyone, entrants).then(turns.start))

    def _fight_on(self, do, who, keys):
        if not (fight := self.fight):
            raise Refusal("No encounter is running.")
        match do:
            case "end":
                self._keep(turns.end(fight))
                self._running = None
            case "next":
                self._go_on(turns.next_turn(fight))
            case "join":
                self._go_on(turns.join(fight, [(self.sheet(who), keys["initiative"])]))
            case "initiative":
                self._go_on(initiative.set_initiative(fight, self.ids[who], keys["initiative"]))
            case _:
                self._go_on(getattr(turns, do)(fight, self.ids[who]))

    def _go_on(self, result):
        """The app rolls any initiative that a round awaits."""
        self._running = result.fight
        self._keep(result)
        if result.fight.awaits_initiative:
            self._go_on(turns.roll_initiative(self.fight, {}))

    def _apply(self, outcomes):
        self._keep(self.everyone.apply(outcomes))

    def _keep(self, result):
        self._running = self._running and result.fight
        for each in result.happened:
            self._keep_one(each)

    def _keep_one(self, happened):
        if not isinstance(happened, Outcome):
            self.events.append(happened)
            return
        sheet = happened.sheet
        events = all_events(self.sheets[sheet.key], happened)
        self.events += [event | {"name": sheet.name} for event in events]
        self.sheets[sheet.key] = sheet
        if happened.scar:
            self.scars[sheet.key] = [*self.scars[sheet.key], happened.scar]
