import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.server import ROOT, SCENES, Server, Visitor, hits_and_loss, scarbook

pytestmark = pytest.mark.slow

SQLITE = {"DATABASE_URL": ""}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", env=SQLITE) as server:
        yield server


def sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def test_a_backup_taken_during_play_restores_to_a_state_that_the_log_explains(server, tmp_path):
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    post, done, file = gm.id_of("Post"), threading.Event(), tmp_path / "backup.sqlite3"

    def hit_until_done(visitor):
        while not done.is_set():
            assert visitor.hit(post)[0] == 200

    gm.hit(post)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(hit_until_done, gm.twin())
        backup = scarbook("backup", file, "--data", server.data)
        done.set()
        playing.result()
    gm.hit(post)
    assert backup.returncode == 0
    latest = hits_and_loss(gm.archive(), "Post")
    assert "Stop it first" in scarbook("restore", file, "--data", server.data).stderr

    def after_restoring(file):
        server.stop()
        kept = scarbook("restore", file, "--data", server.data).stdout.split()[-1]
        server.start()
        return kept, hits_and_loss(gm.twin().archive(), "Post")

    kept, (hits, loss) = after_restoring(file)
    assert 0 < hits == loss < latest[0]
    assert after_restoring(kept)[1] == latest


def test_what_is_not_a_sound_backup_is_refused_and_nothing_else_is_written_over(server, tmp_path):
    server.stop()
    live, good = server.data / "scarbook.sqlite3", tmp_path / "good"
    scarbook("backup", good, "--data", server.data)
    (tmp_path / "text").write_text("My novel")
    (tmp_path / "cut").write_bytes(good.read_bytes()[:50_000])
    sql(tmp_path / "foreign", "CREATE TABLE django_migrations (app, name)")
    sql(shutil.copy(good, tmp_path / "newer"), "INSERT INTO django_migrations VALUES (99, 'campaign', '0999', '')")
    before = live.read_bytes()
    for name, cause in [
        ("text", "not a"),
        ("cut", "damaged"),
        ("foreign", "not a"),
        ("newer", "newer"),
        ("none", "no file"),
    ]:
        done = scarbook("restore", tmp_path / name, "--data", server.data)
        assert (done.returncode, cause in done.stderr) == (1, True)
    for target in (tmp_path / "text", tmp_path / "foreign", live):
        assert "will not write over" in scarbook("backup", target, "--data", server.data).stderr
    assert live.read_bytes() == before

    live.write_bytes(b"rubbish" * 1000)
    assert "scarbook restore" in scarbook("--port", 0, "--data", server.data).stderr
    assert scarbook("restore", good, "--data", server.data).returncode == 0


def test_the_last_backup_of_ten_days_is_kept_however_often_today_is_backed_up(server):
    folder = server.data / "backups"
    folder.mkdir(exist_ok=True)
    for day in range(10, 22):
        for hour in (10, 22):
            (folder / f"2001-01-{day}-{hour}0000-000000-auto-daily.sqlite3").touch()
    (folder / "2001-01-01-000000-000000-by-hand.sqlite3").touch()
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    for _ in range(4):
        gm.hit(gm.id_of("Post"))
        server.stop()
        server.start()
    server.stop()
    sql(
        server.data / "scarbook.sqlite3",
        "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'",
    )
    scarbook("link", "me", "--data", server.data)
    by_hand, *earlier, first, second, third, upgrade = sorted(file.name for file in folder.iterdir())
    assert by_hand.endswith("by-hand.sqlite3") and "-auto-before-upgrade" in upgrade
    assert [name[:13] for name in earlier] == [f"2001-01-{day}-22" for day in range(13, 22)]
    assert all(name.endswith("-auto.sqlite3") for name in (first, second, third))


def test_a_migration_that_keeps_failing_pushes_no_backup_out(server):
    server.stop()
    sql(server.data / "scarbook.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert {scarbook("link", "me", "--data", server.data).returncode for _ in range(3)} == {1}
    assert len(list(server.data.glob("backups/*upgrade*"))) == 1


def test_days_on_which_nobody_plays_make_no_backup(server):
    def backups_after_a_visit():
        Visitor(server).ask("/health/")
        server.stop()
        files = sorted(server.data.glob("backups/*"))
        names = (f"2001-01-0{day}-000000-000000-auto.sqlite3" for day in range(1, 10))
        files = [file.rename(file.with_name(name)) for file, name in zip(files, names, strict=False)]
        server.start()
        return files

    assert backups_after_a_visit() == []
    server.keep(SCENES / "training.toml")
    assert [len(backups_after_a_visit()) for _ in range(2)] == [1, 1]
    server.keep(SCENES / "training.toml")
    assert len(backups_after_a_visit()) == 2


def test_a_backup_replaces_neither_a_good_one_with_a_damaged_one_nor_another_folders_database(server, tmp_path):
    server.keep(SCENES / "training.toml")
    server.stop()
    live, good = server.data / "scarbook.sqlite3", tmp_path / "good"
    assert [scarbook("--data", server.data, "backup", good).returncode for _ in range(2)] == [0, 0]
    scarbook("restore", good, "--data", tmp_path / "restored")
    for other in (shutil.copy(live, tmp_path / "other"), tmp_path / "restored" / live.name):
        assert "will not write over" in scarbook("backup", other, "--data", server.data).stderr

    before = good.read_bytes()
    with closing(sqlite3.connect(live)) as database:
        [[page]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'campaign_entry'")
    with live.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert "damaged" in scarbook("backup", good, "--data", server.data).stderr
    assert good.read_bytes() == before


def test_an_emptied_database_is_not_taken_for_a_new_install(server):
    server.stop()
    scarbook("backup", "--data", server.data)
    (server.data / "scarbook.sqlite3").write_bytes(b"")
    advice = scarbook("--port", 0, "--data", server.data).stderr.splitlines()[-1]
    assert scarbook(*shlex.split(advice)[1:]).returncode == 0
    server.start()


def test_a_first_start_that_was_cut_short_goes_on(tmp_path):
    env = os.environ | SQLITE | {"SCARBOOK_DATA": str(tmp_path / "data"), "DJANGO_SETTINGS_MODULE": "scarbook.settings"}
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "contenttypes", "-v", "0"], env=env, check=True)
    with Server(tmp_path / "data", env=SQLITE) as server:
        assert Visitor(server).ask("/health/")[0] == 200
