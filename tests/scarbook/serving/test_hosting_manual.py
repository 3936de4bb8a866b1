"""Runs the PostgreSQL commands of docs/hosting.md as they are written, on a cluster with the C locale."""

import os
import re
import shlex
import subprocess

import pytest

from scripts.postgres import Cluster, programs
from tests.server import ROOT, SCENES, Server, Visitor, hits_and_loss, scarbook

pytestmark = [
    pytest.mark.slow,
    pytest.mark.postgres,
    pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="runs with the tests on PostgreSQL"),
]


def commands(heading):
    manual = (ROOT / "docs" / "hosting.md").read_text()
    block = re.search(rf"## {heading}\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    lines = [line.removeprefix("runuser -u postgres -- ") for line in block.splitlines()]
    return [line for line in lines if line.startswith(("create", "pg_", "psql"))]


@pytest.fixture
def cluster():
    with Cluster(encoding="SQL_ASCII", superuser="postgres") as cluster:
        yield cluster


@pytest.fixture
def env(cluster):
    return {"DATABASE_URL": f"postgresql://scarbook@127.0.0.1:{cluster.port}/scarbook"}


@pytest.fixture
def run(cluster, tmp_path):
    def run(user, *lines):
        env = os.environ | {"PGHOST": "127.0.0.1", "PGPORT": str(cluster.port), "PGUSER": user}
        for line in lines:
            program, *words = shlex.split(line, comments=True)
            subprocess.run([programs() / program, *words], cwd=tmp_path, env=env, check=True)

    return run


def test_a_dump_restores_over_its_database_and_onto_a_new_machine_with_seats_and_links(run, env, tmp_path):
    createuser, createdb = commands("Install")
    dump, restore = commands("Backups")
    run("postgres", createuser, createdb)
    with Server(tmp_path / "old", "--workers", "2", env=env) as server:
        links = server.keep(SCENES / "training.toml")
        gm = Visitor(server, links["gm"])
        gm.hit(gm.id_of("Post"))
        run("scarbook", dump)
        server.stop()
        run("scarbook", restore)
        run("postgres", "dropdb scarbook", createdb)
        run("scarbook", restore)
        server.data = tmp_path / "new"
        server.start()
        assert hits_and_loss(gm.archive(), "Post") == (1, 1)
        assert Visitor(server).ask(links["screen"])[0] == 200


def test_the_wrong_encoding_is_refused_and_the_cure_keeps_the_campaigns(run, env, tmp_path):
    run("postgres", *commands("Install"))
    with Server(tmp_path / "data", env=env) as server:
        gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
        server.stop()
        run("postgres", commands("Backups")[0], "dropdb scarbook", "createdb --owner scarbook scarbook")
        run("postgres", "pg_restore --dbname=scarbook scarbook.dump")
        refusal = scarbook("link", "me", "--data", server.data, env=env).stderr
        assert "SQL_ASCII" in refusal and "--encoding=UTF8" in refusal
        run("postgres", *commands("The wrong encoding"))
        server.start()
        assert gm.hit(gm.id_of("Post"))[0] == 200
