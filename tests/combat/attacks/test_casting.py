"""The attack form's riders, slots and targets, and when a player may use what."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db

ASH = {
    "max_hp": 30,
    "counters": ["Level 1 slots 2/2", "Level 2 slots 1/1"],
    "attacks": [
        {"name": "Blade", "bonus": 5, "damage": "1d8+3 slashing"},
        {"name": "Sneak", "when": "hit", "damage": "2d6"},
        {"name": "Smite", "when": "hit", "damage": "2d8 radiant", "slot": 1, "upcast": "1d8"},
        {"name": "Hold", "save": "wis", "dc": 15, "gives": "Paralyzed", "save_ends": True, "slot": 1},
        {"name": "Bless", "on": "friends", "gives": "Blessed", "changes": {"to_hit": "1d4"}},
        {"name": "Bane", "gives": "Baned", "changes": {"to_hit": "-1d4"}},
        {"name": "Shield", "when": "reaction", "on": "self", "gives": "Shielded", "changes": {"defense": 5}},
    ],
}
WYRM = {
    "role": "villain",
    "max_hp": 100,
    "defense": 15,
    "counters": ["Legendary resistance 1/1"],
    "attacks": [
        {"name": "Sting", "bonus": 5, "damage": "1"},
        {"name": "Venom", "when": "hit", "after": "Sting", "save": "con", "dc": 12, "gives": "Poisoned"},
    ],
}


@pytest.fixture
def game():
    return Game("5e-2024", Ash=ASH, Wyrm=WYRM).do("start", initiative={"Ash": 2, "Wyrm": 1})


def use(game, client, name, who=None, by="Ash", page="attack", **said):
    targets = {"who": game.ids[who]} if who else {}
    return client.post(game.url(page), {"by": game.ids[by], "with": name, **targets, **said})


def form_for(game, client, name):
    return client.get(game.url("attack", by=game.ids["Ash"], **{"with": name})).context["form"]


def shown(form):
    return [field.name for field in form.visible_fields()]


def test_a_free_rider_starts_ticked_and_is_offered_once_in_a_turn(game):
    ash = game.client("Ash")
    form = form_for(game, ash, "Blade")
    assert form["adding"].value() == ["Sneak"]
    assert form.fields["total"].widget.attrs["placeholder"] == "1d8+3 slashing + 2d6 slashing"
    use(game, ash, "Blade", "Wyrm", roll=15, adding=["Sneak", "Smite"], level=2, total="10 + 9")
    game.expect("Wyrm", hp=81).expect("Ash", counters={"Level 1 slots": 2, "Level 2 slots": 0})
    assert "adding" not in shown(form_for(game, ash, "Blade"))
    assert "has used Sneak in this turn" in use(game, ash, "Blade", "Wyrm", adding="Sneak").text


def test_the_damage_box_follows_the_riders_and_the_slot(game):
    form = use(game, game.client("Ash"), "Blade", adding="Smite", level=2, preview=1).context["form"]
    assert form["total"].help_text == "1d8+3 slashing + 2d8+1d8 radiant"


def test_only_the_boxes_that_an_attack_needs_are_shown(game):
    ash = game.client("Ash")
    assert shown(form_for(game, ash, "Hold")) == ["who", "level"]
    assert shown(form_for(game, ash, "Shield")) == []
    assert "resist" in shown(form_for(game, game.client(), "Hold"))


def test_only_the_gm_has_a_word_on_legendary_resistance(game):
    use(game, game.client(), "Hold", "Wyrm", resist="no", **{f"against{game.ids['Wyrm']}": 1})
    game.expect("Wyrm", conditions=["Paralyzed"]).do("undo")
    assert use(game, game.client("Ash"), "Hold", "Wyrm", resist="no").status_code == 302
    game.expect("Wyrm", conditions=[])


@pytest.mark.parametrize(
    ("spell", "die", "typed", "hp"), [("Bless", 7, 3, 95), ("Bless", 7, 2, 100), ("Bane", 12, 3, 100)]
)
def test_the_dice_of_a_condition_can_be_typed(game, spell, die, typed, hp):
    ash = game.client("Ash")
    assert "conditions_roll" not in form_for(game, ash, "Blade").fields
    use(game, ash, spell, "Ash")
    assert use(game, ash, "Blade", "Wyrm", conditions_roll=5).status_code == 422
    assert use(game, ash, "Blade", "Wyrm", roll=die, conditions_roll=typed, total=5).status_code == 302
    game.expect("Wyrm", hp=hp)


@pytest.mark.parametrize(("die", "conditions"), [(11, ["Poisoned"]), (12, [])])
def test_the_gm_types_a_targets_die_for_a_riders_save(game, die, conditions):
    use(game, game.client(), "Sting", "Ash", by="Wyrm", roll=19, **{f"against{game.ids['Ash']}": die})
    game.expect("Ash", hp=29, conditions=conditions)


def test_out_of_turn_a_player_can_only_react(game):
    ash = game.do("next").client("Ash")
    assert use(game, ash, "Bless", "Ash").status_code == 422
    assert use(game, ash, "Shield", "Wyrm").status_code == 422
    use(game, ash, "Shield")
    game.expect("Ash", conditions=["Shielded"])


def test_outside_a_fight_a_player_uses_what_is_on_friends_or_self(game):
    ash = game.do("end").client("Ash")
    assert use(game, ash, "Bane", "Ash").status_code == 422
    use(game, ash, "Bless", "Ash")
    use(game, ash, "Shield")
    game.expect("Ash", conditions=["Blessed", "Shielded"])


def test_the_gm_has_odds_for_an_attack_with_no_damage(game):
    odds = use(game, game.client(), "Hold", "Wyrm", page="attack-odds", preview=1, resist="no").text
    assert "fails the save 70% · Paralyzed" in odds
