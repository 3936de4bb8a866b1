"""Runs the command in a copy of a process that has already imported the libraries, which are most of a start.

Django can be set up only once, so the tests' own process will not do.
"""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from scarbook.cli import main

# None of these reads the settings or the environment as it is imported.
PRELOADED = [
    __name__,
    "django.contrib.admin",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "markdown_it",
    "rulesets",
]


def run_forked(words, env, timeout):
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(PRELOADED)
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = forks.Process(target=_become_the_command, args=[words, env, outputs])
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise TimeoutError(words)
        return CompletedProcess(words, process.exitcode, *(file.read_text() for file in outputs))


def _become_the_command(words, env, outputs):
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["scarbook", *words]
    main()
