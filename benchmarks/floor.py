"""Scarbook's own command, serving benchmarks/urls.py."""

import os
import sys

from scarbook.cli import main

# The settings read these as they load, which is before the command would set them.
os.environ |= {"SCARBOOK_DATA": sys.argv[sys.argv.index("--data") + 1], "SCARBOOK_SERVING": "True"}
import scarbook.settings

scarbook.settings.ROOT_URLCONF = "benchmarks.urls"
main()
