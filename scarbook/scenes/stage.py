"""Plays a scene in a real campaign, through the model methods that the pages call."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from campaign.models import Actor, Campaign
from characters.models import Character
from combat.models import Encounter
from rulesets.fields import LONGEST_NAME
from rulesets.play import Refusal, RestPlan
from scarbook.scenes.format import Scene, Step

Snapshot = dict[str, Any]


class Stage:
    def __init__(self, scene: Scene, user: User | None = None, founder: Actor | None = None) -> None:
        self.title = scene.title[:LONGEST_NAME]
        self.gm = Campaign.found(self.title, scene.ruleset.id, scene.settings, scene.genre, user, by=founder or Actor())
        self.campaign = self.gm.campaign
        self.by = Actor(self.gm)
        self.ids = {name: self._enter(name, **values).pk for name, values in scene.characters.items()}
        self.campaign.forget_undo()

    def _enter(self, name: str, hidden: bool = False, **values: Any) -> Character:
        return Character.objects.enter(self.campaign, {"name": name, **values}, hidden=hidden, by=self.by)

    def play(self, step: Step) -> Refusal | None:
        try:
            self._do(step.do, step.keys)
        except Refusal as refusal:
            return refusal
        return None

    def _do(self, do: str, keys: dict[str, Any]) -> None:
        campaign, by, ids = self.campaign, self.by, self.ids
        match do:
            case "rest":
                focus, rolls = keys.get("focus", {}), keys.get("rolls", {})
                plans = {pk: RestPlan(focus.get(name, ""), tuple(rolls.get(name, ()))) for name, pk in ids.items()}
                Character.objects.rest(campaign, keys["days"], plans, by=by)
            case "wait":
                Character.objects.wait(campaign, keys["hours"], by=by)
            case "start":
                Encounter.begin(campaign, self.title, {ids[name]: n for name, n in keys["initiative"].items()}, by=by)
            case "next" | "end" | "join" | "leave" | "initiative":
                self._fight(do, keys)
            case "round":
                Encounter.pass_round(campaign, by=by)
            case "undo":
                campaign.undo(by=by)
            case "redo":
                campaign.redo(by=by)
            case _:
                values = dict(keys)
                who = values.pop("who")
                if helper := campaign.ruleset.action(do).helper:
                    values[helper.name] = ids[values[helper.name]]
                targets = [ids[name] for name in ([who] if isinstance(who, str) else who)]
                Character.objects.perform(campaign, do, targets, values, by=by)

    def _fight(self, do: str, keys: dict[str, Any]) -> None:
        if not (fight := Encounter.running(self.campaign)):
            raise Refusal("No encounter is running.")
        with self.campaign.record(self.by):
            match do:
                case "next":
                    fight.next_turn(by=self.by)
                case "end":
                    fight.end(by=self.by)
                case "join":
                    fight.join({self.ids[keys["who"]]: keys["initiative"]}, by=self.by)
                case "initiative":
                    fight.set_initiative(self._combatant_id(fight, keys["who"]), keys["initiative"], by=self.by)
                case _:
                    fight.leave(self._combatant_id(fight, keys["who"]), by=self.by)
            # A scene has no step for a new round's dice, so the app rolls them.
            if fight.awaits_initiative:
                fight.roll_initiative({}, by=self.by)

    def _combatant_id(self, fight: Encounter, name: str) -> int:
        if not (combatant := fight.combatants.filter(character_id=self.ids[name]).first()):
            raise Refusal(f"{name} is not in this encounter.", "turns")
        return combatant.pk

    def state(self) -> Snapshot:
        """Where everything stands, read back from the database."""
        campaign = Campaign.objects.get(pk=self.campaign.pk)
        fight = Encounter.running(campaign)
        names = {pk: name for name, pk in self.ids.items()}
        return {
            "round": fight.round if fight else None,
            "turn": names[fight.turn.character_id] if fight and fight.turn else None,
            "characters": {names[each.pk]: _report(each) for each in Character.objects.of(campaign)},
        }


def _report(character: Character) -> dict[str, Any]:
    ruleset, sheet = character.campaign.ruleset, character.sheet
    report = {"status": sheet.status.value, "hp": sheet.hp, "owed": [roll.kind for roll in sheet.owed]}
    scars = {"scars": [scar.place for scar in character.scar_list]} if ruleset.uses_scars else {}
    return report | ruleset.report(sheet) | scars


def failures(step: Step, refusal: Refusal | None, state: Snapshot) -> Iterator[str]:
    if step.refused != bool(refusal):
        yield f"refused: expected {step.refused}, got {bool(refusal)}".lower() + (f" ({refusal})" if refusal else "")
    pairs = [("round", step.expect_round, state["round"]), ("turn", step.expect_turn, state["turn"])]
    for name, fields in step.expect.items():
        pairs += [(f"{name}.{field}", value, state["characters"][name][field]) for field, value in fields.items()]
    for field, expected, actual in pairs:
        if expected is not None and expected != actual:
            yield f"{field}: expected {expected!r}, got {actual!r}"
