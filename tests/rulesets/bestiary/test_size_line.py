import pytest

from rulesets.fifth.bestiary.size_line import kind_in


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("## Giant Newt\n\n*Large Beast, Unaligned*", "beast"),
        ("> ## Tiny Dragon Statue\n> _Tiny construct_", "construct"),
        ("*Medium or Small Undead (Wizard), Neutral Evil*", "undead"),
        ("Medium swarm of Tiny beasts, unaligned", "beast"),
        ("Large swarm of Tiny Monstrosities", "monstrosity"),
        ("It hunts the undead.", ""),
    ],
)
def test_the_kind_is_that_of_the_size_line(text, kind):
    assert kind_in(text) == kind
