"""A campaign for a test to play in, written as briefly as a scene."""

import random
import re
from urllib.parse import urlencode

from django.test import Client
from django.urls import reverse

from accounts.models import User
from characters.cards.log import entry_texts
from characters.models import load_characters
from combat.models import Encounter
from engine.refusal import Refusal
from rulesets import RULESETS
from scarbook.scenes.format import parse_scene
from scarbook.scenes.player import ScenePlayer
from scarbook.scenes.steps import Step, read_step
from tests.casts import usual_cast
from tests.factories import UserFactory
from tests.play import Steps


class Game(Steps, ScenePlayer):
    def __init__(self, ruleset="osr-mighty", settings=None, genre="sword-and-sorcery", **characters):
        head = {
            "title": "A test",
            "ruleset": ruleset,
            "settings": settings or {},
            "characters": characters or usual_cast(RULESETS[ruleset]),
        }
        if genre:
            head["genre"] = genre
        super().__init__(
            parse_scene(head | {"steps": []}), UserFactory(username=f"gm{User.objects.count()}", host=True)
        )

    def attempt(self, do, who=None, **keys):
        step = {"do": do, **keys} | ({} if who is None else {"who": who})
        return self.play(read_step(step, ("steps", 0), self.campaign.ruleset, self.ids))

    def take(self, do, who=None, **keys):
        """Like `attempt`, for the steps of a `Script`, some of which no scene file could hold."""
        try:
            if do == "correct":
                self.correct(who, **keys["changes"])
            elif do in ("delay", "act_now"):
                self._delay_or_act_now(do, who)
            else:
                return self.play(Step(do, keys | ({} if who is None else {"who": who}), "", False, {}, None, None))
        except Refusal as refusal:
            return refusal
        return None

    def _delay_or_act_now(self, do, who):
        if not (fight := self.fight):
            raise Refusal("No encounter is running.")
        method = fight.turn_order.delay if do == "delay" else fight.turn_order.step_in
        method(self._combatant_id(fight, who), by=self.gm)

    @classmethod
    def after(cls, script):
        """Returns a campaign in which the whole script has been played."""
        random.seed(script.seed)
        game = script.begin(cls)
        for step in script.steps:
            game.take(**step)
        return game

    def correct(self, who, **changes):
        self.character(who).correct(changes, by=self.gm)
        return self

    def character(self, name):
        return load_characters(self.campaign, [self.ids[name]])[0]

    def sheet(self, name):
        return self.character(name).sheet

    @property
    def fight(self):
        return Encounter.running(self.campaign)

    def order(self):
        return [str(combatant) for combatant in self.fight.order()]

    def place(self, name):
        return self.fight.combatants.get(character_id=self.ids[name]).pk

    def log(self, viewer=None):
        told = entry_texts(viewer or self.gm, self.campaign.entries.order_by("pk"))
        return "\n".join(f"{each.text} {each.working}".strip() for entry in told for each in entry.sentences)

    def url(self, name, /, *args, **query):
        args = [self.ids.get(arg, arg) for arg in args]
        return reverse(name, args=[self.campaign.pk, *args]) + (f"?{urlencode(query)}" if query else "")

    def seat(self, name):
        seat = self.character(name).get_or_create_seat()
        seat.user = seat.user or UserFactory(guest=True)
        seat.save()
        return seat

    def client(self, player=None):
        """The GM's browser, or that of this hero's player."""
        client = Client()
        client.force_login(self.seat(player).user if player else self.gm.user)
        return client

    def act(self, client, do, who, **data):
        view = {"damage": "hit", "stabilize": "stabilize"}.get(do, "act")
        return client.post(self.url(view), {"do": do, "who": self.ids[who], **data})


def without_tokens(response):
    """A page to search for words in. Its random tokens and its times could spell any of them."""
    text = re.sub(r"Their\s+screen\s+shows\s+<b>\d+</b>", "", response.text)
    return re.sub(r'(name="(csrfmiddlewaretoken|token)" value|data-stream|datetime)="[^"]*"', "", text)


def snapshot(campaign):
    """All of a campaign's play state, as it is stored."""
    campaign.refresh_from_db()
    characters = campaign.characters.all()
    return {
        "clock": (campaign.hour, campaign.chapter_id),
        "characters": list(characters.values()),
        "scars": [list(each.scars.values()) for each in characters],
        "encounters": list(campaign.encounters.order_by("pk").values()),
        "combatants": [list(each.combatants.order_by("pk").values()) for each in campaign.encounters.order_by("pk")],
    }
