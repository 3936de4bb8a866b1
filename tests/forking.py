"""Runs the command in a copy of a process that has already imported the libraries, which are most of a start.

Django can be set up only once, so the tests' own process will not do.
"""

import gc
import multiprocessing
import os
import signal
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from scarbook.cli import main

# None of these reads the settings or the environment as it is imported.
PRELOADED = [
    __name__,
    "django.contrib.admin",
    "django.core.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.template.defaulttags",
    "django_stubs_ext",
    "engine.adventure.series",
    "engine.forecast.aim_for.search",
    "environ",
    "markdown_it",
    "rulesets",
    "uvicorn.protocols.http.h11_impl",
    "uvicorn.protocols.websockets.wsproto_impl",
]


def run_forked(words, env, timeout):
    """Like `subprocess.run`."""
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = _forks().Process(target=_run_into_files, args=[words, env, outputs])
        process.start()
        _wait(process, timeout)
        return CompletedProcess(words, process.exitcode, *(file.read_text() for file in outputs))


class Forked:
    """Like `subprocess.Popen`, as far as a `Server` needs."""

    def __init__(self, words, cwd, env):
        reading, writing = _forks().Pipe(duplex=False)
        with reading, writing:
            self.process = _forks().Process(target=_run_into_a_pipe, args=[words, env, cwd, writing], daemon=True)
            self.process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))

    @property
    def returncode(self):
        return self.process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.process.pid, number)

    def communicate(self, timeout):
        with self.stdout:
            _wait(self.process, timeout)


def _forks():
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(PRELOADED)
    return forks


def _wait(process, timeout):
    process.join(timeout)
    if process.is_alive():
        process.kill()
        raise TimeoutError(f"The command was still running after {timeout} seconds.")


def _run_into_files(words, env, outputs):
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    _become_the_command(words, env)


def _run_into_a_pipe(words, env, cwd, pipe):
    with pipe:
        os.dup2(pipe.fileno(), sys.stdout.fileno())
    # The old one may take the pipe for a file that it can seek in.
    sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)
    os.chdir(cwd)
    # Under nohup it would inherit an ignored SIGHUP.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    _become_the_command(words, env)


def _become_the_command(words, env):
    # A search for garbage would touch all that was imported, and so copy it.
    gc.freeze()
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["scarbook", *words]
    main()
