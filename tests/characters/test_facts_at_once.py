"""Two people have the form for facts open, and both save."""

import pytest

from characters.facts import LONGEST_FACT

SHOWN = "Class: Thief\nGear: rope, torch"


def save(game, client, facts):
    return client.post(game.url("facts", "Korg"), {"facts": facts, "initial-facts": SHOWN})


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        (f"{SHOWN}, lantern", f"{SHOWN}, sword", f"{SHOWN}, lantern, sword"),
        (f"{SHOWN}, lantern", "Class: Bard\nGear: rope, torch", "Class: Bard\nGear: rope, torch, lantern"),
        ("Class: Thief\nGear: rope", f"{SHOWN}, 1,500 gp", "Class: Thief\nGear: rope, 1,500 gp"),
        (f"{SHOWN}, torch", f"{SHOWN}, map", f"{SHOWN}, torch, map"),
        (f"{SHOWN}\nHome: Ys", f"{SHOWN}\nhome: Ur", f"{SHOWN}\nhome: Ys, Ur"),
        ("Gear: rope, torch", f"{SHOWN}\nAge: 30", "Gear: rope, torch\nAge: 30"),
        (f"{SHOWN}, lantern", "Class: Thief", f"{SHOWN}, lantern"),
        (f"{SHOWN}\nGear: a mule", f"{SHOWN}, map", f"{SHOWN}, map\nGear: a mule"),
    ],
)
def test_their_changes_are_merged_by_name(game, first, second, merged):
    game.character("Korg").save_text(facts=SHOWN)
    save(game, game.client(), first)
    save(game, game.client("Korg"), second)
    assert game.character("Korg").facts == merged


def test_a_fact_that_grows_too_long_between_them_is_refused_and_kept_in_the_form(game):
    first, second = (f"Gear: {letter * LONGEST_FACT}" for letter in "ab")
    game.character("Korg").save_text(facts=first)
    page = save(game, game.client(), second).text
    assert "Someone else has just saved" in page and second in page
    assert game.character("Korg").facts == first
