import pytest

from combat.models import Adventure
from tests.casts import KORG, NAYAIR
from tests.game import Game

HOUND = {"name": "Hound 2", "max_hp": 8, "attacks": "Bite +6, 2"}


class Table(Game):
    """Two heroes on an adventure, and a third who stays at home."""

    def __init__(self, ruleset="osr-mighty", **cast):
        super().__init__(ruleset, **(cast or {"Korg": KORG, "Nayair": NAYAIR, "Pell": NAYAIR}))
        self.browser = self.client()
        self.post(self.url("new-adventure"), name="The road", **{f"in{pk}": "on" for pk in [*self.ids.values()][:2]})
        self.adventure = self.campaign.adventures.get()

    def post(self, address, **data):
        answer = self.browser.post(address, data)
        assert answer.status_code == 302, answer.context["form"].errors
        self.campaign.refresh_from_db()
        return answer

    def refusal(self, address, **data):
        answer = self.browser.post(address, data)
        assert answer.status_code == 422
        return " ".join(text for errors in answer.context["form"].errors.values() for text in errors)

    def add(self, kind, **data):
        self.post(self.url(f"add-{kind}", self.adventure.pk), **data)
        return self.stages[-1]

    def at(self, stage, view="stage"):
        return self.url(view, stage.adventure_id, stage.pk)

    @property
    def stages(self):
        return Adventure.objects.get(pk=self.adventure.pk).itinerary().stages

    @property
    def page(self):
        return self.browser.get(self.adventure.get_absolute_url())

    def shown(self):
        return [(each.name, each.progress) for each in self.page.context["stages"]]

    def play_fight(self, stage):
        self.post(self.at(stage), do="start")
        if self.fight.awaits_initiative:
            self.fight.turn_order.roll_initiative({}, by=self.gm)
        self.do("end")


@pytest.fixture
def road(db):
    """A fight, a rest and a fight."""
    road = Table()
    road.add("fight", **HOUND)
    road.add("rest", rest="rest", nights=2, repair="on")
    road.add("fight", title="The shrine", name="Oumen", max_hp=14, attacks="Viper +5, 2")
    return road
