"""Windows and small machines, as far as another system can imitate them."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from packaging.requirements import Requirement

from scarbook.database.sqlite.reading import connect
from tests.server import ROOT, SCENES, Server, Visitor

SQLITE = {"DATABASE_URL": ""}
WITHOUT_LIBPQ = "import sys; sys.modules['psycopg.pq'] = None"


def command_after(code):
    return [sys.executable, "-c", f"{code}\nfrom scarbook.cli import main; main()"]


@pytest.mark.parametrize(
    ("system", "machine", "release", "binary"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", True),
        ("linux", "aarch64", "6.1.0-18-arm64", True),
        ("linux", "armv6l", "6.6.31+rpt-rpi-v6", False),
        ("linux", "armv7l", "6.6.31+rpt-rpi-v7", False),
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", False),
        ("darwin", "arm64", "23.4.0", True),
        ("darwin", "x86_64", "23.4.0", True),
        ("win32", "AMD64", "11", True),
        ("win32", "ARM64", "11", False),
        ("freebsd14", "amd64", "14.0-RELEASE", False),
    ],
)
def test_psycopg_is_always_installed_and_its_binary_only_where_there_is_one(system, machine, release, binary):
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    wanted = [each for each in listed if each.name == "psycopg" and (not each.marker or each.marker.evaluate(platform))]
    assert wanted and any("binary" in each.extras for each in wanted) == binary


@pytest.mark.slow
def test_sqlite_needs_no_libpq_and_settings_no_system_time_zones(tmp_path):
    env = SQLITE | {"PYTHONTZPATH": ""}
    with Server(tmp_path / "data", command=command_after(WITHOUT_LIBPQ), env=env) as server:
        gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
        assert gm.hit(gm.id_of("Post"))[0] == 200
        settings = re.search(r'href="(/admin/[^"]+)"', gm.ask(gm.campaign)[1])[1]
        assert gm.ask(settings)[0] == 200


@pytest.mark.slow
def test_postgresql_without_libpq_says_what_to_install(tmp_path):
    command = [*command_after(WITHOUT_LIBPQ), "link", "me", "--data", tmp_path]
    env = os.environ | {"DATABASE_URL": f"postgresql:///x?host={tmp_path}"}
    said = subprocess.run(command, env=env, capture_output=True, text=True).stderr
    assert "apt install libpq5" in said and "Traceback" not in said


def test_a_database_on_a_windows_share_opens(tmp_path, monkeypatch):
    file = tmp_path / "our game #1.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 7")
    # To Windows the first folder of //a/b/c is a computer. Here, the same path is /a/b/c.
    on_share = PureWindowsPath(f"/{file.resolve()}").as_uri()
    assert not on_share.startswith("file:///")
    monkeypatch.setattr(Path, "as_uri", lambda path: on_share)
    with connect(file) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


@pytest.mark.slow
def test_on_windows_the_start_script_waits_for_the_server_to_stop_after_ctrl_c():
    # It takes longer to stop than the quarter of a second after which `subprocess` would kill it.
    server = "import time\ntry: print('up', flush=True); time.sleep(60)\n"
    server += "except KeyboardInterrupt: time.sleep(0.5); print('backed up')"
    start = "import environment, sys, types; environment.os = types.SimpleNamespace(name='nt')\n"
    start += f"environment.become(sys.executable, '-c', {server!r})"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", start], cwd=ROOT / "scripts", process_group=0, **pipes) as console:
        assert console.stdout.readline() == "up\n"
        os.killpg(console.pid, signal.SIGINT)
        assert (*console.communicate(timeout=60), console.returncode) == ("backed up\n", "", 0)


@pytest.mark.slow
def test_ctrl_break_stops_the_server_with_a_last_backup(tmp_path):
    command = command_after("import signal; signal.SIGBREAK = signal.SIGUSR1")
    with Server(tmp_path / "data", command=command, env=SQLITE) as server:
        server.keep(SCENES / "training.toml")
        assert server.stop(signal.SIGUSR1) == 0
    assert list(server.data.glob("backups/*-auto.sqlite3"))
