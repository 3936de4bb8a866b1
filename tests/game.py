"""A campaign for a test to play in, written as briefly as a scene."""

import re
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from characters.log_reader import entry_texts
from characters.models import Character
from combat.models import Encounter
from engine.refusal import Refusal
from scarbook.scenes.format import parse_scene
from scarbook.scenes.player import ScenePlayer

KORG = {"mighty": 5, "deft": 3, "smart": 2, "max_ap": 4}
NAYAIR = {"mighty": 2, "deft": 5, "smart": 3}
OUMEN = {"role": "villain", "mighty": 6, "deft": 4, "smart": 6, "max_hp": 20}
GUARD = {"role": "npc", "mighty": 3, "deft": 2, "smart": 1}
JAX = {"body": 5, "mind": 3, "spirit": 4, "level": 3}
DRONE = {"role": "npc", "body": 4, "mind": 1, "spirit": 1, "level": 1}


class Game(ScenePlayer):
    def __init__(self, ruleset="osr-mighty", settings=None, genre="sword-and-sorcery", **characters):
        usual = (
            {"Jax": JAX, "Drone": DRONE} if ruleset == "atomic" else {"Korg": KORG, "Nayair": NAYAIR, "Oumen": OUMEN}
        )
        self.head = {
            "title": "A test",
            "ruleset": ruleset,
            "genre": genre,
            "settings": settings or {},
            "characters": characters or usual,
        }
        user = User.objects.create_user(f"gm{User.objects.count()}", is_staff=True)
        super().__init__(parse_scene(self.head | {"steps": []}), user)

    def attempt(self, do, who=None, **keys):
        step = {"do": do, **keys} | ({} if who is None else {"who": who})
        return self.play(parse_scene(self.head | {"steps": [step]}).steps[0])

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

    def correct(self, who, **changes):
        self.character(who).correct(changes, by=self.gm)
        return self

    def refuses_correction(self, who, **changes):
        with pytest.raises(Refusal) as refusal:
            self.correct(who, **changes)
        return str(refusal.value)

    def character(self, name):
        return Character.objects.load(self.campaign, [self.ids[name]])[0]

    def sheet(self, name):
        return self.character(name).sheet

    def expect(self, name, **fields):
        state = self.state()["characters"][name]
        assert {field: state[field] for field in fields} == fields
        return self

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

    def url(self, name, *args, **query):
        args = [self.ids.get(arg, arg) for arg in args]
        return reverse(name, args=[self.campaign.pk, *args]) + (f"?{urlencode(query)}" if query else "")

    def seat(self, name):
        seat = self.character(name).get_or_create_seat()
        seat.user = seat.user or User.new_guest()
        seat.save()
        return seat

    def client(self, player=None):
        """The GM's browser, or that of this hero's player."""
        client = Client()
        client.force_login(self.seat(player).user if player else self.gm.user)
        return client

    def act(self, client, do, who, **data):
        return client.post(self.url("act"), {"do": do, "who": self.ids[who], **data})


def without_tokens(response):
    """A page to search for words in. Its random tokens could spell any of them."""
    text = re.sub(r"Their screen shows\s+<b>\d+</b>", "", response.text)
    return re.sub(r'(name="(csrfmiddlewaretoken|token)" value|data-stream)="[^"]*"', "", text)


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
