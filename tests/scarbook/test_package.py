"""What scripts/check_package.py asks of an installed wheel, beside the roster samples."""

import gzip
import json
import re
from urllib.request import Request, urlopen

import pytest

from tests.server import ROOT, SAMPLES, SCENES, Server, Visitor, hits_and_loss, scarbook

pytestmark = pytest.mark.slow


@pytest.mark.postgres
def test_it_serves_pages_and_compressed_styles_and_takes_a_hit(tmp_path):
    with Server(tmp_path / "data") as server:
        gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
        assert gm.hit(gm.id_of("Post"))[0] == 200
        assert hits_and_loss(gm.archive(), "Post") == (1, 1)
        files = re.findall(r'"(/static/[^"]+\.(?:css|js))"', gm.ask(gm.page)[1])
        assert files
        for file in files:
            compressed = urlopen(Request(server.address + file, headers={"Accept-Encoding": "gzip"}))
            assert gzip.decompress(compressed.read()) == urlopen(server.address + file).read()
            assert "Last-Modified" not in compressed.headers
            assert gm.ask(file, headers={"If-None-Match": compressed.headers["ETag"]})[0] == 304


def test_it_plays_a_scene():
    done = scarbook("replay", SAMPLES["osr-mighty"])
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_reads_an_ods_file():
    done = scarbook("roster", ROOT / "tests" / "rosters" / "party.ods", "--ruleset", "osr-mighty")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)
