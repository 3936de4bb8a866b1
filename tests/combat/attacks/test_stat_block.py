"""What the GM's stat block lists, and all of a turn's attacks from it."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db

LICH = {
    "role": "npc",
    "max_hp": 90,
    "counters": ["Legendary actions 2/2, each turn", "Level 1 slots 1/1", "Level 3 slots 1/1"],
    "attacks": [
        "Glare, 1, legendary, spends 2 Legendary actions",
        "Parry, gives Guarded, on self, reaction",
        "Bolt, 3, level 1",
        "Chill, 1, after Touch",
        "Step, gives Misty, on self, bonus action",
        "Touch +4, 2",
    ],
}


@pytest.fixture
def game():
    return Game("5e-2024", Lich=LICH, Ash={"max_hp": 50}).do("start", initiative={"Lich": 9, "Ash": 8})


def shown(game):
    return game.client().get(game.fight.get_absolute_url()).context["fight"]


def test_it_is_laid_out_as_a_book_and_a_rider_has_no_key(game):
    sections = shown(game).stat_block.sections
    assert [(each.title, [(line.key, line.name) for line in each.lines]) for each in sections] == [
        ("Actions", [("1", "Touch"), ("", "Chill")]),
        ("Bonus actions", [("2", "Step")]),
        ("Spells", [("3", "Bolt")]),
        ("Reactions", [("4", "Parry")]),
        ("Legendary actions", [("5", "Glare")]),
    ]
    assert dict(sections[2].lines[0].data)["levels"] == "1 3"
    assert "levels" not in dict(shown(game.use("Lich", "Bolt", "Ash")).stat_block.sections[2].lines[0].data)


def test_imported_text_is_folded_away_and_the_gms_own_notes_are_not(game):
    book, own = "Touch. Hit: 7 (2d6) cold damage. " * 20, "Offers terms below 40 HP, and 2d6 gems."
    for text, expected in ((book, ("", book)), (own, (own, ""))):
        game.character("Lich").save_text(secrets=text)
        block = shown(game).stat_block
        assert (block.notes, block.imported_text) == expected


def test_legendary_actions_are_on_offer_in_others_turns_while_they_last(game):
    assert shown(game).legends == ()
    assert [line.name for line in shown(game.do("next")).legends[0].lines] == ["Glare"]
    assert "Glare" not in game.client("Ash").get(game.fight.get_absolute_url()).text
    assert shown(game.use("Lich", "Glare", "Ash")).legends == ()


def test_a_whole_groups_attacks_are_one_entry_and_the_gms_alone(game):
    gm, wolf = game.client(), {"name": "Wolf", "role": "npc", "max_hp": 9, "attacks": "Bite, 1, x2"}
    gm.post(game.url("new-creature"), wolf)
    gm.post(game.url("spawn", game.fight.pk), {"name": "3 Wolf", "initiative": 5})
    game.ids |= {each.character.name: each.character_id for each in game.fight.order()}
    own, group, _ = shown(game.do("next").do("next")).stat_block.sections[0].lines
    assert (own.words, group.words) == ("Bite × 2", "Bite × 6")
    at_ash = {"who": game.ids["Ash"]}
    assert game.client("Ash").post(group.url, at_ash).status_code == 403
    assert "The app rolls every die" in gm.get(group.url).text
    assert gm.post(group.url, {}).status_code == 422
    for hp in (48, 46):
        gm.post(own.url, at_ash | {"any_member": 1})
        game.expect("Ash", hp=hp)
    assert shown(game).stat_block.sections[0].lines[1].words == "the rest: Bite × 2"
    game.do("undo")
    gm.post(group.url, at_ash)
    game.expect("Ash", hp=44).do("undo").expect("Ash", hp=48)
