"""Plays a scene in a real campaign, through the model methods that the pages call."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from campaign.models import Campaign
from characters.models import CampaignRoster, Character, load_character
from combat.models import Clock, Encounter
from engine.action import Action
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from scarbook.scenes.format import Scene
from scarbook.scenes.steps import Step

Snapshot = dict[str, Any]


class ScenePlayer:
    def __init__(self, scene: Scene, user: User | None = None) -> None:
        self.title = scene.title[:LONGEST_NAME]
        self.gm = Campaign.create_with_gm(self.title, scene.ruleset.id, scene.settings, scene.genre, user)
        self.campaign = self.gm.campaign
        self.ids = {name: self._add_character(name, values).pk for name, values in scene.characters.items()}
        self.campaign.forget_undo()

    def _add_character(self, name: str, values: dict[str, Any]) -> Character:
        values = values | {"name": name}
        hidden = values.pop("hidden", False)
        return CampaignRoster(self.campaign).add_one(values, hidden=hidden, by=self.gm)

    def play(self, step: Step) -> Refusal | None:
        if step.foreign_word:
            return Refusal(f"{self.campaign.ruleset.game} has no “{step.foreign_word}”.")
        try:
            self._do(step.do, step.keys)
        except Refusal as refusal:
            return refusal
        return None

    def _do(self, do: str, keys: dict[str, Any]) -> None:
        campaign, gm, ids = self.campaign, self.gm, self.ids
        match do:
            case "wait":
                Clock(campaign).wait(keys["hours"], by=gm)
            case "round":
                Clock(campaign).pass_round(by=gm)
            case "start":
                Encounter.begin(campaign, self.title, {ids[name]: n for name, n in keys["initiative"].items()}, by=gm)
            case "next" | "end" | "join" | "leave" | "initiative":
                self._fight(do, keys)
            case "undo":
                campaign.undo(by=gm)
            case "redo":
                campaign.redo(by=gm)
            case "attack":
                self._attack(keys)
            case _ if do in campaign.ruleset.rests_by_name:
                self._rest(do, keys)
            case _:
                self._act(campaign.ruleset.action(do), keys)

    def _rest(self, kind: str, keys: dict[str, Any]) -> None:
        focus, rolls = keys.get("focus", {}), keys.get("rolls", {})
        plans = {pk: RestPlan(focus.get(name, ""), tuple(rolls.get(name, ()))) for name, pk in self.ids.items()}
        Clock(self.campaign).rest(kind, keys.get("days"), plans, by=self.gm)

    def _act(self, action: Action, keys: dict[str, Any]) -> None:
        values = dict(keys)
        targets = [self.ids[name] for name in _as_list(values.pop("who"))]
        for field in (action.actor_field, *action.character_fields):
            if field and field.name in values:
                values[field.name] = self.ids[values[field.name]]
        if action.amount_field and "parts" in values:
            values[action.amount_field.name] = values.pop("parts")
        if not targets:
            raise Refusal("Choose a target.")
        first, others = self._character(targets[0]), targets[1:]
        match action.name:
            case "damage":
                first.take_damage(values.pop("amount"), values, by=self.gm, others=others)
            case "stabilize":
                first.stabilize(self._character(values.pop("by")), values, by=self.gm)
            case _:
                first.perform(action.name, values, by=self.gm, others=others)

    def _character(self, pk: int) -> Character:
        return load_character(self.campaign, pk)

    def _attack(self, keys: dict[str, Any]) -> None:
        values = dict(keys)
        attackers, names = [self.ids[name] for name in _as_list(values.pop("by"))], _as_list(values.pop("with"))
        if len(names) == 1:
            names *= len(attackers)
        if not attackers or len(names) != len(attackers):
            raise Refusal("Name one attack for all the attackers, or one for each.")
        targets = [self.ids[name] for name in _as_list(values.pop("who", []))]
        dice: dict[str, Any] = {
            **{name: values.pop(name) for name in ("adding", "level", "resist") if name in values},
            "against": {self.ids[name]: die for name, die in values.pop("against", {}).items()},
            "rolls": values.pop("rolls", ()),
            "others": list(zip(attackers[1:], names[1:], strict=True)),
        }
        self._character(attackers[0]).attack(names[0], targets, values, by=self.gm, **dice)

    def _fight(self, do: str, keys: dict[str, Any]) -> None:
        if not (fight := Encounter.running(self.campaign)):
            raise Refusal("No encounter is running.")
        with self.campaign.record(self.gm):
            match do:
                case "next":
                    fight.next_turn(by=self.gm)
                case "end":
                    fight.end(by=self.gm)
                case "join":
                    fight.cast.join({self.ids[keys["who"]]: keys["initiative"]}, by=self.gm)
                case "initiative":
                    fight.turn_order.set_initiative(
                        self._combatant_id(fight, keys["who"]), keys["initiative"], by=self.gm
                    )
                case _:
                    fight.cast.leave(self._combatant_id(fight, keys["who"]), by=self.gm)
            # A scene has no step for a new round's dice, so the app rolls them.
            if fight.awaits_initiative:
                fight.turn_order.roll_initiative({}, by=self.gm)

    def _combatant_id(self, fight: Encounter, name: str) -> int:
        if not (combatant := fight.combatants.filter(character_id=self.ids[name]).first()):
            raise Refusal(f"{name} is not in this encounter.", "turns")
        return combatant.pk

    def state(self) -> Snapshot:
        """Returns where everything stands, read back from the database."""
        campaign = Campaign.objects.get(pk=self.campaign.pk)
        fight = Encounter.running(campaign)
        names = {pk: name for name, pk in self.ids.items()}
        return {
            "round": fight.round if fight else None,
            "turn": names[fight.turn.character_id] if fight and fight.turn else None,
            "characters": {names[each.pk]: _report(each) for each in campaign.characters.roster().with_sheets()},
        }


def _as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _report(character: Character) -> dict[str, Any]:
    ruleset, sheet = character.campaign.ruleset, character.sheet
    scars = {"scars": [scar.place for scar in character.scar_list]} if "scars" in ruleset.scenes.reported else {}
    return ruleset.scenes.state_of(sheet) | scars


def failures(step: Step, refusal: Refusal | None, state: Snapshot) -> Iterator[str]:
    if step.refused != bool(refusal):
        yield f"refused: expected false, got true ({refusal})" if refusal else "refused: expected true, got false"
    pairs = [("round", step.expect_round, state["round"]), ("turn", step.expect_turn, state["turn"])]
    for name, fields in step.expect.items():
        pairs += [(f"{name}.{field}", value, state["characters"][name][field]) for field, value in fields.items()]
    for field, expected, actual in pairs:
        if expected is not None and expected != actual:
            yield f"{field}: expected {expected!r}, got {actual!r}"
