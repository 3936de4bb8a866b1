#!/usr/bin/env python3
"""Installs the built wheel as a user would, with no pins, and runs a few tests against its command."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT, prepare

TESTS = [
    "tests/scarbook/test_package.py",
    "tests/characters/roster/test_roster.py::test_each_sample_gives_its_stated_result",
]

python = prepare("test", "[test]")
with TemporaryDirectory() as name:
    folder = Path(name)
    subprocess.run([python, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    venv.create(folder / "venv")
    programs = folder / "venv" / python.parent.name
    # Either of these would bring the checkout or its pins back in.
    env = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PIP_CONSTRAINT")}
    pip = [python, "-m", "pip", "--python", programs / python.name, "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", *folder.glob("*.whl")], env=env, check=True)
    subprocess.run([*pip, "freeze"], env=env, check=True)
    env["TEST_SCARBOOK_COMMAND"] = str(programs / "scarbook")
    sys.exit(subprocess.call([python, "-m", "pytest", "-n2", *TESTS], cwd=ROOT, env=env))
