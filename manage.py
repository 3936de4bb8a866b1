#!/usr/bin/env python3
"""Django's own commands, on the data folder that `scarbook` uses."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")
    execute_from_command_line()
