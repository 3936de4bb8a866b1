import random

import pytest

from engine.refusal import Refusal
from scarbook.archive.writing import write_archive
from tests.casts import GUARD
from tests.factories import CharacterFactory, CreatureFactory
from tests.game import Game, snapshot
from tests.matrix import in_games, usually
from tests.strategies import for_all, scripts


@pytest.mark.slow
@in_games("osr-mighty")
@pytest.mark.postgres
def test_undo_and_redo_are_exact_and_a_refusal_changes_nothing(db, ruleset):
    done, refused, examples = [], [], usually(2, with_all=4)

    @for_all(scripts(ruleset, 70), examples=examples)
    def check(script):
        random.seed(script.seed)
        game = script.begin(Game)
        states = [snapshot(game.campaign)]
        for step in script.steps:
            entries = game.campaign.entries.count()
            if game.take(**step):
                assert (snapshot(game.campaign), game.campaign.entries.count()) == (states[-1], entries)
                refused.append(step)
            else:
                states.append(snapshot(game.campaign))
                done.append(step)
        for state in reversed(states[:-1]):
            assert snapshot(game.do("undo").campaign) == state
        game.refuses("undo")
        for state in states[1:]:
            assert snapshot(game.do("redo").campaign) == state
        game.refuses("redo")

    assert len(done) > examples * 20 and len(refused) > examples


def test_a_new_action_empties_redo_and_the_log_keeps_what_was_undone(game):
    game.hit("Korg", 1).do("undo").hit("Korg", 2).refuses("redo")
    assert [entry.undone for entry in game.campaign.entries.order_by("-pk")[:2]] == [False, True]


@pytest.mark.postgres
def test_only_so_many_entries_can_be_undone(game, monkeypatch):
    monkeypatch.setattr("campaign.models.undoing.UNDO_DEPTH", 3)
    game.hit("Oumen", 1, 1, 1, 1, 1).do("undo").do("undo").do("undo").expect("Oumen", hp=18).refuses("undo")
    assert game.campaign.entries.exclude(changes__isnull=True).count() == 3


def test_undo_never_destroys_prose(game):
    game.hit("Korg", 10, 6).do("roll", "Korg", roll=5)
    game.character("Korg").scar_list[0].save_text(kind="spiritual", story="The shrine.", tag="")
    game.character("Korg").save_text(notes="Owes Nayair.")
    game.do("undo").do("undo").expect("Korg", scars=[]).do("redo").do("redo")
    korg = game.character("Korg")
    assert (korg.notes, korg.scar_list[0].story) == ("Owes Nayair.", "The shrine.")


@pytest.mark.parametrize("removed", [False, True])
def test_the_story_of_a_scar_that_is_gone_stays_on_the_sheet_and_in_the_archive(game, removed):
    scar = game.do("scar", "Korg", place="Gut").character("Korg").scar_list[0]
    scar.save_text(kind="physical", story="A boar's tusk", tag="Slow")
    game.client().post(game.url("remove-scar", "Korg", scar.pk)) if removed else game.do("undo")
    game.do("scar", "Korg", place="Face").expect("Korg", scars=["Face"])
    assert not game.sheet("Korg").tags
    assert "tusk" in game.client("Korg").get(game.url("sheet", "Korg")).text
    assert b"tusk" in write_archive(game.campaign)
    game.do("undo")
    if removed:
        game.do("undo").expect("Korg", scars=["Gut"])


def test_a_spawned_creature_with_notes_of_its_own_can_be_brought_back(game):
    rat = CreatureFactory(campaign=game.campaign, name="Rat", values={"max_hp": 2}, gm_note="Bites").sheet
    game.do("start", initiative={"Korg": 1}).fight.cast.spawn(rat, 3, {"gm_note": "Bites"}, by=game.gm)
    game.fight.chapter.creatures.get(name="Rat 2").save_text(secrets="A prince")
    [(name, address, _)] = game.do("undo").hit("Korg", 1).client().get(game.url("campaign")).context["retired"]
    game.client().post(address)
    assert game.campaign.characters.roster().get(name=name).secrets == "A prince"


@pytest.mark.postgres
def test_undoing_a_creation_frees_the_name(game):
    for _ in range(2):
        CharacterFactory(campaign=game.campaign, name="Guard", values=GUARD)
        game.do("undo")
    assert game.do("redo").campaign.characters.filter(name="Guard").count() == 1


def test_undo_names_the_entry_that_was_seen(game):
    seen = game.hit("Korg", 1).campaign.entries.latest("pk").pk
    game.hit("Korg", 1)
    with pytest.raises(Refusal, match="moved on"):
        game.campaign.undo(by=game.gm, seen=seen)
    game.campaign.undo(by=game.gm, seen=seen + 1)
    with pytest.raises(Refusal, match="undone already"):
        game.campaign.undo(by=game.gm, seen=seen + 1)
    game.expect("Korg", ap=3)


def test_a_player_can_undo_only_their_own_newest_entry(game):
    player = game.seat("Korg")
    game.act(game.client("Korg"), "damage", "Korg", amount=1)
    game.hit("Korg", 1)
    with pytest.raises(Refusal, match="your own"):
        game.campaign.undo(by=player)
    game.do("undo").campaign.undo(by=player)
    game.expect("Korg", ap=4).campaign.redo(by=player)
    with pytest.raises(Refusal, match="your own"):
        game.do("undo").campaign.redo(by=player)


def test_a_hit_typed_on_a_sheet_lands_in_the_fights_chapter(game):
    game.hit("Korg", 1).do("start", initiative={"Nayair": 1})
    chapter = game.fight.chapter
    game.hit("Korg", 1).do("end").hit("Korg", 1)
    assert [entry.events[0]["kind"] for entry in chapter.entries.order_by("pk")] == ["encounter", "hit", "encounter"]
