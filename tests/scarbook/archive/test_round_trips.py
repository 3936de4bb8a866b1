"""Whatever Scarbook exports, it imports: even the largest and oddest values that forms and play can give."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import CampaignRoster, Creature
from engine.limits import LONGEST_LINE, LONGEST_NOTES
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.casts import JAX, KORG
from tests.characters.roster.test_roster import import_into, read
from tests.game import Game
from tests.matrix import in_games
from tests.strategies import for_all, scripts

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]

TITAN = {"role": "villain", "body": 100, "mind": 100, "spirit": 100, "level": 334, "max_hp": 500}
COLUMNS = ("name", "role", "status", "hp", "max_hp", "hidden", "gm_note", "secrets", "notes", "facts", "secret_facts")


def assert_archive_imports(game):
    archive = write_archive(game.campaign)
    assert write_archive(import_archive(archive, game.gm.user).campaign) == archive


def through_spreadsheets(game):
    """Returns another game, into which this one's roster and bestiary have been imported."""
    other = Game(game.campaign.ruleset_id)
    other.campaign.characters.all().delete()
    for into, rows in (("party", game.campaign.characters), ("bestiary", game.campaign.bestiary)):
        if rows.exists():
            file = SimpleUploadedFile("a.csv", game.client().get(game.url("roster", of=into)).content)
            shown, store = import_into(other, into, file=file)
            assert not shown.context.get("errors")
            store()
    return other


def assert_everything_imports(game):
    assert_archive_imports(game)
    old, new = game.campaign, through_spreadsheets(game).campaign
    assert list(new.characters.values_list(*COLUMNS)) == list(old.characters.values_list(*COLUMNS))
    assert [old.ruleset.creation_values(each.sheet) for each in new.characters.all()] == [
        old.ruleset.creation_values(each.sheet) for each in old.characters.all()
    ]
    pages = ("values", "gm_note", "secrets")
    assert list(new.bestiary.values_list(*pages)) == list(old.bestiary.values_list(*pages))
    return new


@pytest.mark.slow
@in_games("5e-2014", "plain")
def test_a_campaign_played_at_the_limits_of_every_field(ruleset):
    @for_all(scripts(ruleset, 80, extreme=True), examples=2)
    def check(script):
        game = Game.after(script)
        creatures = [each.sheet for each in game.campaign.characters.roster().with_sheets() if not each.is_hero]
        Creature.add_all(game.campaign, [(sheet, {}) for sheet in creatures], by=game.gm)
        assert_everything_imports(game)


@pytest.mark.parametrize(("scores", "rate"), [({}, 10_020), (dict.fromkeys([*JAX], 999), 299_400)])
def test_a_dying_rate_that_was_worked_out_past_9999(scores, rate):
    game = Game("atomic", Titan=TITAN | scores)
    Creature.add_all(game.campaign, [(game.sheet("Titan"), {})], by=game.gm)
    assert game.client().get(game.url("bestiary")).status_code == 200
    game.hit("Titan", 501).do("round").do("roll", "Titan", roll=1).expect("Titan", hp=-1 - 2 * rate, status="dead")
    assert assert_everything_imports(game).bestiary.get().sheet.dying_rate == rate


def test_wounds_past_a_million():
    game = Game(Korg=KORG).correct("Korg", hp=0)
    for _ in range(51):
        korg = game.ids["Korg"]
        game.character("Korg").perform("damage", {"amount": 9999}, shares={korg: "double"}, by=game.gm)
    assert assert_everything_imports(game).characters.get().sheet.wounds == game.sheet("Korg").wounds > 10**6


def test_the_dead_the_hidden_and_the_fullest_notes(game):
    prose = {"gm_note": "-" * LONGEST_LINE, "secrets": ('="龍"\n\t;' * LONGEST_NOTES)[:LONGEST_NOTES]}
    game.correct("Korg", status="dead", fate=0).correct("Nayair", status="unconscious")
    game.character("Oumen").hide(True, by=game.gm)
    game.character("Korg").save_text(notes="@" * LONGEST_NOTES, **prose)
    rat = game.campaign.ruleset.new_sheet({"name": "Rat", "role": "minion"})
    Creature.add_all(game.campaign, [(game.sheet("Oumen"), prose), (rat, {"secrets": "One line"})], by=game.gm)
    assert assert_everything_imports(game).characters.get(name="Korg").sheet.fate == 0


def test_a_bestiary_that_the_first_release_exported_with_both_notes_in_one_column():
    [rat] = read(f'\ufeff"Name","Role","Max HP","Notes"\r\n"Rat","npc",1,"Bites\n{"x" * LONGEST_NOTES}"\r\n'.encode())
    assert (rat["gm_note"], rat["notes"]) == ("Bites", "x" * LONGEST_NOTES)


def test_a_hero_who_took_the_name_of_a_hidden_villain(game):
    game.character("Oumen").hide(True, by=game.gm)
    game.correct("Nayair", name="Oumen (2)")
    player = game.seat("Korg")
    CampaignRoster(game.campaign).add_one({"name": "Oumen", **KORG}, by=player)
    assert list(through_spreadsheets(game).campaign.characters.values_list("name", "role")) == [
        ("Korg", "hero"),
        ("Oumen (2)", "hero"),
        ("Oumen (3)", "villain"),
        ("Oumen", "hero"),
    ]
