import json
import re
import sqlite3
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from campaign.models import Campaign
from scarbook.archive import reading
from scarbook.archive.writing import write_archive
from scarbook.cli import _parser
from scarbook.commands import importing
from tests.factories import UserFactory
from tests.game import Game
from tests.server import ROOT, Server, scarbook

ARCHIVE = ROOT / "tests" / "formats" / "archive-1-osr.json"
PARTY = ROOT / "tests" / "rosters" / "party-polish.csv"


@pytest.fixture
def run(db, monkeypatch, capsys):
    """`scarbook import` on the tests' own database. Returns its status and all that it printed."""
    monkeypatch.setattr(importing, "set_up", lambda folder: None)
    monkeypatch.setattr(importing, "migrate", lambda: None)

    def run(*words):
        args = _parser().parse_args(["import", *map(str, words)])
        return args.run(args), "".join(capsys.readouterr())

    return run


@pytest.mark.slow
def test_an_archive_and_a_large_roster_go_in_with_the_server_stopped_or_running(tmp_path):
    data, roster = tmp_path / "data", tmp_path / "large.csv"
    rows = "".join(f"Rat {number},npc,{'x' * 20_000}\n" for number in range(260))
    roster.write_text(f"Name,Role,Notes\n{rows}", encoding="utf-8-sig")
    assert len(json.loads(scarbook("roster", roster, "--ruleset", "osr-mighty").stdout)) == 260

    assert "open this link to be its GM" in scarbook("import", ARCHIVE, "--data", data).stdout
    server = Server(data, env={"DATABASE_URL": ""})
    try:
        assert "Imported 260 characters" in scarbook("import", roster, "--campaign", 1, "--data", data).stdout
    finally:
        server.stop()
    with closing(sqlite3.connect(data / "scarbook.sqlite3")) as database:
        assert database.execute(
            "SELECT count(*) FROM characters_character WHERE length(secrets) = 20000"
        ).fetchone() == (260,)


def test_an_archive_too_large_to_upload_names_the_command_which_takes_it(game, run, monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "LARGEST_FILE", 100)
    (file := tmp_path / "a.json").write_bytes(write_archive(game.campaign))
    refused = game.client().post("/campaigns/import/", {"file": SimpleUploadedFile("a.json", file.read_bytes())})
    assert "scarbook import FILE" in refused.text and "scarbook import FILE" in render_to_string("413.html")
    assert run(file)[0] == 0
    assert write_archive(Campaign.objects.latest("pk")) == file.read_bytes()


def test_the_gm_is_the_named_user_or_the_owner_or_whoever_opens_the_link(run, client):
    def gm():
        return Campaign.objects.latest("pk").members.get(is_gm=True).user

    link = re.search(r"http://[^/]+(\S+)", run(ARCHIVE)[1])[1]
    assert gm() is None
    client.post(link, {"name": "Sam"})
    assert gm().is_staff
    owner, friend = UserFactory(username="owner", owner=True), UserFactory(username="Friend", host=True)
    assert "with owner as its GM" in run(ARCHIVE)[1] and gm() == owner
    assert run(ARCHIVE, "--gm", "friend")[0] == 0 and gm() == friend


def test_a_roster_goes_into_a_campaign_or_its_bestiary_as_one_undo(game, run):
    assert "Read as Central European" in run(PARTY, "--campaign", "a TEST")[1]
    assert game.campaign.characters.filter(name="Łucja").exists()
    assert "Łucja is in the campaign already" in run(PARTY, "--campaign", "A test")[1]
    assert game.do("undo").campaign.characters.count() == 3
    run(PARTY.with_name("monsters.csv"), "--campaign", game.campaign.pk, "--bestiary")
    assert game.campaign.bestiary.count() == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([PARTY], "If it is a roster, name its campaign with --campaign"),
        ([PARTY, "--bestiary"], "name its campaign with --campaign"),
        ([PARTY, "--campaign", "A tent"], "No campaign is called “A tent”"),
        ([PARTY, "--campaign", "A test"], "2 campaigns are called “A test”"),
        ([ARCHIVE, "--gm", "nobody"], "The users are: gm0, gm1."),
        ([ARCHIVE.with_name("missing.json")], "cannot read"),
    ],
)
def test_a_refusal_gives_the_cause_and_stores_nothing(game, run, words, cause):
    Game()
    status, printed = run(*words)
    assert status == 2 and cause in printed
    assert (Campaign.objects.count(), game.campaign.characters.count()) == (2, 3)
