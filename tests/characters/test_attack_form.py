"""The form in which an attack is written, as a browser with no JavaScript sends it."""

from html.parser import HTMLParser

import pytest

from rulesets import RULESETS
from tests.game import Game
from tests.strategies import plain_character

pytestmark = pytest.mark.django_db
GAMES = [id for id, ruleset in RULESETS.items() if "attacks" in ruleset.actions_by_name]


class Page(HTMLParser):
    """What its form would send, which boxes are outside any fold, and which folds are open."""

    def __init__(self, response):
        super().__init__()
        self.sends, self.boxes, self.unfolded, self.open, self.depth, self.opening = {}, [], [], [], 0, False
        self.feed(response.text[response.text.index('id="form"') :])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "details":
            self.depth, self.opening = self.depth + 1, "open" in attrs
        elif tag == "option" and "selected" in attrs:
            self.sends[self.boxes[-1]] = attrs["value"]
        elif tag in ("input", "select") and attrs["name"] != "token":
            if attrs.get("type") != "hidden":
                self.boxes.append(attrs["name"])
                self.unfolded += [] if self.depth else [attrs["name"]]
            if attrs.get("type") != "checkbox" or "checked" in attrs:
                self.sends[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_endtag(self, tag):
        self.depth -= tag == "details"

    def handle_data(self, data):
        if self.opening and data.strip():
            self.open.append(data)
            self.opening = False


def write(game, old="", **typed):
    client, address = game.client("Ash"), game.url("write-attack", "Ash", name=old)
    return client.post(address, Page(client.get(address)).sends | typed)


def lines(game):
    return game.campaign.ruleset.character_fields_by_name["attacks"].as_text(game.sheet("Ash").attacks)


def fifth(*attacks, **more):
    return Game("5e-2024", Ash={"max_hp": 9, "attacks": list(attacks), **more}, Bo={"max_hp": 9})


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.slow
def test_it_starts_small_has_a_box_for_every_part_and_keeps_what_it_shows(id):
    attack = RULESETS[id].character_fields_by_name["attacks"].item
    game = Game(id, Ash=plain_character(RULESETS[id]) | {"attacks": list(attack.examples)})
    page = Page(game.client("Ash").get(game.url("write-attack", "Ash")))
    parts = {part.name: part for part in attack.parts if not part.hidden}
    changes = {f"changes_{part.name}" for part in parts.pop("changes").parts}
    assert (page.unfolded, page.open) == ([name for name in ("name", "bonus", "damage") if name in parts], [])
    assert set(page.boxes) == {*parts, *changes, "turns"}

    before = game.sheet("Ash").attacks
    for each in before:
        assert write(game, each.name).status_code == 302
    assert game.sheet("Ash").attacks == before


def test_a_spell_is_written_with_no_syntax_and_shows_only_the_folds_that_it_uses():
    game = fifth()
    write(game, name="Hex", save="wis", dc="14", gives="Hexed", turns="10", changes_defense="-2", slot="1")
    write(game, name="Tail", damage="5", when="legendary")
    assert lines(game) == (
        "Hex, WIS 14, gives Hexed, defense -2, for 10 turns, level 1; Tail, 5, legendary, spends 1 Legendary actions"
    )
    assert Page(game.client().get(game.url("write-attack", "Ash", name="Hex"))).open == [
        "A saving throw",
        "A condition or lasting effect",
        "What the condition changes",
        "What it costs",
    ]


@pytest.mark.parametrize(
    ("typed", "box", "fold"),
    [
        ({"ongoing": "on", "lasts": "end", "turns": "2"}, "turns", "A condition or lasting effect"),
        ({"gives": "Hexed", "changes_to_hit": "lots"}, "changes_to_hit", "What the condition changes"),
        ({"changes_defense": "1"}, "gives", "A condition or lasting effect"),
        ({"save": "dex"}, "dc", "A saving throw"),
    ],
)
def test_a_fault_shows_beside_its_box_in_an_open_fold(typed, box, fold):
    game = fifth()
    answer = write(game, name="Hex", damage="1", **typed)
    assert (answer.status_code, list(answer.context["form"].errors), lines(game)) == (422, [box], "")
    assert fold in Page(answer).open


def test_a_changed_attack_keeps_its_place_its_riders_and_what_it_has_spent():
    game = fifth("Bite +4, 1, 2 uses", "Venom, 1, after Bite").do("attack", "Bo", by="Ash", roll=2, **{"with": "Bite"})
    write(game, "Bite", name="Fang", bonus="+6")
    assert lines(game) == "Fang +6, 1, 2 uses; Venom, 1, after Fang"
    assert game.sheet("Ash").spent_uses == (("Fang", 1),)
    assert "two called" in write(game, "Fang", name="venom").text
    write(game, "Venom", remove="1")
    assert lines(game) == "Fang +6, 1, 2 uses"


def test_a_form_left_open_saves_only_what_was_changed_on_it():
    game = fifth("Bite +4, 1")
    address = game.url("write-attack", "Ash", name="Bite")
    shown = Page(game.client().get(address)).sends
    write(game, "Bite", bonus="7", gives="Prone", ranged="on")
    game.client().post(address, shown | {"damage": "2"})
    assert lines(game) == "Bite +7, 2, gives Prone, ranged"


def test_all_attacks_are_listed_to_change_and_can_be_written_as_lines():
    game = fifth("Bite & tear +4, 1")
    ash, address = game.client("Ash"), game.url("write-attacks", "Ash")
    assert "attack/?name=Bite%20%26%20tear" in ash.get(address).text
    ash.post(address, {"attacks": "Claw, 2\r\nTail, 3"})
    assert lines(game) == "Claw, 2; Tail, 3"
    ash.post(address, {"attacks": ""})
    assert lines(game) == ""
    assert game.client("Bo").get(address).status_code == 403
    assert "no attack called “Claw”" in ash.get(game.url("write-attack", "Ash", name="Claw")).text
