"""A real Scarbook server in a process of its own, and a real browser."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

SCARBOOK = [sys.executable, "-m", "scarbook"]
ROOT = Path(__file__).parent.parent
SCENES = ROOT / "tests" / "scenes"
SAMPLES = ROOT / "scarbook" / "samples"


def scarbook(*words, **options):
    return subprocess.run([*SCARBOOK, *map(str, words)], capture_output=True, text=True, timeout=120, **options)


class Server:
    def __init__(self, data, *words, command=SCARBOOK, env=None):
        self.data, self.words, self.command, self.port = data, words, command, 0
        self.env = os.environ | (env or {})
        self.start()

    def start(self):
        command = [*self.command, "serve", "--data", str(self.data), "--port", str(self.port), *self.words]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.data.parent, env=self.env)
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/\S*", line):
                self.link, self.address, self.port = found[0], found[1], int(found[2])
                return
        raise RuntimeError(f"The server did not start: {self.output}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=20)
        return self.process.returncode

    def keep(self, scene):
        """Store a scene as a campaign, and answer its links."""
        done = scarbook("replay", scene, "--json", "--keep", "--data", self.data, env=self.env)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["links"]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop()


def launch(playwright, *flags):
    """The Chromium on PATH, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking", *flags])


def take_seat(page, link):
    page.goto(link)
    page.get_by_role("button", name="Take my seat").click()
    page.wait_for_url("**/campaigns/**")
    return page
