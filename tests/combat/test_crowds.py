"""Groups, ambushes, allies, survivors, and a player's own turn, through the pages."""

import json

import pytest

from campaign.links import standing_link
from campaign.models import Campaign
from characters.cards.log import history
from characters.models import Character
from combat.models.creatures import survivors
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game, snapshot, without_tokens

pytestmark = pytest.mark.django_db

HERO = {"max_hp": 20}


@pytest.fixture
def game():
    return Game("plain", Korg=HERO, Tam=HERO, Oumen=HERO | {"role": "villain"}).do(
        "start", initiative={"Korg": 9, "Tam": 3, "Oumen": 1}
    )


def post(game, name, /, *args, player=None, status=302, **data):
    response = game.client(player).post(game.url(name, *args), data)
    assert response.status_code == status, response.text
    game.campaign.refresh_from_db()
    return response


def spawn(game, name="Wolf 3", **data):
    post(game, "spawn", game.fight.pk, name=name, max_hp=5, initiative=5, **data)
    game.ids |= dict(game.fight.chapter.creatures.values_list("name", "pk"))


def players_pages(game):
    client = game.client("Korg")
    addresses = [game.url("console", game.fight.pk), game.url("sheet", "Korg"), standing_link(game.campaign, "screen")]
    return [without_tokens(client.get(address)) for address in addresses]


def test_creatures_enter_under_another_name_and_as_allies(game):
    spawn(game, keep="on")
    post(game, "spawn", game.fight.pk, name="2 wolves", called="Sled dog", ally="on", initiative=4)
    assert game.order()[1:6] == ["Wolf 1", "Wolf 2", "Wolf 3", "Sled dog 1", "Sled dog 2"]
    assert [each.sheet.ally for each in game.fight.chapter.creatures.all()] == [False] * 3 + [True] * 2
    page = game.client().get(game.url("console", game.fight.pk)).text
    assert all(words in page for words in (">Wolves<", ">Sled dogs<", ">Allies<"))


def test_one_click_marks_an_ally_or_a_whole_group(game):
    spawn(game)
    post(game, "ally", "Oumen", ally="on")
    post(game, "place", game.fight.pk, game.place("Wolf 2"), do="ally")
    assert all(game.sheet(name).of_the_party for name in game.order())


def test_players_count_only_the_revealed(game):
    spawn(game, hidden="on")
    game.do("next")
    assert game.log(game.seat("Korg")).count("The GM's turn.") == 1
    assert not any("Wol" in page for page in players_pages(game))
    post(game, "hide", "Wolf B", hidden="")
    assert all("Wolf B" in page and "Wolves" not in page and "Wolf A" not in page for page in players_pages(game))
    post(game, "hide", "Wolf C", hidden="")
    console, sheet, screen = players_pages(game)
    assert "× 2<" in console and "× 2<" in screen and "Wolves&#x27; turn" in sheet
    for _ in range(4):
        game.do("next")
    assert game.log(game.seat("Korg")).endswith("Korg's turn.\nWolf B and Wolf C take their turn.")


def test_an_ambush_is_revealed_in_one_action_and_its_copy_is_hidden_again(game):
    spawn(game, hidden="on")
    spawn(game, "Rat 2")
    before = snapshot(game.campaign)
    post(game, "run", game.fight.pk, do="reveal")
    assert not game.fight.chapter.creatures.filter(hidden=True).exists()
    copy = game.fight.copy(by=game.gm)
    assert list(copy.chapter.creatures.values_list("hidden", flat=True)) == [True] * 3 + [False] * 2
    game.do("undo").do("undo")
    assert snapshot(game.campaign)["characters"] == before["characters"]


def test_someone_who_fled_comes_back_as_they_left_under_a_free_name(game):
    spawn(game)
    game.character("Wolf 1").take_damage(2, by=game.gm)
    game.character("Wolf 2").take_damage(9, by=game.gm)
    post(game, "place", game.fight.pk, game.place("Wolf 1"), do="leave")
    fled = game.ids["Wolf 1"]
    assert [each.name for each in survivors(game.campaign)] == ["Wolf 1"]
    game.do("end").do("start", initiative={"Korg": 9})
    spawn(game, "Wolf 2")
    assert [each.name for each in survivors(game.campaign)] == ["Wolf 1", "Wolf 3"]
    post(game, "join", game.fight.pk, **{f"in{fled}": "on", f"initiative{fled}": 1})
    assert (game.order()[-1], Character.objects.get(pk=fled).hp) == ("Wolf 3", 3)
    game.do("undo")
    assert Character.objects.get(pk=fled).name == "Wolf 1"


@pytest.mark.parametrize("ruleset", ["osr-mighty", "atomic", "5e-2024", "cairn"])
def test_a_villain_left_dying_can_be_finished(ruleset):
    scores = {
        "osr-mighty": {"mighty": 2, "deft": 2, "smart": 2},
        "atomic": {"body": 2, "mind": 2, "spirit": 2, "level": 1},
    }
    game = Game(ruleset, Oumen=HERO | {"role": "villain"} | scores.get(ruleset, {}))
    fight, place = game.do("start", initiative={"Oumen": 1}).fight, game.place("Oumen")
    game.correct("Oumen", status="dying", **{"hp": -1} if ruleset == "atomic" else {}).do("end")
    assert "Finish off Oumen" in game.client().get(game.url("console", fight.pk)).text
    post(game, "place", fight.pk, place, do="finish")
    assert (game.sheet("Oumen").dead, fight.combatants.get().final_status) == (True, "dead")
    assert "Finish off" not in game.client().get(game.url("console", fight.pk)).text
    post(game, "place", fight.pk, place, do="finish", status=422)


