import re
import shutil
import subprocess
import sys
import zipfile
from urllib.request import urlopen

import pytest

from tests.server import ROOT, Server, scarbook

pytestmark = pytest.mark.slow


def test_a_taken_port_an_unknown_user_and_a_bad_folder_are_said_plainly(tmp_path):
    with Server(tmp_path / "data") as server:
        second = scarbook("--port", server.port, "--data", tmp_path / "other")
        assert (second.returncode, second.stderr[:5]) == (1, "Port ")
        assert f"{server.port} is taken" in second.stderr
        assert "server is running on" in scarbook("--port", 0, "--data", server.data).stderr
    assert "need PostgreSQL" in scarbook("--port", 0, "--workers", 2, "--data", server.data).stderr
    assert "No user is called “nobody”" in scarbook("link", "nobody", "--data", server.data, env=server.env).stderr
    assert "no database in" in scarbook("link", "me", "--data", tmp_path / "typo").stderr
    assert "cannot use its data folder" in scarbook("link", "me", "--data", __file__).stderr


def test_a_bad_setting_or_key_is_no_traceback(tmp_path):
    (tmp_path / "secret-key").write_bytes(b"\xff\xfe\x80abc")
    for env, cause in [
        ({"DATABASE_URL": "postgresql://me@127.0.0.1:abc/x"}, "DATABASE_URL is not a well-formed address"),
        ({"SCARBOOK_URL": "https://[x"}, "SCARBOOK_URL is not a well-formed address"),
        ({"DATABASE_URL": f"postgresql:///x?host={tmp_path}"}, "No such file or directory"),
    ]:
        said = scarbook("--port", 0, "--data", tmp_path, env=env).stderr
        assert cause in said and "Traceback" not in said


def test_the_data_folder_is_private_and_keeps_its_key(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    with Server(tmp_path / "data") as server:
        link = server.link
        assert server.stop() == 0
        server.start()
        assert server.link == link
    assert {path.stat().st_mode & 0o077 for path in [server.data, *server.data.rglob("*")]} == {0}


def test_a_wheel_serves_the_app_with_its_templates_and_styles(tmp_path):
    ignore = shutil.ignore_patterns(".*", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignore)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=source, check=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    # Marks the installed copy, to be sure that it is the one that answers.
    base = site / "scarbook/templates/base.html"
    base.write_text(base.read_text() + "from the wheel")
    with Server(tmp_path / "data", env={"PYTHONPATH": str(site)}) as server:
        page = urlopen(server.link).read().decode()
        assert "from the wheel" in page
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert files and all(urlopen(server.address + file).read() for file in files)
    for pattern in ("rulesets/*/samples/**/*.toml", "rulesets/*/templates/rules/*.html"):
        assert len(list(site.glob(pattern))) == len(list(ROOT.glob(pattern))) > 0
