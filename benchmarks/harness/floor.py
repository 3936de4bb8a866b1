"""Scarbook's own command, serving benchmarks/harness/urls.py."""

import os
import sys

from scarbook.cli import main

# The settings read this as they load, which is before the command would set it.
os.environ["SCARBOOK_DATA"] = sys.argv[sys.argv.index("--data") + 1]
import scarbook.settings

scarbook.settings.ROOT_URLCONF = "benchmarks.harness.urls"
main()
