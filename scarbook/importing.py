"""The commands that read a roster or an archive."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from rulesets import RULESETS


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    command = commands.add_parser("roster", help="print, as JSON, the characters that a spreadsheet would give")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--ruleset", required=True, choices=RULESETS)
    command.set_defaults(run=_roster)


def _roster(args: argparse.Namespace) -> int:
    from characters.roster.grids import LARGEST_FILE, BadRoster
    from characters.roster.reading import as_values, read_roster

    ruleset = RULESETS[args.ruleset]
    try:
        with args.file.open("rb") as file:
            roster = read_roster(file.read(LARGEST_FILE + 1), ruleset)
    except (BadRoster, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    if roster.ignored:
        print(f"Ignored: {', '.join(roster.ignored)}", file=sys.stderr)
    print(json.dumps([as_values(each, ruleset) for each in roster.newcomers], indent=1))
    return 0