def test_a_player_ends_only_their_own_turn_and_only_once(game):
    seen = game.fight.turn_version
    assert "End my turn" in players_pages(game)[1]
    post(game, "end-turn", "Tam", player="Tam", seen=seen, status=422)
    post(game, "end-turn", "Korg", player="Tam", seen=seen, status=403)
    post(game, "end-turn", "Korg", player="Korg", seen=seen)
    assert "End my turn" not in players_pages(game)[1]
    game.do("next").do("next")
    post(game, "end-turn", "Korg", player="Korg", seen=seen, status=422)
    Campaign.objects.update(players_take_turns=False)
    assert "End my turn" not in players_pages(game)[1]
    post(game, "end-turn", "Korg", player="Korg", seen=game.fight.turn_version, status=403)


def test_a_players_initiative_die_is_used_for_one_round():
    game = Game(settings={"reroll_initiative": True}).do("start", initiative={"Korg": 1})
    post(game, "initiative-die", "Korg", player="Korg", die=3, status=422)
    game.fight.next_turn(by=game.gm)
    post(game, "initiative-die", "Korg", player="Korg", die=7, status=422)
    post(game, "initiative-die", "Korg", player="Korg", die=3)
    post(game, "initiative-die", "Korg", player="Korg", die=6, status=422)
    post(game, "initiative", game.fight.pk)
    assert game.fight.order()[0].initiative == 3 + game.sheet("Korg").initiative_bonus
    game.fight.next_turn(by=game.gm)
    assert "Send to the GM" in players_pages(game)[1]


def test_all_of_it_survives_an_archive(game):
    spawn(game, hidden="on")
    post(game, "run", game.fight.pk, do="reveal")
    burning = {"name": "Burning", "damage": "1d4", "grows": "1d4", "until": "end", "turn_of": game.ids["Wolf B"]}
    post(game, "act", do="effect", who=game.ids["Tam"], **burning)
    game.do("next")
    written = write_archive(game.campaign)
    copy = import_archive(written, game.gm.user).campaign
    assert json.loads(write_archive(copy))["encounters"] == json.loads(written)["encounters"]
    assert copy.characters.get(name="Tam").sheet.effects[0].until.key == copy.characters.get(name="Wolf B").pk


def copied_groups(game, fight):
    fight.refresh_from_db()
    groups = {}
    for each in fight.copy(by=game.gm).order():
        groups.setdefault(each.group, set()).add(str(each))
    return sorted(map(sorted, groups.values()))


def test_a_copy_takes_in_who_fled_but_not_who_never_fought(game):
    spawn(game, "Rat 2")
    game.do("leave", "Rat 1").do("leave", "Rat 2")
    spawn(game)
    game.hit("Wolf 1", 1).do("leave", "Wolf 1").do("leave", "Oumen").do("leave", "Tam").do("join", "Tam", initiative=2)
    spawn(game, "Bat 2")
    fight = game.do("undo").fight
    expected = [["Korg", "Oumen", "Tam"], ["Rat 1", "Rat 2"], ["Wolf 1", "Wolf 2", "Wolf 3"]]
    assert copied_groups(game.do("end"), fight) == expected
    copy = game.campaign.encounters.latest("pk")
    assert all(each.hp == each.max_hp for each in copy.chapter.creatures.all())
    copy.cast.leave(copy.combatants.get(character__name="Oumen").pk, by=game.gm)
    copy.start(by=game.gm)
    assert copied_groups(game, copy)[0] == ["Korg", "Tam"]


def test_a_copy_has_no_name_twice_though_one_who_fled_was_renamed_elsewhere(game):
    spawn(game)
    first, fled = game.fight, game.ids["Wolf 1"]
    game.do("leave", "Wolf 1").do("end").do("start", initiative={"Korg": 9})
    spawn(game, "Wolf 2")
    game.fight.cast.join({fled: 1}, by=game.gm)
    assert copied_groups(game, first)[1] == ["Wolf 2", "Wolf 3", "Wolf 4"]


def test_a_group_is_logged_as_a_run(game):
    spawn(game, "Wolf 8")
    assert game.do("next").log().endswith("Wolves 1 to 8 join.\nWolves 1 to 8 take their turn.")


def test_idle_turns_do_not_push_a_blow_out_of_a_history(game):
    def told(player=None):
        return [each.words for each in history(game.seat(player) if player else game.gm, game.ids["Tam"]).entry_texts]

    game.do("damage", "Tam", amount=3)
    for _ in range(34):
        game.do("next")
    assert told("Tam")[:2] == ["Tam's turn.", "Tam takes 3."]
    for _ in range(3):
        game.do("undo")
    # The GM also sees the turn that Undo would take back.
    assert told()[:3] == ["Tam's turn.", "Tam's turn.", "Tam takes 3."]
